import gc
import random
from collections import Counter

import pytest

import advisor
from advisor import Conditions, Difference, OptionError, Player, Rules, bench, compare
from advisor.board.packing import pack_line, pack_move
from advisor.board.spot import BLIND_DRAW
from advisor.engine import Planner
from advisor.game.stock_memory import players_view
from advisor.lab.statistics import wilson


def lines_of(moves, turning):
    """The moves up to each card that turns, in any order, and those after the last."""
    lines = [Counter()]
    for move in moves:
        lines[-1][move] += 1
        if [move] == turning[len(lines) - 1 : len(lines)]:
            lines.append(Counter())
    return lines


@pytest.mark.parametrize("rules", [Rules(), Rules(draw=1), Rules(redeals=2, takeback=False)], ids=str)
@pytest.mark.parametrize("stock", ["known", "learned", "forgotten", "tops"])
def test_bench_and_hint_choose_the_same_moves(rules, stock):
    conditions = Conditions(rules, stock)
    for number in range(1, 16):
        log = []
        (cards_home,) = Planner(advisor.load_weights(None, rules), 150).play([number], rules, stock, log)
        compiled = [move for move in log if move < BLIND_DRAW]
        record = advisor.play_deal(number, conditions=conditions)
        *stages, last = record.stages()
        made = [(stage.position, entry.move) for stage, entry in zip(stages, record.moves, strict=True)]
        turning = [pack_move(at, move) for at, move in made if at.turns_card(move)]
        plain = [packed for at, move in made if (packed := pack_move(at, move)) is not None]
        # Between two turned cards, a hint may send a card up sooner, to save it a hop.
        hinted, benched = (lines_of(moves, turning) for moves in (plain, compiled))
        # Only a hint proves a game dead while stock cards are unknown. The bench plays on until it gives up.
        if stock == "forgotten" and advisor.hint(players_view(last, stock)).status == "dead":
            assert hinted[:-1] == benched[:-1] and hinted[-1] <= benched[-1] and cards_home < 52
        else:
            assert hinted[: len(benched) - 1] == benched[:-1] and benched[-1] <= hinted[len(benched) - 1]
            assert cards_home in (sum(last.position.foundations), None)


@pytest.mark.parametrize("rules", [Rules(), Rules(draw=1)], ids=str)
def test_bench_goes_on_after_a_line_that_only_the_solver_finds(rules):
    planner, deals, log = Planner(advisor.load_weights(None, rules), 150), [495, 497, 652, 496], []
    records = [advisor.play_deal(number, conditions=Conditions(rules)) for number in deals]
    ends = [list(record.stages())[-1].position for record in records]
    assert planner.play(deals, rules, "known", log) == [sum(end.foundations) for end in ends]
    made = records[-1].start.card_moves([entry.move for entry in records[-1].moves])
    turning = [pack_move(at, move) for at, move in made if at.turns_card(move)]
    plain = pack_line(records[-1].start, [entry.move for entry in records[-1].moves])
    assert lines_of(log, turning)[:20] == lines_of(plain, turning)[:20]


def test_a_played_deal_follows_hint():
    record = advisor.play_deal(3)
    line = advisor.hint(record.start).suggestions[0].line
    assert tuple(entry.move for entry in record.moves[: len(line)]) == line


@pytest.mark.parametrize(
    ("kind", "games"), [("tips", 450), ("think", 3), ("solver", 5), ("greedy", 60), ("random", 12)]
)
def test_results_do_not_depend_on_the_workers(kind, games):
    one, three = (bench(Player(kind), games=games, seed=5, jobs=jobs) for jobs in (1, 3))
    assert one.cards_home == three.cards_home
    assert (one.games, one.first_deal) == (games, 5_000_000_001)


def test_the_tips_clearly_beat_greedy_play_and_tie_with_themselves():
    result = compare(Player(), Player("greedy"), games=100)
    assert result.difference.is_clear and result.difference.value > 0
    number = result.to_json()["only_first"][0]
    assert (result.first.cards_home[number - 1] == 52) > (result.second.cards_home[number - 1] == 52)
    assert compare(Player(), Player(), games=50).difference == Difference(50, 0, 0)


def test_ablate_is_a_comparison_with_each_tip_off():
    without = Player(weights=advisor.load_weights().without_tip(5))
    assert advisor.ablate(games=100).worth(5) == compare(Player(), without, games=100).difference


def test_ablate_shows_the_two_lessons_of_tip_2_apart():
    lessons = advisor.ablate(games=100).to_json()["lessons"]
    assert [(row["tip"], row["lesson"]) for row in lessons] == [
        (2, "Aces and twos go up"),
        (2, "Mind the order of the stock"),
    ]


def test_ctrl_c_keeps_the_games_so_far():
    def interrupt(done):
        raise KeyboardInterrupt

    result = bench(games=100_000, progress=interrupt)
    assert result.interrupted
    assert result.cards_home == bench(games=400).cards_home


def test_wilson_matches_a_worked_example():
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)


def test_the_paired_interval_covers_the_truth_95_times_in_100():
    generator, covered = random.Random(1), 0
    for _ in range(2000):
        outcomes = generator.choices("ab=", [0.08, 0.05, 0.87], k=300)
        low, high = Difference(300, outcomes.count("a"), outcomes.count("b")).interval
        covered += low <= 0.03 <= high
    assert 0.935 < covered / 2000 < 0.97


def test_the_games_asked_for_would_settle_the_gap():
    unclear = Difference(1000, 60, 50)
    scale = (1000 + unclear.more_games) // 1000
    assert not unclear.is_clear
    assert Difference(1000 * scale, 60 * scale, 50 * scale).is_clear


@pytest.mark.parametrize("arguments", [{"games": 0}, {"games": -5}, {"jobs": 0}, {"seed": -1}])
def test_bad_counts_are_refused(arguments):
    with pytest.raises(OptionError, match=next(iter(arguments))):
        bench(**arguments)


def test_a_hard_game_leaves_no_planner_for_the_garbage_collector():
    def planners():
        return sum(type(thing) is Planner for thing in gc.get_objects())

    gc.collect()
    gc.disable()
    try:
        before = planners()
        bench(games=700, jobs=1)
        assert planners() == before
    finally:
        gc.enable()
