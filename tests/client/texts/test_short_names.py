from hypothesis import given
from hypothesis import strategies as st

from kinapa.client.texts.short_names import LENGTHS, short_names
from kinapa.client.texts.spelling import fold


def test_a_name_keeps_what_tells_it_from_the_others():
    short = short_names(("Bo", "Marie-Charlotte", "Marie-Christine", "Maximilien"))
    assert {"Marie-Char…", "M…Charl"} < set(short["Marie-Charlotte"])
    assert {"Marie-Chri…", "M…Chris"} < set(short["Marie-Christine"])
    assert "Maxim…" in short["Maximilien"] and "Bo" not in short


@given(st.lists(st.text("ab -1é", min_size=1, max_size=24), max_size=12, unique_by=fold))
def test_no_two_people_ever_read_the_same(names):
    short = short_names(tuple(names))
    spellings = [{fold(it) for it in (name, *short.get(name, ()))} for name in names]
    assert sum(map(len, spellings)) == len(set().union(*spellings))
    assert all(len(it[-1]) <= LENGTHS[-1] for it in short.values())
