"""Checks every cause that hints and reviews give, by the tests' own rules, and counts how many name none.

    python -m benchmarks.causes [HINTS] [REVIEWS] [FIRST_DEAL]

One hint in four is by the engine. The reviews are of `greedy`.
"""

import sys
from collections import Counter
from itertools import count, cycle

import advisor
from advisor import Conditions, Player, Rules
from advisor.advice.hint import comparing
from advisor.advice.hint.adviser import Adviser, HintRequest, warm_up
from advisor.game.stock_memory import players_view
from tests.advice.claims import is_true

RULES = [Rules(), Rules(1), Rules(), Rules(3, 2), Rules(3, None, False), Rules(1, 0), Rules(1, 2, False)]
tally = Counter()


def check(position, better, other, cause):
    tally["causes checked"] += 1
    if not is_true(position, better, other, cause):
        tally["false"] += 1
        print(f"False: {cause} of {better} against {other} at {position}", flush=True)


def spy(name, note):
    method = getattr(comparing.Contrast, name)

    def spying(contrast, *arguments):
        note(contrast, result := method(contrast, *arguments))
        return result

    setattr(comparing.Contrast, name, spying)


def note_cause(contrast, finding):
    check(contrast.ends[0].start, contrast.better.line, contrast.other.line, finding.cause)


def note_comparison(adviser):
    def note(contrast, finding):
        if finding.cause or finding.tip or "no one thing" in finding.clause:
            tally[f"{adviser}: not about equal"] += 1
            tally[f"{adviser}: no one thing"] += "no one thing" in finding.clause
            if contrast.names[1] == "their line" or (
                adviser == "engine" and contrast.other.score > contrast.better.score
            ):
                is_far = (contrast.better.win_chance or 0) - (contrast.other.win_chance or 0) >= 0.04
                tally.update(["overrulings"] * is_far + ["overrulings with a cause"] * (is_far and bool(finding.cause)))

    return note


def hints(wanted, first):
    adviser, conditions = Adviser(), zip(cycle(RULES), cycle(["known", "known", "learned", "forgotten", "known"]))
    for number, (rules, stock) in zip(count(first), conditions):
        record = advisor.play_deal(number, conditions=Conditions(rules, stock))
        for stage, entry in zip(record.stages(), record.moves, strict=False):
            if tally["hints"] >= wanted:
                return
            if isinstance(entry.move, advisor.CardMove) and stage.position.face_down > 1:
                tally["hints"] += 1
                advice = adviser.hint(view := players_view(stage, stock), HintRequest(think=number % 4 == 0))
                for held in (held for held in advice.held_back if held.cause):
                    check(view, advice.suggestions[0].all_moves, (held.move,), held.cause)


def reviews(wanted, first):
    for number, rules in zip(range(first, first + wanted), cycle(RULES)):
        record = advisor.play_deal(
            number, Player("greedy"), Conditions(rules, "learned" if number % 3 == 0 else "known")
        )
        poor = [move for move in advisor.review(record, with_hindsight=False).moves if move.is_poor]
        tally.update(
            {"reviews": 1, "poor moves": len(poor), "poor moves with a cause": sum(bool(move.cause) for move in poor)}
        )


if __name__ == "__main__":
    wanted = [*map(int, sys.argv[1:]), *(20_000, 200, 900_001)[len(sys.argv) - 1 :]]
    warm_up(think=True)
    spy("finding", note_cause)
    spy("by_tips", note_comparison("tips"))
    spy("by_chance", note_comparison("engine"))
    hints(wanted[0], wanted[2])
    reviews(wanted[1], wanted[2])
    for name, number in sorted(tally.items()):
        print(f"{name}: {number}")
    sys.exit(bool(tally["false"]))
