"""One saved page as each export spells it, and archives to put them in."""

import io
import json
import tarfile
import zipfile
from datetime import UTC, datetime

URL, TITLE = "https://paper.com/news/cafe", "Why the café on the corner closed, at last"
MARCH_14 = datetime(2020, 3, 14, tzinfo=UTC).timestamp()
POCKET = f'title,url,time_added\n"{TITLE}",{URL},{MARCH_14:.0f}\n'
ISO = "2020-03-14T00:00:00Z"
TWEET = {
    "full_text": f"RT @paper: {TITLE} https://t.co/x",
    "created_at": "Sat Mar 14 00:00:00 +0000 2020",
    "entities": {"urls": [{"expanded_url": URL}]},
}
FACEBOOK = {
    "timestamp": MARCH_14,
    "attachments": [{"data": [{"external_context": {"url": URL}}]}],
    "data": [{"post": TITLE.encode().decode("latin-1")}],
}
TOOT = {
    "type": "Create",
    "published": ISO,
    "to": ["https://www.w3.org/ns/activitystreams#Public"],
    "object": {"content": f'<p>{TITLE}<br><a href="{URL}"><span>{URL}</span></a></p>'},
}
DIRECT_TOOT = TOOT | {"to": ["https://a.example/users/sam"]}
VISIT = {"url": URL, "title": TITLE, "time_usec": int(MARCH_14 * 1e6)}
ARTICLE = "<h2>Rent</h2><p>The rent had doubled in a year.</p><script>track()</script>"
ENTRY = {"is_archived": 0, "title": TITLE, "url": URL, "content": ARTICLE, "created_at": ISO}
WALLABAG_HEADER = 'Title;URL;Content;Tags;"MIME Type";Language;"Creation date"\n'
SPELLINGS = {
    "wallabag json": json.dumps([ENTRY]),
    "wallabag csv": f'{WALLABAG_HEADER}"{TITLE}";{URL};"{ARTICLE}";;text/html;en;14/03/2020\n',
    "a long cell first": f'notes,url,title,date\n"{"word, " * 40_000}",{URL},"{TITLE}",{ISO}\n',
    "a nul": POCKET.replace("corner", "cor\0ner"),
    "x": f"window.YTD.tweets.part0 = {json.dumps([{'tweet': TWEET}])}",
    "facebook": json.dumps([FACEBOOK]),
    "mastodon": json.dumps({"orderedItems": [TOOT, DIRECT_TOOT]}),
    "takeout": json.dumps({"Browser History": [VISIT], "Session": []}),
    "takeout in utf-16": json.dumps({"Browser History": [VISIT]}).encode("utf-16"),
    "safari": json.dumps({"history": [VISIT, VISIT | {"destination_url": "https://a.org"}]}),
    "pocket html": f'<ul><li><a href="{URL}" time_added="{MARCH_14:.0f}">{TITLE}</a></li></ul>',
    "bookmarks": f'\ufeff<DL><DT><A HREF="{URL}" ADD_DATE="{MARCH_14 * 1000:.0f}">{TITLE}</A>',
    "pocket csv": POCKET,
    "byte-order mark": f"\ufeff{POCKET}",
    "windows": POCKET.replace("\n", "\r\n").encode("cp1252"),
    "title row": f"My links;;\n;;\nDATE ADDED;Page Title;Link\n14.03.2020;{TITLE};{URL}\n;;\n",
    "tabs": f"URL\tName\tCreated\n{URL}\t{TITLE}\tMarch 14, 2020\n".encode("utf-16"),
    "day first": f'url,title,date\n{URL},"{TITLE}",14/03/2020\n',
    "month first": f'url,title,date\n{URL},"{TITLE}",3/14/20\n',
    "serial date": f'url,title,date\npaper.com/news/cafe,"{TITLE}",43904\n',
}


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tarred(files, mode="w:gz"):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=mode) as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return buffer.getvalue()
