"""Drawing a warehouse, still and in play."""

from collections.abc import Iterable, Sequence

from ofrenda.plugins import (
    Art,
    Canvas,
    Drawing,
    Event,
    LevelView,
    Presenter,
    Press,
    Project,
    Rect,
    arrows_name,
    key_name,
)
from ofrenda_sokoban.nodes import CELL_TYPES, CRATE, FLOOR, KEEPER, PLACED_CRATE, TARGET, WALL, Sokoban
from ofrenda_sokoban.rules import Cell, Pushed, SokobanLevel

CELL = 64


def cell_area(cell: Cell) -> Rect:
    return Rect(cell[0] * CELL, cell[1] * CELL, CELL, CELL)


def _bounds(root: Sokoban) -> Rect:
    return Rect(0, 0, root.extent[0] * CELL, root.extent[1] * CELL)


def _paint(canvas: Canvas, art: Art, root: Sokoban, crates: Iterable[Cell], keepers: Iterable[Cell]) -> None:
    placed = set(root.targets).intersection(crates)
    layers = {
        FLOOR: root.floor,
        WALL: root.cells_with(WALL),
        TARGET: root.targets,
        CRATE: set(crates) - placed,
        PLACED_CRATE: placed,
        KEEPER: keepers,
    }
    for token, cells in layers.items():
        for cell in cells:
            art.paint(canvas, CELL_TYPES[token].picture, cell_area(cell))


def drawing(root: Sokoban, project: Project) -> Drawing:
    art = Art.of(project)
    return Drawing(
        lambda canvas, visible: _paint(canvas, art, root, root.crates, root.cells_with(KEEPER)), _bounds(root)
    )


class SokobanPresenter(Presenter):
    """Draws the level as it stands, and passes the buttons on to it."""

    unused_buttons = ("attack", "interact")

    def __init__(self, root: Sokoban, level: SokobanLevel, project: Project) -> None:
        super().__init__(project, _bounds(root))
        self._root = root
        self._level = level

    def controls(self) -> str:
        return f"{arrows_name()}: walk and push · {key_name('undo')}: undo"

    def summary(self) -> str:
        return f"Moves: {self._level.moves}"

    def stars(self) -> int:
        return self._level.stars

    def button(self, name: str, down: bool) -> None:
        if down:
            self.inputs.append(Press(name))

    def show(self, events: Sequence[Event]) -> None:
        if any(isinstance(event, Pushed) for event in events):
            self.sounds.play("sokoban/push")

    def paint(self, canvas: Canvas, visible: Rect) -> None:
        _paint(canvas, self.art, self._root, self._level.crates, [self._level.keeper])


VIEW = LevelView(drawing, SokobanPresenter)
