"""Any source of a position: which format it is in, and the position that it holds."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, get_args

from advisor.formats import solver_files
from advisor.formats.card_text import looks_like_cards, plain, split_comment
from advisor.formats.files import LARGEST_INPUT, too_large
from advisor.formats.json_deals import json_text, parse_json
from advisor.formats.kpat_saves import is_xml, parse_save
from advisor.formats.margins import Margin
from advisor.formats.move_text import not_a_move
from advisor.formats.numbered import is_numbered, parse_numbered
from advisor.formats.position_text import position_text, read_position
from advisor.formats.solver_moves import solver_moves
from advisor.game.arguments import check_fields, checked
from advisor.game.errors import AdvisorError, Message, OptionError, PositionError, UnknownCardsError, one_of
from advisor.game.goals import vegas_rules
from advisor.game.moves import Line
from advisor.game.position import STANDARD, Position, Rules
from advisor.game.records import AS_TYPED, Origin

InputFormat = Literal["position", "number", "json", "digits", "board", "kpat"]
OutputFormat = Literal["text", "line", "solvitaire", "lonelybot", "digits"]


@dataclass(frozen=True, slots=True)
class Reading:
    """How to read a source: the house rules where it states none, its format, and which of several deals.

    `draw_is_given` says that a draw of 3 in `rules` was chosen, and is not just the default.
    With `is_vegas`, the redeals that a source does not state are those that Vegas gives its draw.
    """

    rules: Rules = STANDARD
    format: InputFormat | None = None
    pick: int | None = None
    draw_is_given: bool = False
    is_vegas: bool = False

    def __post_init__(self) -> None:
        check_fields(self, rules=Rules, pick=int | None)
        if self.format is not None:
            one_of("format", self.format, get_args(InputFormat))

    @property
    def states_draw(self) -> bool:
        return self.draw_is_given or self.rules.draw != STANDARD.draw


AS_IT_COMES = Reading()


@dataclass(frozen=True, slots=True)
class Loaded:
    """A position, and its format.

    That is position, deal, pysol, greenfelt, kpat, solvitaire, lonelybot, digits, board or picture.
    `game` is the start and the moves, where another program's file holds a whole game.
    """

    position: Position
    format: str
    origin: Origin = AS_TYPED
    titles: tuple[str, ...] = ()
    game: tuple[Position, Line] | None = None

    def to_json(self) -> dict[str, object]:
        return {"format": self.format, **self.origin.to_json()}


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
        is_numbered(typed) or looks_like_cards(typed) or solver_files.recognise(typed) or is_xml(typed)
    )


def recognise(text: str) -> InputFormat:
    if is_xml(text):
        return "kpat"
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
    form, rules, margin = reading.format or recognise(text), reading.rules, Margin()
    if form in ("digits", "board"):
        entries = solver_files.split_entries(text, margin)
        loaded = _from_entry(entries[chosen(reading.pick, len(entries))], rules, margin, reading.states_draw)
    else:
        chosen(reading.pick, 1)
        loaded = _from_text(text, form, rules, margin)
    if reading.is_vegas and (draw := loaded.position.rules.draw) != rules.draw:
        return parse_source(text, replace(reading, rules=vegas_rules(draw, rules.takeback), draw_is_given=True))
    origin = Origin(margin.set_aside, not reading.states_draw and "draw" not in margin.stated, margin.assumes_depth)
    return replace(loaded, origin=origin, titles=tuple(margin.titles))


def _from_text(text: str, form: InputFormat, rules: Rules, margin: Margin) -> Loaded:
    if form == "position":
        return Loaded(read_position(text, rules, margin), form)
    if form == "kpat":
        start, moves = parse_save(text, rules, margin)
        return Loaded(start.after(moves), form, game=(start, moves))
    if form == "json":
        name, position = parse_json(text, rules, margin)
    else:
        name, position = parse_numbered(_without_comments(text), rules, margin)
    return Loaded(position, name)


def _from_entry(entry: solver_files.Entry, rules: Rules, margin: Margin, draw_is_given: bool) -> Loaded:
    start = solver_files.parse_entry(entry, margin.rules(rules))
    if not (solution := " ".join(entry.solution).strip()):
        return Loaded(start, entry.kind)
    is_settled, failures = draw_is_given or "draw" in margin.stated, []
    # A printout does not state its draw, but its solution is legal under only one.
    for draw in (start.rules.draw,) if is_settled else (3, 1):
        start = replace(start, rules=replace(start.rules, draw=draw))
        try:
            if (moves := solver_moves(solution, start)) is None:
                raise not_a_move(solution)
        except AdvisorError as error:
            failures.append(error)
        else:
            margin.state("draw", str(draw))
            return Loaded(start, entry.kind, game=(start, moves))
    raise failures[0]


def chosen(pick: int | None, deals: int) -> int:
    if deals == 0:
        raise PositionError(Message("no digit deck or board was found. Leave out --format, or name another."))
    if (pick is None and deals > 1) or not 1 <= (1 if pick is None else pick) <= deals:
        raise OptionError(Message("this holds {count} deal(s). Choose one with --pick 1 to {count}.", count=deals))
    return (pick or 1) - 1


@checked
def export(position: Position, form: OutputFormat) -> str:
    """The position as text in one of our forms or another program's. Those do not hold the house rules."""
    one_of("form", form, get_args(OutputFormat))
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
