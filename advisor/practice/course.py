"""The course: for each of the nine tips, a few sentences, a worked example, and two puzzles."""

from __future__ import annotations

from typing import NamedTuple

from advisor.game.errors import Message
from advisor.practice.puzzles import Puzzle, shipped_puzzles
from advisor.words.language import phrase, say
from advisor.words.move_words import paragraph
from advisor.words.reason_words import tip_name

PUZZLES_IN_A_LESSON = 2
SELDOM_DECIDE = 3, 6, 9
# Each tip's sentences, and the kinds of cause that its example and its puzzles show, in that order.
_LESSONS = {
    1: (
        Message(
            "Before you touch the stock, look along the columns. A move there often turns a card, and leaves the stock "
            "as it was. But not every legal move is useful: make one because it leads somewhere."
        ),
        (),
    ),
    2: (
        Message(
            "An ace or a two is of little use in a column, so send it up. Take more care in the stock. You draw in "
            "threes, so taking any card shifts the ones behind it, and changes which come on top in the next pass. "
            "Check that the card you need next will still show."
        ),
        ("out_of_reach", "out_of_reach", "into_reach"),
    ),
    3: (
        Message(
            "A card in a column is there to take the two cards of the other colour that are one rank lower. Once both "
            "of those are home, it has no more work to do, and can go up at no risk."
        ),
        (),
    ),
    4: (
        Message(
            "A card that goes up takes no others. With the ten of hearts gone, a black nine has one place fewer. "
            "Before you send a card up, ask which card could still lie on it. A move between columns uses up a place "
            "too, so ask which other card needs it."
        ),
        ("sent_up", "unseen_sent_up", "takes_place"),
    ),
    5: (
        Message(
            "A stock card that fits is not always worth playing. It uses up a place that a column card may need, and "
            "only column cards turn others up. When both want one place, give it to the column."
        ),
        ("takes_place", "takes_place", "shares_place"),
    ),
    6: (
        Message(
            "A game is won by turning all 21 face-down cards. When none can be turned at once, pick a card that lies "
            "on face-down ones, ask what it could go on, and work back from there."
        ),
        (),
    ),
    7: (
        Message(
            "With a choice of cards to turn, dig where most cards lie face down: that pile takes longest to clear. The "
            "exception is a column with one card left to turn, when a king is waiting for it."
        ),
        ("deeper", "deeper_first", "clears"),
    ),
    8: (
        Message(
            "An empty column is rare, and only one king gets it. Choose a king that lies on face-down cards, or one "
            "that can take a waiting queen, rather than the first that you see."
        ),
        ("takes_column", "takes_column", "wrong_king"),
    ),
    9: (
        Message(
            "An empty column serves only a king, while a card there is a place to build on. Leave the card until a "
            "king is about to use its column."
        ),
        (),
    ),
}
TIPS = tuple(_LESSONS)


class CourseLesson(NamedTuple):
    tip: int
    title: str
    words: str
    example: Puzzle
    puzzles: list[Puzzle]


def lesson(tip: int) -> CourseLesson:
    sentences, kinds = _LESSONS[tip]
    fitting = [one for one in shipped_puzzles() if one.tip == tip and one.is_plain != bool(kinds)]
    chosen: list[Puzzle] = []
    for kind in kinds or [None] * (1 + PUZZLES_IN_A_LESSON):
        # The simplest of that kind, or else of any. One that the tip itself covers comes first.
        left = (one for one in fitting if one not in chosen)
        chosen.append(
            min(
                left,
                key=lambda one: (one.cause["kind"] != kind, not one.weight, len(one.answer + one.tempting), -one.gap),
            )
        )
    seldom = say("This tip seldom decides a game, so these are its plainest examples.")
    title = say("Tip {number}: {lesson}", number=tip, lesson=tip_name(tip))
    return CourseLesson(
        tip, title, paragraph([phrase(sentences), *[seldom] * (tip in SELDOM_DECIDE)]), chosen[0], chosen[1:]
    )
