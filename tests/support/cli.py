import json
import subprocess
import sys


def pria(*arguments, check=True, **options):
    """Run the real command in its own process, in the test's home."""
    command = [sys.executable, "-m", "pria", *map(str, arguments)]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300, **options)
    assert "Traceback" not in result.stderr, result.stderr
    assert not check or result.returncode == 0, result.stderr
    return result


def pria_json(*arguments, **options):
    return json.loads(pria(*arguments, "--json", **options).stdout)
