"""Each stated limit, tried in a process of its own under a cap on memory and processor time."""

import gzip
import itertools
import sys
import threading

import pytest

from pria.assistant.news.feed_list import list_feeds
from pria.assistant.news.fetching import fetch_news
from pria.net import gateway
from pria.news.items import MAX_ITEMS
from pria.news.opml import MAX_OPML_BYTES
from pria.news.repair import MAX_PARTS
from tests.support.cli import pria, pria_json
from tests.support.web import Response, item, redirect, rss

resource = pytest.importorskip("resource", reason="Windows cannot cap a process this way")

GOOD = rss([item("Harbour reopens", "https://a.example/1")])
NEARLY_ALL = gateway.MAX_BYTES - 1000


def capped():
    resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_DATA, (500 * 2**20, 500 * 2**20))


def with_text(text):
    return GOOD.replace(b"</item>", b"<description>" + text + b"</description></item>")


def bomb():
    return Response(gzip.compress(bytes(200_000_000), 1), headers={"Content-Encoding": "gzip"})


def laughs():
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
    return with_text(b"&e12;").replace(b"<rss", f"<!DOCTYPE rss [{entities}]><rss".encode())


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        (lambda: Response(itertools.repeat(b"<item/>" * 9000)), "larger than the limit"),
        (bomb, "larger than the limit"),
        (lambda: Response(headers={"X-Long": "x" * 200_000}), "garbled"),
        (lambda: redirect("/feed"), "redirects more than"),
        (lambda: with_text(b"<x/>" * MAX_PARTS), "tags, attributes"),
        (lambda: with_text(b"& " * (NEARLY_ALL // 2)), "tags, attributes"),
        (lambda: b'{"items": [' + b"[]," * MAX_PARTS, "tags, attributes"),
        (lambda: b'{"items": [' + b'"ab",' * (NEARLY_ALL // 5) + b"0]}", "items"),
        (lambda: rss(["<item/>"] * (MAX_ITEMS + 1)), "items"),
    ],
)
@pytest.mark.slow
def test_past_a_limit_a_feed_is_refused(web, page, cause):
    report = pria_json("feeds", "add", web.serve("/feed", page()), preexec_fn=capped)
    assert cause in report["failing"][0]["error"]


@pytest.mark.parametrize(
    ("page", "items"),
    [
        (laughs, 1),
        (lambda: with_text(b"word " * (NEARLY_ALL // 10)), 1),
        (lambda: with_text(b"<x/>" * (MAX_PARTS - 100)), 1),
        (lambda: with_text(b"& " * (MAX_PARTS - 100)), 1),
        (lambda: with_text(b"<x>" * 100_000), 1),
        (lambda: with_text(b"<![CDATA[" * 300_000), 1),
        (lambda: with_text(b"<x %s/>" % b" ".join(b'a%d="1"' % n for n in range(300_000))), 1),
        (
            lambda: rss(item(f"Post {n}", f"/{n}", "text " * 250) for n in range(MAX_ITEMS)),
            MAX_ITEMS,
        ),
    ],
)
@pytest.mark.slow
def test_within_the_limits_a_monstrous_feed_is_read(web, page, items):
    pria("feeds", "add", web.serve("/feed", page()), preexec_fn=capped)
    assert pria_json("feeds", "list")[0]["items"] == items


def test_an_oversized_opml_file_is_refused(tmp_path):
    with (tmp_path / "huge.opml").open("wb") as file:
        file.truncate(200 * MAX_OPML_BYTES)
    result = pria("feeds", "add", tmp_path / "huge.opml", check=False, preexec_fn=capped)
    assert (result.returncode, "OPML limit" in result.stderr) == (1, True)


@pytest.mark.slow
def test_slow_feeds_run_out_of_time_together_and_delay_no_other(context, web, follow, monkeypatch):
    monkeypatch.setattr(gateway, "MAX_SECONDS", 3)
    # It opens only if all the bad feeds are being fetched at once.
    together = threading.Barrier(21)

    def hang(request):
        together.wait(30)
        web.stopping.wait()

    def trickle():
        together.wait(30)
        while not web.stopping.wait(0.05):
            yield b" "

    def answer(request):
        together.wait(30)
        return GOOD

    for number in range(10):
        follow(f"/hang{number}", hang)
        follow(f"/trickle{number}", lambda request: Response(trickle()))
    follow("/good", answer)
    assert fetch_news(context).new_articles == 1
    *bad, good = list_feeds(context)
    assert good["error"] is None
    assert all("more than 3 seconds" in feed["error"] for feed in bad)
