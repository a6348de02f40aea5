"""How a text is cut up, stored and forgotten."""

import random
import shutil
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pria.assistant.history.importing import undo_import
from pria.assistant.privacy import forgetting
from pria.assistant.privacy.erasing import erase
from pria.assistant.recall.ask import ask
from pria.assistant.recall.embedding import embed_texts
from pria.assistant.recall.search import search
from pria.assistant.recall.texts import keep_text
from pria.language.passages import blocks_of, passages_of, sentences_of, tidied
from pria.markup import text_of_markup
from pria.model.recall import MAX_QUOTE, MAX_TEXT
from pria.store import passages
from pria.store.database import Store, raw_key
from pria.store.migrations import SCHEMA_DIR, migrate
from tests.support.articles import ARTICLES, DOSE, TRIAL_URL, import_articles
from tests.support.traces import decrypted_store, files_holding

repeatable = settings(derandomize=True, database=None, deadline=None, max_examples=150)
PIECES = ["Word ", "word", ". ", "? ", "\n", "# ", "Dr. ", "。", "字" * 90, "x" * 300, "\0", "\x85"]
TAGS = [
    "<p>",
    "</p>",
    "<li>",
    "</ul>",
    "<pre>",
    "</pre>",
    "<h1>",
    "</div>",
    "<script>",
    "<",
    "a",
    "\0",
]


@repeatable
@given(st.lists(st.sampled_from(PIECES), max_size=60).map("".join).map(tidied))
def test_the_pieces_of_any_text_are_the_text_again(text):
    assert "".join(passages_of(text)) == "".join(sentences_of(text)) == text == tidied(text)
    assert all(len(sentence) <= MAX_QUOTE for sentence in sentences_of(text))


@repeatable
@given(st.lists(st.sampled_from(TAGS), max_size=20).map("".join))
def test_no_markup_gets_through(markup):
    assert "<p>" not in text_of_markup(markup)


def test_the_longest_text_of_the_shortest_passages_has_ids_enough():
    assert len(passages_of(tidied(f"# {'a' * 148}\n" * MAX_TEXT))) < passages.PER_TEXT


def test_an_endless_row_of_dots_is_cut_like_any_other_text():
    assert {len(sentence) for sentence in sentences_of("." * MAX_TEXT)} == {MAX_QUOTE}


def test_sentences_end_where_a_reader_would_end_them():
    sentences = [
        "Dr. J. R. Lee of the U.S. Navy paid $4.50. ",
        "“Why?” she asked.[2] ",
        "好。",
        "No",
    ]
    assert sentences_of("".join(sentences)) == sentences


def test_markup_becomes_blocks_of_text_alone():
    text = text_of_markup(
        "<h2>Rent</h2><p>It <b>doub</b>led &amp; rose.<img src=//t.example/p.gif></p>"
        "<script>alert(1)</script><iframe>frame</iframe><p hidden>bait</p><embed src=x>"
        "<blockquote><p>Too much</p></blockquote><ul><li>One<li>Two</ul>"
        "<pre>if x:\n    &lt;y&gt;</pre><table><tr><td>a<td>b</table>"
    )
    assert [tuple(block.values()) for block in blocks_of(tidied(text))] == [
        ("heading", "Rent"),
        ("paragraph", "It doubled & rose."),
        ("quote", "Too much"),
        ("item", "One"),
        ("item", "Two"),
        ("code", "if x:\n    <y>"),
        ("paragraph", "a · b"),
    ]


def test_a_teaser_or_a_visit_never_replaces_a_better_text(context, tmp_path):
    import_articles(context, tmp_path)
    assert not keep_text(context, 1, "A later visit saw other words. " * 20)
    assert not keep_text(context, 1, "Subscribe to read on.", imported=True)
    assert DOSE in passages.text_of(context.store, 1)
    assert keep_text(context, 1, "A corrected and longer article. " * 20, imported=True)
    assert search(context, "zolvetrin") == []
    assert not keep_text(context, 999, "There is no such page.")


WAYS = {
    "forget the page": lambda context, _: forgetting.forget(context, TRIAL_URL),
    "forget the site": lambda context, _: forgetting.forget(context, "journal.example"),
    "exclude": lambda context, _: forgetting.set_excluded(context, "journal.example", True),
    "undo the import": lambda context, report: undo_import(context, report["imports"][0]["id"]),
    "erase": lambda context, _: erase(context, "everything"),
}


@pytest.mark.parametrize("way", WAYS)
def test_promise_5_forgetting_takes_passages_vectors_and_index_entries(
    context, home, tmp_path, way
):
    chance = random.Random(0)
    # Enough other words that the index has many pages.
    words = " ".join("".join(chance.choices("aeilnortvz", k=9)) for _ in range(3000))
    report = import_articles(context, tmp_path, ARTICLES[:1])
    embed_texts(context)
    vector = context.store.value("SELECT vectors FROM text_vectors")[:64].lower()
    import_articles(context, tmp_path, [("https://other.example/news/a", "Many words", [words])])
    assert ask(context, "What dose of zolvetrin was taken?")
    assert b"zolvetrin" in decrypted_store(home) and vector in decrypted_store(home)
    assert files_holding("zolvetrin", home.root) == []

    WAYS[way](context, report)
    # The index keeps only what a word adds to the one before it.
    assert b"vetrin" not in decrypted_store(home) and vector not in decrypted_store(home)
    assert ask(context, "What dose of zolvetrin was taken?") == search(context, "placebo") == []
    for index in ("passage_words", "page_words"):
        context.store.run(f"INSERT INTO {index} ({index}, rank) VALUES ('integrity-check', 1)")


def test_the_first_releases_bodies_become_passages(tmp_path):
    shutil.copytree(SCHEMA_DIR / "0001", tmp_path / "schema" / "0001")
    body = " ".join(f"Sentence number {n} of the article." for n in range(140)) + " No stop"
    with closing(Store(tmp_path / "old.db", raw_key(bytes(32)))) as store:
        migrate(store, tmp_path / "schema")
        store.run(
            "INSERT INTO pages (key, url, site, title, body, last_read, fresh_at)"
            " VALUES ('a.example/a', 'https://a.example/a', 'a.example', 'A', ?, 0, 0)",
            [body],
        )
        migrate(store)
        assert passages.all_texts(store) == {1: body}
        assert all(len(passage) < 450 for passage in passages.of_text(store, 1).values())
