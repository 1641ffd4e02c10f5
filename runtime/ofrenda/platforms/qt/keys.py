"""Qt's keys, by name."""

from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence

from ofrenda.view.bindings import Key, KeyNames, key_number

_SAME_KEYS: dict[int, int] = {Qt.Key.Key_Enter: Qt.Key.Key_Return, Qt.Key.Key_Backtab: Qt.Key.Key_Tab}


@lru_cache(maxsize=256)
def from_qkey(code: int) -> Key:
    """Qt's portable name, or its number for the few keys that have none. Empty for what is not a key."""
    code = int(_SAME_KEYS.get(code, code))
    if not 0 < code < Qt.Key.Key_unknown:
        return ""
    name = QKeySequence(code).toString()
    return name if _code_named(name) == code else f"#{code}"


def _code_named(name: str) -> int:
    keys = QKeySequence(name)
    return keys[0].toCombined() if keys.count() == 1 else 0  # type: ignore[index]


class QtKeyNames(KeyNames):
    """Reads any name that Qt knows, such as `page up`, and shows keys as the system's own menus do."""

    def parse(self, written: str | int) -> Key | None:
        return from_qkey(_code_named(written) if isinstance(written, str) else written) or None

    def label(self, key: Key) -> str:
        return QKeySequence(key_number(key) or _code_named(key)).toString(QKeySequence.SequenceFormat.NativeText)
