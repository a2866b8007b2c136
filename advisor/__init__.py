"""Ranked, explained advice for Klondike solitaire.

The names in `__all__` are the whole public API; everything else is internal. Each is imported on first use,
so that reading a position does not wait for the compiled engine.
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

if TYPE_CHECKING:
    from advisor.advice.commentary import annotated_record
    from advisor.advice.grades import Habits, Hindsight, Review, ReviewedMove
    from advisor.advice.hints import hint
    from advisor.advice.results import HeldBack, Hint, Suggestion, TipPoints
    from advisor.advice.reviewing import review
    from advisor.advice.solving import Solution, solve
    from advisor.formats.cards import parse_card
    from advisor.formats.moves import parse_move
    from advisor.formats.position import parse_position
    from advisor.formats.records import load_record, parse_record, record_text, sample_games
    from advisor.formats.solutions import parse_solution
    from advisor.formats.sources import Reading, export, load_position
    from advisor.formats.weights import load_weights, parse_weights, weights_text
    from advisor.game.cards import Card
    from advisor.game.deals import deal
    from advisor.game.errors import (
        AdvisorError,
        AmbiguousMoveError,
        FileError,
        IllegalMoveError,
        MoveError,
        OptionError,
        PositionError,
        RecordError,
        UnknownCardsError,
        WeightsError,
    )
    from advisor.game.moves import DRAW, REDEAL, CardMove, Move, StockMove
    from advisor.game.position import Column, Position, Rules
    from advisor.game.records import Record, RecordedMove
    from advisor.lab.measuring import Ablation, Bench, Comparison, ablate, bench, compare, play_deal
    from advisor.lab.players import Conditions, Player
    from advisor.lab.statistics import Difference
    from advisor.lab.training import Training, train
    from advisor.lab.tuning import Tuning, tune
    from advisor.report.page import review_page
    from advisor.strategy.weights import Weights
    from advisor.words.language import set_language

_HOMES = {
    "advice.commentary": "annotated_record",
    "advice.grades": "Habits Hindsight Review ReviewedMove",
    "advice.hints": "hint",
    "advice.results": "HeldBack Hint Suggestion TipPoints",
    "advice.reviewing": "review",
    "advice.solving": "Solution solve",
    "formats.cards": "parse_card",
    "formats.moves": "parse_move",
    "formats.position": "parse_position",
    "formats.records": "load_record parse_record record_text sample_games",
    "formats.solutions": "parse_solution",
    "formats.sources": "Reading export load_position",
    "formats.weights": "load_weights parse_weights weights_text",
    "game.cards": "Card",
    "game.deals": "deal",
    "game.errors": "AdvisorError AmbiguousMoveError FileError IllegalMoveError MoveError "
    "OptionError PositionError RecordError UnknownCardsError WeightsError",
    "game.moves": "DRAW REDEAL CardMove Move StockMove",
    "game.position": "Column Position Rules",
    "game.records": "Record RecordedMove",
    "lab.measuring": "Ablation Bench Comparison ablate bench compare play_deal",
    "lab.players": "Conditions Player",
    "lab.statistics": "Difference",
    "lab.training": "Training train",
    "lab.tuning": "Tuning tune",
    "report.page": "review_page",
    "strategy.weights": "Weights",
    "words.language": "set_language",
}
__all__ = [
    "DRAW",
    "REDEAL",
    "Ablation",
    "AdvisorError",
    "AmbiguousMoveError",
    "Bench",
    "Card",
    "CardMove",
    "Column",
    "Comparison",
    "Conditions",
    "Difference",
    "FileError",
    "Habits",
    "HeldBack",
    "Hindsight",
    "Hint",
    "IllegalMoveError",
    "Move",
    "MoveError",
    "OptionError",
    "Player",
    "Position",
    "PositionError",
    "Reading",
    "Record",
    "RecordError",
    "RecordedMove",
    "Review",
    "ReviewedMove",
    "Rules",
    "Solution",
    "StockMove",
    "Suggestion",
    "TipPoints",
    "Training",
    "Tuning",
    "UnknownCardsError",
    "Weights",
    "WeightsError",
    "ablate",
    "annotated_record",
    "bench",
    "compare",
    "deal",
    "export",
    "hint",
    "load_position",
    "load_record",
    "load_weights",
    "parse_card",
    "parse_move",
    "parse_position",
    "parse_record",
    "parse_solution",
    "parse_weights",
    "play_deal",
    "record_text",
    "review",
    "review_page",
    "sample_games",
    "set_language",
    "solve",
    "train",
    "tune",
    "weights_text",
]


def __getattr__(name: str) -> object:
    for module, names in _HOMES.items():
        if name in names.split():
            return getattr(import_module(f"advisor.{module}"), name)
    raise AttributeError(f"module 'advisor' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
