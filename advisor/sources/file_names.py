"""A file's name as a terminal writes it when the file is dragged in, or as a file manager copies it."""

from __future__ import annotations

import os
import re
import shlex
from contextlib import suppress

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".heic", ".heif", ".avif", ".bmp")


def plain_name(typed: str) -> str:
    """Without the quotes, the backslashes, PowerShell's & or the file:// that it may have come with."""
    name = typed.strip()
    if os.path.lexists(name):
        return name
    if quoted := re.fullmatch(r"& ?'(.*)'|'([A-Za-z]:\\.*)'", name):
        name = (quoted[1] or quoted[2]).replace("''", "'")
    elif re.match(r'(?:& ?)?"?(?:[A-Za-z]:|\.{1,2}|\\)\\', name):  # On Windows a backslash escapes nothing.
        name = name.lstrip("& ").strip('"')
    else:
        with suppress(ValueError):  # A lone apostrophe is a part of the name.
            name = words[0] if len(words := shlex.split(name)) == 1 else name
    if address := re.fullmatch(r"(?i)file:(?://(?:localhost)?)?(/.*)", name):
        from urllib.request import url2pathname  # Slow to import.

        return url2pathname(address[1])
    return os.path.expanduser(name)  # noqa: PTH111 - Path's own raises on ~nobody
