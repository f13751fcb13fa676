"""Bots react seldom, outside counts, and to nothing that is hidden."""

from types import SimpleNamespace

from kinapa.engine.record import replay
from kinapa.engine.view import public_view
from kinapa.protocol import messages
from kinapa.protocol.options import Options
from kinapa.server.table.game.bot_reactions import BotReactions
from tests.support.games import KINDS, random_game, twin_of
from tests.support.world import World


def heard_in_a_game(seed, pause):
    world = World(seed, players=4, bots=3, pause=pause, window=0.3)
    (ana,) = world.seat(1)
    ana.autoplay(world.rng, blindly=True)
    heard = []

    def hear(news):
        if isinstance(news, messages.Reaction):
            assert not world.game.counting and news.name != "Ana"
            heard.append(news)

    ana.session.listeners.append(hear)
    world.clock.run_until(lambda: ana.session.over, 7200)
    world.clock.advance(2)
    return len(heard), len(world.game.saved.moves)


def test_bots_react_seldom_and_never_in_a_count():
    reactions, moves = map(sum, zip(*(heard_in_a_game(s, 0.3) for s in range(4)), strict=True))
    assert 0 < reactions < moves / 8


def test_bots_do_not_react_without_pauses():
    assert not any(heard_in_a_game(seed, 0)[0] for seed in range(4))


def reactions_to(record):
    """With their times, if every player were a bot."""
    clock, sent = World().clock, []
    bots = [SimpleNamespace(name=name, is_bot=True) for name in record.players]
    game = SimpleNamespace(id="game", options=Options())
    reactions = BotReactions(clock, game, bots, lambda it: sent.append((clock.now(), it)))
    for step, state in enumerate(replay(record)):
        reactions.follow(public_view(state), step, 1)
        clock.advance(10)
    return sent


def test_twin_deals_bring_the_same_reactions_at_the_same_times():
    compared = 0
    for seed, kind in enumerate([*KINDS] * 3):
        record = random_game(kind, seed, moves=20)
        twin, sent = twin_of(record, None, seed, tries=20), reactions_to(record)
        assert reactions_to(twin) == sent
        compared += bool(sent) and twin != record
    assert compared
