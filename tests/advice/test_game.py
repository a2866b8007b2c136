import pytest

from advisor import DRAW, PositionError, Record, parse_card, parse_move, parse_position, parse_record, record_text
from advisor.game.in_progress import Game
from tests.helpers import OPENING, names


def enter(game, move, *cards):
    game.play(parse_move(move, game.view))
    game.name_cards(dict(zip(game.places_to_name(), map(parse_card, cards), strict=True)))


@pytest.fixture
def game():
    game = Game(Record(parse_position(OPENING)))
    enter(game, "7D", "9S")
    enter(game, "draw", "3H", "3D", "6S")
    return game


def test_a_card_once_named_is_never_asked_for_again_nor_used_while_face_down(game):
    game.restart()
    game = Game(parse_record(record_text(game.record())))
    assert names(game.view.columns[3].down) == "? ? ?"
    assert names(game.view.stock[:4]) == "3H 3D 6S ?"
    enter(game, "7D")
    assert names(game.view.columns[3].up) == "9S"


def test_the_record_names_cards_where_they_were_learned(game):
    assert record_text(game.record()).endswith("stock: ?x24\nmoves:\n7D-2 9S\ndraw 3H 3D 6S\n")


def test_undo_and_redo(game):
    before = game.position
    assert [game.undo(), game.undo(), game.undo(), game.redo(), game.redo(), game.redo()] == [1, 1, 0, 1, 1, 0]
    assert game.position == before


def test_a_correction_keeps_the_moves_that_stay_legal(game):
    enter(game, "6S")
    assert game.correct(parse_card("6S"), parse_card("6C")) == 0
    assert names(game.position.columns[1].up) == "8C 7D 6C"
    assert game.correct(parse_card("6C"), parse_card("6H")) == 1
    assert game.moves[-1].move == DRAW
    with pytest.raises(PositionError, match="not been typed"):
        game.correct(parse_card("AS"), parse_card("AC"))


def test_the_last_unknown_card_is_worked_out():
    game = Game(Record(parse_position("foundations: KC KD KH TS; 1:; 2:; 3: ? ? JS; 4:; 5:; 6:; 7:")))
    enter(game, "JS", "QS")
    enter(game, "QS")
    assert names(game.view.columns[2].up) == "KS"
