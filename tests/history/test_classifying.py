from pria.assistant.history import classifying
from pria.language.encoder import Encoder
from pria.store import pages


def test_a_title_that_was_analysed_is_judged_alike_without_the_encoder(reader, monkeypatch):
    reader.store.run("UPDATE pages SET sensitive = NULL")
    waiting = pages.unclassified(reader.store)
    expected = [classifying.meaning_of(reader, page.title).sensitive for page in waiting]
    classifying._meanings(classifying.analyser_for(reader), "title").of.cache_clear()
    monkeypatch.delattr(Encoder, "encode")
    found = [meaning.sensitive for meaning in classifying._title_meanings(reader, waiting)]
    assert waiting and max(abs(a - b) for a, b in zip(found, expected, strict=True)) < 0.005
