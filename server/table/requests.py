"""What each request does to a table, and who may make it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from kinapa.engine.refusal import Refusal
from kinapa.protocol import messages
from kinapa.protocol.messages import Answer, Play, Request
from kinapa.protocol.options import checked
from kinapa.protocol.text import clean_chat, clean_name
from kinapa.server.table.member import Member

if TYPE_CHECKING:
    from kinapa.server.table.table import Table


def awaited(table: Table, member: Member, request: Request) -> bool:
    """Whether the server is waiting for this, in which case no rate applies."""
    if isinstance(request, messages.Swap):
        return table.league.awaits(member, request)
    game = member.game
    return isinstance(request, (Play, Answer)) and game is not None and game.awaits(member, request)


def handle(table: Table, member: Member, request: Request) -> None:
    match request:
        case Play() | Answer() if not member.game:
            raise Refusal("no_game")
        case Play() if member.game:
            member.game.play(member, request)
        case Answer() if member.game:
            member.game.answer(member, request)
        case messages.Swap():
            table.league.swap(member, request)
        case messages.Say(text):
            table.send(messages.Chat(member.name, clean_chat(text)))
        case _:
            _change(table, member, request)
            table.settle()


def _change(table: Table, member: Member, request: Request) -> None:
    match request:
        case messages.Start(now):
            _need_no_game(table)
            if table.round and not now:
                member.ready = True
            else:
                _need_controls(table, member)
                table.start()
        case messages.Ready(ready):
            _need_no_game(table)
            member.ready = ready
        case messages.Configure(options):
            _need_no_game(table)
            _need_controls(table, member)
            table.options, member.organises = checked(options), True
        case messages.Pause(paused) if table.options.party:  # it stops the whole room
            _need_controls(table, member)
            table.paused_by = member.name if paused else None
        case messages.Pause(paused):
            # Anybody may resume a game whose players have all gone.
            if not member.playing and (paused or any(m.playing for m in table.company.present)):
                raise Refusal("not_playing")
            table.paused_by = member.name if paused else None
        case messages.Abandon(agree):
            if not table.playing:
                raise Refusal("no_game")
            member.abandons = agree
        case messages.Remove(name):
            _need_controls(table, member)
            target = table.company.named(clean_name(name))
            if target not in table.company.people or not target or target is member:
                raise Refusal("nobody_to_remove", name=clean_name(name))
            table.company.bar(target)
            table.release(target, Refusal("removed"))
        case messages.Leave(keep_seat):
            if keep_seat and member.playing and member.peer:
                member.peer.close()
            else:
                table.release(member)
        case _:
            raise Refusal("unexpected_message")


def _need_no_game(table: Table) -> None:
    if table.playing:
        raise Refusal("game_under_way")


def _need_controls(table: Table, member: Member) -> None:
    first = table.company.first
    if first and member is not first:
        raise Refusal("not_first_player", name=first.name)
