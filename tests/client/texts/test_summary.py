"""A league's summary: what it says, what it depends on, and what a chat makes of its names."""

import re
from datetime import datetime
from random import Random

import pytest

from kinapa.client.history.marking import Marker
from kinapa.client.history.sheets import chat_text
from kinapa.client.texts import Texts
from kinapa.client.texts.summary import spell_period, summary_lines
from kinapa.engine import recap
from kinapa.protocol.messages import About, FinishedGame, Mark
from kinapa.storage.archive import id_of
from kinapa.storage.period import Period, summarise_period
from kinapa.storage.steps import finish
from tests.support.entries import Folder, entry
from tests.support.games import Kind, bot_game

NOW, DAY = datetime(2027, 3, 10, 13).timestamp(), 86_400
NAMES = ("Ana", "Bo", "Cy", "Di")


def played(days_ago, winners, names=NAMES, **about):
    start = NOW - days_ago * DAY - 3600
    return [
        entry(start + 60 * n + 1, names[it], names[:it] + names[it + 1 :], league="Midi", **about)
        for n, it in enumerate(winners)
    ]


def summary_of(folder, days=7):
    folder.today = lambda: NOW
    return finish(summarise_period(folder, "midi", Period.ending(NOW, days)))


def lines_of(folder, days=7, language="en"):
    return list(summary_lines(summary_of(folder, days), Texts(language)))


def office():
    earlier = [game for day in range(10, 15) for game in played(day, [0, 1, 2, 3, 0])]
    return [*earlier, *played(6, [0, 2]), *played(0, [1, 1, 1, 1])]


def test_it_tells_who_won_most_who_climbed_and_which_records_fell():
    lines = lines_of(Folder(*office()))
    assert lines[:3] == [
        "Kinapa · League Midi · 2027-03-04 to 2027-03-10",
        "6 games, 4 people.",
        "Most wins: Bo, with 4.",
    ]
    assert re.fullmatch(r"Best climb: Bo, up \d+ points\.", lines[3])
    assert lines[4:6] == [
        "New record for wins in a row: 4, by Bo (was 2).",
        "New record for wins in a day: 4, by Bo (was 2).",
    ]
    assert re.fullmatch(r"1\. Bo \d+ ±\d+ \(\+\d+\)", lines[lines.index("Standings:") + 1])


def test_a_period_is_whole_days_and_holds_only_the_games_that_count():
    games = [
        *played(7, [0]),
        *played(6, [0]),
        *played(1, [0]),
        *played(0, [0, 1]),
        *played(-1, [0]),
    ]
    others = entry(NOW - 9, league="Soir"), entry(NOW - 8, league="Midi", bots=NAMES[1:])
    folder = Folder(*games, *others)
    assert [summary_of(folder, days).games for days in (1, 2, 7, 8)] == [2, 3, 4, 5]
    Marker(folder, "Midi", "Di", NOW).strike(id_of(games[3]))
    Marker(folder, "Midi", "Di", NOW).merge("Bo", "Cy")
    today = summary_of(folder, 1)
    assert (today.games, today.people, today.feats[0].names) == (1, 3, ("Cy",))


def test_the_same_games_and_marks_give_the_same_summary_in_any_order():
    games, marks = office(), [Mark("match", "Midi", "Bo", NOW - 60, "", ("Bo",))]
    marks.append(Mark("season", "Midi", "Di", NOW - 2 * DAY, "Spring"))
    told = set()
    for rng in map(Random, range(4)):
        folder = Folder(*rng.sample(games, len(games)))
        folder.marks.add(rng.sample(marks, len(marks)))
        told.add(str(spell_period(summary_of(folder), Texts())))
    assert len(told) == 1
    assert lines_of(folder)[2:4] == ["First season, champion: Ana.", "Matches won: Bo (1)."]


def test_the_best_bluff_happened_and_is_never_a_bots():
    records = (bot_game(Kind(8, False), seed) for seed in range(30))
    record = next(it for it in records if recap.best_bluff(recap.past_counts(it)))
    game = FinishedGame(record, About(NOW, league="Midi"))
    count, seat = recap.best_bluff(recap.past_counts(game.record))
    bluff, names = summary_of(Folder(game), 30).best_bluff, game.record.players
    assert bluff[:3] == (names[seat], names[count.before.mover], count.ask.number)
    other = summary_of(Folder(FinishedGame(record, About(NOW, (seat,), (), "Midi")))).best_bluff
    assert not other or other.name != names[seat]


def test_a_quiet_week_says_so_and_a_young_league_breaks_no_record():
    assert lines_of(Folder(*played(9, [0])))[1] == "No game was played."
    assert not summary_of(Folder(*played(9, [0]), *played(0, [1, 1, 1]))).records


HOSTILE = ("@channel", "<!here> <@U12>", "*a* _b_ ~c~ `d`", "/kick ||x|| :tada:", "#all [a](b.fr)")


@pytest.mark.parametrize("language", ["en", "fr"])
def test_whatever_happened_it_has_25_lines_at_most_and_no_markup_or_mention(language):
    earlier = [game for day in range(10, 15) for game in played(day, range(5), HOSTILE)]
    folder = Folder(
        *earlier, *(game for day in range(6) for game in played(day, [day % 5] * 9, HOSTILE))
    )
    for day, name in enumerate(HOSTILE):
        kinds = ("season", name, ()), ("party", "", HOSTILE), ("match", "", (name,))
        folder.marks.add(
            Mark(kind, "Midi", name, NOW - (day + 0.5) * DAY, *rest) for kind, *rest in kinds
        )
    lines = lines_of(folder, language=language)
    assert 15 < len(lines) <= 25
    assert not re.search(r"[*_~`|<>\[\]]|[@#:]\w|\w\.\w|^/", "\n".join(lines), re.MULTILINE)


@pytest.mark.parametrize("name", ["Chloé", "Jean-Luc", "ana_b", "O'Neil", "Di, Jr", "王"])
def test_an_ordinary_name_is_left_as_it_is(name):
    assert chat_text(name) == name
