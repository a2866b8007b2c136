"""The tips, the engine and the review agree where they can, and a review ends on one habit."""

import re
from pathlib import Path

import pytest

import advisor
from advisor import Player
from advisor.advice.hint.adviser import Adviser
from advisor.advice.review import narration


@pytest.fixture(scope="module")
def weak():
    return advisor.review(advisor.play_deal(777501, Player("greedy")), with_hindsight=False)


def test_within_a_point_the_engine_gives_the_tips_line_unless_its_own_is_much_shorter():
    adviser, gave_way = Adviser(), 0
    for number in range(1, 6):
        position = advisor.deal(number)
        while position.face_down > 4 and (chances := adviser.think(position)).plan.status == "playable":
            best, theirs = chances.best, chances.of_line(chances.plan.lines[0])
            is_near = best.worth - theirs.worth < 0.01 and len(theirs.line) < len(best.line) + 3
            # The one exception keeps the two advisers from undoing each other's moves.
            may_keep_its_own = not is_near or position.can_be_undone(theirs.line[0])
            assert chances.advised.line in [theirs.line] * is_near + [best.line] * may_keep_its_own
            gave_way += chances.advised.line != best.line
            position = position.after(chances.advised.line)
    assert gave_way > 5


def test_a_review_blames_no_tip_for_the_tips_own_move():
    reviews = (advisor.review(advisor.play_deal(number), with_hindsight=False) for number in (1, 2, 3))
    poor = [move for review in reviews for move in review.moves if move.is_poor]
    assert poor and all(move.tip is None and "The tips would have played it too" in move.cost for move in poor)


def test_no_review_says_what_the_player_would_have_done_next(weak):
    assert not [move.cost for move in weak.moves if "follow-up" in move.cost or "your line" in move.cost.lower()]


def test_a_review_ends_on_the_habit_that_cost_most(weak, run):
    habit = weak.habit
    shown = [move for move in weak.moves if move.habit == "waste_fits"]
    assert (habit.name, habit.tip) == ("Playing a waste card because it fits", 5)
    assert (habit.times, habit.cost) == (len(shown), sum(move.loss_points for move in shown))
    assert habit.example in shown and all(move.entry.move.card == move.before.waste_top for move in shown)
    Path("games").mkdir()
    for name in "ab":
        Path(f"games/{name}.txt").write_text(advisor.record_text(weak.record))
    assert run("replay", "games/a.txt").words.endswith(habit.remedy)
    first = run("replay", "games", "--json").json["habits"][0]
    assert (first["kind"], first["times"], first["example"]) == ("waste_fits", 2 * habit.times, habit.example.number)


def test_the_summary_adds_up_to_the_list(weak):
    summary = " ".join(narration.summary(weak))
    whole, worst, others, slips = map(int, re.findall(r"-\d+", summary.partition("your decisions")[2]))
    falls = [re.findall(r"\d+", narration.verdict_line(move)) for move in weak.moves if move.is_poor]
    falls = sorted(int(after) - int(before) for before, after in falls)
    assert (worst, others, whole) == (falls[0], sum(falls[1:]), sum(falls) + slips)
    assert f"Move {weak.costliest[0].number} cost most ({worst})" in summary
