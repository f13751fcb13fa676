"""What a terminal sends, cut into keys, clicks and pastes. No sequence becomes several keys.

prompt_toolkit names the sequences that it knows, but spells out all others, so the cutting is
done here, by the grammar of ECMA-48.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from prompt_toolkit.input.ansi_escape_sequences import ANSI_SEQUENCES
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from kinapa.client.tui.toolkit.keys import LAM_ALEF
from kinapa.protocol.text import printable


class Click(NamedTuple):
    x: int
    y: int


class Paste(NamedTuple):
    text: str


class Background(NamedTuple):
    """The terminal's answer. It has no colour if it is the one that always comes, and last."""

    colour: str


Event = str | Click | Paste | Background

# Seconds of silence that end a burst of text, make Esc a key, and abandon a sequence.
BURST_WAIT, ESCAPE_WAIT, SEQUENCE_WAIT = 0.02, 0.05, 0.5
MOST_KEPT = 8192  # characters of a paste or a sequence that has not ended
MOST_TYPED = 1000  # characters in one burst, beyond which it is a paste without its brackets

_ESC, _PASTE_START, _PASTE_END = "\x1b", "\x1b[200~", "\x1b[201~"
_TOKEN = re.compile(
    r"""
      \x1b?\x1b\[200~ (?P<paste>.*?) \x1b\[201~
    | (?P<unfinished>                    # and so it reaches the end of what has come
        \x1b?\x1b (?: \[200~.* | \[M[^\x1b]{0,2} | \[\[ | \[(?!\d+\$)[ -?]*+ | O[\d;]*+ )? \Z
      | \x1b[]PX^_] [^\x1b\x07\x03\x9c]*+ \x1b? \Z
      | [\ud800-\udbff] \Z
    )
    | (?P<alt>\x1b)? (?P<sequence>\x1b (?:
        \[M[^\x1b]{0,3}                  # a legacy mouse report
      | \[\[[A-E] | \[\d+\$              # the Linux console and rxvt break the grammar
      | \[[ -?]*+[@-~]? | O[\d;]*+[ -~]?  # CSI and SS3, perhaps cut short by a control
    ))
    | \x1b[]PX^_] [^\x1b\x07\x03\x9c]*+ (?:[\x07\x9c]|\x1b\\)?  # OSC, DCS and the like
    | \x1b (?P<with_alt>[\ud800-\udbff][\udc00-\udfff] | [^\x1b\x03])
    | (?P<text>(?:[^\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udbff]|[\ud800-\udbff](?!\Z))+)
    | (?P<control>.)
    """,
    re.VERBOSE | re.DOTALL,
)
_LATE_ENDING = re.compile(r"\[[0-?]*[A-DFHMm~]|O[A-DFH]")
# Nobody types past a line's end within one read, so that is a paste without its brackets.
_SEVERAL_LINES = re.compile(r"[\r\n\t]\s*+\S")
_SGR_MOUSE = re.compile(r"\x1b\[<(\d{1,4});(\d{1,4});(\d{1,4})M", re.ASCII)
_BACKGROUND = re.compile(r"\x1b\]11;rgba?:" + "/".join([r"([0-9a-fA-F]{1,4})"] * 3))
_DEVICE_ATTRIBUTES = re.compile(r"\x1b\[\?[\d;]*c")
_OTHER_KEY = re.compile(r"\x1b\[27;(\d{1,3});(\d{1,7})~", re.ASCII)
_MODIFIED = re.compile(
    r"\x1b[\[O](\d{1,7})(?::(\d{0,7})[\d:]*)?(?:;(\d{0,3})(?::[12])?(?:;[\d:]*)?)?([u~A-DFH])",
    re.ASCII,
)

_NAMES = {"c-m": "enter", "c-j": "enter", "c-i": "tab", "c-h": "backspace", "f1": "?"}
_NAMES |= {"<scroll-up>": "pageup", "<scroll-down>": "pagedown", "<ignore>": ""}
_KEYPAD = dict(zip("pqrstuvwxynojmkMXl", [*"0123456789./*-+", "enter", "=", ","], strict=True))
_KITTY_KEYPAD = dict(enumerate(_KEYPAD.values(), 57399))
_WHEEL = {64: "pageup", 65: "pagedown"}
_CONSOLE_BUTTONS = {"LEFT;MOUSE_DOWN": 0, "NONE;SCROLL_UP": 64, "NONE;SCROLL_DOWN": 65}
_SHIFT, _ALT, _CONTROL, _LOCKS = 1, 2, 4, 64 | 128


def as_text(presses: Iterable[KeyPress]) -> str:
    """What prompt_toolkit has read from any kind of terminal, as an xterm would have sent it."""
    text = ""
    for press in presses:
        if press.key == Keys.BracketedPaste:
            text += _PASTE_START + press.data + _PASTE_END
        elif press.key == Keys.WindowsMouseEvent:
            kind, x, y = press.data.rsplit(";", 2)
            if kind in _CONSOLE_BUTTONS:
                text += f"\x1b[<{_CONSOLE_BUTTONS[kind]};{int(x) + 1};{int(y) + 1}M"
        else:
            text += press.data
    return text


class Decoder:
    def __init__(self) -> None:
        self._burst = ""  # text that may prove to be the start of a paste
        self._unfinished = ""
        self._escape_expired = False

    @property
    def patience(self) -> float:
        """After how long a silence to call `expire`, or 0 if nothing is held back."""
        if self._unfinished:
            return SEQUENCE_WAIT if self._unfinished.strip(_ESC) else ESCAPE_WAIT
        return BURST_WAIT if self._burst else 0

    def feed(self, text: str) -> list[Event]:
        if self._escape_expired and _LATE_ENDING.match(text):  # a slow link parted the two
            text = _ESC + text
        text = self._unfinished + text.replace("\x9b", "\x1b[")
        self._unfinished, self._escape_expired = "", False
        events: list[Event] = []
        for token in _TOKEN.finditer(text):
            if token["text"]:
                self._burst = (self._burst + token["text"])[:MOST_KEPT]
                continue
            events += self._end_burst()
            if rest := token["unfinished"]:
                self._unfinished = rest[:MOST_KEPT] + rest[MOST_KEPT:][-len(_PASTE_END) :]
            elif event := _event(token):
                events.append(event)
        if len(self._burst) <= 2 or (len(self._burst) < 64 and self._burst.isprintable()):
            events += self._end_burst()
        return events

    def expire(self) -> list[Event]:
        events, rest, self._unfinished = self._end_burst(), self._unfinished, ""
        if rest and not rest.strip(_ESC):
            self._escape_expired = True
            events.append("escape")
        elif rest.startswith(_PASTE_START):  # its rest may yet come, and must not play as keys
            self._unfinished = "" if rest == _PASTE_START else _PASTE_START
            events.append(Paste(_paired(rest.removeprefix(_PASTE_START))))
        return events

    def _end_burst(self) -> list[Event]:
        text, self._burst = _paired(self._burst).replace("\r\n", "\r"), ""
        if len(text) > MOST_TYPED or (len(text) > 2 and _SEVERAL_LINES.search(text)):
            return [Paste(text)]
        if text == "لا":  # one key of the Arabic layout sends both letters
            return [LAM_ALEF]
        return [key for char in text if (key := _key(char))]


def _paired(text: str) -> str:
    """Windows sends a character beyond 16 bits as two surrogates. Lone ones are dropped."""
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "ignore")


def _event(token: re.Match[str]) -> Event:
    """Empty for what means nothing to us."""
    if token["paste"]:
        return Paste(_paired(token["paste"]))
    if token["with_alt"]:
        return _modified(_key(_paired(token["with_alt"])), _ALT)
    if background := _BACKGROUND.match(token[0]):
        return Background("#" + "".join((2 * part)[:2] for part in background.groups()))
    if _DEVICE_ATTRIBUTES.fullmatch(token[0]):
        return Background("")
    sequence = token["sequence"] or token["control"] or ""
    if mouse := _SGR_MOUSE.fullmatch(sequence):
        return _mouse(*map(int, mouse.groups()))
    if sequence.startswith("\x1b[M") and len(sequence) == 6:
        # A byte that is not UTF-8 has come as a surrogate, whose low half it is.
        return _mouse(*((ord(char) & 0xFF) - 32 for char in sequence[3:]))
    return _modified(_named(sequence), _ALT if token["alt"] else 0)


def _mouse(button: int, x: int, y: int) -> Event:
    if button == 0 and x > 0 and y > 0:
        return Click(x - 1, y - 1)
    return _WHEEL.get(button, "")


def _named(sequence: str) -> str:
    if sequence[:-1] == "\x1bO" and sequence[-1] in _KEYPAD:
        return _KEYPAD[sequence[-1]]
    if other := _OTHER_KEY.fullmatch(sequence):  # xterm's modifyOtherKeys, in kitty's form
        sequence = f"\x1b[{other[2]};{other[1]}u"
    if not (parts := _MODIFIED.fullmatch(sequence)):
        return _key(sequence)
    number, shifted, modifiers, final = parts.groups()
    held = max(0, int(modifiers or 1) - 1) & ~_LOCKS
    if final != "u":
        if final != "~" and number != "1":  # an old form, whose number is the modifier
            return _key(sequence)
        return _modified(_key(f"\x1b[{number}~" if final == "~" else f"\x1b[{final}"), held)
    code = int(shifted if shifted and held & _SHIFT else number)
    if code > 0x10FFFF or 0xE000 <= code <= 0xF8FF:  # kitty's keys that are not characters
        return _modified(_KITTY_KEYPAD.get(code, ""), held)
    return _modified(_key(chr(code).upper() if held == _SHIFT else chr(code)), held)


def _key(sent: str) -> str:
    if isinstance(known := ANSI_SEQUENCES.get(sent), Keys):
        return _NAMES.get(known.value, known.value)
    return printable(sent) if len(sent) == 1 else ""


def _modified(key: str, held: int) -> str:
    if not key or held > _SHIFT | _ALT | _CONTROL:
        return ""
    if held & _CONTROL:
        key = f"c-{key}"
    return f"alt-{key}" if held & _ALT else key
