"""Margins, seasons and titles, and what a wrong clock or ten years of play do to them."""

from datetime import date, datetime

import pytest

from kinapa.client.history.marking import Marker
from kinapa.engine.refusal import Refusal
from kinapa.protocol import limits
from kinapa.protocol.messages import Mark
from kinapa.storage.archive import id_of
from kinapa.storage.ladder import read_ladder
from kinapa.storage.marks import check_mark, mark_id
from kinapa.storage.seasons import begin_due_season, last_result, titles
from kinapa.storage.steps import finish
from scripts.margins import shares
from tests.support.entries import Folder, entry

NOW = datetime(2027, 3, 10, 12).timestamp()
DAY, YEAR = 86_400, 365 * 86_400


def league(*winners, now=NOW):
    """These win a game each, a minute apart, and the last a minute ago."""
    names = {"Ana", "Bo", "Cy", "Di"}
    games = [
        entry(NOW - 60 * (len(winners) - n), name, sorted(names - {name}), league="Midi")
        for n, name in enumerate(winners)
    ]
    folder = Folder(*games)
    folder.today = lambda: now
    return folder, games


def marker(folder, now=NOW):
    return Marker(folder, "Midi", "Di", now)


def champions(folder, **how):
    return [(title.kind, *title.champions) for title in finish(titles(folder, "Midi", **how))]


def test_equals_are_too_close_to_call_and_somebody_who_wins_half_stands_clear():
    close, clear = shares(games=100, leagues=200, seed=0)
    assert close >= 0.9 and clear >= 0.8


def test_a_seasons_result_has_its_podium_and_only_awards_that_tell_people_apart():
    folder, _ = league("Ana", "Ana", "Ana", "Bo", "Ana", "Bo", "Cy")
    assert finish(last_result(folder, "Midi")) is None
    marker(folder).season("Spring")
    result = finish(last_result(folder, "Midi"))
    assert (result.season, result.games, result.champions) == ("first", 7, ["Ana"])
    assert [row.name for row in result.rows] == ["Ana", "Bo", "Cy", "Di"]
    awards = {feat.kind: (feat.names, feat.figure) for feat in result.awards}
    assert awards["streak"] == (("Ana",), 3) and "games" not in awards


def test_a_season_ends_after_its_last_day_by_a_mark_that_every_folder_makes_alike():
    folders = [league("Ana", "Bo", "Ana")[0] for _ in range(2)]
    folders[1].marks.add([marker(folders[0]).until("2027-03-12")])
    midnight = datetime(2027, 3, 13).timestamp()
    for folder, late in zip(folders, (0, 9 * DAY), strict=True):
        folder.today = lambda: midnight - 1
        begin_due_season(folder, "Midi")
        assert read_ladder(folder, "Midi").games == 3
        folder.today = lambda late=late: midnight + late
        begin_due_season(folder, "Midi")
        assert read_ladder(folder, "Midi").season[:2] == ("2027-03-13", midnight)
        assert champions(folder) == [("season", "Ana")]
    assert folders[0].marks.of("Midi") == folders[1].marks.of("Midi")


def test_a_last_day_can_be_moved_or_undone_and_so_can_the_season_that_it_began():
    folder, _ = league("Ana")
    marker(folder).until("2027-03-12")
    moved = marker(folder).until("2027-04-30")
    assert folder.in_force("Midi").planned_end.last_day == "2027-04-30"
    marker(folder).undo(mark_id(moved))
    folder.today = lambda: NOW + 5 * DAY
    begin_due_season(folder, "Midi")
    (season,) = (key for key, mark in folder.marks.of("Midi").items() if mark.kind == "season")
    marker(folder, NOW + 5 * DAY).undo(season)
    begin_due_season(folder, "Midi")
    assert read_ladder(folder, "Midi").season.name == "first"


@pytest.mark.parametrize(
    ("day", "code"),
    [("31/03/2027", "not_a_day"), ("2027-02-30", "not_a_day"), ("9999-12-31", "not_a_day"),
     ("2027-03-09", "day_out_of_reach"), ("2100-01-01", "day_out_of_reach")],
)  # fmt: skip
def test_a_last_day_is_a_day_that_is_to_come(day, code):
    with pytest.raises(Refusal, match=code):
        marker(league("Ana")[0]).until(day)
    assert marker(league("Ana")[0]).until(date.fromtimestamp(NOW).isoformat())


def test_a_mark_made_with_the_clock_a_year_ahead_spoils_nothing_after_it():
    folder, games = league("Ana", "Bo", "Cy")
    marker(folder, NOW + YEAR).season("Next year")
    strike = marker(folder).strike(id_of(games[0]))
    check_mark(strike, NOW)
    ladder = read_ladder(folder, "Midi")
    assert (strike.date, ladder.season.name, ladder.games) == (NOW, "first", 2)
    marker(folder).season("Spring")
    assert read_ladder(folder, "Midi").season.name == "Spring"


def test_a_title_goes_with_the_game_that_decided_it_and_comes_back_with_it():
    folder, games = league("Ana", "Bo", "Cy", "Bo")
    for game, name in ((games[0], "Ana"), (games[3], "Bo")):
        folder.marks.add([Mark("match", "Midi", name, game.about.date + 30, "", (name,))])
    marker(folder).strike(id_of(games[1]))
    assert champions(folder) == [("match", "Bo"), ("match", "Ana")]
    strike = marker(folder).strike(id_of(games[0]))
    assert champions(folder) == [("match", "Bo")]
    marker(folder).undo(mark_id(strike))
    marker(folder).strike(id_of(games[3]))
    assert champions(folder) == champions(folder, most=1) == [("match", "Ana")]


def test_a_title_can_be_undone():
    folder, _ = league("Ana")
    folder.marks.add([title := Mark("party", "Midi", "Ana", NOW - 1, "", ("Ana",))])
    undoing = marker(folder).undo(mark_id(title))
    assert not champions(folder)
    marker(folder).undo(mark_id(undoing))
    assert champions(folder) == [("party", "Ana")]


def test_champions_take_no_room_from_the_marks_that_people_make():
    folder, _ = league("Ana")
    won = (
        Mark("match", "Midi", "Ana", float(n), "", ("Ana",)) for n in range(limits.LEAGUE_MARKS + 1)
    )
    folder.marks.add(won)
    season = marker(folder).season("Spring")
    assert folder.marks.ids_to_exchange("Midi", is_current=False) == [mark_id(season)]


def test_the_roll_reads_each_game_and_each_mark_once_however_many_seasons_there_are(monkeypatch):
    folder, games = league(*["Ana", "Bo"] * 30)
    starts = (game.about.date + 1 for game in games)
    folder.marks.add(Mark("season", "Midi", "Di", date, f"S{n}") for n, date in enumerate(starts))
    read, summaries, marks = [], folder._summaries, folder.marks.of
    monkeypatch.setattr(
        folder, "_summaries", lambda texts: read.extend(it := summaries(texts)) or it
    )
    monkeypatch.setattr(folder.marks, "of", lambda *a, **k: read.extend(it := marks(*a, **k)) or it)
    assert len(champions(folder)) == 60 and len(read) == 120
