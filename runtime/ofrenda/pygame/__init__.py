"""`Entity`, `Player` and `Enemy` as pygame sprites, for other games. Install `ofrenda[pygame]`. No Qt is loaded."""

from ofrenda.pygame.sprites import Enemy, Entity, Player

__all__ = ["Enemy", "Entity", "Player"]
