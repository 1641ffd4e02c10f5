"""The registry of panels, and the dock that holds one."""

from collections.abc import Callable
from pathlib import Path
from typing import ClassVar, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMainWindow, QWidget

from ofrenda.i18n import tr
from ofrenda_editor.docks.dock import Dock
from ofrenda_editor.docks.tabs import SceneTabs
from ofrenda_editor.widgets.plain import panel


class Panel(QWidget):
    """It may be built long after the window, so it reads the present state of `tabs` as well as following it."""

    name: ClassVar[str]
    title: ClassVar[str]
    icon: ClassVar[str]
    room: ClassVar[int] = 320
    """The height that it takes when it is brought up."""

    def __init__(self, tabs: SceneTabs) -> None:
        super().__init__()
        self.tabs = tabs

    @classmethod
    def opens(cls, file: Path) -> bool:
        """Whether `file` is this panel's, when it is opened in FileSystem or dropped on the window."""
        return False

    def open_file(self, file: Path) -> None: ...

    def shut_down(self) -> None:
        """The window is closing: end whatever runs in the background."""


P = TypeVar("P", bound=type[Panel])
PANELS: dict[str, type[Panel]] = {}


def register_panel(kind: P) -> P:
    PANELS[kind.name] = kind
    return kind


class PanelDock(Dock):
    def __init__(self, kind: type[Panel], tabs: SceneTabs, window: QMainWindow) -> None:
        super().__init__(kind.name, tr(kind.title), panel())
        self.kind = kind
        self.built: Panel | None = None
        self._make: Callable[[], Panel] = lambda: kind(tabs)
        self._window = window
        self.visibilityChanged.connect(self._shown)

    @property
    def content(self) -> Panel:
        if not self.built:
            self.built = self._make()
            self.setWidget(panel(self.built))
        return self.built

    def bring_up(self) -> Panel:
        self.show()
        self.raise_()
        return self.content

    def _shown(self, visible: bool) -> None:
        if visible and self.height() < self.content.room and not self.isFloating():
            room = min(self.kind.room, self._window.height() * 45 // 100)
            self._window.resizeDocks([self], [room], Qt.Orientation.Vertical)
