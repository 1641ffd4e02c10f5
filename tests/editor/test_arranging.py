"""The viewport's selection, the Scene dock and the Inspector."""

import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QPushButton, QUndoView

from ofrenda.scene.links import Link
from ofrenda_editor.document import edits
from tests.editor.conftest import WORLD
from tests.editor.driver import LEFT, NO_KEYS, RIGHT
from tests.editor.support import answer
from tests.support import node_text

THINGS = "".join(
    node_text(id, type, position=[x, y], **more)
    for id, type, x, y, more in (
        ("baúl", "Chest", 80, 80, {"key": "llave_oro"}),
        ("box", "Chest", 144, 112, {}),
        ("gate", "Gate", 272, 176, {}),
    )
).replace("[nodes.baúl]", '[nodes."baúl"]')


@pytest.fixture
def things(editor, folder):
    (folder / "world.scene.toml").write_text(WORLD + THINGS, "utf-8")
    editor.window.projects.open(folder / "world.scene.toml")
    editor.keys("S")
    return editor


def selected(editor):
    return [node.name for node in editor.document.selection]


def click_badge(editor, name, badge):
    tree = editor.tree
    index = tree.indexFromItem(tree.items_by_node[editor.node(name)])
    area = next(area for each, area in tree.badges.places(index, tree.visualRect(index)) if each.name == badge)
    QTest.mouseClick(tree.viewport(), LEFT, pos=area.center())


def test_a_box_selects_what_it_holds_and_a_drag_moves_it_all_in_one_step(things):
    things.drag((1, 1), (5, 4))
    assert selected(things) == ["baúl", "box"] == [item.text(0) for item in things.tree.selectedItems()]
    things.drag((2, 2), (3, 2), (4, 3))
    assert [things.node(name).position for name in ("baúl", "box")] == [(144, 112), (208, 144)]
    assert things.document.history.count() == 1


def test_things_move_by_pixels_with_snapping_off_and_arrows_nudge(things):
    things.drag((2, 2))
    things.keys("Right", "Shift+Up")
    assert things.node("baúl").position == (112, 79)
    things.keys("Shift+G", "S")
    things.drag(QPointF(112, 79), QPointF(122, 79))
    assert things.node("baúl").position == pytest.approx((122, 79), abs=1)


def test_a_grip_stretches_one_side_and_undo_in_the_middle_takes_only_that_back(things):
    things.select("gate")
    grip = QPointF(288 + 4.5 / things.page.view.zoom, 176)
    things.drag(grip, grip + QPointF(64, 0))
    assert (things.node("gate").size, things.node("gate").box) == ((96, 32), (256, 160, 352, 192))
    stretched, grip = things.document.to_bytes(), grip + QPointF(64, 0)
    things.drag(grip, grip - QPointF(32, 0), release=False)
    things.keys("Ctrl+Z")
    assert (things.document.to_bytes(), things.document.history.count()) == (stretched, 1)


def test_framing_the_selection_brings_up_the_minimap_and_a_click_on_it_goes_there(things):
    view, minimap = things.page.view, things.page.minimap
    assert not minimap.isVisible()
    things.select("gate")
    things.keys("Shift+F", "Ctrl+=", "Ctrl+=")
    assert ((view.middle - QPointF(272, 176)).manhattanLength() < 2, minimap.isVisible()) == (True, True)
    QTest.mouseClick(minimap, LEFT, pos=QPoint(minimap.width() // 4, minimap.height() // 2))
    assert (view.middle - QPointF(96, 128)).manhattanLength() < 6


def test_spawns_are_painted_and_erased_by_dragging_as_one_step_each(things):
    things.brush("EnemySpawn:calaca")
    things.drag((1, 3), (5, 3))  # across a chest
    spawns = [node for node in things.root.children if node.type_name == "EnemySpawn"]
    assert [(n.name, n.position[0]) for n in spawns] == [
        ("Calaca", 48),
        ("Calaca 2", 80),
        ("Calaca 3", 112),
        ("Calaca 4", 176),
    ]
    things.drag((1, 3), (3, 3), button=RIGHT)
    assert (things.outline()[-2:], things.document.history.count()) == (["  gate", "  Calaca 4"], 2)
    things.drag((1, 6), (5, 6), release=False)
    things.keys("Ctrl+Z")
    assert (things.outline()[-1], things.document.history.index()) == ("  Calaca 4", 2)


def test_a_hidden_node_is_not_drawn_and_a_locked_one_is_not_taken_or_painted(things):
    drawn = things.cell_image((2, 2))
    click_badge(things, "baúl", "hidden")
    assert things.cell_image((2, 2)) != drawn
    things.select("box", "walls")
    things.keys("Ctrl+L")
    things.drag((1, 1), (5, 4))
    assert selected(things) == ["world"]
    things.keys("D")
    things.drag((7, 1))
    assert things.page.pointed.text() == "walls is locked. Unlock it in the Scene dock."
    click_badge(things, "walls", "locked")
    things.drag((7, 1))
    assert things.node("walls").tiles[1, 7]


def test_the_tree_is_filtered_by_name_without_accents_or_by_type_and_stays_so(things):
    box = things.window.docks.scene.content.findChild(QLineEdit)

    def shown():
        return [node.name for node, item in things.tree.items_by_node.items() if item.treeWidget()]

    things.type(box, "BAUL", confirm=False)
    assert shown() == ["world", "baúl"]
    things.type(box, "chest", confirm=False)
    things.select("box")
    things.keys("Ctrl+Up", "Ctrl+Up")
    assert shown() == ["world", "box", "baúl"]
    box.clear()
    assert len(shown()) == 6


def test_changing_the_type_keeps_the_id_and_what_still_has_a_meaning(things):
    things.select("baúl")
    things.run("node.retype")
    answer(things, "Gate")
    node = things.node("baúl")
    assert (node.type_name, node.id, node.write()) == ("Gate", "baúl", {"position": [80, 80]})
    things.keys("Ctrl+Z")
    assert things.node("baúl").key == "llave_oro"


@pytest.mark.parametrize("y", [200, 80], ids=["a new one", "that of the first"])
def test_setting_y_on_several_nodes_leaves_each_x_and_is_one_step(things, y):
    things.select("baúl", "box", "gate")
    across, down = things.fields["position"].boxes
    assert (across.text(), down.text(), "key" in things.fields) == ("x —", "y —", False)
    things.type(down, str(y))
    assert [things.node(name).position for name in ("baúl", "box", "gate")] == [(80, y), (144, y), (272, y)]
    assert (across.text(), down.text(), things.document.history.count()) == ("x —", f"y {y}", 1)


def test_a_mixed_choice_shows_as_such_until_one_is_picked_for_all(things):
    things.select("baúl", "box")
    assert things.fields["key"].box.currentIndex() == -1
    things.pick(things.fields["key"].box, "Silver Key")
    assert things.node("baúl").key == things.node("box").key == "llave_plata"


def test_dragging_across_a_number_changes_it_in_one_step(board):
    line = board.fields["moves"].boxes[0].lineEdit()
    for kind, x in (
        (QEvent.Type.MouseButtonPress, 10),
        (QEvent.Type.MouseMove, 18),
        (QEvent.Type.MouseMove, 38),
        (QEvent.Type.MouseButtonRelease, 38),
    ):
        QApplication.sendEvent(line, QMouseEvent(kind, QPointF(x, 5), QPointF(x, 5), LEFT, LEFT, NO_KEYS))
    assert (board.root.moves, board.document.history.count()) == (27, 1)


def test_properties_are_filtered_and_sections_fold(things):
    things.select("walls")
    inspector = things.window.docks.inspector.content

    def shown():
        return {key for key, field in things.fields.items() if not field.isHidden()}

    look = next(button for button in inspector.form.findChildren(QPushButton) if button.text() == "Look")
    look.click()
    assert ("solid" in shown(), "opacity" in shown()) == (True, False)
    things.type(inspector.filter, "opac", confirm=False)
    assert shown() == {"opacity"}
    look.click()


def test_custom_properties_are_added_named_typed_and_removed(things):
    things.select("gate")
    field = things.fields["custom"]
    for name, value in (("weight", "2.5"), ("motto", "<b>12 keys")):
        field.adder.click()
        things.type(field.entries[-1].key.box, name)
        things.type(field.entries[-1].value.box, value)
    assert things.node("gate").custom == {"weight": 2.5, "motto": "<b>12 keys"}
    field.entries[0].findChildren(type(things.window.docks.inspector.content.form.reverts["custom"]))[-1].click()
    assert things.node("gate").custom == {"motto": "<b>12 keys"}


def test_a_text_is_given_in_both_languages(board):
    field = board.fields["title"]
    board.type(field.box, "Candles")
    field.unfold.trigger()
    board.type(field.others["es"].box, "Velas")
    assert board.root.title == {"en": "Candles", "es": "Velas"}


def test_a_click_in_the_history_goes_back_to_that_edit(board):
    board.brush("r")
    for cell in ((0, 0), (1, 1), (2, 2)):
        board.drag(cell)
    board.window.docks.history.reveal()
    QApplication.processEvents()
    steps = board.window.docks.history.content.findChild(QUndoView)
    QTest.mouseClick(steps.viewport(), LEFT, pos=steps.visualRect(steps.model().index(1, 0)).center())
    assert "".join(board.grid).count("r") == 1


def test_the_right_button_of_the_select_tool_offers_the_nodes_commands(things):
    things.drag((2, 2), button=RIGHT)
    menu = QApplication.activePopupWidget()
    assert {"run.here", "prefab.save"} < {action.objectName() for action in menu.actions()}
    QTest.keyClick(menu, Qt.Key.Key_Escape)
    assert selected(things) == ["baúl"]


def test_an_arrow_that_would_only_hide_its_ends_is_left_out_until_zoomed_in(things):
    view, shown = things.page.view, []
    link = Link("opened", "gate", "open")
    for zoom in (0.1, 1):
        view.zoom_by(zoom / view.zoom)
        frames = []
        for links in ((), (link,)):
            edits.set_property(things.document, things.node("box"), "links", links)
            things.document.select([things.root])
            frames.append(view.viewport().grab().toImage())
        shown.append(frames[0] != frames[1])
    assert shown == [False, True]
