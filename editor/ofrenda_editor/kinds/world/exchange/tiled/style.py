"""The look that a Tiled layer or object has from itself and from its groups."""

import re
from typing import Any, NamedTuple

from ofrenda_editor.exchange.importing.sources import SourceObject


def read_color(text: str) -> tuple[int, ...]:
    """Red, green, blue and alpha, from `#RRGGBB` or `#AARRGGBB`. Anything else is white."""
    digits = text.lstrip("#")
    alpha, *color = bytes.fromhex(digits.rjust(8, "f") if re.fullmatch("[0-9a-fA-F]{6,8}", digits) else "f" * 8)
    return *color, alpha


class LayerStyle(NamedTuple):
    """The offset, opacity, visibility and tint that a layer inherits from its groups."""

    x: float = 0
    y: float = 0
    opacity: float = 1
    visible: bool = True
    tint: tuple[float, ...] = (1, 1, 1)

    def within(self, layer: SourceObject) -> "LayerStyle":
        *color, alpha = (n / 255 for n in read_color(layer.text("tintcolor")))
        return LayerStyle(
            self.x + layer.number("offsetx"),
            self.y + layer.number("offsety"),
            self.opacity * layer.number("opacity", 1, 0, 1) * alpha,
            self.visible and layer.flag("visible", True),
            tuple(a * b for a, b in zip(self.tint, color, strict=True)),
        )

    def values(self) -> dict[str, Any]:
        tint = "#" + bytes(round(n * 255) for n in self.tint).hex()
        return {"visible": self.visible, "opacity": round(self.opacity, 4), "tint": tint}
