"""A net in training: it plays rounds of games against the deck, and learns from the rounds before."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from advisor.board.spot import Table
from advisor.engine.native.runtime import NATIVE
from advisor.engine.native.structs import Array, array, floats_of, new
from advisor.engine.net.archives import archive_bytes, read_archive
from advisor.engine.net.facts import FACTS, ROWS, ROWS_IN_VERSION_1, SLOT
from advisor.engine.net.gradients import RIVALS, Lesson, add_gradient, descend
from advisor.engine.net.layers import NARROW, WIDE, Layers
from advisor.engine.net.lines import Lines
from advisor.engine.net.net import SPECIALITIES, Net, Speciality
from advisor.engine.net.selfplay import MOST_CHOICES, Choices, self_play
from advisor.engine.net.setups import random_setups
from advisor.engine.solver.depth_first import ENDGAME_TABLE
from advisor.formats.files import another_run, damaged, write_file

VERSION = 2  # Of a checkpoint.
BLOCK_GAMES, ROUND_BLOCKS = 32, 16
ROUND_GAMES = BLOCK_GAMES * ROUND_BLOCKS
ROUNDS_REMEMBERED = 100
MOST_EXAMPLES = 1_600_000  # In memory, which is under 1 GB.
# How many times each choice is learned from. Where each draw is a choice, new ones come cheap.
REPLAYS = {"free": 3.0, "limited": 1.5, "tops": 1.5}
BATCH = 256
RATE = 0.001
FIRST_SCALE = 0.001
FOLLOWING = 0.3  # The playing net is a running average of the learning one.


class _Examples(NamedTuple):
    facts: Array
    targets: Array
    rivals: Array


def _empty_examples(size: int) -> _Examples:
    return _Examples(np.zeros((size, FACTS), np.int16), np.zeros((size, 3), np.float32), np.zeros(size, np.int8))


def _play_block(net: Net, seed: tuple[int, ...]) -> tuple[_Examples, int]:
    generator, table = np.random.default_rng(seed), new(Table)
    table.draw, table.hides_covered = net.draw, net.speciality == "tops"
    setups = random_setups(generator, BLOCK_GAMES, net.draw, net.speciality)
    decks = generator.permuted(np.tile(np.arange(52), (BLOCK_GAMES, 1)), axis=1)
    luck = generator.random((BLOCK_GAMES, MOST_CHOICES, 4))
    examples = _empty_examples(BLOCK_GAMES * MOST_CHOICES * RIVALS)
    size, wins = NATIVE(self_play)(
        net.layers, table, new(Choices), new(Lines), NATIVE.zeros(ENDGAME_TABLE), decks, setups, luck, *examples
    )
    return _Examples(*(part[:size] for part in examples)), wins


def _from_version_1(name: str, values: Array) -> Array:
    """It had no rows for the newer facts, no weights for the score, and only one kind of task."""
    if name == "task":
        return np.append(values, [0, 0])
    if values.ndim == 1 and len(values) > ROWS_IN_VERSION_1 * WIDE:
        added = np.full((ROWS - ROWS_IN_VERSION_1) * WIDE + NARROW, FIRST_SCALE if name == "scale" else 0)
        return np.insert(values, ROWS_IN_VERSION_1 * WIDE, added)
    return values


class Learner:
    """Starts from random numbers, or from a net. `curve` is the share of games won in each round so far."""

    def __init__(
        self, draw: int, seed: int, games: int, speciality: Speciality = "free", start: Net | None = None
    ) -> None:
        self.draw, self.seed, self.rounds, self.speciality = draw, seed, -(-games // ROUND_GAMES), speciality
        self.games_before = start.games if start else 0
        self.learner, self.player, self.lesson = new(Layers), new(Layers), new(Lesson)
        generator = np.random.default_rng(seed)
        self.learner.first[1:SLOT] = generator.normal(0, 0.02, (SLOT - 1, WIDE))
        self.learner.second[:] = generator.normal(0, (2 / WIDE) ** 0.5, array(self.learner.second).shape)
        self.learner.last[:] = generator.normal(0, 0.2, array(self.learner.last).shape)
        weights = floats_of(self.learner)
        if start:
            weights[:] = floats_of(start.layers)
        floats_of(self.player)[:] = weights
        self.momentum, self.scale = np.zeros_like(weights), np.full_like(weights, FIRST_SCALE)
        self.curve: list[float] = []
        self.memory = _empty_examples(MOST_EXAMPLES)  # Pages that are never touched cost nothing.
        self.written = 0
        self.choices: list[Array] = []  # For each round still in memory, where its choices start.

    def _state(self) -> dict[str, Array]:
        nets = {"learner": floats_of(self.learner), "player": floats_of(self.player)}
        return {**nets, "momentum": self.momentum, "scale": self.scale}

    @property
    def _task(self) -> list[int]:
        return [self.draw, self.seed, self.rounds, SPECIALITIES.index(self.speciality), self.games_before]

    def save(self, path: Path) -> None:
        about = {"task": np.array(self._task), "curve": np.array(self.curve)}
        write_file(path, archive_bytes({**self._state(), **about}, VERSION), overwrite=True)

    def resume(self, path: Path) -> None:
        saved = read_archive(path, VERSION)
        if saved["version"] == 1:
            saved = {name: _from_version_1(name, values) for name, values in saved.items()}
        for name, values in self._state().items():
            if not {name, "task", "curve"} <= saved.keys() or saved[name].shape != values.shape:
                raise damaged(path)
            values[:] = saved[name]
        if saved["task"].tolist() != self._task:
            raise another_run(path)
        self.curve = saved["curve"].tolist()

    @property
    def net(self) -> Net:
        """The net as it plays now, with its chances not yet calibrated."""
        return Net(self.player, self.draw, self.games_before + len(self.curve) * ROUND_GAMES, self.speciality)

    def round_games(self) -> list[Callable[[], tuple[_Examples, int]]]:
        """The next round's blocks of games. They may run side by side, and beside `study`."""
        NATIVE(self_play)  # Any wait for the compiler is here, not in each block.
        seeds = [(self.seed, len(self.curve), block) for block in range(ROUND_BLOCKS)]
        return [partial(_play_block, self.net, seed) for seed in seeds]

    def end_round(self, blocks: Sequence[tuple[_Examples, int]]) -> None:
        """Take in what the blocks returned, once they and `study` are done."""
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

    def study(self) -> None:
        """Learn from the rounds before this one, so that the result is the same on any number of cores."""
        number = len(self.curve)
        if not self.choices:
            return
        batches = int(REPLAYS[self.speciality] * len(self.choices[-1]) / BATCH)
        order = np.random.default_rng((self.seed, number)).choice(np.concatenate(self.choices), (batches, BATCH))
        rate = RATE * min(1.0, 0.02 + 1.2 * (1 - number / self.rounds))
        weights, gradient = floats_of(self.learner), floats_of(self.lesson.gradient)
        for batch in order:
            NATIVE(add_gradient)(self.learner, self.lesson, *self.memory, batch)
            NATIVE(descend)(weights, gradient, self.momentum, self.scale, self.lesson, rate)
