"""The picture that the player has copied."""

from __future__ import annotations

from pathlib import Path

from PIL import Image, ImageGrab

from advisor.game.errors import Message, PictureError
from advisor.vision.pictures import decoding, upright


def from_clipboard() -> Image.Image | Path:
    """A picture, or the file that was copied."""
    with decoding():
        try:
            held = ImageGrab.grabclipboard()
        except (NotImplementedError, ChildProcessError):
            raise PictureError(
                Message(
                    "the clipboard cannot be read. On Linux that takes a desktop, with xclip or wl-clipboard "
                    "installed. Or save the picture, and give its name."
                )
            ) from None
        if not held:
            raise PictureError(Message("the clipboard holds no picture. Copy a screenshot of the game first."))
        return Path(held[0]) if isinstance(held, list) else upright(held)
