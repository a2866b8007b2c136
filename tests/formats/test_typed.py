"""Positions as players type and paste them, with no thought for our fields."""

import pytest

import advisor
from advisor import PositionError, Rules, parse_position, parse_record
from advisor.sources.file_names import plain_name
from tests.helpers import OPENING, names

DEAL = advisor.deal(1)
COLUMNS = [down + up for down, up in DEAL.columns]


def test_a_whole_deal_needs_no_brackets():
    text = "".join(f"{n}: {names(cards)}\n" for n, cards in enumerate(COLUMNS, 1))
    assert parse_position(f"{text}stock: {names(DEAL.stock)}") == DEAL
    assert parse_position(text).columns == DEAL.columns


def test_but_seven_runs_of_that_shape_are_face_up():
    runs = (
        "1: 2C; 2: 3C 2D; 3: 4C 3D 2S; 4: 5C 4D 3S 2H; 5: TC 9D 8C 7D 6C; 6: KD QS JD TS 9H 8S; 7: KC QD JC TD 9C 8D 7C"
    )
    assert parse_position(runs).face_down == 0


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("3: 2 face down, 5S", "3: ?x2 5S"),
        ("3: (2 hidden) 5S", "3: ?x2 5S"),
        ("3: 2 down + 5S", "3: ?x2 5S"),
        ("3: 裏2枚 5S", "3: ?x2 5S"),
        ("3: 裏向き２枚、スペードの5", "3: ?x2 5S"),
        ("Column 3 (2 hidden): 5S", "3: ?x2 5S"),
        ("Column 3 (3 cards): 5S", "3: ?x2 5S"),
        ("Tableau:\n3: ?x2 5S\n== Columns ==", "3: ?x2 5S"),
        ("3: ?x2 5S; Stock: 24 cards; waste: empty; foundations: none", "3: ?x2 5S"),
        ("3: ?x2 5S; Stock (24); 捨て札: なし", "3: ?x2 5S"),
        ("3: ?x2 5S; 山札: 残り24枚", "3: ?x2 5S"),
        ("3: (empty); 台札: AC, empty, 2H, empty", "3:; foundations: AC 2H"),
        ("3: ?x2 5S; waste: 8H; stock: 18 cards", "3: ?x2 5S; waste: ?x5 8H; stock: ?x18"),
        ("3: ?x2 5S; Waste (6): 8H", "3: ?x2 5S; waste: ?x5 8H; stock: ?x18"),
    ],
)
def test_headings_counts_and_words(typed, clean):
    typed, clean = (OPENING.replace("3: ?x2 5S", part) for part in (typed, clean))
    assert typed != OPENING and parse_position(typed) == parse_position(clean)


@pytest.mark.parametrize(
    "typed", ["3: 3 cards 5S", "Column 3 (1 card): ? ? 5S", "3: ?x2 5S; stock: 20 cards", "3: empty 5S"]
)
def test_a_count_that_does_not_fit_is_refused(typed):
    with pytest.raises(PositionError):
        parse_position(OPENING.replace("3: ?x2 5S", typed))


def test_a_numbered_deal_may_have_a_title_and_rules():
    record = parse_record("My best game\ndraw: 1\ndeal:1\nmoves:\nAS-F")
    assert (record.start, record.comment) == (advisor.deal(1, Rules(1)), "My best game")
    with pytest.raises(PositionError, match="may state a rule"):
        parse_record("Three passes\ndeal:1\nmoves:")


def test_a_list_of_52_cards_has_two_readings(run):
    by_rows = [column[row] for row in range(7) for column in COLUMNS[row:]]
    by_columns = [card for column in COLUMNS for card in column]
    for order, cards in (("rows", by_rows), ("columns", by_columns)):
        text = names([*cards, *DEAL.stock])
        asked = run("show", text)
        assert asked.code == 2 and f"{names(cards[-1] for cards in COLUMNS)}: " in asked.err
        assert "--format rows" in asked.err and "--format columns" in asked.err
        assert run("show", text, "--format", order, "--json").json["position"] == str(DEAL)


@pytest.mark.parametrize(
    ("dragged", "name"),
    [
        (r"/shots/Screenshot\ \(2\).png ", "/shots/Screenshot (2).png"),
        (r"'/shots/it'\''s.png'", "/shots/it's.png"),
        ("/shots/it's mine.png", "/shots/it's mine.png"),
        (r"& 'C:\Users\O''Neil\a b.png'", r"C:\Users\O'Neil\a b.png"),
        (r'"C:\Users\me\a b.png"', r"C:\Users\me\a b.png"),
        (r"C:\shots\a.png", r"C:\shots\a.png"),
        ("file:///shots/a%20b%2B.png", "/shots/a b+.png"),
    ],
)
def test_a_file_dragged_into_the_terminal(dragged, name):
    assert plain_name(dragged) == name


def test_a_files_address_is_a_source(run, tmp_path):
    (path := tmp_path / "my game.txt").write_text(OPENING)
    assert run("show", path.as_uri(), "--json").json["position"] == str(parse_position(OPENING))
