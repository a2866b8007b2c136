"""Any source of a position: which format it is in, and the position that it holds."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from advisor.formats import solver_files
from advisor.formats.card_text import looks_like_cards, plain, split_comment
from advisor.formats.files import LARGEST_INPUT, read_text, too_large
from advisor.formats.json_deals import json_text, parse_json
from advisor.formats.numbered import is_numbered, parse_numbered
from advisor.formats.position_text import parse_position, position_text
from advisor.game.errors import AdvisorError, Message, OptionError, PositionError, UnknownCardsError
from advisor.game.position import STANDARD, Position, Rules

InputFormat = Literal["position", "number", "json", "digits", "board"]
OutputFormat = Literal["text", "line", "solvitaire", "lonelybot", "digits"]


@dataclass(frozen=True, slots=True)
class Reading:
    """How to read a source: the house rules where it states none, its format, and which of several deals."""

    rules: Rules = STANDARD
    format: InputFormat | None = None
    pick: int | None = None


AS_IT_COMES = Reading()


@dataclass(frozen=True, slots=True)
class Loaded:
    """A position, and its format: position, deal, pysol, greenfelt, solvitaire, lonelybot, digits or board."""

    position: Position
    format: str


def is_file(source: str | Path) -> bool:
    """Whether a source is to be opened, rather than read as it stands."""
    if isinstance(source, Path) or source == "-":
        return True
    if "\0" in source or not source.strip():
        return False
    if os.path.lexists(source):
        return True
    typed = plain(source)
    looks_like_path = re.fullmatch(r"(?:[A-Za-z]:[\\/])?[^:;{\n]*", typed)
    return bool(looks_like_path) and not (
        is_numbered(typed) or looks_like_cards(typed) or solver_files.recognise(typed)
    )


def recognise(text: str) -> InputFormat:
    if is_numbered(_without_comments(text)):
        return "number"
    if re.match(r"\s*(?:\{|\[\s*[\[{\"])", plain(text[:200])) or re.search('(?i)"tableau[ _]piles"', plain(text)):
        return "json"
    return "digits" if solver_files.recognise(text) else "position"


def _without_comments(text: str) -> str:
    if is_numbered(text):
        return text  # PySolFC shows its numbers with a #.
    return "\n".join(filter(str.strip, (split_comment(line)[0] for line in text.splitlines())))


def parse_source(text: str, reading: Reading = AS_IT_COMES) -> Loaded:
    """Read text in any format. No file is opened."""
    if len(text) > LARGEST_INPUT:
        raise too_large()
    text = text.removeprefix("\ufeff")
    form, rules = reading.format or recognise(text), reading.rules
    if form in ("digits", "board"):
        entries = solver_files.split_entries(text)
        entry = entries[_chosen(reading.pick, len(entries))]
        rules = replace(rules, draw=solver_files.stated_draw(text) or rules.draw)
        return Loaded(solver_files.parse_entry(entry, rules), entry.kind)
    _chosen(reading.pick, 1)
    if form == "position":
        return Loaded(parse_position(text, rules), form)
    name, position = parse_json(text, rules) if form == "json" else parse_numbered(_without_comments(text), rules)
    return Loaded(position, name)


def _chosen(pick: int | None, deals: int) -> int:
    if deals == 0:
        raise PositionError(Message("no digit deck or board was found. Leave out --format, or name another."))
    if (pick is None and deals > 1) or not 1 <= (1 if pick is None else pick) <= deals:
        raise OptionError(Message("this holds {count} deal(s). Choose one with --pick 1 to {count}.", count=deals))
    return (pick or 1) - 1


def load_source(source: str | Path, reading: Reading = AS_IT_COMES) -> Loaded:
    """Read a file, standard input ("-"), a numbered deal, or a position given in place."""
    if not is_file(source):
        return parse_source(str(source), reading)
    text = read_text(source)
    try:
        return parse_source(text, reading)
    except AdvisorError as error:
        raise (error if source == "-" else error.at(str(source))) from None


def load_position(source: str | Path, reading: Reading = AS_IT_COMES) -> Position:
    """The position of any source that the commands take. For untrusted text, use `parse_position`."""
    return load_source(source, reading).position


def export(position: Position, form: OutputFormat) -> str:
    """The position as text in one of our forms or another program's. Those do not hold the house rules."""
    if form in ("text", "line"):
        return position_text(position) if form == "text" else f"{position}\n"
    if unknown := position.unknown_cards:
        raise UnknownCardsError(
            Message(
                "{form} must name every card, but {count} are unknown here. Name them, or use --as text.",
                form=form,
                count=len(unknown),
            )
        )
    if form != "digits":
        return json_text(position, form)
    if not solver_files.is_fresh_deal(position):
        raise PositionError(
            Message("a digit deck holds only the start of a game. Use --as solvitaire or --as lonelybot.")
        )
    return solver_files.digits_text(position)
