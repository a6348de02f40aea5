import pytest

from pria.assistant.changes import catch_up
from pria.assistant.edition.digest import digest
from pria.assistant.edition.earlier import close_edition, earlier, note_listed
from pria.assistant.profile.interests import pick_starters
from pria.assistant.refresh import refresh
from pria.clock import DAY, HOUR, MINUTE
from tests.support.editions import (
    EVENTS,
    act,
    card_about,
    cover,
    cover_the_day,
    edition,
    events,
    everything,
    ids,
    see,
)
from tests.support.world import NEWS, read, subjects

VOLCANO = "Volcano erupts in Iceland and closes Keflavik airport"
HINTS = "Wordle hints and the answer for Monday"


def test_the_main_events_lead_then_come_picks_and_then_it_ends(day):
    shown = digest(day)
    assert events(edition(day, "top")) == [0, 1, 2, 3, 4]
    assert set(subjects(edition(day, "picks"))) == {"tennis", "space"}
    assert shown["size"] == len(shown["cards"]) < shown["total"]
    lead = shown["cards"][0]
    assert (lead["outlets"], len(lead["also"]), lead["why"]) == (8, 7, "Carried by 8 outlets")

    beyond = everything(day)
    assert beyond[: shown["size"]] == shown["cards"]
    assert {card["section"] for card in beyond[shown["size"] :]} == {"more"}
    assert len(set(ids(beyond))) == len(beyond) == shown["total"] == 16 + len(EVENTS)


def test_a_setting_turns_the_main_events_off(home, desk):
    home.settings_file.write_text(home.settings_file.read_text() + "[edition]\ntop = false\n")
    cover_the_day(desk)
    assert {card["section"] for card in edition(desk.context)} == {"picks"}


def test_after_done_nothing_repeats_and_only_what_came_since_is_offered(day, desk, clock):
    first = edition(day)
    assert act(day, type="done") == []
    assert sorted(ids(earlier(day, 100))) == sorted(ids(first))
    assert len(everything(day)) == 16 + len(EVENTS) - len(first)

    clock.advance(HOUR)
    cover(desk, VOLCANO, outlets=2)
    catch_up(day)
    assert [VOLCANO in card["title"] for card in edition(day)] == [True]

    clock.advance(DAY / 2)
    assert len(edition(day, "top")) == 3
    assert set(ids(everything(day))).isdisjoint(ids(first))


def test_an_edition_holds_still_while_it_is_read(day, desk, clock):
    before = digest(day)
    see(day, before["cards"][:3])
    clock.advance(20 * MINUTE)
    cover(desk, VOLCANO, outlets=12)
    catch_up(day)
    held = digest(day)
    assert (held["edition"], held["newer"]) == (before["edition"], True)
    assert [(c["id"], c["why"]) for c in held["cards"]] == [
        (c["id"], c["why"]) for c in before["cards"]
    ]
    assert [card["seen"] for card in held["cards"][:4]] == [True, True, True, False]

    newest = digest(day, newest=True)
    assert VOLCANO in newest["cards"][0]["title"] and newest["edition"] != held["edition"]
    assert set(ids(newest["cards"])).isdisjoint(ids(before["cards"][:3]))
    clock.advance(11 * MINUTE)
    assert digest(day) == newest


def test_renewing_lets_go_of_the_held_edition(day):
    see(day, edition(day)[:2])
    assert events(act(day, type="renew")[:5]) == [2, 3, 4, 5, 6]


def test_feedback_changes_only_the_cards_not_yet_seen(day):
    before = edition(day)
    see(day, before[:7])
    after = act(day, type="like", id=card_about(day, NEWS["baking"][1])["id"])
    assert ids(after[:7]) == ids(before[:7]) and "baking" in subjects(after[7:])
    assert ids(act(day, type="dislike", id=before[5]["id"])[:6]) == ids(before[:5] + before[6:7])
    assert ids(act(day, type="clear", id=before[5]["id"])[:7]) == ids(before[:7])


def test_cards_past_the_end_keep_their_places_once_seen(day):
    before = digest(day, more=4)["cards"]
    see(day, before)
    assert ids(digest(day, more=6)["cards"][: len(before)]) == ids(before)


def test_seeing_every_card_is_catching_up(day, clock):
    for card in edition(day):
        see(day, [card])
    assert all(card["seen"] for card in edition(day))
    clock.advance(HOUR)
    assert edition(day) == [] and everything(day)


def test_picking_a_subject_after_catching_up_brings_its_picks(day):
    see(day, edition(day))
    pick_starters(day, ["business"])
    catch_up(day)
    assert "money" in subjects(edition(day, "picks"))
    assert not any(card["seen"] for card in edition(day))


def test_done_in_a_terminal_closes_what_was_listed_and_not_what_came_since(day, desk):
    listed = digest(day)
    note_listed(day, listed)
    cover(desk, VOLCANO, outlets=12)
    catch_up(day)
    assert close_edition(day, as_listed=True) == listed["size"]
    assert [VOLCANO in card["title"] for card in edition(day)] == [True]


@pytest.mark.parametrize("how", ["seen", "opened", "read in a browser"])
def test_a_known_story_returns_only_when_something_happened(reader, world, desk, clock, how):
    missing = "Two hikers missing on Mount Rainier after a storm"
    url = desk.post(missing)
    catch_up(reader)
    card = card_about(reader, "hikers")
    if how == "seen":
        see(reader, [card])
    elif how == "opened":
        act(reader, type="open", id=card["id"])
    else:
        world.browse([*world.visits, read(missing, "x", hours_ago=0)._replace(url=url)])

    def hikers(headline):
        clock.advance(3 * HOUR)
        desk.post(headline)
        refresh(reader)
        # Whether such a page is sensitive is the filter's to judge, and is tested with it.
        reader.store.run("UPDATE pages SET sensitive = 0")
        return [each for each in everything(reader) if "hikers" in each["title"]]

    assert hikers("After a storm, two hikers are missing on Mount Rainier") == []
    [update] = hikers("Two missing hikers found dead on Mount Rainier")
    assert (update["id"], update["update"], update["previously"]) == (card["id"], True, missing)
    assert "found dead" in update["title"] and not (update["seen"] or update["read"])

    assert edition(reader, "top") == [update]

    # A phone that still shows the old card does not use up the update.
    see(reader, [card])
    assert not card_about(reader, "hikers")["seen"]
    see(reader, [update])
    assert hikers("Missing hikers are found dead on Mount Rainier") == []


def test_news_in_a_story_that_was_opened_leads_the_picks(reader, desk, clock):
    desk.post("Two hikers missing on Mount Rainier after a storm", outlet="wire")
    catch_up(reader)
    act(reader, type="open", id=card_about(reader, "hikers")["id"])
    clock.advance(3 * HOUR)
    desk.post("Two missing hikers found dead on Mount Rainier", outlet="wire")
    catch_up(reader)
    first = edition(reader, "picks")[0]
    assert "found dead" in first["title"] and first["why"] == "There is news in this story"


def test_promise_4_an_update_does_not_quote_sensitive_reading(reader, world, desk, clock):
    missing = "Two hikers missing on Mount Rainier after a storm"
    world.browse([*world.visits, read(missing, "x", hours_ago=0)._replace(url=desk.post(missing))])
    refresh(reader)
    clock.advance(3 * HOUR)
    desk.post("Two missing hikers found dead on Mount Rainier")
    refresh(reader)
    reader.store.run("UPDATE pages SET sensitive = 1")
    update = card_about(reader, "hikers")
    assert update["update"] and update["previously"] is None


def test_after_days_away_the_edition_has_the_best_of_those_days(reader, desk, clock):
    act(reader, type="done")
    clock.advance(DAY)
    cover(desk, VOLCANO, outlets=12)
    catch_up(reader)
    clock.advance(2.5 * DAY)
    cover_the_day(desk)
    shown = digest(reader)
    assert shown["away_days"] == 3 and any(VOLCANO in c["title"] for c in shown["cards"][:5])
    note_listed(reader, shown)
    assert digest(reader) == shown
    act(reader, type="done")
    assert digest(reader)["away_days"] == 0


@pytest.mark.parametrize("error", [10 * 365 * DAY, -10 * 365 * DAY])
def test_promise_8_a_wrong_clock_neither_empties_the_edition_nor_loses_a_mark(day, clock, error):
    liked, disliked = ids(edition(day, "picks")[:2])
    act(day, type="like", id=liked)
    act(day, type="dislike", id=disliked)
    for jump in error, -error:
        clock.advance(jump)
        refresh(day)
        assert len(edition(day, "top")) == 5 and edition(day, "picks")
        assert day.store.pairs("SELECT CAST(id AS TEXT), verdict FROM marks") == {
            liked: "like",
            disliked: "dislike",
        }


def test_filler_comes_last_of_all_unless_the_reader_reads_such_things(day, desk, world):
    cover(desk, HINTS, outlets=12)
    catch_up(day)
    assert HINTS in everything(day)[-1]["title"] and everything(day)[-1]["section"] == "more"
    puzzles = [f"Wordle hints and the answer for {name}" for name in ("Friday", "Saturday")]
    world.browse([*world.visits, *(read(title, "puzzler.com") for title in puzzles)])
    refresh(day)
    assert any(HINTS in card["title"] for card in edition(day))


def test_only_the_chosen_languages_are_offered(day, desk):
    german = "Die Bundesregierung beschließt eine neue Steuer auf große Erbschaften"
    cover(desk, german, outlets=12)
    catch_up(day)
    assert not any(german in card["title"] for card in everything(day))
