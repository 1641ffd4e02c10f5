"""A wide panel below the viewport, and the dock that holds one."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from ofrenda.i18n import tr
from ofrenda_editor.editor_kind import PanelKind
from ofrenda_editor.panels.dock import BottomDock
from ofrenda_editor.panels.tabs import SceneTabs
from ofrenda_editor.widgets.plain import panel

_LEAST = 120


class Panel(QWidget):
    """The base of the panels below the viewport.

    It may be built long after the window, so it reads the present state of `tabs` as well as following it.
    """

    works_while_covered = False
    """Otherwise it is hidden behind another's tab, as it is when its dock is closed."""

    def __init__(self, tabs: SceneTabs) -> None:
        super().__init__()
        self.tabs = tabs

    @property
    def dock(self) -> "PanelDock":
        return next(dock for dock in self._docks() if dock.built is self)

    def open_file(self, file: Path) -> None: ...

    def bring_up(self, name: str) -> "Panel":
        """Another panel."""
        return next(dock for dock in self._docks() if dock.objectName() == name).bring_up()

    def enlarge(self) -> None:
        """Take the viewport's room, or give it back."""
        self.dock.enlarge()

    def _docks(self) -> list["PanelDock"]:
        return self.tabs.window().findChildren(PanelDock)

    def shut_down(self) -> None:
        """The window is closing: end whatever runs in the background."""


class PanelDock(BottomDock):
    """The dock of a `Panel`, which builds it when it is first shown."""

    def __init__(self, name: str, kind: PanelKind, tabs: SceneTabs) -> None:
        super().__init__(name, tr(kind.title), panel())
        self.kind = kind
        self.built: Panel | None = None
        self._tabs = tabs

    @property
    def content(self) -> Panel:
        if not self.built:
            self.built = self.kind.widget(self._tabs)
            self.built.setMinimumSize(_LEAST, _LEAST)  # or it would hold the window open, even from behind its tab
            self.setWidget(panel(self.built))
        return self.built

    def bring_up(self) -> Panel:
        """For a file or a command, which unlike a click on its tab gives it the `room` that it asks for."""
        self.reveal()
        self.make_room(self.kind.room)
        self.content.show()
        return self.content

    def _settled(self) -> None:
        """Not sooner: while docks are being arranged, each is on top for a moment.

        Qt only moves a covered dock aside. Its panel is hidden too, so that it stops what it does while it is shown.
        """
        super()._settled()
        if self.is_in_sight:
            self.content.show()
        elif self.built:
            if (page := self._tabs.page) and (focused := self.window().focusWidget()) and self.isAncestorOf(focused):
                page.setFocus()  # or Qt would pass the keyboard to some filter box
            self.built.setVisible(self.built.works_while_covered)
