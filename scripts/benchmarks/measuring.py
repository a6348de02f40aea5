"""Time, CPU and peak memory of a whole process."""

import gc
import os
import statistics
import subprocess
import sys
import time
from typing import NamedTuple


class Cost(NamedTuple):
    seconds: float
    cpu: float
    megabytes: float

    def __str__(self):
        return f"{self.seconds:.2f} s ({self.cpu:.2f} s CPU, {self.megabytes:.0f} MB)"


# A child's peak memory starts from its parent's size, so a small process does the measuring.
_METER = """
import os, subprocess, sys, time
start = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
print(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
sys.exit(status != 0)
"""


def cost_of(*arguments, home=None, stdin="", environment=None):
    """Run Python with these arguments."""
    result = subprocess.run(
        [sys.executable, "-c", _METER, sys.executable, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        text=True,
        env=(environment or os.environ) | ({"PRIA_HOME": str(home.root)} if home else {}),
    )
    assert result.returncode == 0, result.stderr
    return Cost(*map(float, result.stdout.split()))


def median_cost(costs):
    return Cost(*map(statistics.median, zip(*costs, strict=True)))


def cpu_of(work):
    gc.collect()
    start = time.process_time()
    work()
    return time.process_time() - start


def seconds_of(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start
