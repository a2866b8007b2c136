"""The slips that a player makes at the prompt of `advisor play`, each mended in one entry."""

from pathlib import Path

import pytest

import advisor
from advisor.session.attempts import one_back
from advisor.session.in_progress import Game
from tests.helpers import OPENING, names

STOCK = "3H 3D 6S 9H 2D 8H QC 4S TD 2C 4C AH 9D TS 4H JD QH KS 5C 6D 7C 8D 9C TH"
KNOWN = f"{OPENING}; stock: {STOCK}"
LATE = ["", "KC", "? 8C 7D", "?? 5S", "?? 9S", "?x4 KD", "?x5 JH", "?x6 3S", "AC", "9H 2D 8H"]


@pytest.fixture
def played(run):
    """The game that these entries leave, and all that was said."""

    def played(source, *entries, errors=0, options=()):
        Path("game-1.txt").unlink(missing_ok=True)
        done = run("play", *[source] * bool(source), "--tips", *options, stdin="\n".join(entries) + "\n")
        assert (done.code, done.err.count("Error:")) == (0, errors), done.err
        return Game.of(advisor.load_record("game-1.txt")), done.words

    return played


def moves(game):
    return names(game.moves)


def test_joining_late_pile_by_pile(played):
    game, _ = played(None, *LATE, "12")
    assert str(game.position).startswith("draw: 3; foundations: AC; 1: KC; 2: ? 8C 7D; 3: ? ? 5S; 4: ? ? 9S; 5: ")
    assert (len(game.position.stock), names(game.position.waste[-4:])) == (12, "? 9H 2D 8H")


def test_joining_late_in_one_entry(played):
    game, _ = played(OPENING, "n", "foundations: AC; 2: ? 8C 7D; 4: ?? 9S; waste: 9H 2D 8H")
    assert (names(game.position.columns[3].up), names(game.position.waste[-3:])) == ("9S", "9H 2D 8H")


def test_slips_while_joining_lose_nothing(played):
    game, _ = played(None, "", "KD", "undo", "KC", "? 8C 7S", "? 8H", "2: ? 8C 7D", *LATE[3:], "", errors=1)
    assert names(game.position.columns[0].up + game.position.columns[1].up) == "KC 8C 7D"


@pytest.mark.parametrize(
    ("entries", "waste", "stock"),
    [
        (["stock 5"], 18, 5),
        (["d", "QC 4S"], 23, 0),
        (["d", "8H QC 4S"], 23, 0),
        (["d", "-"], 23, 0),
        (["d", "QC 4S TD", "stock is empty"], 23, 0),
    ],
)
def test_the_depth_of_the_waste_is_learned_and_never_assumed(played, entries, waste, stock):
    game, words = played(None, *LATE, "")
    assert game.assumptions.depth_is_unknown and "[ ?]" in words and "costs nothing" not in words
    game, _ = played(None, *LATE, "", *entries)
    assert (len(game.position.waste), len(game.position.stock), game.assumptions.depth_is_unknown) == (
        waste,
        stock,
        False,
    )


def test_what_lies_under_the_typed_waste_is_asked_for(played):
    game, words = played(f"{OPENING}; waste: AH", "AH", "9D")
    assert "(- if it is empty)" in words and (names(game.position.waste), game.assumptions.depth_is_unknown) == (
        "9D",
        True,
    )
    game, _ = played(f"{OPENING}; waste: AH", "AH", "-")
    assert (game.position.waste, game.assumptions.depth_is_unknown) == ((), False)


@pytest.mark.parametrize(
    ("source", "entries", "made"),
    [
        (KNOWN, ["d", "waste shows 8H"], "draw draw"),
        (KNOWN, ["d d", "the waste shows 6s"], "draw"),
        (KNOWN, ["捨て札は10♦"], "draw draw draw"),
        (OPENING, ["n", "waste shows 9S"], "draw"),
        (KNOWN, ["column 2 shows 7D", "9S"], "7D-2"),
        (KNOWN, ["4: ?? 9S"], "7D-2"),
        (KNOWN, ["foundations: AH"], "draw draw draw draw AH-F"),
    ],
)
def test_missed_moves_are_worked_out(played, source, entries, made):
    assert moves(played(source, *entries)[0]) == made


@pytest.mark.parametrize("mending", [["4: ?? 9S"], ["4: 9S"], ["undo", "9S"], ["undo", "7D", "9S"], ["fix 9H 9S"]])
def test_a_wrong_card(played, mending):
    game, _ = played(OPENING, "n", "7D", "9H", *mending)
    assert advisor.record_text(game.record).endswith("moves:\n7D-2 9S\n")


def test_after_undo_enter_keeps_the_card_and_redo_does_not_ask(played):
    for again in (["7D", ""], ["redo"]):
        game, _ = played(OPENING, "n", "7D", "9H", "undo", *again, "d", "3H 3D 6S")
        assert advisor.record_text(game.record).endswith("7D-2 9H\ndraw 3H 3D 6S\n")


def test_undo_during_the_look_goes_back_one_draw(played):
    cards = STOCK.split()
    game, _ = played(OPENING, "y", "3H 3D 6S", "9H 2D 8S", "undo", " ".join(cards[3:]))
    assert names(game.position.stock) == STOCK


def test_a_slip_of_the_suit_or_a_missed_draw_asks(played):
    for answer, waste in (("1", "3H 3D 6C"), ("2", "3H 3D 6S ? ? 6C"), ("", "3H 3D 6S")):
        game, words = played(OPENING, "n", "d", "3H 3D 6S", "waste shows 6C", answer)
        assert "That could mean" in words and names(game.position.waste) == waste


def test_what_no_moves_explain_keeps_the_record_and_can_be_undone(played, run):
    entries = ["7D", "9S", "7: ?x5 3S"]
    assert played(KNOWN, *entries, errors=1)[0].record.earlier == ()  # That would make 25 cards to draw.
    entries = ["7D", "9S", "d", "6S", "7: ?x5 3S"]
    game, words = played(KNOWN, *entries)
    assert "No moves explain" in words and len(game.position.columns[6].down) == 5
    assert names(entry.move for entry in game.record.earlier[0].moves) == "7D-2 draw 6S-2"
    assert len(run("replay", "game-1.txt", "--json").json["earlier"][0]["moves"]) == 3
    assert moves(played(KNOWN, *entries, "undo")[0]) == "7D-2 draw 6S-2"


@pytest.mark.parametrize("entry", ["d d d", "ddd", "draw 3 times", "Draw x3", "3 draws", "d, d, d", "3回引く", "d 3"])
def test_drawing_several_times(played, entry):
    assert moves(played(KNOWN, entry)[0]) == "draw draw draw"


def test_draws_that_were_not_seen(played):
    game, _ = played(OPENING, "n", "draw twice", "", "9H 2D 8H")
    assert names(game.position.waste) == "? ? ? 9H 2D 8H"


@pytest.mark.parametrize(
    ("entry", "answer", "made"), [("d 3", "1", "3D-1"), ("d 3", "2", "draw draw draw"), ("draw 3", "1", "draw")]
)
def test_an_ambiguous_entry_asks(played, entry, answer, made):
    source = "1: 4S; 2: ? 8C; 3: ?x2 5S; 4: ?x3 7D; 5: ?x4 KD; 6: ?x5 JH; 7: 4C 3D"
    game, words = played(f"foundations: 5H; {source}; stock: QS JS TS 9S 8S 7S 6S 3S 2S ?x15", "n", entry, answer)
    assert "That could mean" in words and moves(game) == made


def test_an_app_that_plays_by_itself(played):
    game, words = played(KNOWN, "auto", "7D", "AS", "AC", "9S", "d d d d")
    assert moves(game) == "7D-2 AS-F AC-F draw draw draw draw AH-F" and "The app sends A♠ up." in words
    assert str(game.record.sends_up) == "safe", "It is still so when the game is resumed."
    assert moves(played(KNOWN, "auto aces columns", "d d d d")[0]) == "draw draw draw draw"
    assert moves(played(KNOWN, "d d d d", "undo", options=["--auto", "all"])[0]) == ""


def test_a_line_a_step_at_a_time(played):
    starts = (advisor.deal(number).hide_face_down() for number in range(1, 100))
    position, best = next(
        (start, best) for start in starts if len((best := advisor.hint(start).suggestions[0]).steps) > 2
    )
    game, words = played(str(position), "next")
    assert moves(game) == names(best.steps[0].moves) and "The rest of the line" in words
    for rest in ([""], ["n"] * (len(best.steps) - 1)):
        assert moves(played(str(position), "n", *rest)[0]) == names(best.line)


def test_a_line_that_a_corrected_card_spoils_is_dropped(played):
    game, _ = played(None, "KS 8H JD 4C 9D KC 6H", "n", "d", "2H 3C AD", "undo", "", "2H 3C 9C")
    assert moves(game) == "draw"


def test_a_draw_typed_again_after_undo(played):
    game, _ = played(OPENING, "n", "d", "AH 3C 9D", "undo", "AD", "AH 3C AD", errors=1)
    assert names(game.position.waste) == "AH 3C AD"


def test_undo_and_redo_of_a_correction_keep_what_was_fixed_since(played):
    entries = ["n", "d", "AH 3C AD", "waste shows TH", "fix KD KH", "undo"]
    for more, made in (([], "draw"), (["redo"], "draw draw")):
        game, _ = played(OPENING, *entries, *more)
        assert (moves(game), names(game.position.columns[4].up)) == (made, "KH")


def test_a_missed_redeal_does_not_settle_the_depth(played):
    game, _ = played(f"{OPENING}; waste: 8D 4H 9S", "d", "QD JC 2D", "waste shows 4H")
    assert game.assumptions.depth_is_unknown and str(game.position.waste_top) == "4H"


def test_a_draws_cards_are_not_taken_for_a_columns(played):
    game, _ = played(
        "1: KC; 2: ? 8C; 3: ?x2 5S; 4: ?x3 7D; 5: ?x4 KD; 6: ?x5 AS; 7: ?x6 3S",
        "n",
        "auto",
        "KH",
        "undo",
        "d",
        "AH 3C AD",
        errors=1,
    )
    assert moves(game) == "AS-F"


def test_restart_undo_and_a_folders_summary_reach_the_earlier_parts(played, run):
    entries = ["7D", "9S", "d", "6S", "7: ?x5 3S"]
    game, _ = played(KNOWN, *entries, "restart")
    assert (game.record.earlier, moves(game), game.position.face_down) == ((), "", 21)
    game, _ = played(KNOWN, *entries)
    assert sum(run("replay", ".", "--json").json["grades"].values()) == 3
    assert moves(one_back(game)) == "7D-2 draw 6S-2"
