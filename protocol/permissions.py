"""Who may ask what of a table.

The server refuses by these rules, and the presenter closes its offers by them, so the two cannot
disagree. They read only the roster, which both ends have. Moves are judged in `engine/legal.py`.
"""

from collections.abc import Iterable

from msgspec.structs import replace

from kinapa.engine.refusal import Refusal
from kinapa.engine.setup import MIN_PLAYERS
from kinapa.protocol import messages
from kinapa.protocol.messages import Person, Request, Roster
from kinapa.protocol.options import FEWEST_FOR_TEAMS, Options
from kinapa.protocol.text import look_alike, name_key


def objection(roster: Roster, who: str, request: Request) -> Refusal | None:
    """Gives the reason why the person called `who` may not make this request, if there is one.

    Any name in the request must have been cleaned. Where a released client would not know a
    refusal's code, it gets one that it knows, with the true one in `exactly`.
    """
    me = person_named(roster, who) or Person(who, seated=False)
    match request:
        case messages.Start(now=False) if roster.deals:  # This only agrees to another game.
            return _game_under_way(roster)
        case messages.Start():
            return _game_under_way(roster) or _not_first(roster, me) or _cannot_deal(roster)
        case messages.Ready():
            return _game_under_way(roster)
        case messages.Configure(options):
            return _against_options(roster, me, options)
        case messages.Pause(paused):
            return _against_pause(roster, me, paused)
        case messages.Abandon():
            return _against_abandoning(roster, me)
        case messages.Remove(name):
            return _not_first(roster, me) or _against_removing(roster, me, name)
        case messages.Reschedule(final):
            return _not_first(roster, me) or _against_rescheduling(roster, final)
        case messages.Rename(name):
            return _against_renaming(roster, me, name)
        case messages.CallStandIn(name):
            return _against_stand_in(roster, me, name)
        case messages.LetIn(name):
            asks = any(asking.name == name for asking in roster.asking)
            return _not_first(roster, me) or (None if asks else Refusal("not_asking", name=name))
        case messages.SwapPlayers(name, other):
            return _against_changing_teams(roster, me) or _against_swapping(roster, name, other)
        case messages.DrawTeams():
            return _against_changing_teams(roster, me)
        case messages.Watch() if is_playing(roster, me):
            return Refusal("game_under_way")
        case messages.OfferTable(name):
            return _against_offering(roster, me, name)
        case messages.TakeOver() if not roster.handover or roster.handover.to != me.name:
            return Refusal("not_offered")
    return None


def name_objection(roster: Roster, name: str, but: Person | None = None) -> Refusal | None:
    """Refuses a name that looks like another's. A bot gives its name up, unless it has a game."""
    for other in roster.people:
        keeps_name = not other.bot or (roster.playing and other.seated)
        if other is not but and keeps_name and look_alike(other.name, name):
            return Refusal("name_taken", name=other.name)
    return None


def person_named(roster: Roster, name: str) -> Person | None:
    for person in roster.people:
        if person.name == name:
            return person
    key = name_key(name)
    return next((person for person in roster.people if name_key(person.name) == key), None)


def is_playing(roster: Roster, person: Person) -> bool:
    """Tells whether they have a seat in a game that is still running."""
    return roster.playing and person.seated and not person.finished


def _game_under_way(roster: Roster) -> Refusal | None:
    return Refusal("game_under_way") if roster.playing else None


def _not_first(roster: Roster, me: Person) -> Refusal | None:
    if roster.first == me.name:
        return None
    return Refusal("not_first_player", name=roster.first or "")


def _table_moving(roster: Roster) -> Refusal | None:
    if roster.handover and roster.handover.due:
        return Refusal("said", text="The table is moving.", exactly="table_moving")
    return None


def _cannot_deal(roster: Roster) -> Refusal | None:
    seated = [person for person in roster.people if person.seated]
    if why := _table_moving(roster):
        return why
    if all(person.bot for person in seated):
        return Refusal("too_few_players", exactly="nobody_plays")
    if roster.options.teams and len(seated) < FEWEST_FOR_TEAMS:
        return Refusal("too_few_players", exactly="teams_too_small")
    if len(seated) >= MIN_PLAYERS:
        return None
    if roster.options.party:
        return Refusal("too_few_players", exactly="party_too_small")
    return Refusal("too_few_players")


def _against_options(roster: Roster, me: Person, options: Options) -> Refusal | None:
    """The join code alone can change during a game, to keep out somebody who was removed."""
    if roster.playing and replace(options, code=roster.options.code) != roster.options:
        return Refusal("game_under_way")
    if roster.owned_code and options.code != roster.options.code and roster.host != me.name:
        return Refusal("not_first_player", name="the host", exactly="code_is_hosts")
    return _not_first(roster, me)


def _against_pause(roster: Roster, me: Person, paused: bool) -> Refusal | None:
    """Any player can pause a game, but a party's pause stops the whole room."""
    if not (roster.playing or roster.runs_between_games):
        return Refusal("not_playing", exactly="no_game") if paused else None
    if roster.options.party:
        return _not_first(roster, me)
    if me.seated or (me.name == roster.first and not roster.playing):
        return None
    may_resume = me.name == roster.host or _all_away(p for p in roster.people if p.seated)
    return None if may_resume and not paused else Refusal("not_playing")


def _against_abandoning(roster: Roster, me: Person) -> Refusal | None:
    """Those who wait for the table have a say only in a game whose players are all away."""
    if not roster.playing:
        return Refusal("no_game")
    if is_playing(roster, me) or roster.alone:
        return None
    players = [person for person in roster.people if is_playing(roster, person)]
    games = [[p for p in players if p.name in game.players] for game in roster.games] or [players]
    deserted = any(game and _all_away(game) for game in games)
    return None if deserted else Refusal("not_playing")


def _all_away(people: Iterable[Person]) -> bool:
    return all(person.bot or person.away for person in people)


def _against_removing(roster: Roster, me: Person, name: str) -> Refusal | None:
    target = person_named(roster, name)
    if not target or target is me or target.bot or target.left:
        return Refusal("nobody_to_remove", name=name)
    if target.owns or target.name == roster.host:
        return Refusal("nobody_to_remove", name=target.name, exactly="host_stays")
    return None


def _against_rescheduling(roster: Roster, final: bool) -> Refusal | None:
    match = roster.match
    if not final:
        timed = roster.match_under_way and match.ends_at is not None
        return None if timed and not (match.final and roster.playing) else Refusal("no_time_limit")
    if not roster.options.party:
        return Refusal("no_party")
    if not roster.match_under_way or match.final or match.final_next:
        return Refusal("no_party", exactly="no_round_left")
    return None


def _against_renaming(roster: Roster, me: Person, name: str) -> Refusal | None:
    """A game's record holds its players' names, and a party's round is scored by them."""
    if roster.playing and me.seated:
        return Refusal("game_under_way")
    scored = {name_key(score.name) for score in roster.match.scores}
    scored -= {name_key(person.name) for person in roster.people if person.bot}
    if name_key(name) != name_key(me.name) and {name_key(name), name_key(me.name)} <= scored:
        return Refusal("name_scored", name=name)
    return _table_moving(roster) or name_objection(roster, name, but=me)


def _against_changing_teams(roster: Roster, me: Person) -> Refusal | None:
    if not roster.options.teams:
        return Refusal("no_teams")
    too_late = Refusal("teams_stay") if roster.match_under_way and roster.match.scores else None
    return _game_under_way(roster) or _not_first(roster, me) or too_late or _table_moving(roster)


def _against_swapping(roster: Roster, *names: str) -> Refusal | None:
    teams = set()
    for name in names:
        person = person_named(roster, name)
        if not person or person.team is None:
            return Refusal("in_no_team", name=name)
        teams.add(person.team)
    return Refusal("same_team") if len(teams) == 1 else None


def _against_stand_in(roster: Roster, me: Person, name: str) -> Refusal | None:
    if not is_playing(roster, me) and me.name != roster.first:
        return Refusal("not_playing")
    target = person_named(roster, name)
    if not target or not is_playing(roster, target) or not target.gone or target.stood_in:
        return Refusal("needs_no_stand_in", name=name)
    return None


def _against_offering(roster: Roster, me: Person, name: str) -> Refusal | None:
    if roster.host != me.name:
        return Refusal("not_host")
    if roster.handover and roster.handover.due:
        return Refusal("table_moving")
    if name and name_key(name) not in (name_key(heir.name) for heir in roster.heirs):
        return Refusal("no_heir", name=name)
    return None
