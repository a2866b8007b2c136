"""Each pruning rule against a search that prunes nothing."""

from collections import Counter

import numba
import pytest

import advisor
from advisor.board import bits
from advisor.board import deal as dealing
from advisor.board import spot as spots
from advisor.board.deal import Deal
from advisor.board.packing import pack, pack_deal
from advisor.board.spot import UP, Spot, Table
from advisor.engine import Solver
from advisor.engine.native.compiler import compiled
from advisor.engine.native.structs import new
from advisor.engine.solver import steps
from tests import helpers
from tests.helpers import HOUSE_RULES, OPENING, can_reach, small_position, ticking

PRUNINGS = {
    "families alone": 0,
    "safe cards": steps.SAFE_CARDS,
    "safe talon cards": steps.SAFE_TALON_CARDS,
    "idle talon cards": steps.IDLE_TALON_CARDS,
    "doomed layouts": steps.DOOMED_LAYOUTS,
    "easier rules": steps.EASIER_RULES,
    "all": steps.ALL_PRUNING,
}
TOO_LARGE = -1
in_reach, legal_moves, play = map(compiled, (spots.in_reach, spots.legal_moves, spots.play))
column_to_turn, reveal, count = map(compiled, (dealing.column_to_turn, dealing.reveal, bits.count))


@numba.njit
def unpruned(table, deal, start):
    """Every single move, and spots compared field by field. test_agreement holds the moves to the plain rules.

    Returns the most cards that can go home.
    """
    stack, most = [start], 0
    seen = {(start.up, start.anchors, start.home, start.piles, start.talon, start.waste, start.redeals)}
    while stack and len(seen) < 30_000:
        spot = stack.pop()
        most = max(most, count(spot.home))
        if most == 52:
            return most
        placed, lifted = legal_moves(table, spot, in_reach(table, spot))
        for move in range(2 * UP):
            if ((lifted if move & UP else placed) >> (move % UP)) & 1:
                a, b, c, d, e, f, g = reveal(table, deal, play(table, spot, move), column_to_turn(table, spot, move))
                if (a, b, c, d, e, f, g) not in seen:
                    seen.add((a, b, c, d, e, f, g))
                    stack.append(Spot(a, b, c, d, e, f, g))
    return TOO_LARGE if stack else most


@pytest.mark.parametrize("rules", HOUSE_RULES, ids=str)
def test_no_pruning_rule_changes_a_verdict_or_a_best_score(rules):
    table, deal, verdicts, solver = new(Table), new(Deal), Counter(), Solver()
    for seed in range(1000):
        position = small_position(seed, rules, 16 + seed % 20)
        spot = pack(position, table)
        pack_deal(position, deal)
        truth = unpruned(table, deal, spot)
        verdict = "winnable" if truth == 52 else "unwinnable"
        verdicts[verdict] += truth != TOO_LARGE
        for name, pruning in PRUNINGS.items() if truth != TOO_LARGE else ():
            outcome = solver.solve(position, 60, 10**8, pruning=pruning, with_line=False, quick_try=0)
            assert outcome.verdict == verdict, (name, str(position))
        if 0 <= truth < 52 and seed < 400:
            assert sum(position.after(solver.best_score(position, 60, 10**8).line).foundations) == truth, str(position)
    assert min(verdicts["winnable"], verdicts["unwinnable"]) > 50, verdicts


@pytest.mark.parametrize("rules", HOUSE_RULES, ids=str)
def test_verdicts_and_lines_by_the_plain_rules(rules):
    verdicts = Counter()
    for seed in range(60):
        position = small_position(seed, rules, 9 + seed % 7)
        solution = advisor.solve(position, seconds=600)
        verdicts[solution.verdict] += 1
        if solution.verdict == "winnable":
            assert helpers.play(position, solution.line).won
        else:
            assert not can_reach(position, lambda reached: reached.won)
    assert verdicts.keys() == {"winnable", "unwinnable"}


@pytest.mark.parametrize(
    ("number", "verdict"), [(5, "winnable"), (6, "unwinnable"), (7, "unwinnable"), (58, "winnable"), (239, "winnable")]
)
def test_whole_deals_that_need_restarts(number, verdict):
    solution = advisor.solve(advisor.deal(number), seconds=600)
    assert solution.verdict == verdict
    assert helpers.play(solution.position, solution.line).won == (verdict == "winnable")


def test_a_card_goes_up_and_straight_back_only_to_turn_a_card():
    for number in range(1, 6):
        record = advisor.solve(advisor.deal(number)).record()
        moves = [entry.move for entry in record.moves]
        for stage, move, following in zip(record.stages(), moves, moves[1:], strict=False):
            if isinstance(move, advisor.CardMove) and move.card == getattr(following, "card", None):
                assert stage.position.turns_card(move)


def test_limits_give_unknown(monkeypatch):
    solution = advisor.solve(advisor.deal(11), megabytes=16, seconds=600)
    assert (solution.verdict, solution.limit, solution.line) == ("unknown", "memory", ())
    monkeypatch.setattr("advisor.engine.solver.solver.time", ticking())
    solution = advisor.solve(advisor.deal(11), seconds=5, with_line=False)
    assert (solution.verdict, solution.limit) == ("unknown", "time")


def test_unknown_cards_are_named():
    with pytest.raises(advisor.UnknownCardsError, match=r"45 are unknown: AC 2C.*advisor hint"):
        advisor.solve(advisor.parse_position(OPENING))


@pytest.mark.parametrize("rules", HOUSE_RULES, ids=str)
def test_digging_agrees_with_a_search_of_every_move(rules):
    verdicts = set()
    for position in (small_position(seed, rules, 10 + seed % 9) for seed in range(60)):
        if backs := position.face_down:
            dug = Solver().dig(position.hide_face_down(), 10**6, 10**8)
            can_turn = can_reach(position, lambda after, backs=backs: after.face_down < backs)
            assert dug.verdict == ("winnable" if can_turn else "unwinnable"), str(position)
            assert position.after(dug.line).face_down == backs - can_turn
            verdicts.add(dug.verdict)
    assert len(verdicts) == 2
