"""Asking whether a folder is served disturbs nobody, and releases see each other's locks."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event

import pytest
from filelock import FileLock, Timeout

from kinapa.engine.refusal import Refusal
from kinapa.storage.run_files import claim, is_served, refuse_if_served

RELEASED_LOCKS = {"server": "server.lock", "ssh": "gateway.lock", "web": "web.lock"}


@contextmanager
def being_asked(folder):
    """Threads will do, since each attempt opens the lock's file anew, as a process would."""
    done = Event()

    def ask():
        while not done.wait(0.0002):
            is_served(folder)

    with ThreadPoolExecutor() as pool:
        askers = [pool.submit(ask) for _ in range(3)]
        try:
            yield
        finally:
            done.set()
        for asker in askers:
            asker.result()


def test_askers_never_see_each_other(tmp_path):
    with being_asked(tmp_path):
        assert sum(is_served(tmp_path) for _ in range(300)) == 0


def test_askers_never_make_a_claim_fail(tmp_path):
    with being_asked(tmp_path):
        for _ in range(200):
            lock = claim(tmp_path, timeout=0)
            assert is_served(tmp_path)
            lock.release()


@pytest.mark.parametrize("role", RELEASED_LOCKS)
def test_a_released_holder_is_seen(tmp_path, role):
    with FileLock(tmp_path / RELEASED_LOCKS[role]):
        assert [other for other in RELEASED_LOCKS if is_served(tmp_path, other)] == [role]
        with pytest.raises(Refusal, match="already_serving"):
            claim(tmp_path, 0, role)
    assert not is_served(tmp_path, role)


@pytest.mark.parametrize("role", RELEASED_LOCKS)
def test_a_released_asker_sees_our_holder(tmp_path, role):
    with claim(tmp_path, 0, role), pytest.raises(Timeout):
        FileLock(tmp_path / RELEASED_LOCKS[role]).acquire(timeout=0)


def test_only_a_served_folder_is_refused(tmp_path):
    refuse_if_served(tmp_path, timeout=0)
    with claim(tmp_path, 0), pytest.raises(Refusal, match="already_serving"):
        refuse_if_served(tmp_path, timeout=0)
