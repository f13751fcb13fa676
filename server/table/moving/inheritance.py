"""The state in which an heir's server opens a table."""

import hashlib
from collections.abc import Iterable

import msgspec
from msgspec.structs import replace

from kinapa.engine.refusal import Refusal
from kinapa.engine.rules import PAIRS_TO_WIN
from kinapa.engine.teams import TEAMS
from kinapa.protocol import limits
from kinapa.protocol.messages import Heir, Inheritance, Person, Progress, Score
from kinapa.protocol.options import checked
from kinapa.protocol.text import clean_name, name_key
from kinapa.server.services import Services
from kinapa.server.state.member import Member
from kinapa.server.state.presence import Away, Computer, Presence
from kinapa.server.state.table import SavedMatch, TableState
from kinapa.server.table.moving.snapshot import read_snapshot
from kinapa.storage.marks import check_mark


def digest_of(given: Inheritance) -> str:
    return hashlib.sha256(msgspec.msgpack.encode(given)).hexdigest()[:16]


def inherited_state(given: Inheritance, services: Services, replaced: TableState) -> TableState:
    """Another machine wrote all of this, so its names and options are checked as a stranger's."""
    state = (
        _from_snapshot(given) if given.snapshot and given.snapshot.packed else _from_roster(given)
    )
    options = checked(state.next_options or state.options)
    coming = {name_key(person.name) for person in given.people}  # The old host may not be.
    members = {
        name_key(clean_name(member.name)): replace(member, name=clean_name(member.name))
        for member in state.members
        if member.television or name_key(member.name) in coming
    }
    known = (*_heirs_known_here(replaced, given), *state.heirs, *given.other_heirs)
    heirs = {heir.name: heir for heir in known}
    others = [heir for heir in heirs.values() if heir.fingerprint != services.fingerprint]
    return replace(
        state,
        options=options,
        next_options=None,
        owned=options,
        members=list(members.values()),
        title=state.title if _has_sound_title(state, services) else None,
        lineage=given.lineage,
        heirs=others[-limits.PEOPLE_AT_A_TABLE :],
        opened_from=digest_of(given),
    )


def _heirs_known_here(replaced: TableState, given: Inheritance) -> list[Heir]:
    """A client that has been started again knows fewer of them than its folder's server does."""
    forwarding = replaced.forwarding
    if forwarding and forwarding.moved.lineage.id == given.lineage.id:
        return [*forwarding.heirs, forwarding.moved.heir]
    same_table = replaced.lineage and replaced.lineage.id == given.lineage.id
    return replaced.heirs if same_table else []


def _has_sound_title(state: TableState, services: Services) -> bool:
    try:
        if state.title:
            check_mark(state.title, services.clock.date())
    except Refusal:
        return False
    return True


def _from_snapshot(given: Inheritance) -> TableState:
    assert given.snapshot
    state = read_snapshot(given.snapshot)
    if state.match.elapsed is None or state.paused_by:
        return state
    elapsed = state.match.elapsed + max(0, given.now - given.snapshot.taken_at)
    return replace(state, match=replace(state.match, elapsed=elapsed))


def _from_roster(given: Inheritance) -> TableState:
    """Gives as much of the state as release 1.1's roster shows."""
    options, match = given.options, given.match
    members = [
        Member(
            person.name,
            _presence(person),
            sits_out=person.sits_out,
            ready=person.ready,
            last_deal=given.deals if person.seated else 0,
            team=person.team,
        )
        for person in given.people
        if person.seated or person.sits_out
    ]
    elapsed = 0.0 if match.ends_at is None else 60 * options.minutes - (match.ends_at - given.now)
    # That release scores each of a round's games as it ends. A later one waits for all of them.
    scores = match.scores if match.provisional else _without_round(match.scores, given.games)
    teams = match.teams or ((), ())
    first, second = (max((s.wins for s in scores if s.name in team), default=0) for team in teams)
    saved_match = SavedMatch(
        party=options.party,
        teams=options.teams,
        played_for={name_key(name): team for team in TEAMS for name in teams[team]},
        team_wins=(first, second),
        scores=list(scores),
        totals=list(match.totals),
        bots=[name_key(person.name) for person in given.people if person.bot],
        champions=match.champions,
        elapsed=elapsed if given.deals else None,
        rounds=max(0, match.round - 1),
        final_called=(match.final and not match.champions) or match.final_next,
    )
    return TableState(
        options=options,
        members=members,
        deals=given.deals,
        playing=given.playing,
        match=saved_match,
        scored=given.scored,
    )


def _presence(person: Person) -> Presence:
    if person.bot:
        return Computer()
    return Away("lost" if person.away and (person.stood_in or person.gone) else "dropped")


def _without_round(scores: Iterable[Score], games: Iterable[Progress]) -> list[Score]:
    """Gives the scores as they were before those of a round's games that have been won."""
    laid: dict[str, int] = {}
    for game in games:
        if max(game.pairs, default=0) >= PAIRS_TO_WIN:
            laid |= zip(game.players, game.pairs, strict=False)
    earlier = []
    for score in scores:
        if (pairs := laid.get(score.name)) is None:
            earlier.append(score)
        elif score.games > 1:
            wins = max(0, score.wins - (pairs >= PAIRS_TO_WIN))
            earlier.append(Score(score.name, wins, score.games - 1, score.pairs - pairs))
    return sorted(earlier, key=lambda score: (-score.wins, -score.pairs))
