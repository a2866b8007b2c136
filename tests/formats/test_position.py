import pytest
from hypothesis import given
from hypothesis import strategies as st

import advisor
from advisor import PositionError, export, load_position, parse_card, parse_position
from tests.helpers import FIXTURES, HOUSE_RULES, OPENING, names, random_game

TYPED = (
    "foundations: 4H\n1: KC\n2: ? TC\n3: ? 6H 5S\n4:\n5: ?x4 KD\n6: ?x5 QS\n7: ?x6 3S\nwaste: 9C 2D 8H\nstock: ?x21\n"
)
CANONICAL = (
    "draw: 3; foundations: 4H; 1: KC; 2: ? TC; 3: ? 6H 5S; 4:; 5: ? ? ? ? KD; 6: ? ? ? ? ? QS; 7: ? ? ? ? ? ? 3S; "
    "waste: 9C 2D 8H; stock:" + " ?" * 21
)


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("TC", "10c"),
        ("TC", "♣10"),
        ("TC", "♣１０"),
        ("5S", "5♠\ufe0f"),
        ("5S", "five-of-spades"),
        ("6H", "heart six"),
        ("4H", "4-hearts"),
        ("4H", "AH 2H 3H 4H"),
        ("QS", "Queen of Spades*"),
        ("9C 2D 8H", "9C,2D,8H"),
        ("9C 2D 8H", "クローバーの9、ダイヤの2、♥の8"),
        ("9C 2D 8H", "9♣2♦8♥"),
        ("?x4", "????"),
        ("?x4", "？×４"),
        ("4:", "4: -"),
        ("4:", "4: []"),
        ("stock: ?x21", ""),
        ("stock", "deck"),
        ("stock", "Talon"),
        ("stock", "山札"),
        ("waste:", "手札："),
        ("1:", "Column 1:"),
        ("1:", "場札1:"),
        ("\n", "; "),
        ("\n", "\r\n\r\n"),
        ("\n", "  # a comment; with: anything\n"),
        ("foundations", "The game I lost on Tuesday\nfoundations"),
        ("foundations", "Klondike: my game\n=====\nfoundations"),
        ("foundations", "\ufeffFoundations"),
    ],
)
def test_typing_habits_give_the_clean_result(clean, typed):
    assert str(load_position(TYPED.replace(clean, typed))) == CANONICAL


@pytest.mark.parametrize(
    ("clean", "typed", "message"),
    [
        ("KD", "KC", "KC appears twice: in column 1 and in column 5"),
        ("4H", "2D 2H", "2D appears twice: in the foundations and in the waste"),
        ("QS", "QX", "line 7: column 6: 'QX' is not a card"),
        ("6H", "6C", "column 3: 5S cannot lie on 6C"),
        ("? 6H 5S", "5S 6H ?", "top card first"),
        ("? 6H 5S", "5S -QC-7S", "top card first"),
        ("? 6H 5S", "? 5S 6H", "deepest card first: 6H 5S"),
        ("4:", "4: 9S", "53 cards"),
        ("? TC", "?? TC", "column 2: it has too many face-down cards: 2, where the deal gives it 1"),
        ("?x6", "?? ?? ??", "ambiguous"),
        ("?x4", "?x99999999999", "more cards than a deck"),
        ("? TC", "?", "always face up"),
        ("? TC", "[7D TC", "brackets"),
        ("6: ?x5 QS\n", "", "column 6 is missing"),
        (TYPED, "1: 5S\n3: 6H\n5:\n6:\n7:", "columns 2, 4 are missing"),
        ("waste", "wast", "Did you mean 'waste'"),
        ("foundations", "passes: 3\nfoundations", "'passes'.*lacks or cannot read"),
        ("4H", "4D 3D", "4D and 3D are of one suit"),
        ("KC", "KC\u2063", "U.2063 INVISIBLE SEPARATOR"),
        ("foundations", "draw: 2\nfoundations", "1 or 3"),
        ("foundations", "redeals: 5000\nfoundations", "0 to 999"),
        ("4:", "4:\n4:", "given twice"),
        ("stock: ?x21", "moves:\ndraw", "a game record"),
        ("waste", "0", "no column 0"),
        ("9C 2D 8H\nstock: ?x21", "... 9C 2D 8H", "the stock is needed"),
        (TYPED, "KH,??,??,??\n\t6C,??,??", "by rows or by columns"),
        (TYPED, "# nothing\n", "empty"),
    ],
)
def test_mistakes_are_named(clean, typed, message):
    with pytest.raises(PositionError, match=message.replace("?", r"\?")):
        parse_position(TYPED.replace(clean, typed))


def test_the_wastes_depth_follows_from_the_stock():
    position = parse_position(TYPED.replace("9C 2D", "… 9C 2D").replace("?x21", "?x18"))
    assert names(position.waste) == "? ? ? 9C 2D 8H"


def test_stated_rules_beat_the_callers():
    rules = advisor.Rules(1, 2, False)
    assert parse_position(OPENING, rules).rules == rules
    assert parse_position(f"draw: 3; redeals: unlimited; takeback: yes; {OPENING}", rules).rules == advisor.Rules()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
def test_files_as_editors_save_them(tmp_path, encoding):
    (tmp_path / "game").write_bytes(TYPED.replace("waste", "捨て札").replace("2D", "ダイヤの2").encode(encoding))
    assert str(load_position(tmp_path / "game")) == CANONICAL


@pytest.mark.parametrize(("encoding", "comment"), [("utf-8", "café Raë Mînâ-Giçvönü"), ("cp1252", "café – olé")])
def test_a_comment_keeps_its_accents(tmp_path, encoding, comment):
    (tmp_path / "game").write_bytes(f"# {comment}\n{TYPED}".encode(encoding))
    assert advisor.load_record(tmp_path / "game").comment == comment


@given(st.integers(0, 10**6), st.sampled_from(HOUSE_RULES), st.booleans(), st.sampled_from(["text", "line"]))
def test_a_position_reads_back_as_itself(seed, rules, hidden, form):
    *_, position = random_game(seed, rules, 80)
    position = position.hide_face_down() if hidden else position
    assert parse_position(export(position, form)) == position


def test_moves_in_short_forms():
    position = parse_position(OPENING + "; waste: ? ? 7H")
    for typed in ("7D-2", "7d", "7D-8C", "7♦ on 8♣", "7d 2"):
        assert advisor.parse_move(typed, position) == advisor.CardMove(parse_card("7D"), 2)
    with pytest.raises(advisor.IllegalMoveError):
        advisor.parse_move("JH", position)
    with pytest.raises(advisor.AmbiguousMoveError, match="7D-2 7D-3"):
        advisor.parse_move("7D", parse_position(OPENING.replace("5S", "8S")))


def test_the_first_formats_still_open():
    assert str(load_position(FIXTURES / "position-1.txt")).startswith("draw: 1; redeals: 2; takeback: no;")
    record = advisor.load_record(FIXTURES / "record-1.txt")
    assert [(str(m.move), m.mark, names(m.shown), m.comment) for m in record.moves] == [
        ("7D-2", "!", "9S", "turns up the nine"),
        ("draw", "", "3H 3D KH", ""),
    ]
    assert record.stock_known
    weights = advisor.load_weights(FIXTURES / "weights-1.yaml")
    assert (weights.values["known_stock", "each_face_down"], weights.tips_off) == (2, {9})
