"""Build one executable that needs neither Python nor the internet, for the system this runs on.

python -m scripts.standalone [--output FOLDER] [--zip]
"""

import argparse
import contextlib
import json
import os
import platform
import shutil
import signal
import subprocess
import sys
import tempfile
import zipfile
from http.client import HTTPConnection
from pathlib import Path

from scripts.environment import ROOT, WINDOWS, packages

GAME_SECONDS = 300

# A player's bot may import these, though Kinapa itself might not.
FOR_BOTS = (
    "array",
    "bisect",
    "cmath",
    "copy",
    "csv",
    "dataclasses",
    "decimal",
    "fractions",
    "graphlib",
    "heapq",
    "pickle",
    "pprint",
    "statistics",
    "string",
)


def copy_sources(target: Path) -> None:
    """setuptools builds inside the folder that it is given, and ships what it left last time."""
    for name in packages().values():
        shutil.copytree(ROOT / name, target / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, target)


def build(output: Path, work: Path) -> Path:
    """PyInstaller cannot follow an editable install of several folders, so it gets a real one."""
    python = work / "venv" / ("Scripts/python.exe" if WINDOWS else "bin/python")
    copy_sources(work / "source")
    start = shutil.copy(ROOT / "kinapa" / "__main__.py", work / "start.py")
    env = os.environ | {"KINAPA_DISCOVERY": "off"}
    # conda keeps OpenSSL and SQLite here, where PyInstaller looks only if PATH says so.
    if WINDOWS and (libraries := Path(sys.base_prefix, "Library", "bin")).is_dir():
        env["PATH"] = f"{libraries}{os.pathsep}{env.get('PATH', '')}"

    def run(step: str, *command: object) -> None:
        print(f"== {step}", flush=True)
        if subprocess.call(list(map(str, command)), cwd=work, env=env, stdin=subprocess.DEVNULL):
            sys.exit(f"This step failed: {step}. See above.")

    run("make an environment", sys.executable, "-m", "venv", work / "venv")
    run(
        "install Kinapa and PyInstaller",
        python,
        "-m",
        "pip",
        "--disable-pip-version-check",
        "install",
        "--quiet",
        "--no-compile",
        work / "source",
        "pyinstaller>=6.10,<7",
    )
    run(
        "pack",
        python,
        "-m",
        "PyInstaller",
        "--onefile",
        "--console",
        "--name=kinapa",
        "--noconfirm",
        "--noupx",
        "--log-level=WARN",
        f"--distpath={output}",
        # Commands are imported by name, and zeroconf's compiled modules import each other.
        "--collect-submodules=kinapa",
        "--collect-data=kinapa",  # French, and the page
        "--collect-submodules=zeroconf",
        "--collect-submodules=wakepy",
        "--collect-all=confusable_homoglyphs",
        *(f"--hidden-import={name}" for name in FOR_BOTS),
        "--exclude-module=tkinter",
        "--exclude-module=setuptools",
        # The executable ignores PYTHONHASHSEED, by which the arena makes its results repeat.
        "--python-option=hash_seed=0",
        start,
    )
    executable = output / ("kinapa.exe" if WINDOWS else "kinapa")
    env["PATH"] = os.defpath
    for command in ("ladder", "discover"):  # between them, they load French, SQLite and OpenSSL
        run(f"try {command}", executable, command, "--lang=fr", "--data-dir=data")
    print("== try the page, and play a game", flush=True)
    try_server(executable, work / "data", env)
    return executable


def try_server(executable: Path, folder: Path, env: dict[str, str]) -> None:
    """The gateway is imported late and reads files, so only running it shows that it was packed."""
    local = "--bind=127.0.0.1", "--port=0", "--web-port=0", "--lang=en"
    table = "--players=4", "--bots=3", "--bot-level=hard", "--window=0.05", "--pause=0"
    command = [str(executable), "serve", *local, *table, f"--data-dir={folder}"]
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        try:
            listening, line = server.stdout.readline(), server.stdout.readline()
            if not line.startswith("web on "):
                sys.exit("The executable's gateway did not start. See above.")
            for path in ("/", "/art.svg"):
                with contextlib.closing(HTTPConnection(line.split()[-1], timeout=30)) as link:
                    link.request("GET", path, headers={"Accept-Encoding": "gzip"})
                    if link.getresponse().status != 200:
                        sys.exit(f"The executable does not serve {path}.")
            try_game(executable, listening.split()[-1], folder.with_name("player"), env)
        finally:
            # The process that was started only unpacks; on Windows it passes no signal on.
            for name in ("web.json", "server.json"):
                with contextlib.suppress(OSError):
                    os.kill(json.loads((folder / name).read_bytes())["pid"], signal.SIGTERM)
            server.terminate()


def try_game(executable: Path, address: str, folder: Path, env: dict[str, str]) -> None:
    """A second copy joins over TLS, plays a whole game, and must then find it in its history."""
    where = f"--data-dir={folder}"
    join = [str(executable), "join", address, "--bot=normal", "--games=1", where]
    if subprocess.call(join, env=env, stdin=subprocess.DEVNULL, timeout=GAME_SECONDS):
        sys.exit("The executable did not play its game. See above.")
    history = subprocess.check_output([str(executable), "history", "--json", where], env=env)
    if not history or json.loads(history)["winner"] is None:
        sys.exit("The executable's game did not end with a winner.")


def zipped(executable: Path) -> Path:
    """A bare download would lose the right to run it, which a zip keeps."""
    system = {"darwin": "macos", "win32": "windows"}.get(sys.platform, sys.platform)
    path = executable.with_name(f"kinapa-{system}-{platform.machine().lower()}.zip")
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(executable, executable.name)
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--output", type=Path, default=ROOT / "dist", metavar="FOLDER")
    parser.add_argument("--zip", action="store_true", help="also pack it, for a download")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="kinapa-", ignore_cleanup_errors=True) as work:
        executable = build(given.output.absolute(), Path(work))
    print(f"Built {executable} ({executable.stat().st_size / 1e6:.0f} MB).")
    if given.zip:
        print(f"Packed it as {zipped(executable)}.")


if __name__ == "__main__":
    main()
