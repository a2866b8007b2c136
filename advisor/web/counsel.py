"""Advice as the page shows it."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Literal

from advisor.advice.hint.headings import tip_heading, worth_words
from advisor.advice.hint.narrative import steps_of
from advisor.advice.hint.results import Hint, Suggestion, WayBack
from advisor.game.goals import Goal
from advisor.game.moves import Line
from advisor.web.scenes import Frame, frames_of
from advisor.web.tables import OpenGame
from advisor.words.language import say
from advisor.words.move_words import sentence

Wanted = Literal["nothing", "chance", "nudge", "hint"]
"""Each includes those before it. With "nothing", there is still word of a game that is over or plays itself."""


@dataclass(frozen=True)
class TipShown:
    heading: str
    reason: str
    is_for: bool


@dataclass(frozen=True)
class LineShown:
    purpose: str
    worth: str
    moves: list[str]
    steps: list[Frame]
    tips: list[TipShown]
    ranked_lower: str | None


@dataclass(frozen=True)
class Counsel:
    """It is `by_the_tips` until the engine is ready. `ending` has the moves of a game that plays itself."""

    revision: str
    by_the_tips: bool
    is_over: bool = False
    ending: list[str] = field(default_factory=list)
    way_back: WayBack | None = None
    chance: str = ""
    nudge: str = ""
    lines: list[LineShown] = field(default_factory=list)
    because: str | None = None
    notes: list[str] = field(default_factory=list)


def counsel_for(game: OpenGame, wanted: Wanted, think: bool) -> Counsel:
    guide, counsel = game.guide, Counsel(game.revision, not think)
    guide.think = think
    if game.session.view().dealt_here:
        unasked = guide.guidance()
        if unasked.kind == "ending":
            return replace(counsel, ending=list(map(str, unasked.line)))
        counsel = _with_notes(counsel, unasked.hint) if unasked.hint else counsel
    if wanted == "nothing" or counsel.is_over:
        return counsel
    if wanted == "chance":
        line = guide.best_line()
        return replace(counsel, chance=_worth(line, game.session.view().goal)) if line else counsel
    advice = guide.hint(top=3 if wanted == "hint" else 1)
    if not advice.suggestions:
        return _with_notes(counsel, advice)
    counsel = replace(counsel, chance=_worth(advice.suggestions[0], advice.goal))
    if wanted == "nudge":
        return replace(counsel, nudge=advice.nudge)
    best, *others = advice.suggestions
    lines = [_shown(advice, best, guide.line), *(_shown(advice, line, line.all_moves) for line in others)]
    suggested = {move for line in advice.suggestions for move in line.all_moves}
    notes = [say("The app will send a card up on the way, so go only this far.")] * (guide.line != best.all_moves)
    notes += [held.sentence for held in advice.held_back if held.move not in suggested]
    counsel = _with_notes(counsel, advice)
    return replace(counsel, lines=lines, because=advice.because, notes=notes + counsel.notes)


def _worth(line: Suggestion, goal: Goal) -> str:
    return sentence("".join(worth_words(line, goal)))


def _with_notes(counsel: Counsel, advice: Hint) -> Counsel:
    return replace(counsel, is_over=not advice.suggestions, way_back=advice.way_back, notes=list(advice.notes))


def _shown(advice: Hint, line: Suggestion, moves: Line) -> LineShown:
    board = advice.board
    steps = line.all_steps if moves == line.all_moves else steps_of(board, moves)
    return LineShown(
        line.purpose,
        "".join(worth_words(line, advice.goal)),
        list(map(str, moves)),
        list(frames_of(board, steps)),
        [TipShown(tip_heading(tip), tip.reason, tip.points > 0) for tip in line.deciding],
        None if line.ranked_lower == advice.because else line.ranked_lower,
    )
