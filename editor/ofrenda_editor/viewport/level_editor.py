"""The interface between a kind of level and the editor."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, QPointF, QRectF, QSize, Signal
from PySide6.QtGui import QAction, QPainter
from PySide6.QtWidgets import QGraphicsScene, QWidget

from ofrenda.graphics.canvas import Image
from ofrenda.i18n import N_, tr
from ofrenda.scene.grids import Cell, Grid
from ofrenda.scene.node import Change, Node, Placed
from ofrenda.scene.record import Record
from ofrenda.scene.scene import SCENE_SUFFIX, Scene
from ofrenda.scene.turns import Turn
from ofrenda.theme.art import Art
from ofrenda_editor.document import edits, instances
from ofrenda_editor.document.document import Document
from ofrenda_editor.document.stroke import Surface
from ofrenda_editor.viewport.brush_patterns import BrushPattern
from ofrenda_editor.viewport.cell_kit import CellKit
from ofrenda_editor.viewport.goal_source import GoalSource
from ofrenda_editor.viewport.lattice import Lattice
from ofrenda_editor.viewport.spreading import spread
from ofrenda_editor.widgets.availability import Need, enable_if


class Mirrors:
    """The mirrors that are on, for a brush that makes its own reflections. The toolbox keeps it up to date."""

    flips: tuple[Turn, ...] = ()


@dataclass(frozen=True)
class Brush:
    """An entry of the palette."""

    value: Any
    """Tells it from the others; and is what it paints, unless it has `pattern` or `make`."""
    group: str
    title: str
    picture: Callable[[int], Image]
    make: Callable[[], Placed] | None = None
    """The node that it puts on each cell."""
    pattern: BrushPattern | None = None
    surface: Callable[[bool], Surface | None] | None = None
    """The grid that it paints, in place of the level editor's. The argument says whether it is erasing."""
    tool: "Tool | None" = None
    """Gets the pointer in place of the painting tools, for a brush that needs to know more than the cells."""
    mirrors: Mirrors | None = None
    """Given if what it paints has a direction: the tools then leave the reflections to its `pattern` or `tool`."""
    label: str | None = None
    """The words under its swatch, if not the title up to its colon. Empty where the group's name says enough."""
    is_own: bool = False
    """Whether the project defines what it paints. The palette lists those first."""
    is_pinned: bool = False
    """Whether it stays at the very top of the palette, as the terrains of the layer that is being painted do."""
    row_id: str = ""
    """The id of the table's row that it paints, by which a search also finds it."""
    is_variant: bool = False
    """Whether another brush is the usual one for its row, as a whole blocker's is beside a cracked one's."""

    @property
    def name(self) -> str:
        return self.label or self.title.partition(":")[0]


class TileSheet(NamedTuple):
    """Cells laid out for the palette, from which stamps are cut."""

    title: str
    grid: Grid


class StampSource(QObject):
    """What a `LevelEditor` provides if its palette has sheets, from which stamps are cut."""

    def sheets(self) -> list[TileSheet]:
        raise NotImplementedError

    def first(self) -> Grid | None:
        """The stamp to begin with."""
        raise NotImplementedError

    def picture(self, grid: Grid, side: int) -> Image:
        """At `side` pixels a cell."""
        raise NotImplementedError

    def describe(self, value: Any) -> str:
        raise NotImplementedError

    def turned(self, grid: Grid, turn: Turn) -> Grid:
        raise NotImplementedError


class Tool:
    """The base of the viewport's tools. It receives the pointer in scene coordinates."""

    uses_brush = False
    """Whether it stays in hand when a brush is chosen."""
    uses_ctrl = False
    """Whether Ctrl means something to it, and so does not call up the picker."""

    def press(self, point: QPointF, *, secondary: bool) -> None: ...

    def double_click(self, point: QPointF, *, secondary: bool) -> None:
        self.press(point, secondary=secondary)

    def drag(self, point: QPointF) -> None: ...

    def release(self) -> None: ...

    def button(self, name: str, down: bool) -> bool:
        """During a takeover, one of the game's buttons. True if it was used."""
        return False

    def cancel(self) -> None:
        """End the gesture without its effect, if that is still possible."""

    def paint(self, painter: QPainter, pointer: QPointF | None) -> None:
        """Draw over the scene."""


class LevelEditor(QObject):
    """Shows one document on a QGraphicsScene, and tells the shared tools what they may paint and move."""

    brushes_changed = Signal()
    status_changed = Signal()
    """`notice`, `summary` or `takeover` may have changed."""

    seed: int | None = None
    """The seed of what is shown, if the view depends on one."""
    takeover: Tool | None = None
    """While set, it gets the pointer and the editing tools do not."""
    footer: QWidget | None = None
    """Shown below the viewport during a takeover."""
    takeover_actions: Sequence[QAction] = ()
    """The commands that are enabled only during a takeover."""
    side_panel: QWidget | None = None
    stamp_source: StampSource | None = None
    cell_kit: CellKit[Any] | None = None
    """Given if blocks of cells can be selected."""
    goal_source: GoalSource | None = None
    paints_cells = True
    """If not, it has only nodes to place, and the tools for cells are left out."""
    snaps = True
    """Whether nodes move by whole cells."""
    start_options: Record | None = None
    """If play can begin anywhere: what else the designer may choose for it."""

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self.document = document
        self.canvas = QGraphicsScene(self)
        self.canvas.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.status_changed.connect(self._enable_takeover_actions)

    def _enable_takeover_actions(self) -> None:
        for action in self.takeover_actions:
            enable_if(action, Need(self.takeover is not None, N_("It works only in Try mode.")))

    @property
    def art(self) -> Art:
        return Art.of(self.document.project)

    @property
    def lattice(self) -> Lattice:
        raise NotImplementedError

    @property
    def bounds(self) -> QRectF:
        """What the view is fitted to."""
        return self.lattice.area

    @property
    def entrance(self) -> QPointF:
        """Where to begin, in a level too large to be shown whole."""
        return self.bounds.center()

    def tools(self, brush: Callable[[], Brush | None]) -> dict[str, Tool]:
        """This kind's own tools, by the names of their commands. `brush` gives the one that is in hand."""
        return {}

    def brushes(self) -> list[Brush]:
        raise NotImplementedError

    def surface(self) -> Surface | None:
        """The grid that painting goes to now."""
        raise NotImplementedError

    def pick(self, cell: Cell) -> Any:
        """The `value` of the brush that would paint what is in `cell`."""
        return surface.value_at(cell) if (surface := self.surface()) else None

    def controls(self) -> list[QAction | QWidget]:
        """This kind's own part of the toolbar."""
        return []

    def node_at(self, point: QPointF) -> Placed | None:
        return None

    def nodes_in(self, area: QRectF) -> list[Placed]:
        placed_nodes = self.document.root.find_all(Placed)
        return [
            placed
            for placed in placed_nodes
            if area.contains(QPointF(*placed.origin)) and not is_hidden_or_locked(placed)
        ]

    def area_of(self, nodes: Sequence[Node]) -> QRectF:
        """What the nodes and all below them cover; a null rectangle if they have no place."""
        area = QRectF()
        half = self.lattice.size / 2
        for x, y in (placed.origin for node in nodes for placed in node.find_all(Placed)):
            area |= QRectF(x - half, y - half, 2 * half, 2 * half)
        return area

    def box_of(self, node: Placed) -> QRectF:
        """What a node that has a `size` covers on its own."""
        return self.area_of([node])

    def window_around(self, nodes: Sequence[Node]) -> instances.Window:
        """The part of the level in which a prefab of these nodes is to be shown."""
        return (0, 0, *self.document.root.extent)

    def erasable_at(self, point: QPointF) -> Placed | None:
        """The node that the eraser deletes there, in place of a cell."""
        return None

    def place(self, make: Callable[[], Placed], cells: Sequence[Cell]) -> None:
        """Put a node on each of `cells`."""
        placed_nodes = [make() for _ in cells]
        for placed, cell in zip(placed_nodes, cells, strict=True):
            middle = self.lattice.cell_area(cell).center()
            placed.position = (middle.x(), middle.y())
        if placed_nodes:
            edits.add_all(
                self.document, placed_nodes, self.document.root, tr("Add {type}", type=placed_nodes[0].type_title())
            )

    def new_node(self, kind: type[Node], parent: Node, near: QPointF) -> Node:
        """A node as "Add Child Node" should make it; `near` is the middle of the view."""
        return kind.create()

    def takes_file(self, node: Node, name: str) -> bool:
        """Whether a file of that name, dropped on `node`, goes to it and not into the scene."""
        return False

    def give_file(self, node: Node, path: str) -> None:
        """For a node that `takes_file`. May raise `Refused`."""
        raise NotImplementedError

    def drop_files(self, paths: Sequence[str], point: QPointF, parent: Node | None = None) -> None:
        """Add what the project's files stand for, as one undo step. Raises `Refused` for any that it left out."""
        nodes = []
        refusals = []
        parent = parent or self.document.root
        for path in paths:
            try:
                node = self.node_for_file(path, parent, point)
                edits.check_can_add(self.document, [node], parent)
                nodes.append(node)
            except edits.Refused as refusal:
                refusals.append(str(refusal))
        if nodes:
            self.add_dropped(nodes, parent, point)
        if refusals:
            raise edits.Refused(" ".join(dict.fromkeys(refusals)))

    def node_for_file(self, path: str, parent: Node, point: QPointF) -> Node:
        """The node, not yet added, that a file becomes when it is dropped at `point`. May raise `Refused`."""
        if not path.lower().endswith(SCENE_SUFFIX):
            raise edits.Refused(
                tr("{file} cannot be placed: no node of this kind of scene shows such a file.", file=path)
            )
        return instances.instance_at(self.document, path, parent, (point.x(), point.y()), self.lattice.size)

    def add_dropped(self, nodes: Sequence[Node], parent: Node, point: QPointF) -> None:
        """The first stays at `point`, and the others line up after it."""
        edits.check_can_add(self.document, nodes, parent)
        with edits.undo_macro(self.document, edits.text_for_adding(nodes)):
            edits.add_all(self.document, nodes, parent, "")
            areas = {node: area for node in nodes if not (area := self.covered_by([node])).isEmpty()}
            if len(areas) > 1:
                shifts = spread(list(areas.values()), self.occupied_areas(nodes), self.lattice.area, self.lattice.size)
                moves = [move for node, by in zip(areas, shifts, strict=True) for move in self.moves_for(node, by)]
                edits.change(self.document, moves, "")

    def covered_by(self, nodes: Sequence[Node]) -> QRectF:
        """As `area_of`, with any tiles and pictures."""
        return self.area_of(nodes)

    def occupied_areas(self, dropped: Sequence[Node]) -> list[QRectF]:
        """Where nodes that are dropped together must not be laid out."""
        return []

    def moves_for(self, node: Node, by: QPointF) -> list[Change]:
        return [node.moved_by(by.x(), by.y())] if isinstance(node, Placed) else []

    def add_instance(self, path: str, parent: Node, point: QPointF) -> None:
        instance = instances.instance_at(self.document, path, parent, (point.x(), point.y()), self.lattice.size)
        edits.add_all(self.document, [instance], parent, tr("Add {type}", type=instance.name))

    def started_at(self, point: QPointF) -> Scene:
        """A copy of the scene in which play begins at `point`, with `start_options`."""
        raise NotImplementedError

    def paint_surroundings(self, painter: QPainter, visible: QRectF) -> None:
        """Draw what lies round the level, under it and under its handles."""

    def scene_beside(self, point: QPointF) -> str:
        """The path of the scene that the surroundings show at `point`, which a double click opens; or nothing."""
        return ""

    def overview(self, size: QSize) -> Image | None:
        """The whole level for the minimap, if the kind has one."""
        return None

    def hover(self, point: QPointF | None) -> str:
        """Note where the pointer is, and say what is under it."""
        return ""

    def notice(self) -> str:
        """Something that the designer must not miss."""
        return ""

    def summary(self) -> str:
        return ""

    def end_takeover(self) -> None: ...

    def pause(self) -> None:
        """Stop anything that runs by itself: the tab is no longer in sight."""


def is_hidden(node: Node) -> bool:
    return node.hidden or any(above.hidden for above in node.ancestors())


def is_hidden_or_locked(node: Node) -> bool:
    return any(each.hidden or each.locked for each in (node, *node.ancestors()))
