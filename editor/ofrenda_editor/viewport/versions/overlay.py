"""Marks over an open scene, where it differs from the last commit."""

from functools import partial

from PySide6.QtCore import QObject, QPointF, QRectF, Signal
from PySide6.QtGui import QPainter

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr, trn
from ofrenda.scene.project import Project
from ofrenda.scene.storage import Folder
from ofrenda_editor.background import BackgroundTask, TaskSteps, run_in_thread, wait_for
from ofrenda_editor.versions.contents import Version, first_cause
from ofrenda_editor.versions.differences import Comparison, Difference
from ofrenda_editor.versions.git import Repository
from ofrenda_editor.versions.reading import ProjectFile
from ofrenda_editor.versions.scene_contents import SceneContents
from ofrenda_editor.viewport.level_editor import LevelEditor
from ofrenda_editor.viewport.versions.picture import around, mark_areas, mark_cells
from ofrenda_editor.viewport.versions.poster import COLORS

_MOST_TOLD = 3


class ChangesOverlay(QObject):
    """Compares the scene, unsaved edits included, with git's HEAD whenever the edits pause."""

    changed = Signal()

    def __init__(self, editor: LevelEditor, folder: Folder, parent: QObject) -> None:
        super().__init__(parent)
        self._editor, self._folder = editor, folder
        self.task = BackgroundTask(self)
        self.differences: list[Difference] = []
        self._node_areas: dict[Difference, list[QRectF]] = {}
        self.summary = ""
        editor.document.settled.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        self.task.start(self._compare(), self._show, self._show_failure)

    def paint(self, painter: QPainter, visible: QRectF) -> None:
        for difference in self.differences:
            color = COLORS[difference.kind]
            mark_cells(painter, self._editor.lattice, difference.cells, visible, color)
            mark_areas(painter, filter(visible.intersects, self._node_areas[difference]), color)

    def words_at(self, point: QPointF) -> str:
        """What changed there."""
        cell = self._editor.lattice.cell_at(point)
        found = [
            str(difference)
            for difference, areas in self._node_areas.items()
            if any(area.contains(point) for area in areas) or (difference.cells == cell).all(axis=1).any()
        ]
        return "; ".join(found[:_MOST_TOLD])

    def _compare(self) -> TaskSteps[Comparison | None]:
        document = self._editor.document
        file = ProjectFile(Project(self._folder, document.project.lone_scene), document.path)
        future = run_in_thread(partial(_compare_with_commit, file, Repository(self._folder.root), document.to_bytes()))
        yield from wait_for(future)
        return future.result()

    def _show(self, comparison: Comparison | None) -> None:
        self.differences = comparison.differences if comparison else []
        versions = [v for v in (comparison.old, comparison.new) if isinstance(v, SceneContents)] if comparison else []
        self._node_areas = {each: [] if len(each.cells) else self._areas(each, versions) for each in self.differences}
        if not comparison:
            self.summary = tr("This scene is in no commit yet.")
        elif count := len(self.differences):
            self.summary = trn("{n} change since the last commit", "{n} changes since the last commit", count)
        else:
            self.summary = tr("No changes since the last commit")
        self.changed.emit()

    def _areas(self, difference: Difference, versions: list[SceneContents]) -> list[QRectF]:
        """Where a node was, and where it is."""
        positions = {position for version in versions if (position := version.position(difference.place[0]))}
        return [around(QPointF(*position), self._editor.lattice.size) for position in positions]

    def _show_failure(self, error: OfrendaError) -> None:
        self.differences, self._node_areas = [], {}
        self.summary = tr("The last commit's version cannot be read: {cause}", cause=first_cause(error))
        self.changed.emit()


def _compare_with_commit(file: ProjectFile, repository: Repository, data: bytes) -> Comparison | None:
    committed = repository.read("HEAD", file.path)
    return Comparison(file, Version(committed, file.path), Version(data, file.path)) if committed else None
