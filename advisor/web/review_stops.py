"""What the review's script needs at each move. The saved page has no engine, so every answer is judged beforehand."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from advisor.advice.hint.narrative import steps_words
from advisor.advice.review.grades import Review, ReviewedMove
from advisor.advice.review.judge import Judge
from advisor.advice.review.retry import choices, retried
from advisor.formats.position_text import position_text
from advisor.game.assumptions import NOTHING_ASSUMED
from advisor.game.cards import Card
from advisor.game.moves import DRAW, Line, moves_a_card
from advisor.game.position import Column, Position
from advisor.web.scenes import Arrow, Frame, Scene, arrow_of, frames_of, scene_of
from advisor.words.language import say
from advisor.words.move_words import line_words, paragraph, sentence


@dataclass(frozen=True)
class Try:
    """An answer, and the board after it. One that decides nothing may have answers that follow it: `then`."""

    label: str
    moves: list[str]
    arrow: Arrow
    is_right: bool | None
    words: str
    scene: Scene
    then: list[Try]


@dataclass(frozen=True)
class ReviewStop:
    """The board before a move. A poor one has the `better` line, with its end, and the `tries`."""

    scene: Scene
    text: str
    arrow: Arrow | None = None
    purpose: str = ""
    better: list[Frame] = field(default_factory=list)
    tries: list[Try] = field(default_factory=list)


def stops_of(review: Review) -> list[ReviewStop]:
    judge, stops = Judge(review.goal), []
    *_, last = review.record.stages()
    for move in review.moves:
        stop = _stop(move.before, arrow_of((move.entry.move,)))
        if better := move.better:
            frames = [*frames_of(move.before, better.steps), _end_of(move.before, better.line, last.start)]
            stop = replace(stop, purpose=better.purpose, better=frames, tries=_tries(judge, move, ()))
        stops.append(stop)
    return [*stops, _stop(review.last_view)]


def _stop(position: Position, arrow: Arrow | None = None) -> ReviewStop:
    text = position_text(position) if position.assumptions != NOTHING_ASSUMED else str(position)
    return ReviewStop(scene_of(position), text, arrow)


def _end_of(start: Position, line: Line, deal: Position) -> Frame:
    """With the card that the line turns up, if the record names it. `deal` has all that the record names."""
    end, words = start.after(line), say("That is the end of the line.")
    if number := start.after(line[:-1]).turns_card(line[-1]):
        down, up = end.columns[number - 1]
        card: Card | None = up[0] if up else deal.columns[number - 1].down[len(down) - 1]
        if card and not up:
            columns = (*end.columns[: number - 1], Column(down[:-1], (card,)), *end.columns[number:])
            end = replace(end, columns=columns)
        if card:
            words = say("{card} would have turned up in column {number}.", card=card.symbol, number=number)
        else:
            words = say("A card would have turned up in column {number}. The game never showed which.", number=number)
    return Frame(words, [], scene_of(end), None)


def _tries(judge: Judge, poor: ReviewedMove, made: Line) -> list[Try]:
    """Answers follow each idle first move of a card, and every idle step of the better line."""
    assert poor.better
    position, tries = poor.before.after(made), dict[str, Try]()
    for line in choices(poor, made):
        whole, tried = made + line, retried(judge, poor, made + line)
        label = sentence(tried.words if moves_a_card(line) else line_words(position, line))
        label = say("{move}, from the stock", move=label) if line[1:] and moves_a_card(line) else label
        is_on_the_way = poor.better.line[: len(whole)] == whole
        # Moves to different empty columns read alike, and are one choice.
        if label in tries and not is_on_the_way and whole != (poor.entry.move,):
            continue
        may_go_on = moves_a_card(line) and (is_on_the_way or not made)
        tries[label] = Try(
            label,
            list(map(str, line)),
            arrow_of(line if moves_a_card(line) else (DRAW,)),
            tried.is_right,
            paragraph([steps_words(position, line), tried.explanation]),
            scene_of(position.after(line)),
            _tries(judge, poor, whole) if tried.is_right is None and may_go_on else [],
        )
    return list(tries.values())
