"""From keys going down and up to the buttons that the rules read."""

from ofrenda.view.bindings import KEY_MAP, Key


class Keyboard:
    """Which buttons are down. A button with two keys is down until both are up."""

    def __init__(self) -> None:
        self._pressed: dict[Key, str] = {}  # a key releases what it pressed, even if a menu has opened since

    @property
    def held(self) -> set[str]:
        return set(self._pressed.values())

    def change(self, key: Key, down: bool, *, in_menu: bool = False) -> str | None:
        """Note a key going down or up. Returns the button that this changed, if any."""
        before = self.held
        if not down:
            self._pressed.pop(key, None)
        elif button := KEY_MAP.button_for(key, in_menu=in_menu):
            self._pressed.setdefault(key, button)
        return next(iter(before ^ self.held), None)

    def release_all(self) -> list[str]:
        released = sorted(self.held)
        self._pressed.clear()
        return released
