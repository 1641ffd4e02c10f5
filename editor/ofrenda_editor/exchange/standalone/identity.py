"""How a standalone game presents itself to a system."""

import io
from typing import NamedTuple

from PIL import Image

from ofrenda.scene.file_names import is_reserved, safe_stem

_OWN_NAMES = ("_internal", "_python", "licenses")


class Identity(NamedTuple):
    """A game's title, id, version and icon."""

    title: str
    id: str
    version: str
    icon: bytes
    """A square PNG."""

    @property
    def name(self) -> str:
        return file_name(self.title)

    def icon_as(self, format: str, side: int) -> bytes:
        """In one of Pillow's formats."""
        written = io.BytesIO()
        with Image.open(io.BytesIO(self.icon)) as icon:
            icon.convert("RGBA").resize((side, side), Image.Resampling.LANCZOS).save(written, format)
        return written.getvalue()


def file_name(title: str) -> str:
    """The game's title, as far as every system allows it in a file's name."""
    name = safe_stem(title, "Game", separator=" ", keep="'&+,!()-", length=50).lstrip(" -") or "Game"
    return f"{name} Game" if name.lower() in _OWN_NAMES or is_reserved(name) else name
