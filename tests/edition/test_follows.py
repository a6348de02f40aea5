import os

import pytest

from pria.assistant.changes import catch_up
from pria.assistant.edition import follows
from pria.assistant.edition.alerts import send_alerts
from pria.assistant.edition.digest import saved_cards
from pria.assistant.edition.lookup import feed_id_of
from pria.assistant.edition.typed_follows import follows_meant
from pria.assistant.news.feeds import add_feeds
from pria.assistant.refresh import refresh
from pria.clock import DAY, HOUR
from pria.errors import InputError
from pria.store import feeds
from tests.support.cli import pria, pria_json
from tests.support.editions import (
    AFFAIR,
    EVENTS,
    act,
    card_about,
    cover,
    edition,
    events,
    everything,
    ids,
    see,
)
from tests.support.web import item, rss
from tests.support.world import NEWS, SUBJECT_OF, subjects

LAGARDE = "Lagarde opens a school for the blind in Marseille"


@pytest.fixture
def notifications(tmp_path, monkeypatch):
    """Stands in for the desktop's command, on Linux and macOS."""
    log = tmp_path / "notifications"
    log.touch()
    for name in ("notify-send", "osascript"):
        (tmp_path / name).write_text(f'#!/bin/sh\necho "$@" >> {log}\n')
        (tmp_path / name).chmod(0o700)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    return lambda: log.read_text().splitlines()


def titles(cards):
    return [card["title"] for card in cards]


def test_a_followed_name_shows_at_once_even_after_catching_up(day, desk):
    desk.post(LAGARDE)
    catch_up(day)
    act(day, type="done")
    [card] = act(day, type="follow", kind="phrase", value="Christine Lagarde")
    assert (card["title"], card["section"]) == (LAGARDE, "following")
    assert card["why"] == "You follow Christine Lagarde"
    assert act(day, type="unfollow", kind="phrase", value="christine  lagarde") == []


def test_a_followed_thread_brings_its_later_stories(day, desk, clock):
    cover(desk, AFFAIR[0], outlets=3)
    catch_up(day)
    act(day, type="follow", kind="thread", value=card_about(day, "Volcano")["id"])
    act(day, type="done")
    clock.advance(2 * DAY)
    desk.post(AFFAIR[1])
    catch_up(day)
    [card] = edition(day, "following")
    assert card["title"] == AFFAIR[1] and card["thread"]["followed"]
    act(day, type="unfollow", kind="thread", value=card["id"])
    assert follows.listed(day) == []


def test_a_headline_goes_before_a_mention_and_one_mention_among_many_is_none(day, desk):
    desk.post(f"{EVENTS[0]}, says geologist", "Tremors were felt as far away as Greenland.")
    desk.post("Why eider ducks fly north", "They breed in Greenland.", outlet="wire")
    desk.post("Greenland opens its first tramway", published=day.now() - DAY)
    catch_up(day)
    act(day, type="follow", kind="phrase", value="Greenland")
    assert [title.split()[0] for title in titles(edition(day, "following"))] == ["Greenland", "Why"]
    assert follows.counted_follows(day)[0]["stories"] == 2


def test_with_many_follows_the_last_one_is_not_starved(day):
    for title in SUBJECT_OF:
        act(day, type="follow", kind="phrase", value=title)
    act(day, type="follow", kind="phrase", value="cholera")
    assert edition(day, "following")[0]["why"] == "You follow cholera"


def test_a_followed_feeds_posts_always_show_and_lead_their_cards(day, desk, clock):
    see(day, [card_about(day, "Boeing")])
    clock.advance(HOUR)
    posts = [
        "Boeing grounds its newest jet over an engine fault: a pilot's view",
        "The best gardening deals of the week",
        "Warum ich meinen Garten im Winter nicht mehr aufräume",
    ]
    for title in posts:
        desk.post(title, outlet="blog")
    catch_up(day)
    act(day, type="follow", kind="feed", value=feed_id_of(day, "Blog"))
    assert sorted(titles(edition(day, "following"))) == sorted(posts)
    act(day, type="save", id=card_about(day, "pilot")["id"])
    assert titles(saved_cards(day)) == posts[:1]
    assert act(day, type="done") == []


@pytest.mark.slow
def test_a_new_feeds_old_posts_do_not_bury_the_news_even_when_followed(day, world, clock):
    picks = edition(day, "picks")
    old = [
        item(
            f"{NEWS['tennis'][n % 4].split()[0]} and tennis at Wimbledon, diary entry {n}",
            f"https://diary.example/{n}",
            published=clock() - (40 + 4 * n) * DAY,
        )
        for n in range(500)
    ]
    url = world.web.serve("/diary.xml", rss(old, title="Diary", link="https://diary.example/"))
    add_feeds(day, [url])
    catch_up(day)
    assert "Diary" not in {card["source"] for card in edition(day)}
    shown = act(day, type="follow", kind="feed", value=feed_id_of(day, url))
    assert events(shown[:5]) == [0, 1, 2, 3, 4]
    assert 1 <= sum(card["source"] == "Diary" for card in shown) <= 3
    assert len(edition(day, "picks")) >= len(picks) - 1


def test_promise_8_a_follow_outlives_its_feeds_row_and_goes_into_the_export(reader, world):
    url = world.feeds[0]
    act(reader, type="follow", kind="feed", value=feed_id_of(reader, url))
    feeds.delete(reader.store, [url])
    add_feeds(reader, [url])
    catch_up(reader)
    assert {card["source"] for card in edition(reader, "following")} == {"Herald"}
    [record] = follows.exported(reader)
    act(reader, type="unfollow", kind="feed", value=feed_id_of(reader, url))
    follows.adopt(reader, record)
    assert follows.exported(reader) == [record] and record["value"] == url


@pytest.mark.posix
def test_alerts_come_three_times_a_day_at_most_and_name_nothing(reader, desk, clock, notifications):
    act(reader, type="follow", kind="phrase", value="Lagarde", alert=True)
    act(reader, type="follow", kind="phrase", value="Federer", alert=True)
    act(reader, type="follow", kind="phrase", value="volcano")
    desk.post("Volcano erupts in Iceland")
    refresh(reader)
    assert notifications() == []
    desk.post(EVENTS[0], outlet="wire")
    act(reader, type="follow", kind="feed", value=feed_id_of(reader, "wire"), alert=True)
    refresh(reader)
    for title in (LAGARDE, *EVENTS[1:4]):
        desk.post(title, outlet="wire")
        refresh(reader)
    assert len(notifications()) == 3
    clock.advance(DAY + HOUR)
    for _ in range(2):
        send_alerts(reader)
    assert len(notifications()) == 4 and "2 new stories" in notifications()[-1]
    assert "lagarde" not in str(notifications()).lower()


def test_a_feeds_title_means_the_feed_unless_it_is_a_name_in_the_news(reader, desk):
    desk.post("A postcard from the launch pad", outlet="NASA")
    catch_up(reader)
    meant = [follows_meant(reader, typed, None)[0] for typed in ("herald", "NASA", "AC/DC")]
    assert meant == ["feed", "phrase", "phrase"]
    assert follows_meant(reader, "NASA", "feed")[0] == "feed"


def test_what_does_not_exist_cannot_be_followed(context):
    for kind, value in [("thread", "12"), ("thread", "x"), ("feed", "12"), ("phrase", " ")]:
        with pytest.raises(InputError):
            act(context, type="follow", kind=kind, value=value)


@pytest.mark.slow
def test_following_and_finishing_at_the_terminal(day, world):
    story = card_about(day, "Cholera")
    blog = world.web.serve("/blog.xml", rss([item(LAGARDE, "https://blog.example/1")], "Blog"))
    for typed in (["mortgage", "lenders"], [story["url"], "--alert"], [blog]):
        pria("follow", *typed)
    listed = [(each["kind"], each["stories"], each["alert"]) for each in pria_json("follow")]
    assert listed == [("phrase", 1, False), ("thread", 1, True), ("feed", 1, False)]

    cards = pria_json("today")
    assert [card["section"] for card in cards[:9]] == ["top"] * 5 + ["following"] * 3 + ["picks"]
    assert "You are up to date" in pria("today").stdout and pria_json("today") == cards
    pria("today", "--done")
    assert pria_json("today") == []
    assert sorted(ids(pria_json("earlier"))) == sorted(ids(cards))
    assert ids(pria_json("today", "-n", 1000)) == ids(everything(day))

    for typed in ("Mortgage lenders", story["id"], blog):
        pria("unfollow", typed)
    assert pria_json("follow") == []
    assert "do not follow" in pria("unfollow", "Blog", check=False).stderr
    assert subjects(pria_json("news", "sponge", "cakes")) == ["baking"]
    assert {card["source"] for card in pria_json("news", "--feed", "herald")} == {"Herald"}
