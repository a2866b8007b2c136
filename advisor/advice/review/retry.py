"""Another try at a poor move, for the quiz and the page."""

from __future__ import annotations

from typing import NamedTuple

from advisor.advice.hint.narrative import told
from advisor.advice.hint.results import Suggestion
from advisor.advice.review.grades import ReviewedMove
from advisor.advice.review.judge import Judge
from advisor.advice.review.narration import verdict_line
from advisor.game.moves import DRAW, REDEAL, CardMove, Line
from advisor.game.records import RecordedMove
from advisor.words.language import say
from advisor.words.move_words import paragraph
from advisor.words.reason_words import percent


class Retry(NamedTuple):
    """`is_right` is None while the moves have decided nothing: free draws, hops and harmless take-backs."""

    is_right: bool | None
    words: str
    explanation: str


def retried(judge: Judge, poor: ReviewedMove, moves: Line) -> Retry:
    view, last = poor.before, moves[-1]
    weighed = judge.weigh(view, moves)
    kept = poor.chance - poor.loss if moves == (poor.entry.move,) else weighed.kept_of(poor.chance)
    tried = judge.graded(poor.number, view, RecordedMove(last), weighed, poor.chance, kept, moves[:-1])
    # The review's own line is not graded afresh: a second estimate could contradict the first.
    is_better = bool(poor.better and poor.better.line[: len(moves)] == moves)
    if tried.is_poor and not is_better:
        return Retry(False, tried.words, paragraph([verdict_line(tried), tried.cost]))
    before = view.after(moves[:-1])
    # Under a limit, a draw is a decision.
    is_idle = (
        before.is_hop(last) or before.is_home(last.card) if isinstance(last, CardMove) else view.rules.redeals is None
    )
    kept = poor.chance if tried.is_poor else kept
    if is_idle and not before.shows_new_card(last) and not (poor.better and poor.better.line == moves):
        return Retry(None, tried.words, say("That costs nothing, but decides nothing either."))
    if judge.scale.is_score:
        verdict = say("Yes: that keeps {count} cards expected home.", count=judge.scale.figure(kept))
    else:
        verdict = say("Yes: that keeps a chance of {percent}%.", percent=percent(kept))
    line = weighed.played.line if weighed.played and weighed.played.line[: len(moves)] == moves else moves
    aim = told(view, Suggestion(line, "", ()), looking=True, cashing=judge.scale.is_score).purpose
    return Retry(True, tried.words, say("{verdict} What it is for: {purpose}", verdict=verdict, purpose=aim))


def choices(poor: ReviewedMove, made: Line = ()) -> list[Line]:
    """What may follow the moves `made`: each card move, with the draws that reach a stock card, and a click by itself.

    Where the better line goes on by other draws, those are among them too.
    """
    view = poor.before.after(made)
    now: list[Line] = [(move,) for move in view.legal_moves()]
    drawn = [(*clicks, move) for card, clicks in view.in_reach().items() if clicks for move in view.places_for(card)]
    clicks = [line for line in now if line[0] in (DRAW, REDEAL)]
    rest = poor.better.line[len(made) :] if poor.better and poor.better.line[: len(made)] == made else ()
    step = rest[: next((at for at, move in enumerate(rest, 1) if isinstance(move, CardMove)), len(rest))]
    return list(dict.fromkeys([*(line for line in now if line not in clicks), *drawn, *clicks, *[step] * bool(step)]))
