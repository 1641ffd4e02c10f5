"""The texts that the source marks for translation. Run as a module, it brings the catalogues up to date."""

import ast

import polib

from ofrenda.extensions import load_plugins
from ofrenda.scene.node import NODE_TYPES
from tests.support import ROOT

LOCALE = ROOT / "runtime/ofrenda/locale"


def sources():
    return sorted([*(ROOT / "runtime").rglob("*.py"), *(ROOT / "editor").rglob("*.py")])


def marked():
    """Each source text, with its plural or None, in the order of the files; and then the node types."""
    found = {}
    for path in sources():
        calls = (node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.Call))
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            name = getattr(call.func, "id", "")
            if name in ("tr", "trn", "N_") and isinstance(call.args[0], ast.Constant):
                found[call.args[0].value] = call.args[1].value if name == "trn" else None
    return found | dict.fromkeys(type_labels())


def type_labels():
    """Those of the built-in node types. They follow from the names of the classes, so nothing marks them."""
    load_plugins()
    return [kind.type_label() for kind in NODE_TYPES.values() if kind.__module__.startswith("ofrenda.")]


def update(path):
    old, new = polib.pofile(str(path)), polib.POFile(wrapwidth=0)
    new.metadata = old.metadata
    for text, plural in marked().items():
        blank = {"msgid_plural": plural, "msgstr_plural": {0: "", 1: ""}} if plural else {}
        new.append(old.find(text) or polib.POEntry(msgid=text, **blank))
    new.save(str(path))
    print(f"{path.name}: {len(new.untranslated_entries())} of {len(new)} texts are untranslated")


if __name__ == "__main__":
    for catalogue in LOCALE.glob("*.po"):
        update(catalogue)
