"""The small icons at the end of a row of the Scene dock. They are drawn, not stored, so that rows cost little."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPoint, QRect
from PySide6.QtGui import QIcon, QPainter
from PySide6.QtWidgets import QAbstractItemView, QStyledItemDelegate, QStyleOptionViewItem

from ofrenda.diagnostics import Diagnostic
from ofrenda.i18n import tr
from ofrenda.scene.node import Node
from ofrenda_editor.document.document import Document
from ofrenda_editor.document.workspace import Workspace
from ofrenda_editor.panels.live_checks import live_checks
from ofrenda_editor.widgets import theme

Index = QModelIndex | QPersistentModelIndex
_WIDTH, _ICON = 19, 15


class Badge(NamedTuple):
    """One icon in a row, with its tooltip."""

    name: str
    icon: QIcon
    tip: str


class Badges(QStyledItemDelegate):
    """Paints the rows of the Scene dock with their badges, and finds the badge under the pointer."""

    def __init__(self, document: Document, node_at: Callable[[Index], Node | None], view: QAbstractItemView) -> None:
        super().__init__(view)
        self._document, self._node_at, self._view = document, node_at, view
        workspace = document.parent()
        assert isinstance(workspace, Workspace)
        self._workspace = workspace
        self._live_checks = live_checks(workspace)
        self._problems: dict[str | None, list[Diagnostic]] = {}
        tip = tr("Hide or show it in the editor. Play is not affected.")  # every row has one, so they are made once
        self._open_eye = Badge("hidden", theme.icon("eye-outline", theme.DISABLED), tip)
        self._shut_eye = Badge("hidden", theme.icon("eye-off-outline", theme.WARNING), tip)
        document.problems_changed.connect(self._group_problems)
        for check in self._live_checks:
            check.changed.connect(self._group_problems)
        self._group_problems()

    def _group_problems(self) -> None:
        self._problems = defaultdict(list)
        path = self._document.path
        project_wide = [problem for check in self._live_checks for problem in check.problems.get(path, ())]
        for problem in (*self._document.problems, *project_wide):
            self._problems[problem.node].append(problem)
            if problem.node and "/" in problem.node:  # its instance is usually folded
                self._problems[problem.node.partition("/")[0]].append(problem)
        self._view.viewport().update()

    def _badges_of(self, index: Index) -> list[Badge]:
        return self.of(node) if (node := self._node_at(index)) else []

    def of(self, node: Node) -> list[Badge]:
        badges = []
        if problems := self._problems.get(node.id if node.parent else None):
            icon = theme.severity_icon(any(problem.is_error for problem in problems))
            messages = (self._workspace.message_of(problem) for problem in problems[:8])
            badges.append(Badge("problems", icon, "\n".join(messages)))
        if node.links:
            badges.append(Badge("signals", theme.icon("access-point", theme.GOOD), tr("Its signals are connected")))
        if node.is_instance and node.inheritance:
            tip = tr("Instance of {file}", file=node.inheritance.reference)
            badges.append(Badge("prefab", theme.icon("movie-open-outline", theme.INHERITED), tip))
        elif node.inheritance and node.inheritance.overrides:
            tip = tr("Differs from its prefab in: {keys}", keys=", ".join(sorted(node.inheritance.overrides)))
            badges.append(Badge("overrides", theme.icon("pencil", theme.ACCENT), tip))
        if node.locked:
            badges.append(Badge("locked", theme.icon("lock", theme.MUTED), tr("Locked. Click to unlock it.")))
        if node.parent:
            badges.append(self._shut_eye if node.hidden else self._open_eye)
        return badges

    def places(self, index: Index, row: QRect) -> list[tuple[Badge, QRect]]:
        """The last badge is at the right."""
        badges = self._badges_of(index)
        left = row.right() - len(badges) * _WIDTH
        return [(badge, QRect(left + n * _WIDTH, row.top(), _WIDTH, row.height())) for n, badge in enumerate(badges)]

    def badge_at(self, index: Index, row: QRect, point: QPoint) -> Badge | None:
        return next((badge for badge, area in self.places(index, row) if area.contains(point)), None)

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        if option.rect.width():
            room = option.rect.width() - len(self._badges_of(index)) * _WIDTH - 30
            option.text = option.fontMetrics.elidedText(option.text, option.textElideMode, room)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        for badge, area in self.places(index, option.rect):
            square = QRect(0, 0, _ICON, _ICON)
            square.moveCenter(area.center())
            badge.icon.paint(painter, square)
