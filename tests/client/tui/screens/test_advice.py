"""The advice after a game, by its key."""

from tests.support.screen import sit
from tests.support.world import World


def test_one_key_gives_advice_once_the_game_is_over():
    world = World(1, players=4, bots=3, pause=0, turn_time=1, window=0.5)
    ana = sit(world, "Ana")
    (offer,) = (it for it in ana.presenter.description.commands if it.name == "advice")
    assert offer.closed and not offer.key
    ana.wait_for("who lied?", within=2000)
    ana.look()
    ana.press("a")
    assert "Your choice: " in ana.words and "The hard bot's choice: " in ana.words
