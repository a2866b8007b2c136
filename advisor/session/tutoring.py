"""A tutor: it keeps quiet until a move would be a mistake or a blunder, and speaks before any new card shows."""

from __future__ import annotations

from dataclasses import replace

from advisor.advice.hint.notes import where_to_look
from advisor.advice.review.judge import Judge
from advisor.advice.review.narration import remarks_on
from advisor.game.goals import Goal
from advisor.game.moves import Line
from advisor.game.places import as_seen
from advisor.game.position import Position
from advisor.game.records import RecordedMove
from advisor.session.questions import AskTutor
from advisor.words.language import current_language, say
from advisor.words.move_words import paragraph, sentence


class Tutor:
    def __init__(self, goal: Goal) -> None:
        self._judge = Judge(goal)
        self._last: tuple[object, AskTutor | None] = None, None

    def objection(self, remembering: Position, line: Line) -> AskTutor | None:
        """The line is graded as a review would grade it, as far as its first new card."""
        if (asked := (remembering, line, current_language())) != self._last[0]:
            self._last = asked, self._objection(remembering, line)
        return self._last[1]

    def _objection(self, remembering: Position, line: Line) -> AskTutor | None:
        view = replace(as_seen(remembering), columns=remembering.columns)
        if not (opening := view.up_to_new_card(line)):
            return None
        weighed = self._judge.weigh(view, opening)
        if not (chance := weighed.chance):
            return None
        kept, entry = weighed.kept_of(chance), RecordedMove(opening[-1])
        move = self._judge.graded(1, view, entry, weighed, chance, kept, opening[:-1])
        if move.grade not in ("mistake", "blunder") or not move.better:
            return None
        mistake, blunder = (
            say("{move}: that is a mistake.", move=move.words),
            say("{move}: that is a blunder.", move=move.words),
        )
        return AskTutor(
            sentence(mistake if move.grade == "mistake" else blunder),
            opening,
            where_to_look(view, move.better),
            paragraph(remarks_on(move)),
        )
