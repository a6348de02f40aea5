"""An article's HTML as plain text, one block a line. No script, frame or picture gets through."""

from lxml import etree

from pria.model.recall import MARKS, BlockKind

_UNSEEN = {
    "script", "style", "noscript", "template", "iframe", "object", "svg", "canvas", "video",
    "audio", "head", "title", "nav", "form", "button", "select", "textarea", "figcaption",
    "annotation",
}  # fmt: skip
_BREAKS = {
    "p", "div", "br", "hr", "tr", "dt", "dd", "ul", "ol", "dl", "table", "caption", "figure",
    "section", "article", "header", "footer", "aside", "main", "details", "summary", "address",
}  # fmt: skip
_KINDS: dict[str, BlockKind] = {
    "blockquote": "quote",
    "li": "item",
    "pre": "code",
    **{f"h{level}": "heading" for level in range(1, 7)},
}


def text_of_markup(markup: str) -> str:
    parser = etree.HTMLParser(target=_Blocks(), huge_tree=True)
    # A leading element keeps the parser from taking an empty or odd beginning for an error.
    parser.feed("<div>" + markup.encode(errors="ignore").decode().replace("\0", ""))
    return str(parser.close())


class _Blocks:
    """A parser target, so that no tree is built."""

    def __init__(self) -> None:
        self._lines: list[str] = []
        self._pieces: list[str] = []
        self._kinds: list[BlockKind] = []
        self._unseen = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if self._unseen or tag in _UNSEEN or "hidden" in attributes:
            self._unseen += 1
        elif tag in _KINDS:
            self._end_block()
            self._kinds.append(_KINDS[tag])
        elif tag in _BREAKS:
            self._end_block()
        elif tag in ("td", "th") and "".join(self._pieces[-3:]).strip():
            self._pieces.append(" · ")

    def end(self, tag: str) -> None:
        if self._unseen:
            self._unseen -= 1
        elif tag in _KINDS:
            self._end_block()
            self._kinds.pop()
        elif tag in _BREAKS:
            self._end_block()

    def data(self, text: str) -> None:
        if not self._unseen:
            self._pieces.append(text)

    def close(self) -> str:
        self._end_block()
        return "\n".join(self._lines)

    def _end_block(self) -> None:
        text, self._pieces = "".join(self._pieces), []
        mark = MARKS[self._kinds[-1]] if self._kinds else ""
        lines = text.splitlines() if mark == MARKS["code"] else [" ".join(text.split())]
        self._lines += [mark + line.rstrip() for line in lines if line.strip()]
