"""How a count is likely to turn out, given the answers that are already settled."""

from collections.abc import Iterator, Mapping, Sequence
from math import prod
from typing import NamedTuple

from kinapa.engine.bots.memory import Memory
from kinapa.engine.view import SeatView, View


class Forecast(NamedTuple):
    """The odds of each outcome."""

    pair: float  # the Emperor ends the exchange with the pair asked for
    crown: float  # the next turn is this player's
    stays: float  # the next turn is the Emperor's player's again
    caught: float  # a seat of this player's is caught lying, with no crown to show for it
    robbed: float  # the Emperor draws from the seat that this player holds


class TeamForecast(NamedTuple):
    """The odds of the outcomes that concern this player's team."""

    crown: float  # the next turn is the team's
    caught: float  # a partner is caught lying


def forecast(memory: Memory, view: View, number: int, settled: Mapping[int, bool]) -> Forecast:
    """`settled` tells, for some seats, whether they raise. The others follow their habits."""
    totals = [0.0] * len(Forecast._fields)
    for odds, holder, up in _cases(memory, view, number, settled):
        case = _given_holder(view, memory.player, holder, up)
        totals = [total + odds * part for total, part in zip(totals, case, strict=True)]
    return Forecast(*totals)


def team_forecast(
    memory: Memory, view: View, number: int, settled: Mapping[int, bool]
) -> TeamForecast:
    crown = caught = 0.0
    for odds, holder, up in _cases(memory, view, number, settled):
        keeps = _team_keeps_crown(memory, view, up)
        lie = sum(_fewer_than_two_down(up)) * up.get(holder, 0)
        if not view.seats[holder].sheep:  # the liar comes first (5.2)
            keeps += lie * (memory.on_one_side(view, holder, view.emperor) - keeps)
        crown += odds * (1 - keeps if memory.is_rival(view, view.emperor) else keeps)
        caught += odds * lie * memory.is_partner(view, holder)
    return TeamForecast(crown, caught)


def _cases(
    memory: Memory, view: View, number: int, settled: Mapping[int, bool]
) -> Iterator[tuple[float, int, dict[int, float]]]:
    """For each likely holder of the card: the odds of that, and the odds that each seat raises."""
    others = [seat for seat in range(len(view.seats)) if seat != view.emperor]
    lacking = {seat: settled.get(seat, memory.raises(view, seat, False)) for seat in others}
    for holder, odds in memory.holders(view, number).items():
        if odds > 0.01:  # the rest is not worth the time
            up = dict(lacking)
            if holder in up and holder not in settled:
                up[holder] = memory.raises(view, holder, True)
            yield odds, holder, up


def _fewer_than_two_down(up: Mapping[int, float]) -> tuple[float, float]:
    """The odds that no seat stays down, and that just one does."""
    none_down, one_down = 1.0, 0.0
    for odds in up.values():
        none_down, one_down = none_down * odds, one_down * odds + none_down * (1 - odds)
    return none_down, one_down


def _team_keeps_crown(memory: Memory, view: View, up: Mapping[int, float]) -> float:
    """The odds that the Emperor's team has the next turn, if the Emperor favours it."""
    keeps, unclaimed = 0.0, 1.0
    for sheep in (False, True):  # 5.2
        group = [seat for seat in up if view.seats[seat].sheep == sheep]
        partners = (seat for seat in group if memory.on_one_side(view, seat, view.emperor))
        keeps += unclaimed * (1 - prod(1 - up[seat] for seat in partners))
        unclaimed *= prod(1 - up[seat] for seat in group)
    return keeps + unclaimed


def _given_holder(view: View, player: int, holder: int, up: Mapping[int, float]) -> Forecast:
    none_down, one_down = _fewer_than_two_down(up)
    down = len(up) - sum(up.values())
    crown, stays = _next_turn(view, player, up)
    held = view.seat_of(player)
    exposed = 0 if held is None else 1 - up.get(held, 1)

    if holder == view.emperor:
        # Who asks with a pair has no single card, so a draw makes them give half a pair (3.1).
        return Forecast(none_down, crown, stays, 0, exposed / max(down, 1))

    seat = view.seats[holder]
    demand = none_down + one_down
    lucky_draw = (1 - demand) * (1 - up[holder]) / max(down, 2) / seat.count
    lie = demand * up[holder]
    mine = seat.player == player
    if not seat.sheep:  # the liar comes first (5.2)
        crown += lie * (mine - crown)
        stays += lie * ((seat.player == view.seats[view.emperor].player) - stays)
    robbed = (1 - demand) * exposed / max(down, 2)
    return Forecast(demand + lucky_draw, crown, stays, lie * mine * seat.sheep, robbed)


def _next_turn(view: View, player: int, up: Mapping[int, float]) -> tuple[float, float]:
    """The odds that this player has the next turn, and that the Emperor's player has."""
    mover = view.seats[view.emperor].player
    crown, stays, unclaimed = 0.0, 0.0, 1.0
    for sheep in (False, True):  # 5.2
        group = [(view.seats[i], odds) for i, odds in up.items() if view.seats[i].sheep == sheep]
        reserve = sum(odds for seat, odds in group if seat.player == mover)
        rivals = [(seat, odds) for seat, odds in group if seat.player not in (player, mover)]
        bids = [odds * _chosen(seat, rivals) for seat, odds in group if seat.player == player]
        stays += unclaimed * reserve
        crown += unclaimed * (1 - reserve) * max(bids, default=0)
        unclaimed *= prod(1 - odds for _, odds in group)
    return crown, stays + unclaimed


def _chosen(seat: SeatView, rivals: Sequence[tuple[SeatView, float]]) -> float:
    """The odds that a raised seat is crowned, by an Emperor who shuns those with a pair laid."""
    laid = len(seat.pairs)
    unopposed = prod(1 - odds for rival, odds in rivals if len(rival.pairs) < laid)
    return unopposed / (1 + sum(odds for rival, odds in rivals if len(rival.pairs) == laid))
