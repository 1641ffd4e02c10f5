"""Making a world's logic in the editor."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit, QSpinBox

from ofrenda.game.state_words import StateWords
from ofrenda.scene.links import Link
from ofrenda_editor.panels.signals import SignalsPanel
from ofrenda_editor.shell.remote import RemotePanel
from tests.editor.test_worlds import open_world
from tests.world.support import at, chest, node, scene

ROOM = scene(
    "....... .......",
    at(0),
    node("door", "Gate", at(6)),
    chest(at(2), contents=["atole"]),
    node("elder", "Character", at(4)),
    node("hello", "Line", parent="elder", text="Hello"),
)


@pytest.fixture
def room(editor, folder):
    (folder / "data").mkdir(exist_ok=True)
    (folder / "data/variables.toml").write_text("format = 1\n[keys]\nname = 'Small keys'\nshown = true\n")
    return open_world(editor, folder, ROOM)


def test_a_variable_added_in_the_data_panel_mends_the_condition_that_names_it(room, qtbot):
    room.select("door")
    room.type(room.fields["when"].box, "levers < 2")
    qtbot.waitUntil(lambda: "Unknown name `levers`" in "".join(room.problems()))
    panel = room.window.docks.panels["data"].bring_up()
    room.pick(panel.chooser, "Variables")
    room.run("row.add")
    room.type(room.dialog.findChild(QLineEdit), "my-levers")
    assert "A condition cannot name it" in room.dialog.error.text()
    room.type(room.dialog.findChild(QLineEdit), "levers")
    qtbot.waitUntil(lambda: room.problems() == ["No problems."])
    assert room.fields["when"].mistake.isHidden()


def test_a_condition_is_completed_and_checked_as_it_is_typed_and_is_undone(room):
    def complete(text, key=Qt.Key.Key_Return):
        QTest.keyClicks(field.box, text)
        assert field.box.offers.popup().isVisible()
        QTest.keyClick(field.box.offers.popup(), key)

    room.select("door")
    field = room.fields["when"]
    room.type(field.box, "", confirm=False)
    complete("k")
    QTest.keyClicks(field.box, " = 1")
    assert (field.mistake.isVisible(), field.mistake.text()) == (True, "Write `==` in place of `=`.")
    room.type(field.box, "keys or ", confirm=False)
    complete("h", Qt.Key.Key_Tab)
    complete("llave_o")
    assert field.mistake.isHidden()
    QTest.keyClick(field.box, Qt.Key.Key_Return)
    assert room.node("door").when == "keys or has(llave_oro)"
    room.run("edit.undo")
    assert (room.node("door").when, room.fields["when"].text) == ("", "")


def test_a_signal_is_connected_to_a_variable_and_then_given_a_condition(room):
    room.select("door")
    room.window.docks.signals.raise_()
    room.run("signal.connect")
    room.type(room.dialog.search.box, "keys", confirm=False)
    assert (room.dialog.value.text, room.dialog.action.isHidden()) == ("keys + 1", True)
    room.type(room.dialog.value.box, "keys -")
    assert "New value: It ends too soon" in room.dialog.error.text()
    room.type(room.dialog.value.box, "keys - 1")
    spend = Link("opened", "", "set", "", "keys", "keys - 1")
    assert room.node("door").links == (spend,)
    tree = room.window.findChild(SignalsPanel).tree
    room.click_item(tree, tree.topLevelItem(0).child(0))
    room.run("signal.edit")
    room.type(room.dialog.condition.box, "keys > 1")
    assert tree.topLevelItem(0).child(0).text(0) == "keys = keys - 1, if keys > 1"
    assert b'do = "set", variable = "keys", to = "keys - 1", when = "keys > 1"' in room.document.to_bytes()
    room.run("edit.undo")
    assert room.node("door").links == (spend,)


def test_a_chest_is_given_an_amount_of_a_counter_and_a_line_sets_it(room):
    room.select("chest")
    room.pick(room.fields["contents"].adder.box, "Small keys")
    drink, keys = room.fields["contents"].entries
    room.type(keys.amount.boxes[0], "3")
    assert (room.node("chest").contents, drink.amount.isHidden()) == (("atole", "variables/keys:3"), True)
    room.document.select([room.node("hello")])
    room.pick(room.fields["sets"].adder.box, "Small keys")
    room.type(room.fields["sets"].lines["keys"].value.box, "7")
    assert room.node("hello").sets == {"keys": "7"}


def test_remote_shows_a_running_games_variables_and_sets_them(room, qtbot):
    room.run("run.scene")
    room.window.docks.remote.reveal()
    tree = room.window.findChild(RemotePanel).tree
    qtbot.waitUntil(lambda: tree.topLevelItemCount() > 0, timeout=60_000)
    row = tree.topLevelItem(0).child(0)
    assert (row.text(0), row.text(1)) == ("keys", "0")
    room.click_item(tree, row, double=True)
    room.type(room.dialog.findChild(QSpinBox), "4")
    qtbot.waitUntil(lambda: row.text(1) == "4", timeout=60_000)
    room.run("run.stop")


def test_a_counter_in_a_chest_has_room_for_its_name_beside_its_amount(editor, folder, qtbot):
    (folder / "data").mkdir(exist_ok=True)
    (folder / "data/variables.toml").write_text("format = 1\n[keys]\nname = 'Small keys'\n")
    room = open_world(editor, folder, scene("....... .......", at(0), chest(at(2), contents=["variables/keys:2"])))
    room.select("chest")
    box = room.fields["contents"].entries[0].box
    qtbot.waitUntil(lambda: box.width() > box.fontMetrics().horizontalAdvance("Small keys") + 2 * box.height())


def test_a_link_from_a_line_of_dialogue_is_an_arrow_from_its_speaker(editor, folder):
    line = node("bye", "Line", parent="elder", text="Go", links=[{"on": "said", "node": "door", "do": "open"}])
    room = open_world(editor, folder, ROOM + line)
    ((source, _, target),) = room.page.view.arrows.links()
    assert (source.origin, target.id) == (room.node("elder").origin, "door")


def test_a_value_that_is_empty_is_shown_as_a_dash():
    assert StateWords().value("visiting", "") == "–"
