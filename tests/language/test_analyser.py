import ctypes
import os
import subprocess
import sys

import numpy as np
import pytest

from pria.errors import ModelError
from pria.home import models_dir
from pria.language.analyser import Analyser
from pria.language.detection import language_of, main_language
from pria.language.models import MULTILINGUAL
from pria.language.runtime import check_runtime
from pria.language.words import telling_words
from tests.support.analysed import HEADLINES, analyser


def test_a_text_gives_its_names_words_and_meaning():
    text = "Roger Federer didn't play in Paris on Monday, but Federer's fans cheered."
    match, tennis, bread = analyser().analyse([text, "A tennis final", "How to bake bread"])
    assert match.entities == {"Roger Federer": 2, "Paris": 1}
    assert match.words == [
        "roger",
        "federer",
        "play",
        "paris",
        "monday",
        "federer",
        "fans",
        "cheered",
    ]
    assert match.embedding @ tennis.embedding > match.embedding @ bread.embedding + 0.2


def test_an_analysis_does_not_depend_on_its_company():
    together = analyser().analyse(HEADLINES)
    for text, analysis in list(zip(HEADLINES, together, strict=True))[::3]:
        [alone] = analyser().analyse([text])
        assert np.array_equal(alone.embedding, analysis.embedding)
        assert alone.entities == analysis.entities
    assert np.array_equal(analyser().embed(HEADLINES), [one.embedding for one in together])


@pytest.mark.parametrize(
    "text", ["", " \n", "\x00", "cut \ud83d", "東京で地震", "word " * 300_000], ids=range(6)
)
def test_any_text_gets_a_unit_embedding(text):
    [analysis] = analyser().analyse([text])
    assert np.linalg.norm(analysis.embedding) == pytest.approx(1, abs=1e-5)


def test_promise_1_the_embedder_keeps_no_telemetry_and_loads_no_spacy(tmp_path):
    script = (
        "import sys, pathlib, pria.language.model_files as models;"
        "models.models_dir = lambda: pathlib.Path(sys.argv[1]);"
        "from pria.language.analyser import Analyser;"
        "assert Analyser().embed(['tennis']).shape == (1, 384) and 'spacy' not in sys.modules"
    )
    # With telemetry on, onnxruntime leaves a device id and a queue of events in the cache folder.
    environment = os.environ | {"HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)}
    environment.pop("ORT_DISABLE_TELEMETRY", None)
    subprocess.run([sys.executable, "-c", script, models_dir()], env=environment, check=True)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("text", "language", "words"),
    [
        ("Die Mannschaft ist mit dem Trainer zufrieden", "de", "mannschaft trainer zufrieden"),
        ("Le gouvernement et les syndicats négocient", "fr", "gouvernement syndicats négocient"),
        ("東京でトヨタの工場が止まった", "ja", "東京 トヨタ 工場"),
        ("What The War Did To The Man", "en", "war man"),
        ("2026 ?!", None, ""),
    ],
)
def test_stop_words_follow_the_language_of_the_text(text, language, words):
    assert language_of(text) == language
    assert telling_words(text, language) == words.split()


def test_a_feed_has_the_language_of_most_of_its_texts():
    german = ["Die Regierung will die Steuern senken", "Das Wetter wird am Wochenende kälter"]
    assert main_language([*german, "The weather turns colder this weekend", "42"]) == "de"
    assert main_language([]) is None


def test_the_english_recogniser_finds_no_names_in_other_languages():
    [analysis] = analyser().analyse(["Die Mannschaft ist mit dem neuen Trainer sehr zufrieden"])
    assert analysis.entities == {}


@pytest.mark.slow
def test_the_multilingual_models_match_meaning_and_find_names_across_languages():
    german, english, other = Analyser(MULTILINGUAL).analyse(
        [
            "Die Regierung in Berlin will die Steuern senken",
            "The government in Berlin plans to cut taxes",
            "How to bake bread",
        ]
    )
    assert german.embedding @ english.embedding > german.embedding @ other.embedding + 0.5
    assert german.entities == english.entities == {"Berlin": 1}


def test_windows_without_its_runtime_gets_advice(monkeypatch):
    with monkeypatch.context() as windows, pytest.raises(ModelError, match="winget install"):
        windows.setattr(sys, "platform", "win32")
        windows.setattr(ctypes, "WinDLL", lambda name: ctypes.CDLL(f"no-{name}"), raising=False)
        check_runtime()
