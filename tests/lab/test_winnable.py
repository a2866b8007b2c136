from itertools import islice

import pytest

import advisor
from advisor import Conditions, Player, Rules, deal, solve, winnable_deals


@pytest.mark.parametrize("rules", [Rules(), Rules(draw=1, redeals=2, takeback=False)], ids=str)
def test_the_deals_can_be_won_and_each_level_is_a_part_of_the_list(rules):
    listed = list(islice(winnable_deals(rules=rules), 20))
    assert all(deal(one.number, rules).after(solve(deal(one.number, rules)).line).won for one in listed)
    for level in ("easy", "medium", "hard"):
        part = [one for one in listed if one.level == level]
        assert part and part == list(islice(winnable_deals(level, rules), len(part)))


def test_the_levels_hold_for_another_player():
    def wins(level):
        games = (
            advisor.play_deal(one.number, Player("think"), Conditions()) for one in islice(winnable_deals(level), 12)
        )
        return sum(list(game.stages())[-1].position.won for game in games)

    assert wins("easy") >= wins("hard") + 5


def test_the_command_gives_the_librarys_list(run):
    reply = run("deals", "hard", "--count", "3", "--first", "100", "--draw", "1", "--json").json
    assert reply["deals"] == [one.to_json() for one in islice(winnable_deals("hard", Rules(1), first=100), 3)]


def test_play_deals_one_and_says_how_to_share_it(run, monkeypatch):
    monkeypatch.setattr("advisor.advice.solve.winnable.randrange", lambda first, last: 100)
    number = next(winnable_deals("hard", Rules(1), first=100)).number
    assert f"advisor play deal:{number} --draw 1" in run("play", "--winnable", "hard", "--draw", "1", "--tips").out
    done = run("play", "--winnable", "deal:7")
    assert done.code == 2 and "easy" in done.err
