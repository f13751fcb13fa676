"""Bots react now and then, to the public view alone, so that no reaction tells of their cards."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from kinapa.engine import events
from kinapa.engine.teams import partners_of
from kinapa.engine.view import View
from kinapa.protocol import durations
from kinapa.protocol.clock import Alarm, Clock
from kinapa.protocol.messages import Reaction, ReactionKind
from kinapa.server.state.member import Member
from kinapa.server.state.table import SavedGame

# For a moment: the odds of a reaction, that of the bot it happens to, and that of another bot.
_REACTIONS: dict[durations.MomentKind, tuple[float, ReactionKind | None, ReactionKind]] = {
    "liar": (0.5, "gasp", "laugh"),
    "lay": (0.3, "phew", "gasp"),
    "win": (0.7, None, "clap"),
    "flip": (0.3, None, "phew"),  # only a miss by a seat that is one pair from winning
}


class BotReactions:
    def __init__(
        self,
        clock: Clock,
        game: SavedGame,
        players: Sequence[Member],
        send: Callable[[Reaction], None],
    ) -> None:
        self._alarm, self._game, self._players, self._send = Alarm(clock), game, players, send

    def follow(self, public: View, step: int, pause: float) -> None:
        """Plans at most one reaction to a move, half-way through the moment of its cause."""
        self.cancel()
        bots = [player for player, member in enumerate(self._players) if member.is_bot]
        if not bots or not pause:
            return
        start, moments = 0.0, durations.moments(public)
        for (kind, event), length in zip(moments, durations.pauses_of(public, bots), strict=True):
            if kind in _REACTIONS and (kind != "flip" or _is_near_miss(public)):
                # A generator of its own, so that reactions do not change the game's draws.
                rng = Random(f"{self._game.id} {step} {kind}")
                odds, bot = _REACTIONS[kind][0], rng.choice(bots)
                seat = event.seat if isinstance(event, events.Demanded) else public.emperor
                chosen = self._choose(kind, bot, public.seats[seat].player)
                if chosen and rng.random() < odds:
                    send = partial(self._send, Reaction(self._players[bot].name, chosen))
                    self._alarm.after((start + length / 2) * pause, send)
            start += length

    def cancel(self) -> None:
        self._alarm.clear()

    def _choose(
        self, kind: durations.MomentKind, bot: int, subject: int | None
    ) -> ReactionKind | None:
        """A bot takes what happens to a partner as its own, but applauds their win."""
        _, own, others = _REACTIONS[kind]
        partners = partners_of(bot, len(self._players), self._game.options.teams)
        return own if subject == bot or (subject in partners and kind != "win") else others


def _is_near_miss(public: View) -> bool:
    laid = any(isinstance(event, events.Laid) for event in public.events)
    return bool(public.seats[public.emperor].pairs) and not laid
