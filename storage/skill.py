"""A game moves its players' skill by Weng and Lin's Plackett-Luce rule (2011, algorithm 4).

Every member of a league must get the same figures in every release, and ten thousand games must
take well under a second. A general library promises neither. The tests compare it with openskill.
"""

import math
from collections.abc import Sequence

import msgspec

_LUCK = (25 / 6) ** 2  # the variance of a performance about the skill
_DRIFT = (25 / 300) ** 2  # This is added before each game, so that a rating can always move.
_LEAST_KEPT = 0.0001  # the smallest share of a variance that one game leaves


class Skill(msgspec.Struct):
    mean: float = 25.0
    variance: float = (25 / 3) ** 2


def rate(places: Sequence[Sequence[Skill]]) -> None:
    """This updates the skills in place. Each place, best first, holds those who tied for it."""
    skills = [skill for place in places for skill in place]
    scale = math.sqrt(sum([skill.variance for skill in skills]) + len(skills) * (_DRIFT + _LUCK))
    strengths = [[math.exp(skill.mean / scale) for skill in place] for place in places]
    remaining, first, second = sum(map(sum, strengths)), 0.0, 0.0
    for place, strength in zip(places, strengths, strict=True):
        first, second = first + 1 / remaining, second + 1 / remaining**2
        for skill, own in zip(place, strength, strict=True):
            variance = skill.variance + _DRIFT
            skill.mean += variance / scale * (1 / len(place) - own * first)
            learnt = (variance**0.5 / scale) ** 3 * own * (first - own * second)
            skill.variance = variance * max(1 - learnt, _LEAST_KEPT)
        remaining -= sum(strength)


def after_team_game(own: Sequence[Skill], other: Sequence[Skill], won: bool) -> list[Skill]:
    """This gives the new skills of one of two teams. A team's skill is the sum of its members'.

    Each member takes a share of the team's change, in proportion to their own variance.
    """
    variance, others_variance = (sum([s.variance + _DRIFT for s in team]) for team in (own, other))
    scale = math.sqrt(variance + others_variance + 2 * _LUCK)
    lead = sum([skill.mean for skill in own]) - sum([skill.mean for skill in other])
    odds = 1 / (1 + math.exp(-lead / scale))
    gained = variance / scale * (won - odds)
    learnt = (variance**0.5 / scale) ** 3 * odds * (1 - odds)
    after = []
    for skill in own:
        share = (skill.variance + _DRIFT) / variance
        kept = max(1 - share * learnt, _LEAST_KEPT)
        after.append(Skill(skill.mean + share * gained, share * variance * kept))
    return after
