"""Filtering by what is typed, without regard to case or accents."""

import unicodedata
from collections.abc import Callable
from functools import lru_cache

from PySide6.QtWidgets import QLineEdit

from ofrenda_editor.widgets import theme


@lru_cache(maxsize=1 << 17)
def folded(text: str) -> str:
    if text.isascii():
        return text.lower()
    return "".join(c for c in unicodedata.normalize("NFD", text.casefold()) if not unicodedata.combining(c))


def matches(query: str, text: str) -> bool:
    """Whether every word of `query` is in `text`."""
    return all(word in folded(text) for word in folded(query).split())


def rank(query: str, text: str) -> int | None:
    """Lower is better; None if `text` lacks even the letters of `query` in their order."""
    if matches(query, text):
        return max(folded(text).find(folded(query).strip()), 0)
    letters = iter(folded(text))
    return 1000 + len(text) if all(letter in letters for letter in folded(query).replace(" ", "")) else None


def filter_box(placeholder: str, changed: Callable[[str], object]) -> QLineEdit:
    box = QLineEdit(placeholderText=placeholder)
    box.addAction(theme.icon("magnify", theme.MUTED), QLineEdit.ActionPosition.LeadingPosition)
    clear = box.addAction(theme.icon("close", theme.MUTED), QLineEdit.ActionPosition.TrailingPosition)
    clear.setVisible(False)
    clear.triggered.connect(box.clear)
    box.textChanged.connect(lambda text: clear.setVisible(bool(text)))
    box.textChanged.connect(changed)
    return box
