"""The reader's language, and translation into it."""

from __future__ import annotations

import gettext
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Literal, get_args

from advisor.game.errors import Message, OptionError

Language = Literal["en", "ja"]
LOCALE = Path(__file__).parent / "locale"

_default: Language = "en"
_spoken = ContextVar[Language | None]("language", default=None)
_rewording = ContextVar[Mapping[str, str] | None]("rewording", default=None)


def _checked(language: Language) -> Language:
    if language not in get_args(Language):
        raise OptionError(Message("the language must be en or ja, not {value}.", value=language))
    return language


def set_language(language: Language) -> None:
    """Choose the language of every call that is not given a `lang` of its own."""
    global _default
    _default = _checked(language)


@contextmanager
def speaking(language: Language | None) -> Iterator[None]:
    """The language for this block, in this thread alone. None leaves it as it is."""
    token = _spoken.set(_spoken.get() if language is None else _checked(language))
    try:
        yield
    finally:
        _spoken.reset(token)


@contextmanager
def reworded(templates: Mapping[str, str]) -> Iterator[None]:
    """For a front end that has no options to add and no prompt to type at: its own sentences in place of those."""
    token = _rewording.set(templates)
    try:
        yield
    finally:
        _rewording.reset(token)


def current_language() -> Language:
    return _spoken.get() or _default


@cache
def _catalogue(language: Language) -> gettext.NullTranslations:
    return gettext.translation("advisor", LOCALE, [language], fallback=language == "en")


def translate(template: str) -> str:
    return _catalogue(current_language()).gettext((_rewording.get() or {}).get(template, template))


def phrase(message: Message) -> str:
    return message.phrase(translate)


def say(template: str, /, **values: object) -> str:
    return Message(template, **values).phrase(translate) if values else translate(template)


def later(text: str) -> str:
    """Marks text for the catalogue that is translated only when it is shown, such as an option's help."""
    return text
