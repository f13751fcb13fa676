import pytest

from kinapa.client.tui.toolkit.keys import as_command, is_foreign


@pytest.mark.parametrize(
    ("sent", "latin"),
    [
        ("&é\"'(-è_çÉ", "1234567892"),
        ("αβψδΣς", "abcdsw"),
        ("фисвЙі", "abcdqs"),
        ("שנבג", "abcd"),
        ("ش\ufefbؤي٣۴", "abcd34"),
        ("+ěščřžýáíľť", "12345678925"),
        ("ａＢ１？\u3000", "ab1? "),
        ("ABİ;/", "abi;/"),
    ],
)
def test_a_key_is_the_latin_one_at_its_place(sent, latin):
    assert "".join(map(as_command, sent)) == latin
    assert not any(map(is_foreign, sent))


def test_letters_of_other_layouts_are_foreign():
    assert all(map(is_foreign, "กあაि"))
    assert not any(map(is_foreign, ["enter", "alt-あ", "€"]))
