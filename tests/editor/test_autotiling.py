"""Painting an auto layer, and the Auto-tiling panel."""

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QMimeData, QPointF, QRect, Qt
from PySide6.QtGui import QDropEvent, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QToolButton

from ofrenda.kinds.world.autotile.rules import TileRule
from ofrenda.kinds.world.nodes.auto_layer import AutoLayer
from ofrenda_editor.kinds.world.autotile.edits import Place
from ofrenda_editor.kinds.world.exchange.baking import baked_layers
from tests.autotile.support import RULES, rules_text, scene_text
from tests.editor.driver import LEFT, NO_KEYS, RIGHT
from tests.support import node_text

SHIFT, CTRL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier
EDGE, WALL = 'pattern = ". . . / . 1 . / . !1 .", tiles = [10]', 'pattern = "1", tiles = [9]'
CELLS = "00000000 01000000 01000000 00000000 00000000"


@pytest.fixture
def open_auto(editor, folder):
    def open_with(rules=None, nodes=""):
        (folder / RULES).write_text(rules or rules_text(EDGE, WALL))
        (folder / "world.scene.toml").write_text(scene_text(CELLS, nodes))
        editor.window.projects.open(folder / "world.scene.toml")
        return editor

    return open_with


@pytest.fixture
def auto(open_auto):
    return open_auto()


def panel_of(editor):
    return editor.window.docks.panels["autotile"].bring_up()


@pytest.fixture
def panel(auto):
    return panel_of(auto)


def column(editor, x=1):
    """The lowest tiles of the layer that is being painted."""
    return next(baked_layers(editor.level_editor.layer, editor.document.project)).tiles[:, x].tolist()


def choose(editor, panel, key, row):
    editor.click_item(panel.tree, panel.tree.items_by_place[Place(key, row)])


def pick(picker, first, last=None, modifiers=NO_KEYS):
    sheet = picker.sheet
    cells = (np.argwhere(sheet.grid == code)[0][::-1].tolist() for code in (first, last or first))
    start, end = (sheet.area(QRect(*cell, 1, 1)).center() for cell in cells)
    QTest.mousePress(sheet, LEFT, modifiers, start)
    QApplication.sendEvent(sheet, QMouseEvent(QEvent.Type.MouseMove, end, end, LEFT, LEFT, modifiers))
    QTest.mouseRelease(sheet, LEFT, modifiers, end)


def test_a_stroke_dresses_its_neighbours_as_it_goes_and_is_undone(auto):
    edge, wall = auto.cell_image((1, 2)), auto.cell_image((1, 1))
    auto.brush(1)
    auto.drag((1, 3), release=False)
    assert (column(auto), auto.cell_image((1, 2)) != edge) == ([0, 9, 9, 10, 0], True)
    auto.drag((1, 3))
    assert auto.level_editor.hover(QPointF(48, 112)) == "1,3   Wall · Main, rule 1"
    auto.keys("Ctrl+Z", "Ctrl+Z")
    assert (auto.cell_image((1, 2)), auto.cell_image((1, 1))) == (edge, wall)


def test_a_value_that_no_rule_matches_shows_its_colour_and_the_switch_shows_them_all(auto):
    blank, wall = auto.cell_image((4, 1)), auto.cell_image((1, 1))
    auto.brush(2)
    auto.drag((4, 1))
    assert (auto.cell_image((4, 1)) != blank, auto.cell_image((1, 1))) == (True, wall)
    auto.run("world.values")
    assert auto.cell_image((1, 1)) != wall


def test_a_stroke_on_a_layer_with_a_source_goes_to_the_source_and_both_show_it(open_auto):
    rules = rules_text(WALL, 'group = "extra", pattern = "2", tiles = [26]')
    auto = open_auto(rules, node_text("tops", "AutoLayer", rules=RULES, source="auto", groups=["extra"]))
    blank = auto.cell_image((4, 1))
    auto.brush(2)
    auto.drag((4, 1))
    assert (auto.level_editor.layer.id, auto.node("auto").tiles[1, 4]) == ("tops", 2)
    assert auto.cell_image((4, 1)) != blank


def test_values_are_moved_turned_and_pasted_but_never_become_tiles(open_auto):
    auto = open_auto(nodes=node_text("plain", "TileLayer"))
    auto.select("auto")
    auto.keys("M")
    auto.drag((1, 1), (2, 2))
    auto.keys("C", "Ctrl+C")
    assert auto.node("auto").tiles[1:3, 1:3].tolist() == [[0, 1], [0, 1]]
    auto.select("plain")
    auto.hover((5, 1))
    auto.keys("Ctrl+V")
    assert (np.count_nonzero(auto.node("auto").tiles), auto.node("plain").tiles.any()) == (4, False)


def test_pasting_into_another_world_brings_an_auto_layer(auto, folder):
    auto.keys("M")
    auto.drag((1, 1), (2, 2))
    auto.keys("Ctrl+C")
    (folder / "other.scene.toml").write_text(
        'format = 1\ntype = "World"\nsize = [6, 6]\n' + node_text("a", "TileLayer")
    )
    auto.window.tabs.workspace.refresh()
    auto.window.tabs.open_scene("other.scene.toml")
    auto.hover((2, 2))
    auto.keys("Ctrl+V")
    (layer,) = auto.root.find_all(AutoLayer)
    assert (layer.rules, np.count_nonzero(layer.tiles)) == (RULES, 2)


def test_the_pattern_is_clicked_together_and_each_click_is_undone(auto, panel, folder):
    choose(auto, panel, "rules", 0)
    editor = panel.rule_editor.pattern

    def click(step, button=LEFT, modifiers=NO_KEYS):
        QTest.mouseClick(editor.grid, button, modifiers, editor.grid.area(step).center().toPoint())
        return TileRule.pattern.write(panel.file.rule_set.rules[0].pattern)

    assert click((0, 1), RIGHT) == ". . . / . 1 . / . . ."
    assert click((0, -1), RIGHT) == ". !1 . / . 1 . / . . ."
    assert column(auto) == [0, 10, 9, 0, 0]
    auto.pick(editor.tests, "Grass")
    assert click((0, 0), modifiers=SHIFT) == ". !1 . / . 1|2 . / . . ."
    auto.pick(editor.tests, "Any value")
    auto.pick(editor.sizes, "5×5")
    assert click((-2, -2)).startswith("* . . . . / . . !1")
    panel.tree.setFocus()
    auto.keys(*["Ctrl+Z"] * 5)
    assert (folder / RULES).read_text() == rules_text(EDGE, WALL)
    assert column(auto) == [0, 9, 10, 0, 0]


def test_tiles_are_picked_alone_as_blocks_and_as_choices(auto, panel):
    choose(auto, panel, "rules", 1)
    picker, strip = panel.rule_editor.picker, panel.rule_editor.strip
    pick(picker, 1, 10)
    pick(picker, 5, modifiers=SHIFT)
    assert panel.file.rule_set.rules[1].tiles == (((1, 2), (9, 10)), ((5,),))
    pick(picker, 3, 4, CTRL)
    QTest.mouseClick(strip, LEFT, NO_KEYS, strip.area(0).center().toPoint())
    assert column(auto) == [0, 4, 10, 0, 0]


def test_the_selected_rule_frames_its_cells_while_the_panel_is_in_sight(auto, panel):
    def framed():
        auto.pixel((0, 0))
        corners = (auto.page.view.mapFromScene(QPointF(32 + 2.5, 32 * row + 16)) for row in (1, 2))
        image = auto.page.view.viewport().grab().toImage()
        return [
            (color := image.pixelColor(corner)).red() > 1.8 * color.green() and color.blue() > color.green()
            for corner in corners
        ]

    choose(auto, panel, "rules", 0)
    assert framed() == [False, True]
    choose(auto, panel, "groups", 0)
    assert framed() == [True, True]
    panel.hide()
    assert framed() == [False, False]


def test_rules_are_reordered_switched_off_and_told_when_they_can_never_match(auto, panel, qtbot):
    choose(auto, panel, "rules", 1)
    auto.run("autotile.up")
    assert column(auto) == [0, 9, 9, 0, 0]
    choose(auto, panel, "rules", 1)
    assert "rule 1 takes all its cells" in panel.hint.text()
    choose(auto, panel, "rules", 0)
    QTest.keyClick(panel.tree, Qt.Key.Key_Space)
    qtbot.waitUntil(lambda: column(auto) == [0, 0, 10, 0, 0])
    at, data = panel.tree.visualItemRect(panel.tree.items_by_place[Place("groups", 1)]).center(), QMimeData()
    panel.tree.dropEvent(QDropEvent(QPointF(at), Qt.DropAction.MoveAction, data, LEFT, NO_KEYS))
    qtbot.waitUntil(lambda: [rule.group for rule in panel.file.rule_set.rules] == ["main", "extra"])
    auto.run("autotile.up")
    assert [(rule.group, rule.enabled) for rule in panel.file.rule_set.rules] == [("main", True), ("main", False)]


def test_values_groups_and_rules_are_added_edited_duplicated_and_deleted(auto, panel):
    auto.run("autotile.value")
    auto.type(panel.details.form.fields["name"].findChild(QLineEdit), "Lava")
    assert auto.swatch(3).brush.title == "Lava"
    for name in ("group", "rule"):
        auto.run(f"autotile.{name}")
    assert "It has no tile" in panel.hint.text()
    pick(panel.rule_editor.picker, 14)
    auto.pick(panel.details.form.fields["outside"].box, "Grass")
    auto.run("autotile.duplicate")
    first, second = (rule for rule in panel.file.rule_set.rules if rule.group != "main")
    assert (first.pattern.values, first.outside, first.replaced(seed=second.seed)) == ({3}, 2, second)
    assert first.seed != second.seed
    choose(auto, panel, "groups", 0)
    auto.run("autotile.delete")
    assert [rule.group for rule in panel.file.rule_set.rules] == ["main", "main"]


def test_the_assistant_makes_a_wall_for_a_new_rule_set_and_a_layer_uses_it(world):
    panel = panel_of(world)
    world.run("autotile.new")
    world.confirm()
    world.run("autotile.assistant")
    assistant = world.dialog
    world.confirm()
    assert "Middle" in assistant.error.text()
    pick(assistant.picker, 1, 19)
    world.confirm()
    assert panel.place == Place()
    world.run("autotile.use")
    world.brush(1)
    world.keys("R")
    world.drag((1, 1), (3, 3))
    assert (panel.file.path, column(world)[:5]) == ("tilesets/pueblo.autotile.toml", [0, 1, 9, 17, 0])
    assert world.root.walls(world.document.project).sum() == 9


def test_the_built_in_rules_are_shown_locked_and_a_copy_takes_their_place(world):
    panel = panel_of(world)
    world.run("autotile.use")
    choose(world, panel, "rules", 0)
    assert not (panel.rule_editor.pattern.isEnabled())
    assert not (world.action("autotile.delete").isEnabled())
    world.run("autotile.copy")
    assert (world.level_editor.layer.rules, panel.file.is_builtin) == ("tilesets/pueblo.autotile.toml", False)
    assert panel.rule_editor.pattern.isEnabled()


def test_a_broken_rule_set_is_named_in_the_panel_and_in_problems(open_auto, qtbot):
    auto = open_auto(rules_text('pattern = "x"'))
    assert f"{RULES}:6" in panel_of(auto).hint.text()
    qtbot.waitUntil(lambda: any("The pattern has `x`" in problem for problem in auto.problems()))


def test_counting_the_tiles_again_renumbers_the_rules_and_leaves_the_values(open_auto, folder):
    (folder / "a.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 96 64"/>')
    (folder / "a.tileset.toml").write_text('format = 1\nimage = "a.svg"\nsize = [2, 2]\n')
    auto = open_auto(rules_text('pattern = "1", tiles = ["2 3h"]').replace("builtin:pueblo", "a.tileset.toml"))
    auto.window.docks.panels["tileset"].bring_up()
    auto.run("tileset.recount")
    assert ('tiles = ["2 4h"]' in (folder / RULES).read_text(), column(auto)) == (True, [0, 2, 2, 0, 0])


def test_a_tileset_that_is_taken_out_takes_its_tiles_and_the_others_stay(open_auto):
    rules = rules_text('pattern = "1", tiles = [5, "2/9"]').replace('["builtin:', '["builtin:terrenos", "builtin:')
    panel = panel_of(auto := open_auto(rules))
    QTest.mouseClick(panel.details.form.fields["tilesets"].findChild(QToolButton), LEFT)
    assert (panel.file.rule_set.tilesets, column(auto)) == (("builtin:pueblo",), [0, 9, 9, 0, 0])


def test_a_rule_frames_its_cells_only_while_the_panel_is_in_sight(auto, panel, qtbot):
    plain = auto.cell_image((1, 2))
    choose(auto, panel, "rules", 0)
    assert auto.cell_image((1, 2)) != plain
    auto.window.docks.panels["tileset"].bring_up()
    qtbot.waitUntil(lambda: not panel.isVisible())
    assert auto.cell_image((1, 2)) == plain


def test_the_keyboard_goes_to_the_viewport_from_a_covered_panel_and_after_adding_a_layer(auto, panel, qtbot):
    panel.tree.setFocus()
    auto.run("autotile.use")
    assert auto.window.focusWidget() is auto.page.view
    panel.tree.setFocus()
    auto.window.docks.panels["tileset"].bring_up()
    qtbot.waitUntil(lambda: not panel.isVisible())
    assert auto.window.focusWidget() is auto.page.view


def test_a_new_auto_layer_goes_over_what_is_painted_and_under_blank_layers(open_auto):
    auto = open_auto(nodes=node_text("props", "TileLayer", tilesets=["builtin:pueblo"]))
    panel_of(auto)
    auto.run("autotile.use")
    assert [node.name for node in auto.root.children] == ["auto", "own", "props"]


def test_a_new_world_has_the_auto_layers_of_the_first_and_opens_on_one(open_auto):
    auto = open_auto(nodes=node_text("tops", "AutoLayer", rules=RULES, source="auto", groups=["extra"], depth="above"))
    auto.window.tabs.workspace.edits.change_settings("", main_scene="world.scene.toml")
    auto.run("scene.new")
    auto.type(auto.dialog.findChild(QLineEdit), "caves/second", confirm=False)
    auto.confirm("World")
    walls, tops = auto.root.find_all(AutoLayer)
    assert (walls.rules, walls.tiles.any(), auto.level_editor.layer.painted) == (f"../{RULES}", False, walls)
    assert (tops.painted, tops.groups, tops.depth) == (walls, ("extra",), "above")
