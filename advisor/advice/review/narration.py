"""A review in sentences, shared by the terminal, the page and the annotated record."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from advisor.advice.hint.results import Suggestion
from advisor.advice.review.between_attempts import AttemptChange
from advisor.advice.review.grades import POOR, Grade, Hindsight, Review, ReviewedMove, grade_counts
from advisor.advice.review.habits import Habit
from advisor.formats.record_text import record_text
from advisor.game.arguments import checked
from advisor.game.errors import Message
from advisor.game.position import Position
from advisor.words.figures import money_words
from advisor.words.language import Language, phrase, say, speaking
from advisor.words.move_words import card_moves_words, listed, paragraph
from advisor.words.reason_words import percent

NOTABLE_LUCK = 5, 20  # Points of chance, or tenths of a card.
STEPS_TOLD = 5
LOSING_SIGN = "✗"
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


def verdict_line(move: ReviewedMove) -> str:
    grade, scale = grade_name(move.grade).capitalize(), move.scale
    before, after = (scale.amount(scale.points(worth)) for worth in (move.chance, move.chance - move.loss))
    if scale.is_score:
        return say(
            "{grade}: the cards expected home fall from {before} to {after}.", grade=grade, before=before, after=after
        )
    return say("{grade}: the chance falls from {before}% to {after}%.", grade=grade, before=before, after=after)


def is_notable_luck(move: ReviewedMove, times: int = 1) -> bool:
    return abs(move.luck_points) >= times * NOTABLE_LUCK[move.scale.is_score]


def better_line(position: Position, better: Suggestion) -> str:
    """A long line is told by its card moves alone, and a long proved win only by its start."""
    steps = [step.words for step in better.steps]
    if len(steps) > STEPS_TOLD and better.basis == "proved":
        steps[STEPS_TOLD - 1 :] = [say("The rest is proved to win.")]
    elif len(steps) > STEPS_TOLD:
        steps = [say("Drawing as needed: {moves}.", moves=card_moves_words(position, better.line))]
    return say("Better: {purpose} {steps}", purpose=better.purpose, steps=paragraph(steps))


def remarks_on(move: ReviewedMove, weights: str | None = None) -> Iterator[str]:
    """What is worth saying about a move; for most, nothing."""
    if move.better:
        yield paragraph([verdict_line(move), move.cost])
        if move.tip:
            yield say("Tip {number}: {lesson}.", number=move.tip, lesson=move.lesson)
        yield better_line(move.before, move.better)
    if move.lost_the_game:
        remark = say("{sign} Hindsight: this move lost a game that could still be won.", sign=LOSING_SIGN)
        yield remark if move.is_poor else say("{remark} On what you could see, it was sound.", remark=remark)
    if is_notable_luck(move):
        yield say("Luck of the cards: {points}.", points=move.scale.signed(move.luck_points))
    if move.other_tips:
        yield say("The tips of {name} would play: {line}.", name=weights, line=move.other_tips.words)


def result_line(review: Review) -> str:
    if review.goal != "vegas":
        return _outcome(review)
    return paragraph(
        [_outcome(review), say("In Vegas, that is {money}.", money=money_words(sum(review.position.foundations)))]
    )


def _outcome(review: Review) -> str:
    home, count = sum(review.position.foundations), len(review.moves)
    if review.won:
        return say("Won in {count} moves.", count=count)
    if review.scale.is_score and review.result == "lost":
        return say("Finished with {home} of 52 cards up. No more could go home.", home=home)
    if review.scale.is_score and review.result == "open":
        expected = review.scale.figure(review.final_chance)
        return say(
            "Unfinished at move {count}, with {home} of 52 cards up and {expected} expected in the end.",
            count=count,
            home=home,
            expected=expected,
        )
    if review.result == "lost":
        if not (number := review.chances.index(0)):
            return say("Lost from the first position, with {home} of 52 cards up at the end.", home=home)
        return say(
            "Lost, with {home} of 52 cards up. After move {count}, the cards in view left no way to win.",
            count=number,
            home=home,
        )
    if review.result == "stuck":
        return say("Unfinished at move {count}. The search found no way on, but that is not a proof.", count=count)
    return say(
        "Unfinished at move {count}, with {home} of 52 cards up and a chance of {chance}%.",
        count=count,
        home=home,
        chance=percent(review.final_chance),
    )


def grades_line(moves: Iterable[ReviewedMove]) -> str:
    counts = grade_counts(moves).items()
    return say("Moves: {grades}.", grades=listed([f"{grade_name(g)} {n}" for g, n in counts if n or g in POOR]))


def habit_title(habit: Habit) -> str:
    return say("{name} (tip {number})", name=habit.name, number=habit.tip) if habit.tip else habit.name


def habit_lines(habit: Habit | None) -> Iterator[str]:
    """What a review ends on."""
    if not habit:
        return
    move, scale = habit.example, habit.example.scale
    yield say("One habit to work on: {habit}.", habit=habit_title(habit))
    cost = scale.amount(habit.cost)
    cost = say("{count} cards", count=cost) if scale.is_score else say("{count} points", count=cost)
    where = (
        say("move {number} of {game}", number=move.number, game=habit.game)
        if habit.game
        else say("move {number}", number=move.number)
    )
    if habit.times == 1:
        yield say("It showed once, and cost {cost}: {where}, {move}.", cost=cost, where=where, move=move.words)
    else:
        yield say(
            "It showed {times} times, and cost {cost} in all. The clearest is {where}, {move}.",
            times=habit.times,
            cost=cost,
            where=where,
            move=move.words,
        )
    yield habit.remedy


def _where_it_went(review: Review) -> str:
    """So that the figure for the decisions can be found again in the list."""
    worst, signed = review.costliest[0], review.scale.signed
    poor = sum(move.loss_points for move in review.moves if move.is_poor)
    parts = [say("Move {number} cost most ({points}).", number=worst.number, points=signed(-worst.loss_points))]
    if others := poor - worst.loss_points:
        parts.append(say("The other poor moves come to {points}.", points=signed(-others)))
    if slips := review.loss_points - poor:
        parts.append(say("Slips too small to mark come to {points}.", points=signed(-slips)))
    return paragraph(parts)


def _on_the_change(change: AttemptChange, earlier: int) -> Iterator[str]:
    if change.remembered:
        yield say("You had seen {count} of the face-down cards, and the grades count on that.", count=change.remembered)
    if change.number:
        yield say(
            "This attempt left attempt {earlier} at move {number}: {played}, where that one played {instead}.",
            earlier=earlier,
            number=change.number,
            played=change.played,
            instead=change.instead,
        )
    old, new = change.face_down
    yield say(
        "It ended with {new} cards face down, and attempt {earlier} with {old}.", new=new, old=old, earlier=earlier
    )


def _blame(review: Review) -> str:
    if not review.costliest:
        return say("It was more the cards than the play.")
    if review.loss_points > -2 * review.luck_points:
        return say("It was more the play than the cards.")
    return say("The cards and the play both had a part in it.")


def summary(review: Review) -> Iterator[str]:
    yield result_line(review)
    if review.change:
        yield from _on_the_change(review.change, review.attempt - 1)
    if review.draw_1_differs:
        yield say("Draw 3 was assumed. With draw 1 the verdict is not the same: add --draw 1.")
    scale = review.scale
    start, end = scale.points(review.chances[0]), scale.points(review.final_chance)
    figures = {"start": scale.amount(start), "end": scale.amount(end)}
    figures |= {"luck": scale.signed(review.luck_points), "skill": scale.signed(-review.loss_points)}
    if review.moves and scale.is_score:
        yield say(
            "The cards expected home went from {start} to {end}: luck changed them by {luck}, and your decisions by "
            "{skill}.",
            **figures,
        )
    elif review.moves:
        yield say(
            "Your chance went from {start}% to {end}%: luck changed it by {luck}, and your decisions by {skill}.",
            **figures,
        )
    if review.costliest:
        yield _where_it_went(review)
    if review.loss_points > start and not scale.is_score:
        yield say(
            "Good cards added {gained} points on the way, so there was more to lose than the first {start}.",
            start=start,
            gained=sum(max(move.luck_points, 0) for move in review.moves),
        )
    if review.result == "lost" and start > end:
        yield _blame(review)
    yield grades_line(review.moves)
    if review.other_weights:
        yield say(
            "The tips of {name} agree with {count} of the {total} moves.",
            name=review.other_weights,
            count=sum(not move.other_tips for move in review.moves),
            total=len(review.moves),
        )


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


@checked
def annotated_record(review: Review, *, lang: Language | None = None) -> str:
    """The record with the review's notes beside the author's. Reading it again drops the notes."""
    with speaking(lang or review.lang):
        notes = ["\n".join(remarks_on(move, review.other_weights)) for move in review.moves]
        lines = [*summary(review), *([hindsight_line(review, review.hindsight)] if review.hindsight else [])]
        lines += habit_lines(review.habit)
    return record_text(review.whole_game, notes, lines, attempt=review.attempt)
