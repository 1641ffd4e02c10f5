"""The editor's words: of commands, node types, empty values, units, and advice that names a menu."""

import re
from functools import partial
from inspect import isabstract

import polib
import pytest
from PySide6.QtCore import QEvent, QPoint
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QApplication, QComboBox, QLabel, QLineEdit, QMenu, QPushButton, QToolTip

from ofrenda.i18n import choose_language, tr
from ofrenda.kinds.board.nodes.board import MatchBoard
from ofrenda.kinds.world.behaviours.table import BEHAVIOURS
from ofrenda.scene.node import NODE_TYPES, Node
from ofrenda.scene.properties import Integer, Number, Size
from ofrenda.scene.record import Record
from ofrenda_editor.commands import COMMANDS
from ofrenda_editor.fields.catalogue import make_field
from ofrenda_editor.fields.field import MIXED, FieldContext
from ofrenda_editor.fields.numbers import NumberField
from ofrenda_editor.widgets.form import Chooser
from ofrenda_editor.widgets.plain import ElidedLabel
from tests.support import ROOT, node_text, world_text
from tools import messages

EXPLAINS_EMPTY = re.compile(r"Empty:|None:|; else|With 0|\b0( means|:| for (?!none|a point))|With none, (?!it can)")
CLASS_NAME = re.compile(r"(?<![\w`\"])[A-Z][a-z]+(?:[A-Z][a-z]+)+")


def test_commands_are_named_without_articles(editor):
    """As Godot's are. The Replay panel's buttons are phrases, and stand in no menu of the window."""
    texts = [command.text for name, command in COMMANDS.items() if not name.startswith(("replay.", "takeover."))]
    assert [text for text in texts if re.search(r" (the|an?) ", text)] == []


@pytest.mark.parametrize("language", ["en", "es"])
def test_advice_that_names_a_menu_names_a_command_in_it(start_editor, folder, language):
    choose_language(language)
    editor = start_editor()
    editor.window.projects.open(folder / "world.scene.toml")
    menus = {
        menu.title().replace("&", ""): tuple(action.text().rstrip("…") for action in menu.actions() if action.text())
        for menu in editor.window.findChildren(QMenu)
        if menu.menuAction() in editor.window.menuBar().actions()
    }
    texts = [tr(entry.msgid) for entry in polib.pofile(str(messages.LOCALE / "es.po"))]
    if language == "en":
        texts += [page.read_text("utf-8") for page in (ROOT / "README.md", *(ROOT / "docs").rglob("*.md"))]
    path = re.compile(rf"\b({'|'.join(menus)}) [>▸] (?=(.{{0,60}}))")
    advice = [found for text in texts for found in path.findall(" ".join(text.replace("*", "").split()))]
    assert advice
    assert [(menu, rest) for menu, rest in advice if not rest.startswith(menus[menu])] == []


def test_no_sentence_calls_a_node_type_by_its_class(editor):
    """Except in quotes, where it is what a file says."""
    named = {name for text in messages.marked() for name in CLASS_NAME.findall(text)}
    assert named & set(NODE_TYPES) == set()


@pytest.mark.parametrize(
    ("name", "title"), [("RainbowGoal", "Rainbow goal"), ("NPCSpawner", "NPC spawner"), ("Crank", "Crank")]
)
def test_a_plug_ins_type_has_a_readable_name_with_no_work(name, title):
    node = type(name, (Node,), {}).create()
    assert (node.type_title(), node.name, node.type_name) == (title, title, name)


def test_a_type_is_translated_in_the_editor_and_keeps_its_name_in_the_file(start_editor, folder):
    choose_language("es")
    editor = start_editor()
    editor.window.projects.open(folder)
    editor.run("node.add")
    editor.type(editor.dialog.search.box, "BlockerGoal", confirm=False)
    assert editor.dialog.findChild(Chooser).currentItem().text().startswith("Meta de obstáculos\n")
    editor.confirm()
    shown = [label.text() for label in editor.window.docks.inspector.findChildren(QLabel)]
    assert (editor.outline()[-1].strip(), "Meta de obstáculos" in shown) == ("Meta de obstáculos", True)
    editor.run("node.retype")
    editor.confirm("Meta de tapete")
    editor.run("scene.save")
    assert 'type = "UnderlayGoal"\nname = "Meta de tapete"' in (folder / "board.scene.toml").read_text("utf-8")


def test_a_hint_that_is_cut_short_is_whole_in_its_tooltip(themed):
    hint = ElidedLabel("Drag worlds together to join their edges.")
    hint.resize(60, 20)
    QApplication.sendEvent(hint, QHelpEvent(QEvent.Type.ToolTip, QPoint(), QPoint()))
    assert hint.text() in QToolTip.text()


def test_new_scene_is_wide_enough_for_what_it_says_of_each_kind(start_editor, folder):
    choose_language("es")
    editor = start_editor()
    editor.window.projects.open(folder)
    editor.run("scene.new")
    kinds = editor.dialog.findChild(Chooser)
    lines = [line for row in range(kinds.count()) for line in kinds.item(row).text().splitlines()]
    assert max(map(kinds.fontMetrics().horizontalAdvance, lines)) + kinds.iconSize().width() < kinds.sizeHint().width()


def records(base=Record):
    for kind in base.__subclasses__():
        if kind.__module__.startswith("ofrenda."):
            yield kind
        yield from records(kind)


def words_in(field):
    """All that it shows, but for the offer to add an entry."""
    boxes = [box.text() or box.placeholderText() for box in field.findChildren(QLineEdit)]
    lists = [box.currentText() for box in field.findChildren(QComboBox)]
    labels = [each.text() for kind in (QLabel, QPushButton) for each in field.findChildren(kind) if not each.isHidden()]
    return {*boxes, *lists, *labels} - {"", "Add"}


def test_an_empty_value_that_means_something_says_what(world):
    owners = {declared: kind for kind in records() if not isabstract(kind) for declared in kind.properties.values()}
    del owners[MatchBoard.weights]  # a weight of 0 is just that
    shown = {}
    for declared, kind in owners.items():
        if declared.empty_label or EXPLAINS_EMPTY.search(declared.help):
            empty = (0, 0) if isinstance(declared, Size) else 0 if isinstance(declared, Integer | Number) else None
            record = kind()
            record.parent = world.root
            context = FieldContext(world.document.project, "world.scene.toml", partial(list, [record]))
            field = make_field(declared, context)
            field.show_value(type(declared.default)() if empty is None else empty)
            shown[f"{kind.__name__}.{declared.name}"] = words_in(field)
    assert shown["SpecialGoal.special"] == {"Any special"}
    assert {key for key, words in shown.items() if all(re.match(r"None$|\W*0\b", each) for each in words)} == set()


def test_an_area_with_no_size_shows_the_size_that_it_has(editor, folder):
    nodes = node_text("a", "Trigger", position=[16, 16]) + node_text("b", "Trigger", position=[48, 16], size=[64, 0])
    (folder / "world.scene.toml").write_text(world_text(".... ....", nodes))
    editor.window.projects.open(folder / "world.scene.toml")
    editor.select("a")
    assert [box.text() for box in editor.fields["size"].boxes] == ["↔ 1 tile", "↕ 1 tile"]
    editor.select("a", "b")
    assert [box.text() for box in editor.fields["size"].boxes] == [f"↔ {MIXED}", "↕ 1 tile"]
    editor.select("a")
    editor.type(editor.fields["size"].boxes[0], "96")
    assert (editor.node("a").size, editor.fields["size"].boxes[0].text()) == ((96, 0), "↔ 96")


def test_one_of_any_unit_is_in_the_singular(editor):
    units = {declared.unit for kind in records() for declared in kind.properties.values()}
    plurals = [unit for unit in units if re.match(r"\w+s\b", unit)]
    assert "tiles" in plurals
    for unit in plurals:
        field = NumberField(0, 9, False, unit)
        for number, words in ((1, unit.replace("s", "", 1)), (1.5, unit)):
            field.show_value(number)
            assert field.boxes[0].text() == f"{number} {words}"


def test_every_built_in_state_has_a_spanish_name(editor):
    choose_language("es")
    states = [state for row in BEHAVIOURS.rows(None).values() for state in row.states]
    assert [state.name for state in states if state.title == state.name] == []
