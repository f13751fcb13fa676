import pytest
from hypothesis import given
from hypothesis import strategies as st
from prompt_toolkit.input.vt100_parser import Vt100Parser
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from kinapa.client.tui.toolkit.decoder import (
    ESCAPE_WAIT,
    Background,
    Click,
    Decoder,
    Paste,
    as_text,
)

MEANINGS = {
    "\x1bb": "alt-b",
    "\x1b\x7f": "alt-backspace",
    "\x1b\x1b[D": "alt-left",
    "\x1b[1;3D": "alt-left",
    "\x1b[1;5C": "c-right",
    "\x1bOd": "c-left",
    "\x1b[1;129A": "up",
    "\x1bOA": "up",
    "\x9bA": "up",
    "\x1b[3~": "delete",
    "\x1b[3;5~": "c-delete",
    "\x1bOP": "?",
    "\x1b[[A": "?",
    "\x1bOq": "1",
    "\x1bOM": "enter",
    "\x1b[57400u": "1",
    "\x1b[57414u": "enter",
    "\x1b[27u": "escape",
    "\x1b[99;5u": "c-c",
    "\x1b[49:33;2u": "!",
    "\x1b[27;3;98~": "alt-b",
    "\x1b[27;2;13~": "enter",
    "\ud83d\ude00": "😀",
    "\x1b[<0;3;4M": Click(2, 3),
    "\x1b[M #$": Click(2, 3),
    "\x1b[M \udc85$": Click(100, 3),
    "\x1b[<64;3;4M": "pageup",
    "\x1b[200~a\rb\x1b[201~": Paste("a\rb"),
    "\x1b[?62;4c": Background(""),
    "\x1b]11;rgb:00/00/00\x07": Background("#000000"),
    "\x1b]11;rgb:f/8/0\x1b\\": Background("#ff8800"),
}
IGNORED = [
    *("\x1b[I", "\x1b[O", "\x1b[12;40R", "\x1b[?2026;2$y", "\x1b[3$", "\x1b[99~"),
    *("\x1b]10;rgb:00/00/00\x07", "\x1b]11;none\x1b\\", "\x1bP>|xterm\x1b\\", "\x1b_Gi\x1b\\"),
    *("\x1bO2Z", "\x1b[97;1:3u", "\x1b[97;9u", "\x1b[9999999u", "\x1b[201~", "\udc80"),
    *("\x1b[M0#$", "\x1b[<0;3M", "\x1b[<;;M", "\x1b[<0;0;0M", "\x1b[<0;-3;4M", "\x1b[<35;3;4M"),
]


def decode(*reads):
    """Through prompt_toolkit's parser first, as on a real terminal."""
    decoder, presses, events = Decoder(), [], []
    parser = Vt100Parser(presses.append)
    for read in reads:
        parser.feed_and_flush(read)
        events += decoder.feed(as_text(presses))
        presses.clear()
    while decoder.patience:
        events += decoder.expire()
    return events


@pytest.mark.parametrize("sent", [*MEANINGS, *IGNORED], ids=ascii)
def test_a_sequence_is_one_event_or_none_wherever_it_is_split(sent):
    expected = [MEANINGS[sent], "x"] if sent in MEANINGS else ["x"]
    for cut in range(len(sent)):
        assert decode(sent[:cut], sent[cut:] + "x") == expected
    assert decode(*sent, "x") == expected


def test_only_escape_waits_and_a_late_ending_is_still_not_keys():
    decoder = Decoder()
    assert decoder.feed("a") + decoder.feed("\r") == ["a", "enter"]
    assert decoder.feed("\x1b") == []
    assert decoder.patience == ESCAPE_WAIT
    assert decoder.expire() == ["escape"]
    assert decoder.feed("[D") == ["left"]


@pytest.mark.parametrize("reads", [["one\rtwo\r"], ["one\r", "two\r"], ["x" * 99, "\rb"], ["a\tb"]])
def test_several_lines_at_once_are_a_paste(reads):
    assert decode(*reads) == [Paste("".join(reads))]


def test_a_line_typed_over_a_slow_link_is_keys():
    assert decode("hi\r") == ["h", "i", "enter"]


def test_the_old_windows_console_clicks():
    press = KeyPress(Keys.WindowsMouseEvent, "LEFT;MOUSE_DOWN;2;3")
    assert Decoder().feed(as_text([press])) == [Click(2, 3)]


@given(st.lists(st.sampled_from([*"\x1b[]OPM<;:019~u$a\r\x07\ud83d\ude00²", "\x1b[200~"])))
def test_nothing_leaves_the_keyboard_dead(pieces):
    decoder = Decoder()
    decoder.feed("".join(pieces))
    decoder.expire()
    decoder.expire()
    assert decoder.feed("x") == ["x"]
