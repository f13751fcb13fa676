"""For each offer: where to start, the steps to it, and what it must bring about.

A step is an offer's name, then `:` and part of its label, or `=` and a text to type. The last step
is the offer that is tested. A front that has a later step to hand skips those before it.
"""

from collections.abc import Callable
from typing import NamedTuple, get_args

from kinapa.client.presenter.core.description import (
    GamePage,
    HomePage,
    ListPage,
    LobbyPage,
    ReactionKind,
    ScoresPage,
)
from kinapa.protocol import messages
from tests.client.offers import situations as at

PAGE, TERMINAL = ("tap", "keyboard"), ("screen", "plain")
DRAWN = (*PAGE, "screen")
KEYED = ("keyboard", "screen")
EVERY = (*PAGE, *TERMINAL)


class Case(NamedTuple):
    situation: Callable
    steps: str
    effect: Callable
    line: str = ""  # This is what plain mode has for the last step, where no word stands for it.
    fronts: tuple[str, ...] = EVERY

    @property
    def name(self):
        return self.steps.split()[-1].partition(":")[0].partition("=")[0]


def says(text):
    return lambda ana: ana.words.count(text) > ana.words_before.count(text)


def has_dialog(ana):
    return bool(ana.sees.dialog)


def no_dialog(ana):
    return not ana.sees.dialog


def option(name, value):
    return lambda ana: getattr(ana.world.options, name) == value


def chosen(name, value):
    return lambda ana: getattr(ana.presenter.settings.chosen, name) == value


def person(fact, value=True, name="Ana"):
    return lambda ana: getattr(ana.world.table.members.named(name), fact, None) == value


def is_at_table(name, there=True):
    return lambda ana: (
        (name in [member.name for member in ana.world.table.members.present]) == there
    )


def on(kind):
    return lambda ana: isinstance(ana.page, kind)


def playing(ana):
    return ana.world.playing


def has_moved(ana):
    return not ana.session.legal or ana.session.position.step != ana.step_before


def changes(ana):
    return ana.page != ana.page_before


def has_other_teams(ana):
    return ana.page.teams_spoken != ana.page_before.teams_spoken


def learning(ana):
    return bool(getattr(ana.page, "lesson", ""))


def heard(kind, **facts):
    def effect(ana):
        reports = ana.client.received(kind)
        return any(all(getattr(it, key) == value for key, value in facts.items()) for it in reports)

    return effect


def handover(**facts):
    def effect(ana):
        offer = ana.world.table.state.handover
        return bool(offer) and all(getattr(offer, key) == value for key, value in facts.items())

    return effect


def no_handover(ana):
    return not ana.world.table.state.handover


def raised(up):
    return lambda ana: bool(ana.session.answer) == up


def signalling(up):
    return lambda ana: ("answer UP" in ana.page.hint.text) == up


def preference(name, value, fronts):
    return Case(at.lobby, f"menu preferences {name}", chosen(name, value), fronts=fronts)


def setting(name, value, line, situation=at.lobby, option_name=""):
    return Case(situation, name, option(option_name or name, value), line)


def after_a_season(leave_podium, fronts):
    way = f"{NEW_SEASON} {leave_podium}"
    yield at_home(f"{way} season", changes, fronts=fronts)
    yield at_home(f"{way} more marks undo", says("Undo this"), "1", fronts=fronts)
    yield at_home(f"{way} more podium", on(ScoresPage), fronts=fronts)


def at_home(steps, effect, line="", situation=at.home, fronts=EVERY):
    return Case(situation, steps, effect, line, fronts)


# Plain mode has no menu, pointer or picture. It has words in place of the steps through them.
ANYWHERE = [
    Case(at.game, "help", says("In a count")),
    Case(at.lobby, "rules", says("Emperor"), fronts=("plain",)),  # Elsewhere the help has them.
    Case(at.game, "menu", has_dialog, fronts=DRAWN),
    Case(at.game, "menu back", no_dialog, fronts=DRAWN),
    Case(at.game, "menu cancel", no_dialog, fronts=DRAWN),
    Case(at.lobby, "rename cancel", no_dialog, "back"),
    Case(at.lobby, "menu quit", lambda ana: ana.presenter.ended),
    Case(at.lobby, "menu preferences", says("Language")),
    Case(at.lobby, "menu preferences language", chosen("language", "fr")),
    Case(at.lobby, "menu preferences done", no_dialog),
    preference("mute", True, EVERY),
    preference("bell", True, TERMINAL),
    preference("brief", True, ("plain",)),
    preference("discreet", True, DRAWN),
    *(preference(name, False, ("screen",)) for name in ("colour", "painted")),
    *(preference(name, True, ("screen",)) for name in ("light", "ascii")),
    *(preference(name, False, PAGE) for name in ("sound", "vibration")),
    preference("theme", "light", PAGE),
    Case(at.lobby, "awake", chosen("awake", True), fronts=PAGE),
]
JOINING = [
    Case(at.guest, "join=Ana", is_at_table("Ana"), fronts=PAGE),
    Case(at.guest, "name=Ana", is_at_table("Ana"), fronts=TERMINAL),
    Case(at.name_taken, "rename", lambda ana: "ask_entry" not in ana.open_offers),
    Case(at.name_taken, "claim", says("six characters")),
    Case(at.name_taken, "claim seat_code=bbbbbb", is_at_table("Ana")),
    Case(at.name_taken, "ask_entry", lambda ana: ana.others["Bo"].roster.asking),
    Case(at.name_taken, "ask_entry give_up", lambda ana: "give_up" not in ana.open_offers, "leave"),
]
LOBBY = [
    Case(at.lobby, "start", playing, "start"),
    Case(at.second, "ready", person("ready")),
    Case(at.second, "ready not_ready", person("ready", False)),
    Case(at.counting_down, "stop_countdown", lambda ana: not ana.session.roster.starts_at),
    Case(at.lobby, "learn", learning),
    Case(at.lobby, "learn go_on", changes, " "),
    Case(at.lobby, "learn menu leave", on(LobbyPage)),
    Case(at.lobby, "chapter", learning),
    Case(at.lobby, "rename", has_dialog),
    Case(at.lobby, "rename name=Zoé", is_at_table("Zoé")),
    Case(at.lobby, "more_options code code=tulip", option("code", "tulip")),
    Case(at.lobby, "code code=tulip", option("code", "tulip"), fronts=KEYED),
    Case(at.in_a_league, "it_is_me", is_at_table("Anna")),
    Case(at.in_a_league, "no", no_dialog),
    Case(at.in_a_league, "no standings", says("rating")),
    Case(at.hosting, "invite_web", says("not encrypted")),
    Case(at.hosting, "invite_web invite", lambda ana: ana.machine.invite.called),
    Case(at.with_phones, "television", lambda ana: ana.machine.open_link.called, fronts=DRAWN),
    Case(at.hosting, "more_options invite_ssh", lambda ana: ana.machine.invite.called),
    Case(at.hosting, "invite_ssh", lambda ana: ana.machine.invite.called, fronts=KEYED),
    # The other fronts show these all the time.
    Case(at.lobby, "who", says("At the table"), fronts=("plain",)),
    Case(at.lobby, "list_options", says("turn-time"), fronts=("plain",)),
]
OPTIONS = [
    Case(at.lobby, "configure", option("window", 9), "set window 9", fronts=("plain",)),
    setting("bots", 1, "bots 1"),
    Case(at.lobby, "add_bot", option("bots", 1), "bots +"),
    Case(at.with_a_bot, "remove_bot", option("bots", 0), "bots -"),
    setting("bot_level", "hard", "set bot-level hard"),
    setting("first_game", True, "first"),
    setting("party", True, "set party on"),
    setting("teams", True, "teams on"),
    Case(at.in_teams, "list_teams", says("Spades: "), "teams", fronts=("plain",)),
    Case(at.in_teams, "change_teams", says("Who leaves")),
    Case(at.in_teams, "change_teams swap_out", says("In whose place")),
    Case(at.in_teams, "change_teams swap_out swap_in", has_other_teams),
    Case(at.in_teams, "change_teams draw_teams", has_other_teams),
    setting("match", 5, "set wins 5", option_name="wins"),
    setting("pace", 3, "set pace relaxed", option_name="pause"),
    Case(at.lobby, "more_options", has_dialog, fronts=DRAWN),
    Case(at.second, "more_options", says("Dummy seat"), fronts=DRAWN),
    Case(at.lobby, "more_options done", no_dialog, fronts=DRAWN),
    Case(at.lobby, "more_options window", option("window", 4), "set window 4"),
    Case(at.lobby, "more_options turn_time", option("turn_time", 60), "set turn-time 60"),
    Case(at.lobby, "more_options memory_aid", option("memory_aid", True), "set memory-aid on"),
    Case(at.lobby, "more_options dummy", option("dummy", True), "set dummy on"),
    Case(at.no_league_yet, "league league=Tea", option("league", "Tea")),
    Case(at.lobby, "last_league no_league", option("league", ""), "league off"),
    Case(at.lobby, "last_league", option("league", "Lunch")),
]
TABLE = [
    Case(at.lobby, "say=hello", heard(messages.Chat, text="hello"), "say hello"),
    *(Case(at.second, it, heard(messages.Reaction, reaction=it)) for it in get_args(ReactionKind)),
    Case(at.count, "laugh", heard(messages.Reaction), fronts=("keyboard", *TERMINAL)),
    Case(at.game, "menu pause", lambda ana: ana.world.table.state.paused_by),
    Case(at.paused, "resume", lambda ana: not ana.world.table.state.paused_by),
    Case(at.game, "menu abandon", person("abandons")),
    Case(at.game, "menu sit_out", person("sits_out")),
    Case(at.sitting_out, "deal_in", person("sits_out", False)),
    Case(at.game, "menu leave leave:game", person("has_left")),
    Case(at.game, "menu leave stay", no_dialog),
    Case(at.idle, "come_back", person("idle", False), " "),
    Case(at.one_has_gone, "stand_in", person("automatic", name="Bo")),
    Case(at.asked_to_let_in, "let_in", lambda ana: ana.guest.page["kind"] == "lobby"),
    Case(at.asked_to_let_in, "keep_out", lambda ana: ana.guest.shown["dialog"]),
    Case(at.lobby, "choose_to_remove", says("Nobody"), fronts=KEYED),
    Case(at.lobby, "more_options choose_to_remove nobody", no_dialog, fronts=DRAWN),
    Case(at.lobby, "more_options choose_to_remove remove", is_at_table("Bo", False), "remove Bo"),
    Case(at.party, "menu final_now", lambda ana: ana.session.roster.match.final_next),
    Case(at.party, "menu more_time", lambda ana: ana.world.table.state.match.added_time),
    Case(at.watching_a_party, "next", lambda ana: ana.page.id != ana.page_before.id),
    Case(at.after_a_game, "scores", says("pairs")),
    Case(at.after_a_game, "recap", says("Who lied?")),
    Case(at.after_a_game, "advice", says("mattered most")),
    Case(at.after_a_game, "ready", person("ready")),
    Case(at.after_a_game, "lobby", on(LobbyPage), fronts=DRAWN),
    Case(at.after_a_game, "lobby back", on(GamePage), fronts=DRAWN),
    Case(at.next_game, "last_result", says("Last result")),
]
GAME = [
    *(
        Case(at.her_turn(phase), name, has_moved, "{word}", fronts)
        for phase in ("ask", "draw", "give", "flip", "crown")
        for name, fronts in (("pick", DRAWN), ("move", ("plain",)))
    ),
    Case(at.CROWNING_THE_DUMMY, "pick:dummy pick", has_moved, fronts=DRAWN),
    Case(at.CROWNING_THE_DUMMY, "pick:dummy unname", says("Pass the crown"), fronts=DRAWN),
    Case(at.her_turn("ask", "Ana Bo Cy"), "signal_up", signalling(True), fronts=DRAWN),
    Case(at.her_turn("ask", "Ana Bo Cy"), "signal_up signal_down", signalling(False), fronts=DRAWN),
    Case(at.count, "raise", raised(True), "up"),
    Case(at.count, "raise lower", raised(False), "down"),
    Case(at.duel, "reserve_up", person("reserve_up"), "r"),
    Case(at.duel, "reserve_up reserve_down", person("reserve_up", False), "r"),
    Case(at.watching_a_count, "guess", says("Your guess"), "b"),
    Case(at.told_a_move, "skip", lambda ana: ana.page.turn and not ana.page.moment, fronts=DRAWN),
    Case(at.game, "last_turn", says("Last turn"), fronts=("plain",)),  # A screen shows its log.
    Case(at.new_to_reserves, "go_on", no_dialog),
    Case(at.count_with_cards_hidden, "hide", chosen("discreet", False), fronts=DRAWN),
    Case(at.game, "hide", chosen("discreet", True), fronts=DRAWN),
]
MOVING = [
    Case(at.with_heirs, "menu pass_on", says("move to the other laptop")),
    Case(at.with_heirs, "menu pass_on heir", says("To Cy")),
    Case(at.with_heirs, "menu pass_on pass_now", handover(now=True)),
    Case(at.with_heirs_in_a_game, "menu pass_on pass_later", handover(now=False)),
    Case(at.with_heirs, "menu pass_on pass_now keep_table", no_handover),
    Case(at.heir, "take_over", handover(accepted=True)),
    Case(at.heir, "decline", no_handover),
]
NEW_SEASON = "ladder more new_season season=Spring confirm"
REPLAY_STEPS = (
    *("next", "next previous", "last", "last first", "eyes", "later_bluff", "last earlier_bluff"),
)
HOME = [
    at_home("join", is_at_table("Ana"), situation=at.table_found),
    at_home("host", is_at_table("Ana")),
    at_home("host_phones", lambda ana: ana.launcher.machine.invite.called, fronts=DRAWN),
    at_home("host_phones", says("could read a phone's cards"), fronts=DRAWN),
    at_home("practise", lambda ana: isinstance(ana.page, LobbyPage | GamePage)),
    at_home("address address=192.0.2.7", is_at_table("Ana")),
    at_home("join_pasted=192.0.2.7", is_at_table("Ana"), fronts=("screen",)),
    at_home("browser", lambda ana: ana.choose_browser.called, fronts=("screen",)),
    at_home("not_listed", says("No table is announced")),
    at_home("rules", says("Emperor")),
    at_home("history", says("Lunch")),
    at_home("history back", on(HomePage)),
    at_home("history league", says("League Lunch")),
    at_home("history replay", on(GamePage), "1"),
    at_home("history save", says("Saved as"), "1s"),
    at_home("history strike", says("Strike this game?"), "1x"),
    at_home("history strike confirm", says("struck")),
    at_home("ladder", says("rating")),
    at_home("ladder person", lambda ana: ana.page.plot, "1"),
    at_home("ladder older", says("All games")),
    at_home("ladder newer", says("All games")),
    at_home("ladder more", says("Champions")),
    at_home("ladder more champions", says("has been won yet")),
    at_home("ladder more merge", says("Which name should go?")),
    at_home("ladder more merge pick", says("Who is")),
    at_home("ladder more new_season", says("season called?")),
    at_home("ladder more new_season season=Spring", says("season Spring?")),
    at_home("ladder more marks", lambda ana: ana.page.heading == "Marks"),
    at_home("ladder more last_day", says("2027-03-31")),
    at_home("ladder more last_day until=2030-01-31", says("until 2030-01-31")),
    *after_a_season("back", TERMINAL),
    *after_a_season("go_on", PAGE),
    *(at_home(f"history replay {steps}", changes) for steps in REPLAY_STEPS),
]
LEAGUE = [
    Case(at.league_form, "member:Cy", is_at_table("Cy"), fronts=PAGE),
    Case(at.league_guest, "league_pages", says("Replay any"), fronts=DRAWN),
    Case(
        at.league_guest,
        "league_pages my_page",
        lambda ana: getattr(ana.page, "plot", 0),
        fronts=DRAWN,
    ),
    Case(at.league_guest, "menu my_page", lambda ana: getattr(ana.page, "plot", 0), "me"),
    Case(at.league_guest, "menu ladder", says("Too close to call")),
    Case(at.league_guest, "menu ladder person", lambda ana: ana.page.plot, "1"),
    Case(at.league_guest, "menu ladder more champions", says("has been won yet")),
    Case(at.league_guest, "menu ladder summary", says("seven days")),
    Case(at.league_guest, "menu history", on(ListPage)),
    Case(at.league_guest, "menu history back", on(LobbyPage)),
    Case(at.league_guest, "menu history replay", on(GamePage), "1"),
    Case(at.league_guest, "menu history replay back", on(ListPage)),
    Case(at.league_guest, "menu summary", says("seven days")),
    Case(at.league_guest, "menu summary period", says("Today")),
    Case(at.league_guest, "menu summary copy", says("Copied")),
    Case(at.season_over, "go_on", on(LobbyPage), " "),
    Case(at.season_over, "go_on menu ladder season", changes, fronts=DRAWN),
    Case(at.season_over, "go_on menu ladder more podium", on(ScoresPage), fronts=DRAWN),
    *(
        Case(at.league_guest, f"menu history replay {steps}", changes, fronts=PAGE)
        for steps in REPLAY_STEPS
    ),
]
CASES = [*LEAGUE, *ANYWHERE, *JOINING, *LOBBY, *OPTIONS, *TABLE, *GAME, *MOVING, *HOME]
