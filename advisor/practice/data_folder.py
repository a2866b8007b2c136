"""Where the player's games and progress are kept."""

from __future__ import annotations

import os
from pathlib import Path

from platformdirs import user_data_path

from advisor.game.errors import FileError, Message


def data_folder() -> Path:
    return Path(os.environ.get("ADVISOR_DATA") or user_data_path("klondike-advisor", appauthor=False))


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
    except OSError as error:
        problem = Message(
            "cannot make {path}: {reason}. Set ADVISOR_DATA to a folder that can be written to.",
            path=folder,
            reason=error.strerror,
        )
        raise FileError(problem) from None
