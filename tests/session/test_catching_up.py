"""Bringing a game into step with an app whose cards are all known to the test, and none at first to the game."""

import random
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from advisor import (
    Assumptions,
    CardMove,
    Doubt,
    PositionError,
    Record,
    Rules,
    Session,
    deal,
    parse_position,
    parse_record,
    record_text,
)
from advisor.formats.sighting_text import parse_sighting
from advisor.game.moves import move_named
from advisor.game.sending_up import SendingUp
from advisor.game.sightings import NO_STOCK, SOME_STOCK, SeenColumn, Sighting
from advisor.session import Guide
from advisor.session.auto import going_up, part_that_works
from advisor.session.catching_up import by_jumping, by_moves, by_renaming, joined
from advisor.session.in_progress import Game
from tests.helpers import OPENING, names, random_game


def sighting_of(position):
    return Sighting(
        tuple(SeenColumn(len(down), tuple((card,) for card in up)) for down, up in position.columns),
        position.foundations,
        tuple((card,) for card in position.waste[-position.rules.draw :]),
        SOME_STOCK if position.stock else NO_STOCK,
    )


def assert_agrees(game, truth):
    """All that the game believes is true."""
    ours = game.position
    assert (ours.hide_face_down().columns, ours.foundations) == (truth.hide_face_down().columns, truth.foundations)
    if not game.assumptions.depth_is_unknown:
        assert (len(ours.waste), len(ours.stock)) == (len(truth.waste), len(truth.stock))
    for known, real in ((ours.waste[::-1], truth.waste[::-1]), (ours.stock, truth.stock)):
        assert all(card in (None, other) for card, other in zip(known, real, strict=False))


@given(st.integers(1, 10**6), st.sampled_from([1, 3]), st.integers(0, 30))
def test_a_game_joined_at_any_point_is_followed_move_by_move(seed, draw, late):
    positions = list(random_game(seed, Rules(draw), late + 40))[late:] or [deal(seed, Rules(draw))]
    game = joined(sighting_of(positions[0]), Rules(draw), Assumptions())
    for truth in positions:
        game = by_moves(game, sighting_of(truth)).game
        assert_agrees(game, truth)
    assert Game.of(parse_record(record_text(game.record))).position == game.position


@given(st.integers(1, 10**6), st.integers(0, 60), st.integers(2, 4))
def test_several_moves_at_once_are_worked_out_once_the_stock_is_known(seed, made, quick):
    positions = list(random_game(seed, Rules(), made + quick + 1))
    before, after = positions[max(len(positions) - quick - 1, 0)], positions[-1]
    mending = by_moves(Game.of(Record(before.hide_face_down())), sighting_of(after))
    assert_agrees(mending.game, after)


def test_undoing_in_the_app_takes_moves_back():
    truth, generator = deal(3), random.Random(3)
    game, history = joined(sighting_of(truth), Rules(), Assumptions()), [truth]
    while truth.face_down > 18:
        history.append(truth := truth.play(generator.choice(truth.legal_moves())))
        game = by_moves(game, sighting_of(truth)).game
    mending = by_moves(game, sighting_of(history[0]))
    assert (mending.game.moves, mending.line) == ((), ())
    assert any(mending.game.view.stock), "What was seen of the stock is kept."


def test_a_suit_in_doubt_is_put_right_when_it_shows():
    text = "1: 8C {}; 2: ? 8S; 3: ?x2 5S; 4: ?x3 2D; 5: ?x4 KD; 6: ?x5 JH; 7: ?x6 3S"
    start, truth = parse_position(text.format("7H 6S")), parse_position(text.format("7D 6S"))
    seven = start.columns[0].up[1]
    game = Game.of(Record(start.assuming(Assumptions(doubts=(Doubt("1", seven, seven.twin),)))))
    mending = by_moves(game, sighting_of(truth.play(CardMove(truth.columns[0].up[1], 2))))
    assert (names(mending.line), mending.game.assumptions.doubts) == ("7D-2", ())


def typed(game, text):
    return parse_sighting(text, game.position)


def test_cards_typed_in_the_wrong_order_are_put_right():
    game = Game.of(parse_record(f"{OPENING}\nmoves:\ndraw 3H 3D 6S"))
    assert names(by_renaming(game, typed(game, "waste: 3D 6S 3H")).game.position.waste) == "3D 6S 3H"


def test_a_card_cannot_vanish():
    game = Game.of(parse_record(OPENING))
    with pytest.raises(PositionError, match="where is KC now"):
        by_jumping(game, typed(game, "1: 9H 8S"))


ENDING = "foundations: 9C 9D 9H 9S; 1: KS QH JS TH; 2: KH QS JH TS; 3: KC QD JC TD; 4: KD QC; 5:; 6:; 7:; stock: TC JD"


def test_which_cards_go_up():
    position = parse_position(
        "foundations: 2C AD 2H AS; 1: 3H; 2: 2S; 3: ?x2 5S; 4: ?x3 7D; 5: ?x4 KD; 6: ?x5 JH; 7: ?x6 3S"
    )
    assert [str(SendingUp(which).move_in(position)) for which in ("off", "aces", "safe", "all")] == [
        "None",
        "None",
        "2S-F",
        "3H-F",
    ]
    assert going_up(position) is None
    ending = parse_position(ENDING, Rules(1))
    assert ending.after(going_up(ending)).won


def test_a_line_is_cut_where_the_app_would_spoil_it():
    position = parse_position(f"{OPENING}; stock: 2C 4C AH 9D TD 4H QC 2H 9C ?x15")
    position = replace(position, stock=position.stock[:9])
    straight, round_again = (
        tuple(map(move_named, line.split())) for line in ("draw draw 4H-3", "draw draw draw redeal draw draw 4H-3")
    )
    assert part_that_works(SendingUp("aces"), position, straight) == straight
    assert names(part_that_works(SendingUp("aces"), position, round_again)) == "draw AH-F"


def test_advice_comes_to_an_end_where_only_the_top_card_of_a_draw_shows():
    endings = set()
    for number in (1, 2, 3, 28):
        truth = deal(number)
        guide = Guide(session := Session(joined(sighting_of(truth), Rules(), Assumptions()).record), think=False)
        while (advice := guide.hint()).status == "playable":
            truth = truth.play(advice.suggestions[0].line[0])
            seen = sighting_of(truth)
            session.adopt(by_moves(session.game, replace(seen, waste=seen.waste[-1:])))
            assert len(session.view().moves) < 500
        endings.add(advice.status)
    assert "dead" in endings and endings <= {"dead", "won"}
