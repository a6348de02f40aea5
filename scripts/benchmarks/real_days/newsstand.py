"""The archive's feeds behind a proxy on loopback, which answers for every site and asks none."""

import gzip
import io
from collections import defaultdict
from email.utils import parsedate_to_datetime
from functools import partial
from xml.sax.saxutils import quoteattr
from zlib import crc32

from PIL import Image, ImageOps

from pria.clock import DAY
from tests.support.web import RecordingProxy, Response, item, rss

# A feed lists its last day, and a quiet one this many items however old.
_LISTED = 10
_MEDIA = "http://search.yahoo.com/mrss/"


class Newsstand(RecordingProxy):
    """Shows the feeds as they stood at `moment`, with every date later by `shift`."""

    def __init__(self, feeds, items, shift):
        super().__init__()
        self.feeds, self.moment, self._shift = feeds, 0, shift
        self._items = defaultdict(list)
        for each in items:
            self._items[each.feed].append(each)
        for feed in feeds:
            self.serve(_plain(feed.url), partial(self._rss, feed))
        self._pictures = {_plain(each.picture) for each in items if each.picture}
        self.fallback = self._picture

    def opml(self):
        outlines = "".join(
            f"<outline text={quoteattr(feed.name)} xmlUrl={quoteattr(_plain(feed.url))}/>"
            for feed in self.feeds
        )
        return f'<opml version="2.0"><body>{outlines}</body></opml>'

    def _rss(self, feed, request):
        newest_first = [each for each in self._items[feed.url] if each.at <= self.moment][::-1]
        changed = newest_first[0].at + self._shift if newest_first else 0
        since = request.headers.get("if-modified-since")
        if since and changed <= parsedate_to_datetime(since).timestamp():
            return Response(status=304)
        recent = sum(each.at > self.moment - DAY for each in newest_first)
        listed = map(self._xml, newest_first[: max(recent, _LISTED)])
        body = rss(listed, feed.name, "/".join(feed.url.split("/")[:3]))
        return Response(gzip.compress(body, 1), headers={"Content-Encoding": "gzip"})

    def _xml(self, each):
        picture = each.picture and quoteattr(_plain(each.picture))
        media = f'<media:content xmlns:media="{_MEDIA}" medium="image" url={picture}/>'
        published = each.at + self._shift
        return item(each.title, each.link, each.description, published, extra=media * bool(picture))

    def _picture(self, request):
        """The archive holds only the addresses of pictures, so each gets a colour of its own."""
        if request.target not in self._pictures:
            return Response(status=404)
        colour, jpeg = f"#{crc32(request.target.encode()) >> 8:06x}", io.BytesIO()
        shades = Image.radial_gradient("L").resize((640, 360))
        ImageOps.colorize(shades, colour, "#202830").save(jpeg, "JPEG")
        return Response(jpeg.getvalue(), headers={"Content-Type": "image/jpeg"})


def _plain(url):
    """A proxy can answer only for http."""
    return url.replace("https://", "http://", 1)
