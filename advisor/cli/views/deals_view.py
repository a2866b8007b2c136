"""Winnable deals on the terminal."""

from __future__ import annotations

from rich.cells import set_cell_size
from rich.text import Text

from advisor.advice.solve.winnable import PANEL, WinnableDeal, level_words
from advisor.cli.output import show
from advisor.game.goals import Goal
from advisor.game.position import Rules
from advisor.words.language import say
from advisor.words.move_words import rules_words


def print_deals_title(rules: Rules) -> None:
    show(Text(say("Deals that can be won. {rules}.", rules=rules_words(rules)), "bold"))
    show(say("Each was also played by {count} versions of the tips, which see no hidden card.", count=PANEL))


def print_deal(deal: WinnableDeal) -> None:
    level = set_cell_size(level_words(deal.level), 7)
    wins = say("won by {wins} of {panel}", wins=deal.wins, panel=deal.panel)
    show(f"  deal:{deal.number:<7} {level} {wins}")


def print_deal_to_share(deal: WinnableDeal, rules: Rules, goal: Goal) -> None:
    command = [f"advisor play deal:{deal.number}"]
    command += ["--draw 1"] * (rules.draw == 1) + [f"--redeals {rules.redeals}"] * (rules.redeals is not None)
    command += ["--no-takeback"] * (not rules.takeback) + {"win": [], "score": ["--goal score"], "vegas": ["--vegas"]}[
        goal
    ]
    show(
        Text(
            say("Deal {number} can be won. Level: {level}.", number=deal.number, level=level_words(deal.level)), "bold"
        )
    )
    show(say("To share it: {command}", command=" ".join(command)))
