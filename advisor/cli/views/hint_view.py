"""A hint on the terminal: the board with the first line beside it, and the rest below."""

from __future__ import annotations

from dataclasses import replace
from itertools import takewhile
from operator import eq

from rich.console import Group, RenderableType
from rich.text import Text

from advisor.advice.hint.headings import tip_heading, worth_words
from advisor.advice.hint.results import Hint, Suggestion, TipPoints
from advisor.cli.output import grid, height, out, show
from advisor.cli.prose import Prose
from advisor.cli.views.board import SMALL_CELLS, draw_small_board, talon_rows
from advisor.game.cards import Card
from advisor.game.goals import Goal
from advisor.game.position import Position
from advisor.words.cause_words import tips_prefer_line_two
from advisor.words.language import say
from advisor.words.move_words import listed, paragraph, sentence

SCREEN_LINES = 23  # A terminal's usual 24, less one for the prompt.
NARROWEST_SIDE_BY_SIDE = 76
MOST_STEPS_LISTED = 20  # More than these, as in an endgame, run on as a paragraph.


def _tips(tips: tuple[TipPoints, ...], with_points: bool) -> RenderableType:
    table = grid("right", "left")
    for tip in tips:
        mark = f"{tip.points:+5.1f}" if with_points else "+" if tip.points > 0 else "-"
        table.add_row(
            Text(mark, "green" if tip.points > 0 else "red"), Text.assemble((tip_heading(tip), "cyan"), tip.reason)
        )
    return table


def _in_brief(line: Suggestion, first: Suggestion) -> str:
    """Its steps as a paragraph. An ending that it shares with the first line is not told again."""
    shared = len(list(takewhile(bool, map(eq, reversed(line.all_steps), reversed(first.all_steps)))))
    if len(line.all_moves) == 1 and not line.first_card_move:
        return ""  # The purpose has said it.
    if shared < 2 or shared == len(line.all_steps):
        return paragraph(step.words for step in line.all_steps)
    same = say("Then the last {count} steps of line 1.", count=shared)
    return paragraph([*(step.words for step in line.all_steps[:-shared]), same])


def suggestion_view(
    label: str, line: Suggestion, goal: Goal, steps: str | None = None, points: bool = False
) -> RenderableType:
    """Its purpose, its steps unless `steps` tells them, and the tips that decide it, or with `points` all of them."""
    figure = f"{line.score:.1f}" if points else round(line.score)
    # In play for score, that word is taken.
    score = say("score {score}", score=figure) if goal == "win" else say("{score} by the tips", score=figure)
    figures = [*worth_words(line, goal), score]
    title = Text.assemble((line.purpose, "bold"), f" ({listed(figures if points else figures[:1])})")
    if steps is None:
        words = [step.words for step in line.all_steps]
        steps = "\n".join(words) if len(words) <= MOST_STEPS_LISTED else paragraph(words)
    parts: list[RenderableType] = [Prose(title), *([Prose(steps)] if steps else [])]
    if tips := line.tips if points else line.deciding:
        parts.append(_tips(tips, points))
    if line.ranked_lower:
        parts.append(Prose(line.ranked_lower))
    table = grid("left", "left")
    table.add_row(Text(label, "bold"), Group(*parts))
    return table


def beside_the_board(
    position: Position, marked: Card | None, advice: RenderableType, title: str = ""
) -> RenderableType:
    board = draw_small_board(position, marked)
    board = Text("\n").join([Text(title, "dim"), board]) if title else board
    talon = talon_rows(position, marked)
    if out.width < NARROWEST_SIDE_BY_SIDE:
        return Group(board, *talon, "", advice)
    table = grid("left", "left")
    table.columns[0].width, table.columns[0].no_wrap = sum(SMALL_CELLS), False
    table.add_row(board, advice)
    return Group(table, *talon)


def _the_rest(hint: Hint, points: bool, terse: bool) -> list[RenderableType]:
    """All that follows the first line."""
    parts: list[RenderableType] = []
    if hint.compared and hint.comparison:
        if hint.compared.all_moves != hint.suggestions[0].all_moves:
            parts.append(
                suggestion_view(say("Yours:"), replace(hint.compared, ranked_lower=None), hint.goal, points=points)
            )
        return [*parts, Prose(hint.comparison), *map(Prose, hint.notes)]
    for number, other in enumerate(hint.suggestions[1:], 2):
        if number == 2:
            parts.append(Prose(Text.assemble((say("Why not 2? "), "bold"), hint.because or "")))
            other = replace(other, ranked_lower=None) if other.ranked_lower == hint.because else other
        steps = _in_brief(other, hint.suggestions[0])
        if terse:
            steps = min(steps, sentence(say("{clause}.", clause=other.words)), key=len)
        parts.append(suggestion_view(f"{number}.", other, hint.goal, steps, points))
    suggested = {move for line in hint.suggestions for move in line.all_moves}
    parts += [Prose(held.sentence) for held in hint.held_back if held.move not in suggested]
    return [*parts, *(Prose(Text(note, "dim" if hint.suggestions else "bold")) for note in hint.notes)]


def _screen(hint: Hint, title: str, points: bool, terse: bool) -> RenderableType:
    first = [suggestion_view("1.", best, hint.goal, points=points) for best in hint.suggestions[:1]]
    is_long = any(len(best.all_steps) > MOST_STEPS_LISTED for best in hint.suggestions[:1])
    beside, below = (Text(), first) if points or is_long else (Group(*first), [])
    below += _the_rest(hint, points, terse)
    return Group(beside_the_board(hint.board, hint.card_to_move, beside, title), *[""] * bool(below), *below)


def print_hint(hint: Hint, title: str = "", points: bool = False, most_lines: int | None = None) -> None:
    """To fit, a long hint loses its third line, the second's detail, the moves held back, and then the second."""
    two = replace(hint, suggestions=hint.suggestions[:2])
    least = replace(two, held_back=())
    notes = tuple(note for note in hint.notes if note != tips_prefer_line_two())
    one = replace(least, suggestions=hint.suggestions[:1], notes=notes)
    screens = (
        _screen(shown, title, points, terse)
        for shown, terse in ((hint, False), (two, False), (two, True), (least, True), (one, True))
    )
    fitting = (screen for screen in screens if most_lines is None or height(screen) <= most_lines)
    show(next(fitting, None) or _screen(least, title, points, True))
