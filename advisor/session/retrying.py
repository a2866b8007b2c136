"""The quiz: back at each poor move of some reviews, for another try."""

from __future__ import annotations

from collections.abc import Mapping

from advisor.advice.review.grades import Review, ReviewedMove
from advisor.advice.review.judge import Judge
from advisor.advice.review.retry import Retry, retried
from advisor.formats.card_text import tidy
from advisor.formats.move_text import parse_opening
from advisor.game.errors import Message, MoveError
from advisor.game.moves import Line
from advisor.game.position import Position
from advisor.words.language import Language, speaking


class Quiz:
    """`reviews` are by name. `poor_move` is the one being asked about, and None once all have been."""

    def __init__(self, reviews: Mapping[str, Review], *, lang: Language | None = None) -> None:
        self.lang, self.found, self.answered = lang, 0, 0
        self._moves = [
            (name, move)
            for name, review in reviews.items()
            for part in review.parts
            for move in part.moves
            if move.better
        ]
        self._judge = Judge(self._moves[0][1].goal if self._moves else "win")
        self._made: Line = ()

    @property
    def poor_move(self) -> ReviewedMove | None:
        return self._moves[self.answered][1] if self.answered < len(self._moves) else None

    def _asked(self) -> ReviewedMove:
        if not (move := self.poor_move):
            raise MoveError(Message("the quiz is over."))
        return move

    @property
    def name(self) -> str:
        """Of the review that the question is from."""
        self._asked()
        return self._moves[self.answered][0]

    @property
    def position(self) -> Position:
        return self._asked().before.after(self._made)

    def answer(self, move: str) -> Retry:
        """A move, even of a stock card, or "d" to draw. The right one leads to the next question.

        Moves that cost nothing are made, and the question stays open. A wrong answer starts it again.
        """
        position = self.position
        moves = self._made + parse_opening(str(position.next_click) if tidy(move) == "D" else move, position)
        with speaking(self.lang):
            tried = retried(self._judge, self._asked(), moves)
        self._made = moves if tried.is_right is None else ()
        if tried.is_right:
            self.found, self.answered = self.found + 1, self.answered + 1
        return tried

    def give_up(self) -> None:
        self._asked()
        self._made, self.answered = (), self.answered + 1
