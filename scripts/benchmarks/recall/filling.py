"""Pages come in as a user's would: through a wallabag export."""

import html
import json

from pria.assistant.history.importing import import_paths
from pria.assistant.history.intake import record_visits
from pria.assistant.profile.analysing import analyse_waiting
from pria.assistant.recall.embedding import embed_texts


def bbc_address(number):
    return f"https://www.bbc.co.uk/news/{4_000_000 + number}"


def import_articles(context, articles):
    """Each is an address, a title and a text."""
    entries = [
        {"is_archived": 0, "url": url, "title": title, "content": _markup(text)}
        for url, title, text in articles
    ]
    export = context.home.root / "wallabag.json"
    export.write_text(json.dumps(entries))
    import_paths(context, [export])
    embed_texts(context)


def visit(context, visits):
    record_visits(context, visits, "browser", "benchmark", "Benchmark", chosen=True)
    analyse_waiting(context)


def _markup(text):
    return "".join(f"<p>{html.escape(line)}</p>" for line in text.splitlines() if line)
