"""Each tip and each exception decides a position: without it, the advice changes."""

import pytest

from advisor import Conditions, Rules, Weights, hint, load_weights, parse_position, play_deal
from advisor.tips.weights import KEYS
from tests.helpers import OPENING, mid_game

FINER = "locked_in follows_on displaced twin_far_from_home high_card_out shifted_already undoes_shift".split()  # noqa: SIM905
TEXTBOOK = load_weights("textbook").with_values({key: 0 for key in KEYS if key[1] in FINER})
STOCK_ORDER = (
    "foundations: AD AS; 1: 4D 3C; 2: ? TC; 3: ? ? TD 9S; 4: ? ? ? JC; 5: ?x4 7S; 6: ?x5 9D; 7: ?x5 6S; "
    "waste: 2D KH 8D; stock: 4H 7C 4C 8H TS 6D 2S QH 6H 5C 3S KS KD 4S KC 3H QC 2H"
)
# For each tip: a position, the first move with the tip, and the first move without.
TIPS = {
    1: (
        "foundations: AC 2S; 1: 4D; 2: 8S; 3:; 4: ? ? ? JC TD 9C; 5: ?x4 7S; 6: ? ? ? QS JH TC 9D; 7: ?x5 6S; "
        "waste: ?x8 TS 9S 6D",
        "6D-5",
        "draw",
    ),
    2: ("1: KC; 2: ? AD; 3: ?x2 5S; 4: ?x3 8C; 5: ?x4 KD; 6: ?x5 JH; 7: ?x6 7D", "AD-F", "7D-4"),
    3: (
        "foundations: 8C 6D 6H 7S; 1: KS QD; 2: KH QC; 3: ? 9D 8S 7H; 4: JH TC; 5: ? JS TD 9S 8D; 6: KD QS; 7: JC; "
        "waste: 8H QH; stock: TH KC 9C TS 7D",
        "7H-F",
        "JS-1",
    ),
    4: (
        "1: TS; 2: ? 8C; 3: ? ? 7H; 4: ? ? 4D; 5: ?x4 8S 7D; 6: ?x5 9C; 7: ?x6 5C; waste: ? ? ? QS 8H AS",
        "7H-2",
        "4D-7",
    ),
    5: (
        "foundations: AC 3D TH; 1: 5C; 2: KH QC JH TS 9D 8C 7D; 3: KC QD JC TD 9S; 4: QS; 5: KS; 6: ?x5 5D 4C; "
        "7: ? ? ? JD; waste: 3C 2C 6D AS 7S 5S 8D 4D; stock: 9C 3S 7C KD",
        "JD-4",
        "4D-1",
    ),
    6: (
        "foundations: 3C AD 6S; 1: KC; 2: KD QS JH TC 9D 8S 7D; 3: KS; 4: ? ? ? JC TD 9C 8D 7S 6D 5C 4D; 5: ? ? 5D; "
        "6: 3D; 7: ?x4 JS; waste: 2D KH",
        "6S-2",
        "draw",
    ),
    7: ("1: KC; 2: ? 7D; 3: ?x2 8C; 4: ?x3 5S; 5: ?x4 KD; 6: ?x5 JH; 7: ?x6 7H", "7H-3", "7D-3"),
    8: (
        "foundations: 2H; 1: KD QS; 2: 4S; 3: ? ? KC QD; 4: ? ? ? JD TS; 5: ?x4 6S 5D; 6: ?x4 6D; 7: ?x5 6C; "
        "waste: 8C AS 7D 2C QC 2S 7S 9C TD 9H JS 3H JC TC 9S 8H 8S; stock: 5S 2D 5H 7H",
        "JD-1",
        "4S-5",
    ),
    9: (
        "foundations: AC AH AS; 1: 3S 2D; 2: KD QS JD TS 9H 8S 7H 6C 5D 4C 3D; 3: KH QC JH TC; 4: ? TD 9S 8D; "
        "5: ? 6S; 6: ?x5 TH 9C 8H 7S 6H 5S 4D; 7: 5H 4S; waste: JS 9D 5C KC 8C 7C 4H 6D 2H QD KS 3H",
        "redeal",
        "5H-5",
    ),
}
EXCEPTIONS = {
    "each_move": (
        "foundations: AC 2D 2H 4S; 1: KD QS JD TS 9H 8S 7D 6C; 2: KC QD JS TH 9C 8D 7S 6D 5C 4D; 3:; "
        "4: KH QC JH TC 9D 8C 7H 6S 5D 4C 3H; 5: QH JC TD 9S 8H 7C; 6: ? 6H; 7: ? ? 3D; waste: 2C; stock: 5S 5H",
        "6H-5",
        "3H-F",
    ),
    "playable_in_reach ready_in_reach card_in_reach card_buried": (STOCK_ORDER, "8D-3", "9D-2"),
    "by_unsafe_play": (
        "foundations: 2C 7D 2H 5S; 1: KS QH JS TH 9C 8H 7S; 2: KH QS JD TC 9H; 3: ? JH TS 9D 8S 7H 6S 5H 4C; "
        "4: KD QC; 5:; 6: KC; 7: ? ? ? 8D; waste: 7C 9S; stock: 5C JC 4H TD 6C 6H",
        "JH-4",
        "8D-F",
    ),
    "clears_for_king": (
        "foundations: 3C 2D; 1: KC; 2: ? JD; 3: ? ? KD; 4: ? TD 9S 8H 7C; 5: ? ? QD JS; 6: ?x4 4D 3S; "
        "7: ?x5 8C 7H 6S 5D 4C 3D; waste: QS 6C; stock: 5S JH 4S 2S 9H 2H QH JC 5C 3H 7S 8D KH",
        "TD-5",
        "QD-1",
    ),
}


def first_move(text, weights=None):
    return str(hint(parse_position(text), weights=weights).suggestions[0].line[0])


@pytest.mark.parametrize("tip", TIPS)
def test_turning_a_tip_off_changes_the_advice(tip):
    text, with_tip, without = TIPS[tip]
    assert (first_move(text, TEXTBOOK), first_move(text, TEXTBOOK.without_tip(tip))) == (with_tip, without)


@pytest.mark.parametrize("exception", EXCEPTIONS)
def test_dropping_an_exception_changes_the_advice(exception):
    text, with_exception, without = EXCEPTIONS[exception]
    values = {key: 0 if key[1] in exception.split() else value for key, value in TEXTBOOK.values.items()}
    assert (first_move(text, TEXTBOOK), first_move(text, Weights("less", values))) == (with_exception, without)


@pytest.mark.parametrize("name", FINER)
def test_each_finer_weight_decides_some_position(name):
    stock = "known" if ("known_stock", name) in KEYS else "forgotten"
    positions, without = (mid_game(seed, Rules(), stock) for seed in range(400)), load_weights().without_weights([name])

    def advice(position, weights=None):
        return [line.line for line in hint(position, weights=weights, top=1).suggestions]

    assert any(advice(position) != advice(position, without) for position in positions)


def test_a_player_with_no_notes_sends_no_card_up_and_down_for_ever():
    games = (play_deal(number, conditions=Conditions(stock="forgotten")) for number in range(1, 40))
    assert max(len(game.moves) for game in games) < 400


KING = "foundations: AC; 1:; 2: ? 9H; 3: ?x2 9D; 4: ?x3 5S; 5: ?x4 5C; 6: ?x5 7H; waste: ? ? KS; stock: 3H 3D KH ?x18"
LONE_SEVEN = "1: 7D; 2: ? 8C; 3: ?x2 5S; 4: ?x3 5C; 5: ?x4 JD; 6: ?x5 JH; 7: ?x6 3S"


@pytest.mark.parametrize("weights", ["default", "textbook", "draw1"])
@pytest.mark.parametrize(
    ("text", "move"),
    [
        (OPENING, "7D-2"),
        (OPENING + "; waste: ? ? 7H", "7D-2"),
        (KING + "; 7: ?x6 QC", "draw"),
        (KING + "; 7: ?x6 QD", "KS-1"),
        (LONE_SEVEN, "draw"),
        (LONE_SEVEN.replace("JH", "KH"), "7D-2"),
        ("foundations: 2C 2D 9H 2S; 1: KC; 2: ? JC TH; 3: ? KS; 4: ? KD; 5: ?x4 9S; 6: ? 6C; 7: ? 6S", "9S-2"),
    ],
)
def test_every_preset_follows_the_tips_in_plain_cases(text, move, weights):
    assert first_move(text, weights) == move


def test_tempting_moves_are_held_back_with_a_reason():
    (held,) = hint(parse_position(LONE_SEVEN)).held_back
    assert (str(held.move), held.tip, held.reason) == ("7D-2", 9, "7♦ empties column 1, and no king needs it now")
    text = "foundations: 2C 2D 9H 2S; 1: KC; 2: ? JC TH; 3: ? KS; 4: ? KD; 5: ?x4 9S; 6: ? 6C; 7: ? 6S"
    (held,) = hint(parse_position(text)).held_back
    assert (str(held.move), held.tip, held.reason) == ("TH-F", 4, "with 10♥ up, 9♣ or 9♠ has one place fewer")
    (held,) = hint(parse_position(text, Rules(takeback=False))).held_back
    assert held.reason == "that leaves 9♠ nowhere to go"


def test_a_player_with_no_notes_does_not_undo_the_shift_unless_the_wastes_size_is_a_guess():
    text = "foundations: 2S; 1: 4S; 2: ? 9C; 3: ?x2 JD; 4: ?x3 4C; 5: ?x4 JH; 6: ?x5 KH; 7: ?x6 6D; waste: "
    for waste, is_played in (("?x5 3H; stock: ?x16", True), ("?x3 3H; stock: ?x18", False), ("3H", True)):
        advice = hint(parse_position(text + waste))
        assert bool(advice.suggestions[0].first_card_move) == is_played
        assert is_played or "the same threes" in advice.because


def test_a_column_is_not_said_to_be_emptied_in_vain_when_the_line_finds_it_a_king():
    position = parse_position(
        "foundations: AC 2H; 1: 6S 5D 4S; 2: ? 5H; 3: ? 6D 5C; 4: ? ? ? TC 9D 8C 7D; 5: ? 8H 7C 6H; 6: ? ? ? ? JS; "
        "7: ? ? ? ? 9H; waste: 6C 8D 4C QC 9S 3D JH 3S 3C KH TH QD 9C JD 4D; stock: JC KS QH 2S 7H"
    )
    best = hint(position, think=True).suggestions[0]
    assert 9 in {tip.tip for tip in best.tips} - {tip.tip for tip in best.deciding}
