import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.slow
def test_a_few_kills_in_each_kind_of_work_lose_nothing():
    command = [sys.executable, "-m", "scripts.faults.kills", "--kills", "10"]
    result = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, text=True)
    assert result.stdout == "10 kills, nothing lost\n", result.stderr
