"""Game records as text: a position, `moves:`, then one move a line. `restart:` or `corrected:` begins another such."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from advisor.formats.card_text import parse_pile, split_comment, tidy
from advisor.formats.files import LARGEST_INPUT, too_large
from advisor.formats.kpat_saves import is_xml
from advisor.formats.move_text import MOVE_PATTERN, name_move, not_a_move
from advisor.formats.own_notes import (
    HINTED,
    RECORD_VERSION,
    STOCK_KNOWN,
    OwnNotes,
    as_comment,
    authors_words,
    comment_lines,
    goal_notes,
    seen_notes,
)
from advisor.formats.position_text import position_text
from advisor.formats.reading import AS_IT_COMES, Loaded, Reading, chosen, parse_source
from advisor.formats.solver_files import is_printout
from advisor.formats.solver_moves import solver_moves
from advisor.game.arguments import checked
from advisor.game.errors import AdvisorError, Message, RecordError
from advisor.game.moves import CardMove
from advisor.game.places import Place, deduce_last_card
from advisor.game.records import MOST_MOVES, MOST_PARTS, Record, RecordedMove, too_many_moves, too_many_parts
from advisor.game.sending_up import BY_HAND
from advisor.game.stages import Stage
from advisor.game.what_if import with_least_depth

_MOVES_HEADING = re.compile(r"(?i)(?:^|[;；])[\s`]*(?:moves|ｍｏｖｅｓ|手順)\s*[:：]")
_MOVE_LINE = re.compile(rf"(?:[0-9]{{1,5}}[.)] ?)?({MOVE_PATTERN})(!!|\?\?|!\?|\?!|!|\?)?(?:[ ,](.*))?")
_NEXT_ATTEMPT, _NEXT_PART = "restart:", "corrected:"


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
    headings = (tidy(split_comment(line)[0]).lower() for line in lines)
    breaks = {at: heading for at, heading in enumerate(headings) if heading in (_NEXT_ATTEMPT, _NEXT_PART)}
    if not breaks:
        return _parse_part(text, reading)
    if len(breaks) >= MOST_PARTS:
        raise too_many_parts()
    attempts: list[Record] = []
    parts: list[Record] = []
    for first, end in pairwise([0, *breaks, len(lines)]):
        heading = [f"#{split_comment(lines[first])[1]}"] if parts else []
        try:
            part = _parse_part("\n".join(heading + lines[first + len(heading) : end]), replace(reading, pick=None))
        except AdvisorError as error:
            raise error.at(Message("the part that starts on line {number}", number=first + 1)) from None
        earlier = attempts.pop().parts if parts and breaks[first] == _NEXT_PART else ()
        attempts.append(replace(part, earlier=earlier))
        parts.append(part)
        if sum(len(part.moves) for part in parts) > MOST_MOVES:
            raise too_many_moves()
    if reading.pick is not None:
        return parts[chosen(reading.pick, len(parts))]
    return replace(attempts[-1], earlier_attempts=tuple(attempts[:-1]))


def record_of(loaded: Loaded) -> Record:
    """A game with no moves yet."""
    start, comment = with_least_depth(loaded.position), "\n".join(loaded.titles)
    return Record(start, comment=comment, format=loaded.format, origin=loaded.origin, goal=loaded.goal or "win")


def _parse_part(text: str, reading: Reading) -> Record:
    head, body = _split_at_moves(text)
    loaded = parse_source("\n".join(head), reading)
    remarks = [] if is_xml(text) else head
    notes, record = OwnNotes("\n".join(remarks)), record_of(loaded)
    # Titles are kept as comments, so that saving the record again loses none.
    comment = authors_words([record.comment, *(split_comment(line)[1] for line in remarks)])
    record = replace(record, comment=comment, stock_known=STOCK_KNOWN in notes, sends_up=notes.sends_up)
    record = replace(record, hinted=HINTED in notes)
    if body is not None:
        record = replace(record, start=loaded.position, seen=notes.seen_in(loaded.position))
        try:
            record = _add_moves(record, body, len(head))
        except RecordError as error:
            if notes.assumed_draw in (None, draw := record.start.rules.draw):
                raise
            raise error.at(
                Message(
                    "with draw {draw}, where {saved} was assumed when it was saved", draw=draw, saved=notes.assumed_draw
                )
            ) from None
        # A card that is in doubt may have turned up on the way.
        *_, last = record.stages()
        doubts = last.start.assuming(notes.added_to(record.start.assumptions)).assumptions
        return replace(record, start=replace(record.start, assumptions=doubts))
    if loaded.game:
        start, moves = loaded.game
        return replace(record, start=start, moves=tuple(map(RecordedMove, moves)))
    return record


@checked
def parse_solution(text: str, record: Record) -> Record:
    """The record with these moves in place of its own. The notation is the one that replays legally."""
    if (moves := solver_moves(text, record.start)) is not None:
        return replace(record, moves=tuple(map(RecordedMove, moves)))
    one_a_line = re.sub(r"(?i)[ ,]+(?=draw|redeal|\w{2,3}-)", ";", text) if "#" not in text else text
    return _add_moves(record, one_a_line.splitlines())


def _add_moves(record: Record, lines: Sequence[str], first_line: int = 1) -> Record:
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
    stage = next(record.stages())
    moves: list[RecordedMove] = []
    for (number, text), notes in zip(typed, comments[1:], strict=True):
        try:
            stage, entry = _read_move(stage, text, moves)
            seen = OwnNotes("\n".join(f"#{note}" for note in notes)).seen_in(stage.position) if any(notes) else ()
            stage = stage.naming(seen)
        except AdvisorError as problem:
            raise RecordError(problem.message).on_line(number).showing(stage.position) from None
        moves.append(replace(entry, comment=authors_words(notes), seen=seen))
    return replace(record, moves=tuple(moves), comment=authors_words(comments[0]))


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
            stage = stage.naming(((Place(number, len(down) - 1), turned[0]),))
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
def record_text(
    record: Record, notes: Sequence[str] = (), summary: Sequence[str] = (), *, attempt: int | None = None
) -> str:
    """The record as text. `notes` (one for each move) and `summary` are written as the advisor's own.

    They are for the last part of the last attempt, or of the one that `attempt` numbers.
    """
    texts, annotated = [], record.attempt_number(attempt or len(record.attempts))
    for number, each in enumerate(record.attempts, 1):
        *earlier, last = each.parts
        remarks = (notes, summary) if number == annotated else ()
        parts = [*map(_part_lines, earlier), _part_lines(last, *remarks)]
        texts.append(f"{_NEXT_PART}\n".join(map("".join, parts)))
    return comment_lines([f"format {RECORD_VERSION}"]) + f"{_NEXT_ATTEMPT}\n".join(texts)


def _part_lines(part: Record, notes: Sequence[str] = (), summary: Sequence[str] = ()) -> Iterator[str]:
    yield from (f"# {line}\n" for line in part.comment.splitlines())
    yield comment_lines(line for note in summary for line in note.splitlines())
    yield comment_lines([STOCK_KNOWN] * part.stock_known + [f"auto {part.sends_up}"] * (part.sends_up != BY_HAND))
    yield comment_lines([*[HINTED] * part.hinted, *goal_notes(part.goal), *seen_notes(part.seen, part.start)])
    yield position_text(part.start) + "moves:\n"
    stages = list(part.stages()) if any(entry.seen for entry in part.moves) else []
    for index, entry in enumerate(part.moves):
        move = " ".join([f"{entry.move}{entry.mark}", *(str(card) if card else "?" for card in entry.shown)])
        own = notes[index].splitlines() if notes else []
        own += seen_notes(entry.seen, stages[index + 1].position) if entry.seen else ()
        comments = [*entry.comment.splitlines(), *map(as_comment, own)]
        yield "".join(f"{'' if n else move:<15} # {comment}\n" for n, comment in enumerate(comments)) or f"{move}\n"
