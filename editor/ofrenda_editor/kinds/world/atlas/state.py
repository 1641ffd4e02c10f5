"""What the designer has chosen on the World Map, and what that leaves in sight."""

from collections.abc import Iterable

from PySide6.QtCore import QObject, QPointF, Signal

from ofrenda.kinds.world.root import World
from ofrenda_editor.document.workspace import Workspace
from ofrenda_editor.kinds.world.atlas.chart import MapWorld
from ofrenda_editor.kinds.world.atlas.live_chart import LiveChart


class MapState(QObject):
    """The floor that is shown, the selected worlds, and those that are being dragged."""

    changed = Signal()

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self.workspace = workspace
        self.chart = LiveChart(workspace, self)
        self.floor = 0
        self.snaps = True
        self.selected: set[str] = set()
        self.lifted: dict[str, MapWorld] = {}
        """The worlds that are being dragged, each where it would land."""
        self.chart.charted.connect(self.changed)

    def world(self, path: str) -> MapWorld:
        return self.lifted.get(path) or self.chart.worlds[path]

    def shown(self) -> list[MapWorld]:
        """Those of the floor, with the selected ones on top."""
        worlds = (world for world in map(self.world, self.chart.worlds) if world.is_on(self.floor))
        return sorted(worlds, key=lambda world: world.path in self.selected)

    def selection(self) -> list[MapWorld]:
        """The selected worlds that can be edited."""
        return [world for world in self.shown() if world.path in self.selected and not world.is_broken]

    def unselected(self) -> list[MapWorld]:
        return [world for world in self.shown() if world.path not in self.selected or world.is_broken]

    def world_under(self, point: QPointF) -> MapWorld | None:
        return next((world for world in reversed(self.shown()) if world.box.holds((point.x(), point.y()))), None)

    def select(self, paths: Iterable[str]) -> None:
        self.selected = set(paths)
        self.changed.emit()

    def show_floor(self, floor: int) -> None:
        self.floor = min(max(floor, World.map_floor.low), World.map_floor.high)
        self.changed.emit()
