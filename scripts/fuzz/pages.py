"""Fuzzes what is made of a publisher's reply: an article's text, a picture, a site's feeds.

python -m scripts.fuzz.pages -max_total_time=60
"""

import io

import atheris
from PIL import Image

with atheris.instrument_imports(include=["pria", "PIL"]):
    from pria.net.reply import Reply
    from pria.news.article_text import article_in
    from pria.news.discovery import advertised, usual_places
    from pria.news.thumbnails import thumbnails

from scripts.fuzz.running import fuzz

ADDRESS = "https://paper.example/news/one-two-three"
PAGE = (
    '<html><head><link rel="alternate" type="application/rss+xml" href="/feed"></head><body>'
    f"<article><h1>A</h1><p>{'The harbour reopened on Monday. ' * 9}</p><ul><li>B</li></ul>"
    "<table><tr><td>C</td></tr></table></article></body></html>"
)


def picture(kind):
    turned = Image.Exif()
    turned[0x0112] = 6
    Image.new("RGB", (130, 8), "teal").save(drawn := io.BytesIO(), kind, exif=turned)
    return drawn.getvalue()


def check(body):
    thumbnails(body)
    reply = Reply(200, {"content-type": "text/html"}, body, ADDRESS)
    article_in(reply, ADDRESS).text.encode()
    assert all(url.startswith("http") for url in [*advertised(reply), *usual_places(reply)])


if __name__ == "__main__":
    seeds = [PAGE, *map(picture, ("JPEG", "PNG", "WEBP", "GIF"))]
    fuzz(check, seeds, '<base href=" http://[ charset=utf-16 <svg> <!-- &#0; &#xD800; colspan=')
