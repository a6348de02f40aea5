"""A publisher's picture, drawn again as a small JPEG. Nothing of the original file is served."""

import io

from PIL import Image, ImageOps

MAX_PIXELS = 25_000_000
MAX_BYTES = 60_000
WIDTH = 800
# Anything narrower is an icon or a tracking pixel.
MIN_WIDTH = 120

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
_ATTEMPTS = ((WIDTH, 75), (WIDTH, 55), (600, 55), (400, 50))


def thumbnail(original: bytes) -> bytes | None:
    """None if it is no picture, or not one that is fit to show."""
    try:
        with Image.open(io.BytesIO(original), formats=_FORMATS) as opened:
            if opened.width < MIN_WIDTH or opened.width * opened.height > MAX_PIXELS:
                return None
            opened.thumbnail((WIDTH, WIDTH))
            upright = ImageOps.exif_transpose(opened).convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None
    picture = Image.new("RGB", upright.size, "white")
    picture.paste(upright, mask=upright)
    for side, quality in _ATTEMPTS:
        picture.thumbnail((side, side))
        picture.save(drawn := io.BytesIO(), "JPEG", quality=quality, optimize=True)
        if drawn.tell() <= MAX_BYTES:
            return drawn.getvalue()
    return None
