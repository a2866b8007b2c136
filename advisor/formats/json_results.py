"""Results as plain JSON values. Most keys are properties, which the libraries for this leave out or load slowly."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from advisor.game.assumptions import Assumptions
from advisor.game.cards import Card
from advisor.game.goals import Goal
from advisor.game.moves import Move
from advisor.game.position import Position
from advisor.game.records import Origin

Json = dict[str, Any]


def json_of(result: object, names: str = "", if_any: str = "", **others: object) -> Json:
    """These attributes of a result, those of `if_any` only where they are not None or empty, and the `others`."""
    present = [name for name in if_any.split() if getattr(result, name) not in (None, ())]
    return {
        name: _plain(value)
        for name, value in ({n: getattr(result, n) for n in names.split() + present} | others).items()
    }


def _plain(value: Any) -> Any:
    if isinstance(value, Card | Move | Position):
        return str(value)
    if hasattr(value, "to_json"):
        return value.to_json()
    if isinstance(value, Mapping):
        return {name: _plain(item) for name, item in value.items()}
    return list(map(_plain, value)) if isinstance(value, list | tuple) else value


def goal_name(goal: Goal) -> str:
    return "win" if goal == "win" else "score"


def assumptions_json(assumed: Assumptions) -> Json:
    told: Json = {"draw_assumed": assumed.draw, "depth_assumed": assumed.waste != "known"}
    if assumed.from_picture or assumed.doubts:
        keys = "pile", "card", "or", "or_face_down"
        doubts = [
            {key: part for key, part in zip(keys, doubt, strict=True) if part is not None} for doubt in assumed.doubts
        ]
        told |= {"doubts": _plain(doubts), "mirrored": assumed.is_mirrored}
    return told


def source_json(form: str, origin: Origin, position: Position) -> Json:
    """How a source was read."""
    return json_of(origin, "set_aside overruled", format=form) | assumptions_json(position.assumptions)
