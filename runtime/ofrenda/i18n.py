"""Translation. Source texts are English; `locale/LANGUAGE.po` holds each other language."""

import gettext
import io
import locale
import os
import re
import sys
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path

LANGUAGES = {"en": "English", "es": "Español"}
LANGUAGE_VARIABLE = "OFRENDA_LANGUAGE"

Words = str | Mapping[str, str]
"""A designer's text: one string, or one for each language."""

_LOCALE_FOLDER = Path(__file__).with_name("locale")
_WINDOWS_NAMES = {"spanish": "es"}
"""Windows spells its locales out: `Spanish_Mexico`."""

_chosen: str | None = None


def choose_language(code: str | None) -> None:
    """Use the language `code` from now on; None follows the system again."""
    global _chosen
    _chosen = code if code in LANGUAGES else None


def language() -> str:
    """The code of the language in use: the chosen one, or else the system's."""
    if _chosen:
        return _chosen
    for variable in (LANGUAGE_VARIABLE, "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(variable):
            return _language_of(value)
    return _language_of(_system_locale())


@cache
def _system_locale() -> str:
    """For a program that was not started from a shell, and so was given no `LANG`."""
    with suppress(Exception):  # a file that plistlib cannot read, or a locale that Python does not know
        if sys.platform == "darwin":
            import plistlib

            settings = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
            return str(plistlib.loads(settings.read_bytes())["AppleLanguages"][0])
        return locale.getlocale()[0] or "en"
    return "en"


@cache
def _language_of(locale_name: str) -> str:
    """The code in `LANGUAGES` for a locale such as `es_MX.UTF-8`; English if there is none."""
    name = re.split("[^a-z]", locale_name.lower())[0]
    code = _WINDOWS_NAMES.get(name, name)
    return code if code in LANGUAGES else "en"


def compiled_catalog(code: str) -> bytes | None:
    """The `.po` file is compiled in memory, so that there is no `.mo` file to keep up to date.

    Only an export for the web has one in its place, because a browser would take a second to compile it.
    """
    source, compiled = (_LOCALE_FOLDER / f"{code}{suffix}" for suffix in (".po", ".mo"))
    if source.exists():
        import polib  # not in an export for the web

        return polib.pofile(str(source)).to_binary()
    return compiled.read_bytes() if compiled.exists() else None


@cache
def _catalog(code: str) -> gettext.NullTranslations:
    compiled = compiled_catalog(code)
    return gettext.GNUTranslations(io.BytesIO(compiled)) if compiled else gettext.NullTranslations()


def in_every_language(text: str) -> dict[str, str]:
    """A text that is marked with `N_`, by the code of each language."""
    return {code: _catalog(code).gettext(text) for code in LANGUAGES}


def tr(text: str, /, **values: object) -> str:
    """`text` in the user's language, with its `{placeholders}` filled in."""
    if not text:  # gettext would answer with the catalogue's header
        return text
    translated = _catalog(language()).gettext(text)
    return translated.format(**values) if values else translated


def trn(singular: str, plural: str, n: int, /, **values: object) -> str:
    """As `tr`, for a text that counts `{n}` things. The catalogue's `Plural-Forms` header chooses the form."""
    return _catalog(language()).ngettext(singular, plural, int(n)).format(n=n, **values)


def N_(text: str) -> str:
    """Mark a text that is declared now and passed to `tr` when it is shown."""
    return text


def localize(words: Words, code: str | None = None) -> str:
    """`words` in the language `code`; by default, in the user's."""
    if isinstance(words, str):
        return words
    return words.get(code or language()) or words.get("en") or next(iter(words.values()), "")
