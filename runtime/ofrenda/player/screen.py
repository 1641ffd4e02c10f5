"""What a platform drives: it passes on time and input, and asks for pictures."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Vec2
from ofrenda.view.bindings import Key

Modifier = Literal["ctrl", "shift", "alt", "meta"]
Phase = Literal["down", "move", "up", "cancel"]


class KeyEvent(NamedTuple):
    """A key that goes down or up."""

    key: Key
    is_down: bool = True
    modifiers: frozenset[Modifier] = frozenset()
    is_repeat: bool = False
    """Whether the system sent it because the key is being held."""

    @property
    def has_ctrl(self) -> bool:
        """Ctrl with Alt does not count: that is how Windows reports AltGr, which types a character."""
        return "ctrl" in self.modifiers and "alt" not in self.modifiers


class PointerEvent(NamedTuple):
    """Something that the mouse or a finger does. A pen counts as a finger."""

    phase: Phase
    """`cancel` is for a press that the system has taken away, and that must do nothing more."""
    point: Vec2
    finger: int | None = None
    """Any number that stays the same from `down` to `up`, and that no other finger has then. None for the mouse."""
    is_secondary: bool = False
    """For the mouse's right button, of which only `down` is sent."""


STANDARD_PAD = (
    *("south", "east", "west", "north"),
    *("left_shoulder", "right_shoulder", "left_trigger", "right_trigger"),
    *("select", "start", "left_stick", "right_stick"),
    *("up", "down", "left", "right"),
)
"""A gamepad's buttons, in the order of the W3C's standard layout."""


class PadState(NamedTuple):
    """A gamepad at one moment."""

    buttons: frozenset[str] = frozenset()
    """Those of `STANDARD_PAD` that are down."""
    stick: Vec2 = Vec2()
    """The left one: from -1 to 1, rightwards and downwards."""

    @staticmethod
    def standard(pressed: Sequence[bool], axes: Sequence[float]) -> "PadState":
        """From the buttons and the axes in the standard order, as a browser lists them."""
        buttons = frozenset(name for name, is_down in zip(STANDARD_PAD, pressed, strict=False) if is_down)
        return PadState(buttons, Vec2(*axes[:2]))


class PadEvent(NamedTuple):
    """A gamepad's button that goes down or up."""

    button: str
    is_down: bool = True
    is_repeat: bool = False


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

    @property
    def takes_diagonals(self) -> bool:
        """Whether a stick may press two directions at once."""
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
    def pointer(self, event: PointerEvent) -> None: ...

    def pad(self, event: PadEvent) -> None:
        """A platform calls `Player.gamepads`, which makes these."""
        return

    def wheel(self, distance: float) -> None:
        """A positive distance scrolls down."""
        return

    def focus_lost(self) -> None:
        """Keys, buttons and fingers that are down will not be seen to come up."""
        return
