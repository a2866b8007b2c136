"""A tuning run's checkpoint: what it was asked to do, and every generation so far, as JSON."""

from __future__ import annotations

import hashlib
import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from advisor.engine.netfiles import damaged
from advisor.formats.files import cannot_read, write_file
from advisor.game.errors import FileError, Message

VERSION = 1
LARGEST_CHECKPOINT = 64 << 20


@dataclass(frozen=True, slots=True)
class Generation:
    """The candidates, each weight scaled to 0..1, their wins, and the starting weights' wins on the same deals."""

    candidates: list[list[float]]
    wins: list[int]
    start_wins: int
    games: int


@dataclass(slots=True)
class Checkpoint:
    task: dict[str, Any]
    generations: list[Generation] = field(default_factory=list)
    seconds: float = 0.0
    written: str = ""  # The digest of the weights file saved on Ctrl-C, which a resumed run may replace.

    def save(self, path: Path) -> None:
        state = asdict(self)
        write_file(path, json.dumps({"version": VERSION, "digest": digest(json.dumps(state)), "state": state}), True)


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


def another_run(path: Path) -> FileError:
    return FileError(
        Message("{path} is the checkpoint of a run with other settings. Repeat those, or delete it.", path=path)
    )


def load_checkpoint(path: Path, task: dict[str, Any]) -> Checkpoint:
    try:
        with path.open("rb") as file:
            saved = json.loads(file.read(LARGEST_CHECKPOINT))
        state = saved["state"]
        if saved["version"] != VERSION or saved["digest"] != digest(json.dumps(state)):
            raise damaged(path)
        checkpoint = Checkpoint(**{**state, "generations": [Generation(**row) for row in state["generations"]]})
    except OSError as error:
        raise cannot_read(path, error) from None
    except (ValueError, KeyError, TypeError, RecursionError):
        raise damaged(path) from None
    if checkpoint.task != task:
        raise another_run(path)
    return checkpoint
