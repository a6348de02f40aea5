import feedparser
import pytest

from pria.assistant.changes import catch_up
from pria.assistant.edition.atom import digest_as_atom
from pria.assistant.edition.digest import saved_cards
from pria.assistant.edition.mutes import counted_mutes, kind_of
from pria.assistant.refresh import refresh
from tests.support.editions import act, card_about, edition, events, everything, ids


@pytest.mark.parametrize("name", ["herald", "daily-herald.com", "https://www.Daily-Herald.com/"])
def test_a_muted_source_is_gone_everywhere_but_from_the_saves(reader, name):
    before = everything(reader)
    saved = next(card["id"] for card in before if card["source"] == "Herald")
    act(reader, type="save", id=saved)
    assert kind_of(reader.store, name) == "source"
    act(reader, type="mute", kind="source", value=name)
    after = everything(reader)
    assert {card["source"] for card in after} == {"Courier"}
    assert ids(saved_cards(reader)) == [saved]
    atom = feedparser.parse(digest_as_atom(reader))
    assert [entry.link for entry in atom.entries] == [card["url"] for card in after]
    refresh(reader)
    assert "herald" not in str(everything(reader)).lower()
    act(reader, type="unmute", kind="source", value=name)
    assert len(everything(reader)) == len(before)


def test_another_outlet_leads_a_story_whose_source_is_muted(day):
    before = edition(day)[0]
    after = act(day, type="mute", kind="source", value=before["source"])[0]
    assert after["id"] == before["id"]
    assert {each["url"] for each in (after, *after["also"])} == {
        each["url"] for each in before["also"]
    }


def test_the_next_main_event_takes_a_muted_ones_place(day):
    assert events(act(day, type="mute", kind="phrase", value="cyclones")[:5]) == [0, 1, 3, 4, 5]


def test_a_mute_says_how_many_cards_it_hides(day, desk):
    for title in (
        "Trump says he will rename a mountain",
        "Beyoncé plays a secret show in Houston",
        "WHO approves a second malaria vaccine",
        "Who really wrote the sonnets?",
        "U.S. bans a red food dye",
        "新しい地震計が公開された",
    ):
        desk.post(title)
    catch_up(day)
    expected = {"Donald Trump": 1, "Beyonce": 1, "WHO": 1, "US": 1, "earthquakes": 1, "zebra": 0}
    mutes = [*(("phrase", *each) for each in expected.items()), ("source", "paper0", 0)]
    for kind, value, hides in [*mutes, ("source", "Courier", 8)]:
        before = len(everything(day))
        act(day, type="mute", kind=kind, value=value)
        assert before - len(everything(day)) == hides, value
        assert {"kind": kind, "value": value, "hides": hides} in counted_mutes(day)
    act(day, type="mute", kind="phrase", value="地震")
    assert {"kind": "phrase", "value": "地震", "hides": 1} in counted_mutes(day)
    assert card_about(day, "sonnets")
