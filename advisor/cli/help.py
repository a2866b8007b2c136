"""`--help` in the reader's language."""

from __future__ import annotations

from typing import Any, NamedTuple

from rich.columns import Columns
from rich.table import Table
from rich.text import Text

from advisor.cli.prose import Prose
from advisor.words.language import later, say, translate

# Typer's own words, by the names of its settings.
_TYPER_WORDS = {
    "ARGUMENTS_PANEL_TITLE": later("Arguments"),
    "OPTIONS_PANEL_TITLE": later("Options"),
    "COMMANDS_PANEL_TITLE": later("Commands"),
    "DEFAULT_STRING": later("[default: {}]"),
    "REQUIRED_LONG_STRING": later("[required]"),
}
HELP_OPTIONS = ["-h", "--help"]


class Help(NamedTuple):
    summary: str
    examples: list[str]

    def arguments(self) -> dict[str, Any]:
        """As Typer takes them."""
        return {
            "help": translate(self.summary),
            "epilog": "\n\n".join([say("Examples:"), *map(translate, self.examples)]),
        }


class _WrappingTable(Table):
    """Typer's tables break help only at spaces, and cut off what is too long. Japanese has no spaces."""

    def add_row(self, *cells: Any, **options: Any) -> None:
        *names, words = cells
        if isinstance(words, Columns):
            words = Text(" ").join(part for part in words.renderables if isinstance(part, Text))
        super().add_row(*names, Prose(words), **options)


def translate_help(command: Any) -> None:
    """Translate the options of a command that Typer has built, and of those below it."""
    from typer import rich_utils  # Slow to import, and only help needs it.

    settings = {setting: translate(words) for setting, words in _TYPER_WORDS.items()}
    vars(rich_utils).update(settings, Table=_WrappingTable)
    for parameter in command.params:
        for part in ("help", "show_default", "rich_help_panel"):
            if (text := getattr(parameter, part, None)) and isinstance(text, str):
                setattr(parameter, part, translate(text))
    if option := command.get_help_option(command.context_class(command, help_option_names=HELP_OPTIONS)):
        option.help = say("Show this message and exit.")
    for below in getattr(command, "commands", {}).values():
        translate_help(below)
