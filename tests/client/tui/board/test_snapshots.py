"""Each phase at 80 by 24, as text. KINAPA_SNAPSHOTS=write rewrites the files."""

import os
from pathlib import Path

import pytest

from kinapa.engine.moves import Ask
from kinapa.protocol import messages
from kinapa.storage.records import read_record
from tests.support.screen import FOUR, rig, sit
from tests.support.world import RecordedTable, Rigged, World

FOLDER = Path(__file__).with_name("snapshots")
TURNS = {"ask", "draw", "give", "flip", "crown"}
PHASES = {"lobby", "count", "reveal", "lie", "win", "summary", *TURNS}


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
        self._shoot_moment("win", "win", 0)
        self._shoot_moment(None, "summary", 0)
        return self.shots

    def _film_move(self):
        state, move = self.game.state, self.record.moves[self.step]
        other = (state.mover + 1) % len(self.players)
        if self.emperor.session.legal and state.phase not in self.shots:
            self._shoot_moment(None, state.phase, state.mover)

        def during_count():
            if "count" not in self.shots:
                self.clock.advance(1.5)
                self.shoot("count", other)

        self.act(during_count)
        if isinstance(move, Ask):
            if "reveal" not in self.shots:
                self._shoot_moment("hands", "reveal", other)
            if "lie" not in self.shots and self._lie_is_coming(other):
                self._shoot_moment("liar", "lie", other)

    def _lie_is_coming(self, player):
        turn = self.players[player].session.position.turn
        return turn and turn.liar is not None

    def _shoot_moment(self, kind, phase, player):
        steady = 0
        for _ in range(100):
            moment = self.screens[player].page.moment
            steady = steady + 1 if (moment and moment.kind) == kind else 0
            if steady > 6:
                return self.shoot(phase, player)
            self.clock.advance(0.1)
        raise AssertionError(f"no {phase} came")


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("players", [2, 3, 8])
def test_each_phase_looks_as_it_did(players, language):
    record = read_record((FOLDER / f"{players}-players.json").read_bytes())
    shots = Filmed(record, language).film()
    assert set(shots) == PHASES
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
    bo.wait_for("Ana asks: KINAPA 7? Who doesn't have 7?")
    ana.wait_for("Vous demandez : KINAPA 7 ? Qui n'a pas le 7 ?")
