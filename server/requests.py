"""What each request does to a table. Who may make it is said in `protocol/permissions.py`."""

from msgspec.structs import replace

from kinapa.engine.refusal import Refusal
from kinapa.protocol import limits, messages
from kinapa.protocol.clock import Clock
from kinapa.protocol.messages import Answer, Play, Request
from kinapa.protocol.options import DEFAULT_TABLE, checked, with_unknown_kept
from kinapa.protocol.permissions import objection
from kinapa.protocol.rate_limit import RateLimit
from kinapa.protocol.text import clean_chat, clean_name
from kinapa.server.league.exchange import LeagueExchange
from kinapa.server.net.peer import Peer
from kinapa.server.state.member import Member
from kinapa.server.table.game.game import Game
from kinapa.server.table.people.members import digest
from kinapa.server.table.table import Table

# A client sends these by itself, so they do not show that its player is back.
_AUTOMATIC = messages.Swap, messages.SwapMarks, messages.Volunteer, messages.Read, messages.Learn


class RequestHandler:
    """Serves one connection, for the member whom its hello proved."""

    def __init__(
        self, table: Table, league: LeagueExchange, member: Member, peer: Peer, clock: Clock
    ) -> None:
        self._table, self._league, self._member, self._peer = table, league, member, peer
        self._reactions = RateLimit(clock, limits.REACTION_BURST, limits.REACTIONS_A_SECOND)

    def awaits(self, request: Request) -> bool:
        if isinstance(request, messages.Swap):
            return self._league.awaits(self._peer, request)
        if isinstance(request, (Play, Answer)) and (
            game := self._table.deals.game_of(self._member)
        ):
            return game.awaits(self._member, request)
        return False

    def handle(self, request: Request) -> None:
        table, member = self._table, self._member
        if member.television and not isinstance(request, messages.Watch | messages.Leave):
            raise Refusal("only_watches")
        if member.time_outs and self._is_by_person(request):
            table.members.note_act(member)
            table.update()
        match request:
            case Play():
                self._game().play(member, request)
            case Answer():
                self._game().answer(member, request)
            case messages.Point():
                self._game().point(member, request)
            case messages.Guess():
                self._game().guess(member, request)
            case messages.React(reaction):
                if not self._reactions.spend():
                    raise Refusal("chat_too_fast")
                table.send(messages.Reaction(member.name, reaction))
            case messages.Say(text):
                table.send(table.backlog.add_line(member.name, clean_chat(text)))
            case messages.Swap():
                self._league.swap(member, self._peer, request)
            case messages.SwapMarks():
                self._league.swap_marks(member, self._peer, request)
            case _:
                request = self._cleaned(request)
                if why := objection(table.last_roster or table.roster(), member.name, request):
                    raise why
                self._change(request)
                table.update()

    def link_changed(self) -> None:
        self._table.send_roster()

    def link_lost(self) -> None:
        if self._member.peer is self._peer:
            self._table.lose(self._member)

    def _cleaned(self, request: Request) -> Request:
        match request:
            case messages.Configure(options):
                current, features = self._table.state.options, self._peer.features
                return messages.Configure(checked(with_unknown_kept(options, current, features)))
            case messages.SwapPlayers(name, other):
                return messages.SwapPlayers(clean_name(name), clean_name(other))
            case messages.OfferTable(""):
                return request
            case (
                messages.Remove()
                | messages.Rename()
                | messages.CallStandIn()
                | messages.LetIn()
                | messages.OfferTable()
            ):
                return replace(request, name=clean_name(request.name))
        return request

    def _change(self, request: Request) -> None:
        """Carries out a request to which there is no objection."""
        table, member, members = self._table, self._member, self._table.members
        match request:
            case messages.Start(now) if now or not table.state.deals:
                table.deal()
            case messages.Start():
                members.set_ready(member, True)
                if member is members.first:
                    table.attendance.stop_expecting()
            case messages.Ready(ready):
                members.set_ready(member, ready)
                if not ready and member is members.first:
                    table.starter.stop_countdown()
            case messages.Configure(options):
                table.option_changes.configure(options, member.owns, self._peer.is_guest)
                members.set_organiser(member)
            case messages.Pause(paused):
                table.deals.pause(member if paused else None)
                if not paused and table.attendance.alone:
                    table.attendance.play_on_alone()
            case messages.Abandon(agree):
                members.set_abandons(member, agree)
            case messages.Reschedule(final):
                self._reschedule(final)
            case messages.CallStandIn(name):
                members.stand_in_for(self._named(name))
            case messages.LetIn(name, agree):
                if table.entry.answer(name, agree):
                    table.send(messages.Notice("let_in", {"name": member.name, "whom": name}))
            case messages.Learn(learning):
                members.set_learning(member, learning)
            case messages.SwapPlayers(name, other):
                table.lineup.swap(self._named(name), self._named(other))
                table.send(messages.Notice("teams_changed", {"name": member.name}))
            case messages.DrawTeams():
                table.lineup.draw_again()
                table.send(messages.Notice("teams_changed", {"name": member.name}))
            case messages.Remove(name):
                table.part_with(self._named(name), "remove")
            case messages.Leave(keep_seat):
                table.part_with(member, "quit" if keep_seat and member.playing else "leave")
            case messages.Rename(name, token):
                self._rename(name, digest(token))
            case messages.SitOut(out):
                members.set_sits_out(member, out)
            case messages.TurnReserve(up):
                members.turn_reserve(member, up)
            case messages.Watch(game):
                table.deals.watch(member, game)
            case messages.Read(game, reading):
                if game == member.shown_game:
                    self._game().set_reading(member, reading)
            case messages.Volunteer():
                if table.state.name == DEFAULT_TABLE:
                    table.heirs.volunteer(member, self._peer, request)
            case messages.OfferTable():
                table.handovers.offer(request)
            case messages.TakeOver(accept=True):
                table.handovers.accept()
            case messages.TakeOver():
                table.handovers.cancel()
                table.send(messages.Notice("handover_declined", {"name": member.name}))
            case _:
                raise Refusal("unexpected_message")

    def _reschedule(self, final: bool) -> None:
        match = self._table.deals.match
        if final:
            match.call_final()
        else:
            match.add_time()
        code = "final_called" if final else "time_added"
        self._table.send(messages.Notice(code, {"name": self._member.name}))

    def _rename(self, name: str, token: str) -> None:
        members = self._table.members
        barred = not self._member.owns and members.is_barred(name, token)
        if barred or members.is_television(name):
            raise Refusal("name_taken", name=name)
        self._table.rename(self._member, name, token)
        self._peer.send(messages.Renamed(name))

    def _is_by_person(self, request: Request) -> bool:
        """A client closes a count and answers for a raised reserve by itself."""
        if isinstance(request, Answer) and (game := self._table.deals.game_of(self._member)):
            seats = game.state.seats
            return any(
                0 <= seat < len(seats) and not seats[seat].reserve for seat in request.raised
            )
        return not isinstance(request, _AUTOMATIC)

    def _named(self, name: str) -> Member:
        member = self._table.members.named(name)
        assert member, "`objection` refuses an unknown name"
        return member

    def _game(self) -> Game:
        if game := self._table.deals.game_of(self._member):
            return game
        raise Refusal("no_game")
