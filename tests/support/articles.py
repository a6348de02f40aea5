"""Model-written articles, and ways to have read them."""

import json

from pria.assistant.history.importing import import_paths

TRIAL_URL, TRIAL_TITLE = (
    "https://journal.example/news/migraine-trial",
    "A new migraine drug passes its trial",
)
DOSE = "Patients took a dose of 40 milligrams of zolvetrin each morning."
TRIAL = [
    "A drug for migraine has passed its largest trial, which ran in twelve hospitals for a year.",
    f"The study enrolled 1,840 adults. {DOSE} A second group was given a placebo.",
    "Attacks fell by half among those on the drug. The commonest side effect was a dry mouth.",
]
BRIDGE_URL, BRIDGE_TITLE = (
    "https://herald.example/news/harbour-bridge",
    "The harbour bridge reopens",
)
BRIDGE = [
    "The harbour bridge reopened on Monday after eighteen months of repairs to its cables.",
    "The work cost 62 million pounds. Ferries carried commuters while the bridge was closed.",
]
ARTICLES = [(TRIAL_URL, TRIAL_TITLE, TRIAL), (BRIDGE_URL, BRIDGE_TITLE, BRIDGE)]
# Long enough to be taken for a whole article.
PADDING = [
    f"Officials gave their account of day {day}, and promised a fuller one before the week is out."
    for day in range(1, 18)
]


def markup(paragraphs):
    return "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)


def web_page(paragraphs, head=""):
    article = f"<article>{markup(paragraphs)}</article>"
    return f"<html><head>{head}</head><body><nav><a href='/'>Home</a></nav>{article}</body></html>"


def wallabag_export(path, articles=ARTICLES):
    entries = [
        {"url": url, "title": title, "content": markup(text)} for url, title, text in articles
    ]
    path.write_text(json.dumps(entries))
    return path


def import_articles(context, folder, articles=ARTICLES):
    return import_paths(context, [wallabag_export(folder / "wallabag.json", articles)])
