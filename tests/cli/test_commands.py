import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import networkx
import pytest

from pria.assistant.context import open_context
from tests.support.cli import pria, pria_json
from tests.support.world import READING, reading, subjects

LANGUAGE_LIBRARIES = {"spacy", "gensim", "onnxruntime", "tokenizers", "thinc", "scipy"}


def imported_by(*arguments):
    command = [sys.executable, "-X", "importtime", "-m", "pria", *arguments]
    log = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stderr
    return set(re.findall(r"\| +(\w+)", log))


def test_light_commands_import_no_language_library(reader):
    for command in ("today", "--help"):
        modules = imported_by(command)
        assert "typer" in modules and not modules & {*LANGUAGE_LIBRARIES, "numpy"}


def test_a_refresh_with_nothing_new_loads_no_model(reader):
    assert not imported_by("refresh") & LANGUAGE_LIBRARIES


@pytest.mark.slow
def test_the_demo_prints_a_digest_with_reasons_and_leaves_nothing(home, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    result = pria("demo", "--once")
    assert "fictional" in result.stderr
    assert result.stdout.startswith("Top\n") and "You are up to date" in result.stdout
    assert result.stdout.count("You read “") >= 10
    assert not home.store_file.exists() and list(tmp_path.iterdir()) == []


@pytest.mark.slow
def test_a_day_at_the_terminal(reader, tmp_path):
    cards = pria_json("today", "-n", 3)
    assert len(cards) == 3
    assert cards[0].keys() >= {"id", "title", "url", "source", "published", "score", "why", "also"}
    pria("read", cards[0]["url"])
    pria("save", cards[1]["id"])
    assert pria_json("today", "-n", 2)[0]["id"] == cards[1]["id"] == pria_json("saved")[0]["id"]

    pria("mute", "Herald")
    pria("mute", "space", "station")
    assert pria_json("mute") == [
        {"kind": "phrase", "value": "space station", "hides": 1},
        {"kind": "source", "value": "Herald", "hides": 8},
    ]
    pria("unmute", "herald")
    assert "not muted" in pria("unmute", "herald", check=False).stderr

    graph = tmp_path / "graph.xml"
    assert "Federer" in pria("profile", "--graphml", graph).stdout
    kinds = {kind for _, kind in networkx.read_graphml(graph).nodes(data="kind")}
    assert kinds == {"article", "entity", "topic"}
    assert "Forgot 5 pages" in pria("forget", "tennis-weekly.com").stdout
    titles = {page["title"] for page in json.loads(pria("export").stdout)["pages"]}
    assert titles == {*READING["space"], cards[0]["title"]}
    assert "127.0.0.1" in pria("privacy").stdout
    assert "key file" in pria("status").stdout


@pytest.mark.slow
def test_two_refreshes_at_once_take_turns(world):
    world.browse(reading("space"))
    pria("feeds", "add", *world.feeds)
    with ThreadPoolExecutor(2) as pool:
        reports = list(pool.map(pria_json, ["refresh"] * 2))
    assert [(report["pages"], report["stories"]) for report in reports] == [(5, 16)] * 2
    assert subjects(pria_json("today"))[0] == "space"


def test_a_page_title_cannot_steer_the_terminal(reader):
    reader.store.run(
        "UPDATE reasons SET why = 'before' || char(27) || ']0;x' || char(7) || 'after'"
    )
    assert "before]0;xafter" in pria("today").stdout


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["like", "12345"], "pria today"),
        (["dislike", "nonsense"], "pria today"),
        (["forget", "two words"], "such as bbc.co.uk"),
        (["forget", "com"], "such as bbc.co.uk"),
        (["profile", "--weaken", "9"], "pria profile"),
        (["export", "."], "already exists"),
        (["profile", "--graphml", "."], "already exists"),
        (["restore", "/no/such/file"], "no file"),
    ],
)
@pytest.mark.slow
def test_mistakes_get_advice(arguments, advice):
    result = pria(*arguments, check=False, input="")
    assert result.returncode == 1 and advice in result.stderr


def test_adding_a_page_that_names_no_feed_fails(world):
    result = pria("feeds", "add", world.web.serve("/", "<html><p>Hello</html>"), check=False)
    assert result.returncode == 1 and "names no feed" in result.stderr


def test_a_damaged_store_is_named_and_left_as_it_is(home):
    with open_context(home) as context:
        page = context.store.value("SELECT rootpage FROM sqlite_schema WHERE name = 'state'")
    damaged = bytearray(home.store_file.read_bytes())
    damaged[4096 * (page - 1) + 100] ^= 1
    home.store_file.write_bytes(damaged)
    for command in ("status", "today"):
        result = pria(command, check=False)
        assert result.returncode == 1 and "pria restore" in result.stderr
    assert home.store_file.read_bytes() == damaged


@pytest.mark.slow
def test_a_story_id_mutes_its_source_and_a_removed_feed_leaves_at_once(reader, world):
    story = next(card["id"] for card in pria_json("today") if card["source"] == "Courier")
    assert pria_json("mute", story) == [{"kind": "source", "value": "Courier", "hides": 8}]
    pria("unmute", story)
    pria("feeds", "remove", world.feeds[0])
    assert {card["source"] for card in pria_json("today")} == {"Courier"}


def test_foreign_names_survive_a_pipe_in_any_locale(reader, monkeypatch):
    reader.store.run("UPDATE reasons SET why = 'Erdoğan 東京'")
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    assert "Erdoğan 東京" in pria("today").stdout


@pytest.mark.posix
def test_a_read_only_home_gets_one_line_and_loses_nothing(home):
    pria("mute", "football")
    before = home.store_file.read_bytes()
    # Permissions do not bind root until it gives up the right to override them.
    unprivileged = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    for path in (*home.data_dir.iterdir(), home.data_dir):
        path.chmod(0o500)
    command = [*unprivileged, sys.executable, "-m", "pria", "mute", "tennis"]
    result = subprocess.run(command, capture_output=True, text=True)
    home.data_dir.chmod(0o700)
    assert result.returncode == 1 and len(result.stderr.splitlines()) == 1
    assert str(home.data_dir) in result.stderr
    assert home.store_file.read_bytes() == before
