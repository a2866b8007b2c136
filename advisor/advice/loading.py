"""Opening any SOURCE: a file of text or a picture, the clipboard, a sample game, or text given in place."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from advisor.formats.files import decode, is_picture, read_bytes
from advisor.formats.numbered import is_numbered
from advisor.formats.record_text import parse_record, record_of, sample_games, sample_record
from advisor.formats.sources import AS_IT_COMES, Loaded, Reading, chosen, is_file, parse_source
from advisor.game.arguments import checked
from advisor.game.errors import AdvisorError, Message, OptionError, PictureError, PositionError
from advisor.game.position import Position
from advisor.game.records import Origin, Record
from advisor.game.sightings import with_cautious_depth

if TYPE_CHECKING:
    from advisor.vision.table import Snapshot

CLIPBOARD = "clipboard"


@contextmanager
def _naming(source: str | Path) -> Iterator[None]:
    try:
        yield
    except AdvisorError as error:
        raise (error.at(str(source)) if source != "-" and is_file(source) else error) from None


def _opened(source: str | Path, is_mirrored: bool | None = None) -> str | Snapshot:
    """The source's text, or what its picture shows. Pillow and NumPy are loaded only for a picture."""
    if source == CLIPBOARD and not os.path.lexists(source):
        from advisor.vision import pictures, table

        held = pictures.from_clipboard()
        return _opened(held, is_mirrored) if isinstance(held, Path) else table.read_table(held, None, is_mirrored)
    if not is_file(source):
        return str(source)
    data = read_bytes(source)
    with _naming(source):
        if not is_picture(data):
            return decode(data)
        from advisor.vision import pictures, table

        return table.read_table(pictures.open_picture(data), None, is_mirrored)


def load_picture(source: str | Path, is_mirrored: bool | None = None) -> Snapshot:
    if isinstance(opened := _opened(source, is_mirrored), str):
        raise PictureError(Message("this is not a PNG, JPEG or WebP picture.")).at(str(source))
    return opened


def from_snapshot(snapshot: Snapshot, reading: Reading) -> Loaded:
    chosen(reading.pick, 1)
    if reading.format:
        raise OptionError(Message("this is a picture. Leave out --format."))
    try:
        position = snapshot.sighting.position(reading.rules)
    except PositionError as error:
        problem = Message(
            "the cards read from this picture make no Klondike position ({problem}) Take it again with the whole "
            "table in view, or type the position.",
            problem=error.message,
        )
        raise PictureError(problem) from None
    assumes_depth = bool(position.waste and position.stock[1:])
    origin = Origin((), not reading.states_draw, assumes_depth, snapshot.doubts, snapshot.is_mirrored)
    return Loaded(with_cautious_depth(position) if assumes_depth else position, "picture", origin)


def load_source(source: str | Path, reading: Reading = AS_IT_COMES) -> Loaded:
    opened = _opened(source)
    with _naming(source):
        return parse_source(opened, reading) if isinstance(opened, str) else from_snapshot(opened, reading)


def as_loaded(source: Position | str | Path) -> Loaded:
    return Loaded(source, "position") if isinstance(source, Position) else load_source(source)


@checked
def load_position(source: str | Path, reading: Reading = AS_IT_COMES) -> Position:
    """The position of any source that the commands take. For untrusted text, use `parse_position`."""
    return load_source(source, reading).position


@checked
def load_record(source: str | Path, reading: Reading = AS_IT_COMES) -> Record:
    """Read a record from a file, standard input ("-"), a sample game's name, or text given in place."""
    if source in sample_games() and not Path(source).exists():
        return sample_record(str(source))
    opened = _opened(source)
    with _naming(source):
        record = parse_record(opened, reading) if isinstance(opened, str) else record_of(from_snapshot(opened, reading))
    if is_file(source):
        return replace(record, name="" if source == "-" else Path(source).name)
    return replace(record, name=str(source) if is_numbered(str(source)) else "")
