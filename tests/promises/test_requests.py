import pytest

from pria.home import Home
from tests.support.browsers import write_chromium
from tests.support.cli import pria, pria_json
from tests.support.web import RecordingProxy, Response, item, rss
from tests.support.world import SUBJECT_OF, address, reading

FEED = "http://daily-herald.example/feed.xml"


def requests_of_a_reader(folder, subjects, monkeypatch):
    home = Home.under(folder)
    monkeypatch.setenv("PRIA_HOME", str(folder))
    write_chromium(folder / "History", reading(*subjects))
    feed = rss([item(title, address("daily-herald.example", title)) for title in SUBJECT_OF])
    with RecordingProxy() as proxy:
        proxy.serve(
            FEED,
            Response(
                feed, headers={"Set-Cookie": f"reader={folder.name}", "ETag": f'"{folder.name}"'}
            ),
        )
        home.settings_file.write_text(
            f"[history]\ndiscover = false\npaths = ['History']\n[network]\nproxy = '{proxy.url}'\n"
        )
        pria("feeds", "add", FEED)
        pria("refresh")
        best = pria_json("today")[0]
        pria("like", best["id"])
        pria("search", subjects[0])
        pria("refresh")
    assert pria_json("privacy")["ledger"]["total"] == len(proxy.requests)
    sent = sorted((r.method, r.target, sorted(r.headers.items()), r.body) for r in proxy.requests)
    return sent, SUBJECT_OF[best["title"]]


@pytest.mark.slow
def test_promise_1_two_histories_send_the_same_requests(tmp_path, monkeypatch):
    first, first_subject = requests_of_a_reader(tmp_path / "a", ["tennis"], monkeypatch)
    second, second_subject = requests_of_a_reader(tmp_path / "b", ["baking"], monkeypatch)
    assert (first_subject, second_subject) == ("tennis", "baking")
    assert first == second
    assert any(target == "news.google.com:443" for _, target, *_ in first)
