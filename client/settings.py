"""What a person has chosen, remembered in `settings.json`."""

import atexit
import getpass
import json
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from kinapa.engine.refusal import Refusal
from kinapa.protocol import limits
from kinapa.protocol.text import clean_name
from kinapa.storage.folder import EXIT_WAIT, Locked, file_errors, lock_wait, locked, write_private
from kinapa.storage.json_file import read_json

VERSION = 1
MAX_BYTES = 64 * 1024
SAVE_AGAIN_AFTER = 0.25
_A_BROWSERS = ("sound", "vibration", "awake", "theme")  # which it keeps, and no file does


class Choices(msgspec.Struct, frozen=True):
    name: str = ""
    address: str = ""  # the last one typed
    language: str = ""  # that of the locale, if none
    bell: bool = False
    mute: bool = False
    discreet: bool = False
    colour: bool = True
    painted: bool = True
    light: bool = False
    ascii: bool = False
    brief: bool = False
    sound: bool = True
    vibration: bool = True
    awake: bool = False
    theme: str = ""
    knows_reserves: bool = False
    knows_dummy: bool = False
    knows_teams: bool = False
    seasons_seen: tuple[str, ...] = ()  # The ends of these have been shown.
    has_played: bool = False  # They have sat at a table, or finished the tutorial.


def login_name() -> str:
    """For somebody who has chosen no name."""
    with suppress(Refusal, OSError, KeyError, ImportError):
        return clean_name(getpass.getuser()[: limits.NAME_CHARS].capitalize())
    return "Kinapa"


class Settings:
    """Without a folder, nothing is read and nothing is kept."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder
        self._path = folder and folder / "settings.json"
        self.chosen = self._read()[0]
        self._unsaved: dict[str, Any] = {}
        self._retrying = False

    def choose(self, **changes: Any) -> None:
        """Holds from now on even if it cannot be saved. Others' changes and fields are kept."""
        self.chosen = msgspec.structs.replace(self.chosen, **changes)
        self._unsaved |= changes
        self._save_or_retry()

    def choose_for_this_run(self, **changes: Any) -> None:
        """These changes come from flags, and so are not saved."""
        self.chosen = msgspec.structs.replace(self.chosen, **changes)

    def _save_or_retry(self) -> None:
        try:
            self._save(lock_wait())
        except Locked:
            if lock_wait():
                raise
            if not self._retrying:
                import asyncio  # no one-shot command needs it

                self._retrying = True
                asyncio.get_running_loop().call_later(SAVE_AGAIN_AFTER, self._retry)
                atexit.register(self._save_before_exit)

    def _retry(self) -> None:
        self._retrying = False
        atexit.unregister(self._save_before_exit)
        with suppress(Refusal):  # the next choice meets the same fault, and tells of it
            self._save_or_retry()

    def _save_before_exit(self) -> None:
        with suppress(Refusal):
            self._save(EXIT_WAIT)

    def _save(self, wait: float) -> None:
        if self._path and self._unsaved:
            with locked(self._path, wait):
                fields = {"version": VERSION} | self._read()[1] | self._unsaved
                text = json.dumps(fields, ensure_ascii=False, indent=2)
                write_private(self._path, f"{text}\n".encode())
            self._unsaved = {}

    def _read(self) -> tuple[Choices, dict[str, Any]]:
        if not self._path:
            return Choices(), {}
        with file_errors(self._path):
            if not self._path.exists():
                return Choices(), {}
            with self._path.open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        try:
            fields = read_json(data, MAX_BYTES)
            return _choices(fields), fields
        except Refusal as why:
            raise Refusal(why.code, **why.facts, file=str(self._path)) from None


def _choices(fields: object) -> Choices:
    if not isinstance(fields, dict):
        raise Refusal("not_settings")
    if (version := _field(fields, "version", int) if "version" in fields else VERSION) > VERSION:
        raise Refusal("settings_newer", found=version, known=VERSION)
    given = {
        field.name: _field(fields, field.name, field.type)
        for field in msgspec.structs.fields(Choices)
        if fields.get(field.name) is not None and field.name not in _A_BROWSERS
    }
    if given.get("name"):
        given["name"] = clean_name(given["name"])
    return Choices(**given)


def _field(fields: dict[str, Any], name: str, kind: Any) -> Any:
    value = fields[name]
    if isinstance(value, str) and kind is not str:
        value = value.strip().lower()
    try:
        return msgspec.convert(value, kind, strict=False)
    except msgspec.ValidationError:
        raise Refusal("field_malformed", field=name) from None
