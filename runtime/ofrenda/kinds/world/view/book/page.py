"""What the pages of the book share."""

from abc import ABC, abstractmethod
from typing import ClassVar

from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.kinds.world.view.widgets import Target


class BookPage(ABC):
    """One tab of the book. What it holds may be larger than its room, and then scrolls."""

    title: ClassVar[str]
    button: ClassVar[str]
    """The one that opens it."""

    def __init__(self) -> None:
        self.scroll = Vec2()
        self.overflow = Vec2()
        """How far it could scroll, when it was last painted."""

    def scroll_by(self, distance: Vec2) -> None:
        self.scroll = Vec2(
            *(min(max(at, 0), most) for at, most in zip(self.scroll + distance, self.overflow, strict=True))
        )

    def _fit(self, content: Vec2, room: Vec2) -> None:
        self.overflow = Vec2(max(content.x - room.x, 0), max(content.y - room.y, 0))
        self.scroll_by(Vec2())

    @property
    def interact_words(self) -> str:
        """What `interact` does, after the name of its key; empty for nothing."""
        return ""

    def interact(self) -> None:
        return

    @abstractmethod
    def paint(self, canvas: Canvas, area: Rect, targets: list[Target]) -> None: ...
