"""XQuAD's questions, with its articles among the BBC's. Half were used for tuning."""

import json
from statistics import mean

from pria.assistant.profile.analysing import analyse_waiting
from pria.assistant.recall.ask import ask
from pria.language.passages import sentences_of
from scripts.benchmarks.recall.filling import bbc_address, import_articles
from scripts.benchmarks.workload import bbc_articles
from tests.conftest import SHARED_DATA


def run(context):
    xquad = json.loads((SHARED_DATA / "questions" / "xquad.en.json").read_text())["data"]
    import_articles(
        context,
        [
            *((_address(a), a["title"].replace("_", " "), _text(a)) for a in xquad),
            *((bbc_address(n), a["title"], a["text"]) for n, a in enumerate(bbc_articles())),
        ],
    )
    analyse_waiting(context)
    present = [_firsts(context, article) for article in xquad]
    absent = {}
    for quarter in range(4):
        left_out = json.dumps([_address(article) for article in xquad[quarter::4]])
        context.store.run(
            "UPDATE pages SET hidden = url IN (SELECT value FROM json_each(?))", [left_out]
        )
        absent |= {n: _firsts(context, xquad[n]) for n in range(quarter, len(xquad), 4)}
        print(f"Quarter {quarter + 1} left out: {_answered(absent, slice(quarter, None, 4)):.1%}")

    for name, part in {
        "tuned on": slice(0, None, 2),
        "held out": slice(1, None, 2),
        "all": slice(None),
    }.items():
        pairs = [pair for article in present[part] for pair in article]
        quotes = [first["quote"] for _, first in pairs if first]
        print(
            f"{name:9} {len(pairs)} questions. The first quote holds the answer: "
            f"{mean(_holds(*pair, 'quote') for pair in pairs):.1%}; "
            f"its paragraph: {mean(_holds(*pair, 'paragraph') for pair in pairs):.1%}; "
            f"declined: {1 - len(quotes) / len(pairs):.1%}. "
            f"One sentence: {mean(len(sentences_of(quote)) == 1 for quote in quotes):.0%}, "
            f"{mean(map(len, quotes)):.0f} characters on average. "
            f"Answered without the article: {_answered(absent, part):.1%}"
        )


def _address(article):
    return f"https://en.wikipedia.org/wiki/{article['title']}"


def _text(article):
    return "\n".join(" ".join(each["context"].split()) for each in article["paragraphs"])


def _firsts(context, article):
    """Each question's right answer, and the first that PrIA gives."""
    return [
        (each["answers"][0]["text"], next(iter(ask(context, each["question"])), None))
        for paragraph in article["paragraphs"]
        for each in paragraph["qas"]
    ]


def _holds(right, first, field):
    return bool(first) and right in first[field]


def _answered(absent, part):
    numbers = range(max(absent) + 1)[part]
    return mean(bool(first) for number in numbers for _, first in absent[number])
