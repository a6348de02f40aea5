"""The language models on disk: downloaded once, and checked against pinned hashes at each load."""

import hashlib
import importlib.util
import shutil
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from pria.errors import ModelError, NetworkError
from pria.home import models_dir
from pria.progress import Progress, silent

Download = Callable[[str, Path, int], object]
"""Saves an address to a file, and refuses a reply of more than the given number of bytes."""

_STEP = "Downloading the language models"
_MINILM = (
    "https://huggingface.co/Xenova/all-MiniLM-L6-v2/resolve/"
    "751bff37182d3f1213fa05d7196b954e230abad9"
)
_MULTILINGUAL = "https://huggingface.co/sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2/resolve/main"
_MARCO = "https://huggingface.co/cross-encoder/ms-marco-MiniLM-L6-v2/resolve/main"


@dataclass(frozen=True)
class Model:
    name: str
    source: str
    size: int
    sha256: str

    def path(self) -> Path:
        """Where the model is, once it has been found whole."""
        if not self.is_intact():
            raise ModelError(
                f"The language model {self._place} is missing or damaged. "
                "Run `pria models` to download it."
            )
        return self._place

    def is_intact(self) -> bool:
        return self._place.is_file() and _digest([self._place]) == self.sha256

    def install(self, download: Download, workshop: Path) -> None:
        arrival = workshop / self.source.rpartition("/")[2]
        try:
            download(self._url(), arrival, self.size)
        except NetworkError as error:
            raise ModelError(
                f"Cannot download the language model {self.name}: {error} "
                "Check the connection, then run `pria models`."
            ) from error
        if _digest([arrival]) != self.sha256:
            raise ModelError(
                f"The language model {self.name} arrived cut short or altered, and was thrown "
                "away. Run `pria models` to try again."
            )
        self._put_in_place(arrival)

    @property
    def _place(self) -> Path:
        return models_dir() / self.name

    def _url(self) -> str:
        return self.source

    def _put_in_place(self, arrival: Path) -> None:
        arrival.replace(self._place)


@dataclass(frozen=True)
class SpacyModel(Model):
    """A spaCy pipeline, taken out of its conda-forge package unless it is already installed."""

    package: str
    unpacked_sha256: str

    def path(self) -> Path:
        return self._installed_copy() or super().path()

    def is_intact(self) -> bool:
        if self._installed_copy():
            return True
        # A file manager may leave hidden files of its own.
        files = [path for path in self._place.rglob("[!.]*") if path.is_file()]
        return _digest(sorted(files, key=Path.as_posix)) == self.unpacked_sha256

    def _installed_copy(self) -> Path | None:
        spec = importlib.util.find_spec(self.package)
        folder = Path(spec.origin).parent / self.name if spec and spec.origin else None
        return folder if folder and folder.is_dir() else None

    def _url(self) -> str:
        from rattler import Channel

        return f"{Channel('conda-forge').base_url}{self.source}"

    def _put_in_place(self, arrival: Path) -> None:
        from rattler.package_streaming import extract

        unpacked = arrival.with_suffix(".unpacked")
        extract(arrival, unpacked)
        shutil.rmtree(self._place, ignore_errors=True)
        (unpacked / "site-packages" / self.package / self.name).replace(self._place)


ENCODER = Model(
    "all-MiniLM-L6-v2.onnx",
    f"{_MINILM}/onnx/model_quantized.onnx",
    22_972_370,
    "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
)
TOKENIZER = Model(
    "all-MiniLM-L6-v2.tokenizer.json",
    f"{_MINILM}/tokenizer.json",
    711_661,
    "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
)
RECOGNISER = SpacyModel(
    "en_core_web_sm-3.8.0",
    "noarch/spacy-model-en_core_web_sm-3.8.0-pyhd8ed1ab_0.conda",
    12_733_133,
    "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121",
    package="en_core_web_sm",
    unpacked_sha256="9399a57f1cb54a4ec91668724ba4feaf3583cca2b29f8d6bfb51537b394e4852",
)
# These four are asked for by branch, so their hashes alone pin them.
MULTILINGUAL_ENCODER = Model(
    "paraphrase-multilingual-MiniLM-L12-v2.onnx",
    f"{_MULTILINGUAL}/onnx/model_quint8_avx2.onnx",
    118_453_870,
    "98a01d88b7de996cdea58c32ca71208c09968d143798814b2ea09d3439dc334f",
)
MULTILINGUAL_TOKENIZER = Model(
    "paraphrase-multilingual-MiniLM-L12-v2.tokenizer.json",
    f"{_MULTILINGUAL}/tokenizer.json",
    9_081_518,
    "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
)
ANSWERER = Model(
    "ms-marco-MiniLM-L6-v2.onnx",
    f"{_MARCO}/onnx/model_quint8_avx2.onnx",
    23_200_716,
    "c80a8b34256ea453093d612e3ac48d3d965a0c0a48c7906709af8b8e28461bf9",
)
ANSWERER_TOKENIZER = Model(
    "ms-marco-MiniLM-L6-v2.tokenizer.json",
    f"{_MARCO}/tokenizer.json",
    711_396,
    "d241a60d5e8f04cc1b2b3e9ef7a4921b27bf526d9f6050ab90f9267a1f9e5c66",
)
MULTILINGUAL_RECOGNISER = SpacyModel(
    "xx_ent_wiki_sm-3.8.0",
    "noarch/spacy-model-xx_ent_wiki_sm-3.8.0-pyhd8ed1ab_0.conda",
    9_981_808,
    "f81ff07a6519e196ff787ecf994ddc613ede0d728347d2ee70035b595a507693",
    package="xx_ent_wiki_sm",
    unpacked_sha256="4618947dc610c6c025960abce49c5822768627c96565bb8aa2a6c546a0712b3b",
)


@dataclass(frozen=True)
class Kit:
    """The models that analyse texts for a reader of some languages."""

    name: str
    """Stored with each vector. Those of two kits cannot be compared."""
    tokenizer: Model
    encoder: Model
    foreign_recogniser: Model | None = None
    """Finds the names in texts that are not in English."""

    @property
    def models(self) -> list[Model]:
        parts = self.tokenizer, RECOGNISER, self.foreign_recogniser, self.encoder
        return [model for model in parts if model]


ENGLISH = Kit("all-MiniLM-L6-v2", TOKENIZER, ENCODER)
MULTILINGUAL = Kit(
    "paraphrase-multilingual-MiniLM-L12-v2",
    MULTILINGUAL_TOKENIZER,
    MULTILINGUAL_ENCODER,
    MULTILINGUAL_RECOGNISER,
)


def kit_for(languages: Iterable[str]) -> Kit:
    return MULTILINGUAL if set(languages) - {"en"} else ENGLISH


def models_for(languages: Iterable[str]) -> list[Model]:
    return [*kit_for(languages).models, ANSWERER_TOKENIZER, ANSWERER]


def models_ready(models: Iterable[Model] = ENGLISH.models) -> bool:
    return all(model.is_intact() for model in models)


def ensure_models(
    models: Sequence[Model], download: Download, progress: Progress = silent
) -> list[str]:
    """Download whatever is missing or damaged, and return the names of those models."""
    if models_ready(models):
        return []
    models_dir().mkdir(parents=True, exist_ok=True)
    workshop = models_dir() / "partial"
    # A second process waits here, then finds the work done.
    with FileLock(models_dir() / "download.lock"):
        wanted = [model for model in models if not model.is_intact()]
        shutil.rmtree(workshop, ignore_errors=True)
        workshop.mkdir()
        try:
            for done, model in enumerate(wanted):
                progress(_STEP, done, len(wanted))
                model.install(download, workshop)
                progress(_STEP, done + 1, len(wanted))
        finally:
            shutil.rmtree(workshop, ignore_errors=True)
    return [model.name for model in wanted]


def _digest(files: list[Path]) -> str:
    digest = hashlib.sha256()
    for path in files:
        with path.open("rb") as file:
            hashlib.file_digest(file, lambda: digest)
    return digest.hexdigest()
