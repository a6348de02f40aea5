import pytest

from pria.home import Home
from tests.support.browsers import write_chromium
from tests.support.cli import pria, pria_json
from tests.support.editions import EVENTS
from tests.support.pictures import enclosure, image, served
from tests.support.web import RecordingProxy, Response, item, rss
from tests.support.world import SUBJECT_OF, address, read, reading

PAPERS = ["daily-herald.example", "evening-post.example"]
FEEDS = [f"http://{paper}/feed.xml" for paper in PAPERS]


def publish(proxy, events, reader):
    """Both papers carry the events. Every item has a picture, and every reply offers a cookie."""
    marks = {"Set-Cookie": f"reader={reader}", "ETag": f'"{reader}"'}
    photograph = served(image(200, 150))
    for paper, feed, titles in zip(PAPERS, FEEDS, ([*events, *SUBJECT_OF], events), strict=True):
        items = []
        for title in titles:
            link = address(paper, title)
            picture = proxy.serve(f"{link.replace('https', 'http')}.jpg", photograph)
            items.append(item(title, link, extra=enclosure(picture)))
        proxy.serve(feed, Response(rss(items, paper, f"https://{paper}/"), headers=marks))


def requests_of_a_reader(folder, visits, commands, monkeypatch):
    home = Home.under(folder)
    monkeypatch.setenv("PRIA_HOME", str(folder))
    write_chromium(folder / "History", visits)
    with RecordingProxy() as proxy:
        home.settings_file.write_text(
            f"[history]\ndiscover = false\npaths = ['History']\n[network]\nproxy = '{proxy.url}'\n"
        )
        publish(proxy, EVENTS[:3], folder.name)
        pria("feeds", "add", *FEEDS)
        pria("refresh")
        best = next(card for card in pria_json("today") if card["section"] == "picks")
        for command in (["like", best["id"]], *commands):
            pria(*command)
        publish(proxy, EVENTS, folder.name)
        pria("refresh")
        top = [card for card in pria_json("today") if card["section"] == "top"]
    assert pria_json("privacy")["ledger"]["total"] == len(proxy.requests)
    assert top and all(card["picture"] for card in top)
    sent = sorted((r.method, r.target, sorted(r.headers.items()), r.body) for r in proxy.requests)
    return sent, SUBJECT_OF.get(best["title"]), {card["title"] for card in top}


@pytest.mark.slow
def test_promise_1_two_histories_send_the_same_requests(tmp_path, monkeypatch):
    first, first_subject, first_top = requests_of_a_reader(
        tmp_path / "a",
        [*reading("tennis"), read(EVENTS[4], PAPERS[0])],
        [["mute", "Boeing"], ["mute", PAPERS[0]], ["search", "tennis"]],
        monkeypatch,
    )
    second, second_subject, second_top = requests_of_a_reader(
        tmp_path / "b",
        reading("baking"),
        [["today", "--done"], ["follow", "NASA"], ["news", "cake"]],
        monkeypatch,
    )
    assert (first_subject, second_subject) == ("tennis", "baking") and first_top != second_top
    assert first == second
    assert any(target == "news.google.com:443" for _, target, *_ in first)
    assert sum(target.endswith(".jpg") for _, target, *_ in first) == len(EVENTS)
