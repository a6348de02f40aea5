"""The language models that PrIA uses, and which of them a reader needs."""

from collections.abc import Iterable
from dataclasses import dataclass

from pria.language.model_files import Model, SpacyModel

_MINILM = (
    "https://huggingface.co/Xenova/all-MiniLM-L6-v2/resolve/"
    "751bff37182d3f1213fa05d7196b954e230abad9"
)
_MULTILINGUAL = "https://huggingface.co/sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2/resolve/main"
_MARCO = "https://huggingface.co/cross-encoder/ms-marco-MiniLM-L6-v2/resolve/main"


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
    is_cased: bool = False
    """Whether capitals change a text's vector."""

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
    is_cased=True,
)


def kit_for(languages: Iterable[str]) -> Kit:
    return MULTILINGUAL if set(languages) - {"en"} else ENGLISH


def models_for(languages: Iterable[str]) -> list[Model]:
    return [*kit_for(languages).models, ANSWERER_TOKENIZER, ANSWERER]
