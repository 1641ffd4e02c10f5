"""Zooming a sheet of pictures with Ctrl and the wheel."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QWheelEvent

_ZOOM_PER_NOTCH = 1.25
_UNITS_PER_NOTCH = 120


def zoomed_side(event: QWheelEvent, side: float, limits: tuple[int, int]) -> float | None:
    """A picture's side after `event`. Without Ctrl it is None, and the event is left to scroll."""
    if not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
        event.ignore()
        return None
    factor: float = _ZOOM_PER_NOTCH ** (event.angleDelta().y() / _UNITS_PER_NOTCH)
    return min(max(side * factor, limits[0]), limits[1])
