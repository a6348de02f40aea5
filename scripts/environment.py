"""Runs a command (by default `pria up`) in .venv, which is set up first if need be.

It needs only the standard library, and any Python that is still maintained.
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
OWN_PYTHON = ROOT / ".python"
CONSTRAINTS = ROOT / "constraints.txt"
IS_WINDOWS = os.name == "nt"

# gensim has no wheels beyond 3.13.
SUITABLE = ("3.13", "3.12", "3.11")

FETCH_PYTHON = """
import asyncio, os, sys
from rattler import VirtualPackage, install, solve

async def fetch(version, folder):
    found = await solve(["conda-forge"], [f"python={version}", "pip"],
                        virtual_packages=VirtualPackage.detect())
    await install(found, target_prefix=folder, show_progress=sys.stderr.isatty())

asyncio.run(fetch(*sys.argv[1:]))
os._exit(0)  # Its threads can crash an orderly exit.
"""


def programs(venv):
    return venv / ("Scripts" if IS_WINDOWS else "bin")


def say(text):
    print(text, file=sys.stderr, flush=True)


def run(*command):
    if subprocess.run(list(map(str, command)), stdout=sys.stderr).returncode:
        sys.exit("Setting up failed. Put right what is named above, and run this again.")


def pip_install(venv, *wanted):
    python = programs(venv) / "python"
    run(python, "-m", "pip", "install", "--quiet", "--constraint", CONSTRAINTS, *wanted)


def works(*command):
    try:
        return not subprocess.run(command, capture_output=True).returncode
    except OSError:
        return False


def suitable_python():
    """This one, another that is installed, or else conda-forge's, kept in .python."""
    if "{}.{}".format(*sys.version_info) in SUITABLE:
        return sys.executable
    own = OWN_PYTHON / ("python.exe" if IS_WINDOWS else "bin/python")
    for python in [*(f"python{version}" for version in SUITABLE), str(own)]:
        if works(python, "-c", "import ensurepip"):
            return python
    say(f"PrIA needs Python 3.11 to 3.13. Fetching {SUITABLE[0]} into {OWN_PYTHON}.")
    shutil.rmtree(OWN_PYTHON, ignore_errors=True)
    with tempfile.TemporaryDirectory() as folder:
        run(sys.executable, "-m", "venv", folder)
        pip_install(Path(folder), "py-rattler")
        run(programs(Path(folder)) / "python", "-c", FETCH_PYTHON, SUITABLE[0], OWN_PYTHON)
    return own


def set_up(extras):
    listed = (ROOT / "pyproject.toml").read_bytes() + CONSTRAINTS.read_bytes()
    wanted = hashlib.sha256(bytes(ROOT) + listed).hexdigest()
    stamp = VENV / (f"installed-{extras}" if extras else "installed")
    if stamp.exists() and stamp.read_text() == wanted:
        return
    say(f"Setting up {VENV}. This takes a minute or two, once.")
    if not works(str(programs(VENV) / "pip"), "--version"):
        run(suitable_python(), "-m", "venv", "--clear", VENV)
    pip_install(VENV, "--editable", f"{ROOT}[{extras}]" if extras else ROOT)
    for done in (stamp, VENV / "installed"):
        done.write_text(wanted)


def main(command):
    set_up(os.environ.get("PRIA_EXTRAS", ""))
    os.environ["PATH"] = f"{programs(VENV)}{os.pathsep}{os.environ.get('PATH', '')}"
    if not (program := shutil.which(command[0])):
        sys.exit(f"There is no command {command[0]}. Try `scripts/run pria --help`.")
    if not IS_WINDOWS:
        os.execv(program, [program, *command[1:]])
    # Windows cannot replace a process. Ctrl-C reaches the command too, which then ends.
    with subprocess.Popen([program, *command[1:]]) as process:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        sys.exit(process.wait())


if __name__ == "__main__":
    main(sys.argv[1:] or ["pria", "up"])
