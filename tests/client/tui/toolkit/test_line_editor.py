import pytest

from kinapa.client.tui.toolkit import palette
from kinapa.client.tui.toolkit.canvas import Canvas
from kinapa.client.tui.toolkit.line_editor import LineEditor


@pytest.mark.parametrize(
    ("text", "keys", "edited"),
    [
        ("192.186.1", "left left backspace backspace 6 8", "192.168.1"),
        ("abc", "home delete c-f c-d c-e c-b x", "xb"),
        ("où est Zoé", "alt-b c-left c-k", "où "),
        ("où est Zoé", "c-a alt-f alt-d", "où Zoé"),
        ("a b.c d", "c-w c-w c-a c-y", "b.c da "),
        ("a b.c", "alt-backspace", "a b."),
        ("ab", "left c-u end c-y", "ba"),
        ("a🇫🇷👩‍👩‍👧e\u0301", "backspace left backspace", "a👩‍👩‍👧"),
        ("", "backspace delete left c-w alt-d c-y f5 alt-x", ""),
    ],
)
def test_keys_edit_as_in_a_shell(text, keys, edited):
    editor = LineEditor(40)
    editor.paste(text)
    for key in keys.split():
        editor.press(key)
    assert editor.text == edited


def test_a_paste_is_one_line_of_whole_graphemes():
    editor = LineEditor(7)
    editor.paste("\na\r\n\x1b[1mb\tc\n🇫🇷")
    assert editor.text == "a b c "


@pytest.mark.parametrize(("keys", "edited"), [(["x"], "x"), (["left", "x"], "Anxa")])
def test_typing_replaces_a_suggestion_unless_it_is_being_edited(keys, edited):
    editor = LineEditor(9, "Ana")
    for key in keys:
        editor.press(key)
    assert editor.text == edited


def test_the_cursor_always_shows_within_the_line():
    editor, text = LineEditor(40), "abc猫defghi猫猫jklmnop"
    editor.paste(text)
    for under in reversed(text + " "):
        canvas = Canvas(14, 1)
        editor.draw(canvas, canvas.area._replace(w=10), "> ")
        assert "".join(c for c, style in canvas.rows[0] if style == palette.LOWERED) == under
        assert canvas.rows[0][10:] == [(" ", "")] * 4
        editor.press("left")
