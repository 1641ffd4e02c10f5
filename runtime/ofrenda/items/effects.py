"""The public names with which a plug-in adds a kind of effect for special items."""

from ofrenda.kinds.world.items.effects import SpecialEffect, Stats, special_effect

__all__ = ["SpecialEffect", "Stats", "special_effect"]
