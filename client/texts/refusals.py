"""The one place where a refusal becomes a sentence."""

from kinapa.client.texts import N_, Texts
from kinapa.client.texts.names import Names
from kinapa.client.texts.shell import program, way_to_moved_table
from kinapa.engine.refusal import Refusal
from kinapa.protocol.text import printable

_MOVES = {
    "not_your_turn": N_("It is not your turn: {seat} is the Emperor."),
    "game_over": N_("The game is over."),
    "awaiting_ask": N_("The Emperor must ask for a number now."),
    "awaiting_draw": N_("The Emperor must draw from a seat that is down now."),
    "awaiting_give": N_("The Emperor must give a card in return now."),
    "awaiting_flip": N_("The Emperor must flip an object now."),
    "awaiting_crown": N_("The Emperor must pass the crown now."),
    "no_such_seat": N_("There is no seat {index}."),
    "no_such_object": N_("There is no object {index}."),
    "ask_unheld": N_("The Emperor holds no {number}, so cannot ask for it."),
    "emperor_raises": N_("The Emperor does not answer their own question."),
    "fox_raises": N_("{seat} has a Fox, and must stay down."),
    "signal_not_yours": N_("The Emperor may only raise their own reserve or the dummy."),
    "answer_not_yours": N_("You may only raise a seat of your own that has no Fox."),
    "draw_not_down": N_("{seat} did not stay down, so cannot be drawn from."),
    "draw_is_random": N_("Chance picks the card that is drawn: name only the seat."),
    "draw_without_card": N_("A draw must name the card that was drawn."),
    "draw_absent": N_("{seat} does not have the card {card}."),
    "give_unheld": N_("The Emperor does not hold the card {card}."),
    "give_back": N_("The card just received cannot be given back."),
    "flip_covered": N_("That object is covered by a pair."),
    "crown_not_raised": N_("{seat} did not raise, so cannot be crowned."),
    "crown_liar_first": N_("{seat} lied and has no Sheep, so takes the crown."),
    "crown_sheepless_first": N_("{seat} has a Sheep, so cannot be crowned while {other} has none."),
    "crown_names_player": N_("A player is named only when the dummy is crowned."),
    "crown_needs_player": N_("To crown the dummy, name another player to take its seat."),
    "move_stale": N_("The game has moved on since that move was chosen."),
    "move_made": N_("This move is already decided."),
    "no_count": N_("No count is running, so there is nothing to answer."),
    "point_secret": N_("The pointer shows only a draw, a flip or a crown: cards stay secret."),
    "guess_not_free": N_("Only somebody who cannot answer this count may guess."),
    "answer_late": N_("Your last answer reached the table too late, and did not count."),
    "not_a_move": N_("A move needs exactly one of ask, draw, give, flip and crown."),
    "malformed_ask": N_("An ask needs a number and, in raised, a list of seat numbers."),
    "malformed_draw": N_("A draw needs a seat number, and a card is spelled like 7a."),
    "malformed_give": N_("A give needs a card, spelled like 7a or 7s."),
    "malformed_flip": N_("A flip needs the number of an object."),
    "malformed_crown": N_("A crown needs a seat number and, for the dummy, a player number."),
}

_TABLES = {
    "no_game": N_("No game is under way."),
    "game_under_way": N_("A game is under way; wait for its end."),
    "not_playing": N_("Only a player in this game can do that."),
    "not_first_player": N_("Only {name}, the table's first player, can do that."),
    "too_few_players": N_("A game needs two players: wait for somebody, or add a bot."),
    "nobody_plays": N_("Bots do not play alone: a game needs a person who is not just watching."),
    "party_too_small": N_("A party needs two people at least. Wait for the others to join."),
    "only_watches": N_("This screen is for watching."),
    "not_asking": N_("{name} is no longer asking to be let in."),
    "entry_asked": N_("Waiting for {name} to let you in…"),
    "nobody_to_ask": N_("Waiting for a player who can let you in…"),
    "entry_granted": N_("You have been let in."),
    "entry_refused": N_("The table's first player did not let you in."),
    "seat_in_use": N_(
        "That seat is in use on another device. Its code is at the top of that screen."
    ),
    "option_unknown": N_("Name an option and a value, as in “window 10”."),
    "nobody_to_remove": N_("No other person at this table is called {name}."),
    "name_taken": N_("Somebody at this table is already called {name}. Choose another name."),
    "name_empty": N_("A name needs at least one visible character."),
    "name_too_long": N_("A name or a code can have {most} characters at most."),
    "reaction_unknown": N_("A reaction is one of: {reactions}."),
    "chat_too_fast": N_("Not so fast: wait a moment, then send it again."),
    "chat_empty": N_("There is nothing in that message."),
    "chat_too_long": N_("A message can have {most} characters at most."),
    "removed": N_("The table's first player has removed you from it."),
    "not_host": N_("Only the host can pass the table on."),
    "no_heir": N_("{name} cannot host: that takes a player with a recent Kinapa installed."),
    "chat_lost": N_("The link was down, so the others may not have seen: {text}"),
    "server_replaced": N_(
        "The server at {address} has a new certificate. If you trust it, join again."
    ),
    "server_elsewhere": N_(
        "This folder's server is in use at {address}, so it cannot change address. "
        "Leave out --bind and --port, or use another --data-dir."
    ),
    "not_offered": N_("The table is not on offer to you."),
    "table_moving": N_("The table is moving to another laptop."),
    "table_moved": N_("The table has moved to {name}'s laptop. Join it under the same name: {way}"),
    "table_in_use": N_("Other people are playing at your own table, so it cannot take this one."),
    "host_stays": N_("{name} is the host, and cannot be removed."),
    "code_is_hosts": N_("Only the host can change this table's join code."),
    "no_round_left": N_("No round is left to skip."),
    "name_scored": N_("Somebody else has a score in this match as {name}. Choose another name."),
    "needs_no_stand_in": N_("{name} needs no bot: they are back, or one already plays for them."),
    "no_party": N_("Only a party has a final."),
    "no_time_limit": N_("No timed match is under way."),
    "replaced": N_("Your seat is now in use from another window."),
    "code_needed": N_("This table has a join code. Ask its players, and give it with --code."),
    "code_wrong": N_("That is not this table's join code."),
    "too_many_guesses": N_("Too many wrong codes. Wait a minute, then try again."),
    "table_full": N_("This table already has {most} people. Choose another with --table."),
    "too_many_tables": N_("This server already has {most} tables. Join one of them."),
    "server_full": N_("This server already has {most} connections. Try again later."),
    "address_full": N_("Your machine already has {most} connections to this server."),
    "dated_ahead": N_(
        "A game or a mark dated in the future was left out. Somebody's clock is wrong."
    ),
    "mark_unsound": N_("A league's mark makes no sense, and was left out."),
    "too_many_marks": N_("A league can have {most} marks at most."),
    "league_unknown": N_("No game here was played for the league {league}."),
    "season_unknown": N_("There is no season {season}. There are: {seasons}, all."),
    "season_exists": N_("The name {season} is taken. Choose another for the season."),
    "not_a_day": N_("“{text}” is not a day. Write it as year, month and day, like 2027-03-31."),
    "day_out_of_reach": N_(
        "A season cannot end on {day}: choose today, or a day within {years} years."
    ),
    "person_unknown": N_("Nobody called {name} has a rated game in the league {league}."),
    "merged_already": N_("{name} and {into} are one person already."),
    "game_not_in_league": N_("The game {id} was not played for the league {league}."),
    "struck_already": N_("The game {id} is struck already."),
    "mark_unknown": N_("{count} marks have an id that starts with “{id}”, and it must name one."),
    "undone_already": N_("The mark {id} is undone already."),
    "league_full": N_("This league already has {most} games, so no more are exchanged."),
    "league_game_unsound": N_("A league game could not have been played, and was left out."),
    "player_count": N_("Kinapa is for 2 to 8 players, not {count}."),
    "teams_uneven": N_("Teams need 4, 6 or 8 players, not {count}."),
    "teams_with_dummy": N_("Teams cannot be combined with the dummy."),
    "teams_with_party": N_("Teams cannot be combined with a party."),
    "teams_too_small": N_("Teams need three players or more, bots included."),
    "no_teams": N_("This table does not play in teams."),
    "teams_stay": N_("The teams stay until the match is over."),
    "in_no_team": N_("{name} is in neither team."),
    "same_team": N_("Those two are in the same team. Choose one from each."),
    "dummy_misfit": N_(
        "The dummy setting does not fit {count} players: three always have one, "
        "four to seven may, two and eight never do."
    ),
    "option_range": N_("--{option} must be between {least} and {most}."),
    "window_not_positive": N_("--window must be more than 0 seconds."),
    "bot_level": N_("A bot's level is one of: {levels}."),
}

_NETWORK = {
    "bad_address": N_("“{address}” is not an address. Use HOST or HOST:PORT, like 192.168.1.20."),
    "unknown_host": N_("No machine is known as {address}. Check the spelling, or use its number."),
    "nobody_listens": N_(
        "Nothing is listening at {address}. Check the address and the port that the host's "
        "lobby shows, and that the host is running Kinapa."
    ),
    "no_answer": N_(
        "No answer from {address}. The host's firewall may block the port, or this Wi-Fi may keep "
        "laptops apart. Let Kinapa through the firewall, or all join a phone's hotspot."
    ),
    "no_route": N_(
        "{address} cannot be reached. Check the address and that you are on the same network. "
        "Guest Wi-Fi often keeps laptops apart: a phone's hotspot does not."
    ),
    "no_route_mac": N_(
        "{address} cannot be reached. Check the address and the Wi-Fi, and allow your terminal in "
        "System Settings > Privacy & Security > Local Network."
    ),
    "none_found_mac": N_(
        "No table is announced. If somebody is hosting, join by the address that their lobby "
        "shows, or allow your terminal in System Settings > Privacy & Security > Local Network."
    ),
    "unreached": N_(
        "A table is announced at {address}, but does not answer. The host's firewall probably "
        "blocks that port: let Kinapa through it, or all join a phone's hotspot."
    ),
    "none_found": N_(
        "No table is announced. If somebody is hosting, this Wi-Fi may block discovery: join by "
        "the address that their lobby shows. If that fails too, all join a phone's hotspot."
    ),
    "offline": N_("This machine is on no network, so no table can show. Practice needs none."),
    "discovery_off": N_("Discovery is off (KINAPA_DISCOVERY), so join a table by its address."),
    "several_tables": N_("There are tables at {addresses}. Give the address of one."),
    "unvisited": N_(
        "Nobody has joined yet. If they cannot see this table, have them type its address. "
        "If that gets no answer, let Kinapa through this machine's firewall. Guest Wi-Fi often "
        "keeps laptops apart: a phone's hotspot does not."
    ),
    "still_hosting": N_(
        "Others are still at the table that runs on this machine. Keep it awake and on the network "
        "until they finish; the server then stops by itself."
    ),
    "no_network": N_("This machine is on no network that leads to {address}. Check the Wi-Fi."),
    "no_handshake": N_("Something is at {address}, but it does not answer as Kinapa would."),
    "other_server": N_("A different Kinapa server is now at {address}."),
    "not_kinapa": N_("The server sent something that is not a Kinapa message."),
    "not_connected": N_("The link to the table is down. Try again once it is back."),
    "client_too_old": N_(
        "You speak protocol version {client} and the server version {server}. Upgrade your Kinapa."
    ),
    "server_too_old": N_(
        "You speak protocol version {client} and the server version {server}. "
        "The host must upgrade Kinapa."
    ),
    "version_missing": N_(
        "Your hello names no protocol version and the server speaks version {server}. "
        "Upgrade your Kinapa."
    ),
    "server_lacks": N_("The host's Kinapa is too old for that. The game itself plays as usual."),
    "no_hello": N_("The server expected a hello first, and promptly."),
    "frame_too_large": N_("A message can have {kib} KiB at most."),
    "nested_too_deep": N_("A message can nest {most} levels deep at most."),
    "not_msgpack": N_("That message is not valid msgpack."),
    "untyped_message": N_("A message must be a map with a type."),
    "unknown_message": N_("There is no message of type “{type}”."),
    "malformed_message": N_("That message is malformed: {detail}."),
    "unexpected_message": N_("That message is not expected now."),
    "too_fast": N_("Too many messages: the limit is {rate} a second."),
    "line_too_long": N_("A line can have {kib} KiB at most."),
    "line_not_json": N_("That line is not JSON."),
    "unknown_line": N_("A line must be an object with a move, or with raised, start or say."),
    "port_busy": N_("Port {port} is in use. Choose another with --port, or leave --port out."),
    "ssh_port_busy": N_("Port {port} is in use. Choose another with --ssh-port."),
    "ssh_elsewhere": N_("This data folder already takes SSH guests, on port {port}."),
    "web_port_busy": N_("Port {port} is in use. Choose another with --web-port."),
    "web_elsewhere": N_("This data folder already serves the page, on port {port}."),
    "too_many_pages": N_("This server takes {most} browsers at most. Try again later."),
    "not_your_window": N_(
        "This link opens Kinapa in one browser only. Go back to that one, or start Kinapa again."
    ),
    "other_tab": N_("Kinapa is now open in another tab."),
    "page_malformed": N_("The page sent a message that makes no sense. Reload it."),
    "too_many_guests": N_("This server cannot take another SSH guest. Try again later."),
    "guest_needs_terminal": N_("The game needs a terminal. Run ssh in one, with -t if need be."),
    "seat_code_malformed": N_("A seat code has six letters and digits, without 0, 1, I or O."),
    "seat_code_wrong": N_("That is not the code of {name}'s seat."),
    "cannot_listen": N_("Cannot listen on {address}: {reason}. Check --bind and --port."),
    "already_serving": N_(
        "A server is already running for {path}, on port {port}. Join it, or use another "
        "--data-dir."
    ),
    "folder_shared": N_(
        "The data folder {path} is in use on another machine, {machine}. Give each machine its "
        "own --data-dir."
    ),
    "no_home": N_("This account has no home folder. Name a data folder with --data-dir."),
    "folder_held": N_(
        "A server holds the data folder {path}, but does not answer here. If the folder is shared "
        "with another machine, give each its own --data-dir."
    ),
    "server_failed": N_("The server did not start. Its log is in {path}."),
    "said": N_("{text}"),
}

_FILES = {
    "file_error": N_("Cannot use {path}: {reason}."),
    "not_a_folder": N_("{path} is not a folder. Choose another with --data-dir."),
    "disk_full": N_("The disk is full, so {path} cannot be written. Free some space."),
    "key_damaged": N_("{path} is damaged. Move it away, and a new key will be made."),
    "database_damaged": N_(
        "{path} is damaged, and has been left as it is. Move it away to start afresh."
    ),
    "database_newer": N_(
        "{path} was written by a newer Kinapa (schema {found}; this one knows {known}), and has "
        "been left as it is. Upgrade Kinapa."
    ),
    "database_error": N_("Cannot use {path}: {reason}. Check the disk's free space and rights."),
    "too_large": N_("The file is too large: the limit is {kib} KiB."),
    "empty": N_("The file is empty."),
    "not_text": N_("The file is not text."),
    "not_json": N_("The file is not valid JSON, at line {line}, column {column}."),
    "too_many_values": N_("The file holds far more values than any of Kinapa's would."),
    "absurd_json": N_("The file nests too deeply, or holds an absurdly long number."),
    "field_twice": N_("The field “{field}” is given twice, with different values."),
    "field_missing": N_("The field “{field}” is missing."),
    "field_malformed": N_("The field “{field}” holds the wrong kind of value."),
    "field_too_long": N_("A value in the field “{field}” can have {most} characters at most."),
    "field_too_many": N_("A list in the field “{field}” can have {most} items at most."),
    "output_full": N_("The disk is full, so the output is incomplete. Free some space."),
    "output_error": N_("The output cannot be written: {reason}."),
    "not_settings": N_("Settings should be one JSON object. Mend the file, or delete it."),
    "settings_newer": N_(
        "These settings have version {found}, and this Kinapa reads version {known}. "
        "Upgrade Kinapa."
    ),
    "not_a_record": N_("This is not a game record: its format should be kinapa-game/1."),
    "record_version": N_(
        "This record has format version {found}, and this Kinapa reads version {known}. "
        "Upgrade Kinapa."
    ),
    "not_an_export": N_(
        "This is neither an export nor a game record: its format should be kinapa-export/1 or "
        "kinapa-game/1."
    ),
    "export_version": N_(
        "This export has format version {found}, and this Kinapa reads version {known}. "
        "Upgrade Kinapa."
    ),
    "export_too_large": N_(
        "An export can have {mib} MiB at most. Export one league at a time, or copy the data "
        "folder."
    ),
    "file_dated_ahead": N_("Its date is in the future. Check this machine's clock, and the file."),
    "id_differs": N_("This no longer matches its id, {id}: it has been edited or damaged."),
    "league_would_overflow": N_("The league {league} would have more than {most} games."),
    "too_many_moves": N_("A record can have {most} moves at most."),
    "deal_shape": N_("The deal should have {seats} seats of four cards each."),
    "deal_lacks": N_("The deal lacks the card {card}."),
    "objects_wrong": N_("The objects should be two each of 1-2, 3-4 and so on, up to {last}."),
    "game_unknown": N_("No game here has the id {id}. “{program} history” lists them."),
    "game_ambiguous": N_("{games} games have an id that starts with {id}. Give more of it."),
    "file_exists": N_("{path} already holds something else. Choose another name."),
    "no_such_player": N_("--as takes a player's index, from 0 to {last}."),
    "crashed": N_("Kinapa met an error of its own ({kind}). The details are in {path}."),
}

_BOTS = {
    "bot_unknown": N_("“{name}” is neither a level ({levels}) nor a Python file."),
    "bot_unloadable": N_("{path} cannot be loaded: {error}."),
    "bot_never_loads": N_("{path} hangs or exits as it is loaded."),
    "bot_classes": N_("{path} should define one subclass of kinapa.bot.Bot, and has {count}."),
    "bot_incomplete": N_("The bot in {path} lacks the method {method}()."),
    "bot_raised": N_("{path} raised {error}, in {method}() at move {step}."),
    "bot_illegal": N_(
        "{path} returned {got} from {method}() at move {step}. Its choices were {legal}."
    ),
    "bot_stalled": N_("{path} took more than {seconds} s in {method}() at move {step}."),
    "bot_died": N_("{path} ended its process in {method}() at move {step}."),
}

SENTENCES = _MOVES | _TABLES | _NETWORK | _FILES | _BOTS


def explain(why: Refusal, _: Texts, names: Names | None = None, cite: bool = True) -> str:
    """The cause and, with `cite`, the number of the rule that a move broke."""
    facts = {key: printable(str(fact)) for key, fact in why.facts.items()}
    facts["program"] = program()
    if "way" in facts:
        facts["way"] = way_to_moved_table(facts["way"])
    seats: dict[str, object] = {}
    for key in facts.keys() & {"seat", "other"}:
        index = why.facts[key]
        known = names and isinstance(index, int) and 0 <= index < len(names.view.seats)
        seats[key] = names.seat(int(index)) if names and known else _("Seat {index}", index=index)
    try:
        # A server may name a more exact code beside one that every release knows.
        sentence = _(
            SENTENCES.get(facts.get("exactly", "")) or SENTENCES[why.code], **facts | seats
        )
    except KeyError:  # from a later server
        sentence = _("The server refused that ({code}).", code=printable(why.code))
    if cite and "rule" in facts:
        sentence = _("{sentence} See rule {rule}.", sentence=sentence, rule=facts["rule"])
    if "move" in facts:
        sentence = _("move {move}: {sentence}", move=facts["move"], sentence=sentence)
    if "file" in facts:
        sentence = _("{file}: {sentence}", file=facts["file"], sentence=sentence)
    return sentence
