"""A line of text that the player types."""

import re
from collections.abc import Callable

from ofrenda.player.screen import KeyEvent
from ofrenda.player.window import Window

MAX_LENGTH = 300


class TextEntry:
    """One editable line, with a caret and a selection."""

    def __init__(self, on_enter: Callable[[str], object]) -> None:
        self.on_enter = on_enter
        self.text = ""
        self.caret = 0
        self._anchor = 0
        """The other end of the selection."""

    @property
    def selection(self) -> tuple[int, int]:
        return min(self.caret, self._anchor), max(self.caret, self._anchor)

    def move_caret(self, index: int, *, selecting: bool = False) -> None:
        self.caret = min(max(index, 0), len(self.text))
        if not selecting:
            self._anchor = self.caret

    def insert(self, typed: str) -> None:
        """In place of the selection. Line breaks and control characters become spaces."""
        start, end = self.selection
        room = MAX_LENGTH - len(self.text) + end - start
        typed = re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]", " ", typed[:room])
        self.text = self.text[:start] + typed + self.text[end:]
        self.move_caret(start + len(typed))

    def key(self, event: KeyEvent, window: Window) -> None:
        """Take a key that has gone down. `window` has the clipboard."""
        start, end = self.selection
        if event.key == "Return":
            self.on_enter(self.text)
        elif event.key in ("Left", "Right", "Home", "End"):
            self.move_caret(self._destination(event.key, by_word=event.has_ctrl), selecting="shift" in event.modifiers)
        elif event.key in ("Backspace", "Del"):
            if start == end:
                way = "Left" if event.key == "Backspace" else "Right"
                self.move_caret(self._destination(way, by_word=event.has_ctrl), selecting=True)
            self.insert("")
        elif event.has_ctrl and event.key == "A":
            self._anchor, self.caret = 0, len(self.text)
        elif event.has_ctrl and event.key == "V":
            self.insert(window.clipboard())
        elif event.has_ctrl and event.key in ("C", "X") and start < end:
            window.set_clipboard(self.text[start:end])
            if event.key == "X":
                self.insert("")

    def _destination(self, key: str, *, by_word: bool) -> int:
        """Where a key that moves the caret takes it."""
        if key in ("Home", "End"):
            return 0 if key == "Home" else len(self.text)
        if not by_word:
            return self.caret - 1 if key == "Left" else self.caret + 1
        words = [word.start() for word in re.finditer(r"\S+", self.text)]
        if key == "Left":
            return max((start for start in words if start < self.caret), default=0)
        return min((start for start in words if start > self.caret), default=len(self.text))
