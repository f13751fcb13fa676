"""Play from a clone: `python play.py [kinapa's arguments]`. It installs itself on first use."""

# Python 2.7 must be able to parse this file, to say what is needed.
import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Kinapa needs Python 3.11 or later, and this is " + sys.version.split()[0] + ".")

import os

from scripts.environment import become, prepare

if __name__ == "__main__":
    os.environ["KINAPA_LAUNCHER"] = "play.py"  # the lobby tells others what to type
    # Without -P, a folder called kinapa in the working directory would hide the package.
    become([prepare(), "-P", "-m", "kinapa"] + sys.argv[1:])  # noqa: RUF005
