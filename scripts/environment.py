"""The virtual environment that play.py and check.py make for themselves."""

import ast
import os
import shutil
import signal
import subprocess
import sys
import sysconfig
import tomllib
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
WINDOWS = sys.platform == "win32"
PYTHON = VENV / ("Scripts/python.exe" if WINDOWS else "bin/python")
PIP = [str(PYTHON), "-m", "pip", "--disable-pip-version-check"]
_ASK = """import sys, sysconfig
print(ascii([sysconfig.get_path('purelib'), sys.implementation.cache_tag]))"""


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
        stamp = _stamp_file()
        stamped = stamp.read_bytes() if stamp and stamp.exists() else None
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
    sources = (ROOT / "pyproject.toml", ROOT / "scripts/clone_import.py")
    return f"dev={dev}\n".encode() + b"".join(path.read_bytes() for path in sources)


def _stamp_file() -> Path | None:
    """Named after the Python that .venv runs today, which an upgrade changes. None if none runs."""
    try:
        if PYTHON.samefile(sys.executable):  # which saves starting it
            site = sysconfig.get_path("purelib", "venv", {"base": str(VENV)})
            tag = sys.implementation.cache_tag
        else:
            said = subprocess.run([PYTHON, "-I", "-c", _ASK], capture_output=True, check=True)
            site, tag = ast.literal_eval(said.stdout.decode().splitlines()[-1])
    except (OSError, subprocess.CalledProcessError):
        return None
    return Path(site, "kinapa", f"installed.{tag}.txt")


def _install(dev: bool) -> None:
    print(f"Installing Kinapa in {VENV}. Later starts skip this.", file=sys.stderr, flush=True)
    stamp = _stamp_file()
    for_another_python = stamp and not stamp.exists() and any(stamp.parent.glob("installed.*"))
    if stamp and not for_another_python and _succeeds([*PIP, "-V"]):
        _fill(dev)
        return
    old = VENV.with_name(".venv-old")
    shutil.rmtree(old, ignore_errors=True)
    if VENV.exists():
        VENV.rename(old)
    try:
        _run(
            [sys.executable, "-m", "venv", str(VENV)],
            f"Python could not make {VENV}: see above. "
            "On Debian or Ubuntu, install the python3-venv package and try again.",
        )
        _fill(dev)
    except BaseException:
        if old.exists():  # it still works with the Python that made it
            shutil.rmtree(VENV, ignore_errors=True)
            old.rename(VENV)
        raise
    shutil.rmtree(old, ignore_errors=True)


def _fill(dev: bool) -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    needs = project["dependencies"] + (project["optional-dependencies"]["dev"] if dev else [])
    if not _succeeds([*PIP, "install", "--no-index", *needs]):  # all there, so no network is needed
        _run(
            [*PIP, "install", "--quiet", "--editable", ".[dev]" if dev else "."],
            "pip could not install what Kinapa needs: see above. "
            "Check the internet connection and try again.",
        )
    if not (stamp := _stamp_file()):
        sys.exit(f"{PYTHON} does not start. Delete {VENV} and try again.")
    stamp.parent.mkdir(exist_ok=True)
    shutil.copyfile(ROOT / "scripts/clone_import.py", stamp.with_name("__init__.py"))
    stamp.write_bytes(_stamp(dev))  # last, so that an interrupted install is done again


def _succeeds(command: list[str]) -> bool:
    return not subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True).returncode


def _run(command: list[str], advice: str) -> None:
    # Standard input and output are the game's, which a script may be talking to.
    if subprocess.call(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit(advice)
