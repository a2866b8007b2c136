"""Making a value net by self-play."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from advisor.advice.limits import within
from advisor.engine import selfplay
from advisor.engine.features import FACTS
from advisor.engine.learning import RIVALS, Lesson, add_gradient, descend
from advisor.engine.lines import Lines
from advisor.engine.net import WIDE, Net
from advisor.engine.netfiles import Model, archive_bytes, damaged, model_bytes, read_archive
from advisor.engine.records import Array, floats_of, new
from advisor.engine.workspace import WORKSPACE
from advisor.formats.files import check_writable, write_file
from advisor.game.position import Rules
from advisor.lab.calibration import calibrate
from advisor.lab.checkpoints import another_run
from advisor.lab.players import LAST_SEED, MOST_GAMES
from advisor.lab.workers import Workers, open_workers

BLOCK_GAMES, ROUND_BLOCKS = 32, 16
ROUND_GAMES = BLOCK_GAMES * ROUND_BLOCKS
ROUNDS_REMEMBERED = 100
REPLAYS = 3  # How many times each choice is learned from, on average.
BATCH = 256
RATE = 0.001
FOLLOWING = 0.3  # The playing net is a running average of the learning one.
CHECKPOINT_SECONDS = 60


@dataclass(frozen=True, slots=True)
class Training:
    """`curve` is the share of games won in each round, by the net alone with no look ahead."""

    games: int
    curve: tuple[float, ...]
    calibration_games: int = 0
    calibration_wins: int = 0
    interrupted: bool = False

    def to_json(self) -> dict[str, Any]:
        names = ("games", "curve", "calibration_games", "calibration_wins", "interrupted")
        return {name: getattr(self, name) for name in names}


class _Examples(NamedTuple):
    facts: Array
    targets: Array
    rivals: Array


class _Memory(threading.local):
    def __init__(self) -> None:
        self.game, self.lines = new(selfplay.Game), new(Lines)


_MEMORY = _Memory()


def _empty_examples(size: int) -> _Examples:
    return _Examples(np.zeros((size, FACTS), np.int16), np.zeros(size, np.float32), np.zeros(size, np.int8))


def _play_block(net: Net, draw: int, seed: tuple[int, ...]) -> tuple[_Examples, int]:
    generator, table = np.random.default_rng(seed), WORKSPACE.table
    table.draw, table.takeback = draw, True
    decks = generator.permuted(np.tile(np.arange(52), (BLOCK_GAMES, 1)), axis=1)
    luck = generator.random((BLOCK_GAMES, selfplay.MOST_CHOICES))
    examples = _empty_examples(BLOCK_GAMES * selfplay.MOST_CHOICES * RIVALS)
    size, wins = selfplay.self_play(
        net, table, _MEMORY.game, _MEMORY.lines, WORKSPACE.endgame_table, decks, luck, *examples
    )
    return _Examples(*(part[:size] for part in examples)), wins


class _Trainer:
    def __init__(self, draw: int, seed: int, rounds: int) -> None:
        self.draw, self.seed, self.rounds = draw, seed, rounds
        self.learner, self.player, self.lesson = new(Net), new(Net), new(Lesson)
        generator = np.random.default_rng(seed)
        self.learner.first[1:] = generator.normal(0, 0.02, self.learner.first[1:].shape)
        self.learner.second[:] = generator.normal(0, (2 / WIDE) ** 0.5, self.learner.second.shape)
        self.learner.last[:] = generator.normal(0, 0.2, self.learner.last.shape)
        weights = floats_of(self.learner)
        floats_of(self.player)[:] = weights
        self.momentum, self.scale = np.zeros_like(weights), np.full_like(weights, 0.001)
        self.curve: list[float] = []
        self.memory = _empty_examples(
            min(rounds, ROUNDS_REMEMBERED) * ROUND_GAMES * selfplay.MOST_CHOICES * RIVALS // 2 + 50_000
        )
        self.written = 0
        self.choices: list[Array] = []  # For each round still in memory, where its choices start.

    def _state(self) -> dict[str, Array]:
        nets = {"learner": floats_of(self.learner), "player": floats_of(self.player)}
        return {**nets, "momentum": self.momentum, "scale": self.scale}

    def save(self, path: Path) -> None:
        about = {"task": np.array([self.draw, self.seed, self.rounds]), "curve": np.array(self.curve)}
        write_file(path, archive_bytes({**self._state(), **about}), overwrite=True)

    def resume(self, path: Path) -> None:
        saved = read_archive(path)
        for name, values in self._state().items():
            if not {name, "task", "curve"} <= saved.keys() or saved[name].shape != values.shape:
                raise damaged(path)
            values[:] = saved[name]
        if saved["task"].tolist() != [self.draw, self.seed, self.rounds]:
            raise another_run(path)
        self.curve = saved["curve"].tolist()

    def play_round(self, workers: Workers) -> None:
        """Play a round while learning from the ones before, so that the result is the same on any cores."""
        number = len(self.curve)
        learning = workers.executor.submit(self._learn, number)
        seeds = [(self.seed, number, block) for block in range(ROUND_BLOCKS)]
        blocks = list(workers.map(partial(_play_block, self.player, self.draw), seeds))
        learning.result()
        player = floats_of(self.player)
        player += FOLLOWING * (floats_of(self.learner) - player)
        self._remember(_Examples(*map(np.concatenate, zip(*(examples for examples, _ in blocks), strict=True))))
        self.curve.append(sum(wins for _, wins in blocks) / ROUND_GAMES)

    def _remember(self, examples: _Examples) -> None:
        size = len(examples.targets)
        start = self.written if self.written + size <= len(self.memory.targets) else 0
        self.written = start + size
        for store, part in zip(self.memory, examples, strict=True):
            store[start : self.written] = part
        intact = [old for old in self.choices if old[0] >= self.written or old[-1] < start]
        # Early on the net changes fast, and older examples would hold it back.
        self.choices = [*intact, start + np.flatnonzero(examples.rivals)][
            -min(len(self.curve) // 3 + 1, ROUNDS_REMEMBERED) :
        ]

    def _learn(self, number: int) -> None:
        if not self.choices:
            return
        batches = REPLAYS * len(self.choices[-1]) // BATCH
        order = np.random.default_rng((self.seed, number)).choice(np.concatenate(self.choices), (batches, BATCH))
        rate = RATE * min(1.0, 0.02 + 1.2 * (1 - number / self.rounds))
        weights, gradient = floats_of(self.learner), floats_of(self.lesson.gradient)
        for batch in order:
            add_gradient(self.learner, self.lesson, *self.memory, batch)
            descend(weights, gradient, self.momentum, self.scale, rate)


def train(
    out: Path,
    *,
    games: int = 500_000,
    draw: int = 3,
    seed: int = 0,
    calibration_games: int | None = None,
    checkpoint: Path | None = None,
    overwrite: bool = False,
    jobs: int | None = None,
    progress: Callable[[float, str], None] | None = None,
) -> Training:
    """Train a net from nothing, calibrate its chances on games played with look ahead, and write it to `out`.

    A run resumes from `checkpoint` (by default, beside `out`) if that exists. Ctrl-C saves the checkpoint.
    """
    within("games", games, 1, MOST_GAMES)
    calibration_games = games // 500 if calibration_games is None else calibration_games
    within("calibration games", calibration_games, 0, MOST_GAMES)
    within("seed", seed, 0, LAST_SEED)
    checkpoint = checkpoint or Path(f"{out}.checkpoint")
    check_writable(out, overwrite)
    check_writable(checkpoint, overwrite=True)
    trainer = _Trainer(Rules(draw).draw, seed, -(-games // ROUND_GAMES))
    if checkpoint.exists():
        trainer.resume(checkpoint)
    report, saved_at = progress or (lambda share, remark: None), time.monotonic()
    try:
        with open_workers(jobs) as workers:
            _play_block(trainer.player, draw, (seed,))  # Compiles here, where Ctrl-C can stop it.
            while len(trainer.curve) < trainer.rounds:
                trainer.play_round(workers)
                report(
                    0.9 * len(trainer.curve) / trainer.rounds,
                    f"wins {np.mean(trainer.curve[-20:]):.1%} with no look ahead",
                )
                if time.monotonic() > saved_at + CHECKPOINT_SECONDS or len(trainer.curve) == trainer.rounds:
                    trainer.save(checkpoint)
                    saved_at = time.monotonic()
            model = Model(trainer.player, draw, trainer.rounds * ROUND_GAMES)
            fit = calibrate(
                workers,
                model,
                seed,
                calibration_games,
                lambda done: report(0.9 + 0.1 * done / calibration_games, "calibrating"),
            )
    except KeyboardInterrupt:
        trainer.save(checkpoint)
        return Training(len(trainer.curve) * ROUND_GAMES, tuple(trainer.curve), interrupted=True)
    write_file(out, model_bytes(replace(model, slope=fit.slope, shift=fit.shift)), overwrite)
    checkpoint.unlink(missing_ok=True)
    return Training(model.games, tuple(trainer.curve), calibration_games, fit.wins)
