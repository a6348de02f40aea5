"""Pages for the extension to read, and a look at what reached the store."""

from pria.assistant.context import open_context
from pria.store import passages

ARTICLE = "http://news.example.org/news/2026/01/trial-finds-a-cheap-drug-for-sheep"
SEQUEL = "http://news.example.org/news/2026/01/comet-is-seen-from-the-islands"
MAIL = "http://mail.example.org/inbox/7"
SENTENCE = "Each ewe was given a dose of forty milligrams, once a week, for the whole winter."
QUESTION = "What dose was each ewe given?"
PARAGRAPHS = [
    "Farmers on the northern islands have long lost lambs to a parasite that lives in wet grass.",
    f"The trial followed nine hundred animals on twelve farms. {SENTENCE}",
    "Losses fell by a third, and the vets who ran the study now want it repeated on the mainland.",
]
PAGES = {
    ARTICLE: f"""<!doctype html><title>Trial finds a cheap drug for sheep - Example News</title>
        <nav><a href="/">Front page</a> <a href="/sport">Sport</a></nav>
        <article><h1>Trial finds a cheap drug for sheep</h1>
        {"".join(f"<p>{paragraph}</p>" for paragraph in PARAGRAPHS)}
        <p hidden>Only subscribers can see this paragraph, and so this reader never saw it.</p>
        <form><textarea>A draft that the reader left in the box</textarea></form>
        <div contenteditable>Another draft, in a richer editor</div><p id="preview"></p></article>
        <aside><p>Most read: ten things that you never knew of the history of wool</p></aside>""",
    MAIL: """<!doctype html><title>Lunch on Friday? - Example Mail</title>
        <p>Dear Sam, the results came back and I would rather tell you over lunch.</p>""",
}
TEXT = "\n".join(["# Trial finds a cheap drug for sheep", *PARAGRAPHS])


def stored_texts(home):
    """Each page's text, by its address."""
    with open_context(home) as context:
        urls = context.store.pairs("SELECT id, url FROM pages WHERE NOT hidden")
        return {url: passages.text_of(context.store, id).strip() for id, url in urls.items()}


def stored_visits(home):
    with open_context(home) as context:
        query = "SELECT kind, dwell FROM visits JOIN sources ON sources.id = source_id"
        return [tuple(row) for row in context.store.rows(query)]
