"""Drawing a patrol's path, click by click."""

from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QPainter

from ofrenda.i18n import tr
from ofrenda.kinds.world.nodes.paths import Path
from ofrenda.kinds.world.nodes.spawns import EnemySpawn
from ofrenda.platforms.qt.graphics import QtCanvas, from_qpoint
from ofrenda.scene.node import Change
from ofrenda_editor.document import edits
from ofrenda_editor.viewport.level_editor import LevelEditor, Tool
from ofrenda_editor.viewport.marks import ABOVE, CaptionPainter, outline
from ofrenda_editor.widgets import theme


class PathTool(Tool):
    """Begins a path at the first click, and adds a point at each that follows.

    A path that begins on a spawn becomes that spawn's. A click on its start closes it, and a click on its end or with
    the right button ends it.
    """

    def __init__(self, level_editor: LevelEditor) -> None:
        self._level_editor = level_editor
        self._path: Path | None = None
        level_editor.document.selection_changed.connect(self._end_if_deselected)

    def _end_if_deselected(self) -> None:
        if list(self._level_editor.document.selection) != [self._path]:
            self._path = None

    def _snapped(self, point: QPointF) -> tuple[float, float]:
        lattice = self._level_editor.lattice
        middle = lattice.cell_area(lattice.nearest_cell(point)).center()
        return middle.x(), middle.y()

    def _spawn_at(self, point: QPointF) -> EnemySpawn | None:
        node = self._level_editor.erasable_at(point)
        return node if isinstance(node, EnemySpawn) else None

    def press(self, point: QPointF, *, secondary: bool) -> None:
        path, corner, document = self._path, self._snapped(point), self._level_editor.document
        if secondary or (path and corner == path.corners[-1]):
            self._path = None
        elif not path:
            self._begin(corner, self._spawn_at(point))
        elif corner == path.corners[0]:
            edits.set_property(document, path, "loop", len(path.points) > 1)
            self._path = None
        elif len(path.points) < Path.points.most:
            edits.change(document, path.reshaped([*path.corners, corner]), tr("Edit the Points"))

    def double_click(self, point: QPointF, *, secondary: bool) -> None:
        self._path = None

    def cancel(self) -> None:
        self._path = None

    def _begin(self, corner: tuple[float, float], spawn: EnemySpawn | None) -> None:
        document, path = self._level_editor.document, Path.create(tr("Route"), position=corner)
        edits.check_can_add(document, [path], edits.actual_parent(document, document.root))
        with edits.undo_macro(document, tr("Add {type}", type=path.type_title())):
            edits.add(document, path, document.root)
            if spawn:
                changes = [Change(spawn, "path", path.id)]
                if not ((behaviour := spawn.behaviour_in(document.project)) and behaviour.patrols):
                    changes.append(Change(spawn, "behaviour", "patrol"))
                edits.change(document, changes, "")
        document.select([path])
        self._path = path

    def paint(self, painter: QPainter, pointer: QPointF | None) -> None:
        if pointer is None:
            return
        lattice = self._level_editor.lattice
        area = lattice.cell_area(lattice.nearest_cell(pointer))
        outline(painter, area, theme.TEXT, 1.5)
        if self._path:
            outline(painter, QLineF(QPointF(*self._path.corners[-1]), area.center()), theme.TEXT, is_dashed=True)
        above = from_qpoint(QPointF(area.center().x(), area.top()))
        CaptionPainter(QtCanvas(painter)).add(self._hint(pointer), theme.NODE, (above, ABOVE))

    def _hint(self, pointer: QPointF) -> str:
        if not self._path:
            if spawn := self._spawn_at(pointer):
                return tr("Click to make {name} patrol", name=spawn.name)
            return tr("Click a spawn, or anywhere, to begin a path")
        if self._snapped(pointer) == self._path.corners[0] and len(self._path.points) > 1:
            return tr("Click to close the loop")
        return tr("Click to add a point, right-click to end")
