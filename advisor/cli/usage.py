"""A mistake in a command line, told in the reader's language. Typer's own messages are English only."""

from __future__ import annotations

import difflib
from collections.abc import Iterable
from pathlib import Path
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from typer import BadParameter, TyperException

from advisor.game.errors import Message, OptionError, quoted


def unknown_name(name: str, known: Iterable[str], command: str) -> OptionError:
    if close := difflib.get_close_matches(name[:40], list(known), 1):
        return OptionError(Message("unknown name {name}. Did you mean '{close}'?", name=quoted(name), close=close[0]))
    return OptionError(Message("unknown name {name}. See '{command} --help'.", name=quoted(name), command=command))


def extra_arguments(words: list[str]) -> OptionError:
    return OptionError(
        Message(
            "{text} is one argument too many. Put quotes round a position, or a name with spaces.",
            text=quoted(words[0]),
        )
    )


def in_our_words(error: TyperException, command: Any, name: str) -> OptionError:
    """Only BadParameter is public among its kinds, so the others are told apart by what they hold."""
    if isinstance(error, BadParameter) and (parameter := error.param):
        shown = parameter.opts[0] if parameter.param_type_name == "option" else parameter.opts[0].upper()
        if not error.message:
            return OptionError(Message("{option} is needed. See '{command} --help'.", option=shown, command=name))
        return OptionError(Message("{option} takes {value}.", option=shown, value=_wanted(command, parameter)))
    option = getattr(error, "option_name", error.message)
    known = {spelling: one for one in command.params for spelling in (*one.opts, *one.secondary_opts)}
    if option not in known:
        return unknown_name(option, [spelling for spelling in known if spelling.startswith("-")], name)
    return OptionError(Message("{option} takes {value}.", option=option, value=_wanted(command, known[option])))


def kinds_of(command: Any, parameter: Any) -> tuple[Any, ...]:
    hint = get_type_hints(command.callback)[parameter.name]
    return get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)


def _wanted(command: Any, parameter: Any) -> Message:
    kind = kinds_of(command, parameter)[0]
    if get_origin(kind) is Literal:
        return Message("one of {choices}", choices=", ".join(get_args(kind)))
    kinds = {
        bool: Message("no value"),
        int: Message("a whole number, such as 3"),
        float: Message("a number, such as 2.5"),
        Path: Message("a file's name"),
    }
    return kinds.get(kind, Message("a value after it"))
