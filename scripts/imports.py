"""Check that imports run one way, by the contracts in pyproject.toml.

python -m scripts.imports [FOLDER]

FOLDER has the source laid out as installed. By default it is a fresh copy of this checkout.
"""

import contextlib
import sys
import tempfile
from pathlib import Path

from importlinter.cli import lint_imports

from scripts.environment import ROOT, lay_out


def check(folder: Path) -> int:
    with contextlib.chdir(folder):  # or it finds the checkout's `kinapa`, which lacks the others
        return lint_imports(str(ROOT / "pyproject.toml"), no_cache=True, no_logo=True)


def main() -> int:
    if sys.argv[1:]:
        return check(Path(sys.argv[1]))
    with tempfile.TemporaryDirectory() as folder:
        lay_out(Path(folder))
        return check(Path(folder))


if __name__ == "__main__":
    sys.exit(main())
