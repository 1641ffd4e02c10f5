"""A short game: `python -m ofrenda.pygame.example`. It takes the same keys as a world."""

from typing import Any

import pygame

from ofrenda.pygame import Enemy, Player

TILE = 48
MAP = (
    "################",
    "#......#.......#",
    "#.P..c.#...m...#",
    "#......#.......#",
    "#..........##..#",
    "#..###..c......#",
    "#...........a..#",
    "################",
)
MONSTERS = {"c": "calaca", "m": "murcielago", "a": "alebrije"}


def main() -> int:
    """Play until one side has fallen or the window is closed. Returns the experience won."""
    pygame.init()
    screen, clock = pygame.display.set_mode((len(MAP[0]) * TILE, len(MAP) * TILE)), pygame.Clock()
    walls: pygame.sprite.Group[Any] = pygame.sprite.Group()
    actors: pygame.sprite.Group[Any] = pygame.sprite.Group()
    cells = [(mark, ((x + 0.5) * TILE, (y + 0.5) * TILE)) for y, row in enumerate(MAP) for x, mark in enumerate(row)]
    player = Player(dict(cells)["P"], [actors], walls, tile_size=TILE)
    for mark, centre in cells:
        if mark == "#":
            wall = pygame.sprite.Sprite(walls)
            wall.image = pygame.Surface((TILE, TILE))
            wall.image.fill("#5d5585")
            wall.rect = wall.image.get_rect(center=centre)
        elif mark in MONSTERS:
            Enemy(MONSTERS[mark], centre, [actors], walls, player)
    while player.health and len(actors) > 1 and not any(e.type == pygame.QUIT for e in pygame.event.get()):
        actors.update()
        screen.fill("#1c0f2e")
        walls.draw(screen)
        actors.draw(screen)
        pygame.display.set_caption(f"{player.health} ♥  {player.energy:.0f} ✦  {player.weapon}, {player.spell}")
        pygame.display.flip()
        clock.tick(60)
    pygame.quit()
    return player.experience


if __name__ == "__main__":
    main()
