"""Pictures for the invented news: hills under a sky, different for each headline."""

import colorsys
import io
import math
import random

from PIL import Image, ImageDraw, ImageOps

_WIDTH, _HEIGHT = 1600, 900
_RIDGES = 5


def landscape(headline: str) -> bytes:
    chance = random.Random(headline)
    hue = chance.uniform(0.45, 0.7)
    shades = Image.linear_gradient("L").resize((_WIDTH, _HEIGHT))
    picture = ImageOps.colorize(shades, _colour(hue, 0.6), _colour(0.1, 0.9), whitepoint=150)
    for ridge in range(_RIDGES):
        waves = [(chance.uniform(0, math.tau), chance.uniform(60, 130) * n) for n in (1, 2, 4)]
        level = _HEIGHT * (0.45 + 0.11 * ridge)
        crest = [
            (x, level + sum(length / 8 * math.sin(x / length + phase) for phase, length in waves))
            for x in range(0, _WIDTH + 1, 8)
        ]
        outline = [*crest, (_WIDTH, _HEIGHT), (0, _HEIGHT)]
        ImageDraw.Draw(picture).polygon(outline, _colour(hue, 0.62 - 0.11 * ridge))
    picture.save(drawn := io.BytesIO(), "JPEG", quality=95)
    return drawn.getvalue()


def _colour(hue: float, lightness: float) -> tuple[int, int, int]:
    red, green, blue = (round(255 * part) for part in colorsys.hls_to_rgb(hue, lightness, 0.3))
    return red, green, blue
