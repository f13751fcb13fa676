"""A table's deals, one after another: their games, and which of them each member is shown."""

from collections.abc import Sequence

from kinapa.engine.setup import begun_by, has_dummy, shuffle
from kinapa.protocol.messages import About
from kinapa.server.services import Services
from kinapa.server.state.member import Member
from kinapa.server.state.table import SavedGame, SavedMatch, TableState
from kinapa.server.table.game.game import Game, GameListener
from kinapa.server.table.match import scores
from kinapa.server.table.match.match import Match
from kinapa.server.table.match.party import Party
from kinapa.server.table.match.teams import TeamMatch
from kinapa.server.table.match.waits import longest_waiting
from kinapa.server.table.people.members import Members


class Deals:
    """A deal is one game, or all the games of a party's round."""

    def __init__(
        self, services: Services, state: TableState, members: Members, listener: GameListener
    ) -> None:
        self._services, self._state, self._members = services, state, members
        self._listener = listener
        self.games = [Game(listener, services, saved, members) for saved in state.games]
        self.match = self._open_match(state.match)
        for member in members:
            if game := self._game_for(member):
                members.show_game(member, game.saved.id)

    @property
    def running(self) -> list[Game]:
        return [game for game in self.games if game.running]

    def game_of(self, member: Member) -> Game | None:
        """Gives the one that they play or watch."""
        for game in self.games:
            if game.saved.id == member.shown_game:
                return game
        return None

    def moments(self) -> list[float | None]:
        """Gives the times at which a review may change something by itself."""
        moments = self.match.moments()
        for game in self.games:
            if game.readers:
                moments.append(game.reading_ends_at)
            elif self._state.playing and not game.running:
                moments.append(game.seen_at)
        return moments

    # Dealing and scoring

    def deal(self) -> None:
        """Nobody sees the new games until `show`, which is not called until they are saved."""
        state, members = self._state, self._members
        if not state.deals:
            members.forget_games()
        if state.match.champions:
            self.match = self._open_match(self._new_match())
        state.match_set_aside, state.deals_set_aside, state.paused_by = None, 0, None
        final, seatings = self.match.final_is_due, self.match.seatings(self._services.chance)
        state.games = [self._shuffled(players, final) for players in seatings]
        state.deals, state.playing = state.deals + 1, True
        members.deal_in({member.name for players in seatings for member in players}, state.deals)
        self.games = [Game(self._listener, self._services, game, members) for game in state.games]
        self.match.review(self.games)

    def review(self) -> None:
        state = self._state
        state.playing = bool(self.running)
        self.match.review(self.games)
        if state.paused_by and not (state.playing or self.match.runs_between_games):
            self.pause(None)

    def pause(self, by: Member | None) -> None:
        self._state.paused_by = by.name if by else None

    def start_afresh(self) -> None:
        state = self._state
        state.match_set_aside, state.deals_set_aside = None, 0
        self._change_match(self._new_match(), deals=0)
        self._members.forget_games()

    def follow_kind_of_match(self) -> None:
        """Sets the match aside until the next deal, so that switching back loses no score."""
        state, aside, deals = self._state, self._state.match_set_aside, self._state.deals_set_aside
        if self._fits_options(state.match):
            return
        self.match.note_elapsed()
        if state.deals or not deals:  # A match with no deal never displaces one that has some.
            state.match_set_aside, state.deals_set_aside = state.match, state.deals
        if aside and self._fits_options(aside):
            if state.match_set_aside is aside:
                state.match_set_aside, state.deals_set_aside = None, 0
            self._change_match(aside, deals)
        else:
            self._change_match(self._new_match(), deals=0)

    def forget_bot(self, name: str) -> None:
        for match in self._matches():
            scores.forget_bot(match, name)

    def rename(self, old: str, new: str) -> None:
        for match in self._matches():
            scores.rename(match, old, new)
        for game in self.games:
            if not game.saved.scored:
                game.rename_guesser(old, new)
        if self._state.paused_by == old:
            self._state.paused_by = new

    def _new_match(self) -> SavedMatch:
        return SavedMatch(party=self._state.options.party, teams=self._state.options.teams)

    def _fits_options(self, match: SavedMatch) -> bool:
        return (match.party, match.teams) == (self._state.options.party, self._state.options.teams)

    def _matches(self) -> list[SavedMatch]:
        return [match for match in (self._state.match, self._state.match_set_aside) if match]

    def _change_match(self, saved: SavedMatch, deals: int) -> None:
        state = self._state
        state.deals, state.games, state.paused_by, self.games = deals, [], None, []
        self.match = self._open_match(saved)

    def _open_match(self, saved: SavedMatch) -> Match:
        self._state.match = saved
        kind = Party if saved.party else TeamMatch if saved.teams else Match
        return kind(self._services.clock, self._state, self._members)

    def _shuffled(self, players: Sequence[Member], final: bool) -> SavedGame:
        chance, options = self._services.chance, self._state.options
        game_id = f"{chance.getrandbits(64):016x}"
        setup = shuffle(len(players), has_dummy(len(players), options.dummy), chance)
        bots = tuple(
            index for index, member in enumerate(players) if member.is_bot or member.program
        )
        about = About(round(self._services.clock.date(), 3), bots, league=options.league)
        names = tuple(member.name for member in players)
        if len(setup.deal) == len(players) and not options.party:  # Each has one seat, and no more.
            first = longest_waiting(self._state.match.waits, names, chance)
            setup = setup if first is None else begun_by(setup, first)
        return SavedGame(game_id, names, setup, options, about, final)

    # Who sees what

    def show(self) -> None:
        """Shows a game to whoever has none. At a party, those who have finished watch another."""
        running = self.running
        if not running:
            return
        now = self._services.clock.now()
        for member in self._members:
            shown = self.game_of(member)
            if not shown and (game := self._game_for(member)):
                game.show(member)
            elif shown and not shown.running and now >= shown.seen_at and member.peer:
                running[0].show(member, with_past=False)

    def watch(self, member: Member, game_id: str) -> None:
        for game in self.running:
            if game.saved.id == game_id != member.shown_game and not self._state.unsaved:
                game.show(member)

    def _game_for(self, member: Member) -> Game | None:
        own = [game for game in self.games if member in game.players]
        return next(iter(own or self.running or self.games), None)
