"""What each request does to a table, and who may make it."""

from msgspec.structs import replace

from kinapa.engine.refusal import Refusal
from kinapa.protocol import limits, messages
from kinapa.protocol.clock import Clock
from kinapa.protocol.messages import Answer, Play, Request
from kinapa.protocol.options import DEFAULT_TABLE, checked
from kinapa.protocol.rate_limit import RateLimit
from kinapa.protocol.text import clean_chat, clean_name
from kinapa.server.net.peer import Peer
from kinapa.server.table.game import Game
from kinapa.server.table.members import Member
from kinapa.server.table.table import Table


class RequestHandler:
    """Serves one connection, for the member whom its hello proved."""

    def __init__(self, table: Table, member: Member, peer: Peer, clock: Clock) -> None:
        self._table, self._member, self._peer = table, member, peer
        self._reactions = RateLimit(clock, limits.REACTION_BURST, limits.REACTIONS_A_SECOND)

    def awaits(self, request: Request) -> bool:
        if isinstance(request, messages.Swap):
            return self._table.league.awaits(self._member, request)
        if isinstance(request, (Play, Answer)) and (game := self._table.game_of(self._member)):
            return game.awaits(self._member, request)
        return False

    def handle(self, request: Request) -> None:
        table, member = self._table, self._member
        if member.time_outs and self._is_an_act(request):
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
            case messages.Swap():
                table.league.swap(member, request)
            case messages.SwapMarks():
                table.league.swap_marks(member, request)
            case messages.Say(text):
                table.chat.say(member, clean_chat(text))
            case messages.Leave(keep_seat=True) if member.playing:
                table.members.set_quit(member)
                table.succession.forget(member.name)
                self._peer.close()
            case messages.Watch(game):
                table.show_game(member, game)
            case _:
                self._change(request)
                table.update(saved=isinstance(request, (messages.Start, messages.Ready)))

    def link_changed(self) -> None:
        self._table.send_roster()

    def link_lost(self) -> None:
        if self._member.peer is self._peer:
            self._table.lose(self._member)

    def _change(self, request: Request) -> None:
        table, member, members = self._table, self._member, self._table.members
        match request:
            case messages.Start(now):
                self._need_no_game()
                if table.deals and not now:
                    members.set_ready(member, True)
                else:
                    self._need_controls()
                    table.start()
            case messages.Ready(ready):
                self._need_no_game()
                members.set_ready(member, ready)
                if not ready and member is members.first:
                    table.starter.stop_countdown()
            case messages.Configure(options):
                if replace(options, code=table.options.code) != table.options:
                    self._need_no_game()
                self._need_controls()
                table.configure(member, checked(options))
            case messages.Pause(paused):
                self._need_right_to_pause(paused)
                table.pause(member if paused else None)
            case messages.Abandon(agree):
                if not table.playing:
                    raise Refusal("no_game")
                members.set_abandons(member, agree)
            case messages.Remove(name):
                self._need_controls()
                target = members.named(clean_name(name))
                if target not in members.people or not target or target is member:
                    raise Refusal("nobody_to_remove", name=clean_name(name))
                if target.owns:
                    raise Refusal("nobody_to_remove", name=target.name, exactly="host_stays")
                members.bar(target)
                table.release(target, Refusal("removed"))
            case messages.Read(game, reading):
                if game == member.shown_game:
                    self._game().set_reading(member, reading)
            case messages.TurnReserve(up):
                members.turn_reserve(member, up)
            case messages.SitOut(out):
                members.set_sits_out(member, out)
            case messages.Reschedule(final):
                self._need_controls()
                table.reschedule(final)
            case messages.Volunteer():
                if table.name == DEFAULT_TABLE:
                    table.succession.volunteer(member, self._peer, request)
            case messages.OfferTable():
                if not member.owns:
                    raise Refusal("not_host")
                table.succession.offer(request)
            case messages.TakeOver(accept):
                table.succession.answer(member, accept)
                if not accept:
                    table.send(messages.Notice("handover_declined", {"name": member.name}))
            case messages.Leave():
                table.release(member)
            case _:
                raise Refusal("unexpected_message")

    def _is_an_act(self, request: Request) -> bool:
        """Of the person's. A client closes counts, raises a reserve and swaps games by itself."""
        if isinstance(request, Answer) and (game := self._table.game_of(self._member)):
            return any(
                not game.state.seats[s].reserve
                for s in request.raised
                if 0 <= s < len(game.state.seats)
            )
        return not isinstance(
            request, (messages.Swap, messages.SwapMarks, messages.Volunteer, messages.Read)
        )

    def _game(self) -> Game:
        if game := self._table.game_of(self._member):
            return game
        raise Refusal("no_game")

    def _need_no_game(self) -> None:
        if self._table.playing:
            raise Refusal("game_under_way")

    def _need_controls(self) -> None:
        first = self._table.members.first
        if first and self._member is not first:
            raise Refusal("not_first_player", name=first.name)

    def _need_right_to_pause(self, paused: bool) -> None:
        if self._table.options.party or (self._member.owns and not paused):
            self._need_controls()  # a party's pause stops the whole room
            return
        # Anybody may resume a game whose players have all gone.
        players_here = any(member.playing for member in self._table.members.present)
        if not self._member.playing and (paused or players_here):
            raise Refusal("not_playing")
