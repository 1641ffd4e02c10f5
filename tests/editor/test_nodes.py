import contextlib
import random

import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit, QToolButton

from ofrenda.scene.link_checks import broken_links
from ofrenda.scene.links import Link
from ofrenda.scene.node import NODE_TYPES
from ofrenda.scene.scene_file import write_scene
from ofrenda_editor.document import copying, edits, instances
from ofrenda_editor.widgets.form import Chooser
from tests.editor.driver import LEFT, NO_KEYS, RIGHT
from tests.scene.test_prefabs import VAULT


def add(editor, type_name):
    editor.keys("Ctrl+A")
    editor.confirm(f"{type_name}\n")


def test_nodes_are_added_renamed_duplicated_reordered_and_deleted_and_all_is_undone(board):
    first = board.document.to_bytes()
    add(board, "Collect goal")
    board.keys("F2")
    board.type(board.tree.findChild(QLineEdit), "Reds")
    board.keys("Ctrl+D", "Ctrl+Up")
    assert board.outline() == ["  goal", "  Reds 2", "  Reds"]
    assert len({node.id for node in board.root.children}) == 3
    board.select("goal", "Reds")
    board.keys("Del")
    assert board.outline() == ["  Reds 2"]
    last = board.document.to_bytes()
    board.keys(*["Ctrl+Z"] * 5)
    assert board.document.to_bytes() == first
    board.keys(*["Ctrl+Y"] * 5)
    assert board.document.to_bytes() == last


def test_the_root_cannot_be_deleted(board):
    board.keys("Del")
    assert board.document.history.count() == 0


NO_DATA = QMimeData()


def drop_on(editor, name):
    at = editor.tree.visualItemRect(editor.tree.items_by_node[editor.node(name)]).center()
    editor.tree.dropEvent(QDropEvent(QPointF(at), Qt.DropAction.MoveAction, NO_DATA, LEFT, NO_KEYS))


def test_a_reparented_node_stays_where_it_is_and_then_follows_its_parent(world):
    world.brush("Chest")
    world.drag((4, 2))
    world.run("node.reparent")
    world.confirm("start")
    assert (world.outline()[-1], world.node("Chest").origin) == ("    Chest", (144, 80))
    world.keys("S")
    world.drag((0, 0), (1, 0), (2, 1))
    assert world.node("Chest").origin == (208, 112)
    world.answers = ["OK"]
    drop_on(world, "Chest")
    assert "into itself" in world.asked[0]
    world.select("Chest")
    drop_on(world, "world")
    assert (world.outline()[-1], world.node("Chest").position) == ("  Chest", (208, 112))
    world.keys("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert (world.node("Chest").position, world.node("start").position) == ((144, 80), (16, 16))


def test_a_chests_key_and_contents_are_picked_from_lists(world, qtbot):
    world.brush("Chest")
    world.drag((3, 3))
    qtbot.waitUntil(lambda: world.problems() == ["Chest is empty. Add an item to its contents."])
    plain = world.cell_image((3, 3))
    world.pick(world.fields["key"].box, "Silver Key")
    contents = world.fields["contents"]
    for item in ("Gold Key", "Slot Expander", "Gold Key"):
        world.pick(contents.adder.box, item)
    world.pick(contents.entries[2].box, "Pan de Muerto")
    QTest.mouseClick(contents.entries[0].findChild(QToolButton), LEFT)
    assert (world.node("Chest").key, world.node("Chest").contents) == (
        "llave_plata",
        ("exp_ranuras_1", "pan_de_muerto"),
    )
    assert world.cell_image((3, 3)) != plain
    qtbot.waitUntil(lambda: any("Nothing in the game gives Silver Key." in text for text in world.problems()))


def test_a_spawn_shows_the_radii_of_its_monster(world):
    inside_calaca, outside = (10, 4), (1, 4)
    before = world.cell_image(inside_calaca), world.cell_image(outside)
    world.brush("EnemySpawn:calaca")
    world.drag((7, 4))
    assert (world.cell_image(inside_calaca) != before[0], world.cell_image(outside) == before[1]) == (True, True)
    world.pick(world.fields["monster"].box, "Ánima")
    assert world.cell_image(outside) != before[1]
    world.drag((7, 4), button=RIGHT)
    assert world.outline() == ["  walls", "  start"]


def test_placing_the_start_moves_it(world):
    world.brush("PlayerStart")
    world.drag((2, 3))
    assert (world.outline(), world.node("start").position) == (["  walls", "  start"], (80, 112))


def test_tiles_go_to_the_chosen_layer_and_walls_can_be_shown(world):
    add(world, "Tile layer")
    world.pick(world.fields["tilesets"].adder.box, "Built in: pueblo")
    for tile, cell in ((9, (2, 2)), (1, (3, 2))):
        empty = world.cell_image(cell)
        world.brush(tile)
        world.drag(cell)
        world.hover((9, 7))
        assert world.cell_image(cell) != empty
    assert (world.node("Tile layer").tiles[2, 2:4].tolist(), world.node("walls").tiles.any()) == ([9, 1], False)
    wall, grass = world.cell_image((2, 2)), world.cell_image((3, 2))
    world.keys("W")
    assert (world.cell_image((2, 2)) != wall, world.cell_image((3, 2)) == grass) == (True, True)
    world.pick(world.level_editor.layer_chooser, "walls")
    world.drag((5, 5))
    assert world.node("walls").tiles[5, 5] == 1


def test_the_inspector_edits_reverts_and_follows_undo(board):
    moves = board.fields["moves"].boxes[0]
    board.type(moves, "33")
    assert board.root.moves == 33
    QApplication.processEvents()
    assert not moves.hasFocus()
    moves.setFocus()
    board.keys("Up", "Up", "Up")
    assert (board.root.moves, board.document.history.count()) == (36, 2)
    QTest.mouseClick(board.window.docks.inspector.content.form.reverts["moves"], LEFT)
    assert moves.text() == "20"
    board.keys("Ctrl+Z", "Ctrl+Z")
    assert moves.text() == "33"


def test_a_problem_leads_to_its_node_in_a_closed_scene(board, folder, qtbot):
    with (folder / "world.scene.toml").open("a") as file:
        file.write('[nodes.bad]\ntype = "EnemySpawn"\nmonster = "<b>x"\n')
    qtbot.waitUntil(lambda: any("`<b>x`" in problem for problem in board.problems()))
    assert board.window.docks.problems.windowTitle() == "Problems (1)"
    board.window.docks.problems.raise_()
    board.click_item(board.window.docks.problem_list, board.window.docks.problem_list.topLevelItem(0))
    assert [node.id for node in board.document.selection] == ["bad"]
    assert "`<b>x`" in board.tree.badges.of(board.node("bad"))[0].tip


def test_no_label_takes_a_name_for_markup(world):
    world.select("start")
    world.type(world.fields["name"].box, "<img src=x><b>y")
    world.hover((0, 0))
    showing = [label for label in world.window.findChildren(QLabel) if "<b>y" in label.text()]
    assert {label.textFormat() for label in showing} == {Qt.TextFormat.PlainText}


def shape(node):
    return node.id, node.origin, [shape(child) for child in node.children]


def shape_of_rows(item):
    return item.node.id, item.node.origin, [shape_of_rows(item.child(n)) for n in range(item.childCount())]


@pytest.mark.parametrize("seed", range(3))
def test_random_edits_always_save_readably_and_undo_to_the_first_bytes(world, folder, seed):
    rng, document, workspace = random.Random(seed), world.document, world.window.tabs.workspace
    (folder / "vault.scene.toml").write_text(VAULT)
    kinds = [kind for kind in NODE_TYPES.values() if kind.fits_under(world.root)]

    def node():
        return rng.choice(list(world.root.walk()))

    def paint():
        if rng.random() < 0.5 or not world.level_editor.layer:
            world.page.toolbox.use_brush(rng.choice(world.page.toolbox.brushes))
        else:
            world.page.toolbox.use_stamp(np.array([[1, 2]], np.uint32))
        world.drag(*[(rng.randrange(world.root.size[0]), rng.randrange(world.root.size[1])) for _ in range(2)])

    def add_node():
        kind, parent = rng.choice(kinds), node()
        edits.add(document, world.level_editor.new_node(kind, parent, QPointF()), parent)

    def link():
        source, target = node(), node()
        if source.emits and target.accepts:
            edits.set_property(document, source, "links", (Link(min(source.emits), target.id, min(target.accepts)),))

    def extract():
        if branches := edits.movable(document, [node(), node()]):
            path = f"parts/{rng.random()}.scene.toml"
            extraction = instances.PrefabExtraction(
                document, branches, path, world.level_editor.window_around(branches), 32
            )
            workspace.edits.write(path, extraction.to_bytes())
            extraction.finish()

    def on_instance(edit):
        if instance := instances.instance_of(node()):
            edit(document, instance)

    steps = [
        *[link] * 3,
        extract,
        lambda: world.level_editor.add_instance("vault.scene.toml", node(), QPointF(70, 70)),
        lambda: on_instance(instances.make_local),
        lambda: on_instance(instances.revert_overrides),
        lambda: edits.set_property(document, node(), rng.choice(["hidden", "locked"]), rng.random() < 0.3),
        lambda: edits.change_type(document, node(), rng.choice(kinds)),
        lambda: copying.paste(document, copying.copied(document, [node(), node()]), node(), (40, 40), 32),
        paint,
        paint,
        add_node,
        lambda: copying.duplicate(document, [node(), node()]),
        lambda: edits.delete(document, [node()]),
        lambda: edits.reparent(document, [node(), node()], node(), rng.choice([None, 0, 1])),
        lambda: edits.resize(document, rng.randint(-2, 2), rng.randint(-2, 2), rng.randint(3, 9), rng.randint(3, 9)),
        document.history.undo,
    ]
    states = {0: document.to_bytes()}
    for _ in range(70):
        with contextlib.suppress(edits.Refused):
            rng.choice(steps)()
        states[document.history.index()] = saved = document.to_bytes()
        reread = document.read(saved, document.path)
        assert write_scene(reread) == saved
        assert shape(reread.root) == shape(world.root) == shape_of_rows(world.tree.topLevelItem(0))
        ids = reread.nodes_by_id()
        assert [diagnostic for each in ids.values() for diagnostic in broken_links(each, ids)] == []
    top = document.history.index()
    assert top > 10
    for index in [*range(top, -1, -1), *range(top + 1)]:
        document.history.setIndex(index)
        assert document.to_bytes() == states[index]
    QApplication.processEvents()


def test_an_emptied_number_comes_back_and_undo_while_typing_undoes_only_the_typing(board):
    board.type(board.fields["moves"].boxes[0], "33")
    board.type(board.fields["extent"].boxes[0], "\b")
    board.type(board.fields["name"].box, "zz", confirm=False)
    board.keys("Ctrl+Z")
    assert (board.root.extent, board.root.moves, board.fields["name"].box.text()) == ((5, 5), 33, "board")


def test_delete_in_filesystem_leaves_the_nodes_alone(board):
    board.select("goal")
    board.window.docks.files.setFocus()
    board.keys("Del")
    assert board.outline() == ["  goal"]


def test_changing_a_type_offers_its_own_kin_first(board):
    board.select("goal")
    board.run("node.retype")
    offered = board.dialog.findChild(Chooser)
    assert [offered.item(row).text().split()[1] for row in range(5)] == ["goal"] * 5
    board.dialog.reject()
