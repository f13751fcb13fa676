"""Only what both ends name is used or offered."""

import pytest

from kinapa.engine.refusal import Refusal
from kinapa.protocol import messages
from tests.support.world import World


@pytest.fixture
def chat_is_new(monkeypatch):
    """As if chat had come after the first release. Gives the way to say who has it."""
    for kind in (messages.Say, messages.Chat):
        monkeypatch.setattr(kind, "feature", "chat")
    return lambda has: monkeypatch.setattr(messages, "FEATURES", ("chat",) if has else ())


def test_a_client_is_not_sent_what_it_did_not_name(chat_is_new):
    world = World()
    chat_is_new(False)
    old = world.join("Ana", settle=0)
    chat_is_new(True)
    new = world.join("Bo")
    new.session.say("hello")
    world.settle()
    assert (len(new.received(messages.Chat)), old.received(messages.Chat)) == (1, [])


def test_a_server_is_not_asked_for_what_it_did_not_name(chat_is_new):
    chat_is_new(False)
    client = World().join("Ana")
    chat_is_new(True)
    with pytest.raises(Refusal, match="server_lacks"):
        client.session.say("hello")
