"""What the player has copied: a picture, a file or some text."""

from __future__ import annotations

import os
import subprocess
import sys
from pathlib import Path

import pyperclip
from PIL import Image, ImageGrab, UnidentifiedImageError

from advisor.game.errors import Message, PictureError
from advisor.sources.file_names import plain_name
from advisor.vision.pictures import decoding, upright

LONGEST_NAME = 4096
# Asked for a picture, the Finder gives a copied file's icon.
_FINDERS_FILE = (
    "if (clipboard info for «class furl») is not {} then return POSIX path of (the clipboard as «class furl»)"
)


def from_clipboard() -> Image.Image | Path | str:
    if sys.platform == "darwin":
        asked = subprocess.run(["osascript", "-e", _FINDERS_FILE], capture_output=True, check=False)
        if name := os.fsdecode(asked.stdout).strip("\n"):
            return Path(name)
    with decoding():
        try:
            held = _picture_or_files()
            text = "" if held else pyperclip.paste()
        except (NotImplementedError, ChildProcessError, pyperclip.PyperclipException):
            raise PictureError(_cannot_be_read()) from None
        if held:
            return Path(held[0]) if isinstance(held, list) else upright(held)
    if not text.strip():
        raise PictureError(Message("the clipboard holds no picture or text. Copy a screenshot or a position first."))
    is_name = len(text) < LONGEST_NAME and "\0" not in text and os.path.isabs(name := plain_name(text))  # noqa: PTH117
    return Path(name) if is_name and os.path.isfile(name) else text


def _picture_or_files() -> Image.Image | list[str] | None:
    try:
        return ImageGrab.grabclipboard()
    except UnidentifiedImageError:
        return None  # Some programs hand over their text, whatever is asked for.


def _cannot_be_read() -> Message:
    if os.environ.get("WAYLAND_DISPLAY"):
        return Message(
            "under Wayland the clipboard is read with wl-paste. Install wl-clipboard, or give a file's name."
        )
    if os.environ.get("DISPLAY"):
        return Message("under X11 the clipboard is read with xclip. Install that, or give a file's name.")
    return Message("the clipboard cannot be reached from here. Run this on your desktop, or give a file's name.")
