"""What a client says of itself on connecting."""

from dataclasses import dataclass

from kinapa.protocol import messages
from kinapa.protocol.messages import VERSION, Hello, Inheritance
from kinapa.protocol.options import DEFAULT_TABLE, Options


@dataclass
class JoinDetails:
    """Who wants to sit where."""

    name: str
    table: str = DEFAULT_TABLE
    code: str = ""
    watch: bool = False
    options: Options | None = None
    bot: bool = False
    via: tuple[str, str] | None = None
    flags: tuple[str, ...] = ()  # those of the options that the host asked for, until welcomed
    television: bool = False
    asks_entry: bool = False

    def hello(self, token: str, owner: str, inherits: Inheritance | None, was_at: str) -> Hello:
        return Hello(
            VERSION,
            self.name,
            token,
            self.table,
            self.code,
            self.watch,
            self.options,
            self.bot,
            self.via,
            messages.FEATURES,
            owner=owner,
            flags=self.flags if owner else (),
            inherits=inherits if owner else None,
            was_at=was_at,
            television=self.television,
            asks_entry=self.asks_entry,
        )
