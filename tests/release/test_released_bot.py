"""`kinapa.bot`, as docs/bots.md gave it in every release."""

import inspect
from random import Random
from typing import get_args, get_type_hints

import pytest

from kinapa import bot
from tests.release.recordings import RELEASES

PARAMETERS = {
    "Ask": "number raised=()",
    "Draw": "seat card=None",
    "Give": "card",
    "Flip": "index",
    "Crown": "seat player=None",
    "Question": "number raised seats",
    "View": "phase emperor winner seats objects events",
    "View.seat_of": "self player",
    "Bot": "player rng",
    "Bot.see": "self view",
    "Bot.move": "self view legal",
    "Bot.answer": "self view question",
    "number_of": "card",
    "twin": "card",
    "object_for": "number",
}


def item_type(field):
    return get_args(get_type_hints(bot.View)[field])[0]


@pytest.mark.parametrize("name", PARAMETERS)
def test_a_call_takes_the_same_arguments(name):
    owner, _, member = name.partition(".")
    assert owner in bot.__all__
    target = getattr(getattr(bot, owner), member) if member else getattr(bot, owner)
    parameters = inspect.signature(target).parameters.values()
    spelled = [str(p.replace(annotation=p.empty)) for p in parameters]
    released = PARAMETERS[name].split()
    assert spelled[: len(released)] == released
    assert all("=" in added for added in spelled[len(released) :])


@pytest.mark.parametrize("release", RELEASES)
def test_the_classes_of_moves_and_events(release):
    schema = release.load("wire.json")  # its structs have the release's names and attributes
    assert {kind.__name__ for kind in get_args(bot.Move)} == {
        "Ask",
        "Draw",
        "Give",
        "Flip",
        "Crown",
    }
    events = {kind.__name__: kind for kind in get_args(item_type("events"))}
    assert events.keys() == set(schema["View"]["fields"][5][1]["list"]["union"])
    parts = {"SeatView": item_type("seats"), "ObjectView": item_type("objects")}
    for name, kind in (events | parts).items():
        assert {field[0] for field in schema[name]["fields"]} <= set(dir(kind))


def test_the_helpers():
    assert (bot.number_of("7a"), bot.twin("7a"), bot.object_for(7)) == (7, "7s", "7-8")
    assert bot.Ask(7) in {bot.Ask(7, ())}


def test_a_bot_needs_only_two_methods():
    assert bot.Bot.__abstractmethods__ == {"move", "answer"}
    rng = Random()
    mine = type("Mine", (bot.Bot,), {"move": None, "answer": None})(2, rng)
    assert (mine.player, mine.rng) == (2, rng)
