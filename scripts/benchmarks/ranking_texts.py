"""How much of a full text is worth analysing, and how much time cutting it saves.

    scripts/run python -m scripts.benchmarks.ranking_texts

Half the BBC articles are the news, as a headline and first sentence. A made-up reader has read
ten of the other half: from one section, or on one narrow subject. An article's subject is its ten
nearest by TF-IDF of the whole texts, a judge that favours reading more of them.
"""

import json
import re
import time
from unittest.mock import patch

import numpy as np

from pria.language import texts
from pria.language.analyser import Analyser
from pria.language.analysis import Corpus
from pria.language.terms import Terms
from pria.profile.reads import Reads
from pria.ranking.candidates import Candidates
from pria.ranking.metrics import auc
from pria.ranking.walk import Walk
from scripts.benchmarks.measuring import cost_of
from scripts.benchmarks.workload import bbc_articles

LEADS = (0, 160, 320)
READERS = 200
READS = 10

_LOAD = "import json, sys; articles = json.load(sys.stdin); "
_OURS = (
    "from pria.language.analyser import Analyser; from pria.language.texts import text_of; "
    "Analyser().analyse([text_of(a['title'], body=a['text']) for a in articles])"
)
_PLAIN = (
    "from scripts.benchmarks.plain_recipe import analyse; "
    "analyse([a['title'] + '. ' + a['text'] for a in articles])"
)


def readers_of(past, news):
    """For each kind of reader, pairs of what they read and which news they would want."""
    random = np.random.default_rng(0)
    words = Terms.of_words([re.findall(r"\w+", a["text"].lower()) for a in past + news]).vectors
    past_sections, sections = (np.array([a["section"] for a in half]) for half in (past, news))
    readers = {"section": [], "subject": []}
    for first in random.choice(len(past), READERS, replace=False):
        section = past_sections[first]
        read = random.choice(np.flatnonzero(past_sections == section), READS, replace=False)
        readers["section"].append((read, sections == section))
        to_past, to_news = np.split(words @ words[first].toarray(), [len(past)])
        readers["subject"].append(
            (np.argsort(-to_past)[:READS], to_news >= np.sort(to_news)[-READS])
        )
    return readers


def quality(articles):
    past, news, analyser = articles[::2], articles[1::2], Analyser()
    cards = [texts.text_of(a["title"], a["text"].partition("\n")[0]) for a in news]
    pool, readers = Candidates(Corpus.of(analyser.analyse(cards))), readers_of(past, news)
    for lead in LEADS:
        with patch.object(texts, "MAX_LEAD", lead):
            openings = [texts.text_of(a["title"], body=a["text"]) for a in past]
        report(f"{lead} characters", analyser, openings, pool, readers)
    whole = [f"{a['title']}. {a['text']}" for a in past]
    report("2,000 characters", analyser, whole, pool, readers)


def report(label, analyser, openings, pool, readers):
    start = time.process_time()
    history = Corpus.of(analyser.analyse(openings))
    columns = [f"{(time.process_time() - start) / len(openings) * 1000:.1f} ms CPU a text"]
    for kind, pairs in readers.items():
        aucs = [
            auc(
                wanted[
                    np.argsort(-Walk.of(Reads.plain(history.take(read)), None, pool).scores(pool))
                ]
            )
            for read, wanted in pairs
        ]
        columns.append(f"AUC by {kind} {np.mean(aucs):.3f}")
    print(f"title and {label:17}", *columns, sep="  ", flush=True)


def speed(articles):
    ours, plain = (
        cost_of("-c", _LOAD + code, stdin=json.dumps(articles)) for code in (_OURS, _PLAIN)
    )
    print(f"{len(articles):,} full texts: PrIA {ours}; the plain recipe {plain}")
    print(f"  = {plain.seconds / ours.seconds:.1f}x faster ({plain.cpu / ours.cpu:.1f}x in CPU)")


if __name__ == "__main__":
    quality(bbc_articles())
    speed(bbc_articles()[:1000])
