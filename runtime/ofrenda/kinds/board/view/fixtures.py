"""What is built into a board, and where each part is drawn: exits, portals, spawners, walls, arrows and conveyors.

Every picture is drawn for pieces that move down, and is turned to suit its cell.
"""

from collections.abc import Iterator, Mapping
from itertools import cycle
from typing import NamedTuple

from ofrenda.kinds.board.model.bits import Bits, Geometry, iter_bits
from ofrenda.kinds.board.model.directions import DOWN, LEFT, RIGHT, UP, Direction, opposite
from ofrenda.kinds.board.model.tokens import RANDOM
from ofrenda.kinds.board.nodes.portals import PORTAL_COLORS
from ofrenda.kinds.board.rules.conveyors import Conveyors
from ofrenda.kinds.board.rules.setup import BoardRules
from ofrenda.kinds.board.rules.supply import SpawnRule
from ofrenda.scene.grids import Cell

DEGREES = {DOWN: 0, LEFT: 90, UP: 180, RIGHT: 270}
"""How far a picture is turned, clockwise."""

_BENDS = {
    frozenset((RIGHT, DOWN)): DOWN,
    frozenset((DOWN, LEFT)): LEFT,
    frozenset((LEFT, UP)): UP,
    frozenset((UP, RIGHT)): RIGHT,
}
"""How to turn the picture of a bend, by the two edges that its belt crosses."""


class FixtureLook(NamedTuple):
    """A picture, and how it is turned and coloured."""

    picture: str
    direction: Direction = DOWN
    tint: str = ""
    emblem: str = ""
    """The token of a piece, which is drawn upright in the picture's `emblem` element."""


class Fixture(NamedTuple):
    """A picture on a cell."""

    look: FixtureLook
    cell: Cell
    ahead: float = 0
    """How far its middle lies from the cell's, in the direction of its look: 0.5 is on the edge."""

    @property
    def position(self) -> tuple[float, float]:
        """In cells, like a sprite's."""
        (x, y), (dx, dy) = self.cell, self.look.direction
        return x + dx * self.ahead, y + dy * self.ahead


def floor_of(rules: BoardRules) -> list[Fixture]:
    """What lies beneath the underlay and the pieces."""
    return belts(rules.conveyors, rules.painted.geometry) if rules.conveyors else []


def fixtures_of(rules: BoardRules) -> list[Fixture]:
    """What is drawn over the pieces."""
    geometry, gravity = rules.painted.geometry, rules.gravity
    own = {cell: way for cell, way in gravity.directions.items() if way != gravity.direction}
    return [
        *(belt_marks(rules.conveyors, geometry) if rules.conveyors else ()),
        *gravity_arrows(own, geometry),
        *edge_marks(rules),
        *walls(geometry),
        *_openings(rules),
    ]


def walls(geometry: Geometry) -> list[Fixture]:
    return [
        Fixture(FixtureLook("flow/wall", side), cell, 0.5)
        for side in (RIGHT, DOWN)
        for cell in geometry.cells_of(geometry.walled(side))
    ]


def gravity_arrows(directions: Mapping[Bits, Direction], geometry: Geometry) -> list[Fixture]:
    return [Fixture(FixtureLook("flow/gravity", way), geometry.cell(cell), 0.44) for cell, way in directions.items()]


def edge_marks(rules: BoardRules) -> Iterator[Fixture]:
    """Arrows where pieces enter, unless that is from above; and a ledge where a solid hole holds pieces back."""
    geometry, gravity = rules.painted.geometry, rules.gravity
    for cell in iter_bits(gravity.sources & ~rules.spawners):
        if gravity.directions[cell] != DOWN:
            yield Fixture(FixtureLook("flow/gravity", gravity.directions[cell]), geometry.cell(cell), -0.52)
    for cell in iter_bits(geometry.neighbours(geometry.solid_holes)):
        way = gravity.directions[cell]
        beyond = geometry.beside(cell, way) & geometry.solid_holes
        while beyond & ~geometry.cells:
            beyond = geometry.beside(beyond, way)
        if beyond and cell not in gravity.portals:
            yield Fixture(FixtureLook("flow/ledge", way), geometry.cell(cell), 0.5)


def belts(conveyors: Conveyors, geometry: Geometry) -> list[Fixture]:
    """A straight or a bend for each conveyor."""
    entered_by = {to: opposite(conveyors.directions[cell]) for cell, to in conveyors.next_cell.items()}
    fixtures = []
    for cell, way in conveyors.directions.items():
        bend = _BENDS.get(frozenset((entered_by.get(cell, way), way)))
        look = FixtureLook("flow/conveyor_bend", bend) if bend else FixtureLook("flow/conveyor", way)
        fixtures.append(Fixture(look, geometry.cell(cell)))
    return fixtures


def belt_marks(conveyors: Conveyors, geometry: Geometry) -> list[Fixture]:
    """The arrows of the conveyors, and a pair of slots in one colour for each belt that wraps."""
    directions = conveyors.directions
    ahead = {
        cell: Fixture(FixtureLook("flow/conveyor_arrow", way), geometry.cell(cell), 0.5)
        for cell, way in directions.items()
    }
    starts = []
    for belt, color in zip((belt for belt in conveyors.belts if belt.wraps), cycle(PORTAL_COLORS[::-1])):
        first, last = belt.cells[0], belt.cells[-1]
        ahead[last] = Fixture(FixtureLook("flow/conveyor_end", directions[last], color), geometry.cell(last), 0.46)
        starts.append(Fixture(FixtureLook("flow/conveyor_end", directions[first], color), geometry.cell(first), -0.46))
    return [*ahead.values(), *starts]


def _openings(rules: BoardRules) -> Iterator[Fixture]:
    """Exits, portals and spawners, each on the edge of its cell that pieces cross."""
    geometry, directions = rules.painted.geometry, rules.gravity.directions

    def on_edge(picture: str, cell: Bits, ahead: float, tint: str = "", emblem: str = "") -> Fixture:
        return Fixture(FixtureLook(picture, directions[cell], tint, emblem), geometry.cell(cell), ahead)

    for cell in iter_bits(rules.exits):
        yield on_edge("cover/exit", cell, 0.5)
    for (entrance, exit), color in zip(rules.gravity.portals.items(), cycle(PORTAL_COLORS)):
        yield on_edge("cover/portal_in", entrance, 0.5, color)
        yield on_edge("cover/portal_out", exit, -0.5, color)
    spawn_rules = [source for source in rules.piece_sources if isinstance(source, SpawnRule)]
    spawned = {cell: rule.pieces[0].token for rule in spawn_rules for cell in iter_bits(rule.sources)}
    for cell in iter_bits(rules.spawners):
        yield on_edge("cover/spawner", cell, -0.5, emblem=spawned.get(cell, RANDOM))
