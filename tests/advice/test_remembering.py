"""Advice for a player who has seen some face-down cards, and only those."""

import re
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import advisor
from advisor import Column, Conditions, Player, Rules, Session
from advisor.advice.hint.adviser import Adviser, HintRequest
from advisor.game.cards import DECK
from advisor.session import Guide, MakeMoves, NameCards, Redo, Restart, Undo
from tests.helpers import OPENING, names, small_position

RIGHT_KING = (
    "foundations: 7C 8D 8H 8S; 1: JS TD; 2:; 3: [9D 8C] KS; 4: [TH] KH; 5: [KD QH] TC; 6: [9H JC QC 9S] JH; "
    "7: [QS 9C TS QD JD] KC"
)
LOST_AT_FIRST = 8
REMEMBER = HintRequest(top=1, remember=True)


def tried(number, tries=1, rules=Rules(), stock="known"):  # noqa: B008 - it is frozen
    return advisor.play_deal(number, Player("think"), Conditions(rules, stock, tries=tries))


def test_the_remembered_cards_choose_the_king():
    advice = advisor.hint(RIGHT_KING, remember=True)
    assert (advice.verdict, names(advice.suggestions[0].line)) == ("winnable", "KS-2")
    assert "8♣ lies under K♠." in advice.notes and advice.notes[0].startswith("A sure win")
    assert advisor.hint(RIGHT_KING, think=True).verdict is None
    other = advisor.hint(RIGHT_KING, remember=True, why="KC-2")
    assert "cannot be won after your line" in other.comparison


def test_a_numbered_deal_is_refused(run):
    done = run("hint", "deal:7", "--remember")
    assert done.code == 2 and "would peek" in done.err


@pytest.mark.parametrize("rules", [Rules(), Rules(1), Rules(3, 2), Rules(takeback=False)], ids=str)
def test_asking_after_every_move_keeps_each_verdict_and_never_goes_in_circles(rules):
    adviser, seen = Adviser(), set()
    for _ in range(3):
        position, met, verdicts = advisor.deal(LOST_AT_FIRST, rules), set(), set()
        while True:
            columns = (Column(tuple(c if c in seen else None for c in down), up) for down, up in position.columns)
            advice = adviser.hint(replace(position, columns=tuple(columns)), REMEMBER)
            assert position not in met
            met.add(position)
            verdicts.add(advice.verdict)
            if not advice.suggestions or not position.face_down:
                break
            line = advice.suggestions[0].line
            position = position.after(
                line[: next(n for n, move in enumerate(line, 1) if "-" in str(move) or n == len(line))]
            )
            seen.update(up[0] for _, up in position.columns if up)
        is_won = advice.verdict == "winnable"
        assert ("unwinnable" if is_won else "winnable") not in verdicts
        if is_won:
            return
    assert rules != Rules()


@settings(max_examples=6)
@given(seed=st.integers(0, 10**6), moves=st.integers(5, 60))
def test_cards_that_were_never_seen_change_no_advice(seed, moves):
    first = advisor.play_deal(seed)
    first = replace(first, moves=first.moves[:moves])
    *_, last = first.stages()
    hidden = [card for down, _ in last.position.columns for card in down]
    other = dict(zip(hidden, Random(seed).sample(hidden, len(hidden)), strict=True))
    columns = tuple(Column(tuple(other.get(card, card) for card in down), up) for down, up in first.start.columns)
    advice = []
    for record in (first, replace(first, start=replace(first.start, columns=columns))):
        session = Session(record)
        session.apply(Restart())
        advice.append(advisor.hint(session.record(), remember=True).to_json())
    assert advice[0] == advice[1]


@pytest.mark.parametrize("stock", ["known", "learned", "tops"])
def test_a_later_try_differs_and_its_review_says_how(stock):
    record = tried(LOST_AT_FIRST, 2, stock=stock)
    first, second = record.attempts
    assert first.moves != second.moves
    review = advisor.review(record, with_hindsight=False)
    assert review.change.remembered == 21 - review.change.face_down[0] and review.change.number
    assert stock != "known" or not [move for move in review.moves if move.is_poor]


def test_the_way_back_is_to_a_position_that_can_still_be_won():
    session = Session(advisor.load_record("one-blunder"))
    guide, made = Guide(session), len(session.view().moves)
    advice = guide.hint()
    assert advice.way_back.kind == "undo" and f"Undo {advice.way_back.moves} moves, to before" in advice.notes[-1]
    guide.go_back(advice.way_back)
    assert len(session.view().moves) == made - advice.way_back.moves
    assert advisor.solve(session.game.position, with_line=False).verdict == "winnable"
    session.apply(Redo())
    assert len(session.view().moves) == made


def test_a_deal_that_is_proved_lost_says_to_stop():
    stuck = "draw: 3; 1: KC; 2: ? 8C; 3: ?x2 7H; 4: ?x3 5D; 5: ?x4 KD; 6: ?x5 JH; 7: ?x6 3S"
    advice = Guide(Session(f"# [advisor: seen in 4: 2D 6C 6S]\n{stuck}\nmoves:")).hint()
    assert (advice.status, advice.verdict, advice.way_back.kind) == ("playable", "unwinnable", "stop")
    assert advice.notes[0].startswith("This try is lost")


def test_one_key_goes_back_in_a_game_dealt_here(run):
    Path("lost.txt").write_text(advisor.record_text(tried(LOST_AT_FIRST)))
    done = run("play", "lost.txt", stdin="b\nquit\nn\n")
    assert "Undo 3" in done.words and "Type b" in done.words and re.search(r"\(\w+[♣♦♥♠]\)", done.out)
    assert len(advisor.load_record("lost.txt").moves) == len(tried(LOST_AT_FIRST).moves) - 3
    assert not re.search(r"[♣♦♥♠]\)", run("play", "lost.txt", "--no-remember", stdin="\nquit\nn\n").out)


def test_a_card_that_is_typed_again_replaces_the_one_remembered():
    session = Session(OPENING)
    session.apply(MakeMoves("7D-2"))
    session.apply(NameCards("9S"))
    session.apply(Restart())
    assert session.apply(MakeMoves("7D-2")).events[0].words == ("9♠ turns up, as you saw before.",)
    session.apply(NameCards("9H"))
    session.apply(Undo())
    assert names(session.view().remembered[3][-1:]) == "9H"
    session.apply(MakeMoves("draw"))
    session.apply(NameCards("2C 3C 9H"))
    assert not any(session.view().remembered[3])


def test_solve_takes_a_record_with_every_card_seen_in_any_attempt(run):
    Path("game.txt").write_text(f"{OPENING}\nmoves:\n7D-2 9S\nrestart:\n{OPENING}\nmoves:\ndraw 3H 3D KH\n")
    position = run("solve", "game.txt", "--time", 0.1, "--json").json["position"]
    assert "4: [? ? 9S] 7D" in position and "stock: 3H 3D KH ?" in position


def test_a_target_in_a_deal_that_cannot_be_won(run):
    reply = run("solve", "deal:6", "--target", "aces", "--shortest", "--json").json
    assert (reply["verdict"], reply["reached"], len(reply["line"]), reply["at_least"]) == (
        "unwinnable",
        "found",
        13,
        13,
    )
    assert all(advisor.deal(6).after(reply["line"]).foundations)
    assert advisor.solve("deal:6", target="A", within=12).within == "none"
    assert advisor.solve("deal:6", target="K").reached == "none"
    assert "solve --target A --within 20" in run("solve", f"Four aces up in 20 moves\n{OPENING}").err


@pytest.mark.parametrize("rules", [Rules(takeback=False), Rules(1, 1, False)], ids=str)
def test_a_target_agrees_with_a_search_by_the_plain_rules(rules):
    for seed in range(12):
        position = small_position(seed, rules, 9)
        target = max(set(DECK) - set(position.home), key=lambda card: (card.suit, -abs(card.rank - 12)))
        layer, met, length = {position}, {position}, 0
        while layer and not any(one.is_home(target) for one in layer):
            layer = {one.play(move) for one in layer for move in one.legal_moves()} - met
            met, length = met | layer, length + 1
        solution = advisor.solve(position, target=str(target), shortest=True)
        assert (solution.reached, len(solution.line)) == (("found", length) if layer else ("none", 0))


def test_bench_counts_the_tries(run):
    reply = run("bench", "--tries", 3, "--games", 9, "--jobs", 1, "--csv", "out.csv", "--json").json
    first, *_, last = reply["wins_within"]
    assert first == advisor.bench(Player("think"), games=9, jobs=1).wins < last == reply["wins"]
    assert Path("out.csv").read_text().count(",won,52,1\n") == first
