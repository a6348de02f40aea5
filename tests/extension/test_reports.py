import json
import zipfile
from pathlib import Path

import pytest

from pria.assistant.extension import connections, reports
from pria.assistant.history.deleting import keep_held, questions
from pria.assistant.history.scanning import scan_browsers
from pria.assistant.privacy.forgetting import forget, set_excluded
from pria.assistant.privacy.rules import set_paused
from pria.clock import DAY
from pria.model.history import Visit
from tests.support.browsers import follow, write_chromium
from tests.support.cli import pria, pria_json
from tests.support.extension import ARTICLE, MAIL, SEQUEL, TEXT, stored_texts, stored_visits

TITLE = "Trial finds a cheap drug for sheep"


def read(context, url=ARTICLE, ago=0, seconds=0):
    """As the extension does, except that it offers the text whatever the answer."""
    standing = reports.note_visit(context, url, TITLE, context.now() - ago, seconds)
    assert reports.note_text(context, url, TEXT) == standing["wants_text"]
    return standing["state"]


@pytest.fixture
def scan(home, context, tmp_path):
    follow(home, tmp_path / "History")
    other = Visit(SEQUEL, "Comet is seen from the islands at last", context.now() - 2 * DAY)

    def scan(*visits):
        write_chromium(tmp_path / "History", [other, *visits])
        assert not scan_browsers(context).problems

    return scan


@pytest.mark.parametrize("extension_first", [True, False])
def test_a_visit_that_both_report_is_one_with_the_real_time(context, home, scan, extension_first):
    visit = Visit(ARTICLE, TITLE, context.now() - 3, dwell=9000)
    if not extension_first:
        scan(visit)
    read(context, seconds=2)
    scan(visit)
    reports.note_time(context, ARTICLE, TITLE, context.now(), 140)
    scan(visit._replace(dwell=9500))
    assert sorted(stored_visits(home), key=str) == [("browser", 140), ("browser", None)]
    assert stored_texts(home)[ARTICLE] == TEXT


def test_promise_5_a_deletion_in_the_history_file_takes_the_text(context, home, scan):
    read(context)
    scan(Visit(ARTICLE, TITLE, context.now()))
    scan()
    assert stored_texts(home) == {SEQUEL: ""}
    assert not context.store.value("SELECT count(*) FROM passages")
    assert reports.note_time(context, ARTICLE, TITLE, context.now(), 60)["state"] == "forgotten"
    assert ARTICLE not in stored_texts(home)


def test_a_page_that_the_history_shows_to_be_a_routine_goes(context, home, scan):
    read(context)
    scan(*(Visit(ARTICLE, TITLE, context.now() - day * DAY) for day in range(9)))
    assert list(stored_texts(home)) == [SEQUEL]


def test_promise_5_a_reported_deletion_erases_but_an_expiry_does_not(context, home):
    read(context)
    read(context, SEQUEL, ago=90 * DAY)
    assert reports.note_deletions(context, [ARTICLE, SEQUEL, "about:blank"], False) == 1
    assert stored_texts(home) == {SEQUEL: TEXT}


def test_clearing_the_history_hides_and_asks(context, home):
    read(context)
    reports.note_deletions(context, [], everything=True)
    assert stored_texts(home) == {}
    assert [question["pages"] for question in questions(context)] == [1]
    keep_held(context)
    assert stored_texts(home) == {ARTICLE: TEXT}


@pytest.mark.parametrize(
    ("state", "url", "rule"),
    [
        ("private", MAIL, lambda context: None),
        ("not reading", "http://news.example.org/", lambda context: None),
        ("paused", ARTICLE, lambda context: set_paused(context, True)),
        ("excluded", ARTICLE, lambda context: set_excluded(context, "example.org", True)),
        ("forgotten", ARTICLE, lambda context: forget(context, ARTICLE)),
    ],
)
def test_no_text_is_asked_for_or_taken_unless_the_page_passes(context, home, state, url, rule):
    rule(context)
    assert read(context, url, ago=60) == state
    assert stored_texts(home) == {}


def test_a_saved_errand_is_kept_and_forgetting_a_front_page_spares_its_site(context, home):
    front = "http://news.example.org/"
    read(context)
    assert reports.save(context, front, "Example News")["saved"]
    reports.forget(context, front)
    assert list(stored_texts(home)) == [ARTICLE]


def test_plain_pages_are_judged_without_the_encoder(context):
    def judge(url, title):
        return reports.note_visit(context, url, title, context.now(), 0, may_load_model=False)

    assert judge(ARTICLE, TITLE)["state"] == "learnt"
    assert judge(MAIL, TITLE)["state"] == "private"
    video = judge("https://tube.example/watch?v=k3Jd8sLq0Pw", "Bees")
    assert (video["state"], video["wants_text"]) == ("learnt", False)
    with pytest.raises(reports.UndecidedError):
        judge("https://tomreed.example/cities.html", "Cities and Ambition")


def test_neither_package_runs_in_private_windows_or_can_call_another_machine(packages):
    with zipfile.ZipFile(packages.firefox) as zipped:
        manifests = [zipped.read("manifest.json"), (packages.chrome / "manifest.json").read_bytes()]
    for manifest in map(json.loads, manifests):
        assert manifest["incognito"] == "not_allowed"
        policy = manifest["content_security_policy"]["extension_pages"]
        assert policy == "default-src 'self'; connect-src 'self' http://127.0.0.1:*"


@pytest.mark.slow
def test_promise_7_the_credential_opens_only_the_extension_s_routes(daemon):
    client = daemon.client
    credential = client.post("/extensions", json={"name": "Test"}).json()["credential"]
    own = {"Authorization": f"Bearer {credential}"}
    for path, methods in client.get("/openapi.json").json()["paths"].items():
        route = path.removeprefix("/api/v1")
        for method in methods:
            if route.startswith("/extension/") and route != "/extension/hello":
                assert client.request(method, route, json={}).status_code == 401, route
            elif route != "/extension/hello":
                assert client.request(method, route, headers=own).status_code == 401, route

    page = {"url": "https://tomreed.example/cities.html", "title": "Cities and Ambition"}
    page |= {"at": 1e9, "seconds": 3}
    foreign = own | {"Origin": "https://tomreed.example"}
    assert client.post("/extension/visit", json=page, headers=foreign).status_code == 403
    assert client.post("/extension/visit", json=page, headers=own).json()["state"] == "learnt"
    client.delete("/extensions/1").raise_for_status()
    assert client.post("/extension/visit", json=page, headers=own).status_code == 401


@pytest.mark.slow
def test_the_command_writes_both_packages_and_revokes(context, tmp_path):
    paths = pria_json("extension", tmp_path / "new folder")
    assert Path(paths["chrome"], "manifest.json").is_file()
    assert zipfile.is_zipfile(paths["firefox"])
    credential = connections.connect(context, "Firefox")
    assert "Firefox" in pria("extension", "--list").stdout
    assert pria_json("extension", "--revoke", 1) == []
    assert connections.holder_of(context, credential) is None
    assert "no extension 1" in pria("extension", "--revoke", 1, check=False).stderr
