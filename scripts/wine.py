"""Try Kinapa with Windows' Python, on Linux. It needs wine, micromamba and binutils.

python -m scripts.wine [--work FOLDER] [tests] [games] [readme] [standalone] [-- PYTEST'S ARGUMENTS]
"""

import argparse
import json
import os
import random
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from select import select
from typing import Any

import platformdirs

from scripts.environment import ROOT

PARTS = ("tests", "games", "readme", "standalone")
KINAPA = ("-P", "-m", "kinapa")
GAME_SECONDS = 120
# Wine 8 lacks this library, which cryptography imports for its one function.
FORWARDER = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
# Importing numpy calls a function that Wine 8 lacks, which would end the whole run.
WITHOUT_NUMPY = "--ignore=tests/engine/bots/test_trainer.py"
# Deno cannot reserve its memory under Wine 8.
CHECK_WITHOUT_DENO = "import check; check.main(without=['deno'])"


class Wine:
    """A Windows of its own in `work`, with a Python and a copy of this checkout."""

    def __init__(self, work: Path) -> None:
        self.work, self.clone = work, work / "clone"
        self.python = ["wine", str(work / "python" / "python.exe")]
        self.env = os.environ | {
            "WINEPREFIX": str(work / "prefix"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",  # no dialogues, no menus
            "LC_ALL": "C.UTF-8",  # Wine reads file names in the locale's encoding
            "CONDA_OVERRIDE_WIN": "10",
            "KINAPA_DISCOVERY": "off",
        }

    def passes(self, *command: object) -> bool:
        # Windows' Python cannot start on a Unix file as its output, but it can on a pipe.
        pipe = subprocess.PIPE
        with subprocess.Popen(
            list(map(str, command)),
            cwd=self.clone,
            env=self.env,
            stdin=pipe,
            stdout=pipe,
            stderr=subprocess.STDOUT,
        ) as process:
            assert process.stdin and process.stdout
            process.stdin.close()
            # Wine's own services may keep the pipe open after the command has ended.
            while (ready := select([process.stdout], [], [], 0.2)[0]) or process.poll() is None:
                if ready:
                    if not (chunk := os.read(process.stdout.fileno(), 4096)):
                        break
                    sys.stdout.buffer.write(chunk)
                    sys.stdout.flush()
        return process.returncode == 0

    def must(self, *command: object) -> None:
        if not self.passes(*command):
            sys.exit(f"This failed: {' '.join(map(str, command))}")

    def set_up(self) -> None:
        self._copy_checkout()
        python, stamp = self.work / "python", self.work / "installed.txt"
        if not (python / "python.exe").exists():
            self.must(
                "micromamba",
                "create",
                "--yes",
                "--quiet",
                "--platform=win-64",
                f"--prefix={python}",
                "--channel=conda-forge",
                "python=3.11",
            )
        # Packages for any system land in lib, which Windows would take for Lib.
        shutil.rmtree(python / "lib", ignore_errors=True)
        wanted = (ROOT / "pyproject.toml").read_text(encoding="utf-8")
        if stamp.exists() and stamp.read_text(encoding="utf-8") == wanted:
            return
        self.must("wine", "winecfg", "-v", "win10")
        library = self.work / "prefix/drive_c/windows/system32/bcryptprimitives.dll"
        if not library.exists():
            (exports := self.work / "forwarder.def").write_text(FORWARDER, encoding="ascii")
            self.must("ld", "-m", "i386pep", "--shared", "-e", "0", "-o", library, exports)
        self.must(*self.python, "-m", "ensurepip")
        tools = tomllib.loads(wanted)["project"]["optional-dependencies"]["dev"]
        for_tests = [tool for tool in tools if not tool.startswith(("mypy", "ruff"))]
        install = ["-m", "pip", "install", "--quiet", "--no-compile", "--no-warn-script-location"]
        self.must(*self.python, *install, "--editable", ".", *for_tests)
        stamp.write_text(wanted, encoding="utf-8")

    def _copy_checkout(self) -> None:
        """Windows' .venv must not meet Linux's."""
        listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
        names = os.fsdecode(subprocess.check_output(listing, cwd=ROOT)).split("\0")
        shutil.rmtree(self.clone, ignore_errors=True)
        for name in filter(lambda name: (ROOT / name).is_file(), names):
            (self.clone / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(ROOT / name, self.clone / name)


@contextmanager
def running(command: Sequence[str], wine: Wine, folder: str) -> Iterator[subprocess.Popen[str]]:
    """Interrupted at the end, or once a game should long be over."""
    pipe = subprocess.PIPE
    with subprocess.Popen(
        command,
        cwd=folder,
        env=wine.env,
        stdin=pipe,
        stdout=pipe,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        start_new_session=True,
    ) as process:

        def end() -> None:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGINT)
                with suppress(subprocess.TimeoutExpired):
                    process.wait(10)
                os.killpg(process.pid, signal.SIGKILL)

        watchdog = threading.Timer(GAME_SECONDS, end)
        watchdog.start()
        try:
            yield process
        finally:
            watchdog.cancel()
            end()


def game(title: str, server: Sequence[str], client: Sequence[str], wine: Wine) -> bool:
    """A whole game against three bots, over loopback, with accents in a name and in folders."""
    serve = [*server, "serve", "--bind=127.0.0.1", "--port=0", "--data-dir=hôte à part"]
    serve += ["--players=4", "--bots=3", "--window=0.05", "--pause=0", "--turn-time=0"]
    with tempfile.TemporaryDirectory() as folder, running(serve, wine, folder) as host:
        assert host.stdout
        said = next((line for line in host.stdout if line.startswith("listening on ")), "")
        if not said:
            print(f"{title}: the server did not start")
            return False
        join = [*client, "join", said.split()[-1], "--json", "--name=Zoé", "--data-dir=invitée"]
        with running(join, wine, folder) as guest:
            assert guest.stdin and guest.stdout
            chance = random.Random(0)
            for text in guest.stdout:
                line: Any = json.loads(text) if text.startswith("{") else {"type": "error"}
                if line["type"] == "error":
                    print(f"{title}: {text.strip()}")
                elif line["type"] == "position" and line["legal"]:
                    print(json.dumps(chance.choice(line["legal"])), file=guest.stdin, flush=True)
                elif line["type"] == "over":
                    record = line["record"]
                    print(f"{title}: {len(record['moves'])} moves by {record['players']}")
                    guest.stdin.close()
                    return "Zoé" in record["players"] and not line["abandoned"] and not guest.wait()
    print(f"{title}: the game did not end")
    return False


def games(windows: Sequence[str], wine: Wine) -> bool:
    linux = [sys.executable, *KINAPA]
    there = game("Linux server, Windows client", linux, windows, wine)
    return game("Windows server, Linux client", windows, linux, wine) and there


def passes(part: str, wine: Wine, for_pytest: list[str]) -> bool:
    print(f"== {part}", flush=True)
    if part == "tests":
        return wine.passes(*wine.python, "-m", "pytest", WITHOUT_NUMPY, *for_pytest)
    if part == "games":
        return games([*wine.python, *KINAPA], wine)
    if part == "readme":
        plays = wine.passes(*wine.python, "play.py", "--version")
        return plays and wine.passes(
            *wine.python, "-c", CHECK_WITHOUT_DENO, WITHOUT_NUMPY, *for_pytest
        )
    if not wine.passes(*wine.python, "-m", "scripts.standalone"):
        return False
    (ROOT / "dist").mkdir(exist_ok=True)
    built = shutil.copy(wine.clone / "dist" / "kinapa.exe", ROOT / "dist")
    print(f"Copied to {built}.")
    return games(["wine", str(built)], wine)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(PARTS)}; by default the first two")
    parser.add_argument("--work", type=Path, default=platformdirs.user_cache_path("kinapa-wine"))
    words = sys.argv[1:]
    cut = words.index("--") if "--" in words else len(words)
    args = parser.parse_args(words[:cut])
    if unknown := set(args.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    if missing := [tool for tool in ("wine", "micromamba", "ld", "git") if not shutil.which(tool)]:
        sys.exit(f"Install these first: {', '.join(missing)}.")
    wine = Wine(args.work.absolute())
    wine.set_up()
    if failed := [p for p in args.parts or PARTS[:2] if not passes(p, wine, words[cut + 1 :])]:
        sys.exit(f"Failed: {', '.join(failed)}")
    print("All passed under Wine.")


if __name__ == "__main__":
    main()
