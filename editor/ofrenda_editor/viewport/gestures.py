"""What a painting tool does to the cells that it covers: paint them, put nodes on them, or take nodes off."""

from contextlib import suppress

import numpy as np
from PySide6.QtGui import QPainter

from ofrenda.graphics.sprites import SpriteBatch
from ofrenda.i18n import tr
from ofrenda.platforms.qt.graphics import QtCanvas
from ofrenda.scene.grids import Cell, Grid
from ofrenda.scene.node import Placed
from ofrenda_editor.document import edits
from ofrenda_editor.document.draft import Draft, DraftPreview
from ofrenda_editor.document.stroke import PaintStroke
from ofrenda_editor.viewport.brush_patterns import BrushPattern, LayeredPattern, widened
from ofrenda_editor.viewport.lattice import Cells
from ofrenda_editor.viewport.level_editor import Brush, LevelEditor
from ofrenda_editor.widgets import theme

MOST_PLACED = 2000


class Gesture:
    """One drag of a painting tool, which can be reverted until it is committed."""

    def footprint(self, cells: Cells, brush_size: int) -> Cells:
        return cells

    def regions(self) -> Grid | None:
        """A grid with one value for all that a fill takes to be alike. None if a fill takes one cell only."""
        return None

    def cover(self, cells: Grid) -> None:
        """`cells` are flat indices."""
        raise NotImplementedError

    def revert(self) -> None:
        raise NotImplementedError

    def commit(self) -> None:
        raise NotImplementedError

    def paint(self, painter: QPainter) -> None: ...


class PaintGesture(Gesture):
    """Paints or erases cells."""

    def __init__(self, stroke: PaintStroke, pattern: BrushPattern, erasing: bool, anchor: Cell, text: str) -> None:
        self.stroke = stroke
        self.pattern = pattern
        self._erasing = erasing
        self._anchor = anchor
        self._text = text
        self._refusal = "" if erasing else pattern.refusal(anchor)
        self._grid_if_refused = stroke.grid.copy() if self._refusal else None

    def footprint(self, cells: Cells, brush_size: int) -> Cells:
        if self._erasing:
            return widened(cells, brush_size)
        cells = self.pattern.footprint(cells, self._anchor)
        return cells if self.pattern.has_own_size else widened(cells, brush_size)

    def regions(self) -> Grid | None:
        return self.pattern.regions(self.stroke.grid)

    def cover(self, cells: Grid) -> None:
        if self._erasing:
            self.pattern.erase(self.stroke, cells)
        else:
            self.pattern.lay(self.stroke, cells, self._anchor)

    def revert(self) -> None:
        self.stroke.revert()

    def commit(self) -> None:
        self.stroke.commit(self._text)
        if self._refusal and (self.stroke.grid == self._grid_if_refused).all():
            raise edits.Refused(self._refusal)


class LayeredGesture(Gesture):
    """Paints a stamp on several layers, as one undo step."""

    def __init__(self, level_editor: LevelEditor, pattern: LayeredPattern, anchor: Cell, text: str) -> None:
        self._level_editor = level_editor
        self._pattern = pattern
        self._anchor = anchor
        self._text = text
        self._preview = DraftPreview(level_editor.document)
        self._covered: list[Grid] = []

    def footprint(self, cells: Cells, brush_size: int) -> Cells:
        return self._pattern.footprint(cells, self._anchor)

    def regions(self) -> Grid | None:
        """Those of the layer that is being painted."""
        surface = self._level_editor.surface()
        return surface.block(0, 0, *self._level_editor.lattice.extent) if surface else None

    def cover(self, cells: Grid) -> None:
        if len(cells):
            self._covered.append(cells)
            with suppress(edits.Refused):  # `commit` says why
                self._preview.show(self._draft(cells))

    def revert(self) -> None:
        self._covered = []
        self._preview.revert()

    def commit(self) -> None:
        covered = self._covered
        self.revert()
        if covered:
            self._draft(np.concatenate(covered)).commit(self._text)

    def _draft(self, cells: Grid) -> Draft:
        draft = Draft(self._level_editor.document)
        self._pattern.lay_into(draft, cells, self._anchor)
        return draft


class _NodeGesture(Gesture):
    """A gesture that adds or removes nodes. The scene changes only when it ends."""

    def __init__(self, level_editor: LevelEditor) -> None:
        self._level_editor = level_editor
        self._cells: dict[Cell, None] = {}

    def cover(self, cells: Grid) -> None:
        width = self._level_editor.lattice.extent[0]
        self._cells |= dict.fromkeys((index % width, index // width) for index in cells[: MOST_PLACED + 1].tolist())

    def revert(self) -> None:
        self._cells = {}

    def _refuse_too_many(self) -> None:
        if len(self._cells) > MOST_PLACED:
            raise edits.Refused(tr("One stroke places or removes nodes on at most {limit} cells.", limit=MOST_PLACED))


class PlaceGesture(_NodeGesture):
    """Puts the brush's node on each covered cell."""

    def __init__(self, level_editor: LevelEditor, brush: Brush) -> None:
        super().__init__(level_editor)
        self._brush = brush

    def commit(self) -> None:
        assert self._brush.make
        self._refuse_too_many()
        self._level_editor.place(self._brush.make, list(self._cells))

    def paint(self, painter: QPainter) -> None:
        lattice = self._level_editor.lattice
        with SpriteBatch(QtCanvas(painter), lattice.size) as batch:
            picture = self._brush.picture(batch.side)
            for middle in (lattice.cell_area(cell).center() for cell in self._cells):
                batch.draw(picture, middle.x(), middle.y(), opacity=0.75)


class RemoveGesture(_NodeGesture):
    """Deletes the nodes on the covered cells."""

    def __init__(self, level_editor: LevelEditor, first: Placed) -> None:
        super().__init__(level_editor)
        self._first = first
        self._under: dict[Cell, Placed | None] = {}

    def _nodes(self) -> list[Placed]:
        for cell in self._cells.keys() - self._under.keys():
            self._under[cell] = self._level_editor.erasable_at(self._level_editor.lattice.cell_area(cell).center())
        return list(dict.fromkeys([self._first, *filter(None, map(self._under.get, self._cells))]))

    def commit(self) -> None:
        self._refuse_too_many()
        edits.delete(self._level_editor.document, self._nodes())

    def paint(self, painter: QPainter) -> None:
        for node in self._nodes():
            painter.fillRect(self._level_editor.area_of([node]), theme.translucent(theme.ERROR, 0.5))
