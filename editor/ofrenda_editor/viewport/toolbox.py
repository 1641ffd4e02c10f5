"""The current tool, brush and mirrors of one tab."""

import secrets
from collections.abc import Sequence
from functools import lru_cache, partial

import numpy as np
from PySide6.QtCore import QObject, QRect, Signal

from ofrenda.scene.grids import Grid
from ofrenda.scene.turns import Turn
from ofrenda_editor.document.draft import Draft
from ofrenda_editor.document.stroke import Surface
from ofrenda_editor.viewport.brush_patterns import (
    BrushPattern,
    LayeredPattern,
    ScatterPattern,
    SolidPattern,
    StampPattern,
)
from ofrenda_editor.viewport.cell_selection import CellSelection
from ofrenda_editor.viewport.lattice import Cells
from ofrenda_editor.viewport.level_editor import Brush, LevelEditor, Tool

LARGEST_BRUSH = 32


class Toolbox(QObject):
    """The current tool, brush and mirror settings of one tab."""

    changed = Signal()
    refused = Signal(str)
    """Why a tool did nothing."""

    def __init__(self, level_editor: LevelEditor) -> None:
        super().__init__(level_editor)
        self.level_editor = level_editor
        self.tools: dict[str, Tool] = {}
        self.tool = (
            "pencil"
            if level_editor.paints_cells and (level_editor.surface() or not level_editor.stamp_source)
            else "select"
        )
        self.cell_selection: CellSelection | None = None
        self.brush: Brush | None = None
        self.brush_size = 1
        """The side of the square that the pencil, the line and the eraser cover."""
        self.mirror_columns = False
        self.mirror_rows = False
        self.scatter: float | None = None
        """The share of cells that get a random cell of the stamp, if it is scattered."""
        self.changed.connect(self._pass_mirrors_to_brush)
        level_editor.brushes_changed.connect(self._reload_brushes)
        self._reload_brushes()

    @property
    def stamp(self) -> Grid | None:
        return self.brush.pattern.grid if self.brush and isinstance(self.brush.pattern, StampPattern) else None

    @property
    def layered_stamp(self) -> LayeredPattern | None:
        return self.brush.pattern if self.brush and isinstance(self.brush.pattern, LayeredPattern) else None

    @property
    def tool_in_hand(self) -> Tool:
        """The chosen tool, or the brush's own in place of one that paints."""
        tool = self.tools[self.tool]
        return self.brush.tool if tool.uses_brush and self.brush and self.brush.tool else tool

    def pattern(self) -> BrushPattern | None:
        """For one stroke."""
        if self.scatter is not None and self.stamp is not None:
            return ScatterPattern(self.stamp.ravel(), self.scatter, secrets.randbits(31))
        return (self.brush.pattern or SolidPattern(self.brush.value)) if self.brush else None

    def surface(self, erasing: bool) -> Surface | None:
        return self.brush.surface(erasing) if self.brush and self.brush.surface else self.level_editor.surface()

    def use_tool(self, name: str) -> None:
        self.level_editor.end_takeover()
        self.tool = name
        self.changed.emit()

    def use_brush(self, brush: Brush) -> None:
        self.brush = brush
        self.use_tool(self.tool if self.tools[self.tool].uses_brush else "pencil")

    def use_stamp(self, grid: Grid) -> None:
        self.use_brush(self._stamp_brush(grid))

    def use_layered_stamp(self, pattern: LayeredPattern) -> None:
        self.use_brush(Brush(None, "", pattern.title, pattern.picture, pattern=pattern))

    def pick_stamp(self, area: QRect, layers: Sequence[Surface]) -> bool:
        """Take in hand what `layers` hold in `area`. False if that is nothing."""
        surface, selection = self.level_editor.surface(), self.cell_selection
        if not (surface and self.level_editor.stamp_source):
            return False
        if selection:
            block = selection.kit.lift(Draft(self.level_editor.document), area, layers)
            if pattern := selection.kit.as_pattern(block, surface.node):
                self.use_layered_stamp(pattern)
                return True
        grid = surface.block(area.left(), area.top(), area.right() + 1, area.bottom() + 1)
        if is_filled := bool(np.any(grid != surface.blank)):
            self.use_stamp(grid)
        return is_filled

    def set_brush_size(self, side: int) -> None:
        self.brush_size = min(max(side, 1), LARGEST_BRUSH)
        self.changed.emit()

    def set_mirrors(self, columns: bool, rows: bool) -> None:
        self.mirror_columns = columns
        self.mirror_rows = rows
        self.changed.emit()

    def set_scatter(self, share: float | None) -> None:
        self.scatter = share
        self.changed.emit()

    def mirrored(self, cells: Cells) -> Grid:
        return self.level_editor.lattice.flat_indices(cells, self.mirror_columns, self.mirror_rows)

    def _pass_mirrors_to_brush(self) -> None:
        if self.brush and self.brush.mirrors:
            is_on = {Turn.ACROSS: self.mirror_columns, Turn.DOWN: self.mirror_rows}
            self.brush.mirrors.flips = tuple(flip for flip in is_on if is_on[flip])

    def _stamp_brush(self, grid: Grid) -> Brush:
        stamp_source = self.level_editor.stamp_source
        assert stamp_source
        picture = lru_cache(maxsize=1)(partial(stamp_source.picture, grid))
        return Brush(grid.item() if grid.size == 1 else None, "", "", picture, pattern=StampPattern(grid.copy()))

    def _reload_brushes(self) -> None:
        stamp_source = self.level_editor.stamp_source
        stamp = self.stamp
        self.brushes = self.level_editor.brushes()
        self.sheets = stamp_source.sheets() if stamp_source else []
        same = next((brush for brush in self.brushes if self.brush and brush.value == self.brush.value), None)
        if self.layered_stamp:  # it names its own layers and tilesets
            same = self.brush
        if stamp_source and not same:
            is_usable = stamp is not None and all(map(stamp_source.describe, np.unique(stamp[stamp != 0]).tolist()))
            stamp = stamp if is_usable else stamp_source.first()
            same = None if stamp is None else self._stamp_brush(stamp)
        self.brush = same or next(iter(self.brushes), None)
        self.changed.emit()
