"""A publisher's picture, drawn again in two sizes. Nothing of the original file is served."""

import io
from typing import NamedTuple

from PIL import Image, ImageOps

MAX_PIXELS = 25_000_000
# Anything narrower is an icon or a tracking pixel.
MIN_WIDTH = 120

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")


class _Rendition(NamedTuple):
    format: str
    side: int
    max_bytes: int


_LARGE = _Rendition("JPEG", 800, 60_000)
# Five of these share one envelope with a phone's edition.
_SMALL = _Rendition("WEBP", 560, 22_000)


class Thumbnails(NamedTuple):
    small: bytes
    large: bytes


def thumbnails(original: bytes) -> Thumbnails | None:
    """None if it is no picture, or not one that is fit to show."""
    try:
        with Image.open(io.BytesIO(original), formats=_FORMATS) as opened:
            if opened.width < MIN_WIDTH or opened.width * opened.height > MAX_PIXELS:
                return None
            opened.thumbnail((_LARGE.side, _LARGE.side))
            upright = ImageOps.exif_transpose(opened).convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None
    picture = Image.new("RGB", upright.size, "white")
    picture.paste(upright, mask=upright)
    return Thumbnails(_drawn(picture, _SMALL), _drawn(picture, _LARGE))


def _drawn(picture: Image.Image, wanted: _Rendition) -> bytes:
    """Coarser, and then smaller, until it fits."""
    picture, side, quality = picture.copy(), wanted.side, 75
    while True:
        picture.thumbnail((side, side))
        picture.save(drawn := io.BytesIO(), wanted.format, quality=quality)
        if drawn.tell() <= wanted.max_bytes:
            return drawn.getvalue()
        side, quality = side if quality == 75 else side * 3 // 4, 50
