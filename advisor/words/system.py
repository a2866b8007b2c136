"""The language that the player's system is set to."""

from __future__ import annotations

import os
import sys
from pathlib import Path

from advisor.words.language import Language

_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")  # In gettext's order.


def system_language() -> Language:
    """The environment decides. Windows sets none of its variables, and a Mac's terminal may not."""
    name = next(filter(None, map(os.environ.get, _VARIABLES)), None) or _desktop_language()
    return "ja" if name.lower().startswith("ja") else "en"


def _desktop_language() -> str:
    if sys.platform == "win32":
        import ctypes
        import locale

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    if sys.platform == "darwin":
        import plistlib

        try:
            settings = plistlib.loads((Path.home() / "Library/Preferences/.GlobalPreferences.plist").read_bytes())
            return str(settings["AppleLanguages"][0])
        except (OSError, ValueError, LookupError):
            return ""
    return ""
