"""Decoding a picture, within limits."""

from __future__ import annotations

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from PIL import Image, ImageOps

from advisor.game.errors import FileError, Message, PictureError

FORMATS = ("PNG", "JPEG", "WEBP")
MOST_MEGAPIXELS = 36  # An 8K screen has 33.
SHORTEST_SIDE, LONGEST_SIDE = 120, 20_000


@contextmanager
def decoding() -> Iterator[None]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Our own limit is lower than the one that Pillow warns of.
            yield
    except Image.DecompressionBombError:
        raise _too_many_pixels() from None
    except PictureError:
        raise
    except (OSError, ValueError, SyntaxError, EOFError):
        raise FileError(Message("this picture is damaged or cut short. Save it again, as PNG, JPEG or WebP.")) from None


def _too_many_pixels() -> PictureError:
    return PictureError(
        Message("this picture is too large: the limit is {most} megapixels. Crop it to the game.", most=MOST_MEGAPIXELS)
    )


def upright(picture: Image.Image) -> Image.Image:
    if picture.width * picture.height > MOST_MEGAPIXELS * 10**6 or max(picture.size) > LONGEST_SIDE:
        raise _too_many_pixels()
    if min(picture.size) < SHORTEST_SIDE:
        raise PictureError(Message("this picture is too small to show a game. Take it again, larger."))
    ImageOps.exif_transpose(picture, in_place=True)
    return picture if picture.mode == "RGB" else picture.convert("RGB")


def open_picture(data: bytes) -> Image.Image:
    with decoding():
        return upright(Image.open(io.BytesIO(data), formats=FORMATS))
