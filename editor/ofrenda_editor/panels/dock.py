"""Docks: those that show something of the tab in front, and those that share the strip below the viewport."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QDockWidget, QMainWindow, QStackedWidget, QTabBar, QWidget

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
    """A dock below the viewport. Those that share a row of tabs share a height, so that changing tab moves nothing."""

    USUAL_HEIGHT = 300
    """With the row of tabs above it."""
    is_up = is_enlarged = False
    _height_before_enlarging = USUAL_HEIGHT

    @property
    def _window(self) -> QMainWindow | None:
        """None while it floats."""
        return window if isinstance(window := self.parent(), QMainWindow) and not self.isFloating() else None

    @property
    def is_in_sight(self) -> bool:
        return self.isVisible() and (self.isFloating() or self.geometry().right() > 0)  # Qt parks a covered one aside

    def enlarge(self) -> None:
        """Take the viewport's room, or give it back. It goes back by itself when the dock is put away."""
        self._set_enlarged(self.is_up and not self.is_enlarged)

    def make_room(self, height: int) -> None:
        """Grow to `height`, with the tabs, as far as the window allows. It never shrinks."""
        if (window := self._window) and not self.is_enlarged:
            height = min(height, window.height() * 55 // 100)
            if height > self._height_with_tabs(window):
                window.resizeDocks([self], [height], Qt.Orientation.Vertical)

    def _height_with_tabs(self, window: QMainWindow) -> int:
        bars = window.findChildren(QTabBar, options=Qt.FindChildOption.FindDirectChildrenOnly)
        tabs = max((bar.height() for bar in bars if bar.isVisible()), default=0) if self.titleBarWidget() else 0
        return self.height() + tabs

    def _set_enlarged(self, is_enlarged: bool) -> None:
        window = self.parent()
        while window and not isinstance(window, QMainWindow):  # past a floating group of docks
            window = window.parent()
        if is_enlarged == self.is_enlarged or not isinstance(window, QMainWindow):
            return
        self.is_enlarged = is_enlarged
        if is_enlarged:
            self._height_before_enlarging = self._height_with_tabs(window)
        if viewport := window.centralWidget():
            viewport.setMaximumHeight(0 if is_enlarged else _NO_LIMIT)
        on_top = (dock for dock in window.findChildren(BottomDock) if dock._window and dock.is_in_sight)
        if dock := next(on_top, None):  # it may be the one that has just covered this one
            height = window.height() if is_enlarged else self._height_before_enlarging
            window.resizeDocks([dock], [height], Qt.Orientation.Vertical)

    def _settled(self) -> None:
        super()._settled()
        self.is_up = bool(self._window) and self.is_in_sight
        if not self.is_up:
            self._set_enlarged(False)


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
        if page is self._page:
            self._page = None
        if content := self._contents.pop(page, None):
            self._stack.removeWidget(content)
            content.deleteLater()
