"""The filter, with the real encoder, on pages written as "address title"."""

from pria.assistant.history.intake import sieve_for
from pria.history.habits import ListedHabits
from pria.model.history import Visit


def sifter(context):
    def sift(*visits, chosen=False):
        return sieve_for(context, ListedHabits(visits), chosen).sift(visits)

    return sift


def visit_of(line, at=1e9, **details):
    url, _, title = line.partition(" ")
    return Visit(url, title, at, **details)
