"""Fuzzes what reads free text: queries, mutes, dates, headlines, summaries and passages.

python -m scripts.fuzz.texts -max_total_time=60
"""

import atheris

with atheris.instrument_imports(include=["pria"]):
    from pria.clock import iso_or_none
    from pria.dates import parse_date
    from pria.language.passages import blocks_of, passages_of, tidied
    from pria.language.query import keywords, parse_query
    from pria.markup import text_of_markup
    from pria.news.filler import filler_kind
    from pria.news.headlines import fingerprint, words_of
    from pria.news.phrases import Phrases, phrase
    from pria.news.summaries import summary_text

from scripts.fuzz.running import fuzz

NOW = 1_767_700_000
SEEDS = [
    "that piece I saw in New Scientist last week about 芯片",
    "Donald Trump Jr.\nTrump says U.S. e-bikes aren’t safe",
    "Tue, 06 Jan 2026 09:30:00 IST",
    "<h2>A</h2><p>Dr. B took 2.5 mg. Was it enough?</p><ul><li>C</li></ul>Points: 3",
]
PIECES = """
    yesterday ago days weeks months years since before in on last March 31 2025 9999 0000 29/02
    99999999999 +99:99 GMT PM T24:00 site: a.example ² ١٢ İ ß ﬁ … ’ - # <p> </p> <pre> &#0; .
"""


def check(data):
    text = data.decode(errors="ignore")
    iso_or_none(parse_date(text))
    query = parse_query(text, NOW, {"newscientist.com", "a.example"})
    keywords(query.subject)
    typed, _, headline = text.partition("\n")
    if typed := " ".join(typed.split())[:200]:
        phrase(typed).found_in(headline)
        Phrases([typed]).found_in(headline)
    fingerprint(text), words_of(text), filler_kind(text), summary_text(text).encode()
    page = tidied(text_of_markup(text))
    blocks_of(page)
    assert all(passage.strip() for passage in passages_of(page))


if __name__ == "__main__":
    fuzz(check, SEEDS, PIECES)
