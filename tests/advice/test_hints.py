import re
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import advisor
from advisor import DRAW, Card, CardMove, Rules, deal, hint, parse_position
from advisor.engine.net.lookahead import Lookahead
from tests.helpers import (
    HOUSE_RULES,
    OPENING,
    STOCKS,
    can_reach,
    mid_game,
    names,
    play,
    shuffle_face_down,
    small_position,
    ticking,
)

SEEDS = st.integers(0, 10**6)
TWO_HIDDEN = "foundations: TC TD TH TS; 1: KC; 2: KD QC; 3: KH QS; 4: KS QD; 5: ? ? JH; 6: JC; 7: JD"


def check_suggestions(advice):
    for suggestion in advice.suggestions:
        position = advice.position
        for move in suggestion.line[:-1]:
            assert not position.shows_new_card(move)
            position = position.play(move)
        assert suggestion.line[-1] in position.legal_moves()
        assert all(tip.reason and 1 <= tip.tip <= 9 for tip in suggestion.tips)
        assert sum((step.moves for step in suggestion.steps), ()) == suggestion.line
        assert 0 < len(suggestion.purpose.split()) <= 40
        assert set(suggestion.deciding) <= set(suggestion.tips) and len(suggestion.deciding) <= 2
    ranks = [s.score if s.win_chance is None else s.win_chance for s in advice.suggestions]
    for place, suggestion in enumerate(advice.suggestions):
        assert bool(suggestion.ranked_lower) == (ranks[place] > min(ranks[: place + 1]))
    assert bool(ranks) == (advice.status == "playable")
    assert (0 < len((advice.because or "").split()) <= 40) == (len(ranks) > 1)


@pytest.mark.parametrize("think", [False, True])
@settings(max_examples=40)
@given(seed=SEEDS, rules=st.sampled_from(HOUSE_RULES), stock=st.sampled_from(STOCKS))
def test_advice_is_legal_ranked_and_blind_to_face_down_cards(think, seed, rules, stock):
    position = mid_game(seed, rules, stock)
    advice = hint(position, think=think)
    check_suggestions(advice)
    assert len({s.first_card_move for s in advice.suggestions}) == len(advice.suggestions)
    assert replace(hint(shuffle_face_down(position, seed), think=think), position=position) == advice


@pytest.mark.parametrize("think", [False, True])
@settings(max_examples=40)
@given(seed=SEEDS, rules=st.sampled_from(HOUSE_RULES), stock=st.sampled_from(STOCKS), late=st.booleans())
def test_every_legal_move_can_be_ranked(think, seed, rules, stock, late):
    position = small_position(seed, rules, 6 + seed % 14) if late else mid_game(seed, rules, stock)
    advice = hint(position, every_move=True, think=think)
    check_suggestions(advice)
    if advice.status == "playable":
        assert sorted(str(s.line[0]) for s in advice.suggestions) == sorted(map(str, position.legal_moves()))
        assert advice.suggestions[0].line == hint(position, think=think).suggestions[0].line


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
        advice = hint(parse_position(OPENING + extra))
        return any("costs nothing" in text for text in (*advice.notes, *(line.purpose for line in advice.suggestions)))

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


def test_a_limit_on_redeals_lowers_the_chance():
    none, two, free = (hint(deal(2, Rules(redeals=left)), think=True).suggestions[0] for left in (0, 2, None))
    assert none.win_chance < two.win_chance < free.win_chance


def test_think_says_when_it_overrules_the_tips():
    overruled = 0
    for position in (mid_game(seed, Rules()) for seed in range(40, 80)):
        if not (advice := hint(position, think=True)).suggestions:
            continue
        theirs = hint(position, think=True, why=hint(position).suggestions[0].first_card_move).compared
        differs = advice.suggestions[0].win_chance - theirs.win_chance >= 0.045
        overruled += differs
        assert any("tips" in note and "would play" in note for note in advice.notes) >= differs
        assert not re.search(r"\b0(\.0)? more in 100", " ".join([advice.because or "", *advice.notes]))
    assert overruled


def test_think_proves_a_win_whichever_card_turns_up():
    best = hint(parse_position(TWO_HIDDEN), think=True).suggestions[0]
    assert (best.win_chance, best.basis) == (1, "proved")


def test_more_time_buys_a_deeper_look_and_no_more_than_it_pays_for(monkeypatch):
    depths, refine = [], Lookahead._refine

    def noting(ahead, lines, contenders, depth):
        refine(ahead, lines, contenders, depth)
        depths.append(depth)

    monkeypatch.setattr(Lookahead, "_refine", noting)
    for seconds, finished in ((None, [1]), (1, [1]), (400, [1, 2])):
        depths.clear()
        monkeypatch.setattr("advisor.engine.net.lookahead.time", ticking())
        check_suggestions(hint(deal(6), think=True, seconds=seconds))
        assert depths == finished


def test_why_compares_a_legal_move_and_refuses_another():
    assert names(hint(parse_position(OPENING), why="draw").compared.line) == "draw"
    with pytest.raises(advisor.IllegalMoveError):
        hint(parse_position(OPENING), why="JH-1")


def test_why_takes_a_card_that_is_still_in_the_stock():
    advice = hint(deal(12), why="6D-6")
    assert advice.compared.first_card_move == CardMove(Card(6, "D"), 6) and advice.compared.line[0] == DRAW
    assert advice.comparison
    with pytest.raises(advisor.IllegalMoveError, match="does not bring"):
        hint(deal(12), why="AD-F")


def test_a_hint_leads_with_its_purpose_and_names_the_card_to_draw_to():
    best = hint(deal(12)).suggestions[0]
    assert best.purpose == "Turn a card in column 5, by making a place for 9♣."
    assert [step.words for step in best.steps] == [
        "Draw until 6♠ shows (5 times).",
        "6♠ on to 7♥, which uncovers 10♥.",
        "10♥ on to J♠, to make a place for 9♣.",
        "9♣ on to 10♥. A card turns up.",
    ]


@pytest.mark.parametrize("think", [False, True])
@settings(max_examples=30)
@given(seed=SEEDS, draw=st.sampled_from([3, 1]))
def test_no_line_has_a_spare_move(think, seed, draw):
    view = mid_game(seed, Rules(draw)).hide_face_down()
    for line in (suggestion.line for suggestion in hint(view, think=think).suggestions):
        for spare in range(len(line)):
            with suppress(advisor.IllegalMoveError):
                assert view.after(line[:spare] + line[spare + 1 :]) != view.after(line)


def test_a_waste_card_that_goes_up_does_not_wait_for_a_lap():
    position = parse_position(
        "draw: 1; foundations: AC AD; 1:; 2: ? 6H; 3: ? ? JS; 4: ? ? ? 5D; 5: ?x4 4S 3D 2S; 6: ?x4 2H; 7: ?x6 6S; "
        "waste: TH KD TS 3C AH; stock: 8S QC 6D 5S 4H 2C 5C QS 4D 8D TC QH 3S 4C JD 9C KS"
    )
    assert str(hint(position).suggestions[0].line[0]) == "AH-F"


def test_an_alternative_is_not_the_best_line_and_a_move_that_can_wait():
    position = parse_position(
        "draw: 1; foundations: AC AD 2H AS; 1:; 2: KC; 3: 3H; 4: ?x3 8H; 5: ?x4 TS 9D 8C 7D 6C 5H; 6: ?x5 8D; "
        "7: ?x4 TC; waste: JC 6H 2S 2C 5D 7S 5S QH JS; stock: JD KD QD 3D KH 4S 4D 4H QS 7C JH"
    )
    best, *others = (suggestion.line for suggestion in hint(position).suggestions)
    assert best not in [line[1:] for line in others]


@settings(max_examples=25)
@given(seed=SEEDS, stock=st.sampled_from(STOCKS))
def test_lines_that_end_alike_have_one_chance(seed, stock):
    view, chances = mid_game(seed, Rules(), stock).hide_face_down(), {}
    for line in hint(view, think=True, every_move=True).suggestions:
        assert chances.setdefault(view.after(line.line).outcome(), line.win_chance) == line.win_chance


@pytest.mark.parametrize("hidden", ["waste: ? QH; stock: KH", "stock: JH QH ?", "waste: KH JH ?; stock:"])
def test_a_single_unknown_card_is_deduced_wherever_it_lies(hidden):
    position = parse_position("draw: 1; foundations: KC KD TH KS; 1:; 2:; 3:; 4:; 5:; 6:; 7:; " + hidden)
    best = hint(position, think=True).suggestions[0]
    assert (best.win_chance, best.basis) == (1, "proved")


def test_a_way_that_the_usual_search_misses_is_still_found():
    position = parse_position(
        "draw: 1; redeals: 6; 1:; 2:; 3: KH QS JD TC 9D 8S 7D 6S 5D 4S 3H 2S AD; 4:; 5:; 6:; "
        "7: ?x5 TS 9H 8C 7H 6C 5H 4C 3D 2C AH; waste: 5S; "
        "stock: QD AS 3C 6H 4D TH QH 9C 5C AC 4H 3S 8H 6D 7S 8D QC 2D 9S JC 7C 2H KS"
    )
    *way, last = hint(position, top=1).suggestions[0].line
    assert position.after(way).turns_card(last)


def test_a_game_is_dead_if_its_unknown_stock_cards_can_never_surface():
    table = "1: 3D; 2: ? 5H; 3: ?x2 7D; 4: ?x3 9H; 5: ?x4 JD; 6: ?x5 KH; 7: ?x6 2H; stock: "
    tops = "? ? 4D ? ? 6H ? ? 8D ? ? TH ? ? QD ? ? 3H ? ? 7H "
    assert [hint(parse_position(table + tops + end)).status for end in ("? ? 9D", "? 9D ?")] == ["dead", "playable"]


def test_a_card_that_the_quickest_order_lets_go_straight_up_does_so():
    position = parse_position(
        "foundations: 4D 2H 3S; 1: KH QS JH TS 9H 8C; 2: TH; 3: QC JD TC 9D 8S; 4: ? 7S 6D 5S 4H; "
        "5: KC QH JC TD 9C 8H; 6: ? 7D 6C 5D 4C 3H; 7: ? ? QD; waste: 9S 5H 3C 6H 5C 7C KS; stock: 8D 2C 4S AC"
    )
    with_long_lines = advisor.load_weights().without_weights(["each_move"])
    lines = [names(suggestion.line) for suggestion in hint(position, weights=with_long_lines).suggestions]
    assert any("2C-F" in line for line in lines) and not any("2C-6 2C-F" in line for line in lines)


def test_a_card_that_would_have_to_hop_waits_for_its_last_place():
    position = parse_position(
        "foundations: 3C 2D 2H 2S; 1: KH; 2: TS 9D 8S 7D 6C 5H; 3: 5D 4S; 4: QD JS TH 9C 8H 7S 6D 5C 4H; 5: 6H 5S; "
        "6: ?x3 6S; 7: ?x3 7C; waste: QH TC 3D JH 3S 9H KD JC; stock: QS KS JD 7H KC 9S 3H"
    )
    moves = [names(suggestion.line).count("5D-") for suggestion in hint(position).suggestions]
    assert max(moves) <= 1


@pytest.mark.parametrize(
    ("position", "beside_the_point"),
    [
        # Both black twos go straight up, so they need no red three.
        ("foundations: AC 2D AS; 1: 9C; 2: ? 4H; 3: ? ? 8D; 4: ? KC; 5: ? 6S; 6: ?x5 KH; 7: ?x6 4S 3D", "2♣"),
        # J♦ still has Q♣.
        ("1: KC; 2: ? KH QS; 3: ? ? 3D; 4: ?x3 JH; 5: ?x4 KS; 6: ?x5 3H; 7: ?x5 QC", "J♦"),
        # The king takes the queen that made room for it.
        ("1: QD; 2: ? KC; 3: ? ? 5S; 4: ?x3 9H; 5: ?x4 2C; 6: ?x5 9C; 7: ?x6 JD", "queen"),
        # Either line leaves the other's move, and both piles are as deep.
        ("1: KC; 2: ? 9D; 3: ? ? 2C; 4: ?x3 5D; 5: ?x4 4C; 6: ?x4 8S; 7: ?x6 KD QS", "another card|Deepest"),
    ],
)
def test_a_reason_that_misses_the_point_is_not_shown(position, beside_the_point):
    advice = hint(parse_position(position))
    shown = [f"{tip.lesson} {tip.reason}" for line in advice.suggestions for tip in line.deciding]
    assert not re.search(beside_the_point, " ".join([*shown, *(held.reason for held in advice.held_back)]))


def test_a_card_that_can_go_up_does_not_hop_out_of_the_way_first():
    position = parse_position(
        "foundations: 4C 3D 5H 4S; 1: KD QC JD TC 9H; 2: 7H 6S; 3: KC QD JS TH 9S 8H 7C 6H 5C; "
        "4: KS QH JC TD 9C 8D 7S 6D; 5: KH QS JH; 6: 5S; 7: ? 7D 6C; waste: ?; stock: ?x4"
    )
    assert names(hint(position, weights="textbook").suggestions[0].line).count("5C-") == 1


def test_think_puts_the_shortest_proof_first():
    position = parse_position(
        "draw: 1; foundations: 4C 3D 8H TS; 1: QC JH TC 9D; 2: ? QH JS TH 9C 8D; 3:; 4: KH QS; 5: 8C 7D 6C 5D; 6: 4D; "
        "7: ? KS QD JC TD; waste: 6D; stock: 9H 5C JD KD"
    )
    best = hint(position, think=True).suggestions[0]
    assert (names(best.line), best.basis, best.win_chance) == ("KS-3", "proved", 1)


def test_a_deduced_card_is_named_and_the_position_stays_as_typed():
    position = parse_position("foundations: TC KD KH KS; 1: KC; 2: QC; 3:; 4:; 5:; 6:; 7:; waste:; stock: ?")
    advice = hint(position, why="JC-F")
    assert advice.position == position and advice.compared and "must be J♣" in advice.notes[0]


def test_emptying_a_column_is_not_the_same_position():
    position = parse_position(
        "draw: 1; foundations: AC; 1: 5D; 2: ? TD; 3: ? ? 6C; 4: ?x3 6S; 5: ?x3 7C; 6: ?x5 JC; 7: ?x6 TS"
    )
    assert position.play(CardMove(Card(5, "D"), 4)).outcome() != position.outcome()
    assert "same position" not in hint(position, why="5D-4").comparison


def test_a_waste_card_that_drawing_buries_is_not_said_to_wait():
    advice = hint(
        "foundations: 2D AH; 1: KH; 2: ? 3S; 3: ? ? 6H; 4: ? ? ? 2C; 5: ?x4 8S 7H 6S; 6: ? ? 6C; 7: ?x6 9C 8H; "
        "waste: 4C TH TC QC 9H 5H 8C 4S JC 3D AS; stock: ?x10"
    )
    assert "covers the card again" in advice.because


def test_a_line_put_lower_for_its_draws_has_more_of_them():
    def draws(suggestion):
        return sum(not isinstance(move, CardMove) for move in suggestion.line)

    hints = [hint(mid_game(seed, Rules())).suggestions for seed in range(60)]
    lower = [
        (line, lines[:at]) for lines in hints for at, line in enumerate(lines) if "draws." in str(line.ranked_lower)
    ]
    assert lower and all(draws(line) > min(map(draws, above)) for line, above in lower)


def test_late_in_a_game_a_few_points_are_not_worth_many_moves():
    position = parse_position(
        "foundations: AC 2H 3S; 1: KD QS JD TS 9H 8S 7D 6C; 2: KC QD JS TH 9S 8D 7S 6D; 3: ? KH; 4: 4C 3H; 5: ? ? 5C; "
        "6: ? ? ? 7C; 7: ? ? ? 9D 8C 7H 6S 5D 4S; waste: 2C QC; stock: 9C TD JC TC 8H 5S 2D 5H"
    )
    first, second = hint(position, top=2).suggestions
    assert len(first.line) < len(second.line) and first.score < second.score
    assert "late in the game" in second.ranked_lower
