"""Pictures, as Pillow takes them."""

import io

from PIL import Image

from ofrenda.graphics import canvas


def to_pillow(image: canvas.Image) -> Image.Image:
    """As RGB, so the picture must be opaque."""
    pixels = image.pixels()
    height, width = pixels.shape
    return Image.frombytes("RGB", (width, height), pixels.astype("<u4").tobytes(), "raw", "BGRX")


def resized_icon(png: bytes, side: int, format: str) -> bytes:
    """In one of Pillow's formats."""
    written = io.BytesIO()
    with Image.open(io.BytesIO(png)) as icon:
        icon.convert("RGBA").resize((side, side), Image.Resampling.LANCZOS).save(written, format)
    return written.getvalue()
