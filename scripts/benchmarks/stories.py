"""How well articles are grouped into stories, beside title-word Jaccard at 0.6.

Every headline comes from a site of its own on one day, so only its words and meaning count.
Google: the headlines of its clusters, with the clusters hidden; they are the right answer.
BBC: two articles are one story if their bodies' TF-IDF cosine is at least 0.6, and different
under 0.3; pairs in between are not counted.
"""

import json
import re
from collections import defaultdict
from itertools import combinations

import numpy as np
from gensim.corpora import Dictionary
from gensim.matutils import corpus2csc
from gensim.models import TfidfModel

from pria.language.analyser import Analyser
from pria.language.texts import text_of
from pria.news.grouping import group
from pria.news.parsing import parse_feed
from tests.conftest import SHARED_DATA
from tests.support.news import article

SAME, DIFFERENT = 0.6, 0.3


def words(text):
    return re.findall(r"\w+", text.lower())


def google(pattern):
    """Titles and summaries, and matrices of the pairs that are one story and that are not."""
    titles, clusters = [], []
    for path in sorted((SHARED_DATA / "samples" / "google-news").glob(pattern)):
        for entry in parse_feed(path.read_bytes(), "").entries:
            for headline in (entry, *entry.related):
                titles.append(headline.title)
                clusters.append(entry.key)
    same = np.equal.outer(np.array(clusters), np.array(clusters))
    return titles, [""] * len(titles), same, ~same


def bbc(sections, summaries):
    lines = (SHARED_DATA / "bbc-news" / "articles.jsonl").read_text().splitlines()
    rows = [row for row in map(json.loads, lines) if row["section"] in sections]
    bodies = [words(row["text"]) for row in rows]
    vocabulary = Dictionary(bodies)
    vectors = corpus2csc(TfidfModel(dictionary=vocabulary)[list(map(vocabulary.doc2bow, bodies))])
    cosines = (vectors.T @ vectors).toarray()
    # Every other article has a summary, as when publishers' feeds meet Google's bare headlines.
    leads = [
        row["text"].split("\n")[0] if summaries and n % 2 else "" for n, row in enumerate(rows)
    ]
    return [row["title"] for row in rows], leads, cosines >= SAME, cosines < DIFFERENT


def by_pria(titles, summaries, analyser):
    texts = list(zip(titles, summaries, strict=True))
    articles = [article(number, *text) for number, text in enumerate(texts, 1)]
    return list(group(articles, analyser.embed([text_of(*text) for text in texts])).values())


def by_jaccard(titles):
    bags, stories = [set(words(title)) for title in titles], []
    for row, bag in enumerate(bags):
        alike = (n for n in range(row) if len(bag & bags[n]) >= 0.6 * len(bag | bags[n]))
        stories.append(next((stories[n] for n in alike), row))
    return stories


def score(stories, same, different):
    members = defaultdict(list)
    for row, story in enumerate(stories):
        members[story].append(row)
    joined = [pair for rows in members.values() for pair in combinations(rows, 2)]
    right, wrong = (sum(truth[pair] for pair in joined) for truth in (same, different))
    precision, recall = right / max(right + wrong, 1), right / np.triu(same, 1).sum()
    f1 = 2 * precision * recall / max(precision + recall, 1e-9)
    return f"{right:5} {wrong:5} {precision:9.2f} {recall:6.2f} {f1:5.2f}"


def cases():
    tuning, held_back = ("business", "sport"), ("entertainment", "politics", "tech")
    return {
        "Google, English": google("*-en-*"),
        "Google, Japanese and French": google("top-[fj]*"),
        "BBC business, sport": bbc(tuning, summaries=False),
        "  with summaries": bbc(tuning, summaries=True),
        "BBC other sections": bbc(held_back, summaries=False),
        "  with their summaries": bbc(held_back, summaries=True),
    }


def main():
    analyser = Analyser()
    print(f"{'Pairs':28} {'Method':8} right wrong precision recall    F1")
    for name, (titles, summaries, *truth) in cases().items():
        print(f"{name:28} {'PrIA':8} {score(by_pria(titles, summaries, analyser), *truth)}")
        print(f"{'':28} {'Jaccard':8} {score(by_jaccard(titles), *truth)}")


if __name__ == "__main__":
    main()
