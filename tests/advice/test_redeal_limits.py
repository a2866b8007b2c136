"""Advice where redeals are limited, and in play for score."""

import pytest

import advisor
from advisor import DRAW, REDEAL, CardMove, Conditions, Player, Rules
from advisor.advice.hint.adviser import Adviser, HintRequest
from advisor.lab.playing import play_game
from tests.helpers import FIXTURES, OPENING, STOCKS, mid_game, reachable

VEGAS, ONE_PASS, AISLERIOT = Rules(3, 2), Rules(1, 0), Rules(1, 2)
# No card can be turned, but the aces and a two can still go up.
DEAD = (
    "redeals: 0; foundations: AS; 1: KS; 2: [QS] 5D; 3: [QC QH] 5H; 4: [JS JC JH] 9D; 5: [TS TC TH TD] 9H; "
    "6: [8S 8C 8H 8D 7S] KC; 7: [7C 7H 7D 6S 6C 6H] KH; "
    "waste: 9S 9C KD QD JD 5S 5C 4S 4C 4H 4D 3S 3C 3H 3D 6D 2H 2D AH AD 2C AC 2S; stock:"
)


@pytest.mark.parametrize("rules", [VEGAS, ONE_PASS, AISLERIOT], ids=str)
def test_the_tips_end_a_line_at_a_draw_and_never_draw_past_a_card_with_a_move(rules):
    adviser, drawing = Adviser(), 0
    for position in (mid_game(seed, rules) for seed in range(60)):
        for line in adviser.planner(rules).plan(position).lines:
            clicks = [move for move in line if not isinstance(move, CardMove)]
            assert len(clicks) in (0, len(line))
            tops = [position.after(clicks[:made]).waste_top for made in range(1, len(clicks))]
            assert not [top for top in tops if top and top != position.waste_top and position.places_for(top)]
            drawing += len(clicks) > 1
    assert drawing


@pytest.mark.parametrize("rules", [VEGAS, ONE_PASS, Rules(3, 5, False), Rules(), Rules(1)], ids=str)
@pytest.mark.parametrize("think", [False, True])
def test_asking_after_every_move_never_goes_in_circles_and_leaves_no_card_to_send_home(rules, think):
    adviser = Adviser(goal="score")
    for number in range(1, 5):
        views = []

        def one_move(view, views=views):
            assert view not in views
            views.append(view)
            return [best.line[0] for best in adviser.hint(view, HintRequest(top=1, think=think)).suggestions]

        _, end = play_game(number, Conditions(rules, STOCKS[number % 2], "score"), one_move)
        if not end.won:
            assert not any(isinstance(move, CardMove) and not move.column for move in end.legal_moves())


def test_a_dead_game_gets_advice_while_another_card_can_go_home():
    position = advisor.parse_position(DEAD)
    assert advisor.hint(position).status == "dead"
    most = max(sum(other.foundations) for other in reachable(position.hide_face_down()))
    for think in (False, True):
        advice = advisor.hint(position, goal="score", think=think)
        best = advice.suggestions[0]
        assert sum(position.after(best.line).foundations) == most > 1
        assert best.purpose == f"Send {most - 1} more cards home."
        assert best.expected_home == (most if think else None)
        assert advisor.hint(position.after(best.line), goal="score", think=think).status == "dead"


@pytest.mark.parametrize("rules", [VEGAS, ONE_PASS, Rules(1, 2, False), Rules()], ids=str)
@pytest.mark.parametrize("stock", STOCKS)
def test_bench_scores_what_following_the_hints_scores(rules, stock):
    conditions = Conditions(rules, stock, "score")
    records = [advisor.play_deal(number, Player(), conditions) for number in range(1, 13)]
    homes = [sum(list(record.stages())[-1].position.foundations) for record in records]
    assert list(advisor.bench(games=12, conditions=conditions).cards_home) == homes


def test_a_redeal_is_told_with_the_passes_that_are_left():
    position = advisor.deal(2, Rules(3, 1)).after([DRAW] * 8)
    steps = advisor.hint(position, why=REDEAL).compared.steps
    assert "That starts the last pass." in steps[0].words


def test_vegas_sets_the_rules_by_the_draw_and_shows_money(run):
    assert "redeals: 2" in run("hint", OPENING, "--vegas", "--json").json["position"]
    assert "redeals: 0" in run("hint", f"draw: 1; {OPENING}", "--vegas", "--json").json["position"]
    assert "redeals: 1" in run("hint", OPENING, "--vegas", "--redeals", "1", "--json").json["position"]
    home = run("hint", OPENING, "--vegas", "--think", "--json").json["suggestions"][0]["expected_home"]
    dollars = round(5 * home - 52)
    assert (
        f"{home:.1f} cards home, {'-' if dollars < 0 else '+'}${abs(dollars)}"
        in run("hint", OPENING, "--vegas", "--think", "--points").words
    )
    result = run("bench", "--vegas", "--games", "50", "--json").json
    assert (result["goal"], result["redeals"], result["money"]) == ("score", 2, 5 * result["mean_cards_home"] - 52)
    assert run("hint", OPENING, "--vegas", "--goal", "win").code == 2


def test_a_vegas_game_is_resumed_and_reviewed_as_one(run):
    run("play", "deal:3", "--vegas", "--save", "game.txt", stdin="d\n" * 9 + "quit\nn\n")
    assert "Cards home: 0, which is -$52." in run("play", "game.txt", stdin="quit\nn\n").out
    review = run("replay", "game.txt", "--json").json
    assert review["goal"] == "score"
    assert review["start_home"] + review["luck"] - review["loss"] == pytest.approx(review["final_home"], abs=0.03)
    assert review["loss"] > 1 and all(0 <= move["win_chance"] <= 1 for move in review["moves"])
    assert "In Vegas, that is -$52." in run("replay", "game.txt", "--html", "page.html").words
    assert run("replay", "game.txt", "--goal", "win", "--json").json["goal"] == "win"


@pytest.mark.parametrize("goal", ["win", "score"])
def test_the_engines_own_game_has_no_poor_move(goal):
    for number in (1, 2):
        record = advisor.play_deal(number, Player("think"), Conditions(VEGAS, "learned", goal))
        assert not advisor.review(record, with_hindsight=False).costliest


def test_comparing_and_tuning_count_cards_in_play_for_score():
    conditions = Conditions(VEGAS, "learned", "score")
    result = advisor.compare(Player(), Player("random"), games=100, conditions=conditions)
    assert result.lead.value == pytest.approx(result.first.mean_cards_home - result.second.mean_cards_home)
    assert result.to_json()["better"] == "default"
    tuning = advisor.tune("textbook", games=2500, test_games=50, conditions=conditions)
    assert {stock for (stock, _), _, _ in tuning.changes} == {"few_redeals"}
    assert tuning.to_json()["home_after"] == tuning.test.first.mean_cards_home


def test_a_net_for_other_rules_gives_way_to_the_shipped_one_and_says_so():
    position = advisor.deal(1, VEGAS)
    advice = advisor.hint(position, net=FIXTURES / "net-1.npz")
    assert advice.suggestions == advisor.hint(position, think=True).suggestions
    assert any("the shipped one is used" in note for note in advice.notes)


def test_more_redeals_than_can_be_used_are_as_good_as_free():
    free, many = (advisor.hint(advisor.deal(3, Rules(3, redeals)), think=True) for redeals in (None, 999))
    assert many.suggestions[0].win_chance == free.suggestions[0].win_chance


@pytest.mark.parametrize("think", [False, True])
def test_a_proved_win_is_played_out_under_a_limit(think):
    position = advisor.parse_position(
        "redeals: 0; foundations: AC 3D 3H 4S; 1: KS QH JC TD 9C; 2: KH QC; 3:; 4: KD QS JD TC 9D 8S 7H 6S 5H 4C; "
        "5: 6C; 6: [KC] JS TH 9S 8D 7S 6H 5S 4D 3C; 7: TS; waste: JH 5D; stock: 7D 6D 8C 7C QD 8H 9H 5C 4H 2C"
    )
    for _ in range(100):
        if suggestions := advisor.hint(position, top=1, think=think).suggestions:
            position = position.play(suggestions[0].line[0])
    assert position.won


@pytest.mark.parametrize(
    "position",
    [
        "draw: 1; redeals: 1; foundations: 5C 7D 6S; 1: KD QS JH TC 9D 8C; 2: 8S 7H 6C 5H; 3: KS QH JS TH; "
        "4: [AH QD 9H] JC TD 9C 8D 7S 6H; 5:; 6: KH QC JD TS; 7:; waste: 4H 7C 8H 9S KC 3H 2H; stock:",
        "redeals: 0; foundations: AC 4D AH 2S; 1: KC QD JS TD 9S 8H 7C 6D 5C; 2: KD QC JH TC 9H 8C 7H 6C 5H 4C; 4: KH; "
        "3: TS 9D 8S 7D 6S 5D 4S 3H 2C; 5: QS; 6: [JD 5S] QH JC TH 9C 8D 7S 6H; 7: 2H; waste: 4H KS 3S 3C; stock:",
    ],
)
def test_proved_wins_with_a_few_cards_down_do_not_go_in_circles(position):
    position, seen = advisor.parse_position(position), set()
    while suggestions := advisor.hint(position, top=1, think=True).suggestions:
        assert position not in seen and suggestions[0].basis == "proved"
        seen.add(position)
        position = position.play(suggestions[0].line[0])
    assert position.won
