import numpy as np
import pytest

from attack_lab.defences import run as defences
from attack_lab.paper import run as paper
from attack_lab.paper.claims import judge
from attack_lab.report.results import matching
from attack_lab.tables.reader import read_table
from pria.errors import InputError
from pria.progress import silent
from tests.support.ratings import lab, lab_json, write_ratings

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(scope="module")
def figures(movielens):
    return paper.run(movielens, 300, 0, silent).data


def verdicts(data):
    return {row["claim"]: row["verdict"] for row in judge(data)}


@pytest.mark.slow
def test_ten_draw_means_match_the_reference(figures, golden):
    reference = golden("aggregates")["fork"]["isolated_zero_counterparts_10_draws"]["mean"]
    assert figures["users_without_counterpart"] == 44
    assert [row["aux"] for row in figures["isolated"]] == [n / 10 for n in range(1, 10)]

    def ours(metric):
        return [row[metric] for row in figures["isolated"][::2]]

    assert ours("ideal") == pytest.approx(reference["ideal"], abs=0.06)
    assert ours("target_in") == pytest.approx(reference["target_in"], abs=0.06)
    assert ours("accuracy") == pytest.approx(reference["accuracy_ge3"], abs=0.06)
    assert ours("yield") == pytest.approx(reference["yield_distinct"], rel=0.2)


def test_parallel_attacks_get_in_each_others_way(figures):
    target_in = [row["target_in"] for row in matching(figures["parallel"], aux=0.5)]
    assert target_in == pytest.approx([0.16, 0.05, 0.02], abs=0.06)


def test_verdicts_follow_the_figures(figures):
    falls, under_half = (
        "Without counterparts, yield falls with aux",
        "At 50% aux, accuracy is still under 50%",
    )
    real = verdicts(figures)
    assert (real[falls], real[under_half]) == ("agrees", "agrees")
    assert real["45 of 943 users have no perfect counterpart"] == "partly"
    assert real["Accuracy falls with parallel attacks"] == "partly"

    upside_down = [row | {"yield": -row["yield"], "accuracy": 0.9} for row in figures["isolated"]]
    forged = verdicts(figures | {"isolated": upside_down})
    assert (forged[falls], forged[under_half]) == ("disagrees", "disagrees")


@pytest.mark.slow
def test_defences_trade_leak_against_quality(movielens):
    data = defences.run(movielens, 25, 0, silent).data

    def half_known(service, attack):
        return matching(data["leaks"], service=service, attack=attack, aux=0.5)[0]

    assert half_known("Full cosine", "One-shot")["leak"] > 0.5
    assert half_known("Jaccard", "Items only")["leak"] > 0.5
    assert half_known("Full cosine", "Adaptive")["hits"] > 15
    assert abs(half_known("Threshold", "One-shot")["leak"]) < 0.05
    assert half_known("Full cosine, two raters", "One-shot")["yield"] == 0
    assert half_known("Full cosine, two raters", "Bait")["leak"] > 0.25
    quality = {row["service"]: row["precision"] for row in data["quality"]}
    assert 0 < quality["Co-rated cosine"] < quality["Full cosine, two raters"]


ODD_TABLES = {
    "one user": "1,1,5\n1,2,3\n",
    "everyone a counterpart": "".join(f"{u},{i},1\n" for u in range(12) for i in range(3)),
    "nothing shared": "a,1,5\na,2,3\nb,3,4\nb,4,1\nc,5,2\n",
    "zeros and negatives": "a,1,0\na,2,0\nb,1,-3\nb,2,2\nc,2,-1\nc,3,0\n",
}


@pytest.mark.parametrize("command", [paper, defences])
@pytest.mark.parametrize("name", ODD_TABLES)
@pytest.mark.slow
def test_an_odd_table_still_gives_a_report(tmp_path, command, name):
    (tmp_path / "odd.csv").write_text(ODD_TABLES[name])
    results = command.run(read_table(tmp_path), 10, 0, silent)
    numbers = [
        cell
        for rows in results.data.values()
        if isinstance(rows, list)
        for row in rows
        for cell in row.values()
        if isinstance(cell, float)
    ]
    assert np.isfinite(numbers).all()
    assert b"data:image/svg+xml" in results.page()


def test_a_table_with_nothing_to_attack_says_so(tmp_path):
    (tmp_path / "odd.csv").write_text("1,1,5\n2,1,3\n")
    with pytest.raises(InputError, match="nothing to attack"):
        paper.run(read_table(tmp_path), 10, 0, silent)


@pytest.mark.slow
def test_the_command_is_seeded_and_writes_nine_figures_and_tables(tmp_path):
    table = write_ratings(tmp_path / "ratings.dat", users=20, items=40, ratings=400)
    first = lab_json("paper", "--data", table, "--out", tmp_path / "out")

    assert lab_json("paper", "--data", table) == first
    assert lab_json("paper", "--data", table, "--seed", 1)["isolated"] != first["isolated"]
    page = (tmp_path / "out" / "paper.html").read_text()
    assert page.count("<img") == 9 and all(f"Figure {n}." in page for n in range(1, 10))
    lines = (tmp_path / "out" / "paper-isolated.csv").read_text("utf-8-sig").splitlines()
    assert lines[0].startswith("aux,ideal,ideal_low,ideal_high,target_in") and len(lines) == 10


def test_the_command_names_the_malformed_line(tmp_path):
    (tmp_path / "u.data").write_text("1\t2\t3\n1\t3\tx\n")
    result = lab("paper", "--data", tmp_path, check=False)
    assert result.returncode == 1 and "u.data, line 2: the rating 'x'" in result.stderr
