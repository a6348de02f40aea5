import pytest

from pria.assistant.history.intake import record_visits
from pria.assistant.recall.ask import ask
from pria.assistant.recall.embedding import embed_texts
from pria.assistant.recall.search import search
from pria.errors import InputError, LimitError
from pria.model.history import Visit
from tests.support.articles import (
    BRIDGE_TITLE,
    DOSE,
    TRIAL,
    TRIAL_TITLE,
    TRIAL_URL,
    import_articles,
    wallabag_export,
)
from tests.support.cli import pria, pria_json


@pytest.fixture
def library(context, tmp_path):
    import_articles(context, tmp_path)
    embed_texts(context)
    return context


@pytest.mark.parametrize(
    "question",
    [
        "What dose of zolvetrin did patients take?",
        "What was the dose in the article I read on journal.example?",
    ],
)
def test_the_answer_is_a_sentence_with_its_source_and_paragraph(library, question):
    first = ask(library, question)[0]
    assert (first["quote"], first["paragraph"]) == (DOSE, TRIAL[1])
    assert (first["title"], first["url"]) == (TRIAL_TITLE, TRIAL_URL)


@pytest.mark.parametrize(
    "question",
    [
        "what did that piece say about the dose?",
        "how many milligrams did the migraine patients take",
    ],
)
def test_a_looser_question_is_answered_with_the_sentences_around(library, question):
    assert DOSE in ask(library, question)[0]["quote"]


@pytest.mark.parametrize(
    "question",
    ["Who painted the Mona Lisa?", "What dose of aspirin is safe for dogs?", "???", 'NEAR("x'],
)
def test_what_was_never_read_gets_no_answer(library, question):
    assert ask(library, question) == []


def test_a_text_answers_before_it_has_vectors(context, tmp_path):
    assert ask(context, "How much did the bridge repairs cost?") == []
    import_articles(context, tmp_path)
    assert "62 million" in ask(context, "How much did the bridge repairs cost?")[0]["quote"]


def test_a_sentence_that_leans_on_the_one_before_is_quoted_with_it(context, tmp_path):
    text = "The course was wet. Ines Barros won the Lisbon marathon. She is its oldest winner."
    import_articles(context, tmp_path, [(TRIAL_URL, "A wet day for the runners", [text])])
    quote = ask(context, "Who is the oldest winner of the marathon?")[0]["quote"]
    assert quote == text.removeprefix("The course was wet. ")


def test_a_description_answers_where_there_is_no_text(library):
    about = "The comet will be closest to Earth on 9 March."
    visit = Visit("https://sky.example/news/comet", "A comet is coming", 1e9, description=about)
    record_visits(library, [visit], "import", "test", "Test", chosen=True)
    assert ask(library, "When is the comet closest to Earth?")[0]["quote"] == about


def test_a_headline_answers_only_if_it_tells_and_does_not_just_promise(context):
    titles = ["How to keep insulin cool on a journey", "Ines Barros wins the Lisbon marathon"]
    visits = [Visit(f"https://a.example/news/{n}", title, 1e9) for n, title in enumerate(titles)]
    record_visits(context, visits, "import", "test", "Test", chosen=True)
    assert ask(context, "How do I keep insulin cool?") == []
    assert ask(context, "Who won the Lisbon marathon?")[0]["quote"] == titles[1]


def test_the_same_sentence_on_two_pages_is_one_answer(library, tmp_path):
    import_articles(library, tmp_path, [("https://copy.example/news/a", TRIAL_TITLE, TRIAL)])
    assert [each["quote"] for each in ask(library, "What dose of zolvetrin was taken?")] == [DOSE]


def test_a_hidden_page_neither_answers_nor_is_found(library):
    assert search(library, "zolvetrin")[0]["excerpt"] == DOSE
    library.store.run("UPDATE pages SET hidden = 1 WHERE url = ?", [TRIAL_URL])
    assert ask(library, "What dose of zolvetrin did patients take?") == []
    assert search(library, "zolvetrin") == []
    assert search(library, "ferries")[0]["title"] == BRIDGE_TITLE


def test_an_empty_or_endless_question_is_refused(context):
    with pytest.raises(InputError):
        ask(context, " ")
    with pytest.raises(LimitError):
        ask(context, "why " * 1000)


@pytest.mark.slow
def test_the_command(tmp_path):
    pria("import", wallabag_export(tmp_path / "export.json"))
    (answer,) = pria_json("ask", "What dose did patients take?")
    assert (answer["quote"], answer["title"], answer["url"]) == (DOSE, TRIAL_TITLE, TRIAL_URL)
    assert f"“{DOSE}”" in pria("ask", "What", "dose", "did", "patients", "take?").stdout
    assert "Nothing that you have read answers" in pria("ask", "Who was Cleopatra?").stderr
