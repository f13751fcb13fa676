"""A guest is a member of the league: what they can read, what they cannot, and when."""

import json
from datetime import date

import pytest
from msgspec.structs import replace

from kinapa.client.history.marking import Marker
from kinapa.client.web import messages as web
from kinapa.protocol import messages
from kinapa.storage.folder import StorageFault
from kinapa.storage.run_files import GatewayInfo
from tests.client.web.pages import Page, WebWorld
from tests.support.entries import Folder, entry

SECRETS = ("Xavier", "Yolande", "Soir")
WRITING = ("save", "strike", "new_season", "last_day", "merge", "marks", "undo", "league")


def office(**options):
    lunch = [
        entry(day, "Ana", ("Bo", "Chloé", "Minou"), bots=["Minou"], league="Midi")
        for day in range(6)
    ]
    others = [entry(9, "Xavier", ["Yolande"], league="Soir"), entry(10, "Yolande", ["Xavier"])]
    return WebWorld(archive=Folder(*lunch, *others), **{"league": "Midi"} | options)


def offers_in(value):
    if isinstance(value, dict):
        yield from [value] if {"id", "name", "label"} <= value.keys() else ()
        value = list(value.values())
    for part in value if isinstance(value, list | tuple) else ():
        yield from offers_in(part)


def members(page):
    return [offer["label"] for offer in page.page.get("members", ())]


def test_every_page_that_a_guest_can_reach_is_of_that_league_and_changes_nothing():
    world, seen = office(), set()
    ana, marks = Page(world, "Ana"), world.archive.marks.count("")

    def explore(depth):
        for name in dict.fromkeys(it["name"] for it in offers_in(ana.shown["dialog"] or ana.shown)):
            if name in ("back", "cancel", "rules", "recap", "last_turn") or not depth:
                continue
            seen.add(name)
            title, page = ana.shown["title"], ana.page["id"]
            on_offer = offers_in(ana.shown["dialog"] or ana.shown)
            ana.act(next(it for it in on_offer if it["name"] == name), settle=0.3)
            if ana.shown["dialog"]:
                explore(1)
            elif ana.page["kind"] == "game" or (
                ana.shown["title"].split()[0] != title.split()[0] and ana.page["id"] != page
            ):
                ana.do("back")

    for name in ("my_page", "ladder", "history", "summary"):
        ana.do(name)
        assert ana.page["kind"] == "list"
        explore(2)
        ana.do("back")
        assert ana.page["kind"] == "lobby"
    everything = json.dumps(ana.shows, ensure_ascii=False)
    assert {"person", "champions", "replay", "copy", "period"} <= seen and not seen & {*WRITING}
    assert not any(secret in everything for secret in SECRETS)
    assert world.archive.marks.count("") == marks and not ana.shown["notice"]


def test_a_table_with_no_league_has_no_pages_and_changing_its_league_closes_them():
    world = office()
    bo, ana = world.join("Bo"), Page(world, "Ana")
    ana.do("history")
    bo.session.send(messages.Configure(replace(world.options, league="")))
    ana.wait(1)
    assert ana.page["kind"] == "lobby"
    assert not {it["name"] for it in offers_in(ana.shown)} & {
        "history",
        "ladder",
        "my_page",
        "summary",
    }


def test_a_guest_cannot_read_another_league_by_naming_it_even_at_a_table_that_is_opened_anew():
    world = office()
    ana = Page(world, "Ana")

    def name_league(name):
        ana.do("league")
        ana.act(ana.shown["dialog"]["field"]["submit"], name)

    name_league("soir")
    for _ in range(2):
        ana.do("history")
        assert world.options.league == "soir" and ana.page["kind"] == "lobby"
        assert "A guest chose" in ana.shown["notice"]["text"] and not members(Page(world, key="b"))
        world.kill_server()
        world.store.drop_table("main")
        gateways = {"web": GatewayInfo(7459, "", "password", 1)}
        world.start_server()
        world.server.services.gateways.update(gateways)
        ana.wait(3)
    name_league("Midi")
    ana.do("history")
    assert ana.page["kind"] == "list"


def test_a_phone_picks_its_name_from_the_leagues_people():
    page = Page(office())
    assert members(page) == ["Ana", "Bo", "Chloé"]
    page.act(page.page["members"][2])
    page.do("my_page")
    assert page.page["heading"] == "Chloé" and len(page.page["plot"]["values"]) == 7


@pytest.mark.parametrize("in_link", ["", "wrong"])
def test_no_name_is_listed_before_the_join_code(in_link):
    world = office(code="tulip")
    page = Page(world, code=in_link)
    page.act(page.page["name"]["submit"], "", "rose")
    assert "Chloé" not in json.dumps(page.shows, ensure_ascii=False) and page.page["code"]["error"]
    page.act(page.page["name"]["submit"], "", "tulip")
    assert members(page) == members(Page(world, key="b", code="tulip")) == ["Ana", "Bo", "Chloé"]
    assert not world.table.members.people
    page.act(page.page["members"][0])
    assert page.page["kind"] == "lobby"


def test_guessing_the_code_by_the_list_is_limited_like_any_guess():
    page = Page(office(code="tulip"))
    for guess in ("a", "b", "c", "d", "e", "tulip"):
        page.act(page.page["name"]["submit"], "", guess, settle=0.2)
    assert not members(page) and page.page["code"]["error"]


def test_nothing_is_read_for_a_guest_during_a_count(monkeypatch):
    world, during = office(players=2, window=5, turn_time=0), []
    players = [Page(world, name, key=name[0].lower()) for name in ("Ana", "Bo")]
    late = Page(world, "Chloé", key="c")
    rows = world.archive._rows
    monkeypatch.setattr(
        world.archive, "_rows", lambda *it: during.append(world.table.counting) or rows(*it)
    )
    emperor = world.guest_clients[world.state.mover].session
    emperor.play(emperor.legal[0])
    players[0].until(lambda: emperor.counting)
    late.do("summary")
    assert late.page["note"]["text"] == "One moment…" and world.table.counting
    late.until(lambda: late.page.get("to_copy"))
    assert during and not any(during)


def test_a_guest_is_not_told_where_a_damaged_archive_is(monkeypatch):
    world = office()
    ana = Page(world, "Ana")

    def fail(*_):
        raise StorageFault("database_damaged", path="/home/host/games.db")

    monkeypatch.setattr(world.archive, "latest", fail)
    ana.do("history")
    assert "cannot be read" in ana.page["note"]["text"] and "/home" not in json.dumps(ana.shows)


def end_season(world):
    Marker(world.archive, "Midi", "Bo", world.clock.date()).season("Spring")


def test_a_seasons_end_reaches_every_screen_once_and_a_television_moves_on_by_itself():
    world = office()
    ana, television = Page(world, "Ana"), Page(world, watch=True, key="e")
    end_season(world)
    ana.wait(7)
    for page in (ana, television):
        assert page.page["headline"] == "First season: Ana is the champion!"
        assert [place["name"] for place in page.page["podium"]] == ["Ana", "Bo and Chloé"]
    ana.do("go_on")
    ana.wait(40)
    assert ana.page["kind"] == television.page["kind"] == "lobby"
    ana.drop(700)
    assert Page(world, "Ana", kept=ana.kept.settings, settle=7).page["kind"] == "lobby"
    assert Page(world, "Bo", key="b").page["kind"] == "scores"


def test_a_season_that_is_ended_again_after_an_undoing_is_told_again():
    world = office()
    ana = Page(world, "Ana")
    for _ in range(2):
        end_season(world)
        ana.wait(7)
        ana.do("go_on")
        in_force = world.archive.in_force("Midi")
        (season,) = (
            key for key, it in in_force.marks.items() if it.date == in_force.seasons[1].start
        )
        Marker(world.archive, "Midi", "Bo", world.clock.date()).undo(season)
        ana.wait(7)
    assert len(ana.kept.settings.seasons_seen) == 2


def test_a_seasons_end_waits_for_the_game_and_is_no_news_to_whoever_has_played_since():
    world = office(players=3, bots=1, turn_time=0.1, pause=0.1, window=0.1)
    ana, bo = Page(world, "Ana"), Page(world, "Bo", key="b", kept=web.Preferences(knows_dummy=True))
    end_season(world)
    while world.playing:
        assert bo.page["kind"] == "game"
        bo.wait(0.5)
    bo.until(lambda: "is the champion" in bo.page.get("headline", ""))
    world.archive.add(entry(world.clock.date(), "Chloé", ["Di"], league="Midi"))
    ana.wait(7)
    assert Page(world, "Chloé", key="c", settle=7).page.get("podium") is None


def test_a_running_server_ends_the_season_when_its_last_day_has_passed():
    world = office()
    today = date.fromtimestamp(world.clock.date()).isoformat()
    Marker(world.archive, "Midi", "Bo", world.clock.date()).until(today)
    ana = Page(world, "Ana")
    ana.do("standings")
    assert f"until {today}" in json.dumps(ana.shown["dialog"])
    ana.act(ana.shown["dialog"]["cancel"])
    world.clock.epoch += 86_400
    ana.wait(7)
    assert "Ana is the champion" in ana.page["headline"]
