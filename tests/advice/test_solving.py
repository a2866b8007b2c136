"""Best scores, proofs from a few cards, and partly known deals."""

from collections import Counter
from itertools import permutations
from random import Random

import pytest

import advisor
from advisor import Rules, deal, solve, solve_partly_known
from advisor.advice.solve.blockades import stuck_cards
from advisor.game.places import card_at, places_in, with_card
from tests.helpers import HOUSE_RULES, OPENING, can_reach, reachable, small_position

ONE_COLUMN = "1: 4D; 2: ? KH; 3: ? ? 4S; 4: [TH TD 8S] 9S; 5: ?x4 KS; 6: ?x5 3H; 7: ?x6 7D"
TWO_COLUMNS = "1: 4D; 2: ? KH; 3: ? ? 4S; 4: [TH 6C 8S] 9S; 5: [? TD 6S 2H] 5H; 6: ?x5 3H; 7: ?x6 7D"


def hiding(position, places):
    for place in places:
        position = with_card(position, place, None)
    return position


def hidden_places(position):
    """Face down, or in the stock."""
    sizes = [len(position.talon), *(len(column.down) for column in position.columns)]
    return [at for at in places_in(position) if len(position.waste) * (not at.column) <= at.depth < sizes[at.column]]


@pytest.mark.parametrize("rules", HOUSE_RULES[::3], ids=str)
def test_the_best_score_by_the_plain_rules(rules):
    lost = [at for seed in range(60) if solve(at := small_position(seed, rules, 11)).verdict == "unwinnable"][:5]
    for position in lost:
        best = solve(position, goal="score")
        assert best.most_home == sum(position.after(best.line).foundations) and best.most_home_is_proved
        assert best.most_home == max(sum(after.foundations) for after in reachable(position))
    assert lost


def test_a_best_score_that_is_cut_short_says_so():
    def interrupt(states):
        if states > 100_000:
            raise KeyboardInterrupt

    position = deal(6)
    best = solve(position, goal="score", progress=interrupt)
    assert (best.verdict, best.limit, best.most_home_is_proved) == ("unwinnable", "interrupted", False)
    assert best.most_home == sum(position.after(best.line).foundations) > 0
    assert solve(deal(5), goal="score").most_home == 52


def test_stuck_cards_never_move():
    sizes = Counter()
    for seed in range(2500):
        position = small_position(seed, Rules(draw=1), 13)
        if (stuck := stuck_cards(position)) and sizes[len(stuck)] < 4:
            sizes[len(stuck)] += 1
            places = {
                at: card for at in places_in(position) if (card := card_at(position, at)) in [s.card for s in stuck]
            }

            def has_moved(after, places=places):
                return any(at not in places_in(after) or card_at(after, at) != card for at, card in places.items())

            assert not can_reach(position, has_moved), str(position)
    assert sizes[1] and sizes[2]


def test_whole_deals_with_stuck_cards_are_lost():
    lost = [number for number in range(1, 400) if stuck_cards(deal(number))]
    assert lost and {solve(deal(number, Rules(draw=1))).verdict for number in lost} == {"unwinnable"}


@pytest.mark.parametrize(
    ("position", "words"),
    [
        (ONE_COLUMN, "9♠ lies on both red tens and on 8♠, so it can never move."),
        (TWO_COLUMNS, "5♥ can move only on to 6♣ or 6♠, or up after 2♥. 9♠ lies on 10♥, 6♣ and 8♠."),
    ],
)
def test_a_few_cards_prove_a_loss_with_the_rest_unknown(run, position, words):
    assert words in " ".join(run("solve", position).out.split())
    assert run("solve", position, "--json").json["verdict"] == "unwinnable"


@pytest.mark.parametrize("rules", [Rules(), Rules(draw=1, redeals=0), Rules(redeals=1, takeback=False)], ids=str)
def test_ways_are_counted_and_the_opening_needs_no_unknown_card(rules):
    verdicts = set()
    for seed in range(40):
        known = small_position(seed, rules, 18)
        places = Random(seed).sample(hidden_places(known), 3)
        position, ways = hiding(known, places), []
        for cards in permutations(position.unknown_cards):
            ways.append(position)
            for place, card in zip(places, cards, strict=True):
                ways[-1] = with_card(ways[-1], place, card)
        won = [way for way in ways if solve(way, with_line=False).verdict == "winnable"]
        solution = solve_partly_known(position)
        assert solution.verdict == {0: "unwinnable", 6: "winnable"}.get(len(won), "unknown")
        assert (solution.ways.won, solution.ways.sampled, solution.line) == (len(won), False, ())
        verdicts.add(solution.verdict)
        if won:
            kept = [way for way in won if solve(way.after(solution.opening)).verdict == "winnable"]
            before, last = position.after(solution.opening[:-1]), solution.opening[-1]
            assert before.turns_card(last) or (str(last) == "draw" and None in before.stock[: rules.draw])
            assert len(kept) == solution.ways.kept > 0 and solution.ways.find_out in places
        if solution.ways.tells:
            cards = [
                [card_at(way, solution.ways.find_out) for way in won].count(card) for card in position.unknown_cards
            ]
            assert len(set(cards)) > 1
            verdicts.add("with a telling card")
    assert len(verdicts) == 4


def test_many_ways_are_sampled_and_prove_nothing(run):
    reply = run("solve", str(hiding(deal(5), hidden_places(deal(5))[:9])), "--json").json
    assert (reply["verdict"], reply["ways"]["sampled"], reply["ways"]["tried"]) == ("unknown", True, 200)
    assert reply["opening"] and reply["line"] == []


def test_a_deal_whose_unknown_cards_cannot_be_reached_is_lost():
    # 10♦ goes up and J♥ turns, but nothing moves after that.
    position = "foundations: 9C 9D 9H 9S; 1:; 2:; 3:; 4:; 5: [? ? JH] TD; 6: ?x5 QD; 7: ?x5 QH; stock:"
    solution = solve_partly_known(position)
    assert (solution.verdict, solution.ways.tried) == ("unwinnable", 0)
    assert solve_partly_known(position.replace("JH", "JS")).ways.tried == 200


def test_questions_that_need_every_card_say_so(run):
    for option in (["--shortest"], ["--within", "90"], ["--goal", "score"]):
        done = run("solve", OPENING, *option)
        assert done.code == 2 and "45 are unknown" in " ".join(done.err.split())
    with pytest.raises(advisor.UnknownCardsError):
        solve(OPENING)


def test_an_option_that_the_source_overrules_is_named(run):
    for command in ("hint", "solve"):
        words = run(command, f"draw: 3; redeals: 2; {ONE_COLUMN}", "--draw", "1", "--redeals", "2").words
        assert "--draw was not used" in words and "--redeals was not used" not in words


@pytest.mark.parametrize(("number", "fewest_known"), [(79, 119), (58, 118)])
def test_a_plain_win_with_draw_1_needs_no_extra_passes(number, fewest_known):
    assert len(solve(deal(number, Rules(draw=1))).line) <= 1.15 * fewest_known
