"""What everybody is shown of a table, and what anybody on the network is told of it."""

from collections.abc import Container

from msgspec.structs import replace

from kinapa.protocol.holds import hold_reason
from kinapa.protocol.messages import Listing, Person, Roster
from kinapa.protocol.options import DEFAULT_TABLE
from kinapa.server.services import Services
from kinapa.server.state.member import Member
from kinapa.server.state.table import TableState
from kinapa.server.table.deals import Deals
from kinapa.server.table.match.starting import Starter
from kinapa.server.table.moving.heirs import Heirs
from kinapa.server.table.options import league_is_a_guests
from kinapa.server.table.people.attendance import Attendance
from kinapa.server.table.people.entry import EntryRequests
from kinapa.server.table.people.members import Members
from kinapa.storage.run_files import GatewayInfo, GatewayRole


def roster_of(
    services: Services,
    state: TableState,
    members: Members,
    attendance: Attendance,
    deals: Deals,
    starter: Starter,
    heirs: Heirs,
    entry: EntryRequests,
) -> Roster:
    if state.playing:
        seated = {member for game in deals.games for member in game.players}
    else:
        seated = set(members.next_players(state.options))
    people = sorted((m for m in members if not m.television), key=lambda member: member.is_bot)
    first, host = members.first, members.host
    ssh, web = _gateway(services, state, "ssh"), _gateway(services, state, "web")
    in_round = state.options.party and state.playing
    roster = Roster(
        tuple(_person(member, seated, state) for member in people),
        first.name if first else None,
        state.options,
        deals=state.deals,
        playing=state.playing,
        paused_by=state.paused_by,
        gathering=attendance.gathering,
        unsaved=state.unsaved,
        match=deals.match.describe(deals.games),
        ssh=(ssh.port, ssh.alias) if ssh else None,
        web=web.port if web else None,
        games=tuple(game.progress for game in deals.games) if in_round else (),
        reading=tuple(member.name for game in deals.games for member in game.readers),
        lineage=state.lineage,
        host=host.name if host else None,
        heirs=heirs.present,
        handover=state.handover,
        alone=attendance.alone,
        owned_code=bool(state.owned and state.owned.code),
        starts_at=starter.countdown_ends_at,
        addresses=tuple(services.addresses()),
        returning=tuple(member.name for member in members.expected),
        awaited=() if state.playing else tuple(m.name for m in starter.awaited(deals.match)),
        scored=state.scored,
        has_barred=bool(state.barred_names),
        asking=entry.open,
        league_by_guest=league_is_a_guests(state),
    )
    reason = hold_reason(roster)
    return replace(roster, hold=reason) if reason else roster


def listing_of(services: Services, state: TableState, members: Members) -> Listing:
    first, web = members.first, _gateway(services, state, "web")
    return Listing(
        state.name,
        first=first.name if first else None,
        people=len(members.present),
        bots=len(members.bots) if members.people else state.options.bots,
        playing=state.playing,
        locked=bool(state.options.code),
        party=state.options.party,
        lineage=state.lineage,
        web=web.port if web else None,
        scored=state.scored,
        league=state.options.league,
        league_by_guest=league_is_a_guests(state),
    )


def _person(member: Member, seated: Container[Member], state: TableState) -> Person:
    peer, is_person = member.peer, not member.is_bot
    in_a_team = state.options.teams and (member in seated or member.is_coming_to_play)
    return Person(
        member.name,
        bot=member.is_bot,
        seated=member in seated,
        away=is_person and not peer,
        stood_in=is_person and member.automatic,
        poor_link=peer is not None and peer.heartbeat.poor,
        ready=member.ready,
        abandons=member.abandons,
        idle=member.idle,
        sits_out=member.sits_out,
        gone=member.is_away("lost", "quit"),
        left=member.has_left,
        finished=state.playing and member in seated and not member.playing,
        owns=member.owns,
        formerly=member.formerly[0] if member.formerly else "",
        learning=member.learning and peer is not None,
        team=member.team if in_a_team else None,
    )


def _gateway(services: Services, state: TableState, role: GatewayRole) -> GatewayInfo | None:
    """Guests sit only at the default table."""
    return services.gateways.get(role) if state.name == DEFAULT_TABLE else None
