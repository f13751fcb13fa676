"""What can be typed. Every spelling works in every language."""

from kinapa.client.texts import Texts
from kinapa.client.texts.spelling import fold as fold
from kinapa.protocol.text import printable

# By its English word: the French word, then any others. No letter from a to p and no number may
# answer a count, because those make moves, and an answer can come late.
_WORDS = {
    "up": ("lever", "", "+", "raise", "haut"),
    "down": ("baisser", "-", "bas"),
    "reserve": ("réserve", "r"),
    "both": ("deux", "++"),
    "start": ("commencer", "jouer", "play", "again", "rejouer"),
    "force": ("forcer",),
    "ready": ("prêt", "prête"),
    "wait": ("attendre",),
    "bots": ("ordis", "bot", "ordi"),
    "set": ("régler",),
    "first": ("débutant",),
    "options": ("options",),
    "who": ("qui",),
    "hand": ("main", "cards", "cartes"),
    "seats": ("paquets",),
    "objects": ("objets",),
    "turn": ("tour",),
    "score": ("score",),
    "standings": ("classement",),
    "rename": ("renommer",),
    "league": ("ligue",),
    "recap": ("bilan",),
    "advice": ("conseil",),
    "say": ("dire", "chat"),
    "remove": ("exclure",),
    "pause": ("pause",),
    "resume": ("reprendre",),
    "abandon": ("abandonner",),
    "pass": ("céder",),
    "accept": ("accepter",),
    "decline": ("refuser",),
    "cancel": ("annuler",),
    "stop": ("arrêter",),
    "out": ("passer",),
    "in": ("revenir",),
    "final": ("finale",),
    "more": ("prolonger",),
    "code": ("code",),
    "bell": ("sonnerie",),
    "leave": ("partir",),
    "quit": ("quitter", "exit"),
    "help": ("aide", "?"),
    "rules": ("règles",),
    "learn": ("apprendre", "tutorial", "tutoriel"),
    "chapter": ("chapitre",),
    "result": ("résultat",),
    "mute": ("silence",),
    "laugh": ("rire", "haha"),
    "gasp": ("oh",),
    "doubt": ("hum", "hmm"),
    "clap": ("bravo",),
    "hurry": ("vite",),
    "phew": ("ouf",),
    "next": ("suivant",),
    "previous": ("précédent",),
    "back": ("retour",),
    "on": ("oui", "yes", "true"),
    "off": ("non", "no", "false", "none", "aucun"),
}
ANSWERS = ("up", "down", "reserve", "both")
# The names of the offers that a word may stand for, where that is not the word itself.
_OFFERS = {
    "start": ("ready",),
    "force": ("start",),
    "wait": ("not_ready",),
    "first": ("first_game",),
    "league": ("last_league", "league"),
    "options": ("list_options",),
    "score": ("scores",),
    "result": ("last_result",),
    "pass": ("pass_on",),
    "accept": ("take_over",),
    "cancel": ("keep_table",),
    "stop": ("stop_countdown",),
    "out": ("sit_out",),
    "in": ("deal_in",),
    "final": ("final_now",),
    "more": ("more_time",),
    "leave": ("leave", "back", "quit"),
    "quit": ("quit", "back"),
}
_HINTED = {
    "ready": "start",
    "start": "force",
    "advice": "advice",
    "give_up": "leave",
    "take_over": "accept",
    "keep_table": "cancel",
    "stop_countdown": "stop",
} | {
    name: name
    for name in ("resume", "abandon", "decline", "recap", "standings", "next", "previous", "back")
}


_MEANINGS = {fold(word): key for key, others in _WORDS.items() for word in (key, *others)}


def meaning(word: str) -> str | None:
    return _MEANINGS.get(fold(word))


def split(line: str) -> tuple[str | None, str]:
    """A line's command, if it has one, and the rest. A slash chats, as on the full screen."""
    line = printable(line).strip()
    if line.startswith("/"):
        return "say", line[1:].strip()
    word, _, rest = line.partition(" ")
    return meaning(word), rest.strip()


def offer_for(word: str | None, rest: str) -> tuple[tuple[str, ...], str]:
    """The names of the offers that a command may mean, likeliest first, and the text for them."""
    if word == "bots" and rest in ("", "+", "-"):
        return ("remove_bot" if rest == "-" else "add_bot",), ""
    if word in ("set", "bots"):
        name, _, value = (rest if word == "set" else f"bots {rest}").partition(" ")
        switch = meaning(value) if meaning(value) in ("on", "off") else None
        return ("configure",), f"{name} {switch or value}"
    if word == "remove":
        return (word,), rest
    if not word or rest:
        return (), ""
    return _OFFERS.get(word, (word,)), ""


def for_offer(name: str, texts: Texts) -> str | None:
    """The word to hint at for an offer, if it is worth a hint."""
    return spoken(texts)[_HINTED[name]] if name in _HINTED else None


def spoken(texts: Texts) -> dict[str, str]:
    """The words to name in a sentence, so that no translation can name one that does not work."""
    return {key: others[0] if texts.language == "fr" else key for key, others in _WORDS.items()}


def help_lines(_: Texts) -> list[str]:
    words = spoken(_)
    return [
        _("Commands"),
        _("Change an option as in “{set} window 10” or “{set} memory-aid {on}”.", **words),
        _("Type a line, then Enter. On your turn, type the number of a choice."),
        _("In a count, Enter alone raises your hand, and “{down}” lowers it.", **words),
        _("At two players, “r” turns your reserve up or down, at any time.", **words),
        _("To look: {hand}, {seats}, {objects}, {turn}, {who}, {score}, {recap}.", **words),
        _("Before a game: {start}, {ready}, {wait}, {bots} 3, {first}, {options}.", **words),
        _("For a league: {league}, {standings}. To change your name: {rename}.", **words),
        _("To react: {laugh}, {gasp}, {doubt}, {clap}, {hurry}, {phew}.", **words),
        _("In a game: {pause}, {resume}, {abandon}. After it: {advice}.", **words),
        _(
            "To chat: “{say}” and your message. To send somebody away: “{remove}” and a name.",
            **words,
        ),
        _("“{out}” sits out the next games, and “{in}” deals you in again.", **words),
        _("For the first player: {stop} (a countdown), {code}, {final}, {more} (time).", **words),
        _("To move the table: {pass}, {cancel}. If it is offered: {accept}, {decline}.", **words),
        _("“{bell}” turns the bell on or off. “{rules}” gives the rules.", **words),
        _("“{leave}” gives up your seat. “{quit}” keeps it for when you come back.", **words),
    ]
