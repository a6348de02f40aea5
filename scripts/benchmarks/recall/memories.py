"""Vague memories of real headlines, among 2,800 pages of the news archive and the BBC's articles.

The queries are model-written. Every second one was used for tuning.
"""

import csv
import gzip
import html
import json
import random
from collections import Counter
from pathlib import Path
from statistics import mean

from pria.assistant.recall.search import search
from pria.clock import DAY
from pria.language.detection import language_of
from pria.model.history import Visit
from pria.urls import clean_url, page_key, site_of, url_key
from scripts.benchmarks.recall.filling import bbc_address, import_articles, visit
from scripts.benchmarks.workload import bbc_articles
from tests.conftest import SHARED_DATA

NOW = 1_767_787_200  # A Wednesday noon.
PER_SITE = 40


def run(context):
    with (Path(__file__).parent / "memories.tsv").open(encoding="utf-8") as file:
        memories = list(csv.DictReader(file, delimiter="\t"))
    context.now, chance = (lambda: NOW), random.Random(1)
    ago = {memory["address"]: float(memory["days ago"] or 0) for memory in memories}
    bbc = [(bbc_address(n), a["title"], a["text"]) for n, a in enumerate(bbc_articles())]
    import_articles(context, bbc[1::2])
    pages = [*_headlines(ago.keys()).items(), *((url, title) for url, title, _ in bbc[::2])]
    visit(
        context,
        [
            Visit(url, title, NOW - DAY * (ago.get(url) or chance.uniform(0, 80)))
            for url, title in pages
        ],
    )
    for name, some in {"tuned on": memories[::2], "held out": memories[1::2]}.items():
        places = [_place(context, memory) for memory in some]
        print(
            f"{name}: {len(some)} queries. First {mean(place == 1 for place in places):.0%}, "
            f"in the first five {mean(place <= 5 for place in places):.0%}, "
            f"among the 20 shown {mean(place <= 20 for place in places):.0%}"
        )


def _place(context, memory):
    keys = [url_key(page["url"]) for page in search(context, memory["query"])]
    wanted = page_key(memory["address"])
    return keys.index(wanted) + 1 if wanted in keys else float("inf")


def _headlines(wanted):
    with gzip.open(SHARED_DATA / "news-archive" / "entries.jsonl.gz") as lines:
        found = {
            clean_url(e["link"]): html.unescape(e["title"] or "") for e in map(json.loads, lines)
        }
    kept, counts = {url: found[url] for url in wanted}, Counter()
    for url, title in random.Random(0).sample(list(found.items()), len(found)):
        site = site_of(url or "")
        if (
            url
            and len(title.split()) >= 5
            and not any(x in site for x in ("google", "youtube", "reddit"))
        ):
            counts[site] += 1
            if counts[site] <= PER_SITE and language_of(title) == "en":
                kept[url] = title
    return kept
