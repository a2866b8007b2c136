"""Measuring players on many deals: alone, against each other, and with each tip turned off."""

from __future__ import annotations

import time
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from advisor.advice.limits import DEFAULT_BUDGET
from advisor.formats.json_results import json_of
from advisor.game.arguments import checked
from advisor.game.errors import ClusterError
from advisor.game.goals import money
from advisor.game.records import Record
from advisor.lab.blocks import UNDECIDED, WON, Entrant, play_block, record_game, split
from advisor.lab.cluster import open_cluster_or_cores
from advisor.lab.players import SPLIT_TIP, USUAL, Conditions, Player, check_names, deals_of
from advisor.lab.statistics import Difference, Mean, wilson
from advisor.lab.workers import Workers
from advisor.tips.catalogue import TIP_NAMES, WEIGHTS
from advisor.tips.weights import Weights

Progress = Callable[[int], None]
"""Told how many deals are done."""

DEALS_NAMED = 10
TIPS = Player()
# A block tells a win as 52 plus its restarts.
_HOME = bytes(WON if WON < code < UNDECIDED else code for code in range(256))
_RESTARTS = bytes(code - WON if WON < code < UNDECIDED else 0 for code in range(256))


@dataclass(frozen=True, slots=True)
class Bench:
    """One player's results.

    If the run was `interrupted`, by Ctrl-C or by a cluster's `fault`, they cover the deals played so far.
    """

    player: str
    conditions: Conditions
    first_deal: int
    cards_home: bytes  # For each deal; 52 is a win, and 255 a deal that the solver left undecided.
    seconds: float
    interrupted: bool = False
    fault: ClusterError | None = None
    restarts: bytes = b""  # For each deal that was won, how many it took.

    @property
    def wins_within(self) -> list[int]:
        """The deals won within one try, two tries and so on."""
        return [
            self.wins - sum(count >= tries for count in self.restarts) for tries in range(1, self.conditions.tries + 1)
        ]

    @property
    def games(self) -> int:
        return len(self.cards_home)

    @property
    def wins(self) -> int:
        return self.cards_home.count(WON)

    @property
    def undecided(self) -> int:
        return self.cards_home.count(UNDECIDED)

    @property
    def win_rate(self) -> float:
        return self.wins / max(self.games, 1)

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(self.wins, self.games)

    @property
    def mean_cards_home(self) -> float:
        return (sum(self.cards_home) - UNDECIDED * self.undecided) / max(self.games, 1)

    @property
    def home_interval(self) -> tuple[float, float]:
        low, high = Mean.of(self.cards_home.replace(bytes([UNDECIDED]), b"\0")).interval
        return max(low, 0.0), min(high, WON)

    @property
    def achieved(self) -> int:
        """The games won, or in play for score the cards sent home."""
        return self.wins if self.conditions.goal == "win" else round(self.mean_cards_home * self.games)

    @property
    def games_per_second(self) -> float:
        return self.games / self.seconds

    def csv_rows(self) -> Iterator[str]:
        if self.restarts:
            yield "deal,result,cards_home,won_at_try\n"
            for number, (cards, restarts) in enumerate(
                zip(self.cards_home, self.restarts, strict=True), self.first_deal
            ):
                yield f"{number},won,{cards},{restarts + 1}\n" if cards == WON else f"{number},lost,{cards},\n"
            return
        yield "deal,result,cards_home\n"
        for number, cards in enumerate(self.cards_home, self.first_deal):
            yield (
                f"{number},unknown,\n"
                if cards == UNDECIDED
                else f"{number},{'won' if cards == WON else 'lost'},{cards}\n"
            )

    def deals_won_without(self, other: Bench) -> list[int]:
        """The deals that this player won and the other lost."""
        mine, theirs = (np.frombuffer(result.cards_home, np.uint8) == WON for result in (self, other))
        return [self.first_deal + index for index in np.flatnonzero(mine & ~theirs).tolist()]

    def against(self, other: Bench) -> Difference:
        return Difference(self.games, len(self.deals_won_without(other)), len(other.deals_won_without(self)))

    def home_against(self, other: Bench) -> Mean:
        pairs = zip(self.cards_home, other.cards_home, strict=True)
        return Mean.of([mine - theirs for mine, theirs in pairs if UNDECIDED not in (mine, theirs)])

    def lead_over(self, other: Bench) -> Difference | Mean:
        """In what the goal counts."""
        return self.against(other) if self.conditions.goal == "win" else self.home_against(other)

    def to_json(self) -> dict[str, Any]:
        figures = json_of(self, "player first_deal games wins undecided win_rate mean_cards_home games_per_second")
        figures |= json_of(self, "wins_within", tries=self.conditions.tries) if self.conditions.tries > 1 else {}
        return {
            **figures,
            "interval": list(self.interval),
            "home_interval": list(self.home_interval),
            **({"money": money(self.mean_cards_home)} if self.conditions.goal == "vegas" else {}),
            **self.conditions.to_json(),
            "interrupted": self.interrupted,
            "fault": str(self.fault) if self.fault else None,
        }


@dataclass(frozen=True, slots=True)
class Comparison:
    first: Bench
    second: Bench

    @property
    def difference(self) -> Difference:
        return self.first.against(self.second)

    @property
    def lead(self) -> Difference | Mean:
        """The first player's, in what the goal counts."""
        return self.first.lead_over(self.second)

    def to_json(self) -> dict[str, Any]:
        lead = self.lead
        return {
            "games": self.first.games,
            "first": self.first.to_json(),
            "second": self.second.to_json(),
            **self.difference.to_json(),
            "cards_home": self.first.home_against(self.second).to_json(),
            "better": (self.first if lead.value > 0 else self.second).player if lead.is_clear else None,
            "more_games": lead.more_games,
            "only_first": self.first.deals_won_without(self.second)[:DEALS_NAMED],
            "only_second": self.second.deals_won_without(self.first)[:DEALS_NAMED],
        }


@dataclass(frozen=True, slots=True)
class Ablation:
    """The full set of tips, and the same deals with each tip off.

    `without_lesson` takes tip 2 apart, by its two headings: they are different advice, of very different worth.
    """

    full: Bench
    without: dict[int, Bench]
    without_lesson: dict[str, Bench] = field(default_factory=dict)
    without_weight: dict[str, Bench] = field(default_factory=dict)

    def worth(self, tip: int) -> Difference:
        return self.full.against(self.without[tip])

    def to_json(self) -> dict[str, Any]:
        tips = [{"tip": tip, "wins": off.wins, **self.worth(tip).to_json()} for tip, off in self.without.items()]
        lessons = [
            {"tip": SPLIT_TIP, "lesson": lesson, "wins": off.wins, **self.full.against(off).to_json()}
            for lesson, off in self.without_lesson.items()
        ]
        weights = [
            {"weight": name, "wins": off.wins, **self.full.against(off).to_json()}
            for name, off in self.without_weight.items()
        ]
        return {**self.full.to_json(), "tips": tips, "lessons": lessons, "weights": weights}


def play_all(
    workers: Workers,
    entrants: tuple[Entrant, ...],
    conditions: Conditions,
    deals: range,
    progress: Progress | None = None,
) -> list[Bench]:
    """Every entrant on the same deals."""
    results: list[bytearray] = [bytearray() for _ in entrants]
    done, interrupted, fault, started = 0, False, None, time.perf_counter()
    try:
        for block in workers.map(partial(play_block, entrants, conditions), split(entrants, deals)):
            for result, cards_home in zip(results, block, strict=True):
                result += cards_home
            done += len(block[0])
            if progress:
                progress(done)
    except KeyboardInterrupt:
        interrupted = True
    except ClusterError as error:
        interrupted, fault = True, error
    seconds = time.perf_counter() - started
    return [
        Bench(
            entrant.name, conditions, deals.start, bytes(result[:done].translate(_HOME)), seconds, interrupted, fault,
            bytes(result[:done].translate(_RESTARTS)) if conditions.tries > 1 else b"",
        )
        for entrant, result in zip(entrants, results, strict=True)
    ]  # fmt: skip


def warm_up(entrants: tuple[Entrant, ...], conditions: Conditions) -> None:
    """Load or compile the engine here and now: outside the timing, and where Ctrl-C can stop it."""
    play_block(tuple({entrant.kind: entrant for entrant in entrants}.values()), conditions, range(1, 2))


def _measure(
    entrants: tuple[Entrant, ...], conditions: Conditions, deals: range, jobs: int | None, scheduler: str | None,
    progress: Progress | None,
) -> list[Bench]:  # fmt: skip
    with open_cluster_or_cores(scheduler, jobs) as workers:
        if scheduler is None:
            warm_up(entrants, conditions)
        return play_all(workers, entrants, conditions, deals, progress)


@checked
def bench(
    player: Player = TIPS,
    *,
    games: int = 10_000,
    conditions: Conditions = USUAL,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Bench:
    """Play whole games. The results depend on the seed, never on the workers."""
    return _measure((Entrant.of(player, conditions),), conditions, deals_of(seed, games), jobs, scheduler, progress)[0]


@checked
def compare(
    first: Player,
    second: Player,
    *,
    games: int = 10_000,
    conditions: Conditions = USUAL,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Comparison:
    """Play two players on the same deals."""
    entrants = Entrant.of(first, conditions), Entrant.of(second, conditions)
    return Comparison(*_measure(entrants, conditions, deals_of(seed, games), jobs, scheduler, progress))


@checked
def ablate(
    weights: str | Path | Weights | None = None,
    *,
    games: int = 10_000,
    conditions: Conditions = USUAL,
    budget: int = DEFAULT_BUDGET,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
    only: Collection[str] = (),
) -> Ablation:
    """Find what each tip is worth, or `only` these single weights, by turning it off and playing the same deals."""
    full = Entrant.of(Player("tips", weights, budget), conditions)
    if names := [only] if isinstance(only, str) else list(dict.fromkeys(only)):
        check_names(names, [weight.name for weight in WEIGHTS], "--only")
        entrants = (full, *(replace(full, weights=full.weights.without_weights([name])) for name in names))
        with_all, *without = _measure(entrants, conditions, deals_of(seed, games), jobs, scheduler, progress)
        return Ablation(with_all, {}, {}, dict(zip(names, without, strict=True)))
    lessons: dict[str, list[str]] = {}
    for weight in (weight for weight in WEIGHTS if weight.tip == SPLIT_TIP):
        lessons.setdefault(str(weight.lesson), []).append(weight.name)
    lesser = [*map(full.weights.without_tip, TIP_NAMES), *map(full.weights.without_weights, lessons.values())]
    entrants = (full, *(replace(full, weights=weights) for weights in lesser))
    with_all, *without = _measure(entrants, conditions, deals_of(seed, games), jobs, scheduler, progress)
    by_tip, by_lesson = without[: len(TIP_NAMES)], without[len(TIP_NAMES) :]
    return Ablation(with_all, dict(zip(TIP_NAMES, by_tip, strict=True)), dict(zip(lessons, by_lesson, strict=True)))


@checked
def play_deal(number: int, player: Player = TIPS, conditions: Conditions = USUAL) -> Record:
    """The record of the game that `bench` plays on a numbered deal."""
    return record_game(Entrant.of(player, conditions), conditions, number)
