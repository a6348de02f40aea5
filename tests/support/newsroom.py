"""Several outlets behind one proxy, with pictures and whole articles. All is model-written."""

from collections import defaultdict

import httpx

from pria.assistant.news.feeds import add_feeds
from pria.clock import HOUR
from pria.settings import save_setting
from tests.support import pictures
from tests.support.editions import cover
from tests.support.web import RecordingProxy, Response, item, rss
from tests.support.world import address

OUTLETS = 5
DETAIL = "A harbour pilot named Ines Varga was the first to hear of it."
_PARAGRAPH = (
    "Officials met through the night to weigh what they knew, and said that a fuller account would "
    "follow in the morning. People who live nearby spoke of a long day and of little sleep ({})."
)


class Newsroom(RecordingProxy):
    """`with Newsroom(context) as newsroom`. The laptop then fetches everything through it."""

    def __init__(self, context, relay=None):
        super().__init__()
        self.context, self._items = context, defaultdict(list)
        if relay:
            pass_through(self, relay.url, relay.url)

    def __enter__(self):
        super().__enter__()
        save_setting(self.context.home.settings_file, "network", "proxy", self.url)
        vars(self.context).pop("settings", None)
        add_feeds(self.context, [self._feed(f"paper{n}") for n in range(OUTLETS)])
        return self

    def cover(self, headlines, outlets=OUTLETS):
        for headline in headlines:
            cover(self, headline, outlets)

    def post(self, title, outlet):
        url = address(f"{outlet}.com", title).replace("https:", "http:")
        paragraphs = [DETAIL, *(_PARAGRAPH.format(n) for n in range(12))]
        body = "".join(f"<p>{text}</p>" for text in paragraphs)
        page = f"<html><body><article><h1>{title}</h1>{body}</article></body></html>"
        self.serve(url, Response(page, headers={"Content-Type": "text/html"}))
        # Its height makes each event's picture its own.
        height = 400 + len(title)
        picture = pictures.enclosure(self.serve(f"{url}.jpg", lambda _: _picture(height)))
        self._items[outlet].append(
            item(title, url, published=self.context.now() - HOUR, extra=picture)
        )

    def _feed(self, outlet):
        site = f"http://{outlet}.com/"
        return self.serve(f"{site}feed", lambda _: rss(self._items[outlet], outlet.title(), site))


def _picture(height):
    return pictures.served(pictures.image(800, height))


def pass_through(proxy, asked, url):
    """Let a proxy that forwards nothing send what is `asked` of one relay on to `url`."""
    otherwise = proxy.fallback

    def answer(request):
        if not request.target.startswith(asked):
            return otherwise(request) if callable(otherwise) else otherwise
        sent = {"headers": request.headers, "content": request.body}
        target = url + request.target.removeprefix(asked)
        reply = httpx.request(request.method, target, trust_env=False, **sent)
        return Response(reply.content, reply.status_code, {"Age": reply.headers.get("age", 0)})

    proxy.fallback = answer
