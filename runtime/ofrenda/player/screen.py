"""What a platform drives: it passes on time and input, and asks for pictures."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Literal, NamedTuple

from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Vec2
from ofrenda.view.bindings import Key

Modifier = Literal["ctrl", "shift", "alt", "meta"]


class KeyEvent(NamedTuple):
    """A key that goes down or up."""

    key: Key
    is_down: bool = True
    modifiers: frozenset[Modifier] = frozenset()
    is_repeat: bool = False
    """Whether the system sent it because the key is being held."""


class Screen(ABC):
    """Something that fills a window, and takes its input. Points are in the units of `size`."""

    def __init__(self) -> None:
        self.size = Vec2(640, 480)
        self.on_change: Callable[[], object] = lambda: None
        """Set by the host. It is called when the screen needs painting, or has begun to animate."""

    @property
    def is_animating(self) -> bool:
        """Whether it needs `advance` on every frame. While it does not, the host's clock may rest."""
        return False

    @property
    def wants_text(self) -> bool:
        """Whether the player is typing, so that the host should compose accents, or show a keyboard."""
        return False

    def resize(self, size: Vec2) -> None:
        self.size = size

    def advance(self, seconds: float) -> None:
        return

    @abstractmethod
    def paint(self, canvas: Canvas) -> None: ...

    def claims(self, event: KeyEvent) -> bool:
        """Whether it needs this key even if that is one of the host's shortcuts."""
        return False

    @abstractmethod
    def key(self, event: KeyEvent) -> None: ...

    def text(self, typed: str) -> None:
        """Characters that were typed. The keys that typed them have gone to `key` already."""
        return

    @abstractmethod
    def pointer_down(self, point: Vec2, *, secondary: bool = False) -> None: ...

    @abstractmethod
    def pointer_moved(self, point: Vec2, *, dragging: bool = False) -> None: ...

    def pointer_up(self, point: Vec2) -> None:
        return

    def wheel(self, distance: float) -> None:
        """A positive distance scrolls down."""
        return

    def focus_lost(self) -> None:
        """Keys and buttons that are down will not be seen to come up."""
        return
