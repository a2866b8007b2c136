"""`--help` in the reader's language. Typer's own tables break only at spaces, and Japanese has none."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from types import UnionType
from typing import Any, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

from rich.padding import Padding
from rich.text import Text
from typer.core import TyperCommand, TyperGroup

from advisor.cli.output import grid, heading, out, show
from advisor.words.language import say, translate

HELP_OPTIONS = ["-h", "--help"]
_VALUES = {bool: "", int: "N", float: "SECONDS", Path: "FILE", str: "TEXT"}


class Help(NamedTuple):
    summary: str
    examples: list[str]

    def arguments(self) -> dict[str, Any]:
        """As Typer takes them."""
        return {"help": translate(self.summary), "epilog": "\n".join(map(translate, self.examples))}


class CommandWithHelp(TyperCommand):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        _print_help(self, ctx)


class GroupWithHelp(TyperGroup):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        _print_help(self, ctx)


def _print_help(command: Any, context: Any) -> None:
    usage = " ".join([context.command_path, *command.collect_usage_pieces(context)])
    show(Text(say("Usage: {usage}", usage=usage), "bold"))
    out.print()
    show(command.help)
    sections = defaultdict[str, Any](lambda: grid("left", "left", gap=2))
    for name, below in getattr(command, "commands", {}).items():
        sections[say("Commands")].add_row(Text(name, "cyan"), below.help)
    hints = get_type_hints(command.callback)
    for parameter in command.params:
        is_argument = parameter.param_type_name == "argument"
        title = say("Arguments") if is_argument else translate(parameter.rich_help_panel or "Options")
        kinds = get_args(hint) if get_origin(hint := hints[parameter.name]) in (Union, UnionType) else (hint,)
        choices = [f"[{', '.join(get_args(kind))}]" for kind in kinds if get_origin(kind) is Literal]
        if is_argument:
            name = parameter.metavar or parameter.name.upper()
        else:
            value = parameter.metavar or _VALUES.get(kinds[0], "NAME")
            name = f"{', '.join(parameter.opts + parameter.secondary_opts)} {value}".strip()
        sections[title].add_row(
            Text(name, "cyan"), " ".join([translate(parameter.help), *choices, *_default(parameter)])
        )
    sections[say("Options")].add_row(Text(", ".join(HELP_OPTIONS), "cyan"), say("Show this message and exit."))
    for title, table in sections.items():
        heading(title)
        show(Padding(table, (0, 0, 0, 2)))
    heading(say("Examples:"))
    for example in command.epilog.splitlines():
        out.print(f"  {example}", soft_wrap=True)


def _default(parameter: Any) -> Iterator[str]:
    default = parameter.default
    if isinstance(parameter.show_default, str):
        default = translate(parameter.show_default)
    elif isinstance(default, bool):
        default = parameter.opts[0] if default else None
    if parameter.required:
        yield say("[required]")
    elif default is not None:
        yield say("[default: {value}]", value=default)
