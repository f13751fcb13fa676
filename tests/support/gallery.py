"""Pictures of each moment of real games: `python -m tests.support.gallery FOLDER [PLAYERS...]`.

The games are played on the tests' fake clock. It needs the font DejaVu Sans Mono.
`answers.json` has what a reader should be able to tell from each picture alone.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random

from kinapa.client.presenter.core.description import GamePage
from kinapa.engine.bots import Normal
from tests.support.picture import paint
from tests.support.screen import Screen, sit
from tests.support.world import World

SIZES = ((80, 24), (160, 48))
TICK = 0.1
GAMES = 8  # so that the rarer moments come up


def scene(screen: Screen) -> str:
    """What is on show, once it has settled."""
    page, now = screen.page, screen.presenter.now()
    if not isinstance(page, GamePage):
        return ""
    if (count := page.count) and count.state != "coming":
        if count.state != "open" or now < (count.start + count.end) / 2:
            return ""
        if any(seat.guess for seat in page.seats):
            return "guess"
        return "count" if not count.answer else "count-up" if count.answer.raised else "count-down"
    if moment := page.moment:
        if now < (moment.start + moment.end) / 2:
            return ""
        if moment.kind == "win":
            return "win" if moment.mood == "good" else "lose"
        return f"{moment.kind}-cards" if moment.kind == "verdict" and moment.cards else moment.kind
    if page.result:
        return "result"
    if page.turn:
        return f"choose-{page.turn.among}"
    return "pointer" if any(it.pointed for it in (*page.seats, *page.objects)) else "waiting"


def right_answers(page: GamePage) -> dict[str, object]:
    most = max(len(seat.pairs) for seat in page.seats)
    mine = page.count and page.count.answer and page.count.answer.raised
    to_press = "nothing"
    if page.turn:
        to_press = f"pick among {page.turn.among}"
    elif page.count and page.count.answer:
        to_press = "raise, or stay down"
    elif any(seat.guess for seat in page.seats):
        to_press = "guess a seat"
    elif page.result and not page.moment:
        to_press = "play again"
    return {
        "whose turn": next(seat.title for seat in page.seats if seat.emperor),
        "nearest to winning": [seat.title for seat in page.seats if len(seat.pairs) == most > 0],
        "has a Sheep": [seat.title for seat in page.seats if seat.sheep],
        "raised": [seat.title for seat in page.seats if seat.raised or (seat.held and mine)],
        "to press": to_press,
    }


def play(players: int, seed: int) -> Iterator[Screen]:
    """One game by two people and some bots, a tick at a time, as the first person sees it."""
    world, rng = World(seed, players=players, bots=players - 2), Random(seed)
    screens = [sit(world, name) for name in ("Ana", "Bo")]
    bots = [Normal(index, rng) for index in range(2)]
    screens[0].look()
    for tick in range(9000):
        yield screens[0]
        if getattr(screens[0].page, "result", None):
            return
        for screen, bot in zip(screens, bots, strict=True):
            session, page = screen.session, screen.page
            if not isinstance(page, GamePage):
                continue
            if page.turn and not page.moment and tick % 8 == 0:
                bot.see(session.position.view)
                session.play(bot.move(session.position.view, session.legal))
            elif session.counting and page.count and (answer := page.count.answer):
                bold = Random(f"{page.count.id[-3:]}{answer.seat}").random() < 0.75
                screen.presenter.act((answer.up if bold else answer.down).id)
        _talk(screens[1], tick)
        world.clock.advance(TICK)


def _talk(screen: Screen, tick: int) -> None:
    description = screen.presenter.description
    if tick % 300 == 20 and description.say:
        screen.presenter.act(description.say.submit.id, "I never lie, you know me")
    elif tick % 300 == 120 and description.reactions:
        screen.presenter.act(description.reactions[tick // 300 % 6].id)


def main() -> None:
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    answers = {}
    for players in map(int, sys.argv[2:] or (2, 4, 8)):
        seen = {""}
        for screen in (screen for seed in range(GAMES) for screen in play(players, seed)):
            if (name := scene(screen)) in seen:
                continue
            seen.add(name)
            answers[f"{players}p-{name}"] = right_answers(screen.page)
            looks = [(size, 24, look) for size in SIZES for look in ("dark", "light")]
            for size, depth, look in [*looks, (SIZES[0], 4, "fallback")]:
                screen.size, screen.depth, screen.light = size, depth, look == "light"
                path = folder / f"{players}p-{size[0]}x{size[1]}-{look}-{name}.png"
                paint(screen.canvas).save(path, compress_level=1)
    (folder / "answers.json").write_text(json.dumps(answers, indent=1), encoding="utf-8")


if __name__ == "__main__":
    main()
