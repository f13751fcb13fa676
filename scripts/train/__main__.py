"""Teach `hard` its prices by play, from nothing, and write the weights that it reads.

python -m scripts.train FILE [--games N] [--team-games N] [--seed N] [--checkpoints FOLDER]
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import msgspec

from kinapa.engine.bots.network import Network
from scripts.strength import positive
from scripts.train.library import NO_COMPILER, compiler
from scripts.train.training import BATCH, Training

GAMES, TEAM_GAMES, SEED = 6_000_000, 1_000_000, 1
STEPS_A_CHECKPOINT = 250


def train(teams: bool, games: int, seed: int, folder: Path) -> dict[str, Network]:
    training, name = Training(teams, games, seed), "teams" if teams else "alone"
    checkpoint = folder / f"{name}.npz"
    if checkpoint.exists():
        training.resume(checkpoint)
    while training.step < training.steps:
        training.take_step()
        if training.step % STEPS_A_CHECKPOINT == 0 or training.step == training.steps:
            training.save(checkpoint)
            print(f"{name}: {training.step * BATCH:,} games", flush=True)
    return dict(training.networks())


def main() -> None:
    parser = argparse.ArgumentParser(description="Teach `hard` its prices by play.")
    parser.add_argument("file", type=Path, help="such as engine/bots/weights.json")
    parser.add_argument("--games", type=positive, default=GAMES, help="with no teams")
    parser.add_argument("--team-games", type=positive, default=TEAM_GAMES)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument(
        "--checkpoints", type=Path, default=Path("build/train"), help="a run resumes from these"
    )
    given = parser.parse_args()
    if not compiler():
        parser.error(NO_COMPILER)
    try:
        given.file.touch()  # This fails now, and not after an hour.
        given.checkpoints.mkdir(parents=True, exist_ok=True)
        with ProcessPoolExecutor(2) as pool:
            runs = [
                pool.submit(train, teams, games, given.seed, given.checkpoints)
                for teams, games in ((False, given.games), (True, given.team_games))
            ]
            networks = runs[0].result() | runs[1].result()
    except (OSError, ValueError) as error:
        parser.error(str(error))
    given.file.write_bytes(msgspec.json.encode(networks) + b"\n")


if __name__ == "__main__":
    main()
