"""The listed subjects as vectors."""

import io
from contextlib import suppress
from hashlib import sha256

import numpy as np

from pria.assistant.context import Context
from pria.assistant.models import analyser_for, kit_of
from pria.files import write_private
from pria.home import models_dir
from pria.language.analysis import Floats
from pria.profile.subjects import all_subjects


def subject_embeddings(context: Context) -> Floats:
    """They are the same for everyone, and so are kept beside the models."""
    texts = [subject.description for subject in all_subjects()]
    version = sha256(repr((kit_of(context).name, texts)).encode()).hexdigest()[:16]
    path = models_dir() / f"subjects-{version}.npy"
    try:
        embeddings: Floats = np.load(path)
    except (OSError, ValueError, EOFError):
        embeddings, packed = analyser_for(context).embed(texts), io.BytesIO()
        np.save(packed, embeddings)
        with suppress(OSError):
            write_private(path, packed.getvalue())
    return embeddings
