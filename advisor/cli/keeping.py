"""Keeping a player's mistakes for the drill, which is never worth failing a review for."""

from __future__ import annotations

from collections.abc import Iterable

from advisor.advice.review.grades import Review
from advisor.cli.output import err, print_error, show
from advisor.game.errors import FileError
from advisor.words.language import say


def keep_for_the_drill(reviews: Iterable[Review]) -> None:
    from advisor.practice.intake import keep_mistakes

    try:
        if kept := keep_mistakes(reviews):
            show(say("Mistakes that will come back as puzzles in 'advisor drill': {count}.", count=kept), err)
    except FileError as error:
        print_error(error)
