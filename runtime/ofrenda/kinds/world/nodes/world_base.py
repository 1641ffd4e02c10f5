"""The part of a world's root node that its other nodes and its rules rely on."""

from ofrenda.i18n import N_
from ofrenda.kinds.world.model.edges import EdgeSpot
from ofrenda.kinds.world.model.obstacles import Box, Obstacles, Vector
from ofrenda.kinds.world.tables import BODY
from ofrenda.kinds.world.tiles.codes import LARGEST_WORLD
from ofrenda.rules.level import LevelNode
from ofrenda.scene.grids import Grid
from ofrenda.scene.node import Placed
from ofrenda.scene.project import Project
from ofrenda.scene.properties import Flag, Integer, Point, Size


class WorldBase(LevelNode):
    """A grid of tiles, with walls and a start. `World` completes it, and is the type that scenes name."""

    size = Size(N_("Size"), N_("How many tiles across and down."), (20, 15), 1, LARGEST_WORLD, unit=N_("tiles"))
    tile_size = Integer(N_("Tile size"), N_("The side of a tile."), 32, 1, 1024, unit=N_("px"))
    on_map = Flag(
        N_("On the map"),
        N_("Whether it has a place on the World Map. Worlds that touch there join at their edges."),
        False,
        section=N_("World Map"),
    )
    map_position = Point(
        N_("Position"),
        N_("Where its top left corner lies on the map."),
        (0.0, 0.0),
        unit=N_("px"),
        section=N_("World Map"),
    ).only_if(lambda world: world.on_map)
    map_floor = Integer(
        N_("Map floor"), N_("It joins only worlds on the same floor of the map."), 0, -999, 999, section=N_("World Map")
    ).only_if(lambda world: world.on_map)

    @property
    def player_start(self) -> Placed | None:
        raise NotImplementedError

    @property
    def starting_items(self) -> tuple[str, ...]:
        raise NotImplementedError

    def walls(self, project: Project) -> Grid:
        """The cells that are blocked whole."""
        raise NotImplementedError

    def collision_boxes(self, project: Project) -> Grid:
        """Collision shapes and solid markers: a row of left, top, right and bottom for each rectangle."""
        raise NotImplementedError

    @property
    def box(self) -> Box:
        return Box(0, 0, self.size[0] * self.tile_size, self.size[1] * self.tile_size)

    def obstacles(self, project: Project) -> Obstacles:
        """The walls and the tiles' collision shapes, without any object."""
        return Obstacles(self.walls(project), self.tile_size, self.collision_boxes(project))

    def arrival_point(self, at: str, obstacles: Obstacles) -> Vector:
        """Where the hero appears: at the node or the `EdgeSpot` that `at` names, else at the start, else anywhere."""
        if spot := EdgeSpot.parse(at):
            point = spot.side.point(self.box, spot.along, BODY * self.tile_size / 2)
            if not obstacles.is_wall_at(point):
                return point
        if node := (self.scene.node(at) if at else None) or self.player_start:
            return node.origin
        tile = self.tile_size
        centres = (((x + 0.5) * tile, (y + 0.5) * tile) for y in range(self.size[1]) for x in range(self.size[0]))
        return next((centre for centre in centres if not obstacles.is_blocked(centre)), (tile / 2, tile / 2))
