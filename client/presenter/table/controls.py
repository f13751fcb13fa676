"""What a player can ask of the table, and why not when they cannot.

The server decides. These reasons only spare a player an offer that it would refuse.
"""

from collections.abc import Callable, Iterator
from functools import partial

from kinapa.client.presenter.core.description import Offer
from kinapa.client.presenter.core.dialogs import Menu
from kinapa.client.presenter.core.draft import Act, Draft
from kinapa.client.presenter.core.presenter import Flow
from kinapa.client.session import Session
from kinapa.engine.refusal import Refusal
from kinapa.engine.setup import MIN_PLAYERS
from kinapa.protocol import messages
from kinapa.protocol.text import printable


class Controls:
    def __init__(self, flow: Flow, session: Session) -> None:
        self._flow, self._session, self._texts = flow, session, flow.texts
        self.removing = ""  # the name last sent away

    @property
    def roster(self) -> messages.Roster:
        assert self._session.roster
        return self._session.roster

    @property
    def in_game(self) -> bool:
        """Whether the reader has a seat in a running game."""
        return self.roster.playing and self._session.you is not None and not self._session.over

    def why_not(
        self, *, controls: bool = False, playing: bool | None = None, hosting: bool = False
    ) -> str:
        """For an action that needs the link and perhaps the controls, and a game or none."""
        if self._session.lost_at is not None:
            return self._reason("not_connected")
        if hosting and not self._session.supports("hosting"):
            return self._reason("server_lacks")
        if playing is not None and playing != self.roster.playing:
            return self._reason("no_game" if playing else "game_under_way")
        if controls and not self._session.has_controls:
            return self._reason("not_first_player", name=self.roster.first or "")
        return ""

    def why_not_change_code(self) -> str:
        if self.roster.owned_code and not self._session.is_host:
            return self._reason("code_is_hosts")
        between_games_only = not self._session.supports("hosting")
        return self.why_not(controls=True, playing=False if between_games_only else None)

    def start(self, draft: Draft, key: str = "") -> Offer:
        """Start at once, waiting for nobody."""
        _, seated = self._texts, [person for person in self.roster.people if person.seated]
        closed, value = self.why_not(controls=True, playing=False), ""
        if not closed and all(person.bot for person in seated):
            closed, value = self._reason("nobody_plays"), _("needs a player")
        elif not closed and len(seated) < MIN_PLAYERS:
            closed, value = self._reason("too_few_players"), _("needs two players")
        about = _("Start when everybody is here. Latecomers join at the next game.")
        start = partial(self._session.send, messages.Start(now=True))
        return draft.offer(
            "start", _("Start the game"), start, key, about, value=value, closed=closed
        )

    def ready(self, draft: Draft, key: str = "", label: str = "") -> Offer:
        """Say that one is ready, which after a game agrees to another; or else take that back."""
        _, session = self._texts, self._session
        ready, closed = bool(session.me and session.me.ready), self.why_not(playing=False)
        if session.details.watch:
            closed = closed or _("You are watching, so nobody waits for you.")
        name = "not_ready" if ready else "ready"
        label = _("I am not ready after all") if ready else label or _("I am ready")
        send = partial(session.send, messages.Ready(not ready))
        return draft.offer(name, label, send, key, closed=closed)

    def pause(self, draft: Draft, key: str = "") -> Offer:
        _, roster = self._texts, self.roster
        paused, party = bool(roster.paused_by), roster.options.party
        closed = self.why_not(controls=party, playing=True)
        if not party and not self.in_game and not (paused and self._players_gone()):
            closed = closed or self._reason("not_playing")
        about = "" if party else _("Any player can pause the game, and any can resume it.")
        name, label = ("resume", _("Resume")) if paused else ("pause", _("Pause"))
        send = partial(self._session.send, messages.Pause(not paused))
        return draft.offer(name, label, send, key, about, closed=closed)

    def abandon(self, draft: Draft, key: str = "") -> Offer:
        _, me, closed = self._texts, self._session.me, self.why_not(playing=True)
        if not self.in_game and not self._players_gone():
            closed = closed or self._reason("not_playing")
        agreed = bool(me and me.abandons)
        label = _("Play on after all") if agreed else _("Abandon this game")
        about = _("The game ends with no winner once all its players agree.")
        send = partial(self._session.send, messages.Abandon(not agreed))
        return draft.offer("abandon", label, send, key, about, subject=agreed, closed=closed)

    def sit_out(self, draft: Draft, key: str = "") -> Offer:
        _, session, closed = self._texts, self._session, self.why_not(hosting=True)

        def deal_in() -> None:
            session.sit_out(False)
            session.details.watch = False

        if session.details.watch and session.details.via:
            closed = closed or _("This screen is for watching.")
        if session.details.watch or (session.me and session.me.sits_out):
            about = _("You play from the next game.")
            return draft.offer("deal_in", _("Deal me in"), deal_in, key, about, closed=closed)
        about = _("You watch from the next game, and keep your score.")
        sit_out = partial(session.sit_out, True)
        return draft.offer("sit_out", _("Sit out"), sit_out, key, about, closed=closed)

    def schedule(self, draft: Draft, keyed: bool = False) -> Iterator[Offer]:
        _, roster, match = self._texts, self.roster, self.roster.match
        closed = self.why_not(controls=True, hosting=True)
        goes_on = roster.deals and not match.champions and not (match.final and roster.playing)

        def send(final: bool, said: str) -> None:
            self._session.send(messages.Reschedule(final))
            self._flow.presenter.notify(said)

        no_final = "" if goes_on and not match.final else _("No round is left to skip.")
        yield draft.offer(
            "final_now",
            _("Final now"),
            partial(send, True, _("The final comes next.")),
            "f" if keyed else "",
            _("The final comes next, once any games under way have ended."),
            closed=closed or (no_final if roster.options.party else self._reason("no_party")),
        )
        timed = goes_on and match.ends_at is not None
        yield draft.offer(
            "more_time",
            _("Five more minutes"),
            partial(send, False, _("Five minutes are added.")),
            "m" if keyed else "",
            closed=closed or ("" if timed else self._reason("no_time_limit")),
        )

    def remove(self, draft: Draft, key: str = "") -> Offer:
        _ = self._texts

        def people(draft: Draft) -> list[Offer]:
            return [
                draft.offer("nobody", _("Nobody"), lambda: None),
                *(
                    draft.offer(
                        "remove", printable(name), partial(self.remove_named, name), subject=name
                    )
                    for name in self._others()
                ),
            ]

        closed = self.why_not(controls=True) or (
            "" if self._others() else _("Nobody here can be removed.")
        )
        about = _("They cannot come back under that name. Only a new join code stops another name.")
        ask = partial(self._flow.ask, Menu(_("Remove somebody"), people))
        return draft.offer("choose_to_remove", _("Remove somebody"), ask, key, about, closed=closed)

    def remove_named(self, name: str) -> None:
        self._session.send(messages.Remove(name))
        self.removing = name

    def leave(self, draft: Draft, before: Callable[[Act], None], key: str = "") -> Offer:
        """`before` is given the act of leaving, and may ask something first."""
        _, leave = self._texts, partial(before, partial(self._session.leave, keep_seat=False))
        if not self.in_game:
            return draft.offer("leave", _("Leave the table"), leave, key)

        def items(draft: Draft) -> list[Offer]:
            # Another key than the one that led here, so that a doubled press does not answer.
            stay = draft.offer("stay", _("Stay"), lambda: None)
            return [stay, draft.offer("leave", _("Leave the game"), leave, "y")]

        about = _("A bot takes your seat for the rest of this game.")
        ask = partial(self._flow.ask, Menu(_("Leave the game?"), items, about))
        return draft.offer("leave", _("Leave the table"), ask, key, about, subject="ask")

    def _others(self) -> list[str]:
        me, host = self._session.me, self.roster.host
        return [p.name for p in self.roster.people if not p.bot and p != me and p.name != host]

    def _players_gone(self) -> bool:
        return all(person.bot or person.away for person in self.roster.people if person.seated)

    def _reason(self, code: str, **facts: str) -> str:
        return self._flow.explain(Refusal(code, **facts))
