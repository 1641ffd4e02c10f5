"""Docks: those that show something of the tab in front, and those that share the strip below the viewport."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QApplication, QDockWidget, QMainWindow, QStackedWidget, QTabBar, QWidget

from ofrenda.i18n import tr
from ofrenda_editor.viewport.page import ScenePage
from ofrenda_editor.widgets.plain import label, panel

_NO_LIMIT = (1 << 24) - 1


class Dock(QDockWidget):
    """A dock widget that hides its title bar while it is among tabs."""

    def __init__(self, name: str, title: str, content: QWidget) -> None:
        """`name` is how a saved layout knows it."""
        super().__init__(title)
        self.setObjectName(name)
        self.setWidget(content)
        self.reveal_action = QAction(tr("Go to: {dock}", dock=title), self)
        self.reveal_action.triggered.connect(self.reveal)
        self._no_title = QWidget(self)
        self._no_title.hide()
        self._settle = QTimer(self, singleShot=True, interval=0)
        self._settle.timeout.connect(self._settled)
        for signal in (self.visibilityChanged, self.topLevelChanged, self.dockLocationChanged):
            signal.connect(self._moved)

    def reveal(self) -> None:
        self.show()
        self.raise_()

    def _moved(self) -> None:
        self._fit_title()
        self._settle.start()

    def _settled(self) -> None:
        """Qt has finished moving it."""
        self._fit_title()

    def _fit_title(self) -> None:
        """A dock among tabs is named, and dragged, by its tab."""
        window = self.parent()
        has_tab = isinstance(window, QMainWindow) and any(
            not dock.isHidden() for dock in window.tabifiedDockWidgets(self)
        )
        if has_tab != (self.titleBarWidget() is not None):
            self.setTitleBarWidget(self._no_title if has_tab else None)  # type: ignore[arg-type]


class BottomDock(Dock):
    """A dock below the viewport. It keeps its own height, whatever height the others take."""

    USUAL_HEIGHT = 186
    wanted_height = USUAL_HEIGHT
    """With the row of tabs above it."""
    is_up = is_enlarged = False

    @property
    def _window(self) -> QMainWindow | None:
        """None while it floats."""
        return window if isinstance(window := self.parent(), QMainWindow) and not self.isFloating() else None

    @property
    def _is_in_sight(self) -> bool:
        return self.isVisible() and (self.isFloating() or self.geometry().right() > 0)  # Qt parks a covered one aside

    def enlarge(self) -> None:
        """Take the viewport's room, or give it back. It goes back by itself when the dock is put away."""
        self._set_enlarged(self.is_up and not self.is_enlarged)
        self._take_height()

    def _set_enlarged(self, is_enlarged: bool) -> None:
        self.is_enlarged, window = is_enlarged, self.parent()
        while window and not isinstance(window, QMainWindow):  # past a floating group of docks
            window = window.parent()
        if isinstance(window, QMainWindow) and (viewport := window.centralWidget()):
            viewport.setMaximumHeight(0 if is_enlarged else _NO_LIMIT)

    def _take_height(self) -> None:
        if self.is_up and (window := self._window):
            height = window.height() if self.is_enlarged else min(self.wanted_height, window.height() * 55 // 100)
            window.resizeDocks([self], [height], Qt.Orientation.Vertical)

    def _settled(self) -> None:
        super()._settled()
        is_up = bool(self._window) and self._is_in_sight
        if is_up != self.is_up:
            self.is_up = is_up
            if self.is_enlarged:
                self._set_enlarged(False)
            self._take_height()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        window = self._window
        is_dragged = window and QApplication.mouseButtons() and window.cursor().shape() == Qt.CursorShape.SplitVCursor
        if window and is_dragged and self.is_up and not self.is_enlarged:
            bars = window.findChildren(QTabBar, options=Qt.FindChildOption.FindDirectChildrenOnly)
            tabs = max((bar.height() for bar in bars if bar.isVisible()), default=0) if self.titleBarWidget() else 0
            self.wanted_height = self.height() + tabs


class PageDock(Dock):
    """A dock that shows something of the current tab. It keeps a widget for each tab, so scrolling is kept."""

    def __init__(self, name: str, title: str, make_content: Callable[[ScenePage], QWidget]) -> None:
        self._stack = QStackedWidget()
        super().__init__(name, title, self._stack)
        self._make_content = make_content
        self._page: ScenePage | None = None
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
            page.document.selection_changed.connect(self._show_own)
        self._page = page
        self._show_own()

    def show_instead(self, widget: QWidget | None) -> None:
        """Until another tab or another node is chosen."""
        if widget and self._stack.indexOf(widget) < 0:
            self._stack.addWidget(widget)
        self._stack.setCurrentWidget(widget or self._contents[self._page])

    def _show_own(self) -> None:
        self.show_instead(None)

    def forget_page(self, page: ScenePage) -> None:
        self._page = None if page is self._page else self._page
        if content := self._contents.pop(page, None):
            self._stack.removeWidget(content)
            content.deleteLater()
