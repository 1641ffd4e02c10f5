"""What the editor remembers between starts, in the user's own configuration folder."""

import json
from pathlib import Path

import platformdirs
from PySide6.QtCore import QByteArray, QSettings

_MOST_RECENT = 8


class Preferences:
    """The user's settings for the editor, kept between starts."""

    def __init__(self) -> None:
        file = platformdirs.user_config_path("Ofrenda", appauthor=False) / "editor.ini"
        self._settings = QSettings(str(file), QSettings.Format.IniFormat)

    @property
    def language(self) -> str:
        return str(self._settings.value("language", ""))

    @language.setter
    def language(self, code: str) -> None:
        self._store("language", code)

    @property
    def bindings(self) -> dict[str, list[str]]:
        try:
            return {
                name: list(map(str, keys)) for name, keys in json.loads(str(self._settings.value("keys", "{}"))).items()
            }
        except (ValueError, AttributeError, TypeError):
            return {}

    @bindings.setter
    def bindings(self, bindings: dict[str, list[str]]) -> None:
        self._store("keys", json.dumps(bindings))

    @property
    def brush_labels(self) -> bool:
        return bool(self._settings.value("brush_labels", True, bool))

    @brush_labels.setter
    def brush_labels(self, are_shown: bool) -> None:
        self._store("brush_labels", are_shown)

    def layout(self, part: str) -> QByteArray:
        value = self._settings.value(f"layout/{part}")
        return value if isinstance(value, QByteArray) else QByteArray()

    def remember_layout(self, part: str, value: QByteArray) -> None:
        self._store(f"layout/{part}", value)

    def recent(self) -> dict[Path, list[str]]:
        """Projects and lone scenes that still exist, latest first, each with the scenes that were open."""
        try:
            stored = json.loads(str(self._settings.value("recent", "{}")))
            return {Path(path): list(map(str, tabs)) for path, tabs in stored.items() if Path(path).exists()}
        except (ValueError, AttributeError, TypeError, OSError):
            return {}

    def remember_project(self, location: Path, tabs: list[str]) -> None:
        others = [(path, scenes) for path, scenes in self.recent().items() if path != location]
        latest = [(location, tabs), *others][:_MOST_RECENT]
        self._store("recent", json.dumps({str(path): scenes for path, scenes in latest}))

    def _store(self, key: str, value: object) -> None:
        self._settings.setValue(key, value)
        self._settings.sync()
