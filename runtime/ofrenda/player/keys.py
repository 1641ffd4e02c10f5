"""From keys to the buttons that the rules read."""

from PySide6.QtCore import Qt

BUTTON_KEYS: dict[int, str] = {
    Qt.Key.Key_Up: "up",
    Qt.Key.Key_Down: "down",
    Qt.Key.Key_Left: "left",
    Qt.Key.Key_Right: "right",
    Qt.Key.Key_W: "up",
    Qt.Key.Key_S: "down",
    Qt.Key.Key_A: "left",
    Qt.Key.Key_D: "right",
    Qt.Key.Key_Space: "attack",
    Qt.Key.Key_Return: "interact",
    Qt.Key.Key_Enter: "interact",
}


class Keyboard:
    """Which buttons are down. A button with two keys is down until both are up."""

    def __init__(self) -> None:
        self._keys: set[int] = set()

    def _buttons(self) -> set[str]:
        return {BUTTON_KEYS[key] for key in self._keys}

    def change(self, key: int, down: bool) -> str | None:
        """Note a key going down or up. Returns the button that this changed, if any."""
        if key not in BUTTON_KEYS:
            return None
        before = self._buttons()
        if down:
            self._keys.add(key)
        else:
            self._keys.discard(key)
        return next(iter(before ^ self._buttons()), None)

    def release_all(self) -> list[str]:
        released = sorted(self._buttons())
        self._keys.clear()
        return released
