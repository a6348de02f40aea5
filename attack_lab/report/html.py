"""Build a page in which a string is always text, and only `Html` is markup."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from importlib.resources import files

# No script, and nothing from anywhere else.
POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; form-action 'none'"


@dataclass(frozen=True)
class Html:
    markup: str


Content = Html | str


def tag(name: str, *children: Content, css: str = "", **attributes: str) -> Html:
    named = {"class": css, **attributes}
    opening = name + "".join(f' {key}="{escape(value)}"' for key, value in named.items() if value)
    inner = "".join(part.markup if isinstance(part, Html) else escape(part) for part in children)
    return Html(f"<{opening}>" if name == "img" else f"<{opening}>{inner}</{name}>")


def section(heading: str, *children: Content) -> Html:
    """Strings become paragraphs."""
    blocks = (tag("p", child) if isinstance(child, str) else child for child in children if child)
    return tag("section", tag("h2", heading), *blocks)


def bullets(points: Iterable[Content]) -> Html:
    return tag("ul", *(tag("li", point) for point in points))


def badge(text: str, tone: str) -> Html:
    return tag("span", text, css=f"badge {tone}")


def grid(*children: Html) -> Html:
    return tag("div", *children, css="grid")


def card(heading: str, figure: str, text: str, tone: str = "") -> Html:
    parts = tag("h3", heading), tag("div", figure, css="figure"), tag("p", text)
    return tag("div", *parts, css=f"card {tone}")


def table(headings: Sequence[str], rows: Iterable[Sequence[Content]]) -> Html:
    head = tag("thead", tag("tr", *(tag("th", text, scope="col") for text in headings)))
    body = tag("tbody", *(tag("tr", *(tag("td", cell) for cell in row)) for row in rows))
    return tag("div", tag("table", head, body), css="scroll")


def page(title: str, lead: str, *sections: Html) -> str:
    style = files(__package__).joinpath("report.css").read_text("utf-8")
    body = tag("main", tag("h1", title), tag("p", lead, css="lead"), *sections)
    return (
        '<!doctype html><html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">'
        f"{tag('title', title).markup}<style>{style}</style></head>"
        f"<body>{body.markup}</body></html>"
    )
