"""What a group of articles is about, in a form that adds up, so that no article is read twice."""

import heapq
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from pria.language.analysis import Floats
from pria.model.stories import Member, PackedGist
from pria.news.headlines import words_of

VECTOR_TYPE = np.dtype("<f2")

_OPENING = 200
_IN_SUMMARY = 0.5
_MOST_WORDS = 64
_MOST_VOICES = 4
_LAST_LATIN = "\u024f"


def vector_of(member: Member) -> Floats:
    return np.frombuffer(member.embedding, VECTOR_TYPE).astype(np.float32)


@dataclass(slots=True)
class Gist:
    """Every figure is a mean over the articles."""

    size: float
    centre: Floats
    published: float
    shares: dict[str, float]
    """How many of the articles use each stem. One in a summary counts half."""
    named: set[str]
    plain: set[str]
    recognised: set[str]
    """Stems that the entity recogniser took for names. It errs more often than spelling does."""
    voices: set[str]
    """A few of the outlets, each as one feed carries it."""
    bare: float
    """The share of articles with no summary."""
    unread: float
    """The share in a language that the encoder cannot read."""
    language: str | None
    """That of the largest part."""
    headline: str
    """The first article's."""

    @classmethod
    def of(cls, member: Member, is_multilingual: bool) -> "Gist":
        article, language = member.article, member.language
        opening = words_of(article.summary[:_OPENING], language)
        title = words_of(article.title, language)
        is_latin = 2 * sum(each <= _LAST_LATIN for each in article.title) > len(article.title)
        return cls(
            size=1,
            centre=vector_of(member),
            published=article.published,
            shares={w.stem: _IN_SUMMARY for w in opening} | {w.stem: 1 for w in title},
            named={word.stem for word in opening + title if word.is_named},
            plain={word.stem for word in opening + title if word.is_plain},
            recognised={w.stem for w in words_of(" ".join(member.entities)) if not w.is_plain},
            voices={f"{article.feed_id} {article.site or article.source}"},
            bare=not article.summary,
            unread=not (is_multilingual or (is_latin and language in (None, "en"))),
            language=language,
            headline=article.title,
        )

    @classmethod
    def sum(cls, parts: Sequence["Gist"]) -> "Gist":
        if len(parts) == 1:
            return parts[0]
        size = sum(part.size for part in parts)
        weights = [part.size / size for part in parts]
        shares: dict[str, float] = {}
        for part, weight in zip(parts, weights, strict=True):
            for stem, share in part.shares.items():
                shares[stem] = shares.get(stem, 0) + weight * share
        if len(shares) > _MOST_WORDS:
            shares = {s: shares[s] for s in heapq.nlargest(_MOST_WORDS, shares, shares.__getitem__)}

        def mean(values: Iterable[float]) -> float:
            return sum(weight * value for weight, value in zip(weights, values, strict=True))

        def kept(stems: Iterable[set[str]]) -> set[str]:
            return shares.keys() & set().union(*stems)

        return cls(
            size=size,
            centre=np.array(weights, np.float32) @ np.array([part.centre for part in parts]),
            published=mean(part.published for part in parts),
            shares=shares,
            named=kept(part.named for part in parts),
            plain=kept(part.plain for part in parts),
            recognised=kept(part.recognised for part in parts),
            voices=set(sorted(set().union(*(part.voices for part in parts)))[:_MOST_VOICES]),
            bare=mean(part.bare for part in parts),
            unread=mean(part.unread for part in parts),
            language=max(parts, key=lambda part: part.size).language,
            headline=parts[0].headline,
        )

    def damped(self) -> "Gist":
        """In a thread, one large story must not outweigh all the others."""
        return replace(self, size=self.size**0.5)

    def pack(self, story_id: int) -> PackedGist:
        shares = {stem: round(share, 2) for stem, share in self.shares.items()}
        stems = [" ".join(sorted(each)) for each in (self.named, self.plain, self.recognised)]
        rest = [sorted(self.voices), self.bare, self.unread, self.language, self.headline]
        words = json.dumps([self.size, self.published, shares, stems, rest], separators=(",", ":"))
        return PackedGist(story_id, self.centre.astype(VECTOR_TYPE).tobytes(), words)

    @classmethod
    def unpack(cls, packed: PackedGist) -> "Gist":
        size, published, shares, stems, (voices, *rest) = json.loads(packed.words)
        centre = np.frombuffer(packed.centre, VECTOR_TYPE).astype(np.float32)
        named, plain, recognised = (set(each.split()) for each in stems)
        return cls(size, centre, published, shares, named, plain, recognised, set(voices), *rest)
