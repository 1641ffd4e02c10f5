import ast
import re
from string import Formatter

import polib
import pytest

from ofrenda import i18n
from ofrenda.i18n import choose_language, language, localize, tr, trn
from tools import messages

CATALOGUE = polib.pofile(str(messages.LOCALE / "es.po"))
SHOWS_TEXT = {
    "setText",
    "setToolTip",
    "setWindowTitle",
    "setPlaceholderText",
    "label",
    "say",
    "print_line",
    "Diagnostic",
    "QAction",
}


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def test_every_text_is_in_spanish_and_none_is_stale():
    assert {entry.msgid for entry in CATALOGUE.translated_entries()} == set(messages.marked())


def test_translations_keep_their_placeholders():
    for entry in CATALOGUE:
        for translated in entry.msgstr_plural.values() or [entry.msgstr]:
            assert placeholders(translated) == placeholders(entry.msgid)


def test_no_widget_is_given_untranslated_words():
    for path in messages.sources():
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            name = isinstance(call, ast.Call) and getattr(call.func, "attr", getattr(call.func, "id", ""))
            if name in SHOWS_TEXT and call.args and isinstance(call.args[0], ast.Constant):
                assert not re.search("[a-z]{2}", str(call.args[0].value)), f"{path}:{call.lineno}"


@pytest.mark.parametrize(
    ("locale", "spoken"), [("es_MX.UTF-8", "es"), ("es", "es"), ("Spanish_Spain", "es"), ("et_EE", "en"), ("C", "en")]
)
def test_the_language_follows_the_system(monkeypatch, locale, spoken):
    for variable in ("OFRENDA_LANGUAGE", "LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("LANG", locale)
    assert language() == spoken


def test_a_language_chooses_plurals_by_the_rule_in_its_catalogue(monkeypatch, tmp_path):
    catalogue = polib.POFile()
    catalogue.metadata = {
        "Content-Type": "text/plain; charset=UTF-8",
        "Plural-Forms": "nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);",
    }
    forms = {0: "{n} błąd", 1: "{n} błędy", 2: "{n} błędów"}
    catalogue.append(polib.POEntry(msgid="{n} error", msgid_plural="{n} errors", msgstr_plural=forms))
    catalogue.save(str(tmp_path / "pl.po"))
    monkeypatch.setattr(i18n, "_LOCALE_FOLDER", tmp_path)
    monkeypatch.setitem(i18n.LANGUAGES, "pl", "Polski")
    monkeypatch.setenv("OFRENDA_LANGUAGE", "pl_PL.UTF-8")
    choose_language(None)
    assert [trn("{n} error", "{n} errors", n) for n in (1, 2, 5, 22)] == ["1 błąd", "2 błędy", "5 błędów", "22 błędy"]
    assert [trn("{n} star", "{n} stars", n) for n in (1, 5)] == ["1 star", "5 stars"]


def test_an_empty_text_stays_empty():
    choose_language("es")
    assert tr("") == ""


def test_a_chosen_language_wins():
    choose_language("es")
    assert tr("You need: {item}", item="{x}") == "Necesitas: {x}"
    assert [trn("{n} error", "{n} errors", n) for n in (1, 2)] == ["1 error", "2 errores"]
    assert [localize(words) for words in ({"en": "a", "es": "b"}, {"fr": "c"}, "d")] == ["b", "c", "d"]
