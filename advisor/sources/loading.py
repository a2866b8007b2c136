"""Opening any SOURCE: a file of text or a picture, the clipboard, a sample game, or text given in place."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from advisor.formats import solver_files
from advisor.formats.card_text import looks_like_cards, plain
from advisor.formats.files import LARGEST_INPUT, decode, is_picture, read_bytes
from advisor.formats.kpat_saves import is_xml
from advisor.formats.numbered import is_numbered
from advisor.formats.reading import AS_IT_COMES, Loaded, Reading, chosen, holds_a_game, parse_source
from advisor.formats.record_text import has_moves, parse_record, record_of
from advisor.game.arguments import checked
from advisor.game.errors import AdvisorError, Message, OptionError, PictureError, PositionError
from advisor.game.position import Position
from advisor.game.records import Origin, Record
from advisor.game.what_if import fits_draw_3, with_cautious_depth, with_draw
from advisor.sources.file_names import plain_name
from advisor.sources.samples import sample_games, sample_record
from advisor.words.language import Language, speaking

if TYPE_CHECKING:
    from advisor.vision.table import Snapshot

CLIPBOARD = "clipboard"


def is_file(source: str | Path) -> bool:
    """Whether a source is to be opened, rather than read as it stands."""
    if isinstance(source, Path) or source == "-":
        return True
    if "\0" in source or not source.strip():
        return False
    if os.path.lexists(source) or re.match(r"""(?i)(?:& ?)?["']?(?:file:/|[a-z]:\\)""", source):
        return True
    typed = plain(source)
    looks_like_path = re.fullmatch(r"(?:[A-Za-z]:[\\/])?[^:;{\n]*", typed)
    return bool(looks_like_path) and not (
        is_numbered(typed) or looks_like_cards(typed) or solver_files.recognise(typed) or is_xml(typed)
    )


@contextmanager
def _naming(source: str | Path) -> Iterator[None]:
    try:
        yield
    except AdvisorError as error:
        raise (error.at(str(source)) if source != "-" and is_file(source) else error) from None


def _opened(source: str | Path, is_mirrored: bool | None = None) -> str | Snapshot:
    """The source's text, or what its picture shows. Pillow and NumPy are loaded only for a picture."""
    if source == CLIPBOARD and not os.path.lexists(source):
        from advisor.sources.clipboard import from_clipboard
        from advisor.vision import table

        held = from_clipboard()
        if isinstance(held, str):
            return _if_a_position(held)
        return _opened(held, is_mirrored) if isinstance(held, Path) else table.read_table(held, None, is_mirrored)
    if not is_file(source):
        return str(source)
    data = read_bytes(plain_name(source) if isinstance(source, str) else source)
    with _naming(source):
        return _read_picture(data, is_mirrored) if is_picture(data) else decode(data)


def _if_a_position(copied: str) -> str:
    """Anything else may be private, so no message quotes it."""
    if len(copied) <= LARGEST_INPUT and not holds_a_game(copied):
        raise PositionError(Message("the text on the clipboard is no position. Copy one, or a screenshot of the game."))
    return copied


def _read_picture(data: bytes, is_mirrored: bool | None) -> Snapshot:
    from advisor.vision import pictures, table

    return table.read_table(pictures.open_picture(data), None, is_mirrored)


def load_view(source: str | Path | bytes, is_mirrored: bool | None = None) -> Snapshot | str:
    """What a picture shows, or else the text that the clipboard holds."""
    return _opened(CLIPBOARD, is_mirrored) if source == CLIPBOARD else load_picture(source, is_mirrored)


def load_picture(source: str | Path | bytes, is_mirrored: bool | None = None) -> Snapshot:
    no_picture = PictureError(Message("this is no picture that can be read. Give a screenshot, as PNG or JPEG."))
    if isinstance(source, bytes):
        if not is_picture(source):
            raise no_picture
        return _read_picture(source, is_mirrored)
    if isinstance(opened := _opened(source, is_mirrored), str):
        raise no_picture.at(str(source))
    return opened


def from_snapshot(snapshot: Snapshot, reading: Reading) -> Loaded:
    chosen(reading.pick, 1)
    if reading.format:
        raise OptionError(Message("this is a picture. Leave out --format."))
    assumptions = replace(reading.assumptions, from_picture=True, is_mirrored=snapshot.is_mirrored)
    origin = Origin(draw_sign="fan" if snapshot.fanned > 1 else None)
    try:
        position = snapshot.sighting.position(reading.rules, assumptions)
        if position.rules.draw == 3 and snapshot.sighting.has_counter and not fits_draw_3(position):
            if assumptions.draw:
                position, origin = with_draw(position, 1), Origin(draw_sign="counter")
            else:
                position = snapshot.sighting.without_counter().position(reading.rules, assumptions)
    except PositionError as error:
        problem = Message(
            "the cards read from this picture make no Klondike position ({problem}) Take it again with the whole "
            "table in view, or type the position.",
            problem=error.message,
        )
        raise PictureError(problem) from None
    return Loaded(with_cautious_depth(position), "picture", origin, goal=reading.goal)


def load_source(source: str | Path, reading: Reading = AS_IT_COMES) -> Loaded:
    opened = _opened(source)
    with _naming(source):
        return parse_source(opened, reading) if isinstance(opened, str) else from_snapshot(opened, reading)


def is_our_record(source: str) -> bool:
    """Whether the source is a file in which a game can go on."""
    return os.path.isfile(source) and not is_picture(data := read_bytes(source)) and has_moves(decode(data))


def is_utf8(path: Path) -> bool:
    """Any other encoding is only detected, and may have been misread."""
    try:
        read_bytes(path).decode()
    except UnicodeDecodeError:
        return False
    return True


@checked
def load_position(source: str | Path, reading: Reading = AS_IT_COMES) -> Position:
    """The position of any source that the commands take. For untrusted text, use `parse_position`."""
    return load_source(source, reading).position


@checked
def load_record(source: str | Path, reading: Reading = AS_IT_COMES, *, lang: Language | None = None) -> Record:
    """Read a record from a file, standard input ("-"), a sample game's name, or text given in place.

    `lang` is for a sample's comments.
    """
    if source in sample_games() and not Path(source).exists():
        with speaking(lang):
            return sample_record(str(source), reading)
    opened = _opened(source)
    with _naming(source):
        record = parse_record(opened, reading) if isinstance(opened, str) else record_of(from_snapshot(opened, reading))
    if is_file(source):
        return replace(record, name="" if source == "-" else Path(source).name)
    return replace(record, name=str(source) if is_numbered(str(source)) else "")


def load_seen(source: str | Path, reading: Reading = AS_IT_COMES) -> Loaded | Record:
    """A position, or else the record of a game, for a command that takes either."""
    is_sample = source in sample_games() and not Path(source).exists()
    opened = "" if is_sample else _opened(source)
    if is_sample:
        return sample_record(str(source), reading)
    with _naming(source):
        return parse_seen(opened, reading) if isinstance(opened, str) else from_snapshot(opened, reading)


def parse_seen(text: str, reading: Reading = AS_IT_COMES) -> Loaded | Record:
    """The same for text that must not be taken for a file's name."""
    return parse_record(text, reading) if has_moves(text) else parse_source(text, reading)
