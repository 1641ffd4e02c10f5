"""How a standalone game presents itself to a system."""

from typing import NamedTuple

from ofrenda.scene.file_names import is_reserved, safe_stem
from ofrenda_editor.exchange.images import resized_icon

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
        return resized_icon(self.icon, side, format)


def file_name(title: str) -> str:
    """The game's title, as far as every system allows it in a file's name."""
    name = safe_stem(title, "Game", separator=" ", keep="'&+,!()-", length=50).lstrip(" -") or "Game"
    return f"{name} Game" if name.lower() in _OWN_NAMES or is_reserved(name) else name
