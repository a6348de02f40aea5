"""A page's text in pieces: blocks to read, passages to index, and sentences to quote."""

import re
from collections.abc import Iterator

from pria.model.recall import MARKS, MAX_QUOTE, MAX_TEXT, Block

# About what the encoder reads of one text.
PASSAGE_LENGTH = 600
_SHORTEST = 150

_END = re.compile(
    r"""(?<![.!?…।؟])[.!?…।؟]++["'”’»)\]]*+(?:\[[\w ]{1,20}\])*+ +|[。！？]+[」』”）]* *|\n"""
)
_ABBREVIATION = re.compile(
    r"(?:\b[^\W\d_]|\b(?:[^\W\d_]\.)+[^\W\d_]|\b(?:Mrs?|Ms|Drs?|Prof|St|Mt|Ft|Jr|Sr|Gen|Gov|Sen|Rep"
    r"|Rev|Lt|Col|Sgt|Capt|Nos?|Nr|Vol|Fig|Jan|Feb|Aug|Sept?|Oct|Nov|Dec|al|approx|bzw|ca|cf|pp|vs))$"
)
_PAUSES = ("; ", ": ", " – ", " — ", ", ", "，", " ")
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\ud800-\udfff\ufeff]")
_KINDS = {mark: kind for kind, mark in MARKS.items()}


def tidied(text: str) -> str:
    """As a text is stored: one block a line, and nothing unprintable."""
    lines = _UNPRINTABLE.sub("", text[:MAX_TEXT]).splitlines()
    tidy = (line if line.startswith(MARKS["code"]) else " ".join(line.split()) for line in lines)
    return "\n".join(filter(None, tidy))


def blocks_of(text: str) -> list[Block]:
    blocks: list[Block] = []
    for line in text.splitlines():
        kind = _KINDS.get(line[:2], "paragraph")
        if kind == "code" and blocks and blocks[-1]["kind"] == "code":
            blocks[-1]["text"] += f"\n{unmarked(line)}"
        else:
            blocks.append(Block(kind=kind, text=unmarked(line)))
    return blocks


def unmarked(line: str) -> str:
    return line[2:] if line[:2] in _KINDS else line


def sentences_of(text: str) -> list[str]:
    """Joined, they are the text again. None is too long to quote."""
    sentences, start = list[str](), 0
    for end in _END.finditer(text):
        if _ends_a_sentence(text, end):
            sentences += _quotable(text[start : end.end()])
            start = end.end()
    return [*sentences, *_quotable(text[start:])]


def passages_of(text: str) -> list[str]:
    """Runs of whole sentences, which end with a paragraph where they can. Joined, the text."""
    passages = [""]
    for paragraph in text.splitlines(keepends=True):
        # A heading belongs with what follows it.
        room = 0 if paragraph.startswith(MARKS["heading"]) else PASSAGE_LENGTH - len(paragraph)
        if len(passages[-1]) > max(room, _SHORTEST):
            passages.append("")
        for sentence in [paragraph] if len(paragraph) <= MAX_QUOTE else sentences_of(paragraph):
            if len(passages[-1]) > max(PASSAGE_LENGTH - len(sentence) // 2, _SHORTEST):
                passages.append("")
            passages[-1] += sentence
    return [passage for passage in passages if passage]


def _ends_a_sentence(text: str, end: re.Match[str]) -> bool:
    if end[0][0] in "\n。！？":
        return True
    if text[end.end() : end.end() + 1].islower():
        return False
    before = text[max(end.start() - 12, 0) : end.start()]
    return not (end[0] == ". " and _ABBREVIATION.search(before))


def _quotable(sentence: str) -> Iterator[str]:
    start = 0
    while len(sentence) - start > MAX_QUOTE:
        window = start + MAX_QUOTE // 2, start + MAX_QUOTE
        cuts = (at + len(pause) for pause in _PAUSES if (at := sentence.rfind(pause, *window)) > 0)
        cut = next(cuts, window[1])
        yield sentence[start:cut]
        start = cut
    if start < len(sentence):
        yield sentence[start:]
