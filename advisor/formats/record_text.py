"""Game records as text: a position, `moves:`, then one move a line."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from importlib import resources
from itertools import pairwise
from typing import get_args

from advisor.formats.card_text import parse_pile, split_comment, tidy
from advisor.formats.files import LARGEST_INPUT, too_large
from advisor.formats.kpat_saves import is_xml
from advisor.formats.move_text import MOVE_PATTERN, name_move, not_a_move
from advisor.formats.position_text import position_text
from advisor.formats.solver_files import is_printout
from advisor.formats.solver_moves import solver_moves
from advisor.formats.sources import AS_IT_COMES, Loaded, Reading, chosen, parse_source
from advisor.game.arguments import checked
from advisor.game.errors import AdvisorError, Message, RecordError
from advisor.game.goals import Goal
from advisor.game.moves import CardMove
from advisor.game.records import (
    MOST_MOVES,
    MOST_PARTS,
    AppNotes,
    Place,
    Record,
    RecordedMove,
    Stage,
    deduce_last_card,
    too_many_moves,
)
from advisor.game.sending_up import SendingUp, Which
from advisor.words.language import translate

_MOVES_HEADING = re.compile(r"(?i)(?:^|[;；])[\s`]*(?:moves|ｍｏｖｅｓ|手順)\s*[:：]")
_MOVE_LINE = re.compile(rf"(?:[0-9]{{1,5}}[.)] ?)?({MOVE_PATTERN})(!!|\?\?|!\?|\?!|!|\?)?(?:[ ,](.*))?")
# Notes in these brackets are the advisor's own. They are dropped on reading, so that they never pile up.
_NOTE = re.compile(r"\[advisor: [^\[\]]*\]")
_STOCK_KNOWN = "[advisor: stock known]"
_DEPTH_IS_GUESS = "[advisor: waste depth unknown]"
_UNSURE = re.compile(r"\[advisor: not seen for sure:((?: [2-9TJQKA][CDHS])+)\]")
_NEXT_PART = "corrected:"


def sample_games() -> list[str]:
    """The names of the annotated games that come with the advisor."""
    names = (entry.name for entry in resources.files("advisor.samples").iterdir())
    return sorted(name.removesuffix(".txt") for name in names if name.endswith(".txt"))


def sample_text(name: str) -> str:
    return resources.files("advisor.samples").joinpath(f"{name}.txt").read_text("utf-8")


def sample_record(name: str) -> Record:
    """Its comments are ours, so they come in the reader's language."""
    record = parse_record(sample_text(name))
    moves = (replace(entry, comment=translate(entry.comment)) if entry.comment else entry for entry in record.moves)
    return replace(record, moves=tuple(moves), comment=translate(record.comment), name=name)


def has_moves(text: str) -> bool:
    """Whether the text is a record of ours."""
    return _split_at_moves(text)[1] is not None


def _split_at_moves(text: str) -> tuple[list[str], list[str] | None]:
    lines = text.splitlines()
    for index, line in enumerate([] if is_printout(text) or is_xml(text) else lines):
        if _MOVES_HEADING.search(split_comment(line)[0]) and (heading := _MOVES_HEADING.search(line)):
            return [*lines[:index], line[: heading.start()]], [line[heading.end() :], *lines[index + 1 :]]
    return lines, None


@checked
def parse_record(text: str, reading: Reading = AS_IT_COMES) -> Record:
    """Read a record and check every move. A position alone is a game with no moves yet."""
    if len(text) > LARGEST_INPUT:
        raise too_large()
    lines = text.splitlines()
    breaks = [at for at, line in enumerate(lines) if tidy(split_comment(line)[0]) == _NEXT_PART.upper()]
    if not breaks:
        return _parse_part(text, reading)
    if len(breaks) >= MOST_PARTS:
        raise too_many_moves()
    parts: list[Record] = []
    for number, (first, end) in enumerate(pairwise([0, *breaks, len(lines)]), 1):
        heading = [f"#{split_comment(lines[first])[1]}"] if number > 1 else []
        try:
            parts.append(
                _parse_part("\n".join(heading + lines[first + len(heading) : end]), replace(reading, pick=None))
            )
        except AdvisorError as error:
            raise error.at(Message("the part that starts on line {number}", number=first + 1)) from None
        if sum(len(part.moves) for part in parts) > MOST_MOVES:
            raise too_many_moves()
    last = len(parts) - 1 if reading.pick is None else chosen(reading.pick, len(parts))
    return replace(parts[last], earlier=tuple(parts[:last]) if reading.pick is None else ())


def record_of(loaded: Loaded) -> Record:
    """A game with no moves yet."""
    origin = loaded.origin
    unsure = tuple(doubt.card for doubt in origin.doubts or () if doubt.card)
    app = AppNotes(origin.assumes_depth and origin.doubts is not None, unsure)
    return Record(loaded.position, format=loaded.format, origin=origin, app=app)


def _parse_part(text: str, reading: Reading) -> Record:
    head, body = _split_at_moves(text)
    loaded = parse_source("\n".join(head), reading)
    comments = [] if is_xml(text) else [split_comment(line)[1] for line in head]
    # Titles are kept as comments, so that saving the record again loses none.
    comment = _authors_words([*loaded.titles, *comments])
    record = replace(record_of(loaded), comment=comment, stock_known=_STOCK_KNOWN in comments, app=_app_in(comments))
    if body is None and loaded.game:
        start, moves = loaded.game
        return replace(record, start=start, moves=tuple(map(RecordedMove, moves)))
    return add_moves(record, body or [], len(head))


def _app_notes(app: AppNotes) -> list[str]:
    unsure = [f"[advisor: not seen for sure: {' '.join(map(str, app.unsure))}]"] * bool(app.unsure)
    sends_up = [f"[advisor: auto {app.sends_up}]"] * (app.sends_up.which != "off")
    return (
        [_DEPTH_IS_GUESS] * app.depth_is_guess
        + unsure
        + sends_up
        + [f"[advisor: goal {app.goal}]"] * (app.goal != "win")
    )


def _app_in(comments: Sequence[str]) -> AppNotes:
    unsure = [card for match in map(_UNSURE.fullmatch, comments) if match for card in parse_pile(match[1]) if card]
    habits = (SendingUp(which, from_waste) for which in get_args(Which) for from_waste in (True, False))
    sends_up = next((habit for habit in habits if f"[advisor: auto {habit}]" in comments), SendingUp())
    goal: Goal = next((goal for goal in get_args(Goal) if f"[advisor: goal {goal}]" in comments), "win")
    return AppNotes(_DEPTH_IS_GUESS in comments, tuple(unsure), sends_up, goal)


@checked
def parse_solution(text: str, record: Record) -> Record:
    """The record with these moves in place of its own. The notation is the one that replays legally."""
    if (moves := solver_moves(text, record.start)) is not None:
        return replace(record, moves=tuple(map(RecordedMove, moves)))
    one_a_line = re.sub(r"(?i)[ ,]+(?=draw|redeal|\w{2,3}-)", ";", text) if "#" not in text else text
    return add_moves(record, one_a_line.splitlines())


def _authors_words(comments: Sequence[str]) -> str:
    return "\n".join(filter(None, (_NOTE.sub("", comment).strip() for comment in comments)))


def add_moves(record: Record, lines: Sequence[str], first_line: int = 1) -> Record:
    """The record with the moves of these lines in place of its own."""
    typed: list[tuple[int, str]] = []
    comments: list[list[str]] = [[record.comment]]
    for number, line in enumerate(lines, first_line):
        content, comment = split_comment(line)
        for part in filter(None, map(str.strip, tidy(content).split(";"))):
            typed.append((number, part))
            comments.append([])
        comments[-1].append(comment)
        if len(typed) > MOST_MOVES:
            raise too_many_moves()
    stage = Stage.begin(record.start)
    moves: list[RecordedMove] = []
    for (number, text), notes in zip(typed, comments[1:], strict=True):
        try:
            stage, entry = _read_move(stage, text, moves)
        except AdvisorError as problem:
            raise RecordError(problem.message).on_line(number).showing(stage.position) from None
        moves.append(replace(entry, comment=_authors_words(notes)))
    return replace(record, moves=tuple(moves), comment=_authors_words(comments[0]))


def _read_move(stage: Stage, text: str, earlier: list[RecordedMove]) -> tuple[Stage, RecordedMove]:
    for number, (down, up) in enumerate(stage.position.columns, 1):
        if down and not up:
            turned = deduce_last_card(stage.position).columns[number - 1].up
            if not turned:
                raise RecordError(
                    Message(
                        "{move}, the move before, turned up a card in column {number}. Name it after that move, as in "
                        "'7D-2 9S'.",
                        move=earlier[-1].move,
                        number=number,
                    )
                )
            stage = stage.naming(Place(number, len(down) - 1), turned[0])
            earlier[-1] = replace(earlier[-1], shown=turned)
    if not (match := _MOVE_LINE.fullmatch(text)):
        raise not_a_move(text)
    move, shown = name_move(match[1], stage.position), parse_pile(match[3] or "")
    position = stage.position
    if isinstance(move, CardMove) and position.waste[-1:] == (None,) and move.card in position.unknown_cards:
        raise RecordError(
            Message(
                "{card} has not been seen. Name it after the move that showed it, as in 'draw 3H 3D KH'.",
                card=move.card,
            )
        )
    return stage.after(move, shown), RecordedMove(move, shown, match[2] or "")


@checked
def record_text(record: Record, notes: Sequence[str] = (), summary: Sequence[str] = ()) -> str:
    """The record as text. `notes` (one for each move) and `summary` are written as the advisor's own."""

    def own(note: str) -> list[str]:
        return [f"[advisor: {line.replace('[', '(').replace(']', ')')}]" for line in note.splitlines()]

    head = record.comment.splitlines() + [line for note in summary for line in own(note)]
    lines = [f"# {line}" for line in head + [_STOCK_KNOWN] * record.stock_known + _app_notes(record.app)]
    lines.append(position_text(record.start) + "moves:")
    for index, entry in enumerate(record.moves):
        move = " ".join([f"{entry.move}{entry.mark}", *(str(card) if card else "?" for card in entry.shown)])
        comments = entry.comment.splitlines() + (own(notes[index]) if notes else [])
        lines += [f"{'' if n else move:<15} # {comment}" for n, comment in enumerate(comments)] or [move]
    return "".join(f"{record_text(part)}{_NEXT_PART}\n" for part in record.earlier) + "\n".join(lines) + "\n"
