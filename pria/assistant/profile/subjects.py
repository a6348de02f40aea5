"""The listed subjects as vectors."""

from pria.assistant.context import Context
from pria.assistant.models import analyser_for, kit_of
from pria.language.analysis import Floats
from pria.language.kept_arrays import kept_array
from pria.profile.subjects import all_subjects


def subject_embeddings(context: Context) -> Floats:
    texts = [subject.description for subject in all_subjects()]
    inputs = kit_of(context).name, texts
    return kept_array("subjects", inputs, lambda: analyser_for(context).embed(texts))
