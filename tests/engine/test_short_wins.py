"""Lengths and bounds against a breadth-first search by the plain rules."""

import pytest

import advisor
from advisor import Rules, deal, solve
from advisor.engine import Solver
from advisor.engine.solver import shortener
from tests.helpers import HOUSE_RULES, small_position

MOST_POSITIONS = 2500


def fewest_moves(start, most):
    """Among wins of at most so many moves, each of which sends one card up at best. None if that is too much work."""
    layer, seen, made = [start], set(), 0
    while layer and len(seen) < MOST_POSITIONS:
        if any(position.won for position in layer):
            return made
        following = {}
        for after in (position.play(move) for position in layer for move in position.legal_moves()):
            following[frozenset(after.columns), after.foundations, after.waste, after.stock, after.rules] = after
        made += 1
        layer = [at for name, at in following.items() if name not in seen and made + 52 - sum(at.foundations) <= most]
        seen.update(following)
    return None


@pytest.mark.parametrize("rules", HOUSE_RULES, ids=str)
def test_the_shortest_win_and_every_bound(rules, monkeypatch):
    checked = 0
    for seed in range(16):
        position = small_position(seed, rules, 10 + seed % 5)
        if not (line := solve(position).line) or not (fewest := fewest_moves(position, len(line))):
            continue
        best = solve(position, shortest=True, seconds=600)
        assert (len(best.line), best.at_least, best.is_shortest) == (fewest, fewest, True), str(position)
        assert position.after(best.line).won
        assert [solve(position, within=most).within for most in (fewest - 1, fewest)] == ["none", "found"]
        with monkeypatch.context() as narrow:
            narrow.setattr(shortener, "QUICK_WIDTH", 1)
            rough = solve(position)
        assert rough.at_least <= fewest <= len(rough.line) and position.after(rough.line).won, str(position)
        checked += 1
    assert checked >= 4


@pytest.mark.parametrize("rules", [Rules(), Rules(draw=1), Rules(redeals=2, takeback=False), Rules(1, 1)], ids=str)
def test_whole_deals_are_counted_as_they_are_played(rules):
    solver, hops = Solver(), 0
    for number in range(1, 16):
        position = deal(number, rules)
        if solver.solve(position, 600, 10**8, most_states=20_000, with_line=False).verdict == "winnable":
            search = solver.shortener(position, "winnable")
            search.search_quickly()
            assert position.after(search.line).won and search.at_least <= search.length == len(search.line)
            hops += sum(before.is_hop(move) for before, move in position.card_moves(search.line))
    assert hops


def test_the_solvers_own_win_is_shortened_where_a_sweep_finds_none(monkeypatch):
    monkeypatch.setattr(shortener, "QUICK_WIDTH", 1)
    position = deal(5)
    line = solve(position).line
    assert position.after(line).won and len(line) < len(Solver().solve(position, 600, 10**8).line)


def test_a_search_that_runs_out_claims_no_proof():
    solution = solve(deal(1), shortest=True, within=90, megabytes=16, seconds=600)
    assert (solution.limit, solution.is_shortest, solution.within) == ("memory", False, "unknown")
    assert solution.at_least <= 90 < len(solution.line) < len(solve(deal(1)).line)


def test_ctrl_c_keeps_the_best_win_so_far():
    def interrupt(states):
        if states > 50_000:
            raise KeyboardInterrupt

    solution = solve(deal(1), shortest=True, seconds=600, progress=interrupt)
    assert solution.limit == "interrupted" and deal(1).after(solution.line).won and not solution.is_shortest


def test_a_lost_deal_has_no_win_within_any_number():
    assert solve(deal(6), within=500).within == "none"
    with pytest.raises(advisor.OptionError):
        solve(deal(6), within=500, goal="score")
