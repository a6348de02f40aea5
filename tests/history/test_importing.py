import csv
import json
import zipfile

import pytest

from pria.assistant.history.importing import import_paths, undo_import
from pria.assistant.history.scanning import list_sources
from pria.assistant.privacy.forgetting import forget
from pria.clock import iso
from pria.errors import InputError, LimitError, NotFoundError
from pria.history.exports import members, reading
from pria.store.passages import all_texts
from tests.support.browsers import Visit, write_firefox
from tests.support.cli import pria, pria_json
from tests.support.exports import (
    ENTRY,
    MARCH_14,
    POCKET,
    SPELLINGS,
    TITLE,
    TOOT,
    URL,
    WALLABAG_HEADER,
    tarred,
    zipped,
)


@pytest.fixture
def take(context, tmp_path):
    def import_(content, name="download"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return import_paths(context, [tmp_path / name])

    return import_


def pages(context):
    return [tuple(row) for row in context.store.rows("SELECT url, title, last_read FROM pages")]


@pytest.mark.parametrize("pack", [None, zipped, tarred])
def test_every_sample_gives_its_count(shared_data, context, tmp_path, take, pack):
    samples = shared_data / "samples"
    manifest = csv.DictReader((samples / "MANIFEST.tsv").read_text().splitlines(), delimiter="\t")
    expected, found = {}, {}
    for row in manifest:
        if not row["file"].startswith(("feeds", "google-news", "opml")):
            path = samples / row["file"]
            files = {
                f"x{file.name.removeprefix(path.name)}": file.read_bytes()
                for file in path.parent.glob(f"{path.name}*")
            }
            report = take(pack(files)) if pack else import_paths(context, [path])
            assert report["found"] == report["kept"] + sum(report["skipped"].values())
            expected[row["file"]] = row["count"]
            found[row["file"]] = str(report["found"] or report["notes"][0][:17].lower())
    assert len(found) > 30
    assert found == expected


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_each_format_gives_the_same_page(take, context, spelling):
    assert take(SPELLINGS[spelling])["found"] == 1
    assert pages(context) == [(URL, TITLE, MARCH_14)]


@pytest.mark.parametrize(("title", "encoding"), [("沥瓷霸赖" * 4, "utf-8"), (TITLE, "cp1252")])
def test_accents_are_right_however_late_they_come(take, context, title, encoding):
    take(("url,title\n" + "https://a.org/,Home\n" * 5000 + f'{URL},"{title}"').encode(encoding))
    assert pages(context)[0][1] == title


@pytest.mark.parametrize(
    ("title", "encoding"),
    [
        ("Учёные нашли воду на спутнике Юпитера", "cp1251"),
        ("Naukowcy znaleźli wodę na księżycu Jowisza", "cp1250"),
        ("El niño que soñó con la montaña más alta", "cp1252"),
        ("科学家在木星的卫星上发现了水", "gbk"),
    ],
)
def test_a_csv_in_a_countrys_code_page_is_read_right(take, context, title, encoding):
    (note,) = take(f"url;title\r\n{URL};{title}\r\n".encode(encoding))["notes"]
    assert "is not in UTF-8, and was read as" in note
    assert pages(context)[0][1] == title


@pytest.mark.parametrize("spelling", ["wallabag json", "wallabag csv"])
def test_wallabags_text_comes_and_goes_with_its_import(take, context, spelling):
    take(SPELLINGS["takeout"])
    (imported,) = take(SPELLINGS[spelling])["imports"]
    assert list(all_texts(context.store).values()) == ["# Rent\nThe rent had doubled in a year."]
    undo_import(context, imported["id"])
    assert (len(pages(context)), all_texts(context.store)) == (1, {})


def test_wallabags_csv_puts_the_day_first_and_may_hold_a_whole_book(take, context):
    book = "<p>" + "It was a dark night. " * 30_000
    report = take(f'{WALLABAG_HEADER}"{TITLE}";{URL};"{book}";;;;"01/02/2020 00:00:00"\n')
    assert iso(pages(context)[0][2]) == "2020-02-01T00:00:00Z"
    assert "first 500,000 characters" in report["notes"][0]


def test_wallabags_apology_is_no_text(take, context):
    take(json.dumps([ENTRY | {"content": "wallabag can't retrieve contents for this article."}]))
    assert (len(pages(context)), all_texts(context.store)) == (1, {})


def test_a_post_without_a_link_has_no_address(take, context):
    for _ in range(2):
        take(json.dumps([{"timestamp": MARCH_14, "data": [{"post": TITLE}]}]))
    assert pages(context) == [(None, TITLE, MARCH_14)]


def test_a_quoting_toot_keeps_its_own_words(take, context):
    quoted = '<p class="quote-inline">RE: <a href="https://a.example/@b/1">a.example/@b/1</a></p>'
    toot = TOOT | {
        "object": {"url": "https://a.example/@me/2", "content": f"{quoted}<p>{TITLE}</p>"}
    }
    take(json.dumps({"orderedItems": [toot]}))
    assert pages(context) == [("https://a.example/@me/2", TITLE, MARCH_14)]


def test_an_ambiguous_date_is_named_and_not_guessed(take, context):
    (note,) = take(f'url,title,date\n{URL},"{TITLE}",01/02/2020\n')["notes"]
    assert "day or the month first, such as '01/02/2020'" in note
    assert pages(context) == [(URL, TITLE, context.now())]


def test_importing_twice_adds_nothing_and_undo_spares_other_sources(take, context, clock):
    first = take(POCKET)
    before = pages(context), context.store.value("SELECT fresh_at FROM pages")
    clock.advance(1000)
    again = take(zipped({"part_000000.csv": POCKET}), "pocket.zip")
    assert again["new_pages"] == 0
    assert (pages(context), context.store.value("SELECT fresh_at FROM pages")) == before

    assert undo_import(context, again["imports"][0]["id"]) == 0
    other = take(SPELLINGS["takeout"])
    assert undo_import(context, first["imports"][0]["id"]) == 0
    assert undo_import(context, other["imports"][0]["id"]) == 1
    assert (pages(context), list_sources(context)) == ([], [])
    with pytest.raises(NotFoundError):
        undo_import(context, first["imports"][0]["id"])
    assert take(POCKET)["new_pages"] == 1


def test_an_old_archive_is_fresh_and_a_bookmark_counts_for_more(take, context):
    take(POCKET)
    assert tuple(context.store.rows("SELECT fresh_at, weight FROM pages")[0]) == (
        context.now(),
        1.5,
    )


def test_promise_5_an_import_does_not_bring_back_what_was_forgotten(take, context):
    forget(context, "paper.com")
    assert take(POCKET)["skipped"] == {"forgotten": 1}


def test_messages_and_passwords_are_never_opened(take, monkeypatch):
    secrets = ["Passwords.csv", "Passwörter.csv", "PaymentCards.json", "data/direct-messages.js"]
    secrets += ["messages/inbox/sam/message_1.json", "media/a.jpg"]
    archive = zipped({"Verlauf.json": SPELLINGS["safari"], **dict.fromkeys(secrets, POCKET)})
    opened, open_ = [], zipfile.ZipFile.open
    monkeypatch.setattr(
        zipfile.ZipFile, "open", lambda zip_, entry: opened.append(entry) or open_(zip_, entry)
    )
    assert take(archive)["found"] == 1
    assert [entry.filename for entry in opened] == ["Verlauf.json"]


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        (f"Title,URL,Username,Password\n{TITLE},{URL},sam,hunter2\n", "file of passwords"),
        ('{"type": "OrderedCollection", "orderedItems": ["https://a.org/1"]}', "outbox.json"),
        ("window.YTD.account.part0 = []", "tweets.js"),
        ("<html><body>Your posts</body></html>", "JSON instead of HTML"),
        ("title,url\n", "no web pages"),
    ],
)
def test_a_file_with_nothing_to_import_says_what_it_is(take, content, advice):
    report = take(content)
    assert report["found"] == 0
    assert advice in report["notes"][0]


@pytest.mark.parametrize(
    "content",
    [
        b"",
        bytes(range(256)),
        b"Dear Sam, hello.",
        b"f(e,url,t)\ng(e,t.length,n)\nsee\nhttps://a.org/licence\nfor\nthe\nfull\nterms",
        SPELLINGS["takeout"][:60].encode(),
        zipped({"a.csv": POCKET})[:-30],
        tarred({"a.csv": POCKET.encode()})[:60],
        b"SQLite format 3\0" + bytes(500),
        b'{"Browser History": [' + b"[" * 100_000,
    ],
    ids=lambda content: str(len(content)),
)
def test_a_bad_file_is_an_error_and_nothing_is_stored(context, tmp_path, content):
    (tmp_path / "good").write_text(POCKET)
    (tmp_path / "bad").write_bytes(content)
    with pytest.raises(InputError, match="bad"):
        import_paths(context, [tmp_path / "good", tmp_path / "bad"])
    assert not pages(context)
    assert not list(context.home.scratch_dir.iterdir())


@pytest.mark.parametrize("pack", [zipped, tarred])
def test_an_archive_that_expands_too_far_is_refused(take, monkeypatch, pack):
    monkeypatch.setattr(members, "FREE_EXPANSION_BYTES", 1000)
    with pytest.raises(LimitError, match="expands past"):
        take(pack({"History.json": bytes(20_000_000)}))


def test_too_many_records_are_refused(take, monkeypatch):
    monkeypatch.setattr(reading, "MAX_RECORDS", 2)
    with pytest.raises(LimitError, match="2 records"):
        take(f"{URL}\n" * 3)


def test_a_folder_is_read_whole_and_a_damaged_part_is_named(context, tmp_path):
    folder = tmp_path / "backup"
    write_firefox(folder / "profile" / "db", [Visit(f"{URL}2", TITLE, MARCH_14)])
    (folder / "pocket.zip").write_bytes(zipped({"../../a.csv": POCKET}))
    (folder / "cut.json").write_text(SPELLINGS["takeout"][:60])
    (folder / "cut.zip").write_bytes(zipped({"a.csv": POCKET})[:-30])
    report = import_paths(context, [folder])
    assert report["kept"] == 2
    assert [note.split()[0] for note in report["notes"]] == ["cut.json", "cut.zip"]


@pytest.mark.slow
def test_the_commands(tmp_path):
    (tmp_path / "pocket.csv").write_text(POCKET)
    report = pria_json("import", tmp_path / "pocket.csv")
    assert (report["found"], report["kept"], report["skipped"]) == (1, 1, {})
    (listed,) = pria_json("import", "--list")
    assert "erased 1 page." in pria("import", "--undo", listed["id"]).stdout
    assert pria_json("exclude", "Paper.com") == ["paper.com"]
    assert pria_json("import", tmp_path / "pocket.csv")["skipped"] == {"excluded": 1}
    assert "There is no" in pria("import", tmp_path / "absent", check=False).stderr
