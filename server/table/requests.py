"""What each request does to a table, and who may make it."""

from kinapa.engine.refusal import Refusal
from kinapa.protocol import limits, messages
from kinapa.protocol.clock import Clock
from kinapa.protocol.messages import Answer, Play, Request
from kinapa.protocol.options import checked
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
            case messages.Say(text):
                table.send(messages.Chat(member.name, clean_chat(text)))
            case messages.Leave(keep_seat=True) if member.playing:
                self._peer.close()
            case _:
                self._change(request)
                table.update()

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
            case messages.Configure(options):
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
                members.bar(target)
                table.release(target, Refusal("removed"))
            case messages.Read(game, reading):
                if game == member.shown_game:
                    self._game().set_reading(member, reading)
            case messages.Leave():
                table.release(member)
            case _:
                raise Refusal("unexpected_message")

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
        if self._table.options.party:  # it stops the whole room
            self._need_controls()
            return
        # Anybody may resume a game whose players have all gone.
        players_here = any(member.playing for member in self._table.members.present)
        if not self._member.playing and (paused or players_here):
            raise Refusal("not_playing")
