"""Lint, type-check and test a clone: `python check.py [pytest's arguments]`."""

# Python 2.7 must be able to parse this file, to say what is needed.
import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Kinapa needs Python 3.11 or later, and this is " + sys.version.split()[0] + ".")

import os
import subprocess

from scripts.browser import NO_BROWSER, find_browser
from scripts.environment import ROOT, lay_out, prepare

INSTALLED = ROOT / ".typing"
PAGE = "client/web/page"


def passes(python, step):
    sys.stdout.write("== " + " ".join(step) + "\n")
    sys.stdout.flush()
    return subprocess.call([python, "-m"] + step, cwd=ROOT) == 0  # noqa: RUF005


def main(without=()):
    """`without` names tools that cannot run here, as scripts/wine.py needs."""
    python = prepare(dev=True)
    lay_out(INSTALLED)
    os.environ["KINAPA_DISCOVERY"] = "off"
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Otherwise each worker compiles all the tests.
    os.environ["DENO_NO_UPDATE_CHECK"] = "1"
    modules = sorted(PAGE + "/" + path.name for path in (ROOT / PAGE).glob("*.js"))
    steps = [
        ["ruff", "check", "."],
        ["ruff", "format", "--check", "."],
        ["mypy"],
        ["mypy", "--platform=linux", "scripts"],  # Several of them run on Linux alone.
        ["scripts.imports"],
        ["deno", "lint"],
        ["deno", "fmt", "--check"],
        ["deno", "check", "--quiet"] + modules,  # noqa: RUF005
        ["pytest", "-n", "4", "--dist", "worksteal"] + sys.argv[1:],  # noqa: RUF005
    ]
    failed = [
        " ".join(step) for step in steps if step[0] not in without and not passes(python, step)
    ]
    browser = find_browser()
    if not browser:
        print("The page was NOT tested in a browser. " + NO_BROWSER)
    if failed:
        sys.exit("Failed: " + "; ".join(failed))
    print("All checks passed." if browser else "All the other checks passed.")


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
