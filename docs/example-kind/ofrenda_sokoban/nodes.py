"""The root node of a Sokoban scene: its keys, and its checks."""

from collections.abc import Iterator

from ofrenda.plugins import CellType, Diagnostic, GridLevelNode, Integer, Press, Project, TokenGrid
from ofrenda_sokoban.rules import Cell, SokobanLevel

FLOOR, WALL, TARGET, CRATE, PLACED_CRATE, KEEPER = "_#.$*@"
CELL_TYPES = {
    FLOOR: CellType("Floor", "sokoban/floor"),
    WALL: CellType("Wall", "sokoban/wall"),
    TARGET: CellType("Target", "sokoban/target"),
    CRATE: CellType("Crate", "sokoban/crate"),
    PLACED_CRATE: CellType("Crate on a target", "sokoban/placed_crate"),
    KEEPER: CellType("Keeper", "sokoban/keeper"),
}


class Sokoban(GridLevelNode):
    """A warehouse, painted as one grid."""

    kind_name = "Sokoban"
    summary = "The player pushes every crate onto a target."
    icon = "package-variant-closed"
    actions = (Press,)
    starter_grid = """
        # # # # # # #
        # _ _ _ _ _ #
        # @ _ $ _ . #
        # _ _ _ _ _ #
        # # # # # # #
    """

    grid = TokenGrid("Grid", "The warehouse, a token for each cell.", CELL_TYPES)
    par = Integer("Par", "A win in this many moves earns three stars.", 20, 1, 9999)

    @property
    def crates(self) -> list[Cell]:
        return self.cells_with(CRATE, PLACED_CRATE)

    @property
    def targets(self) -> list[Cell]:
        return self.cells_with(TARGET, PLACED_CRATE)

    @property
    def floor(self) -> frozenset[Cell]:
        return frozenset(self.cells_with(*CELL_TYPES.keys() - {WALL}))

    def dead_corners(self) -> list[Cell]:
        """The cells, other than targets, from which a crate could never be pushed."""
        floor = self.floor
        return [
            (x, y)
            for x, y in self.cells_with(FLOOR, CRATE, KEEPER)
            if not floor >= {(x - 1, y), (x + 1, y)} and not floor >= {(x, y - 1), (x, y + 1)}
        ]

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        if len(self.cells_with(KEEPER)) != 1:
            yield Diagnostic("Paint exactly one keeper.", "grid", "error")
        if not 0 < len(self.targets) <= len(self.crates):
            yield Diagnostic("Paint a target, and at least as many crates as targets.", "grid")
        for x, y in sorted(set(self.crates).intersection(self.dead_corners())):
            yield Diagnostic(f"The crate at {x},{y} is stuck in a corner. Move it.", "grid", row=y)

    def start(self, project: Project, seed: int) -> SokobanLevel:
        return SokobanLevel(self.floor, self.targets, self.crates, self.cells_with(KEEPER)[0], self.par)
