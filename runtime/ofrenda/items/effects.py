"""The names that `ofrenda.plugins` has for special items' effects, where the first release offered them."""

from ofrenda.kinds.world.items.effects import SpecialEffect, Stats, special_effect

__all__ = ["SpecialEffect", "Stats", "special_effect"]
