"""A small room in which the game's own rules play one monster against a dummy."""

import math

from ofrenda.kinds.world.model.events import HeroHurt
from ofrenda.kinds.world.model.obstacles import Vector, length
from ofrenda.kinds.world.root import World
from ofrenda.kinds.world.rules.enemy import Enemy
from ofrenda.kinds.world.rules.level import WorldLevel
from ofrenda.rules.events import Event
from ofrenda.rules.level import TICKS_PER_SECOND
from ofrenda.rules.travel import Arrival
from ofrenda.scene.project import Project
from ofrenda.scene.scene_file import read_scene
from ofrenda.scene.toml_reader import TomlFile
from ofrenda.scene.toml_writer import Block, dump

TILE = 32
COLUMNS, ROWS = 14, 8
WALLS = ((8, 1), (8, 2))

_ENDLESS_HEALTH = 10**9
_BLOW = 0.15
"""The share of its health that the monster loses to each blow."""
_STRIDE = 4 * TILE / TICKS_PER_SECOND
_TOUR = ((12, 1, 3), (12, 5, 1), (7, 5, 4), (5, 6, 3), (10, 6, 2), (12, 4, 1))
"""Where the dummy goes by itself, and for how many seconds: it hides, shows itself, comes close and leaves."""
_PATH = [[3 * TILE, 0], [3 * TILE, -2 * TILE], [-TILE, -2 * TILE], [-TILE, 0]]


def _centre(column: int, row: int) -> Vector:
    return (column + 0.5) * TILE, (row + 0.5) * TILE


def _room(behaviour: str, monster: str, project: Project) -> World:
    rows = (" ".join("1" if (x, y) in WALLS else "0" for x in range(COLUMNS)) for y in range(ROWS))
    home = _centre(3, 4)
    spawn = {"monster": monster, "behaviour": behaviour, "path": "path", "respawn": 1.5}
    nodes: dict[str, dict[str, object]] = {
        "walls": {"type": "TileLayer", "solid": True, "tiles": Block("\n".join(rows))},
        "start": {"type": "PlayerStart", "position": _centre(*_TOUR[0][:2])},
        "path": {"type": "Path", "position": home, "points": _PATH, "loop": True},
        "spawn": {"type": "EnemySpawn", "position": home, **spawn},
    }
    top = {"type": "World", "size": [COLUMNS, ROWS], "tile_size": TILE}
    data = dump(top, [(("nodes", id), node) for id, node in nodes.items()])
    root = read_scene(TomlFile(data, behaviour), "preview.scene.toml", project.files).root
    assert isinstance(root, World)
    return root


class Sparring:
    """A fight that never ends: the dummy cannot fall, and the monster comes back."""

    def __init__(self, behaviour: str, monster: str, project: Project) -> None:
        self.level = WorldLevel(_room(behaviour, monster, project), project, 1, Arrival())
        self.ticks = 0
        self.hits = 0
        self.damage = 0
        self.lure: Vector | None = None
        """Where the dummy goes. With None it makes its tour."""

    @property
    def enemy(self) -> Enemy | None:
        return next(iter(self.level.enemies), None)

    @property
    def state_name(self) -> str | None:
        """None while the monster is dead, or if it has no states to tell apart."""
        return self.enemy.state_name if self.enemy else None

    def tick(self) -> list[Event]:
        player = self.level.player
        player.hero.health = _ENDLESS_HEALTH
        x, y = self.lure or self._stop_of_tour()
        if not player.knocked and (distance := length(x - player.x, y - player.y)):
            share = min(_STRIDE / distance, 1)
            player.collide(self.level.obstacles, (x - player.x) * share, (y - player.y) * share)
        self.ticks += 1
        events = self.level.tick([])
        wounds = [event.damage for event in events if isinstance(event, HeroHurt)]
        self.hits, self.damage = self.hits + len(wounds), self.damage + sum(wounds)
        return events

    def _stop_of_tour(self) -> Vector:
        stops = [(column, row) for column, row, seconds in _TOUR for _ in range(seconds)]
        return _centre(*stops[self.ticks // TICKS_PER_SECOND % len(stops)])

    def strike(self) -> None:
        """The monster takes a blow, wherever the dummy is. The next tick reports it."""
        if enemy := self.enemy:
            self.level.report(*enemy.take_hit(self.level.player, math.ceil(enemy.full_health * _BLOW), 0.5))
            self.level.enemy_manager.remove_dead(self.level)
