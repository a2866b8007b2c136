from dataclasses import replace
from functools import cache
from importlib import resources

import pytest

import advisor
from advisor import Conditions, Player, annotated_record, load_record, parse_record, review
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
    reviewed = review(load_record("one-blunder"), weights=weights, with_hindsight=False)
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
