"""Painting an auto layer: its values as brushes and stamps, and what is drawn over it."""

from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import Signal

from ofrenda.graphics.backend import new_image
from ofrenda.graphics.canvas import Image
from ofrenda.graphics.chunks import CellWindow, mosaic
from ofrenda.graphics.geometry import Rect
from ofrenda.i18n import tr
from ofrenda.kinds.world.autotile.matching import values_of
from ofrenda.kinds.world.autotile.rule_sets import RuleSet, rule_set_title
from ofrenda.kinds.world.autotile.rules import TileRule
from ofrenda.kinds.world.nodes.auto_layer import AutoLayer
from ofrenda.platforms.qt.graphics import QtCanvas
from ofrenda.scene.grids import Cell, Grid
from ofrenda.scene.node import Change, Node
from ofrenda.scene.references import BUILTIN
from ofrenda.scene.storage import relative
from ofrenda.scene.turns import Turn
from ofrenda_editor.document import edits
from ofrenda_editor.kinds.world.autotile.edits import Place
from ofrenda_editor.kinds.world.autotile.overlay import ValueOverlay, value_pixels
from ofrenda_editor.kinds.world.new_world import first_blank_layer
from ofrenda_editor.viewport.items import PaintedItem
from ofrenda_editor.viewport.level_editor import Brush, LevelEditor, StampSource, TileSheet, is_hidden
from ofrenda_editor.widgets.actions import make_action


def layer_for(path: str, scene_path: str) -> AutoLayer:
    """A new layer that uses the rule set at `path`."""
    rules = path if path.startswith(BUILTIN) else relative(scene_path, path)
    return AutoLayer.create(rule_set_title(path), rules=rules)


class ValuePainting(StampSource):
    """Stands in for the tile kit while the layer that is being painted is an auto layer."""

    rule_set_taken = Signal(str)
    """The path of the rule set of a layer that has just been chosen."""

    def __init__(self, editor: LevelEditor) -> None:
        super().__init__(editor)
        self._editor, self._document = editor, editor.document
        self.layer: AutoLayer | None = None
        self.rule_set_path = ""
        self._rule_set = RuleSet()
        self._highlighted = ("", Place())
        self._overlay: ValueOverlay | None = None
        self.switch = make_action("world.values", self, self._redraw, checked=False)
        self._item = PaintedItem(self._paint, z=0)
        editor.canvas.addItem(self._item)

    def take_layer(self, layer: Node | None) -> None:
        before = self.layer, self.rule_set_path
        self.layer = layer if isinstance(layer, AutoLayer) else None
        opened = self.layer.rule_set(self._document.project) if self.layer else None
        self._rule_set, self.rule_set_path = (opened.rule_set, opened.path) if opened else (RuleSet(), "")
        self.switch.setVisible(self.layer is not None)
        self._item.set_bounds(self._editor.bounds)
        self._item.setZValue(2 if self.layer and self.layer.depth != "below" else 0)  # objects are at 1
        self._redraw()
        if before != (self.layer, self.rule_set_path):
            self.rule_set_taken.emit(self.rule_set_path)

    def brushes(self) -> list[Brush]:
        return [
            Brush(value.number, tr("Values"), value.title, partial(self._swatch, value.number), is_pinned=True)
            for value in self._rule_set.palette
        ]

    def sheets(self) -> list[TileSheet]:
        return []

    def first(self) -> Grid | None:
        return None

    def picture(self, grid: Grid, side: int) -> Image:
        colors = mosaic(values_of(grid), side, value_pixels(self._rule_set))
        return colors or new_image(grid.shape[1] * side, grid.shape[0] * side)

    def _swatch(self, number: int, side: int) -> Image:
        return self.picture(np.array([[number]], np.uint32), side)

    def describe(self, value: Any) -> str:
        found = self._rule_set.value(value)
        return found.title if found else ""

    def turned(self, grid: Grid, turn: Turn) -> Grid:
        return AutoLayer.turned(grid, turn)

    def explain(self, cell: Cell) -> str:
        """The value in a cell, and the rules that dress it."""
        if not ((layer := self.layer) and self._overlay):
            return ""
        window, rules = CellWindow(*cell, cell[0] + 1, cell[1] + 1), self._rule_set
        words = [self.describe(number) for number in values_of(window.cut(layer.cells)).flat]
        for match in self._overlay.dresser.matches(layer.cells, window):
            group = next(group for group in rules.groups if group.id == match.rule.group)
            number = next(n for n, rule in enumerate(rules.rules_in(group), 1) if rule is match.rule)
            words.append(tr("{group}, rule {n}", group=group.title, n=number))
        return " · ".join(filter(None, dict.fromkeys(words)))

    def highlight(self, path: str, place: Place) -> None:
        """Frame the cells that a rule or a group of the rule set at `path` matches."""
        if self._highlighted != (path, place):
            self._highlighted = path, place
            self._redraw()

    def add_layer(self, path: str) -> None:
        layer, top = layer_for(path, self._document.path), self._document.scene.top
        edits.add_all(self._document, [layer], top, tr("Add {type}", type=layer.name), first_blank_layer(top))

    def replace_rule_set(self, builtin: str, path: str) -> None:
        """In the scene's own layers."""
        layers = (n for n in self._document.root.find_all(AutoLayer) if n.rules == builtin and not n.inheritance)
        if changes := [Change(layer, "rules", relative(self._document.path, path)) for layer in layers]:
            edits.change(self._document, changes, tr("Rule set"))

    def repaint_cells(self, cells: CellWindow) -> None:
        if self._overlay:
            self._overlay.repaint_cells(cells)

    def _framed(self) -> list[TileRule]:
        (path, place), rule_set = self._highlighted, self._rule_set
        if path != self.rule_set_path or not place.exists_in(rule_set):
            return []
        if place.key == "groups":
            return rule_set.rules_in(rule_set.groups[place.row])
        return [rule_set.rules[place.row]] if place.key == "rules" else []

    def _redraw(self) -> None:
        self._overlay = None
        if self.layer and not is_hidden(self.layer):
            shows_all = self.switch.isChecked()
            self._overlay = ValueOverlay(self.layer, self._document.project, self._framed(), shows_all=shows_all)
        self._item.update()

    def _paint(self, canvas: QtCanvas, visible: Rect) -> None:
        if self._overlay:
            self._overlay.paint(canvas, visible)
