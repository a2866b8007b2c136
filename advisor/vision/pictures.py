"""Decoding a picture, within limits."""

from __future__ import annotations

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from pi_heif import register_heif_opener
from PIL import Image, ImageOps
from PIL.JpegImagePlugin import JpegImageFile

from advisor.game.errors import FileError, Message, PictureError

# Each keeps memory under 400 MB. An 8K screen has 33, and an iPhone's HEIC 24.5.
MOST_MEGAPIXELS = {"PNG": 36, "JPEG": 36, "WEBP": 36, "BMP": 36, "AVIF": 25, "HEIF": 25}
LARGEST_PHOTO = 110  # A JPEG that is not progressive can be decoded at half its size.
SHORTEST_SIDE, LONGEST_SIDE = 120, 20_000


@contextmanager
def decoding() -> Iterator[None]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Our own limit is lower than the one that Pillow warns of.
            yield
    except Image.DecompressionBombError:
        raise _too_many_pixels(MOST_MEGAPIXELS["PNG"]) from None
    except PictureError:
        raise
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):
        raise FileError(Message("this picture is damaged or cut short. Save it again, as PNG or JPEG.")) from None


def _too_many_pixels(most: int) -> PictureError:
    return PictureError(
        Message(
            "this picture is too large: the limit for its kind is {most} megapixels. Crop it to the game.", most=most
        )
    )


def upright(picture: Image.Image) -> Image.Image:
    """In plain RGB, and turned as its camera was held."""
    most, megapixels = MOST_MEGAPIXELS.get(picture.format or "", 36), picture.width * picture.height / 10**6
    if isinstance(picture, JpegImageFile) and not picture.info.get("progressive") and megapixels > most:
        picture.draft("RGB", (picture.width // 2, picture.height // 2))
        most = LARGEST_PHOTO
    if megapixels > most or max(picture.size) > LONGEST_SIDE:
        raise _too_many_pixels(most)
    if min(picture.size) < SHORTEST_SIDE:
        raise PictureError(Message("this picture is too small to show a game. Take it again, larger."))
    ImageOps.exif_transpose(picture, in_place=True)
    if picture.mode.startswith("I"):  # Pillow would clip 16-bit grey to white.
        picture = picture.point(lambda level: level / 257).convert("L")
    return picture if picture.mode == "RGB" else picture.convert("RGB")


def open_picture(data: bytes) -> Image.Image:
    register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
    with decoding():
        return upright(Image.open(io.BytesIO(data), formats=list(MOST_MEGAPIXELS)))
