"""How the filter judges labelled pages, and how much real news it keeps.

No page has a dwell time. Each is judged alone, which is the hardest case, or with `--together`
beside the rest of its set, as in a history.

    python -m scripts.benchmarks.page_kinds ../shared/data [--errors] [--together] [--sets NAME ...]
"""

import argparse
import csv
import gzip
import html
import json
import random
import re
import tempfile
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path

from pria.assistant.context import Context, open_context
from pria.assistant.history.intake import sieve_for
from pria.history.habits import ListedHabits
from pria.home import Home
from pria.model.history import Visit

ARCHIVE_SAMPLE = 3000
JANUARY_3 = 1767398400

Labelled = list[tuple[str, Visit]]


def written(name: str) -> Labelled:
    pages, verdict = [], ""
    for line in (Path(__file__).with_name("histories") / name).read_text("utf-8").splitlines():
        if line.startswith("["):
            verdict = line.strip("[]")
        elif line.startswith("http"):
            url, _, title = line.partition(" ")
            pages.append((verdict, Visit(url, title, 1)))
    return pages


def page_kinds(data: Path) -> Labelled:
    with (data / "page-kinds" / "pages.tsv").open(encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return [(row["right"], Visit(row["url"], row["title"], 1)) for row in rows]


def article_pages(data: Path) -> Labelled:
    folder, pages = data / "article-pages", []
    for name, truth in json.loads((folder / "ground-truth.json").read_bytes()).items():
        page = gzip.decompress((folder / f"{name}.html.gz").read_bytes()).decode(errors="replace")
        title = re.findall(r"(?is)<title[^>]*>(.*?)</title", page)[0]
        pages.append(("reading", Visit(truth["url"], html.unescape(title), 1)))
    return pages


def news_archive(data: Path, late: bool) -> Labelled:
    """The filter was tuned with the first two days in view, and never the last three."""
    with gzip.open(data / "news-archive" / "entries.jsonl.gz") as lines:
        titles = {
            item["link"]: html.unescape(item["title"])
            for item in map(json.loads, lines)
            if (item["at"] >= JANUARY_3) == late and "news.google." not in item["link"]
        }
    sample = random.Random(0).sample(sorted(titles.items()), ARCHIVE_SAMPLE)
    return [("reading", Visit(url, title, 1)) for url, title in sample]


SETS: dict[str, Callable[[Path], Labelled]] = {
    "page-kinds": page_kinds,
    "tuning": lambda data: written("kinds_tuning.txt"),
    "untouched": lambda data: written("kinds_untouched.txt"),
    "article-pages": article_pages,
    "early-news": partial(news_archive, late=False),
    "late-news": partial(news_archive, late=True),
}


def judge(context: Context, visit: Visit, habits: ListedHabits) -> str:
    """`reading`, or why not."""
    sifted = sieve_for(context, habits).sift([visit])
    return next(iter(sifted.skipped), "reading")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--sets", nargs="+", default=SETS, choices=SETS)
    parser.add_argument("--errors", action="store_true", help="list the pages judged wrongly")
    parser.add_argument("--together", action="store_true", help="let a site's pages count")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, open_context(Home.under(Path(folder))) as context:
        for name in options.sets:
            kept, total = Counter[str](), Counter[str]()
            pages = SETS[name](options.data)
            history = ListedHabits(visit for _, visit in pages)
            for right, visit in pages:
                habits = history if options.together else ListedHabits([visit])
                verdict = judge(context, visit, habits)
                total[right] += 1
                kept[right] += verdict == "reading"
                if options.errors and (verdict == "reading") != (right == "reading"):
                    print(f"  {right} taken for {verdict}: {visit.url} {visit.title}")
            shares = (f"{k} {kept[k]} of {n} ({kept[k] / n:.1%})" for k, n in total.items())
            print(f"{name}: kept {', '.join(shares)}")


if __name__ == "__main__":
    main()
