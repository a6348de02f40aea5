"""Whether two groups of articles tell one event, and whether two of stories tell one affair.

Each score is above zero if they do. docs/stories.md says how the figures were chosen.
"""

from difflib import SequenceMatcher

from pria.clock import DAY
from pria.news.headlines import fingerprint, words_of
from pria.news.stories.gist import Gist
from pria.news.stories.happenings import are_opposites, report_of
from pria.news.stories.usage import Usage, Weighed

MAX_GAP = 4 * DAY
# Counts of words, without fillers. Anyone might write "Open thread".
TELLING = 3

_NO = -1.0
_ONE_EVENT, _ONE_AFFAIR = 0.55, 0.5
_WORDS = 0.5
# Headlines alone lie further apart than whole openings, whatever they tell.
_BOTH_BARE = 0.12
# Among all the pairs of lone articles, many are alike by chance.
_BOTH_ALONE = 0.03
_NO_SHARED_NAME = 0.05
_ONE_VOICE = 0.15
_A_DAY_APART = 0.08
# What it costs that each has a name that the other lacks: always; if no name is shared; if each
# has several; and for telling the same kind of thing, which is the mark of a look-alike.
_RIVAL_NAMES, _ONLY_RIVALS, _MANY_RIVALS, _SAME_FRAME = 0.1, 0.2, 0.15, 1.0
_TWO_SCORES, _SEVERAL = 0.5, 1.2
# Groups up to this size are also compared by their headlines, word for word.
_FEW = 3
# From this cosine, the words swapped between two headlines are taken for synonyms.
_SYNONYMOUS = 0.8
# In the multilingual encoder's space, everything lies closer by about this much.
_CROWDING = 0.1


class Likeness:
    def __init__(self, usage: Usage, is_multilingual: bool) -> None:
        self.usage = usage
        self._floor = _CROWDING * is_multilingual

    def of_event(self, one: Weighed, other: Weighed) -> float:
        a, b = one.gist, other.gist
        gap, shared = abs(a.published - b.published), _dot(one.words, other.words)
        cosine = self._cosine(a, b, shared)
        doubt = _BOTH_BARE * a.bare * b.bare if a.size + b.size > 2 else -_BOTH_ALONE
        score = cosine + _WORDS * shared + doubt - _ONE_EVENT
        if score <= 0 or gap > MAX_GAP:
            return _NO
        score -= _A_DAY_APART * max(0, gap / DAY - 0.5) + _rivalry(one, other)
        score -= _NO_SHARED_NAME * (not _share_a_name(one, other)) + _ONE_VOICE * _one_voice(a, b)
        if score > 0 and max(a.size, b.size) <= _FEW and self._fill_one_form(a, b, cosine):
            return _NO
        return score

    def of_affair(self, one: Weighed, other: Weighed) -> float:
        if not one.names.keys() & other.names.keys():
            return _NO
        shared = _dot(one.words, other.words)
        cosine = self._cosine(one.gist, other.gist, shared)
        return cosine + 2 * _WORDS * shared - _rivalry(one, other) / 2 - _ONE_AFFAIR

    def _cosine(self, one: Gist, other: Gist, shared: float) -> float:
        """The mean over their pairs of articles. Where the encoder is lost, words stand in."""
        cosine = (float(one.centre @ other.centre) - self._floor) / (1 - self._floor)
        return cosine + (shared - cosine) * one.unread * other.unread

    def _fill_one_form(self, one: Gist, other: Gist, cosine: float) -> bool:
        """One sentence with other things in its slots: two teams, two towns, two puzzles."""
        ours, theirs = ([word.stem for word in words_of(each.headline)] for each in (one, other))
        report, other_report = report_of(one.headline), report_of(other.headline)
        if fingerprint(one.headline) == fingerprint(other.headline):
            is_news = len(ours) >= TELLING or report.claims or report.is_pending
            return bool(one.voices & other.voices) or not is_news
        steps = SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes()
        swaps = [(ours[a:b], theirs[c:d]) for kind, a, b, c, d in steps if kind != "equal"]
        if not swaps or not all(1 <= len(side) <= 2 for swap in swaps for side in swap):
            return False
        if 2 * sum(len(side) for side, _ in swaps) > len(ours):
            return False
        gone, come = set(ours) - set(theirs), set(theirs) - set(ours)
        if all(any(stem[0].isdigit() for stem in side) for side in (gone, come)):
            # A toll alone may rise.
            return not (report.toll and other_report.toll and len(swaps) == 1)
        has_moved_on = report.claims != other_report.claims
        swaps_a_name = any(map(self.usage.is_name, gone | come))
        is_reworded = cosine >= _SYNONYMOUS or (bool(report.claims) and not swaps_a_name)
        return are_opposites(one.headline, other.headline) or not (has_moved_on or is_reworded)


def _rivalry(one: Weighed, other: Weighed) -> float:
    ours = {root: sureness for root, sureness in one.names.items() if root not in other.roots}
    theirs = {root: sureness for root, sureness in other.names.items() if root not in one.roots}
    if not (ours and theirs):
        return 0
    cost = _RIVAL_NAMES + _SAME_FRAME * _dot(one.frame, other.frame)
    cost += _ONLY_RIVALS * (not _share_a_name(one, other))
    cost += _MANY_RIVALS * (min(sum(ours.values()), sum(theirs.values())) > _SEVERAL)
    cost += _TWO_SCORES * all(any("-" in root for root in side) for side in (ours, theirs))
    return cost * min(max(ours.values()), max(theirs.values()))


def _share_a_name(one: Weighed, other: Weighed) -> bool:
    return not (one.roots.isdisjoint(other.names) and other.roots.isdisjoint(one.names))


def _one_voice(one: Gist, other: Gist) -> bool:
    """An outlet's posts resemble each other in its manner and its subject."""
    return len(one.voices | other.voices) == max(len(one.voices), len(other.voices)) <= 2


def _dot(one: dict[str, float], other: dict[str, float]) -> float:
    return sum([one[stem] * other[stem] for stem in one.keys() & other.keys()])
