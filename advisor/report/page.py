"""The review page."""

from __future__ import annotations

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from advisor.advice.hint.narrative import steps_words
from advisor.advice.review import narration
from advisor.advice.review.grades import Review, ReviewedMove
from advisor.advice.review.judge import Judge
from advisor.advice.review.retry import choices, retried
from advisor.formats.position_text import position_text
from advisor.game.arguments import checked
from advisor.game.assumptions import NOTHING_ASSUMED
from advisor.game.cards import Pile
from advisor.game.moves import CardMove, Line, Move
from advisor.game.position import Position
from advisor.words.language import Language, current_language, say, speaking
from advisor.words.move_words import paragraph, rules_words

CHART_WIDTH, CHART_HEIGHT = 1000, 200


def _cards(pile: Pile) -> list[str]:
    return [card.symbol if card else "" for card in pile]


def _frame(position: Position, move: Move | None) -> dict[str, Any]:
    """What the page's script needs to draw a position, and to mark the move about to be made."""
    return {
        "columns": [_cards((None,) * len(down) + up) for down, up in position.columns],
        "homes": position.foundations,
        "waste": _cards(position.waste[-position.rules.draw :]),
        "stock": len(position.stock),
        "marked": move.card.symbol if isinstance(move, CardMove) else "stock" if move else None,
        "target": move.column if isinstance(move, CardMove) else None,
        "text": position_text(position) if position.assumptions != NOTHING_ASSUMED else str(position),
    }


def _better_frames(move: ReviewedMove) -> list[dict[str, Any]]:
    """One before each card move and each run of draws in the better line, and one at its end."""
    if not move.better:
        return []
    frames, position = [], move.before
    for step in move.better.steps:
        for at, made in enumerate(step.moves):
            if isinstance(made, CardMove) or not at:
                frames.append({**_frame(position, made), "words": step.words})
            position = position.play(made)
    return [*frames, {**_frame(position, None), "words": say("That is the end of the line.")}]


def _tries(judge: Judge, move: ReviewedMove) -> list[dict[str, Any]]:
    """Each answer that the reader can give at a poor move, judged beforehand since the page has no engine."""

    def judged(line: Line) -> dict[str, Any]:
        tried, last = retried(judge, move, line), line[-1]
        return {
            "card": last.card.symbol if isinstance(last, CardMove) else "stock",
            "label": say("{move}, from the stock", move=tried.words) if line[1:] else tried.words,
            "right": tried.is_right,
            "words": paragraph([steps_words(move.before, line), tried.explanation]),
            "frame": _frame(move.before.after(line), None),
        }

    # Moves to different empty columns read alike, and are one choice.
    return list({one["label"]: one for one in map(judged, choices(move))}.values()) if move.better else []


def _labels() -> dict[str, str]:
    return {
        "title": say("Game review"),
        "moves": say("Moves"),
        "costliest": say("Costliest decisions"),
        "first": say("First move"),
        "back": say("Back"),
        "forward": say("Forward"),
        "last": say("Last position"),
        "mistake": say("Next mistake"),
        "better": say("Better line"),
        "retry": say("Try again"),
        "question": say("What would you play? Choose a move, or tap its card."),
        "game": say("Back to the game"),
        "copy": say("Copy position"),
        "copied": say("Copied. Give it to 'advisor hint' in quotes."),
        "select": say("Copy this text, and give it to 'advisor hint' in quotes."),
        "face_down": say("face down"),
        "losing": say("lost the game, in hindsight"),
        "keys": say("Keys: ← → step, Home and End, M next mistake, B better line, T try again."),
    }


@checked
def review_page(review: Review, *, lang: Language | None = None) -> str:
    """One HTML page that needs no network and no other file. `lang` should be the one that the review was made in."""
    with speaking(lang or review.lang):
        return _page(review)


def _page(review: Review) -> str:
    templates = Environment(
        loader=PackageLoader("advisor.report"), autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    chances, judge = review.chances, Judge(review.goal)
    step = CHART_WIDTH / max(len(chances) - 1, 1)
    frames = [
        {**_frame(move.before, move.entry.move), "better": _better_frames(move), "tries": _tries(judge, move)}
        for move in review.moves
    ]
    return templates.get_template("review.html").render(
        review=review,
        rules=rules_words(review.record.start.rules),
        language=current_language(),
        labels={**_labels(), "chance": review.scale.title},
        narration=narration,
        paragraph=paragraph,
        frames=[*frames, {**_frame(review.last_view, None), "better": [], "tries": []}],
        curve=[(round(index * step, 1), round(CHART_HEIGHT * (1 - chance), 1)) for index, chance in enumerate(chances)],
        width=CHART_WIDTH,
        height=CHART_HEIGHT,
    )
