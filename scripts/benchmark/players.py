"""Tables of eight real sessions, all in this process, that play real games as they are told."""

import asyncio
import itertools
import time
from collections.abc import Callable
from functools import partial
from random import Random

from kinapa.client.net.connection import Connection, connect, find_again, keep_connecting
from kinapa.client.session import Change, JoinDetails, News, Session
from kinapa.engine.bots import Normal
from kinapa.engine.legal import Question
from kinapa.engine.refusal import Refusal
from kinapa.protocol import messages
from kinapa.protocol.address import Address
from kinapa.protocol.clock import LoopClock

SEATS = 8
FLAT_OUT = ("--players", SEATS, "--pause", 0, "--window", 0.02, "--turn-time", 0)
_serials = itertools.count()


async def _stay_connected(session: Session, address: Address) -> None:
    async def nowhere_else(fingerprint: str) -> list[Address]:
        return []

    async def again(lost: Connection) -> Connection:
        return await find_again(session, lost.fingerprint, [address], nowhere_else)

    await keep_connecting(session, partial(connect, address, 30), b"", again)


class Table:
    def __init__(self, address: Address, people: int = SEATS) -> None:
        name, clock = f"t{next(_serials)}", LoopClock(asyncio.get_running_loop())
        self.sessions = [Session(clock, JoinDetails(f"P{seat}", name)) for seat in range(people)]
        self.moves = self.games = 0
        self.rng = Random(name)
        self._bots: dict[Session, Normal] = {}
        self._news = asyncio.Event()
        self._heard_at = 0.0
        self._tasks = []
        for session in self.sessions:
            session.listeners.append(partial(self._hear, session))
            self._tasks.append(asyncio.create_task(_stay_connected(session, address)))

    @property
    def phase(self) -> str:
        position = self.sessions[0].position
        return position.view.phase if position else ""

    async def seated(self) -> "Table":
        await self.until(lambda: all(session.position for session in self.sessions))
        return self

    async def advance(self) -> float:
        """Make a move, or agree to a rematch. Gives the time until all had seen what followed."""
        before, began = self._place(self.sessions[0]), time.perf_counter()
        for session in self.sessions:
            if session.over:
                session.send(messages.Start())
            elif session.position and session.legal:
                move = self._bots[session].move(session.position.view, session.legal)
                began = time.perf_counter()
                session.play(move)
        await self.until(lambda: self._at_rest() and self._place(self.sessions[0]) != before)
        return self._heard_at - began

    async def until(self, done: Callable[[], object]) -> None:
        while not done():
            self._news.clear()
            async with asyncio.timeout(60):
                await self._news.wait()

    async def leave(self) -> None:
        for session in self.sessions:
            session.leave(keep_seat=False)
        await asyncio.wait(self._tasks)

    def _at_rest(self) -> bool:
        sessions = self.sessions
        awaited = any(s.legal for s in sessions) or all(s.over for s in sessions)
        return awaited and len(set(map(self._place, sessions))) == 1

    @staticmethod
    def _place(session: Session) -> object:
        return session.deal and session.deal.game, session.position and session.position.step

    def _hear(self, session: Session, news: News) -> None:
        count, position, first = session.count, session.position, session is self.sessions[0]
        if isinstance(news, messages.Deal):
            self._bots[session] = Normal(news.you or 0, self.rng)
        elif isinstance(news, messages.Position):
            self._bots[session].see(news.view)
            self.moves += first and news.step > 0
        elif isinstance(news, messages.Over):
            self.games += first
        elif news is Change.COUNT_OPENED and count and position:
            question = Question(count.number, count.raised, count.seats)
            raised = tuple(self._bots[session].answer(position.view, question))
            try:
                session.raise_seats(raised)
            except Refusal:  # this process is too busy for so short a count: answer with the last
                session.local_count.answer = raised
        self._heard_at = time.perf_counter()
        self._news.set()


async def seat(address: Address, tables: int, people: int = SEATS) -> list[Table]:
    """A few at a time, as people would come."""
    seated: list[Table] = []
    while batch := min(4, tables - len(seated)):
        seated += await asyncio.gather(*(Table(address, people).seated() for _ in range(batch)))
    return seated
