"""The reader's language, and translation into it."""

from __future__ import annotations

import gettext
from pathlib import Path
from typing import Literal, get_args

from advisor.game.errors import Message, OptionError

Language = Literal["en", "ja"]
LOCALE = Path(__file__).parent / "locale"

_language: Language = "en"
_catalogue = gettext.NullTranslations()


def set_language(language: Language) -> None:
    """Choose the language of reasons, notes and reviews from now on, for the whole process."""
    global _language, _catalogue
    if language not in get_args(Language):
        raise OptionError(Message("the language must be en or ja, not {value}.", value=language))
    _language = language
    _catalogue = gettext.translation("advisor", LOCALE, [language], fallback=language == "en")


def current_language() -> Language:
    return _language


def translate(template: str) -> str:
    return _catalogue.gettext(template)


def phrase(message: Message) -> str:
    return message.phrase(translate)


def say(template: str, /, **values: object) -> str:
    return Message(template, **values).phrase(translate) if values else translate(template)


def later(text: str) -> str:
    """Marks text for the catalogue that is translated only when it is shown, such as an option's help."""
    return text
