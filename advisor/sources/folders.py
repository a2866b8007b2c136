"""The records in some folders."""

from __future__ import annotations

import os
from pathlib import Path

from advisor.formats.files import cannot_read
from advisor.game.errors import FileError, Message
from advisor.sources.file_names import PICTURE_SUFFIXES


def record_files(sources: list[str]) -> list[str]:
    """The sources, with each folder replaced by its text files."""
    names = []
    for source in sources:
        if not os.path.isdir(source):
            names.append(source)
            continue
        try:
            paths = sorted(Path(source).iterdir())
        except OSError as error:
            raise cannot_read(source, error) from None
        skipped = (*PICTURE_SUFFIXES, ".py", ".md", ".html", ".json", ".yaml", ".csv", ".npz", ".checkpoint")
        names += [str(p) for p in paths if p.is_file() and not p.name.startswith(".") and p.suffix not in skipped]
    if not names:
        raise FileError(Message("there is no record in {path}.", path=sources[0]))
    return names
