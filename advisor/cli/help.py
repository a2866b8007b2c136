"""`--help` in the reader's language. Typer's own tables break only at spaces, and Japanese has none."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args, get_origin

from rich.padding import Padding
from rich.text import Text
from typer import TyperException
from typer.core import TyperCommand, TyperGroup

from advisor.cli.output import grid, heading, out, show
from advisor.cli.usage import extra_arguments, in_our_words, kinds_of, unknown_name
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
    allow_extra_args = True  # So that they are refused in our own words.

    def format_help(self, ctx: Any, formatter: Any) -> None:
        _print_help(self, ctx)

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        # A level is an argument of its own, but looks like the option's value.
        args = [
            word for typed in args for word in (typed.split("=", 1) if typed.startswith("--winnable=") else [typed])
        ]
        try:
            if extra := super().parse_args(ctx, args):
                raise extra_arguments(extra)
        except TyperException as error:
            raise in_our_words(error, self, ctx.command_path) from None
        return []


class GroupWithHelp(TyperGroup):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        _print_help(self, ctx)

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except TyperException as error:
            raise in_our_words(error, self, ctx.command_path) from None

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if args[0] not in self.commands:
            raise unknown_name(args[0], self.commands, ctx.command_path)
        return super().resolve_command(ctx, args)


def _print_help(command: Any, context: Any) -> None:
    usage = " ".join([context.command_path, *command.collect_usage_pieces(context)])
    show(Text(say("Usage: {usage}", usage=usage), "bold"))
    out.print()
    show(command.help)
    sections = defaultdict[str, Any](lambda: grid("left", "left", gap=2))
    for name, below in getattr(command, "commands", {}).items():
        sections[say("Commands")].add_row(Text(name, "cyan"), below.help)
    for parameter in command.params:
        is_argument = parameter.param_type_name == "argument"
        title = say("Arguments") if is_argument else translate(parameter.rich_help_panel or "Options")
        kinds = kinds_of(command, parameter)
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
