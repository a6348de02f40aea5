"""An export holds everything that the user made, and an import reads it back."""

import json
import random
from contextlib import contextmanager

import pytest

from pria.assistant.context import open_context
from pria.assistant.edition.actions import apply_action, parse_action
from pria.assistant.edition.digest import digest, saved_cards
from pria.assistant.history.deleting import questions
from pria.assistant.history.importing import import_paths, undo_import
from pria.assistant.history.scanning import scan_browsers
from pria.assistant.news.subscriptions import chosen_feeds, subscribe
from pria.assistant.privacy.export import export, export_json
from pria.assistant.privacy.forgetting import exclude, forget
from pria.assistant.privacy.rules import Rules, set_paused
from pria.assistant.profile import interests
from pria.assistant.recall.texts import keep_text
from pria.assistant.refresh import refresh
from pria.clock import HOUR
from pria.errors import InputError
from pria.home import Home
from pria.model.feeds import Subscription
from pria.store import marks, overview, pages, welcome
from tests.conftest import QUIET_SETTINGS
from tests.support.choices import choices, mark
from tests.support.world import read

STORY = read("Lighthouse keepers vote to strike over pay", "coastal.example")
FIRST_RELEASE = {
    "version": "0.1.0",
    "exported_at": "2026-01-05T10:00:00Z",
    "pages": [
        {
            "id": 1,
            "url": STORY.url,
            "title": STORY.title,
            "description": "",
            "body": "",
            "visits": [{"at": 1767600000.0, "dwell": None, "signal": "visit", "source": "Chrome"}],
        }
    ],
    "interests": [],
    "marks": [{"title": STORY.title, "url": STORY.url, "opened": 1, "verdict": None, "saved": 1}],
    "mutes": [{"kind": "phrase", "value": "golf"}],
    "excluded": ["clinic.example"],
    "feeds": [{"url": "https://coastal.example/rss", "title": "Coastal", "builtin": False}],
    "ledger": [],
}


def act(context, **action):
    apply_action(context, parse_action(action))


@pytest.fixture
def take(context, tmp_path):
    def take(document, into=context, encoding="utf-8"):
        text = document if isinstance(document, str) else json.dumps(document)
        (tmp_path / "pria.json").write_text(text, encoding)
        return import_paths(into, [tmp_path / "pria.json"])

    return take


@contextmanager
def new_laptop(tmp_path, clock):
    home = Home.under(tmp_path / "new")
    home.root.mkdir()
    home.settings_file.write_text(QUIET_SETTINGS)
    with open_context(home, clock) as context:
        yield context


def what_was_made(document):
    """Without the ids and names that are particular to one store."""
    for page in document["pages"]:
        del page["id"]
        page["visits"] = [{**visit, "source": ""} for visit in page["visits"]]
    for each in document["marks"]:
        del each["card"]["id"]
    for part in ("pages", "marks"):
        document[part].sort(key=lambda each: each["key"])
    passing = {"exported_at", "feeds", "ledger", "interests", "forgotten"}
    return {name: part for name, part in document.items() if name not in passing}


@pytest.mark.slow
def test_promise_8_all_that_was_made_moves_to_a_new_laptop(reader, world, take, tmp_path, clock):
    saved, liked, disliked = (card["id"] for card in digest(reader, 3)["cards"])
    for kind, story in [("save", saved), ("open", saved), ("like", liked), ("dislike", disliked)]:
        act(reader, type=kind, id=story)
    keep_text(reader, -int(saved), "The whole story, kept for the train.")
    keep_text(reader, 1, "A long paragraph. " * 100)
    act(reader, type="mute", kind="phrase", value="golf")
    act(reader, type="follow", kind="phrase", value="Artemis", alert=True)
    exclude(reader, ["paper.example/health"])
    welcome.add(reader.store, "notes.example")
    interests.pick_starters(reader, ["Science"])
    interests.change(reader, export(reader)["interests"][0]["id"], "strengthen")
    forget(reader, "quokka.example")
    for paused in (True, False):
        set_paused(reader, paused)
        clock.advance(HOUR)
    text = export_json(reader)
    before = json.loads(text)
    assert all(before[part] for part in ("interests", "steering", "picked", "follows", "pauses"))
    assert "quokka" not in text

    with new_laptop(tmp_path, clock) as new:
        report = take(text, new)
        assert report["new_pages"] == len(before["pages"]) and not report["skipped"]
        assert "2 feeds, 1 mute, 1 follow" in report["notes"][0]
        assert "forget it again" in report["notes"][-1]
        assert what_was_made(json.loads(export_json(new))) == what_was_made(before)
        assert Rules(new).objection("a.example/1", "a.example", clock() - 1.5 * HOUR) == "paused"
        assert take(text, new)["new_pages"] == 0
        assert what_was_made(export(new)) == what_was_made(json.loads(text))

        refresh(new)
        (card,) = saved_cards(new)
        act(new, type="unsave", id=card["id"])
        like = next(each for each in marks.everything(new.store) if each.verdict == "like")
        act(new, type="clear", id=like.id)
        assert not pages.ids_by_key(new.store, [like.key])
        assert [verdict for _, verdict in choices(new).values()] == ["dislike"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_first_releases_export_is_read_however_it_was_saved(context, take, encoding):
    report = take(json.dumps(FIRST_RELEASE, indent=2, sort_keys=True), encoding=encoding)
    assert (report["new_pages"], report["imports"][0]["format"]) == (1, "PrIA export")
    assert choices(context) == {STORY.url: (True, None)}
    assert [feed["title"] for feed in chosen_feeds(context)] == ["Coastal"]
    assert undo_import(context, report["imports"][0]["id"]) == 1
    assert choices(context) == {STORY.url: (True, None)}


def test_an_import_takes_nothing_away_and_brings_back_nothing_forgotten(context, take):
    mark(context, STORY, "like")
    document = export(context)
    mark(context, STORY, "dislike", "open")
    assert (
        "pria exclude coastal.example"
        in take({**document, "excluded": ["coastal.example"]})["notes"][0]
    )
    assert (choices(context), overview.page_count(context.store)) == (
        {STORY.url: (False, "dislike")},
        1,
    )
    forget(context, STORY.url)
    take(document)
    assert (choices(context), overview.page_count(context.store)) == ({}, 0)


def test_pages_that_waited_for_an_answer_still_do(context, world, take, tmp_path, clock):
    for visits in ([STORY], []):
        world.browse(visits)
        scan_browsers(context)
    with new_laptop(tmp_path, clock) as new:
        take(export(context), new)
        assert [question["pages"] for question in questions(new)] == [1]


def test_a_feeds_key_is_exported_only_on_request(context, take, tmp_path, clock):
    secret = "https://paper.example/rss?token=s3cr3tvalue"
    subscribe(context, [Subscription(secret, "Paper")])
    assert "s3cr3t" not in export_json(context)
    with new_laptop(tmp_path, clock) as new:
        assert "Add that feed again" in take(export(context), new)["notes"][0]
        take(export(context, with_keys=True), new)
        assert [feed["url"] for feed in chosen_feeds(new)] == [secret]


def test_a_link_that_is_no_web_address_is_not_imported(context, take):
    marked = [{**FIRST_RELEASE["marks"][0], "url": "javascript:alert(1)"}]
    take({**FIRST_RELEASE, "marks": marked})
    assert saved_cards(context) == []


def test_a_damaged_export_gets_a_clear_error_or_is_read(context, take):
    mark(context, STORY, "like", "save", "open")
    set_paused(context, True)
    text, chance = export_json(context), random.Random(0)
    with pytest.raises(InputError, match="cut short"):
        take(text[:-20])
    oddities = [None, -1, 1e308, 10**30, "", "\0", "x" * 5000, "http://[", [], {}, True]

    def spoilt(value):
        if isinstance(value, dict | list) and value and chance.random() < 0.9:
            place = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
            value[place] = spoilt(value[place])
            return value
        return chance.choice(oddities)

    for _ in range(150):
        document = json.loads(text)
        part = chance.choice(["pages", "marks", "pauses", "excluded", "steering", "follows"])
        document[part] = spoilt(document[part])
        try:
            take(document)
        except InputError:
            continue
        assert json.loads(export_json(context)) and saved_cards(context)
