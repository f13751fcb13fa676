"""Kinapa for the terminal. Every module is private unless the docs list it."""

import os

__version__ = "1.2.0"

# In a clone, the subpackages are beside this folder. Python 2.7 reads this too, so no pathlib.
if not os.path.isdir(os.path.join(__path__[0], "engine")):  # noqa: PTH112, PTH118, SIM102
    if os.path.isfile(os.path.join(__path__[0], os.pardir, "play.py")):  # noqa: PTH113, PTH118
        __path__.append(os.path.dirname(os.path.abspath(__path__[0])))  # noqa: PTH100, PTH120
