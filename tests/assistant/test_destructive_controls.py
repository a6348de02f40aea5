"""Each control does just what it says, and first says what will go."""

import os
import subprocess
import sys

import pytest

from pria.assistant.edition.actions import apply_action, parse_action
from pria.assistant.edition.digest import digest
from pria.assistant.history.importing import import_paths, loss_on_undoing, undo_import
from pria.assistant.history.scanning import intake_counts, scan_browsers
from pria.assistant.news.feed_list import list_feeds
from pria.assistant.news.feeds import remove_feed
from pria.assistant.privacy.erasing import erase
from pria.assistant.privacy.forgetting import allow_again, exclude, forget, kept_out
from pria.assistant.privacy.rules import excluded_sites, set_paused
from pria.assistant.refresh import refresh
from pria.clock import HOUR
from pria.errors import InputError, NotFoundError
from pria.model.losses import Loss
from pria.store import marks, mutes, overview
from tests.support.browsers import Visit, follow, write_chromium
from tests.support.choices import bookmarks_file, choices, import_bookmarks, mark
from tests.support.cli import pria, pria_json

SITE = "paper.example.org"
PATHS = ["health/2026/lupus", "Health/2026/sleep", "healthy/2026/salads", "sport/2026/rowing"]


@pytest.fixture
def browse(home, context, tmp_path):
    follow(home, tmp_path / "History")
    visits = []

    def browse(*paths, site=SITE):
        context.now.advance(60)
        for path in paths:
            title = f"What we now know about {path.rpartition('/')[2]}"
            visits.append(Visit(f"https://{site}/{path}", title, context.now() - 1, dwell=90))
        write_chromium(tmp_path / "History", visits)
        scan_browsers(context)
        return visits[-len(paths) :]

    context.now.advance(-HOUR)
    return browse


def subjects(context):
    return {key.rpartition("/")[2] for key in overview.keys(context.store)}


@pytest.mark.parametrize(
    "typed",
    [f"{SITE}/health", f"https://www.{SITE}/Health/", f"{SITE}/health/*", f"{SITE}/health#a"],
)
def test_excluding_a_section_takes_that_section(context, browse, typed):
    browse(*PATHS)
    assert exclude(context, [typed]) == Loss(pages=2)
    browse("health/2026/knees", "sport/2026/golf")
    assert subjects(context) == {"salads", "rowing", "golf"}
    assert excluded_sites(context) == [f"{SITE}/health"]


def test_an_exclusion_in_the_settings_takes_its_section_and_no_save(context, browse, home):
    saved = browse(*PATHS)[0]
    mark(context, saved, "save")
    settings = home.settings_file.read_text()
    home.settings_file.write_text(
        settings.replace("[feeds]", f"exclude = ['{SITE}/health', 'org']\n[feeds]")
    )
    del context.settings
    scan_browsers(context)
    assert (subjects(context), choices(context)) == (
        {"salads", "rowing"},
        {saved.url: (True, None)},
    )


@pytest.mark.parametrize("typed", ["com", ".com", "*.org", "co.uk", "https://org/"])
def test_a_suffix_is_no_site_to_exclude(context, browse, typed):
    browse(*PATHS)
    with pytest.raises(InputError, match="Many unrelated sites"):
        exclude(context, [SITE, typed])
    assert (len(subjects(context)), excluded_sites(context)) == (4, [])


def test_a_site_that_is_also_a_suffix_can_be_named(context):
    exclude(context, ["www.gov.uk"])
    assert excluded_sites(context) == ["gov.uk"]


@pytest.mark.parametrize(
    "typed", [f"https://{SITE}/", f"https://{SITE}", f"{SITE}/", f"{SITE}/?q=a"]
)
def test_forgetting_a_front_page_is_not_forgetting_its_site(context, browse, typed):
    mark(context, browse(*PATHS)[0], "save")
    assert forget(context, typed) == Loss()
    browse("sport/2026/golf")
    assert (len(subjects(context)), len(choices(context))) == (5, 1)


def test_what_is_announced_is_what_goes(context, browse):
    saved, liked, *_ = browse(*PATHS)
    browse("news/2026/comets", site="other.example.com")
    mark(context, saved, "save")
    mark(context, liked, "like")
    announced = forget(context, SITE, dry_run=True)
    assert (announced, len(subjects(context))) == (Loss(4, likes=1, saves=[saved.title]), 5)
    assert str(announced) == "4 pages, 1 like and 1 save"
    assert forget(context, SITE) == announced
    assert (subjects(context), choices(context)) == ({"comets"}, {})


def test_what_is_forgotten_can_be_let_in_without_remembering_it(context, browse):
    page = browse(*PATHS)[0]
    forget(context, page.url)
    context.now.advance(60)
    forget(context, "other.example.com")
    assert [each["kind"] for each in kept_out(context)] == ["site", "page"]
    with pytest.raises(NotFoundError, match=r"All of other\.example\.com"):
        allow_again(context, "other.example.com/news/1")
    allow_again(context, kept_out(context)[1]["id"])
    allow_again(context, "https://other.example.com/")
    browse(PATHS[0])
    assert ("lupus" in subjects(context), kept_out(context)) == (True, [])


@pytest.mark.parametrize("first_undone", [0, 1])
def test_undoing_one_of_two_like_imports_takes_nothing(context, browse, tmp_path, first_undone):
    links = [Visit(f"https://{SITE}/{p}", f"What we now know about {p[-5:]}", 1e9) for p in PATHS]
    ids = [import_bookmarks(context, tmp_path / "links.csv", links) for _ in range(2)]
    assert context.store.value("SELECT count(*) FROM visits") == intake_counts(context)["kept"] == 4
    one, other = ids[first_undone], ids[1 - first_undone]
    assert (loss_on_undoing(context, one).pages, undo_import(context, one)) == (0, 0)
    assert len(subjects(context)) == intake_counts(context)["kept"] == 4
    mark(context, links[0], "save")
    assert (loss_on_undoing(context, other).pages, undo_import(context, other)) == (4, 4)
    assert (subjects(context), len(choices(context))) == (set(), 1)


@pytest.mark.slow
def test_erasing_is_a_fresh_start_that_keeps_what_was_chosen(reader, world, tmp_path):
    saved, liked = world.visits[:2]
    mark(reader, saved, "save", "like")
    mark(reader, liked, "like")
    apply_action(reader, parse_action({"type": "mute", "kind": "phrase", "value": "golf"}))
    assert erase(reader, "reading", dry_run=True) == erase(reader, "reading") == Loss(10, likes=2)
    set_paused(reader, False)
    assert refresh(reader)["pages"] == 0
    assert choices(reader) == {saved.url: (True, None)}
    assert (len(list_feeds(reader)), len(mutes.listed(reader.store))) == (2, 1)
    assert digest(reader, 100)["cards"]

    reader.now.advance(HOUR)
    world.browse([*world.visits, liked._replace(at=reader.now())])
    assert refresh(reader)["pages"] == 1
    assert import_paths(reader, [bookmarks_file(tmp_path / "old.csv", [saved])])["new_pages"] == 1

    loss = erase(reader, "everything")
    assert loss == Loss(2, saves=[saved.title], imports=1, mutes=1, feeds=2)
    assert (list_feeds(reader), marks.everything(reader.store)) == ([], [])


@pytest.mark.parametrize("extent", ["reading", "everything"])
def test_erasing_does_not_bring_back_a_removed_feed(context, home, extent):
    home.settings_file.write_text("[history]\ndiscover = false\n")
    removed, *rest = (feed["url"] for feed in list_feeds(context))
    remove_feed(context, removed)
    erase(context, extent)
    assert [feed["url"] for feed in list_feeds(context)] == rest


@pytest.mark.slow
def test_a_script_is_told_what_goes_and_is_not_asked(context, browse):
    saved = browse(*PATHS)[0]
    mark(context, saved, "save")
    assert pria_json("forget", SITE, "--dry-run", input="")["saves"] == [saved.title]
    done = pria("exclude", f"{SITE}/health", input="")
    assert done.stderr.startswith(f"This will erase 2 pages and 1 save.\n  Saved: {saved.title}\n")
    assert done.stdout.startswith("Erased 2 pages and 1 save.")
    assert pria("erase", input="", check=False).returncode == 1
    assert pria("forget", SITE, input="").stdout.startswith("Forgot 2 pages.")


@pytest.mark.slow
@pytest.mark.parametrize(("answer", "left"), [(b"n\n", 4), (b"y\n", 0)])
def test_a_person_at_a_terminal_is_asked(context, browse, answer, left):
    browse(*PATHS)
    keyboard, terminal = os.openpty()
    os.write(keyboard, answer)
    command = [sys.executable, "-m", "pria", "forget", SITE]
    subprocess.run(command, stdin=terminal, stdout=terminal, stderr=terminal, timeout=120)
    assert b"This will erase 4 pages." in os.read(keyboard, 4096)
    os.close(keyboard)
    os.close(terminal)
    assert len(subjects(context)) == left
