"""A solution on the terminal."""

from __future__ import annotations

from rich.text import Text

from advisor.advice.hint.notes import no_way_on_a_guess
from advisor.advice.solving import Solution
from advisor.cli.output import grid, show
from advisor.game.moves import Move
from advisor.words.language import say
from advisor.words.move_words import line_words

LONGEST_GROUP = 12


def print_solution(solution: Solution, with_line: bool) -> None:
    states = f"{solution.states:,}"
    if solution.verdict == "winnable":
        verdict = say("Winnable, in {count} moves.", count=len(solution.line))
    elif solution.verdict == "unwinnable":
        verdict = say("Unwinnable: no order of moves wins. ({count} positions searched.)", count=states)
    elif solution.limit == "guess":
        verdict = no_way_on_a_guess()
    else:
        verdict = say(
            "Unknown: the search stopped after {count} positions, and proved nothing. Raise {option} to go on.",
            count=states,
            option=f"--{solution.limit}",
        )
    show(Text(verdict, "bold"))
    if not with_line:
        return
    table = grid("right", "left")
    start = position = solution.record().start
    group: list[Move] = []
    for made, move in enumerate(solution.line, 1):
        number, position = position.turns_card(move), position.play(move)
        group.append(move)
        if number or made == len(solution.line) or (len(group) >= LONGEST_GROUP and str(move).endswith("F")):
            turned = say(" (turns up {card})", card=position.columns[number - 1].up[0].symbol) if number else ""
            table.add_row(f"{table.row_count + 1}.", line_words(start, group) + turned)
            start, group = position, []
    show(table)
