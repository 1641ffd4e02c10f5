"""Docks, and those among them that show something of the tab in front."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDockWidget, QStackedWidget, QWidget

from ofrenda.i18n import tr
from ofrenda_editor.viewport.page import ScenePage
from ofrenda_editor.widgets.plain import label, panel


class Dock(QDockWidget):
    def __init__(self, name: str, title: str, content: QWidget) -> None:
        """`name` is how a saved layout knows it."""
        super().__init__(title)
        self.setObjectName(name)
        self.setWidget(content)


class PageDock(Dock):
    """Keeps one content widget for each tab, so that what was scrolled or folded stays so."""

    def __init__(self, name: str, title: str, make_content: Callable[[ScenePage], QWidget]) -> None:
        self._stack = QStackedWidget()
        super().__init__(name, title, self._stack)
        self._make_content = make_content
        nothing = label(tr("No scene is open."), "muted", wrap=True)
        nothing.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._contents: dict[ScenePage | None, QWidget] = {None: panel(nothing)}
        self._stack.addWidget(self._contents[None])

    @property
    def content(self) -> QWidget | None:
        return self._stack.currentWidget()

    def show_page(self, page: ScenePage | None) -> None:
        if page and page not in self._contents:
            self._contents[page] = self._make_content(page)
            self._stack.addWidget(self._contents[page])
        self._stack.setCurrentWidget(self._contents[page])

    def forget_page(self, page: ScenePage) -> None:
        if content := self._contents.pop(page, None):
            self._stack.removeWidget(content)
            content.deleteLater()
