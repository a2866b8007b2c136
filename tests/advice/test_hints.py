from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import advisor
from advisor import Rules, deal, hint, parse_position
from tests.helpers import HOUSE_RULES, OPENING, can_reach, mid_game, names, play, shuffle_face_down, small_position

SEEDS = st.integers(0, 10**6)
STOCKS = st.sampled_from(["known", "learned", "forgotten"])
TWO_HIDDEN = "foundations: TC TD TH TS; 1: KC; 2: KD QC; 3: KH QS; 4: KS QD; 5: ? ? JH; 6: JC; 7: JD"


def check_suggestions(advice):
    for suggestion in advice.suggestions:
        position = advice.position
        for move in suggestion.line[:-1]:
            assert not position.shows_new_card(move)
            position = position.play(move)
        assert suggestion.line[-1] in position.legal_moves()
        assert all(tip.reason and 1 <= tip.tip <= 9 for tip in suggestion.tips)
    ranks = [s.score if s.win_chance is None else s.win_chance for s in advice.suggestions]
    assert ranks == sorted(ranks, reverse=True)
    assert bool(ranks) == (advice.status == "playable")


@pytest.mark.parametrize("think", [False, True])
@settings(max_examples=40)
@given(seed=SEEDS, rules=st.sampled_from(HOUSE_RULES), stock=STOCKS)
def test_advice_is_legal_ranked_and_blind_to_face_down_cards(think, seed, rules, stock):
    position = mid_game(seed, rules, stock)
    advice = hint(position, think=think)
    check_suggestions(advice)
    assert len({s.first_card_move for s in advice.suggestions}) == len(advice.suggestions)
    assert replace(hint(shuffle_face_down(position, seed), think=think), position=position) == advice


@pytest.mark.parametrize("think", [False, True])
@settings(max_examples=40)
@given(seed=SEEDS, rules=st.sampled_from(HOUSE_RULES), stock=STOCKS, late=st.booleans())
def test_every_legal_move_can_be_ranked(think, seed, rules, stock, late):
    position = small_position(seed, rules, 6 + seed % 14) if late else mid_game(seed, rules, stock)
    advice = hint(position, every_move=True, think=think)
    check_suggestions(advice)
    if advice.status == "playable":
        assert sorted(str(s.line[0]) for s in advice.suggestions) == sorted(map(str, position.legal_moves()))
        assert advice.suggestions[0] == hint(position, think=think).suggestions[0]


@pytest.mark.parametrize("rules", HOUSE_RULES, ids=str)
def test_dead_agrees_with_a_search_of_every_move(rules):
    statuses = []
    for seed in range(120):
        position = small_position(seed, rules, 8 + seed % 10)
        alive = can_reach(position, lambda after, start=position: after.won or after.face_down < start.face_down)
        statuses.append(hint(position, top=1).status)
        assert statuses[-1] == ("playable" if alive else "dead"), str(position)
    assert {"playable", "dead"} == set(statuses)


def test_nothing_is_proved_about_cards_not_seen():
    table = "foundations: TC TD TH TS; 1:; 2:; 3:; 4:; 5:; 6:; 7: ?x5 QH; "
    dead = hint(parse_position(table + "stock: JS JH QS JD JC QC"))
    assert (dead.status, dead.suggestions) == ("dead", ())
    assert "Q♥" in dead.notes[0]
    assert hint(parse_position(table + "stock: ?x6")).status == "playable"
    assert hint(parse_position(table + "redeals: 0; waste: ?x6")).status == "stuck"


def test_an_open_endgame_is_taken_to_the_win():
    position = parse_position(
        "foundations: 9C 9D 9H 9S; 1: KC QD JC TD; 2: KD QC JD TC; 3: KH; 4: KS; 5:; 6:; 7:; "
        "waste: JH TS; stock: TH QS JS QH"
    )
    assert play(position, hint(position).suggestions[0].line).won
    best = hint(position, think=True).suggestions[0]
    assert (best.win_chance, best.basis) == (1, "proved")
    assert hint(play(position, best.line)).status == "won"


def test_a_look_at_the_stock_is_offered_only_when_it_is_free():
    def offered(extra):
        return any("costs nothing" in note for note in hint(parse_position(OPENING + extra)).notes)

    assert [offered(extra) for extra in ("", "; waste: ? ? 2H", "; waste: ? 2H", "; redeals: 2")] == [1, 1, 0, 0]


@pytest.mark.parametrize(("think", "games"), [(False, 12), (True, 3)])
@pytest.mark.parametrize("draw", [3, 1])
def test_asking_after_every_move_never_goes_in_circles(think, games, draw):
    for number in range(101, 101 + games):
        position, seen = deal(number, Rules(draw)), set()
        while suggestions := hint(position, top=1, think=think).suggestions:
            assert position not in seen
            seen.add(position)
            position = position.play(suggestions[0].line[0])


def test_think_owns_up_to_untrained_rules():
    advice = hint(deal(2, Rules(redeals=2)), think=True)
    assert any("not trained" in note for note in advice.notes)
    assert {(s.basis, round(s.win_chance * 20, 6) % 1) for s in advice.suggestions} == {("rough", 0)}


def test_think_says_when_it_overrules_the_tips():
    overruled = 0
    for position in map(deal, range(1, 30)):
        advice = hint(position, think=True)
        differs = advice.card_to_move != hint(position).card_to_move
        overruled += differs
        assert any("overrules" in note for note in advice.notes) >= differs
    assert overruled


def test_think_proves_a_win_whichever_card_turns_up():
    best = hint(parse_position(TWO_HIDDEN), think=True).suggestions[0]
    assert (best.win_chance, best.basis) == (1, "proved")


def test_more_time_still_gives_sound_advice():
    check_suggestions(hint(deal(9), seconds=0.3))


def test_why_compares_a_legal_move_and_refuses_another():
    assert names(hint(parse_position(OPENING), why="draw").compared.line) == "draw"
    with pytest.raises(advisor.IllegalMoveError):
        hint(parse_position(OPENING), why="JH-1")
