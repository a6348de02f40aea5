"""The checks on imports must catch what they are there for."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
TOOLS = Path(sys.executable).parent

CONTRACT_BREACHES = [
    ("pria.ranking", "urllib.request"),
    ("pria.ranking", "sqlite3"),
    ("pria.ranking", "pria.store.database"),
    ("pria.profile", "pathlib"),
    ("pria.model", "numpy"),
    ("pria.model", "pria.store.database"),
    ("pria.cli", "pria.store.database"),
    ("pria.assistant", "socket"),
    ("pria.assistant", "http.client"),
    ("pria.assistant", "sqlite3"),
    ("pria.assistant", "sqlcipher3"),
    ("pria.news", "httpcore"),
    ("pria.news", "pria.assistant.context"),
    ("pria.cli", "attack_lab.cli"),
]


@pytest.mark.slow
def test_each_forbidden_import_breaks_a_contract(tmp_path):
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    for package in ("pria", "attack_lab"):
        shutil.copytree(ROOT / package, tmp_path / package, ignore=shutil.ignore_patterns("*.pyc"))
    for number, (package, module) in enumerate(CONTRACT_BREACHES):
        (tmp_path / package.replace(".", "/") / f"breach{number}.py").write_text(f"import {module}")
    result = subprocess.run(
        [TOOLS / "lint-imports", "--no-cache"], cwd=tmp_path, capture_output=True, text=True
    )
    assert result.returncode == 1
    for number, (package, module) in enumerate(CONTRACT_BREACHES):
        assert f"{package}.breach{number} ->" in " ".join(result.stdout.split()), module


@pytest.mark.parametrize(
    ("path", "module"),
    [("pria/news/breach.py", "urllib.request"), ("tests/test_breach.py", "scripts.faults.kills")],
)
def test_ruff_bans_what_the_contracts_cannot_see(path, module):
    command = [TOOLS / "ruff", "check", "--no-cache", "--stdin-filename", path]
    result = subprocess.run(
        command, cwd=ROOT, input=f"import {module}\n", capture_output=True, text=True
    )
    assert "TID251" in result.stdout
