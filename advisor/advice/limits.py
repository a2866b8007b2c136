"""Defaults and limits that the commands and the library share."""

from __future__ import annotations

from advisor.game.errors import Message, OptionError

DEFAULT_BUDGET = 150
LARGEST_BUDGET = 30_000
LONGEST_THOUGHT = 3600.0
SOLVE_SECONDS, LONGEST_SOLVE = 20.0, 86_400.0
SOLVE_MEGABYTES, LEAST_MEGABYTES, MOST_MEGABYTES = 1000, 16, 16_000
LONGEST_WIN = 4000  # Moves, for `within`.
MOST_DEALS = 100_000


def within(name: str, value: float, least: float, most: float) -> None:
    if not least <= value <= most:
        raise OptionError(
            Message(
                "{name} must be from {least} to {most}, not {value}.",
                name=name,
                least=f"{least:,}".removesuffix(".0"),
                most=f"{most:,}".removesuffix(".0"),
                value=str(value)[:30],
            )
        )
