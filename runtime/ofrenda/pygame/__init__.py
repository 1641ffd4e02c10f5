"""`Entity`, `Player` and `Enemy` as pygame sprites, for other games. Install `ofrenda[pygame]`. No Qt is loaded."""

from ofrenda.extensions import register_builtins
from ofrenda.pygame.sprites import Enemy, Entity, Player

register_builtins()  # a program that imports this has no other start

__all__ = ["Enemy", "Entity", "Player"]
