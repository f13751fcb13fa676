"""What Windows is known to do, played back on any system."""

import asyncio

import pytest

from kinapa.client.net.connection import routing_fault
from kinapa.launch.loop import run_loop


@pytest.mark.parametrize(("number", "code"), [(10051, "no_network"), (10065, "no_route")])
def test_unreachable_is_named(number, code):
    assert routing_fault(number, "win32") == code


def test_the_systems_default_loop_is_not_used(monkeypatch):
    async def loop():
        return asyncio.get_running_loop()

    monkeypatch.setattr(asyncio.events, "new_event_loop", None)
    assert isinstance(run_loop(loop()), asyncio.SelectorEventLoop)
