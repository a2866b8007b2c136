from dataclasses import replace
from functools import cache
from importlib import resources
from itertools import pairwise

import pytest

import advisor
from advisor import Conditions, Player, annotated_record, load_record, parse_record, review
from advisor.advice.review.judge import Judge
from advisor.advice.review.narration import summary
from advisor.advice.review.retry import retried
from tests.helpers import shuffle_face_down


@cache
def sample(name):
    return review(load_record(name))


def grades(reviewed):
    return [(move.grade, move.loss) for move in reviewed.moves]


@pytest.mark.parametrize("stock", ["known", "learned"])
def test_the_engine_finds_no_fault_with_itself(stock):
    reviewed = review(advisor.play_deal(2, Player("think"), Conditions(stock=stock)))
    assert {move.grade for move in reviewed.moves} <= {"best", "forced"}


def test_a_move_that_turns_a_card_is_as_good_as_a_line_that_only_ends_with_it():
    reviewed = review(
        "draw: 3; foundations: AC; 1: 3C 2H; 2:; 3: ?x2 6D; 4: ?x3 9D 8C; 5: ?x4 JD; 6: ?x4 KS; 7: ?x6 5H; "
        "stock: QS TS 4C JH QH 4D 5D 2C 4H AD 6C 8S 4S 9H 9C 5C TC QC KD 6H TH 2D AH 3H\nmoves:\nKS-2 7H"
    )
    (move,) = reviewed.moves
    sooner = advisor.hint(move.before, think=True, why="KS-2").compared
    assert move.chance - move.loss > sooner.win_chance + 0.02


def test_grades_use_neither_later_moves_nor_face_down_cards():
    whole = sample("one-blunder")
    cut = replace(whole.record, moves=whole.record.moves[:25])
    assert grades(review(cut, with_hindsight=False)) == grades(whole)[:25]
    *_, last = cut.stages()
    shuffled = shuffle_face_down(last.position, 1)
    columns = tuple(
        column._replace(down=other.down + column.down[len(other.down) :])
        for column, other in zip(cut.start.columns, shuffled.columns, strict=True)
    )
    assert columns != cut.start.columns
    other_deal = replace(cut, start=replace(cut.start, columns=columns))
    assert grades(review(other_deal, with_hindsight=False)) == grades(whole)[:25]


def test_the_blunder_is_found_and_hindsight_agrees():
    reviewed = sample("one-blunder")
    (blunder,) = [move for move in reviewed.moves if move.is_poor]
    assert (blunder.grade, reviewed.won) == ("blunder", False)
    assert blunder.better.line[0] != blunder.entry.move
    assert reviewed.hindsight == advisor.Hindsight("winnable", "unwinnable", blunder.number)


def test_a_draw_past_a_needed_card_is_marked_but_an_idle_pass_is_not():
    table = "redeals: 0; takeback: no; foundations: KC KD TH TS; 1:; 2:; 3:; 4:; 5:; 6:; 7: ? ? QH; "
    (passed,) = review(parse_record(table + "waste: JH; stock: JS QS\nmoves:\ndraw"), stock_known=True).moves
    assert (passed.is_poor, passed.tip) == (True, 1)
    idle = review(parse_record("deal:2\nmoves:\n" + "draw\n" * 8 + "redeal"), stock_known=True)
    assert {move.loss for move in idle.moves} == {0}


def test_other_weights_add_an_opinion_but_change_no_grade():
    reviewed = review(load_record("one-blunder"), weights="textbook", with_hindsight=False)
    assert grades(reviewed) == grades(sample("one-blunder"))
    assert any(move.other_tips for move in reviewed.moves)


def test_other_weights_change_nothing_but_the_second_opinion():
    weights = advisor.load_weights().without_tip(4).without_tip(5).without_tip(7)
    reviewed = review(load_record("one-blunder"), weights=weights)
    assert tuple(replace(move, other_tips=None) for move in reviewed.moves) == sample("one-blunder").moves


@pytest.mark.parametrize("name", advisor.sample_games())
def test_the_samples_notes_are_what_the_engine_says_and_do_not_pile_up(name):
    text = resources.files("advisor.samples").joinpath(f"{name}.txt").read_text("utf-8")
    assert "model-written" in text
    written, now = (parse_record(version) for version in (text, annotated_record(sample(name))))
    assert written == now
    # The figures may differ in the last place on another processor; the grades may not.
    for grade in ("Inaccuracy:", "Mistake:", "Blunder:", "Hindsight"):
        assert text.count(grade) == annotated_record(sample(name)).count(grade)


def test_the_samples_show_every_tip_and_what_their_names_say():
    comments = " ".join(m.comment.lower() for name in advisor.sample_games() for m in load_record(name).moves)
    assert all(f"tip {tip}" in comments for tip in range(1, 10))
    assert sample("clean-win").won and not sample("clean-win").costliest
    assert sample("unwinnable").hindsight.start == "unwinnable"
    assert len(load_record("learning-the-cards").start.unknown_cards) == 45


@cache
def weak_game(number):
    return review(advisor.play_deal(number, Player("greedy")))


@pytest.mark.parametrize("number", [2, 29, 41])
def test_the_figures_of_a_review_add_up(number):
    reviewed = weak_game(number)
    shown = [round(100 * chance) for chance in reviewed.chances]
    for move, (before, after) in zip(reviewed.moves, pairwise(shown), strict=True):
        assert before - move.loss_points + move.luck_points == after
    assert reviewed.luck_points == sum(move.luck_points for move in reviewed.moves)
    assert ("more to lose" in " ".join(summary(reviewed))) == (reviewed.loss_points > shown[0])


@pytest.mark.parametrize("number", [2, 29, 41])
def test_a_poor_move_has_a_cost_and_a_better_line_that_really_differs(number):
    reviewed = weak_game(number)
    assert reviewed.costliest
    for move in filter(lambda move: move.is_poor, reviewed.moves):
        end = move.before.after(move.better.line)
        assert move.cost and move.better.line[0] != move.entry.move
        assert end.outcome() not in (move.before.outcome(), move.before.play(move.entry.move).outcome())
    assert [move.number for move in reviewed.moves if move.lost_the_game] == [reviewed.hindsight.losing_move]


def test_a_typed_stock_was_known_but_that_of_a_whole_deal_was_not():
    table = "foundations: 9C 9D 9H 9S; 1:; 2:; 3:; 4:; 5:; 6: ?x4 JH; 7: ?x4 JD; waste: JC TS; stock: TH QC QD QH"
    assert review(parse_record(table + "\nmoves:\nTS-F")).moves[0].grade == "blunder"
    assert not any(review(parse_record("deal:7\nmoves:\ndraw")).views[0].stock)


def test_a_search_that_runs_out_has_not_lost_the_game():
    reviewed = review(parse_record("redeals: 0; foundations: TC TD TH TS; 1:;2:;3:;4:;5:;6:; 7: ?x5 QH; waste: ?x6"))
    assert reviewed.result == "stuck" and "not a proof" in next(summary(reviewed))


def test_the_better_line_is_never_itself_a_poor_move():
    conditions = Conditions(advisor.Rules(draw=1, redeals=1, takeback=False))
    records = [advisor.play_deal(number, Player("greedy"), conditions) for number in (1, 2, 3)]
    poor = [move for record in records for move in review(record, stock_known=True).moves if move.better]
    assert poor and all(retried(Judge("win"), move, move.better.line).is_right for move in poor)
