"""Text in any format: which one it is in, and the position that it holds."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from typing import Literal, get_args

from advisor.formats import solver_files
from advisor.formats.card_lists import is_card_list, parse_card_list, two_readings
from advisor.formats.card_text import looks_like_cards, plain, split_comment
from advisor.formats.files import LARGEST_INPUT, too_large
from advisor.formats.json_deals import json_text, parse_json
from advisor.formats.json_results import Json, source_json
from advisor.formats.kpat_saves import is_xml, parse_save
from advisor.formats.margins import RULES, Margin
from advisor.formats.move_text import not_a_move
from advisor.formats.numbered import has_deal_number, is_numbered, parse_numbered
from advisor.formats.own_notes import OwnNotes, comment_lines, goal_notes
from advisor.formats.position_text import MOST_TITLE_LINES, has_piles, position_text, read_position
from advisor.formats.solver_moves import solver_moves
from advisor.game.arguments import check_fields, checked
from advisor.game.assumptions import Assumptions
from advisor.game.errors import AdvisorError, Message, OptionError, PositionError, UnknownCardsError, one_of
from advisor.game.goals import Goal, vegas_rules
from advisor.game.moves import Line
from advisor.game.position import STANDARD, Position, Rules
from advisor.game.records import AS_TYPED, Origin

InputFormat = Literal["position", "number", "json", "digits", "board", "kpat", "rows", "columns"]
OutputFormat = Literal["text", "line", "solvitaire", "lonelybot", "digits"]


@dataclass(frozen=True, slots=True)
class Reading:
    """How to read a source: the house rules where it states none, its format, and which of several deals.

    `given` names the rules that were chosen although they are the defaults, such as "draw" for a draw of 3.
    With `is_vegas`, the redeals that a source does not state are those that Vegas gives its draw. `goal` is
    for a source that states none in its own words.
    """

    rules: Rules = STANDARD
    format: InputFormat | None = None
    pick: int | None = None
    given: frozenset[str] = frozenset()
    is_vegas: bool = False
    goal: Goal | None = None

    def __post_init__(self) -> None:
        check_fields(self, rules=Rules, pick=int | None)
        if self.format is not None:
            one_of("format", self.format, get_args(InputFormat))

    def gives(self, rule: str) -> bool:
        is_implied = rule == "redeals" and self.is_vegas
        return rule in self.given or (getattr(self.rules, rule) != getattr(STANDARD, rule) and not is_implied)

    @property
    def assumptions(self) -> Assumptions:
        """For a source that states no rule."""
        return Assumptions(draw=not self.gives("draw"), redeals=self.is_vegas and not self.gives("draw"))

    def overruled_by(self, rules: Rules) -> tuple[str, ...]:
        """The options that a source has stated otherwise."""
        return tuple(
            "--no-takeback" if rule == "takeback" and rules.takeback else f"--{rule}"
            for rule in RULES
            if self.gives(rule) and getattr(self.rules, rule) != getattr(rules, rule)
        )


AS_IT_COMES = Reading()


@dataclass(frozen=True, slots=True)
class Loaded:
    """A position, and its format.

    That is position, deal, pysol, greenfelt, kpat, solvitaire, lonelybot, digits, board, rows, columns or picture.
    `game` is the start and the moves, where another program's file holds a whole game. `goal` is the one that
    the text or the reading gives.
    """

    position: Position
    format: str
    origin: Origin = AS_TYPED
    titles: tuple[str, ...] = ()
    game: tuple[Position, Line] | None = None
    goal: Goal | None = None

    def to_json(self) -> Json:
        return source_json(self.format, self.origin, self.position)


def recognise(text: str) -> InputFormat:
    if is_xml(text):
        return "kpat"
    if _number_and_titles(text):
        return "number"
    if is_card_list(text):
        raise two_readings(text)
    if re.match(r"\s*(?:\{|\[\s*[\[{\"])", plain(text[:200])) or re.search('(?i)"tableau[ _]piles"', plain(text)):
        return "json"
    return "digits" if solver_files.recognise(text) else "position"


def holds_a_game(text: str) -> bool:
    """Whether the text is meant as a position or a deal, rightly typed or not."""
    return is_card_list(text) or recognise(text) != "position" or has_piles(text)


def _number_and_titles(text: str) -> tuple[str, list[str]] | None:
    """A numbered deal may have a title and rules round it, as a position may."""
    if is_numbered(content := _without_comments(text)):
        return content, []
    if not has_deal_number(text):
        return None
    parts = [part.strip() for part in re.split("[;\n]", plain(content), maxsplit=MOST_TITLE_LINES) if part.strip()]
    numbers = [part for part in parts if has_deal_number(part) and is_numbered(part)]
    if len(numbers) != 1 or has_piles(content) or any(map(looks_like_cards, parts)) or solver_files.recognise(text):
        return None
    return numbers[0], [part for part in parts if part != numbers[0]]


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
    notes = OwnNotes("" if form == "kpat" else text)
    if notes.assumed_draw and not reading.gives("draw"):
        rules = replace(rules, draw=notes.assumed_draw)
    if form in ("digits", "board"):
        entries = solver_files.split_entries(text, margin)
        loaded = _from_entry(entries[chosen(reading.pick, len(entries))], rules, margin, reading.gives("draw"))
    else:
        chosen(reading.pick, 1)
        loaded = _from_text(text, form, rules, margin)
    start, moves = loaded.game or (loaded.position, ())
    is_vegas = reading.is_vegas and "redeals" not in margin.stated
    if is_vegas or (notes.has_vegas_redeals and notes.assumed_draw != start.rules.draw):
        start = replace(start, rules=vegas_rules(start.rules.draw, start.rules.takeback))
    assumed = notes.added_to(margin.assumptions(reading.gives("draw")))
    start = start.assuming(replace(assumed, redeals=assumed.draw and (is_vegas or notes.has_vegas_redeals)))
    goals_differ = bool(margin.goal and reading.goal) and (margin.goal == "win") != (reading.goal == "win")
    return Loaded(
        start.after(moves) if form == "kpat" else start,
        loaded.format,
        Origin(
            margin.set_aside,
            reading.overruled_by(start.rules) + ("--vegas" if reading.goal == "vegas" else "--goal",) * goals_differ,
        ),
        tuple(margin.titles),
        loaded.game and (start, moves),
        margin.goal if goals_differ else reading.goal or margin.goal or notes.goal,
    )


@checked
def parse_position(text: str, rules: Rules | None = None) -> Position:
    """Read position text. `rules` are for what it does not state. Without them, the draw is only assumed."""
    return parse_source(text, Reading(rules or STANDARD, "position", given=frozenset(RULES if rules else ()))).position


def _from_text(text: str, form: InputFormat, rules: Rules, margin: Margin) -> Loaded:
    if form == "position":
        return Loaded(read_position(text, rules, margin), form)
    if form == "kpat":
        start, moves = parse_save(text, rules, margin)
        return Loaded(start.after(moves), form, game=(start, moves))
    if form == "rows" or form == "columns":
        return Loaded(parse_card_list(text, form, rules), form)
    if form == "json":
        name, position = parse_json(text, rules, margin)
    else:
        number, titles = _number_and_titles(text) or (_without_comments(text), [])
        for title in titles:
            margin.read_title(title)
        name, position = parse_numbered(number, margin.rules(rules), margin)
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
    """The position in one of our forms, or in another program's, which holds no house rules.

    Only "text" keeps the assumptions as such.
    """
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


def shown_text(loaded: Loaded, form: OutputFormat) -> str:
    return comment_lines(goal_notes(loaded.goal) if form == "text" else ()) + export(loaded.position, form)


def shown_json(loaded: Loaded, form: OutputFormat = "text") -> Json:
    position = loaded.position
    moves = list(map(str, position.legal_moves()))
    return {"position": str(position), **loaded.to_json(), "legal_moves": moves, "text": shown_text(loaded, form)}
