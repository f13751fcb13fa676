"""Computer players. They get a player's views and nothing else."""

from kinapa.engine.bots.base import Bot as Bot
from kinapa.engine.bots.base import seat_bot as seat_bot
from kinapa.engine.bots.easy import Easy
from kinapa.engine.bots.hard import Hard
from kinapa.engine.bots.normal import Normal as Normal

LEVELS: dict[str, type[Bot]] = {"easy": Easy, "normal": Normal, "hard": Hard}
