"""The virtual environment that play.py and check.py make for themselves."""

import os
import shutil
import signal
import subprocess
import sys
import tomllib
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
WINDOWS = sys.platform == "win32"
PYTHON = VENV / ("Scripts/python.exe" if WINDOWS else "bin/python")
# Written last, so that an interrupted install is done again.
STAMP = VENV / "installed.txt"


def packages() -> dict[str, str]:
    """Each package's installed name, and its folder in the checkout."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    folders: dict[str, str] = project["tool"]["setuptools"]["package-dir"]
    return folders


def lay_out(target: Path) -> None:
    """Copy the source as it is installed. Neither mypy nor import-linter follows `package-dir`."""
    shutil.rmtree(target / "kinapa", ignore_errors=True)
    for name, folder in packages().items():
        place = target.joinpath(*name.split("."))
        shutil.copytree(ROOT / folder, place, ignore=shutil.ignore_patterns("__pycache__"))


def prepare(dev: bool = False) -> str:
    """Install the checkout unless that is already done, and give the Python to run it with."""
    try:
        stamped = STAMP.read_bytes() if STAMP.exists() and PYTHON.exists() else None
        if stamped not in (_stamp(dev), _stamp(dev=True)):
            _install(dev)
    except OSError as error:
        sys.exit(f"Could not set up {VENV}: {error}. Use a clone that you can write to.")
    except KeyboardInterrupt:
        print("Interrupted. Run the same command to finish the set-up.", file=sys.stderr)
        sys.exit(130)
    return str(PYTHON)


def become(command: list[str]) -> NoReturn:
    """Hand the terminal, the signals and the exit status over to a command."""
    if not WINDOWS:
        os.execv(command[0], command)
    # Windows has no real exec. The console sends Ctrl-C to the child too, which decides.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


def _stamp(dev: bool) -> bytes:
    # An editable install points at the checkout, so moving that calls for a new one.
    return f"{ROOT!a} dev={dev}\n".encode() + (ROOT / "pyproject.toml").read_bytes()


def _install(dev: bool) -> None:
    print(f"Installing Kinapa in {VENV}. Later starts skip this.", file=sys.stderr, flush=True)
    STAMP.unlink(missing_ok=True)
    pip = [str(PYTHON), "-m", "pip", "--disable-pip-version-check"]
    usable = PYTHON.exists() and subprocess.run([*pip, "-V"], capture_output=True).returncode == 0
    if not usable:
        _run(
            [sys.executable, "-m", "venv", "--clear", str(VENV)],
            f"Python could not make {VENV}: see above. "
            "On Debian or Ubuntu, install the python3-venv package and try again.",
        )
    _run(
        [*pip, "install", "--quiet", "--editable", ".[dev]" if dev else "."],
        "pip could not install what Kinapa needs: see above. "
        "Check the internet connection and try again.",
    )
    STAMP.write_bytes(_stamp(dev))


def _run(command: list[str], advice: str) -> None:
    # Standard input and output are the game's, which a script may be talking to.
    if subprocess.call(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit(advice)
