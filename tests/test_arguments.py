"""The library takes an argument that has one meaning, and names any other."""

import inspect
from pathlib import Path

import numpy as np
import pytest

import advisor
from advisor import DRAW, IllegalMoveError, MoveError, OptionError, Player, Reading, Rules, deal

FUNCTIONS = [name for name in advisor.__all__ if inspect.isfunction(getattr(advisor, name))]


def test_a_source_stands_for_its_position_or_record():
    assert advisor.hint("deal:1") == advisor.hint(deal(1))
    assert advisor.solve("deal:6").verdict == "unwinnable"
    assert advisor.review("deal:1; moves: AS-F").record == advisor.load_record("deal:1; moves: AS-F")


def test_a_move_may_be_given_by_name():
    assert deal(1).after(["draw", "as-f"]) == deal(1).after([DRAW, advisor.parse_move("AS", deal(1))])
    with pytest.raises(IllegalMoveError, match="draw instead"):
        deal(1).play("redeal")
    with pytest.raises(MoveError, match="parse_move"):
        deal(1).play("ace up")


def test_a_path_may_be_a_string(tmp_path):
    advisor.tune(out=str(tmp_path / "x"), games=1e2, test_games=3, fixed="tip9")
    assert advisor.load_weights(tmp_path / "x")
    assert Player("think", net="x.npz").net == Path("x.npz")


def test_a_whole_number_may_be_of_any_type():
    assert deal(7.0, Rules(1.0)).play(DRAW) == deal(np.int64(7), Rules(1)).play(DRAW) == deal(7, Rules(1)).play(DRAW)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: deal(1.5), TypeError, "number must be int, not float: 1.5"),
        (lambda: deal(float("nan")), TypeError, "number must be int"),
        (lambda: deal("1"), TypeError, "number must be int, not str"),
        (lambda: deal(1, 1), TypeError, "rules must be Rules"),
        (lambda: deal(1).play(3), TypeError, "move must be"),
        (lambda: Rules(redeals=1.5), TypeError, "redeals must be int or None"),
        (lambda: Reading(rules=1), TypeError, "rules must be Rules"),
        (lambda: advisor.bench("think"), TypeError, "player must be Player"),
        (lambda: advisor.export(deal(1), "nonsense"), OptionError, "Choose from: text"),
        (lambda: Reading(format="nonsense"), OptionError, "Choose from: position"),
    ],
)
def test_the_rest_is_named(call, error, words):
    with pytest.raises(error, match=words):
        call()


@pytest.mark.parametrize("name", sorted(set(FUNCTIONS) - {"sample_games", "set_language"}))
def test_every_function_names_a_wrong_first_argument(name):
    function = getattr(advisor, name)
    with pytest.raises(TypeError, match=f"{name}\\(\\): {next(iter(inspect.signature(function).parameters))} must be"):
        function(object())


def test_a_goal_is_checked():
    for call in (advisor.hint, advisor.solve, advisor.review):
        with pytest.raises(advisor.OptionError, match="goal"):
            call("deal:1", goal="Win")
