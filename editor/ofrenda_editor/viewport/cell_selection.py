"""The selected block of cells, and the edits that move it about."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, QPoint, QRect, QSize, Signal
from PySide6.QtGui import QUndoCommand

from ofrenda.i18n import tr, trn
from ofrenda.scene.grids import Cell
from ofrenda.scene.turns import Turn
from ofrenda_editor.document.draft import Draft, DraftPreview
from ofrenda_editor.document.edits import Refused
from ofrenda_editor.document.stroke import Surface
from ofrenda_editor.viewport.cell_kit import CellBlock, CellKit, check_editable, is_editable
from ofrenda_editor.viewport.level_editor import LevelEditor


class Lifted(NamedTuple):
    """A block, and the level as it is without it."""

    block: CellBlock
    under: Draft


class CellSelection(QObject):
    """A selected block of cells, on all layers or on one.

    A block that has been moved or pasted floats: until anything else is edited or selected, moving it on brings back
    what it covered. Each move is an undo step nonetheless.
    """

    changed = Signal()

    def __init__(self, level_editor: LevelEditor, kit: CellKit[Any]) -> None:
        super().__init__(level_editor)
        self._level_editor = level_editor
        self._document = level_editor.document
        self.kit = kit
        self.area = QRect()
        self.takes_all_layers = True
        self._floating: Lifted | None = None
        self._preview = DraftPreview(self._document)
        self._is_editing = False
        self._document.edited.connect(self._settle)
        self._document.selection_changed.connect(self._settle)

    @property
    def layers(self) -> list[Surface]:
        """Those that it takes."""
        layers = self.kit.layers()
        if not self.takes_all_layers:
            current = self._level_editor.surface()
            layers = [layer for layer in layers if current and layer.node is current.node]
        return [layer for layer in layers if is_editable(layer.node)]

    def caption(self, area: QRect, taken: Sequence[Surface]) -> str:
        """The size of a block, which layers are taken with it, and what in it is not."""
        parts, existing = [f"{area.width()} × {area.height()}"], self.kit.layers()
        if len(taken) == len(existing):
            parts += [tr("all layers")] if len(taken) > 1 else []
        elif len(taken) == 1:
            parts.append(tr("only {layer}", layer=taken[0].node.name if taken[0].node.parent else tr("Pieces")))
        else:
            parts.append(trn("{taken} of {n} layer", "{taken} of {n} layers", len(existing), taken=len(taken)))
        if left := self.kit.left_behind(area, taken):
            parts.append(tr("leaves {things}", things=", ".join(left)))
        return " · ".join(parts)

    def select(self, area: QRect) -> None:
        self.area = area
        self._floating = None
        self.changed.emit()

    def select_all(self) -> None:
        self.select(self._level_area)

    def set_all_layers(self, takes_all: bool) -> None:
        self.takes_all_layers = takes_all
        self.select(self.area)

    def lift(self, *, leave_copy: bool = False) -> Lifted:
        """The selected cells, ready to be put down elsewhere. The scene is not changed yet."""
        if self._floating:
            lifted = self._floating
        else:
            under = Draft(self._document)
            lifted = Lifted(self.kit.lift(under, self.area, self._checked_layers()), under)
        return Lifted(lifted.block, Draft(self._document)) if leave_copy else lifted

    def placed(self, size: Cell, corner: QPoint) -> QRect:
        """Where a block goes that is wanted at `corner`: as near to it as the level's edges allow."""
        (width, height), (columns, rows) = size, self._level_editor.lattice.extent
        if width > columns or height > rows:
            message = tr(
                "The cells need {size}, but the level is {extent}. Enlarge it, or select fewer.",
                size=f"{width}×{height}",
                extent=f"{columns}×{rows}",
            )
            raise Refused(message)
        left, top = min(max(corner.x(), 0), columns - width), min(max(corner.y(), 0), rows - height)
        return QRect(QPoint(left, top), QSize(width, height))

    def preview(self, lifted: Lifted, area: QRect) -> None:
        """Show the block at `area`, until `end_preview`."""
        draft = self._draft_with(lifted, area)
        with self._editing():
            self._preview.show(draft)

    def end_preview(self) -> None:
        with self._editing():
            self._preview.revert()

    def put_down(self, lifted: Lifted, corner: QPoint, text: str) -> None:
        area = self.placed(lifted.block.size, corner)
        draft = self._draft_with(lifted, area)
        with self._editing():
            draft.commit(text, _FollowArea(self, area))
        self.select(area)
        self._floating = lifted

    def nudge(self, across: int, down: int) -> None:
        self.put_down(self.lift(), self.area.topLeft() + QPoint(across, down), tr("Move cells"))

    def turn(self, turn: Turn) -> None:
        """About its middle."""
        block, under = self.lift()
        block = self.kit.turned(block, turn)
        shift = QPoint(int((self.area.width() - block.size[0]) / 2), int((self.area.height() - block.size[1]) / 2))
        self.put_down(Lifted(block, under), self.area.topLeft() + shift, tr("Turn or flip cells"))

    def paste(self, block: CellBlock, corner: QPoint) -> None:
        self.put_down(Lifted(block, Draft(self._document)), corner, tr("Paste cells"))

    def erase(self) -> None:
        draft = Draft(self._document)
        self.kit.erase(draft, self.area, self._checked_layers())
        draft.commit(tr("Erase"))

    @property
    def _level_area(self) -> QRect:
        return QRect(0, 0, *self._level_editor.lattice.extent)

    def _checked_layers(self) -> list[Surface]:
        if not (layers := self.layers):
            if current := self._level_editor.surface():
                check_editable(current.node)
            raise Refused(tr("There is no layer to paint on. Add one in the Scene dock."))
        return layers

    def _draft_with(self, lifted: Lifted, area: QRect) -> Draft:
        draft = Draft(self._document, lifted.under)
        self.kit.lay(draft, lifted.block, (area.left(), area.top()))
        return draft

    @contextmanager
    def _editing(self) -> Iterator[None]:
        self._is_editing = True
        try:
            yield
        finally:
            self._is_editing = False

    def _settle(self) -> None:
        """Something else has changed, so the block no longer floats. The level may have shrunk, too."""
        if not self._is_editing and not self.area.isEmpty():
            self.select(self.area & self._level_area)


class _FollowArea(QUndoCommand):
    """Takes the selection along when a move is undone or redone."""

    def __init__(self, selection: CellSelection, area: QRect) -> None:
        super().__init__()
        self._selection = selection
        self._old, self._new = selection.area, area

    def redo(self) -> None:
        self._selection.select(self._new)

    def undo(self) -> None:
        self._selection.select(self._old)
