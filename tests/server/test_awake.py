import contextlib
import queue

import wakepy

from kinapa.server.awake import CHECK_EVERY, stay_awake
from tests.support.clock import FakeClock


def test_the_machine_is_held_once_for_each_visit(monkeypatch):
    clock, visitors, calls = FakeClock(), [], queue.Queue()

    @contextlib.contextmanager
    def running(on_fail):
        calls.put("held")
        yield
        calls.put("released")

    monkeypatch.setattr(wakepy.keep, "running", running)
    stay_awake(clock, lambda: bool(visitors))
    for _ in range(2):
        visitors.append("Bo")
        clock.advance(3 * CHECK_EVERY)
        assert calls.get(timeout=30) == "held"
        visitors.clear()
        clock.advance(3 * CHECK_EVERY)
        assert calls.get(timeout=30) == "released"
    assert calls.empty()
