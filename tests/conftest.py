import gc

import pytest

from tests.support.processes import Programs


@pytest.fixture(autouse=True)
def quiet_and_english(monkeypatch):
    """No test announces itself on the network, or depends on its reader's language."""
    monkeypatch.setenv("KINAPA_DISCOVERY", "off")
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setenv("LANG", "en_US.UTF-8")
    monkeypatch.setenv("PYTHONUTF8", "1")  # that locale may not be installed
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)  # or each process compiles anew
    for name in ("LC_ALL", "LC_MESSAGES", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def programs(tmp_path, monkeypatch):
    """Starts real processes, whose deals are seeded, and ends them all with the test."""
    programs = Programs(tmp_path)
    monkeypatch.setenv("PYTHONPATH", programs.python_path)  # for those in a terminal too
    yield programs
    programs.close()


def pytest_collection_finish():
    """The tests make short-lived objects by the million, and need not search pytest's own too."""
    gc.freeze()
    gc.set_threshold(50_000)
