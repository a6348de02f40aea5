"""Run the paper's experiments, and judge its claims."""

from collections.abc import Iterator
from typing import Any

from attack_lab.paper.claims import judge
from attack_lab.paper.experiments import Experiments
from attack_lab.report.results import Results
from attack_lab.tables.reader import Table
from pria.progress import Progress


def run(table: Table, max_targets: int, seed: int, progress: Progress) -> Results:
    data = {"seed": seed, **table.describe(), **Experiments(table, seed, progress).run(max_targets)}
    data["claims"] = judge(data)
    return Results("paper", data, list(_summary(data)))


def _summary(data: dict[str, Any]) -> Iterator[str]:
    yield (
        f"{data['table']}: {data['users']:,} users, "
        f"{data['users_without_counterpart']:,} of them without a perfect counterpart."
    )
    if data["isolated"]:
        yield "\nAttacking those, one at a time:\n  aux  ideal  target in  yield  accuracy"
    for row in data["isolated"][::2]:
        yield (
            f"{row['aux']:5.0%}{row['ideal']:7.2f}{row['target_in']:11.2f}"
            f"{row['yield']:7.1f}{row['accuracy']:10.2f}"
        )
    yield "\nThe paper's claims:"
    for row in data["claims"]:
        yield f"  {row['verdict']:<9} {row['claim']}. Here: {row['ours']}."
