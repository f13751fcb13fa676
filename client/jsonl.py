"""The JSON Lines front: a whole client for scripts and for bots in other languages."""

import json
from collections.abc import Callable
from functools import partial
from typing import Any, get_args

import msgspec

from kinapa.client.console import LINE_BYTES
from kinapa.client.session import Change, LocalError, News, Session
from kinapa.client.texts import Texts
from kinapa.client.texts.names import Names
from kinapa.client.texts.refusals import explain
from kinapa.engine.moves import KINDS, read_move, spell_move
from kinapa.engine.record import spell_record
from kinapa.engine.refusal import Refusal
from kinapa.engine.teams import in_teams
from kinapa.engine.view import spell
from kinapa.protocol import messages

HEIR_CHECKS, HEIR_CHECK_EVERY = 20, 0.1


class JsonFront:
    def __init__(self, session: Session, texts: Texts, write: Callable[[str], None]) -> None:
        self._session, self._texts, self._write = session, texts, write
        self._lobby: dict[str, Any] | None = None
        self._standings: object = (), ()
        self._team_game = ""
        self._lost = False
        session.listeners.append(self._hear)

    def read(self, line: bytes) -> None:
        if not line.strip():
            return
        try:
            self._obey(_parse(line))
        except Refusal as why:
            self._error(why)

    def _obey(self, order: dict[str, Any]) -> None:
        session = self._session
        if order.keys() & KINDS:
            session.play(read_move(order))
        elif "raised" in order:
            session.raise_seats(_field(order, "raised", messages.Seats))
        elif "say" in order:
            session.say(_field(order, "say", str))
        elif "react" in order:
            if order["react"] not in (kinds := get_args(messages.ReactionKind)):
                raise Refusal("reaction_unknown", reactions=", ".join(kinds))
            session.send(messages.React(order["react"]))
        elif "point" in order:
            session.point(read_move(order["point"]))
        elif "guess" in order:
            session.guess(_field(order, "guess", int))
        elif "start" in order:
            start = _field(order, "start", bool)
            session.send(messages.Start() if start else messages.Ready(False))
        elif "ready" in order:
            session.send(messages.Ready(_field(order, "ready", bool)))
        elif "sit_out" in order:
            session.sit_out(_field(order, "sit_out", bool))
        elif "hand_over" in order:
            now, leaving = (key in order and _field(order, key, bool) for key in ("now", "leaving"))
            self._hand_over(_field(order, "hand_over", str), now, leaving, HEIR_CHECKS)
        elif "take_over" in order:
            if _field(order, "take_over", bool):
                session.follower.take_over()
            else:
                session.follower.decline()
        elif "pause" in order:
            session.send(messages.Pause(_field(order, "pause", bool)))
        elif "abandon" in order:
            session.send(messages.Abandon(_field(order, "abandon", bool)))
        elif "remove" in order:
            session.send(messages.Remove(_field(order, "remove", str)))
        elif "leave" in order:
            if _field(order, "leave", bool):
                session.leave(keep_seat=False)
        else:
            raise Refusal("unknown_line")

    def _hand_over(self, name: str, now: bool, leaving: bool, checks: int) -> None:
        """A player who has only just come needs a moment to volunteer, which no line shows."""
        session = self._session
        heirs = [heir.name for heir in session.roster.heirs] if session.roster else []
        if checks and session.is_host and session.person(name) and name not in heirs:
            again = partial(self._hand_over, name, now, leaving, checks - 1)
            session.clock.call_later(HEIR_CHECK_EVERY, again)
            return
        try:
            session.send(messages.OfferTable(name, now, leaving))
        except Refusal as why:
            self._error(why)

    def _hear(self, news: News) -> None:
        session = self._session
        match news:
            case messages.Roster():
                self._roster(news)
            case messages.Deal(game=game, teams=True) if game != self._team_game:
                self._team_game = game  # A deal is sent again after a reconnection.
                self._line("teams", teams=in_teams(news.players))
            case messages.Position():
                self._position(news)
            case Change.COUNT_OPENED if count := session.count:
                self._line("window", number=count.number, raised=count.raised, seats=count.seats)
            case Change.COUNT_CLOSED:
                self._line("window_closed")
            case messages.Over():
                self._line("over", record=spell_record(news.record), abandoned=news.abandoned)
            case messages.Guessed(guessers=guessers):
                scores = [{"name": n, "right": r, "guesses": g} for n, (r, g) in guessers.items()]
                self._line("guesses", scores=scores)
            case Change.RATED:
                moves = session.ratings.items()
                ratings = [{"name": n, "rating": r, "change": round(c, 1)} for n, (r, c) in moves]
                self._line("ratings", ratings=ratings)
            case messages.Chat(name, text):
                self._line("chat", **{"from": name, "text": text})
            case messages.Reaction(name, reaction):
                self._line("reaction", **{"from": name, "reaction": reaction})
            case messages.Pointing(move=move):
                self._line("pointing", move=spell_move(move))
            case messages.Refused(code, facts):
                self._error(Refusal(code, **facts))
            case LocalError(why):
                self._error(why)
            case Change.TABLE_OFFERED:
                self._line("table_offered", may_be_own_link=session.follower.may_be_own_link)
            case Change.TABLE_MOVED if session.roster:
                self._line("table_moved", host=session.roster.host)
                self._lobby, self._standings = None, ((), ())
            case Change.LINK_LOST if session.welcome and not (
                self._lost or session.follower.moving
            ):
                self._lost = True
                self._line("link", up=False)
            case messages.Welcome() if self._lost:
                self._lost = False
                self._line("link", up=True)

    def _roster(self, roster: messages.Roster) -> None:
        lobby = {"players": [person.name for person in roster.people if person.seated]}
        if not roster.playing and lobby != self._lobby:
            self._line("lobby", **lobby)
        self._lobby = lobby
        standings = roster.match.scores, roster.match.champions
        if standings != self._standings:
            self._standings = standings
            self._line("score", scores=spell(standings[0]), champions=standings[1])
        if roster.playing:
            people = [spell(person) for person in roster.people]
            waiting = {"paused_by": roster.paused_by, "unsaved": roster.unsaved}
            self._line("table", people=people, first=roster.first, **waiting)

    def _position(self, position: messages.Position) -> None:
        aid = {"memory_aid": spell(position.aid)} if position.aid else {}
        self._line(
            "position",
            you=self._session.you,
            step=position.step,
            view=spell(position.view),
            legal=[spell_move(move) for move in position.legal],
            **aid,
        )

    def _error(self, why: Refusal) -> None:
        message = explain(why, self._texts, Names.at(self._session, self._texts))
        self._line("error", message=message, code=why.code)

    def _line(self, kind: str, **fields: Any) -> None:
        self._write(json.dumps({"type": kind, **fields}))


def _parse(line: bytes) -> dict[str, Any]:
    if len(line) > LINE_BYTES:
        raise Refusal("line_too_long", kib=LINE_BYTES // 1024)
    try:
        # JSON can escape half of a character, which nothing can check or send. It becomes "?".
        whole = json.dumps(json.loads(line), ensure_ascii=False).encode(errors="replace")
        order = json.loads(whole)
    except (ValueError, RecursionError):
        raise Refusal("line_not_json") from None
    if not isinstance(order, dict):
        raise Refusal("unknown_line")
    return order


def _field(order: dict[str, Any], name: str, kind: Any) -> Any:
    try:
        return msgspec.convert(order[name], kind)
    except msgspec.ValidationError:
        raise Refusal("field_malformed", field=name) from None
