"""The designer's picks among a file's conflicts, as steps that can be undone."""

from collections.abc import Mapping

import numpy as np
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from ofrenda.scene.grids import Grid
from ofrenda_editor.versions.conflicts import UNDECIDED, Conflict, Side
from ofrenda_editor.versions.resolution import Resolution


class Picking(QObject):
    """A `Resolution`, with its undo stack."""

    changed = Signal()

    def __init__(self, resolution: Resolution, parent: QObject) -> None:
        super().__init__(parent)
        self.resolution = resolution
        self.history = QUndoStack(self)

    def take(self, side: int, chosen: Mapping[Conflict, Grid], gesture: object = None) -> None:
        """`side` may be `BOTH`. `chosen` says which of each conflict's choices.

        Steps with the same `gesture` are undone as one.
        """
        picks = self.resolution.picks
        new = {conflict: np.where(mask, side, picks[conflict]).astype(np.int8) for conflict, mask in chosen.items()}
        if any((values != picks[conflict]).any() for conflict, values in new.items()):
            self.history.push(_Pick(self, dict(picks), picks | new, gesture))

    def take_whole(self, side: int, conflicts: list[Conflict]) -> None:
        self.take(side, {conflict: np.ones(conflict.choices, bool) for conflict in conflicts})

    def take_rest(self, side: Side) -> None:
        self.take(side, {conflict: values == UNDECIDED for conflict, values in self.resolution.picks.items()})


class _Pick(QUndoCommand):
    def __init__(
        self, picking: Picking, before: dict[Conflict, Grid], after: dict[Conflict, Grid], gesture: object
    ) -> None:
        super().__init__()
        self._resolution, self._changed = picking.resolution, picking.changed
        self._before, self.after, self.gesture = before, after, gesture

    def id(self) -> int:
        return 1 if self.gesture else -1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not (isinstance(other, _Pick) and other.gesture is self.gesture):
            return False
        self.after = other.after
        return True

    def redo(self) -> None:
        self._resolution.picks = self.after
        self._changed.emit()

    def undo(self) -> None:
        self._resolution.picks = self._before
        self._changed.emit()
