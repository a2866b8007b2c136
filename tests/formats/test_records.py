import pytest

from advisor import (
    Assumptions,
    Doubt,
    Reading,
    RecordError,
    Rules,
    deal,
    parse_card,
    parse_record,
    parse_solution,
    record_text,
)
from tests.helpers import FIXTURES, OPENING, names

HEAD = f"{OPENING}\nmoves:\n"


def test_cards_are_learned_as_they_show():
    record = parse_record(HEAD + "1. 7d-8c!? 9s # nine\n# and more\ndraw 3H 3D KH\ndraw ? 2C 6S\n6S-2\n")
    *_, last = record.stages()
    assert names(last.position.waste) == "3H 3D KH ? 2C"
    assert names(last.start.columns[3].down) == "? ? 9S"
    assert (record.moves[0].mark, record.moves[0].comment) == ("!?", "nine\nand more")
    assert parse_record(record_text(record)) == record


def test_a_stock_card_is_known_only_once_drawn():
    *_, last = parse_record("deal:1\nmoves:\ndraw").stages()
    assert names(last.view().talon) == "2D KH 3C" + " ?" * 21
    assert last.view(stock_known=True).talon == deal(1).talon


@pytest.mark.parametrize(
    ("moves", "message"),
    [
        ("draw 3H 3D KH\nJH-1", "line 4: JH-1 is not legal: JH does not fit on KC"),
        ("7D-2 KC", "line 3: KC cannot be there: it is already in column 1"),
        ("7D-2\ndraw", "line 4: 7D-2, the move before, turned up a card in column 4"),
        ("draw KH", "shows 3 new card"),
        ("draw\n7H-2", "7H has not been seen"),
        ("shuffle", "not a move"),
        ("draw\n" * 20_001, "20000 moves at most"),
    ],
    ids=lambda value: value[:20],
)
def test_mistakes_are_named_with_their_line(moves, message):
    with pytest.raises(RecordError, match=message):
        parse_record(HEAD + moves)


def test_a_card_must_match_the_deal_and_the_error_has_the_board():
    with pytest.raises(RecordError, match="that card is 6S") as error:
        parse_record("deal:1\nmoves:\nAS-F 7H")
    assert (error.value.position, error.value.line) == (deal(1), 3)


@pytest.mark.parametrize(
    "moves",
    [
        "7S F7 DR1 W1 DR7 NEW DR1 62",
        "LD @AF @@@@@@@@KG",
        "LE @ AF @@@@@@@ @ @ KG",
        "A♠:7▸♠ = 3♣:D▸1 = = = = = = = = = 9♦:6▸2",
        "AS-F draw 3C-1 draw draw draw draw draw draw draw redeal draw 9D-2",
    ],
)
def test_each_programs_moves(moves):
    record = parse_solution(moves, parse_record("deal:1"))
    assert names(entry.move for entry in record.moves) == f"AS-F draw 3C-1 {'draw ' * 7}redeal draw 9D-2"


def test_a_foreign_move_that_fails_is_named():
    with pytest.raises(RecordError, match="move 3, '7H'"):
        parse_solution("7S F7 7H", parse_record("deal:1"))


def fixture(version):
    return (FIXTURES / f"record-{version}.txt").read_text("utf-8")


def test_version_2_opens_whole():
    record = parse_record(fixture(2))
    assert [len(part.moves) for part in record.parts] == [2, 1]
    doubt = Doubt("4", parse_card("9H"), parse_card("9D"))
    assert (record.start.assumptions, str(record.sends_up)) == (Assumptions(False, "unknown", (doubt,)), "safe columns")
    again = parse_record(record_text(record))
    assert (again, again.start.assumptions) == (record, record.start.assumptions)


def test_version_3_opens_whole():
    record = parse_record(fixture(3))
    assert [[len(part.moves) for part in attempt.parts] for attempt in record.attempts] == [[2], [1, 1]]
    assert [names(stage.view(True).stock[:6]) for stage in record.attempts[0].stages()][1:] == [
        "? ? ? ? ? ?",
        "? ? 9H ? ? ?",
    ]
    assert [doubt.pile for doubt in record.start.assumptions.doubts] == ["4", "5", "stock"]
    assert record_text(record) == fixture(3)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format 3", "format 4", "Upgrade it"),
        ("in 4: ? ? 9S", "in 4: ? ? ? 9S", "more hidden cards than that pile has"),
        ("in 4: ? ? 9S", "in 4: ? ? KC", "KC cannot be there"),
    ],
)
def test_a_note_that_cannot_be_so_is_refused(old, new, message):
    with pytest.raises(RecordError, match=message):
        parse_record(fixture(3).replace(old, new))


def test_moves_that_fit_only_the_assumed_draw_say_so():
    with pytest.raises(RecordError, match="with draw 1, where 3 was assumed"):
        parse_record(fixture(3), Reading(Rules(1)))
