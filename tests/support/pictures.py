"""Pictures for feeds to point at."""

import io
import random

from PIL import Image

from tests.support.web import Response


def image(width=1600, height=900, format="JPEG", **options):
    """Noise, which is the hardest thing to make small."""
    pixels = random.Random(1).randbytes(3 * width * height)
    Image.frombytes("RGB", (width, height), pixels).save(saved := io.BytesIO(), format, **options)
    return saved.getvalue()


def served(body, kind="image/jpeg"):
    return Response(body, headers={"Content-Type": kind})


def enclosure(url):
    return f'<enclosure url="{url}" type="image/jpeg" length="1"/>'
