"""The interface between a kind of level and whoever shows it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter, QTransform
from PySide6.QtWidgets import QGraphicsItem

from ofrenda.rules.actions import Action
from ofrenda.rules.events import Event
from ofrenda.scene.project import Project
from ofrenda.sound.synth import Sound

HUD_SIZE = QSizeF(1000, 720)
"""The display is laid out for a window of at least this size, and scaled to the real one."""


def hud_scale(window: QSizeF) -> float:
    return min(window.width() / HUD_SIZE.width(), window.height() / HUD_SIZE.height())


class Presenter(ABC):
    """A level in play, on screen. It draws events, and turns the pointer and the buttons into inputs."""

    is_hectic = False
    """Whether the player is likely to be clicking or pressing Space still when the level ends."""

    @property
    def shows_menu(self) -> bool:
        """Whether a menu of the level's own is open. Only the arrows then move, and Esc is the button `back`."""
        return False

    def __init__(self) -> None:
        self.items: list[QGraphicsItem] = []
        self.ambience: Sound | None = None
        """Heard over and over while the level runs."""
        self._inputs: list[Action] = []

    def take_inputs(self) -> list[Action]:
        inputs, self._inputs = self._inputs, []
        return inputs

    @property
    @abstractmethod
    def is_settled(self) -> bool:
        """Whether all that has happened has been shown."""

    @abstractmethod
    def controls(self) -> str:
        """How to play, in one line."""

    @abstractmethod
    def summary(self) -> str:
        """What the player achieved, in one line."""

    def stars(self) -> int | None:
        """Of three, for a win that is graded."""
        return None

    @abstractmethod
    def show(self, events: Sequence[Event]) -> None: ...

    @abstractmethod
    def advance(self, seconds: float) -> None: ...

    @abstractmethod
    def camera(self, window: QSizeF) -> QTransform:
        """From the scene to the window."""

    @abstractmethod
    def paint_backdrop(self, painter: QPainter, window: QRectF) -> None: ...

    @abstractmethod
    def paint_hud(self, painter: QPainter, area: QRectF) -> None:
        """`area` is the window, scaled by `hud_scale`."""

    @abstractmethod
    def button(self, name: str, down: bool) -> None: ...

    def pointer_down(self, point: QPointF, *, secondary: bool) -> None:
        return

    def pointer_moved(self, point: QPointF, *, dragging: bool) -> None:
        return


class Picture(NamedTuple):
    """A scene as it is painted, without the editor's marks."""

    items: Sequence[QGraphicsItem]
    bounds: QRectF


class LevelView(NamedTuple):
    picture: Callable[[Any, Project], Picture]
    """From the level's root node."""
    presenter: Callable[[Any, Any, Project], Presenter]
    """From the level's root node and the level in play, which may be at any tick of its life."""
