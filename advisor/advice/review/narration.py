"""A review in sentences, shared by the terminal, the page and the annotated record."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from advisor.advice.review.grades import POOR, Grade, Hindsight, Review, ReviewedMove, grade_counts, tips_broken
from advisor.formats.record_text import record_text
from advisor.game.errors import Message
from advisor.words.language import phrase, say
from advisor.words.move_words import listed
from advisor.words.reason_words import tip_name, untrained_note

NOTABLE_LUCK = 0.05
GRADE_SIGNS: dict[Grade, str] = {
    "forced": "=",
    "best": "✓",
    "good": "·",
    "inaccuracy": "?!",
    "mistake": "?",
    "blunder": "??",
}
_GRADE_NAMES: dict[Grade, Message] = {
    "forced": Message("forced"),
    "best": Message("best"),
    "good": Message("good"),
    "inaccuracy": Message("inaccuracy"),
    "mistake": Message("mistake"),
    "blunder": Message("blunder"),
}


def grade_name(grade: Grade) -> str:
    return phrase(_GRADE_NAMES[grade])


def points(chance: float) -> str:
    """A change of chance, in points out of a hundred."""
    return f"{round(100 * chance):+d}"


def verdict_line(move: ReviewedMove) -> str:
    return say(
        "{grade}: the chance falls from {before} to {after}.",
        grade=grade_name(move.grade).capitalize(),
        before=f"{move.chance:.0%}",
        after=f"{move.chance - move.loss:.0%}",
    )


def remarks_on(move: ReviewedMove, weights: str | None = None) -> Iterator[str]:
    """What is worth saying about a move; for most, nothing."""
    if move.better:
        yield verdict_line(move)
        yield say("Better: {line}.", line=move.better.words)
    if move.tip:
        tip = say("Tip {number}, {name}", number=move.tip, name=tip_name(move.tip))
        yield say("{tip}: {reason}.", tip=tip, reason=move.tip_reason.rstrip("…")) if move.tip_reason else tip
    elif move.better:
        yield say("No tip shows this; it takes the look ahead to see it.")
    if abs(move.luck) >= NOTABLE_LUCK:
        yield say("Luck of the cards: {points}.", points=points(move.luck))
    if move.other_tips:
        yield say("The tips of {name} would play: {line}.", name=weights, line=move.other_tips.words)


def result_line(review: Review) -> str:
    if review.won:
        return say("Won in {count} moves.", count=len(review.moves))
    home, count = sum(review.position.foundations), len(review.moves)
    if review.final_chance < 0.005:
        return say("Lost at move {count}, with {home} of 52 cards up.", count=count, home=home)
    return say(
        "Unfinished at move {count}, with {home} of 52 cards up and a chance of {chance}.",
        count=count,
        home=home,
        chance=f"{review.final_chance:.0%}",
    )


def grades_line(moves: Iterable[ReviewedMove]) -> str:
    counts = grade_counts(moves).items()
    return say("Moves: {grades}.", grades=listed([f"{grade_name(g)} {n}" for g, n in counts if n or g in POOR]))


def tips_line(moves: Iterable[ReviewedMove]) -> str:
    broken = [f"{tip} {tip_name(tip)} ×{times}" for tip, times in tips_broken(moves)[:3]]
    return say("Tips most often broken: {tips}.", tips=listed(broken)) if broken else ""


def _blame(review: Review) -> str:
    if not review.costliest:
        return say("It was more the cards than the play.")
    if review.loss > -review.luck:
        return say("It was more the play than the cards.")
    return say("The cards and the play both had a part in it.")


def summary(review: Review) -> Iterator[str]:
    yield result_line(review)
    yield say(
        "You started with a chance of {chance}. Luck changed it by {luck} points, and your decisions by {skill}.",
        chance=f"{review.chances[0]:.0%}",
        luck=points(review.luck),
        skill=points(-review.loss),
    )
    if not review.won and review.final_chance < 0.005:
        yield _blame(review)
    yield grades_line(review.moves)
    if tips := tips_line(review.moves):
        yield tips
    if review.other_weights:
        yield say(
            "The tips of {name} agree with {count} of the {total} moves.",
            name=review.other_weights,
            count=sum(not move.other_tips for move in review.moves),
            total=len(review.moves),
        )
    if review.rough:
        yield untrained_note()


def hindsight_line(review: Review, hindsight: Hindsight) -> str:
    if hindsight.losing_move:
        move = review.moves[hindsight.losing_move - 1]
        finding = say("the deal could be won, until move {number}, {move}.", number=move.number, move=move.words)
    elif hindsight.start == "unwinnable":
        finding = say("the deal could not be won by any play.")
    elif hindsight.start == "unknown":
        finding = say("the search ran out before it could tell whether the deal can be won.")
    elif hindsight.end != "winnable":
        finding = say("the deal could be won. The search ran out before it found a move that lost it.")
    else:
        finding = say("the deal could be won.") if review.won else say("the game can still be won from here.")
    return say("Hindsight, with every card face up (no grade uses this): {finding}", finding=finding)


def annotated_record(review: Review) -> str:
    """The record with the review's notes beside the author's. Reading it again drops the notes."""
    notes = [" ".join(remarks_on(move, review.other_weights)) for move in review.moves]
    lines = [*summary(review), *([hindsight_line(review, review.hindsight)] if review.hindsight else [])]
    return record_text(review.record, notes, lines)
