"""The row of tabs below the viewport."""

from ofrenda.scene.node import Node
from ofrenda_editor.panels.dock import BottomDock
from ofrenda_editor.panels.panel import PanelDock


class BottomPanel:
    """Decides which of the docks below the viewport have a tab. Floating docks are left alone."""

    def __init__(self, problems: BottomDock, panels: list[PanelDock]) -> None:
        self._panels = panels
        self._docks = [problems, *panels]
        self._put_away: list[BottomDock] = []
        """By `toggle`. The first was on top."""
        self._withheld: list[BottomDock] = []
        """Those that are hidden only because they do not apply to the scene in front."""
        self._returns_on_top: BottomDock | None = None

    def reset(self) -> None:
        self.show_viewport()
        self._put_away, self._withheld, self._returns_on_top = [], [], None

    def enlarge(self) -> None:
        if dock := next((dock for dock in self._docks if dock.is_up), None):
            dock.enlarge()

    def show_viewport(self) -> None:
        for dock in self._docks:
            if dock.is_enlarged:
                dock.enlarge()

    def toggle(self) -> None:
        """Those that were put away come back, with the same one on top."""
        if shown := self._shown():
            self.show_viewport()
            self._put_away = shown
            for dock in shown:
                dock.hide()
            return
        closed = [dock for dock in self._docks if not dock.isFloating() and dock not in self._withheld]
        returning, self._put_away = self._put_away or closed, []
        for dock in returning:
            dock.show()
        if returning:
            returning[0].raise_()

    def show_tabs_for(self, root: Node | None) -> None:
        """`root` is that of the scene in front. A tab that was on top when it left comes back on top."""
        shown = self._shown()
        idle = [dock for dock in self._panels if not dock.kind.applies(root)]
        leaving = [dock for dock in (*shown, *self._put_away) if dock in idle]
        returning = [dock for dock in self._withheld if dock not in idle]
        self._withheld = [dock for dock in idle if dock in leaving or dock in self._withheld]
        if self._put_away and not shown:
            self._put_away = [dock for dock in (*self._put_away, *returning) if dock not in idle]
            return
        on_top = next((dock for dock in shown if dock not in idle), None)
        if self._returns_on_top in returning:
            on_top, self._returns_on_top = self._returns_on_top, None
        if shown and shown[0] in leaving:
            self._returns_on_top = shown[0]
        for dock in returning:
            dock.show()
        if on_top and (leaving or returning):
            on_top.raise_()
        for dock in leaving:
            dock.hide()

    def show_withheld(self) -> None:
        if self._shown():
            for dock in self._withheld:
                dock.show()

    def _shown(self) -> list[BottomDock]:
        """The one on top is first."""
        shown = (dock for dock in self._docks if not dock.isFloating() and not dock.isHidden())
        return sorted(shown, key=lambda dock: not dock.is_in_sight)
