"""A tuning run's checkpoint: what it was asked to do, and every generation so far, as JSON."""

from __future__ import annotations

import hashlib
import json
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from advisor.formats.files import another_run, cannot_read, damaged, write_file
from advisor.tips.tip import STOCKS
from advisor.tips.weights import FIRST_WEIGHTS, KEYS, Weights

VERSION = 3
LARGEST_CHECKPOINT = 64 << 20
# A run that began from a preset goes on with the values that the preset had then. These are their fingerprints.
FORMER_PRESETS = {"f39a0b43b8aac519": "default"}


@dataclass(frozen=True, slots=True)
class Generation:
    """The candidates (each free weight, scaled to 0..1), their wins, and the first weights' on the same deals.

    In play for score, cards home are counted in place of wins.
    """

    candidates: list[list[float]]
    wins: list[int]
    start_wins: int
    games: int


@dataclass(slots=True)
class Checkpoint:
    """`task` has the `start` weights in force by stock and name, and the names of the `free` ones."""

    task: dict[str, Any]
    generations: list[Generation] = field(default_factory=list)
    seconds: float = 0.0
    written: str = ""  # The digest of the weights file saved on Ctrl-C, which a resumed run may replace.

    def first_weights(self, asked: Weights) -> Weights:
        """Those that the run began with. Weights that have been added since were in no game of it, so they are zero."""
        saved = self.task["start"]
        values = {
            (stock, name): saved[stock].get(name, 0.0)
            for (stock, name), weight in KEYS.items()
            if stock in saved and asked.is_on(weight) and (name in saved[stock] or weight.low <= 0 <= weight.high)
        }
        return replace(asked, values={**asked.values, **values})

    def save(self, path: Path) -> None:
        state = asdict(self)
        write_file(path, json.dumps({"version": VERSION, "digest": digest(json.dumps(state)), "state": state}), True)


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


def load_checkpoint(path: Path, tasks: list[dict[str, Any]], preset: str) -> Checkpoint:
    """The saved run, if it is one of these. `preset` is the name of their first weights."""
    try:
        with path.open("rb") as file:
            saved = json.loads(file.read(LARGEST_CHECKPOINT))
        state = saved["state"]
        if saved["version"] not in range(1, VERSION + 1) or saved["digest"] != digest(json.dumps(state)):
            raise damaged(path)
        checkpoint = Checkpoint(**{**state, "generations": [Generation(**row) for row in state["generations"]]})
        if saved["version"] == 1:
            rows = zip(STOCKS[:2], checkpoint.task["start"], strict=True)
            checkpoint.task["start"] = {stock: dict(zip(FIRST_WEIGHTS, row, strict=True)) for stock, row in rows}
        checkpoint.task.setdefault("method", "wins")  # Before version 3 there was no other.
        is_same_run = any(_is_same_task(checkpoint.task, task, preset) for task in tasks)
    except OSError as error:
        raise cannot_read(path, error) from None
    except (ValueError, KeyError, TypeError, RecursionError):
        raise damaged(path) from None
    if not is_same_run:
        raise another_run(path)
    return checkpoint


def _fingerprint(start: dict[str, dict[str, float]]) -> str:
    return digest(str([float(start[stock][name]) for stock in STOCKS[:2] for name in FIRST_WEIGHTS]))[:16]


def _is_same_task(saved: dict[str, Any], asked: dict[str, Any], preset: str) -> bool:
    """A weight, or a set of them, that has been added since the checkpoint makes no difference. Nor did a goal then."""
    names = saved["start"][STOCKS[0]].keys()
    start = {stock: {name: asked["start"][stock].get(name) for name in names} for stock in saved["start"]}
    if FORMER_PRESETS.get(_fingerprint(saved["start"])) == preset:
        start = saved["start"]
    return {"goal": "win", **saved, "free": set(saved["free"])} == {
        **asked,
        "start": start,
        "free": names & asked["free"],
    }
