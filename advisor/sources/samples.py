"""The annotated games that come with the advisor."""

from __future__ import annotations

from dataclasses import replace

from advisor.formats.files import shipped_folder
from advisor.formats.reading import AS_IT_COMES, Reading
from advisor.formats.record_text import parse_record
from advisor.game.records import Record
from advisor.words.language import translate

_SAMPLES = shipped_folder("samples", "sample_games")


def sample_games() -> list[str]:
    """The names of the annotated games that come with the advisor."""
    return sorted(path.stem for path in _SAMPLES.glob("*.txt"))


def sample_text(name: str) -> str:
    return (_SAMPLES / f"{name}.txt").read_text("utf-8")


def sample_record(name: str, reading: Reading = AS_IT_COMES) -> Record:
    """Its comments are ours, so they come in the reader's language."""
    record = parse_record(sample_text(name), reading)
    moves = (replace(entry, comment=translate(entry.comment)) if entry.comment else entry for entry in record.moves)
    return replace(record, moves=tuple(moves), comment=translate(record.comment), name=name)
