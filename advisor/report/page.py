"""The review page."""

from __future__ import annotations

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from advisor.advice.review import narration
from advisor.advice.review.grades import Review, ReviewedMove
from advisor.game.cards import Pile
from advisor.game.moves import CardMove, Move
from advisor.game.position import Position
from advisor.words.language import current_language, say
from advisor.words.move_words import move_words

CHART_WIDTH, CHART_HEIGHT = 1000, 200


def _cards(pile: Pile) -> list[str]:
    return [card.symbol if card else "" for card in pile]


def _frame(position: Position, move: Move | None) -> dict[str, Any]:
    """What the page's script needs to draw a position, and to mark the move about to be made."""
    target = move.column if isinstance(move, CardMove) else None
    return {
        "columns": [_cards((None,) * len(down) + up) for down, up in position.columns],
        "homes": position.foundations,
        "waste": _cards(position.waste[-position.rules.draw :]),
        "stock": len(position.stock),
        "marked": move.card.symbol if isinstance(move, CardMove) else "stock" if move else None,
        "target": target,
    }


def _better_frames(move: ReviewedMove) -> list[dict[str, Any]]:
    frames, position = [], move.before
    for step in move.better.line if move.better else ():
        frames.append({**_frame(position, step), "words": move_words(position, step)})
        position = position.play(step)
    return frames


def _labels() -> dict[str, str]:
    return {
        "title": say("Game review"),
        "moves": say("Moves"),
        "chance": say("Win chance"),
        "costliest": say("Costliest decisions"),
        "first": say("First move"),
        "back": say("Back"),
        "forward": say("Forward"),
        "last": say("Last position"),
        "mistake": say("Next mistake"),
        "better": say("Better line"),
        "game": say("Back to the game"),
        "face_down": say("face down"),
        "keys": say("Keys: ← → step, Home and End, M next mistake, B better line."),
    }


def review_page(review: Review) -> str:
    """One HTML page that needs no network and no other file."""
    templates = Environment(
        loader=PackageLoader("advisor.report"), autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    chances = review.chances
    step = CHART_WIDTH / max(len(chances) - 1, 1)
    frames = [{**_frame(move.before, move.entry.move), "better": _better_frames(move)} for move in review.moves]
    return templates.get_template("review.html").render(
        review=review,
        language=current_language(),
        labels=_labels(),
        narration=narration,
        frames=[*frames, {**_frame(review.last_view, None), "better": []}],
        curve=[(round(index * step, 1), round(CHART_HEIGHT * (1 - chance), 1)) for index, chance in enumerate(chances)],
        width=CHART_WIDTH,
        height=CHART_HEIGHT,
    )
