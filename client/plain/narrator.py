"""Says what happens at a table, as it happens."""

import math
from collections.abc import Callable, Iterator

from kinapa.client.plain import choices, describe, options
from kinapa.client.plain.words import spoken
from kinapa.client.session import Change, LocalError, News, Session
from kinapa.client.settings import Settings
from kinapa.client.texts import Texts, guide, prompts
from kinapa.client.texts.names import Names
from kinapa.client.texts.narration import narrate, notice_line
from kinapa.client.texts.people import comings_and_goings, ssh_command
from kinapa.client.texts.recap import Recap, next_round, ratings_line
from kinapa.client.texts.refusals import explain
from kinapa.engine.refusal import Refusal
from kinapa.protocol import messages
from kinapa.protocol.clock import Alarm
from kinapa.protocol.text import printable

Write = Callable[[str], None]


class Narrator:
    def __init__(
        self, session: Session, texts: Texts, settings: Settings, write: Write, led: bool = False
    ) -> None:
        """With `led`, as in the tutorial, somebody else says when it is time to choose."""
        self._session, self._texts, self._settings, self._write = session, texts, settings, write
        self._led = led
        self.recap: Recap | None = None  # of the last game, even once the next has begun
        self._roster: messages.Roster | None = None
        self._deal: messages.Deal | None = None
        self._told: object = None
        self._hand: list[str] = []
        self._hold_up: str | None = None
        self._result_due = False
        self._alarm = Alarm(session.clock)
        session.listeners.append(self._hear)

    def say(self, *lines: str, call: bool = False) -> None:
        """`call` rings the bell, for those who want it."""
        bell = "\a" * (call and self._settings.chosen.bell)
        for line in filter(None, lines):
            self._write(bell + printable(line))
            bell = ""

    def complain(self, why: Refusal) -> None:
        self.say(explain(why, self._texts, Names.at(self._session, self._texts), cite=False))

    def remember(self, **changes: object) -> None:
        try:
            self._settings.choose(**changes)
        except Refusal as why:
            self.complain(why)

    def prompt(self) -> None:
        """Say what is awaited now, and from whom."""
        _, session = self._texts, self._session
        position, names = session.position, Names.at(session, _)
        if hold_up := prompts.hold_up(session, _):
            paused = session.roster and session.roster.paused_by and session.lost_at is None
            self.say(hold_up, _("Type “{resume}” to go on.", **spoken(_)) * bool(paused))
        elif not position or not names or session.over:
            self.say(*self._between_games())
        elif session.count and session.counting:
            self._count(session.count, names)
        elif session.legal:
            asked = prompts.awaited(position, names, choosing=True)
            self.say(f"{asked} {self._time_left()}".strip(), call=True)
            self.offer()
        elif position.view.phase != "over":
            waiting = prompts.awaited(position, names, choosing=False)
            self.say(f"{waiting} {self._time_left()}".strip())

    def offer(self) -> None:
        position, names = self._session.position, Names.at(self._session, self._texts)
        if position and names:
            self.say(*choices.offer(position, names))

    def answer(self) -> str:
        _, session = self._texts, self._session
        names = Names.at(session, _)
        if not names or not session.count or not session.count.seats:
            return ""
        said = []
        for seat in session.count.seats:
            up = seat in session.answer
            if names.holds(seat):
                said.append(_("Your hand is up.") if up else _("Your hand is down."))
            else:
                said.append(_("Your reserve is up.") if up else _("Your reserve is down."))
        return " ".join(said)

    def _hear(self, news: News) -> None:
        _, session = self._texts, self._session
        match news:
            case messages.Roster():
                self._hear_roster(news)
            case messages.Position():
                self._hear_position(news)
            case messages.Deadline() if session.legal and not self._hold_up:
                self.say(self._time_left())
            case Change.COUNT_OPENED if session.count and (names := Names.at(session, _)):
                self._count(session.count, names)
            case Change.COUNT_CLOSED if answer := self.answer():
                self.say(_("Time is up.") + " " + answer)
            case messages.Over():
                self.recap, self._result_due = Recap(news.record, _), not self._led
                self.say(_("This game was abandoned.") * news.abandoned, self.recap.verdict())
                self.say(_("Type “{recap}” to hear who lied, turn by turn.", **spoken(_)))
                self._result()
            case Change.RATED:
                self.say(ratings_line(session, _))
            case messages.Chat(name, text):
                self.say(_("{name} says: {text}", name=name, text=text))
            case messages.Notice() if line := notice_line(news, _):
                self.say(line.text)
            case messages.Refused(code, facts):
                self.complain(Refusal(code, **facts))
            case LocalError(why):
                self.complain(why)
            case Change.LINK_LOST if session.welcome:
                self._note_hold_up()
                self._alarm.after(prompts.GIVEN_UP_AFTER + 0.1, self._note_hold_up)
            case messages.Welcome() if self._roster:
                self._alarm.clear()
                self.say(_("The link is back."))
                self._hold_up = None
                if not self._roster.playing:
                    self.prompt()
            case Change.ENDED:
                self._alarm.clear()

    def _hear_roster(self, roster: messages.Roster) -> None:
        _, session = self._texts, self._session
        before, self._roster = self._roster, roster
        if self._led or not session.welcome:
            return
        if not before:
            self.say(
                describe.people_line(roster, _), *describe.invitation(session.welcome, roster, _)
            )
            self.say((_("Guests:") + " " + ssh_command(session, _)) * bool(roster.ssh))
            self.say(_("Options: {options}.", options=options.listed(roster.options, _)))
            self.say(_("Type “{help}” for the commands, or “{rules}” for the rules.", **spoken(_)))
            self._hold_up = prompts.hold_up(session, _)
            if not roster.playing or self._hold_up:
                self.prompt()
            return
        self.say(*self._changes(before, roster))
        if before.first != roster.first and session.has_controls and not roster.playing:
            self.prompt()
        self._result()
        self._note_hold_up()

    def _changes(self, before: messages.Roster, after: messages.Roster) -> Iterator[str]:
        _, known = self._texts, {person.name: person for person in before.people}
        yield from comings_and_goings(before, after, _)
        for person in after.people:
            if person.bot or not (was := known.get(person.name)):
                continue
            if person.abandons and not was.abandons and not self._session.over:
                yield _("{name} proposes to abandon this game.", name=person.name)
                yield _("To agree, type “{abandon}”.", **spoken(_)) * (person != self._session.me)
            elif was.abandons and not person.abandons and after.playing:
                yield _("{name} wants to play on after all.", name=person.name)
            if person.ready and not was.ready:
                yield _("{name} is ready.", name=person.name)
            elif was.ready and not person.ready and not after.playing:
                yield _("{name} is not ready.", name=person.name)
        if after.ssh and not before.ssh:
            yield _("Guests:") + " " + ssh_command(self._session, _)
        if changed := options.listed(after.options, _, unlike=before.options):
            yield _("Options: {options}.", options=changed)
        if before.options.bots != after.options.bots:
            yield describe.people_line(after, _)

    def _note_hold_up(self) -> None:
        before, self._hold_up = self._hold_up, prompts.hold_up(self._session, self._texts)
        if before != self._hold_up:
            self.prompt()

    def _result(self) -> None:
        """The score comes with the roster that ends the game, before or after its record."""
        roster = self._session.roster
        if self._result_due and roster and not roster.playing:
            self._result_due = False
            self.say(*describe.score(self._session, self._texts))
            self.prompt()

    def _hear_position(self, position: messages.Position) -> None:
        _, deal = self._texts, self._session.deal
        if not deal or not (names := Names.at(self._session, _)):
            return
        if deal != self._deal:
            self._deal, self._hand = deal, []
            self.say(*self._opening(position, names))
        if self._told != (told := (deal.game, position.step)):  # else it is only sent again
            self._told = told
            self.say(*(line.text for e in position.view.events for line in narrate(e, names)))
        if position.view.phase == "over":
            return
        hand = list(describe.hand(names, position.aid))
        self.say(*(line for line in hand if line not in self._hand))
        self._hand = hand
        if not self._led and not self._hold_up:
            self.prompt()

    def _opening(self, position: messages.Position, names: Names) -> Iterator[str]:
        _, chosen, seats = self._texts, self._settings.chosen, position.view.seats
        if position.step:
            yield from describe.seats(names)
        else:
            yield _("A game begins. Seats: {seats}.", seats=names.seats(range(len(seats))))
        if names.you is None:
            if not self._session.details.watch:
                yield _("You will be dealt in at the next game that has room.")
        elif not chosen.knows_reserves and any(seat.reserve for seat in seats):
            yield guide.reserves(_)
            self.remember(knows_reserves=True)
        elif not chosen.knows_dummy and any(seat.player is None for seat in seats):
            yield guide.dummy(_)
            self.remember(knows_dummy=True)

    def _count(self, count: messages.Count, names: Names) -> None:
        _ = self._texts
        if not count.seats:
            self.say(prompts.question(count, names), prompts.answer_hint(count, names))
            return
        if len(count.seats) > 1:
            how = _("Enter raises your hand, r your reserve, “{both}” both.", **spoken(_))
        elif names.holds(count.seats[0]):
            how = _("Enter raises your hand.")
        else:
            how = _("Enter raises your reserve.")
        left = max(1, round(self._session.until(count.start + count.length)))
        seconds = _.ngettext("{n} second.", "{n} seconds.", left)
        self.say(f"KINAPA {count.number}? {how} {seconds}", call=True)
        self.say(prompts.answer_hint(count, names))
        if count.raised:
            self.say(_("Raised openly: {seats}.", seats=names.seats(count.raised)))
        if self._session.answer:
            self.say(self.answer())

    def _time_left(self) -> str:
        _, position = self._texts, self._session.position
        if not position or position.deadline is None:
            return ""
        left = max(1, math.floor(self._session.until(position.deadline) + 0.1))
        return _.ngettext("{n} second left.", "{n} seconds left.", left)

    def _between_games(self) -> Iterator[str]:
        _, session = self._texts, self._session
        roster, me, words = session.roster, session.me, spoken(_)
        if not roster or not me:
            return
        if roster.options.party and roster.deals and not (roster.playing or roster.match.champions):
            yield next_round(session, _)
        elif session.over:
            yield prompts.after_game(session, _)
            if not (me.ready or roster.playing or session.details.watch):
                yield _("Type “{start}” to play again.", **words)
            elif me.ready and session.has_controls:
                yield _("Type “{force}” to start without waiting.", **words)
        elif session.has_controls:
            if roster.options.players and not roster.deals:
                count = roster.options.players
                yield _("The game starts by itself at {count} players.", count=count)
            yield _(
                "Type “{start}” to begin, “{bots} 3” for three bots, or “{first}” for a first "
                "game's longer count.",
                **words,
            )
        else:
            yield _("Waiting for {name} to start the game.", name=roster.first or _("nobody"))
            yield _("Type “{ready}” when you are ready.", **words) * (me.seated and not me.ready)
