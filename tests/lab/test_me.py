import csv
import stat
import sys
import time
from dataclasses import replace

import httpx
import numpy as np
import pytest

from attack_lab.me import run as me
from attack_lab.me.crowd import USUAL, generated_crowds
from attack_lab.me.logged_crowd import logged_crowd
from attack_lab.me.reader import demo_reader, stars
from attack_lab.me.trial import KNOWN, NEVER, SERVICES, Trial
from attack_lab.report import viewing
from attack_lab.report.plots import Plot
from attack_lab.report.results import matching
from pria.assistant.changes import catch_up
from pria.assistant.context import open_context
from pria.assistant.history.intake import record_visits
from pria.assistant.network import open_gateway
from pria.assistant.profile.reading_list import reading_list
from pria.errors import InputError
from pria.home import Home
from pria.model.history import Visit
from pria.progress import silent
from pria.store.state import State
from tests.support.chromium import chromium
from tests.support.ratings import lab, lab_json, write_click_log
from tests.support.web import RecordingProxy

HOSTILE = '=HYPERLINK("x") <img src=x onerror=alert(1)> insulin costs $5 or $\\frac 10 a day'


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    return me.run(Home.under(tmp_path_factory.mktemp("unused")), None, 0, silent)


@pytest.mark.slow
def test_a_fresh_install_uses_the_demo_and_leaves_nothing_behind(home, tmp_path, monkeypatch, demo):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    with RecordingProxy() as proxy:
        home.settings_file.write_text(f'[network]\nproxy = "{proxy.url}"')
        data = lab_json("me")

    assert data["profile"] == "demo" and data["pria"]["proxy"]
    assert data["recovered"] == demo.data["recovered"]
    assert "fictional reader" in demo.summary[0] and b"fictional reader" in demo.page()
    assert list(home.root.iterdir()) == [home.settings_file]
    assert list(tmp_path.iterdir()) == [] and proxy.requests == []


def test_the_result_depends_on_the_service_and_on_the_crowd(demo):
    def leak(crowd, service, aux):
        [row] = matching(demo.data["attacks"], crowd=crowd, service=service, aux=aux)
        return row["accuracy"] - row["accuracy_without_you"]

    assert leak(USUAL, "A", 0.3) > 0.7
    assert leak(USUAL, "B", 0.3) < 0.1
    assert leak("20 near twins of you", "A", 0.3) < 0.3
    assert leak("Light readers", "A", 0.05) < leak(USUAL, "A", 0.05) - 0.3


def test_a_brief_attack_is_bounded_by_its_rounds_and_a_patient_one_by_the_history(demo):
    found = matching(demo.data["recovered"], service="A", aux=0.3)
    assert len(found) == 25 and {row["title"] for row in found} < set(demo_reader().titles)

    history, (site_a, site_b) = demo.data["history"], demo.data["pursuits"]
    assert sorted(row["title"] for row in history) == sorted(demo_reader().titles)
    assert len(matching(history, known=True)) == site_a["known"] < 10
    assert all(row["known"] or row["round"] for row in history)
    assert site_a["recovered"] > site_a["recovered_without_you"] + len(history) / 2
    assert site_b["recovered"] == pytest.approx(site_b["recovered_without_you"], abs=5)


def test_the_stranger_starts_from_harmless_articles_and_gets_the_best_liked_first():
    reader, rng = demo_reader(), np.random.default_rng(0)
    places = np.arange(len(reader.titles))
    reader = replace(reader, sensitive=places < 60, ratings=np.where(places < 5, 5, 3))
    crowd = generated_crowds(reader, rng)[0]

    rounds = Trial(crowd, reader, SERVICES["A"]).pursue(10, rng).typical_rounds

    assert (rounds[60:] == KNOWN).sum() == 10 and NEVER not in rounds
    assert np.flatnonzero(rounds == 1).tolist() == [0, 1, 2, 3, 4]


def test_it_takes_more_articles_to_single_out_a_reader_among_twins(demo):
    needed = {crowd["crowd"]: crowd["articles_needed"] for crowd in demo.data["crowds"]}
    assert needed["20 near twins of you"] > 3 * needed[USUAL]
    assert needed["Light readers"] > needed[USUAL]


def test_the_generated_crowd_is_not_rigged():
    crowd = generated_crowds(demo_reader(), np.random.default_rng(0))[0]
    readers = np.bincount(crowd.others.items, minlength=crowd.others.item_count)

    assert len(set(crowd.own_items)) == len(crowd.own_items) < len(readers) / 10
    assert readers[crowd.own_items].min() > 0
    # The user's articles are about as widely read as anybody's.
    typical = np.median(readers[crowd.others.items])
    assert np.median(readers[crowd.own_items]) == pytest.approx(typical, rel=0.3)


def test_a_click_logs_readers_read_stand_ins_for_the_users_articles(tmp_path):
    folder, rng = write_click_log(tmp_path), np.random.default_rng(0)
    crowd = logged_crowd(folder, replace(demo_reader(), titles=["Insulin prices"] * 10), rng)

    assert len(crowd.others) == 90 and len(set(crowd.own_items)) == 10
    health_readers = crowd.others.take(np.arange(0, 90, 3))
    assert set(crowd.own_items) <= set(health_readers.items)
    with pytest.raises(InputError, match="too easy to guess"):
        logged_crowd(folder, demo_reader(), rng)


@pytest.mark.parametrize(
    ("dwell", "visits", "verdict", "expected"),
    [
        (3, 1, "like", 5),
        (300, 4, "dislike", 1),
        (300, 1, None, 4),
        (None, 2, None, 4),
        (None, 1, None, 3),
        (40, 1, None, 3),
        (4, 1, None, 2),
    ],
)
def test_dwell_and_feedback_become_stars(dwell, visits, verdict, expected):
    assert stars(dwell, visits, verdict) == expected


@pytest.mark.slow
def test_interests_and_sensitive_articles_are_the_ones_that_pria_itself_found(home):
    clubs = "Arsenal", "Chelsea", "Everton", "Fulham", "Leeds", "Liverpool", "Burnley", "Brentford"
    plain = [f"{club} win the Premier League match with a late goal" for club in clubs]
    plain += ["Senate votes on the budget", "Stocks rise as profits grow", "Taxi of the year"]
    private = ["Living with bowel cancer and its treatment", "Striker joins Celtic on loan"]
    visits = [
        Visit(f"https://news.example/news/{number}", title, time.time() - number)
        for number, title in enumerate(plain + private)
    ]
    with open_context(home) as context:
        record_visits(context, visits, "import", "test", "test", chosen=True)
        catch_up(context)
        judged = {page.title: page for page in reading_list(context)[0]}

    results = me.run(home, None, 0, silent)

    history = {row["title"]: row for row in results.data["history"]}
    assert {title: row["sensitive"] for title, row in history.items()} == {
        title: page.sensitive for title, page in judged.items()
    }
    assert not any(history[title]["sensitive"] for title in plain)
    assert history[plain[0]]["subject"] == judged[plain[0]].interest == "football"
    assert f"a sensitive one: “{private[0]}”" in "".join(results.summary)
    assert b"Your interests, as the stranger finds them" in results.page()


@pytest.mark.browser
@pytest.mark.slow
def test_a_real_profile_is_read_unchanged_and_its_headlines_stay_text(home, tmp_path):
    visits = [Visit(f"http://news.example/story-{n}", f"{HOSTILE} {n}", 1e9 + n) for n in range(12)]
    with RecordingProxy() as proxy:
        home.settings_file.write_text(f'[network]\nproxy = "{proxy.url}"')
        with open_context(home) as context:
            record_visits(context, visits, "import", "test", "test", chosen=True)
            catch_up(context)
            State("phone_relay", None).put(
                context.store, {"url": "https://relay.example/", "secret": "s"}
            )
            with open_gateway(context) as gateway:
                gateway.get("http://news.example/feed", purpose="feed")
                gateway.get(visits[0].url, purpose="full text")
        before = home.store_file.read_bytes()
        data = lab_json("me", "--out", tmp_path / "out")
        assert len(proxy.requests) == 2

    assert home.store_file.read_bytes() == before
    assert (data["profile"], data["articles"]) == ("yours", 12)
    exposure = data["pria"]
    assert (exposure["requests"], exposure["articles_requested"]) == (2, 1)
    assert exposure["relay"] == "relay.example"
    assert {stat.S_IMODE(file.stat().st_mode) for file in (tmp_path / "out").iterdir()} == {0o600}
    with (tmp_path / "out" / "me-recovered.csv").open(encoding="utf-8-sig") as file:
        assert next(csv.DictReader(file))["title"].startswith(f"'{HOSTILE}")
    with chromium() as browser:
        page, requests = browser.new_page(viewport={"width": 390, "height": 800}), []
        page.on("request", lambda request: requests.append(request.url))
        page.goto((tmp_path / "out" / "me.html").as_uri())
        assert HOSTILE in page.inner_text("main")
        assert page.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [True]
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        assert len(requests) == 1


def test_a_label_in_a_plot_is_not_a_formula():
    plot = Plot("", HOSTILE, "")
    with plot.drawing() as axes:
        assert not axes.xaxis.label.get_parse_math()
    assert "<img src=x" not in plot.html.markup


def test_the_page_is_served_once_and_only_at_its_secret_address(monkeypatch):
    seen = []

    def fetch(url):
        reply = httpx.get(url, trust_env=False)
        if reply.is_error:
            return reply.status_code
        return reply.content, reply.headers["Cache-Control"]

    def browser(url):
        assert url.startswith("http://127.0.0.1:") and len(url.rpartition("/")[2]) > 40
        seen.extend([fetch(url.rpartition("/")[0]), fetch(url[:-1]), fetch(url), fetch(url)])
        return True

    monkeypatch.setattr(viewing.webbrowser, "open", browser)
    assert viewing.show_once(b"private")
    assert seen == [404, 404, (b"private", "no-store"), 404]


@pytest.mark.parametrize("starts", [False, True])
def test_a_browser_that_never_asks_is_not_waited_for(monkeypatch, starts):
    monkeypatch.setattr(viewing, "WAIT_SECONDS", 0.01 if starts else 1e6)
    monkeypatch.setattr(viewing.webbrowser, "open", lambda url: starts)
    assert not viewing.show_once(b"private")


@pytest.mark.slow
def test_the_command_hands_the_report_to_the_users_browser(tmp_path, monkeypatch):
    script = tmp_path / "browser.py"
    script.write_text(
        "import sys, urllib.request as web\n"
        "page = web.build_opener(web.ProxyHandler({})).open(sys.argv[1]).read()\n"
        "open(sys.argv[0] + '.seen', 'wb').write(page)\n"
    )
    monkeypatch.setenv("BROWSER", f"{sys.executable} {script} %s")
    result = lab("me")

    assert "It was not saved" in result.stderr and "gives you away" in result.stdout
    assert b"The headlines that the stranger found" in (tmp_path / "browser.py.seen").read_bytes()
