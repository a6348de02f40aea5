import numpy as np
import pytest

from pria.assistant.changes import catch_up
from pria.assistant.history.importing import import_paths
from pria.assistant.history.intake import SHARES, record_visits
from pria.assistant.profile import interests
from pria.assistant.profile.learning import load_profile
from pria.assistant.profile.reasons import reason
from pria.assistant.profile.scoring import score_stories
from pria.model.history import Visit
from pria.model.profile import Member
from pria.profile.recipe import SHIPPED
from pria.profile.subjects import all_subjects
from pria.ranking.evidence import Echo, Evidence
from pria.ranking.pipeline import Stories
from tests.support.world import NEWS, READING, SUBJECT_OF

FEDERER = NEWS["tennis"][0]
PAGE = Member(1, "A title", "a.example", "read", "visit", True, 1, 1, 0, 0, 0, "new", 0, None)


def picks(context):
    """The reason for each pick, by its title."""
    ids = context.store.pairs("SELECT title, analysis_id FROM articles")
    scored = score_stories(context, Stories.undated(np.array(list(ids.values()))))
    places = np.flatnonzero(scored.is_pick)
    return dict(zip([list(ids)[n] for n in places], scored.reasons(places), strict=True))


def test_picks_are_on_the_subjects_read_and_quote_reads_of_their_own_subject(reader):
    found = picks(reader)
    assert {SUBJECT_OF[title] for title in found} == {"tennis", "space"}
    assert found[FEDERER].startswith("You read “") and "Federer" in found[FEDERER]
    for title, why in found.items():
        assert "“" not in why or any(read in why for read in READING[SUBJECT_OF[title]])


def test_promise_4_sensitive_reading_shapes_picks_and_is_never_a_reason(reader):
    reader.store.run("UPDATE pages SET sensitive = 1 WHERE site = 'tennis-weekly.com'")
    reasons = {why for title, why in picks(reader).items() if SUBJECT_OF[title] == "tennis"}
    assert reasons == {""}


@pytest.mark.parametrize(("signal", "deed"), [("like", "You liked"), ("bookmark", "You saved")])
def test_a_like_or_a_bookmark_is_not_said_to_have_been_read(reader, signal, deed):
    title = "Central bank holds interest rates as inflation slows"
    visit = Visit("https://ledger.com/news/rates-held", title, reader.now(), signal=signal)
    record_visits(reader, [visit], "pria", SHARES, "Shared", chosen=True)
    catch_up(reader)
    assert picks(reader)[NEWS["money"][0]] == f"{deed} “{title}”"


def test_a_picked_subject_gives_picks_beside_a_history(reader):
    interests.pick_starters(reader, ["Business"])
    catch_up(reader)
    assert picks(reader)[NEWS["money"][0]] == "You picked Business"
    reader.store.run("UPDATE pages SET weight = 200")
    seeds = load_profile(reader, steered=True).reads.seeds(SHIPPED)
    assert seeds[-3:].sum() == pytest.approx(0.2, abs=0.01)


def test_looking_up_counts_for_less_than_reading(reader):
    reader.store.run("UPDATE pages SET kind = 'looked up' WHERE site = 'space-weekly.com'")
    profile = load_profile(reader, steered=True)
    weights = dict(zip((page.kind for page in profile.pages), profile.reads.weights, strict=True))
    assert weights["looked up"] < weights["read"] / 2


@pytest.mark.parametrize(
    ("interest", "subject", "expected"),
    [
        ("cricket", "cricket", "From your interest in cricket"),
        ("cricket", "tennis", "From your interest in sport"),
        ("cricket", "baking", ""),
        ("Ines Marlow", "baking", "From your interest in Ines Marlow"),
        ("fitness", "sleep", ""),
        (None, "cricket", ""),
    ],
)
def test_an_interest_is_a_reason_only_if_the_story_is_about_it(interest, subject, expected):
    subjects = [each for each in all_subjects() if each.name == subject]
    evidence = Evidence([Echo(0, 0.3, []), Echo(1, 0.3, [])], [], subjects, ["marlow"])
    assert reason(evidence, [PAGE._replace(interest=interest)] * 2, []) == expected


@pytest.mark.slow
@pytest.mark.parametrize("date", [None, 1.6e9], ids=["undated", "old"])
def test_an_import_is_fresh_but_leaves_this_weeks_reading_its_share(reader, tmp_path, date):
    added = f'ADD_DATE="{date:.0f}"' if date else ""
    links = (
        f'<DT><A HREF="https://kitchen{n}.com/recipes/loaf" {added}>{title} ({n})</A>'
        for n, title in enumerate(READING["baking"] * 15)
    )
    bookmarks = tmp_path / "bookmarks.html"
    bookmarks.write_text("\n".join(["<!DOCTYPE NETSCAPE-Bookmark-file-1>", *links]))
    import_paths(reader, [bookmarks])
    catch_up(reader)
    profile = load_profile(reader, steered=True)
    browsed = profile.reads.were_browsed
    assert (browsed.sum(), (~browsed).sum()) == (10, 60)
    assert 0.2 < profile.reads.seeds(SHIPPED)[browsed].sum() < 0.5
