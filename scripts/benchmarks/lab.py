"""Time the attack lab: `python -m scripts.benchmarks.lab MOVIELENS_100K [--large]`.

Times are CPU seconds on one core. `--large` adds a generated table the size of MovieLens 1M.
"""

import argparse
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from attack_lab.paper.experiments import Experiments
from attack_lab.tables.reader import read_table
from pria.progress import silent
from tests.support.ratings import write_ratings

MAHOUT_SECONDS = 121
ONE_CORE = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


def time_sweep(data: Path) -> None:
    started = time.process_time()
    table = read_table(data)
    Experiments(table, 0, silent).sweep(np.arange(len(table.users)), 1, "")
    seconds = time.process_time() - started
    print(
        f"read and sweep {len(table.users)} targets at nine aux shares: {seconds:.2f} s, "
        f"{MAHOUT_SECONDS / seconds:.0f}× Mahout's {MAHOUT_SECONDS} s"
    )


def time_command(command: str, data: Path, out: Path) -> None:
    arguments = [sys.executable, "-m", "attack_lab", command, "--data", data, "--out", out]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(arguments, env=os.environ | ONE_CORE, **quiet) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"attack-lab {command} failed on {data}")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"{command} on {data.name}: {usage.ru_utime + usage.ru_stime:.1f} s, {megabytes:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("movielens", type=Path)
    parser.add_argument("--large", action="store_true")
    options = parser.parse_args()
    time_sweep(options.movielens)
    with TemporaryDirectory() as name:
        folder, tables = Path(name), [options.movielens]
        if options.large:
            tables.append(write_ratings(folder / "1M.dat", 6_040, 3_706, 1_010_000))
        for table in tables:
            for command in ("paper", "defences"):
                time_command(command, table, folder / "out")


if __name__ == "__main__":
    main()
