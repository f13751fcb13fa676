"""Copied into `.venv` as the package `kinapa`, to import the real one from the clone around it.

pip's own link is a `.pth` file with an absolute path. That breaks when the clone moves, and Python
skips it when it is hidden, as iCloud makes it.
"""

import sys
from importlib.machinery import PathFinder
from importlib.util import module_from_spec
from pathlib import Path

spec = PathFinder.find_spec("kinapa", [str(Path(sys.prefix).parent)])
if not spec or not spec.loader:
    raise ImportError(f"{sys.prefix} is no longer in a clone of Kinapa")
sys.modules["kinapa"] = module_from_spec(spec)
spec.loader.exec_module(sys.modules["kinapa"])
