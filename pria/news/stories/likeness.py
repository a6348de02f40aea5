"""Whether two groups of articles tell one event, and whether two of stories tell one affair.

Each score is above zero if they do. docs/stories.md says how the figures were chosen.
"""

from collections.abc import Iterable, Mapping
from difflib import SequenceMatcher

from pria.clock import DAY, HOUR
from pria.news.headlines import fingerprint, words_of
from pria.news.stories.gist import Gist
from pria.news.stories.happenings import are_opposites, report_of
from pria.news.stories.usage import Weighed

MAX_GAP = 4 * DAY
# Counts of words, without fillers. Anyone might write "Open thread".
TELLING = 3

_NO = -1.0
_ONE_EVENT, _ONE_AFFAIR = 0.63, 0.6
_NEAR_EVENT, _NEAR_AFFAIR = 0.47, 0.45
_WORDS, _NAMES = 0.5, 0.15
# Headlines alone lie further apart than whole openings, whatever they tell. It holds for a day,
# and in full only from this overlap in words, or a subject would gather all its headlines.
_BOTH_BARE, _SOME_WORDS = 0.23, 0.2
# Among all the pairs of lone headlines, many are alike by chance.
_BOTH_BARE_AND_ALONE = 0.06
# Much happens in one place, or to one person, that has nothing else in common.
_ONLY_NAMES, _SOME_FRAME = 0.15, 0.12
# A small pool cannot show which words are common, so summaries seem to share more than they do.
_SMALL_POOL = 0.08
# It counts double against a name that several articles agree on.
_NO_SHARED_NAME = 0.05
_ONE_VOICE = 0.15
# A day's gap, after the first hours. An event that is widely carried is told on its day, and what
# follows is the next story of its thread.
_A_DAY_APART, _AND_IF_WIDELY_CARRIED, _WIDELY, _SAME_DAY = 0.08, 0.7, 20, 10 * HOUR
# What it costs that each has a name that the other lacks: always; if no name is shared; if each
# has several; and for telling the same kind of thing, which is the mark of a look-alike.
_RIVAL_NAMES, _ONLY_RIVALS, _MANY_RIVALS, _SAME_FRAME = 0.1, 0.2, 0.15, 1.0
_TWO_SCORES, _SEVERAL = 0.5, 1.2
# Under this mean cosine, a thread is a subject, such as a president, more than one affair.
_COHERENT = 0.42
# Groups up to this size, with this much in common, are also compared headline to headline.
_FEW, _FORM = 3, 0.15
# From this cosine, the words swapped between two headlines are taken for synonyms.
_SYNONYMOUS = 0.8
# Two languages share few words but names, however alike the articles.
_TWO_LANGUAGES, _USUAL_FRAME = 0.17, 0.15


def of_event(one: Weighed, other: Weighed) -> float:
    a, b = one.gist, other.gist
    gap, shared = abs(a.published - b.published), _dot(one.words, other.words)
    days, cosine = max(0, gap - _SAME_DAY) / DAY, _cosine(a, b, shared)
    bonus = _BOTH_BARE * max(0, 1 - days) * min(1, shared / _SOME_WORDS)
    bonus = bonus if a.size + b.size > 2 else _BOTH_BARE_AND_ALONE
    score = cosine + _WORDS * shared + bonus * a.bare * b.bare - _ONE_EVENT
    score += _TWO_LANGUAGES * _differ_in_language(a, b)
    if score <= 0 or gap > MAX_GAP:
        return _NO
    haste = _A_DAY_APART + _AND_IF_WIDELY_CARRIED * min(1, (a.size + b.size - 2) / _WIDELY)
    score -= haste * days + _doubt(one, other) + _rivalry(one, other)
    may_be_a_form = score > 0 and shared > _FORM and max(a.size, b.size) <= _FEW
    return _NO if may_be_a_form and _fill_one_form(one, other, cosine) else score


def of_affair(one: Weighed, other: Weighed) -> float:
    """Names count here however common, since a great affair makes its names common."""
    shared = one.names.keys() & other.names.keys()
    if not (name := max((min(one.names[n], other.names[n]) for n in shared), default=0)):
        return _NO
    a, b = one.gist, other.gist
    # Halfway to the centres' own cosine, as the mean would punish an affair for its many sides.
    spread: float = float(a.centre @ a.centre * (b.centre @ b.centre)) ** 0.25
    cosine = _cosine(a, b, _dot(one.words, other.words)) / spread
    doubt = _rivalry(one, other) / 4 + _ONE_VOICE * _one_voice(a, b)
    return cosine + _NAMES * (name + _shared_title(one, other)) - doubt - _ONE_AFFAIR


def forerunners(gists: Mapping[int, Gist], near: Iterable[tuple[int, int]]) -> dict[int, int]:
    """For each story, the largest near one that had ended its day before it."""
    found = {}
    for pair in sorted(near, key=lambda pair: (sum(gists[each].size for each in pair), pair)):
        earlier, later = sorted(pair, key=lambda each: gists[each].published)
        gap = gists[later].published - gists[earlier].published
        if gap > _SAME_DAY and gists[earlier].size > _FEW:
            found[later] = earlier
    return found


def reach_of_event(gist: Gist) -> float:
    """The cosine under which nothing is worth scoring."""
    return _NEAR_EVENT - _BOTH_BARE * gist.bare


def reach_of_affair(gist: Gist) -> float:
    return _NEAR_AFFAIR


def _cosine(one: Gist, other: Gist, shared: float) -> float:
    """The mean over their pairs of articles. Where the encoder is lost, words stand in."""
    cosine = float(one.centre @ other.centre)
    return cosine + (shared - cosine) * one.unread * other.unread


def _fill_one_form(one: Weighed, other: Weighed, cosine: float) -> bool:
    """One sentence with other things in its slots: two teams, two towns, two puzzles."""
    a, b = one.gist, other.gist
    ours, theirs = ([word.stem for word in words_of(each.headline)] for each in (a, b))
    report, other_report = report_of(a.headline), report_of(b.headline)
    if fingerprint(a.headline) == fingerprint(b.headline):
        is_news = len(ours) >= TELLING or report.claims or report.is_pending
        return bool(a.voices & b.voices) or not is_news
    steps = SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes()
    swaps = [(ours[i:j], theirs[k:m]) for kind, i, j, k, m in steps if kind != "equal"]
    if not swaps or not all(1 <= len(side) <= 2 for swap in swaps for side in swap):
        return False
    if 2 * sum(len(side) for side, _ in swaps) > len(ours):
        return False
    gone, come = set(ours) - set(theirs), set(theirs) - set(ours)
    if all(any(stem[0].isdigit() for stem in side) for side in (gone, come)):
        # A toll alone may rise.
        return not (report.toll and other_report.toll and len(swaps) == 1)
    has_moved_on = report.claims != other_report.claims
    swaps_a_name = gone - one.frame.keys() and come - other.frame.keys()
    is_reworded = cosine >= _SYNONYMOUS or (not swaps_a_name and (len(swaps) > 1 or report.claims))
    return are_opposites(a.headline, b.headline) or not (has_moved_on or is_reworded)


def _doubt(one: Weighed, other: Weighed) -> float:
    """How much of their likeness may have another cause than one event."""
    bare = one.gist.bare * other.gist.bare
    doubt = _ONLY_NAMES * max(0, 1 - _frames(one, other) / _SOME_FRAME) * (1 - bare / 2)
    doubt += _SMALL_POOL * one.guesswork * (1 - bare) + _ONE_VOICE * _one_voice(
        one.gist, other.gist
    )
    if not _share_a_name(one, other):
        is_agreed = any(each.names and each.gist.size > 1 for each in (one, other))
        doubt += _NO_SHARED_NAME * (1 + is_agreed)
    return doubt


def _frames(one: Weighed, other: Weighed) -> float:
    """How far they tell the same kind of thing. Across languages, the words cannot say."""
    return (
        _USUAL_FRAME if _differ_in_language(one.gist, other.gist) else _dot(one.frame, other.frame)
    )


def _rivalry(one: Weighed, other: Weighed) -> float:
    ours = {root: sureness for root, sureness in one.names.items() if root not in other.roots}
    theirs = {root: sureness for root, sureness in other.names.items() if root not in one.roots}
    if not (ours and theirs):
        return 0
    cost = _RIVAL_NAMES + _SAME_FRAME * _frames(one, other)
    cost += _ONLY_RIVALS * (not _share_a_name(one, other))
    cost += _MANY_RIVALS * (min(sum(ours.values()), sum(theirs.values())) > _SEVERAL)
    cost += _TWO_SCORES * all(any("-" in root for root in side) for side in (ours, theirs))
    return cost * min(max(ours.values()), max(theirs.values()))


def _shared_title(one: Weighed, other: Weighed) -> float:
    """How far the lesser, if it is widely carried too, goes by the greater's foremost name."""
    lesser, greater = sorted([one, other], key=lambda each: each.gist.size)
    if greater.gist.centre @ greater.gist.centre < _COHERENT:
        return 0
    foremost = max(greater.names, key=greater.names.__getitem__)
    return lesser.names.get(foremost, 0) * min(1, (lesser.gist.size - 1) / 2)


def _share_a_name(one: Weighed, other: Weighed) -> bool:
    return not (one.roots.isdisjoint(other.names) and other.roots.isdisjoint(one.names))


def _differ_in_language(one: Gist, other: Gist) -> bool:
    return bool(one.language and other.language) and one.language != other.language


def _one_voice(one: Gist, other: Gist) -> bool:
    """An outlet's posts resemble each other in its manner and its subject."""
    return len(one.voices | other.voices) == max(len(one.voices), len(other.voices)) <= 2


def _dot(one: dict[str, float], other: dict[str, float]) -> float:
    return sum([one[stem] * other[stem] for stem in one.keys() & other.keys()])
