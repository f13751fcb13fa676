"""Each phase and each moment at 80 by 24, as text. KINAPA_SNAPSHOTS=write rewrites the files."""

import os
from pathlib import Path
from typing import get_args

import pytest

from kinapa.engine.moves import Ask
from kinapa.protocol import messages
from kinapa.protocol.durations import MomentKind
from kinapa.storage.records import read_record
from tests.support.screen import FOUR, rig, sit
from tests.support.world import RecordedTable, Rigged, World

FOLDER = Path(__file__).with_name("snapshots")
TURNS = {"ask", "draw", "give", "flip", "crown"}
PHASES = {"lobby", "count", "summary", *TURNS}
ONLY_AT = {2: {"look", "switch"}, 3: {"switch"}, 8: set()}
MOMENTS = set(get_args(MomentKind)) - ONLY_AT[2]


class Filmed(RecordedTable):
    """People act out a record at their screens, and the first sight of each phase is kept."""

    def __init__(self, record, language):
        World.__init__(self, chance=Rigged(record), pause=2, window=3)
        self.record, self.shots = record, {}
        self.screens = [sit(self, name, language=language) for name in record.players]
        self.players = [screen.client for screen in self.screens]

    def shoot(self, phase, player):
        if phase not in self.shots:
            self.shots[phase] = self.screens[player].text

    def film(self):
        self.shoot("lobby", 0)
        self.players[0].session.send(messages.Start())
        self.clock.advance(0.1)
        while self.step < len(self.record.moves):
            self._film_move()
        self._shoot_moments(0)
        self.shoot("summary", 0)
        return self.shots

    def _film_move(self):
        state = self.game.state
        other = (state.mover + 1) % len(self.players)
        if self.emperor.session.legal and state.phase not in self.shots:
            self.shoot(state.phase, state.mover)

        def during_count():
            if "count" not in self.shots:
                self.clock.advance(1.5)
                self.shoot("count", other)

        self.act(during_count)
        self._shoot_moments(other)

    def _shoot_moments(self, player):
        """Each halfway through, until the table is at rest."""
        screen, step = self.screens[player], self.step
        self.clock.advance(0.05)
        while (moment := screen.page.moment) and self.step == step:
            if screen.presenter.now() >= (moment.start + moment.end) / 2:
                self.shoot(f"moment: {moment.kind}", player)
            self.clock.advance(0.05)


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("players", [2, 3, 8])
def test_each_phase_looks_as_it_did(players, language):
    record = read_record((FOLDER / f"{players}-players.json").read_bytes())
    shots = Filmed(record, language).film()
    assert set(shots) == PHASES | {f"moment: {kind}" for kind in MOMENTS | ONLY_AT[players]}
    text = "".join(f"{f' {phase} ':=^80}\n{shot}" for phase, shot in shots.items())
    path = FOLDER / f"{players}-players-{language}.txt"
    if os.environ.get("KINAPA_SNAPSHOTS") == "write":
        path.write_text(text, encoding="utf-8", newline="\n")
    assert text == path.read_text(encoding="utf-8")


def test_one_table_mixes_both_languages():
    world = World(players=4, bots=2)
    rig(world, FOUR)
    ana, bo = sit(world, "Ana", language="fr"), sit(world, "Bo")
    ana.wait_for("Vous êtes l'Empereur.")
    bo.wait_for("Waiting for Ana to ask")
    ana.session.play(Ask(7))
    bo.wait_for("Ana asks: who doesn't have…")
    ana.wait_for("Les autres répondent.")
