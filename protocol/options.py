"""How a table plays. docs/architecture.md says how to add an option."""

from collections.abc import Container
from typing import Any

import msgspec
from msgspec.structs import replace

from kinapa.engine.bots import LEVELS
from kinapa.engine.refusal import Refusal
from kinapa.engine.setup import MAX_PLAYERS, MIN_PLAYERS, has_dummy
from kinapa.protocol import limits
from kinapa.protocol.text import clean_name

DEFAULT_TABLE = "main"
USUAL_WINS = USUAL_ROUNDS = 3
SMALLEST_PARTY = 5
FEWEST_FOR_TEAMS = 3  # A bot then makes the fourth.
# What switching `first_game` on does to the other options, which stay free to be changed.
FIRST_GAME: dict[str, Any] = {"window": 7.0, "memory_aid": True, "turn_time": 0.0}


class Options(msgspec.Struct, frozen=True, omit_defaults=True):
    players: int | None = None  # the game starts by itself once so many are seated
    bots: int = 0
    bot_level: str = "normal"
    dummy: bool = False
    window: float = 3.0
    pause: float = 2.0
    turn_time: float = 30.0
    memory_aid: bool = False
    code: str = ""
    wins: int = 0  # that end the match
    minutes: float = 0.0  # after which the match ends with the game under way
    party: bool = False
    rounds: int = 0  # before a party's final
    league: str = ""
    # Releases 1.0 and 1.1 know only the options above.
    first_game: bool = False  # the table is set up for beginners
    teams: bool = False

    @property
    def rounds_needed(self) -> int:
        return self.rounds or (0 if self.minutes else USUAL_ROUNDS)

    @property
    def wins_needed(self) -> int:
        return self.wins or (0 if self.minutes else USUAL_WINS)

    @property
    def capacity(self) -> int:
        if self.party:
            return limits.PARTY_PLAYERS
        seats = self.players or MAX_PLAYERS
        return seats + seats % 2 if self.teams else seats


# Each later option is a feature of its own, so that each end knows which ones the other has.
_LATER = Options.__struct_fields__[Options.__struct_fields__.index("league") + 1 :]
OPTION_FEATURES = {name: f"option:{name}" for name in _LATER}


def knows_option(features: Container[str], name: str) -> bool:
    return name not in OPTION_FEATURES or OPTION_FEATURES[name] in features


def with_unknown_kept(sent: Options, current: Options, features: Container[str]) -> Options:
    """Gives the options that a client sent, and the current value of each that it does not know."""
    unknown = (name for name in OPTION_FEATURES if not knows_option(features, name))
    return replace(sent, **{name: getattr(current, name) for name in unknown})


def checked(options: Options) -> Options:
    """The options with their text cleaned, or the first thing wrong with them."""
    if options.teams:
        _check_teams(options)
    if options.players is not None and options.party:
        _within("players", options.players, SMALLEST_PARTY, limits.PARTY_PLAYERS)
    elif options.players is not None:
        _within("players", options.players, MIN_PLAYERS, MAX_PLAYERS)
        if options.dummy and not has_dummy(options.players, wanted=True):
            raise Refusal("dummy_misfit", count=options.players)
    _within("bots", options.bots, 0, options.capacity - 1)
    if options.bot_level not in LEVELS:
        raise Refusal("bot_level", levels=", ".join(LEVELS))
    if not options.window > 0:
        raise Refusal("window_not_positive")
    _within("window", options.window, 0, limits.LONGEST_SECONDS)
    _within("pause", options.pause, 0, limits.LONGEST_SECONDS)
    _within("turn-time", options.turn_time, 0, limits.LONGEST_SECONDS)
    _within("wins", options.wins, 0, 99)
    _within("minutes", options.minutes, 0, limits.LONGEST_SECONDS // 60)
    _within("rounds", options.rounds, 0, 99)
    code, league = (text and clean_name(text) for text in (options.code, options.league))
    return replace(options, code=code, league=league)


def _check_teams(options: Options) -> None:
    """A released client may ask for any of these, and shows the text since it lacks the code."""
    if options.dummy:
        text = "Teams cannot be combined with the dummy."
        raise Refusal("said", text=text, exactly="teams_with_dummy")
    if options.party:
        text = "Teams cannot be combined with a party."
        raise Refusal("said", text=text, exactly="teams_with_party")
    if options.players is not None and MIN_PLAYERS <= options.players < FEWEST_FOR_TEAMS:
        text = "Teams need three players or more, bots included."
        raise Refusal("said", text=text, exactly="teams_too_small")


def _within(option: str, value: float, least: int, most: int) -> None:
    if not least <= value <= most:  # NaN fails too
        raise Refusal("option_range", option=option, least=least, most=most)
