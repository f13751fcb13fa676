"""A table's options: those in force, those that wait for the next game, and the host's own."""

from collections.abc import Collection

from msgspec.structs import replace

from kinapa.protocol.options import Options
from kinapa.protocol.text import name_key
from kinapa.server.state.table import TableState


class OptionChanges:
    def __init__(self, state: TableState) -> None:
        self._state = state

    def configure(self, options: Options, by_host: bool, by_guest: bool) -> None:
        """Applies what the first player chose. The host's choice outlasts an empty table."""
        state = self._state
        self._note_league(options.league, by_guest)
        if by_host and state.next_options:
            state.owned = state.next_options = replace(state.next_options, code=options.code)
        elif by_host:
            state.owned = options
        state.options = options

    def suggest(self, options: Options, by_guest: bool) -> None:
        """Applies the options of whoever opens a table, unless it has a host's."""
        state = self._state
        if not state.owned:
            self._note_league(options.league, by_guest)
            state.options = replace(options, code=options.code or state.options.code)

    def already_has(self, options: Options, flags: Collection[str]) -> bool:
        before = self._state.owned or self._state.options
        return all(getattr(options, flag, None) == getattr(before, flag, None) for flag in flags)

    def obey(self, options: Options, flags: Collection[str]) -> None:
        """Takes the host's flags for the next game. The code applies at once, if they name one."""
        state = self._state
        if "code" not in flags:
            options = replace(options, code=(state.owned or state.options).code)
        state.owned = state.next_options = options
        state.options = replace(state.options, code=options.code)

    def apply_waiting(self) -> None:
        state = self._state
        if state.next_options:
            state.options, state.next_options = state.next_options, None
            state.league_before_guest = None

    def _note_league(self, league: str, by_guest: bool) -> None:
        state = self._state
        if name_key(league) == name_key(state.options.league):
            return
        if not by_guest:
            state.league_before_guest = None
        elif state.league_before_guest is None:
            state.league_before_guest = state.options.league


def league_is_a_guests(state: TableState) -> bool:
    before = state.league_before_guest
    return before is not None and name_key(before) != name_key(state.options.league)
