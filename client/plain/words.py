"""The commands that can be typed. The spellings of every language work in every other."""

from functools import cache

from kinapa.client.texts import NP_, Texts, languages
from kinapa.client.texts.spelling import fold as fold
from kinapa.protocol.text import printable

# Each entry lists the spellings of one command, and so does its translation. The first spelling is
# the one that sentences name, and the first in English is the command's name in the code.
# No letter from a to p and no number may answer a count, because those make moves, and an answer
# can come late.
_COMMANDS = (
    NP_("command", "up, raise"),
    NP_("command", "down"),
    NP_("command", "reserve"),
    NP_("command", "both"),
    NP_("command", "start, play"),
    NP_("command", "again"),
    NP_("command", "repeat"),
    NP_("command", "brief"),
    NP_("command", "force"),
    NP_("command", "ready"),
    NP_("command", "wait"),
    NP_("command", "bots, bot"),
    NP_("command", "set"),
    NP_("command", "first"),
    NP_("command", "teams"),
    NP_("command", "swap"),
    NP_("command", "options"),
    NP_("command", "who"),
    NP_("command", "hand, cards"),
    NP_("command", "seats"),
    NP_("command", "objects"),
    NP_("command", "turn"),
    NP_("command", "score"),
    NP_("command", "standings"),
    NP_("command", "me"),
    NP_("command", "ladder"),
    NP_("command", "history"),
    NP_("command", "summary"),
    NP_("command", "rename"),
    NP_("command", "league"),
    NP_("command", "recap"),
    NP_("command", "advice"),
    NP_("command", "say, chat"),
    NP_("command", "remove"),
    NP_("command", "pause"),
    NP_("command", "resume"),
    NP_("command", "abandon"),
    NP_("command", "pass"),
    NP_("command", "accept"),
    NP_("command", "decline"),
    NP_("command", "cancel"),
    NP_("command", "stop"),
    NP_("command", "substitute"),
    NP_("command", "out"),
    NP_("command", "in"),
    NP_("command", "final"),
    NP_("command", "more"),
    NP_("command", "code"),
    NP_("command", "phones"),
    NP_("command", "ssh"),
    NP_("command", "preferences"),
    NP_("command", "bell"),
    NP_("command", "leave"),
    NP_("command", "quit, exit"),
    NP_("command", "help"),
    NP_("command", "rules"),
    NP_("command", "learn, tutorial"),
    NP_("command", "chapter"),
    NP_("command", "result"),
    NP_("command", "mute"),
    NP_("command", "laugh, haha"),
    NP_("command", "gasp"),
    NP_("command", "doubt, hmm"),
    NP_("command", "clap"),
    NP_("command", "hurry"),
    NP_("command", "phew"),
    NP_("command", "next"),
    NP_("command", "previous"),
    NP_("command", "beginning"),
    NP_("command", "end"),
    NP_("command", "bluff"),
    NP_("command", "earlier"),
    NP_("command", "eyes"),
    NP_("command", "back"),
    NP_("command", "on, yes, true"),
    NP_("command", "off, no, false, none"),
)
# These are the same in every language.
_SIGNS = {"": "up", "+": "up", "-": "down", "r": "reserve", "++": "both", "?": "help"}
ANSWERS = ("up", "down", "reserve", "both")
# The names of the offers that a word may stand for, where that is not the word itself.
_OFFERS = {
    "start": ("ready",),
    "force": ("start",),
    "repeat": ("last_turn",),
    "wait": ("not_ready",),
    "first": ("first_game",),
    "teams": ("list_teams",),
    "me": ("my_page",),
    "swap": ("change_teams",),
    "league": ("last_league", "league"),
    "options": ("list_options",),
    "score": ("scores",),
    "result": ("last_result",),
    "pass": ("pass_on",),
    "accept": ("take_over", "let_in"),
    "decline": ("decline", "keep_out"),
    "cancel": ("keep_table",),
    "stop": ("stop_countdown",),
    "substitute": ("stand_in",),
    "out": ("sit_out",),
    "in": ("deal_in",),
    "final": ("final_now",),
    "phones": ("invite_web",),
    "ssh": ("invite_ssh",),
    "more": ("more_time",),
    "beginning": ("first",),
    "end": ("last",),
    "bluff": ("later_bluff",),
    "earlier": ("earlier_bluff",),
    "leave": ("leave", "back", "give_up", "quit"),
    "quit": ("quit", "back"),
}
_HINTED = {
    "ready": "start",
    "start": "force",
    "advice": "advice",
    "give_up": "leave",
    "take_over": "accept",
    "let_in": "accept",
    "keep_out": "decline",
    "keep_table": "cancel",
    "stop_countdown": "stop",
    "stand_in": "substitute",
    "deal_in": "in",
    "first": "beginning",
    "last": "end",
    "later_bluff": "bluff",
    "earlier_bluff": "earlier",
    "eyes": "eyes",
} | {
    name: name
    for name in ("resume", "abandon", "decline", "recap", "standings", "next", "previous", "back")
}


@cache
def spellings(language: str) -> dict[str, list[str]]:
    """This maps the name of each command to its spellings in one language."""
    texts = Texts(language)
    return {
        entry.split(",")[0]: [word.strip() for word in texts.pgettext("command", entry).split(",")]
        for entry in _COMMANDS
    }


def meaning(word: str, texts: Texts) -> str | None:
    """This finds the command that a word spells. Where languages disagree, the reader's wins."""
    typed = fold(word)
    if typed in _SIGNS:
        return _SIGNS[typed]
    for language in (texts.language, *languages()):
        for command, words in spellings(language).items():
            if typed in map(fold, words):
                return command
    return None


def split(line: str, texts: Texts) -> tuple[str | None, str]:
    """A line is split into its command, if any, and the rest. A slash starts a chat message."""
    line = printable(line).strip()
    if line.startswith("/"):
        return "say", line[1:].strip()
    word, _, rest = line.partition(" ")
    return meaning(word, texts), rest.strip()


def offer_for(word: str | None, rest: str, texts: Texts) -> tuple[tuple[str, ...], str]:
    """This names the offers that a command may mean, likeliest first, and the text for them."""
    if word == "bots" and rest in ("", "+", "-"):
        return ("remove_bot" if rest == "-" else "add_bot",), ""
    if word in ("set", "bots"):
        name, _, value = (rest if word == "set" else f"bots {rest}").partition(" ")
        switch = meaning(value, texts)
        return ("configure",), f"{name} {switch if switch in ('on', 'off') else value}"
    if word == "league" and rest and meaning(rest, texts) == "off":
        return ("no_league",), ""
    if word == "teams" and (switch := meaning(rest, texts)) in ("on", "off") and rest:
        return ("configure",), f"teams {switch}"
    if word == "remove":
        return (word,), rest
    if not word or rest:
        return (), ""
    return _OFFERS.get(word, (word,)), ""


def for_offer(name: str, texts: Texts) -> str | None:
    """This gives the word to hint at for an offer, if it is worth a hint."""
    return spoken(texts)[_HINTED[name]] if name in _HINTED else None


def spoken(texts: Texts) -> dict[str, str]:
    """These words fill the sentences, so that no translation names one that does not work."""
    return {command: words[0] for command, words in spellings(texts.language).items()}


def help_lines(_: Texts) -> list[str]:
    words = spoken(_)
    return [
        _("Commands"),
        _("Change an option as in “{set} window 10” or “{set} memory-aid {on}”.", **words),
        _(
            "“{set} pace quick” speeds the moves up. The other paces are normal and relaxed.",
            **words,
        ),
        _("Type a line, then Enter. On your turn, type the number of a choice."),
        _("In a count, Enter alone raises your hand, and “{down}” lowers it.", **words),
        _("At two players, “r” turns your reserve up or down, at any time.", **words),
        _("To look: {hand}, {seats}, {objects}, {turn}, {who}, {score}, {recap}.", **words),
        _("“{brief}” shortens the turns. “{again}” tells the last one in full.", **words),
        _("Before a game: {start}, {ready}, {wait}, {bots} 3, {first}, {options}.", **words),
        _(
            "“{teams} {on}” plays in teams. “{teams}” lists them, and “{swap}” changes them.",
            **words,
        ),
        _("For a league: {league}, {standings}, {me}, {ladder}, {history}, {summary}.", **words),
        _("To change your name: {rename}.", **words),
        _("To react: {laugh}, {gasp}, {doubt}, {clap}, {hurry}, {phew}.", **words),
        _("In a game: {pause}, {resume}, {abandon}. After it: {advice}.", **words),
        _(
            "To chat: “{say}” and your message. To send somebody away: “{remove}” and a name.",
            **words,
        ),
        _("“{out}” sits out the next games, and “{in}” deals you in again.", **words),
        _("For the first player: {stop} (a countdown), {code}, {final}, {more} (time).", **words),
        _(
            "For the host: “{phones}” and “{ssh}” invite guests who have nothing installed.",
            **words,
        ),
        _(
            "In a replay: {next}, {previous}, {beginning}, {end}, {bluff}, {earlier}, {eyes}.",
            **words,
        ),
        _("For the language and other choices of your own: {preferences}.", **words),
        _("To move the table: {pass}, {cancel}. If it is offered: {accept}, {decline}.", **words),
        _("“{bell}” turns the bell on or off. “{rules}” gives the rules.", **words),
        _("“{leave}” gives up your seat. “{quit}” keeps it for when you come back.", **words),
    ]
