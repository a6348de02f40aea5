import re

import numpy as np
import pytest

from pria.errors import InputError
from pria.evaluation.clicklog import ClickLog, Impression, read_click_log
from pria.evaluation.rankers import centroid, paper, ppr
from pria.evaluation.replay import Replay
from pria.evaluation.summary import Measured, intervals, summarise
from pria.ranking.pipeline import Scoring
from tests.support.cli import pria, pria_json
from tests.support.world import NEWS, READING

NEWS_ROWS = [
    f"{prefix}{subject}{n}\tnews\t\t{title}\t\t\t[]\t[]"
    for prefix, world in {"r": READING, "n": NEWS}.items()
    for subject, titles in world.items()
    for n, title in enumerate(titles)
]
ROWS = [
    "1\tU1\t11/9/2019 6:42:51 PM\trtennis0 rtennis1\tnmoney0-0 ntennis0-1 nspace0-0",
    "2\tU2\t11/9/2019 7:00:00 PM\trspace0 rspace1 rspace2\tnspace0-1 ntennis0-0",
    "3\tU3\t11/9/2019 8:00:00 PM\t\tnmoney0-0 nspace0-0",
]


@pytest.fixture
def write(tmp_path):
    def write(rows=ROWS, news=NEWS_ROWS):
        for name, lines in {"behaviors.tsv": rows, "news.tsv": news}.items():
            (tmp_path / name).write_bytes("\n".join(lines).encode())
        return tmp_path

    return write


@pytest.mark.slow
def test_eval_reports_and_predicts_and_needs_no_labels(write, tmp_path):
    ranks = tmp_path / "ranks.txt"
    report = pria_json("eval", write(), "--predictions", ranks)
    assert (report["ranker"], report["impressions"], report["judged"]) == ("ppr", 3, 2)
    assert report["auc"] == report["ndcg@10"] == report["shown"]["ndcg@10"] == 1
    with_labels = ranks.read_text()
    assert re.fullmatch(r"1 \[[23],1,[23]\]\n2 \[1,2\]\n3 \[[12],[12]\]\n", with_labels)

    unlabelled = write([re.sub(r"-[01]\b", "", row) for row in ROWS])
    assert "--predictions" in pria("eval", unlabelled, check=False).stderr
    pria("eval", unlabelled, "--predictions", ranks)
    assert ranks.read_text() == with_labels


def test_the_list_as_shown_is_spread_over_subjects(write):
    row = "1\tU1\t\trspace0\tntennis0-0 ntennis0-0 nspace0-1"
    replay = Replay.of(read_click_log(write([row])))
    scores = np.array([1.2, 1.1, 1])
    shown = replay.as_shown(replay.log.impressions[0], Scoring(scores, scores, scores > 0))
    assert shown.tolist() == [0, 2, 1]


def test_predictions_cannot_overwrite_the_log(write):
    folder = write()
    result = pria("eval", folder, "--predictions", folder / "news.tsv", check=False)
    assert "part of the log" in result.stderr
    assert read_click_log(folder).texts


def test_an_impression_is_ranked_without_other_rows_reads_clicks_or_exposure(write):
    def scores(rows):
        replay = Replay.of(read_click_log(write(rows)))
        first = replay.log.impressions[0]
        return ppr(replay.reads(first), replay.pool, replay.slate(first)).tolist()

    assert scores(ROWS) == scores(
        [ROWS[0], *["9\tU1\t\trbaking0 nmoney0\tnmoney0-1 nspace0-0"] * 9]
    )


def test_ties_do_not_favour_the_order_of_the_log(write):
    rows = [f"{n}\tU{n}\t\t\tnmoney0-1 nspace0-0" for n in range(300)]
    replay = Replay.of(read_click_log(write(rows)))
    assert summarise(replay.log.impressions, replay.orders(centroid))["auc"] == pytest.approx(
        0.5, abs=0.1
    )


def test_a_log_saved_by_a_spreadsheet_reads_the_same(write):
    clean = read_click_log(write(news=[*NEWS_ROWS, 'q\t\t\t"No" means no']))
    rows = ["\ufeffImpression ID\tUser ID\tTime\tHistory\tImpressions", *ROWS, "\t\t\t\t", ""]
    news = [*NEWS_ROWS, 'q\t\t\t"""No"" means no"']
    assert read_click_log(write([f"{row}\r" for row in rows], news)) == clean


@pytest.mark.parametrize(
    ("row", "advice"),
    [
        ("Clicks in May\t\t\t\t", "title row"),
        ("\t4\tU4\t\trspace0\tnspace0-1", "empty first column"),
        ("4,U4,,rspace0,nspace0-1", "separated by tabs"),
        ("4\tU4\t\trspace0\tN404-1", "N404 is not in news.tsv"),
        ("4\tU4\t\tN404\tnspace0-1", "N404 is not in news.tsv"),
        ("4\tU4\t\t\tnspace0-2", "write nspace0-2 as"),
        ("4\tU4\t\t\tnspace0-1 nmoney0", "some have none"),
        ("4\tU4\t\trspace0\t", "no candidates"),
    ],
)
def test_a_bad_row_is_named_by_its_line(write, row, advice):
    with pytest.raises(InputError, match=f"behaviors.tsv, line 4: .*{advice}"):
        read_click_log(write([*ROWS, row]))


def test_a_missing_or_empty_log_is_explained(write, tmp_path):
    with pytest.raises(InputError, match="Give a folder"):
        read_click_log(tmp_path / "nowhere")
    with pytest.raises(InputError, match="no impressions"):
        read_click_log(write([]))


def test_intervals_count_readers_and_not_impressions():
    values = np.random.default_rng(0).random((100, 6))
    readers = [f"U{n}" for n in range(100)]
    once = intervals(Measured(readers, values))
    np.testing.assert_allclose(intervals(Measured(readers * 9, np.tile(values, (9, 1)))), once)
    assert np.ptp(once[0]) == pytest.approx(2 * 1.96 * values[:, 0].std() / 10, rel=0.15)


@pytest.mark.slow
def test_the_walk_beats_the_baselines_on_real_readers(shared_data):
    log = read_click_log(shared_data / "deskdrop")
    pool = Impression("pool", "", "", [], log.pool, None)
    replay = Replay.of(ClickLog(log.texts, [*log.impressions[::20], pool]))
    ours, *others = (
        summarise(replay.log.impressions, replay.orders(ranker))["auc"]
        for ranker in (ppr, centroid, paper)
    )
    assert ours > 0.66
    assert ours > max(others) + 0.03
