"""The arguments and options that several commands share."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from advisor.formats.sources import InputFormat, Reading
from advisor.game.errors import Message, OptionError
from advisor.game.goals import Goal, vegas_rules
from advisor.game.position import Rules
from advisor.words.language import Language, later, set_language

SOURCE_HELP = later(
    "A file or screenshot, clipboard, - for standard input, a position typed in place, or a deal such as deal:7, "
    "pysol:24 or kpat:9."
)
RULES_PANEL, INPUT_PANEL = later("House rules, where the source states none"), later("Input")


def _use_language(language: Language | None) -> Language | None:
    if language:
        set_language(language)
    return language


Source = Annotated[str | None, Argument(help=SOURCE_HELP, metavar="SOURCE", show_default=False)]
Draw = Annotated[int, Option(help=later("Cards to a draw: 3 or 1."), rich_help_panel=RULES_PANEL)]
SourceDraw = Annotated[
    int | None, Option(help=later("Cards to a draw: 3 or 1."), show_default="3", rich_help_panel=RULES_PANEL)
]
Redeals = Annotated[
    str | None,
    Option(
        help=later("Redeals left, or unlimited."), metavar="N", show_default="unlimited", rich_help_panel=RULES_PANEL
    ),
]
GoalName = Annotated[
    Literal["win", "score"] | None,
    Option("--goal", help=later("Play for the win, or for the most cards home."), show_default="win"),
]
Vegas = Annotated[
    bool,
    Option(
        "--vegas",
        help=later("Play for score, in money, with 2 redeals for draw 3 and none for draw 1."),
        rich_help_panel=RULES_PANEL,
    ),
]
Takeback = Annotated[bool, Option(help=later("Whether a card may leave a foundation."), rich_help_panel=RULES_PANEL)]
Format = Annotated[
    InputFormat | None,
    Option("--format", help=later("Read the source as this, instead of recognising it."), rich_help_panel=INPUT_PANEL),
]
Pick = Annotated[
    int | None, Option(help=later("Which deal of a file that holds several."), rich_help_panel=INPUT_PANEL)
]
Json = Annotated[bool, Option("--json", help=later("Print one JSON object."))]
Batch = Annotated[bool, Option("--batch", help=later("Answer each line of standard input with a line of JSON."))]
WeightsName = Annotated[str | None, Option("--weights", help=later("A preset's name, or a YAML file."), metavar="W")]
NetFile = Annotated[Path | None, Option("--net", help=later("A net made by 'advisor train'."), readable=False)]
Budget = Annotated[int, Option(help=later("Positions that the planner examines once it has found a line."))]
Force = Annotated[bool, Option("--force", help=later("Overwrite output files that exist."))]
Lang = Annotated[
    Language | None,
    Option(help=later("The language of the output. By default, the locale's."), callback=_use_language, is_eager=True),
]


def house_rules(draw: int, redeals: str | None, takeback: bool, vegas: bool = False) -> Rules:
    if redeals is None and vegas:
        return vegas_rules(draw, takeback)
    if redeals is None or redeals == "unlimited":
        return Rules(draw, None, takeback)
    if not (redeals.isdecimal() and len(redeals) < 10):
        problem = Message("type 'unlimited' or how many redeals are left, not {value}.", value=redeals[:30])
        raise OptionError(problem).at("--redeals")
    return Rules(draw, int(redeals), takeback)


def reading(
    draw: int | None,
    redeals: str | None,
    takeback: bool,
    form: InputFormat | None,
    pick: int | None,
    vegas: bool = False,
) -> Reading:
    rules = house_rules(3 if draw is None else draw, redeals, takeback, vegas)
    return Reading(rules, form, pick, draw is not None, vegas and redeals is None)


def goal_given(goal: Goal | None, vegas: bool) -> Goal | None:
    if vegas and goal == "win":
        raise exclusive("--vegas", "--goal win")
    return "vegas" if vegas else goal


def required(source: str | None) -> str:
    if source is None:
        raise OptionError(Message("give a SOURCE: a file, a position in quotes, or a deal such as deal:7."))
    return source


def exclusive(first: str, second: str) -> OptionError:
    return OptionError(Message("{first} and {second} do not go together. Leave one out.", first=first, second=second))
