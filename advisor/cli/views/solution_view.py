"""A solution on the terminal."""

from __future__ import annotations

from collections.abc import Iterator

from rich.text import Text

from advisor.advice.hint.narrative import steps_of
from advisor.advice.hint.notes import no_way_on_a_guess
from advisor.advice.solve.solution import Solution, Ways
from advisor.cli.output import grid, out, show
from advisor.game.cards import DECK
from advisor.game.goals import Goal
from advisor.game.moves import Line
from advisor.game.places import Place
from advisor.game.position import Position
from advisor.lab.statistics import wilson
from advisor.words.figures import money_words
from advisor.words.language import say
from advisor.words.move_words import all_of, paragraph
from advisor.words.stuck_words import stuck_words


def print_solution(solution: Solution, with_line: bool, goal: Goal = "win") -> None:
    ways = solution.ways
    verdict, *remarks = _on_the_ways(solution, ways) if ways and ways.tried else _on_the_deal(solution, goal)
    if solution.target:
        verdict, *remarks = _on_the_target(solution)
    show(Text(verdict, "bold"))
    if solution.with_draw_1 == "winnable":
        remarks.append(say("That is with draw 3, which was assumed. With draw 1 the game can be won: add --draw 1."))
    elif solution.with_draw_1 == "unknown":
        remarks.append(say("That is with draw 3, which was assumed. With draw 1 a win is not ruled out: add --draw 1."))
    if remarks:
        show(paragraph(remarks))
    if with_line and solution.line:
        out.print()
        _print_steps(solution.record().start, solution.line)
    if ways and solution.opening:
        out.print()
        kept = say(
            "After these moves, a win was found in {kept} of the {checked} winnable ways that were checked.",
            kept=ways.kept,
            checked=ways.checked,
        )
        show(paragraph([say("The start, up to the first unknown card."), kept]))
        _print_steps(solution.position, solution.opening)
    if ways and ways.find_out:
        out.print()
        why = say("Of those that can come next, it says most about whether the deal can be won.")
        find = say("Find out next: {card}.", card=_place_words(solution.position, ways.find_out))
        show(paragraph([find, why if ways.tells else say("The last step shows it.") if solution.opening else ""]))


def _on_the_deal(solution: Solution, goal: Goal) -> Iterator[str]:
    if solution.verdict == "winnable":
        yield from _on_the_win(solution)
    elif solution.stuck_cards:
        yield say("Unwinnable.")
        yield stuck_words(solution.stuck_cards)
    elif solution.verdict == "unwinnable" and solution.ways:
        yield say("Unwinnable, however the unknown cards lie: no order of moves can bring one into play.")
    elif solution.verdict == "unwinnable":
        yield say("Unwinnable: no order of moves wins. ({count} positions searched.)", count=f"{solution.states:,}")
    elif solution.limit == "guess":
        yield no_way_on_a_guess()
    else:
        yield say(
            "Unknown: the search stopped after {count} positions, with no win and no proof.",
            count=f"{solution.states:,}",
        )
        if solution.within == "none":
            yield say("But no win has {count} moves or fewer.", count=solution.most_moves)
    if solution.most_home is not None:
        if solution.most_home_is_proved:
            yield say("Cards that can go home: {count}, and no line sends more.", count=solution.most_home)
        else:
            yield say(
                "Cards that can go home: at least {count}. A better line is not ruled out.", count=solution.most_home
            )
        if goal == "vegas":
            yield say("In Vegas, that is {money}.", money=money_words(solution.most_home))
    yield from _to_go_on(solution)


def _on_the_target(solution: Solution) -> Iterator[str]:
    cards, count, most = all_of(solution.target, len(DECK)), len(solution.line), solution.most_moves
    if solution.reached == "none":
        yield say("No order of moves sends {cards} home.", cards=cards)
    elif solution.reached == "unknown":
        yield say("No line that sends {cards} home was found, but that is not a proof.", cards=cards)
    else:
        yield say("{cards} can be home in {count} move(s).", cards=cards, count=count)
    if solution.within == "found":
        yield say("That is within the {count} allowed.", count=most)
    elif solution.within == "none" and solution.reached != "none":
        yield say("No line does it in {count} moves or fewer.", count=most)
    elif solution.within == "unknown":
        yield say("No line of {count} moves or fewer was found, but none is ruled out.", count=most)
    if solution.line:
        yield say("No line is shorter.") if solution.is_shortest else say("There may be a shorter line.")
        yield say("Draws and redeals count as moves; turning a card up does not.")
    if solution.verdict == "unwinnable":
        yield say("The whole deal cannot be won.")
    yield from _to_go_on(solution)


def _on_the_win(solution: Solution) -> Iterator[str]:
    count, most = len(solution.line), solution.most_moves
    if not count:
        yield say("Already won.") if solution.position.won else say("Winnable.")
        return
    yield say("Winnable, in one move.") if count == 1 else say("Winnable, in {count} moves.", count=count)
    if solution.within == "found":
        yield say("That is within the {count} allowed.", count=most)
    elif solution.within == "none":
        yield say("No win has {count} moves or fewer.", count=most)
    elif solution.within:
        yield say("No win in {count} moves or fewer was found, but none is ruled out.", count=most)
    if solution.is_shortest:
        yield say("This win is the shortest.")
    elif solution.limit and solution.at_least:
        yield say("There may be a shorter win, but none has fewer than {count} moves.", count=solution.at_least)
    elif solution.at_least is None or solution.most_home:
        yield say("This win may not be the shortest.")
    else:
        yield say("This win may not be the shortest: 'advisor solve --shortest' looks further.")
    yield say("Draws and redeals count as moves; turning a card up does not.")


def _to_go_on(solution: Solution) -> Iterator[str]:
    if solution.limit in ("time", "memory"):
        yield say("Raise {option} to go on.", option=f"--{solution.limit}")


def _on_the_ways(solution: Solution, ways: Ways) -> Iterator[str]:
    counts = {"cards": len(solution.position.unknown_cards), "won": f"{ways.won:,}", "tried": f"{ways.tried:,}"}
    if ways.undecided:
        counts["won"] = say("at least {count}", count=counts["won"])
    if solution.limit == "guess":
        yield no_way_on_a_guess()
    elif solution.verdict == "winnable":
        yield say("Winnable, in all {tried} ways that the {cards} unknown cards can lie.", **counts)
    elif solution.verdict == "unwinnable":
        yield say("Unwinnable, in all {tried} ways that the {cards} unknown cards can lie.", **counts)
    elif ways.undecided and not ways.won:
        yield say("Unknown: no win was found in {tried} ways that the {cards} unknown cards can lie.", **counts)
    elif not ways.sampled:
        yield say("Winnable in {won} of the {tried} ways that the {cards} unknown cards can lie.", **counts)
    else:
        yield say(
            "Winnable in {won} of a random sample of {tried} ways that the {cards} unknown cards can lie.", **counts
        )
        low, high = wilson(ways.won, ways.tried)[0], wilson(ways.won + ways.undecided, ways.tried)[1]
        yield say(
            "So of all ways, probably {low} to {high} can be won.",
            low=f"{int(100 * low)}%",
            high=f"{100 - int(100 - 100 * high)}%",
        )
    if ways.undecided:
        yield say("Ways that the search did not decide: {count}.", count=ways.undecided)
    if ways.won:
        yield say("Each was solved with every card in view, so a player who cannot see them may win fewer.")
    yield from _to_go_on(solution)


def _place_words(position: Position, place: Place) -> str:
    drawn = len(position.waste)
    if place.column:
        return say("the uppermost unknown card in column {number}", number=place.column)
    if place.depth == drawn - 1:
        return say("the top card of the waste")
    if place.depth < drawn:
        return say("card {number} of the waste, from the top", number=drawn - place.depth)
    return say("card {number} of the stock", number=place.depth - drawn + 1)


def _print_steps(position: Position, line: Line) -> None:
    """Each stretch up to a turned card is told as a hint tells it."""
    table, start, first = grid("right", "left"), position, 0
    for made, move in enumerate(line, 1):
        turns, position = position.turns_card(move), position.play(move)
        if turns or made == len(line):
            for step in steps_of(start, line[first:made]):
                table.add_row(f"{table.row_count + 1}.", step.words)
            start, first = position, made
    show(table)
