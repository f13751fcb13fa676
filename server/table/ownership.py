"""A table's options: those in force, those that wait for the next game, and the owner's."""

from collections.abc import Collection

from msgspec.structs import replace

from kinapa.engine.refusal import Refusal
from kinapa.protocol.options import Options
from kinapa.server.schema import SavedTable


class Ownership:
    def __init__(self, saved: SavedTable) -> None:
        self.options, self.coming, self.owned = saved.options, saved.next_options, saved.owned

    @property
    def holds_code(self) -> bool:
        return bool(self.owned and self.owned.code)

    def configure(self, options: Options, by_owner: bool) -> None:
        if self.holds_code and not by_owner and options.code != self.options.code:
            raise Refusal("not_first_player", name="the host", exactly="code_is_hosts")
        if by_owner and self.coming:
            self.owned = self.coming = replace(self.coming, code=options.code)
        elif by_owner:
            self.owned = options
        self.options = options

    def suggest(self, options: Options) -> None:
        """Those of whoever opens a table that has no owner."""
        if not self.owned:
            self.options = replace(options, code=options.code or self.options.code)

    def has(self, options: Options, flags: Collection[str]) -> bool:
        before = self.owned or self.options
        return all(getattr(options, flag, None) == getattr(before, flag, None) for flag in flags)

    def obey(self, options: Options, flags: Collection[str]) -> None:
        """The code applies at once, and stays as it was unless a flag names it."""
        if "code" not in flags:
            options = replace(options, code=(self.owned or self.options).code)
        self.owned = self.coming = options
        self.options = replace(self.options, code=options.code)

    def between_games(self) -> None:
        self.options, self.coming = self.coming or self.options, None
