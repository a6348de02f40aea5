import io
import tarfile
import threading
import time
from hashlib import sha256

import pytest

from pria.errors import ModelError, NetworkError
from pria.language import model_files, models
from pria.language.model_files import ensure_models, models_ready

WEIGHTS = b"weights" * 100


def conda_package():
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:bz2") as archive:
        member = tarfile.TarInfo("site-packages/toy_ner/toy_ner-1.0/ner/model")
        member.size = len(WEIGHTS)
        archive.addfile(member, io.BytesIO(WEIGHTS))
    return packed.getvalue()


class Hub:
    """Two toy models, and a `download` that serves them."""

    def __init__(self):
        self.files = {"toy.onnx": WEIGHTS, "toy-1.0-0.tar.bz2": conda_package()}
        self.requests = []
        weights, package = (sha256(content).hexdigest() for content in self.files.values())
        self.encoder = model_files.Model("toy.onnx", "https://hub.example/toy.onnx", 700, weights)
        self.recogniser = model_files.SpacyModel(
            "toy_ner-1.0", "noarch/toy-1.0-0.tar.bz2", 999, package, "toy_ner", weights
        )
        self.models = [self.encoder, self.recogniser]

    def __call__(self, url, destination, max_bytes):
        self.requests.append(url)
        time.sleep(0.02)
        destination.write_bytes(self.files[url.rpartition("/")[2]])


@pytest.fixture
def hub(tmp_path, monkeypatch):
    hub = Hub()
    monkeypatch.setattr(model_files, "models_dir", lambda: tmp_path / "models")
    return hub


def test_models_download_once(hub):
    assert not models_ready(hub.models)
    assert ensure_models(hub.models, hub) == ["toy.onnx", "toy_ner-1.0"]
    assert ensure_models(hub.models, hub) == []
    assert len(hub.requests) == 2
    assert hub.requests[1].endswith("/conda-forge/noarch/toy-1.0-0.tar.bz2")
    assert (hub.recogniser.path() / "ner" / "model").read_bytes() == WEIGHTS


@pytest.mark.parametrize("file", ["toy.onnx", "toy_ner-1.0/ner/model"])
@pytest.mark.parametrize("content", [b"", WEIGHTS[:-1] + b"x", None], ids=["cut", "flip", "gone"])
def test_damage_is_named_and_only_that_model_is_fetched_again(hub, tmp_path, file, content):
    ensure_models(hub.models, hub)
    path = tmp_path / "models" / file
    path.unlink() if content is None else path.write_bytes(content)
    damaged = hub.encoder if file == "toy.onnx" else hub.recogniser
    with pytest.raises(ModelError, match=r"damaged. Run `pria models`"):
        damaged.path()
    assert ensure_models(hub.models, hub) == [damaged.name]
    assert path.read_bytes() == WEIGHTS


def test_an_altered_download_is_thrown_away(hub, tmp_path):
    hub.files["toy.onnx"] = WEIGHTS[:300]
    with pytest.raises(ModelError, match="cut short or altered"):
        ensure_models(hub.models, hub)
    assert not list(tmp_path.rglob("toy*"))


def test_a_broken_connection_gives_advice_and_the_next_try_works(hub):
    def broken(url, destination, max_bytes):
        destination.write_bytes(b"half")
        raise NetworkError("The connection was reset.")

    with pytest.raises(ModelError, match=r"reset\. Check the connection"):
        ensure_models(hub.models, broken)
    ensure_models(hub.models, hub)
    assert models_ready(hub.models)


def test_two_downloads_at_once_fetch_each_model_once(hub):
    threads = [threading.Thread(target=ensure_models, args=[hub.models, hub]) for _ in range(2)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert models_ready(hub.models)
    assert len(hub.requests) == 2


def test_an_installed_spacy_model_is_used_as_it_is(hub, tmp_path, monkeypatch):
    package = tmp_path / "site" / "toy_ner"
    (package / "toy_ner-1.0").mkdir(parents=True)
    (package / "__init__.py").touch()
    monkeypatch.syspath_prepend(package.parent)
    assert ensure_models(hub.models, hub) == ["toy.onnx"]
    assert hub.recogniser.path() == package / "toy_ner-1.0"


@pytest.mark.parametrize(
    ("languages", "kit"),
    [(["en"], models.ENGLISH), (["de"], models.MULTILINGUAL), (["en", "pl"], models.MULTILINGUAL)],
)
def test_the_languages_alone_choose_the_models(languages, kit):
    needed = set(models.models_for(languages))
    assert needed & {models.ENCODER, models.MULTILINGUAL_ENCODER} == {kit.encoder}
    assert models.ANSWERER in needed
