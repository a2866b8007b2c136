"""The arguments and options that several commands share, singly and in groups."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, fields, is_dataclass
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any, Literal, get_type_hints

from typer import Argument, Option

from advisor.formats.margins import RULES
from advisor.formats.reading import InputFormat, Reading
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
Draw = Annotated[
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
Takeback = Annotated[
    bool | None,
    Option(
        help=later("Whether a card may leave a foundation."), show_default="--takeback", rich_help_panel=RULES_PANEL
    ),
]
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


def spread(command: Callable[..., None]) -> Callable[..., None]:
    """The command as Typer needs it: with an option for each field of a dataclass that it takes, and with `--lang`."""
    parameters, groups = list[Parameter](), dict[str, Any]()
    for own in signature(command, eval_str=True).parameters.values():
        if is_dataclass(own.annotation):
            groups[own.name], hints = own.annotation, get_type_hints(own.annotation, include_extras=True)
            parameters += (_keyword(one.name, one.default, hints[one.name]) for one in fields(own.annotation))
        else:
            parameters.append(own.replace(kind=Parameter.KEYWORD_ONLY))
    parameters.append(_keyword("lang", None, Lang))

    def call(lang: Language | None, **given: Any) -> None:
        grouped = {
            name: group(**{one.name: given.pop(one.name) for one in fields(group)}) for name, group in groups.items()
        }
        command(**grouped, **given)

    vars(call)["__signature__"] = Signature(parameters)
    call.__name__, call.__annotations__ = command.__name__, {one.name: one.annotation for one in parameters}
    return call


def _keyword(name: str, default: object, annotation: object) -> Parameter:
    return Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


@dataclass(frozen=True)
class RuleOptions:
    draw: Draw = None
    redeals: Redeals = None
    takeback: Takeback = None

    @property
    def is_vegas(self) -> bool:
        return False

    @property
    def rules(self) -> Rules:
        draw, takeback, redeals = 3 if self.draw is None else self.draw, self.takeback is not False, self.redeals
        if redeals is None and self.is_vegas:
            return vegas_rules(draw, takeback)
        if redeals is None or redeals == "unlimited":
            return Rules(draw, None, takeback)
        if not (redeals.isdecimal() and len(redeals) < 10):
            problem = Message("type 'unlimited' or how many redeals are left, not {value}.", value=redeals[:30])
            raise OptionError(problem).at("--redeals")
        return Rules(draw, int(redeals), takeback)


@dataclass(frozen=True)
class VegasOptions(RuleOptions):
    vegas: Vegas = False

    @property
    def is_vegas(self) -> bool:
        return self.vegas


@dataclass(frozen=True)
class GoalOptions(VegasOptions):
    goal: GoalName = None

    @property
    def aim(self) -> Goal | None:
        if self.vegas and self.goal == "win":
            raise exclusive("--vegas", "--goal win")
        return "vegas" if self.vegas else self.goal


@dataclass(frozen=True)
class InputOptions:
    form: Format = None
    pick: Pick = None

    def reading(self, house: RuleOptions) -> Reading:
        given = frozenset(rule for rule in RULES if getattr(house, rule) is not None)
        goal = house.aim if isinstance(house, GoalOptions) else None
        return Reading(house.rules, self.form, self.pick, given, house.is_vegas and house.redeals is None, goal)


def required(source: str | None) -> str:
    if source is None:
        raise OptionError(Message("give a SOURCE: a file, a position in quotes, or a deal such as deal:7."))
    return source


def exclusive(first: str, second: str) -> OptionError:
    return OptionError(Message("{first} and {second} do not go together. Leave one out.", first=first, second=second))
