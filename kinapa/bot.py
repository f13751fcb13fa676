"""All that a bot of your own needs. This module is public and stable: see docs/bots.md."""

from kinapa.engine.bots.base import Bot
from kinapa.engine.cards import number_of, object_for, twin
from kinapa.engine.legal import Question
from kinapa.engine.moves import Ask, Crown, Draw, Flip, Give, Move
from kinapa.engine.view import View

__all__ = [
    "Ask",
    "Bot",
    "Crown",
    "Draw",
    "Flip",
    "Give",
    "Move",
    "Question",
    "View",
    "number_of",
    "object_for",
    "twin",
]
