"""Translation. Source texts are English; `locale/LANGUAGE.po` holds each other language."""

import locale
import os
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import polib

LANGUAGES = {"en": "English", "es": "Español"}
LANGUAGE_VARIABLE = "OFRENDA_LANGUAGE"

Words = str | Mapping[str, str]
"""A designer's text: one string, or one for each language."""

_chosen: str | None = None


def choose_language(code: str | None) -> None:
    """Speak `code` from now on; None follows the system again."""
    global _chosen
    _chosen = code if code in LANGUAGES else None


def language() -> str:
    if _chosen:
        return _chosen
    for variable in (LANGUAGE_VARIABLE, "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(variable):
            return _spoken(value)
    return _spoken(locale.getlocale()[0] or "en")


def _spoken(locale_name: str) -> str:
    name = locale_name.lower()
    # Windows spells its locales out: "Spanish_Mexico".
    return "es" if name.startswith("spanish") or (name[:2] == "es" and not name[2:3].isalpha()) else "en"


@cache
def _catalog(code: str) -> dict[str, tuple[str, ...]]:
    path = Path(__file__).with_name("locale") / f"{code}.po"
    if not path.exists():
        return {}
    return {
        entry.msgid: tuple(entry.msgstr_plural.values()) or (entry.msgstr,)
        for entry in polib.pofile(str(path)).translated_entries()
    }


def tr(text: str, /, **values: object) -> str:
    """`text` in the reader's language, with its `{placeholders}` filled in."""
    translated = _catalog(language()).get(text, (text,))[0]
    return translated.format(**values) if values else translated


def trn(one: str, many: str, n: int, /, **values: object) -> str:
    """As `tr`, for a text that counts `{n}` things."""
    return _catalog(language()).get(one, (one, many))[n != 1].format(n=n, **values)


def N_(text: str) -> str:
    """Mark a text that is declared now and passed to `tr` when it is shown."""
    return text


def localize(words: Words, code: str | None = None) -> str:
    """`words` in the language `code`; by default, in the reader's."""
    if isinstance(words, str):
        return words
    return words.get(code or language()) or words.get("en") or next(iter(words.values()), "")
