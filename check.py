"""Lint, type-check and test a clone: `python check.py [pytest's arguments]`."""

# Python 2.7 must be able to parse this file, to say what is needed.
import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Kinapa needs Python 3.11 or later, and this is " + sys.version.split()[0] + ".")

import os
import shutil
import subprocess

from scripts.environment import ROOT, WINDOWS, prepare


def link_packages():
    """mypy cannot follow `package-dir`, so lay the folders out under their installed names."""
    package = ROOT / ".typing" / "kinapa"
    shutil.rmtree(package, ignore_errors=True)
    package.mkdir(parents=True, exist_ok=True)
    for name in ("engine", "protocol", "storage", "server", "client"):
        if WINDOWS:  # where links need a privilege
            shutil.copytree(ROOT / name, package / name, dirs_exist_ok=True)
        else:
            (package / name).symlink_to("../../" + name)


def passes(python, step):
    sys.stdout.write("== " + " ".join(step) + "\n")
    sys.stdout.flush()
    return subprocess.call([python, "-m"] + step, cwd=ROOT) == 0  # noqa: RUF005


def main():
    python = prepare(dev=True)
    link_packages()
    os.environ["KINAPA_DISCOVERY"] = "off"
    steps = [
        ["ruff", "check", "."],
        ["ruff", "format", "--check", "."],
        ["mypy"],
        ["pytest", "-n", "5", "--dist", "worksteal"] + sys.argv[1:],  # noqa: RUF005
    ]
    failed = [" ".join(step) for step in steps if not passes(python, step)]
    if failed:
        sys.exit("Failed: " + "; ".join(failed))
    print("All checks passed.")


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
