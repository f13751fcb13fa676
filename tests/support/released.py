"""Each release's own code, taken from git and imported under another name, beside today's."""

import functools
import importlib
import io
import re
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path
from types import SimpleNamespace

from scripts.environment import ROOT

COMMITS = {"1.0": "419cd03", "1.1": "eb35511"}
TODAY = "today"
NO_HISTORY = "the releases' code is read from git's history, which this copy lacks"

_PARTS = {
    "Address": "protocol.address",
    "Change": "client.session",
    "Frames": "protocol.framing",
    "Normal": "engine.bots",
    "Options": "protocol.options",
    "Question": "engine.legal",
    "Session": "client.session",
    "decode_report": "protocol.codec",
    "encode": "protocol.codec",
}
_SERVER_PARTS = {"Services": "server.services", "Store": "server.store", "Tables": "server.tables"}
_FOLDERS = "engine", "protocol", "storage", "server", "client"
_unpacked = tempfile.TemporaryDirectory(prefix="kinapa-releases-")


@functools.cache
def has_history():
    command = ["git", "-C", ROOT, "rev-list", "--max-count=0", *COMMITS.values()]
    try:
        return subprocess.run(command, capture_output=True).returncode == 0
    except OSError:
        return False


@functools.cache
def code_of(release):
    """The classes and functions that a simulated laptop is made of."""
    package = "kinapa" if release == TODAY else _unpack(release)
    parts = _PARTS | (_SERVER_PARTS if release != "1.0" else {})
    found = {
        name: getattr(importlib.import_module(f"{package}.{module}"), name)
        for name, module in parts.items()
    }
    session = importlib.import_module(f"{package}.client.session")
    found["JoinDetails"] = getattr(session, "JoinDetails", None) or session.Ticket
    if release == "1.1":
        found["Follower"] = importlib.import_module(f"{package}.client.net.follower").Follower
    messages = importlib.import_module(f"{package}.protocol.messages")
    return SimpleNamespace(release=release, messages=messages, **found)


def _unpack(release):
    package = "kinapa_" + release.replace(".", "_")
    target = Path(_unpacked.name, package)
    archive = subprocess.check_output(["git", "-C", ROOT, "archive", COMMITS[release]])
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        for file in files:
            if file.isfile() and file.name.startswith(_FOLDERS):
                data = files.extractfile(file).read()
                if file.name.endswith(".py"):
                    data = re.sub(rb"\b(from|import) kinapa\b", rb"\1 " + package.encode(), data)
                (target / file.name).parent.mkdir(parents=True, exist_ok=True)
                (target / file.name).write_bytes(data)
    (target / "__init__.py").write_text('__version__ = "1.0.0"\n')
    if _unpacked.name not in sys.path:
        sys.path.append(_unpacked.name)
    importlib.invalidate_caches()
    return package
