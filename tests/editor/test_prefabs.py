import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QLineEdit

from ofrenda.scene.links import Link
from ofrenda.scene.prefabs import Missing
from tests.editor.conftest import WORLD
from tests.editor.driver import LEFT
from tests.editor.support import answer, drop, drop_on_scene, on_disk
from tests.scene.test_prefabs import VAULT, instance

PREFAB = "vault.scene.toml"


@pytest.fixture
def placed(editor, folder):
    """A world with two instances of a chest that opens a gate."""
    (folder / PREFAB).write_text(VAULT)
    text = WORLD + instance("a", "vault", "position = [80, 80]\n") + instance("b", "vault", "position = [80, 176]\n")
    (folder / "world.scene.toml").write_text(text)
    editor.window.projects.open(folder / "world.scene.toml")
    return editor


def node(editor, id):
    return editor.document.scene.node(id)


def choose(editor, id):
    editor.tree.expandAll()
    editor.click_item(editor.tree, editor.tree.items_by_node[node(editor, id)])


def connect(editor, source, signal, target, action):
    editor.window.docks.signals.reveal()
    editor.select(source)
    editor.run("signal.connect")
    dialog = editor.dialog
    when, do = dialog.findChildren(QComboBox)
    QTest.keyClicks(dialog.focusWidget(), target)
    when.setCurrentText(signal)
    do.setCurrentText(action)
    QTest.keyClick(dialog, Qt.Key.Key_Return)


@pytest.fixture
def linked(world):
    for brush, cell in (("Chest", (3, 3)), ("Gate", (6, 3)), ("EnemySpawn:calaca", (9, 6))):
        world.brush(brush)
        world.drag(cell)
    connect(world, "Chest", "Opened", "gate", "Open")
    connect(world, "Calaca", "Cleared", "chest", "Appear")
    return world


def test_a_connected_signal_is_drawn_listed_at_both_ends_and_can_be_disconnected(linked):
    chest, gate, dock = linked.node("Chest"), linked.node("Gate"), linked.window.docks.signals.content
    assert chest.links == (Link("opened", gate.id, "open"),)
    linked.select("Gate")
    with_arrow = linked.cell_image((4, 3))
    (row,) = dock.tree.findItems("Chest: Opened → Open", Qt.MatchFlag.MatchRecursive)
    linked.click_item(dock.tree, row)
    linked.keys("Del")
    assert (chest.links, gate.parent) == ((), linked.root)
    assert linked.cell_image((4, 3)) != with_arrow


def test_linked_nodes_duplicated_together_point_at_each_other(linked):
    linked.select("Chest", "Gate")
    linked.keys("Ctrl+D")
    assert linked.node("Chest 2").links[0].target == linked.node("Gate 2").id
    linked.select("Calaca")
    linked.keys("Ctrl+D")
    assert linked.node("Calaca 2").links[0].target == linked.node("Chest").id


def test_deleting_a_node_takes_the_signals_to_it_along_and_undo_brings_both_back(linked):
    before = linked.document.to_bytes()
    linked.select("Gate")
    linked.keys("Del")
    assert linked.node("Chest").links == ()
    linked.keys("Ctrl+Z")
    assert linked.document.to_bytes() == before


def test_a_saved_branch_becomes_an_instance_that_keeps_its_place_and_its_signals(linked, folder):
    gate, origin = linked.node("Gate"), linked.node("Chest").origin
    linked.select("Chest", "Gate")
    linked.run("prefab.save")
    answer(linked, "parts/vault")
    (top,) = linked.document.selection
    chest = linked.node("Chest")
    assert (chest.origin, chest.links[0].target) == (origin, f"{top.id}/{gate.id}")
    assert linked.node("Calaca").links[0].target == chest.id
    assert on_disk(folder / "parts/vault.scene.toml").is_prefab
    linked.keys("Ctrl+Z")
    assert linked.node("Gate") is gate
    assert linked.node("Calaca").links[0].target == linked.node("Chest").id


def test_a_room_of_tiles_is_saved_placed_moved_and_made_local(world):
    world.drag((2, 2), (3, 2))
    world.select("walls")
    world.run("prefab.save")
    answer(world, "room")
    drop_on_scene(world, "room.scene.toml", (8, 5))

    def walls():
        return sorted((x, y) for y, x in zip(*world.root.walls(world.document.project).nonzero(), strict=True))

    assert walls() == [(2, 2), (3, 2), (7, 5), (8, 5)]
    picture = world.cell_image((8, 5))
    world.drag((8, 5), (8, 6))
    assert walls()[2:] == [(7, 6), (8, 6)]
    assert world.cell_image((8, 5)) != picture
    world.run("prefab.make_local")
    assert (walls()[2:], world.level_editor.layer.tiles.shape) == ([(7, 6), (8, 6)], (8, 12))


def test_a_file_dropped_on_the_viewport_or_the_tree_is_instanced(placed):
    drop_on_scene(placed, PREFAB, (7, 3))
    assert placed.node("vault").origin == (224, 96)
    at = placed.tree.visualItemRect(placed.tree.items_by_node[placed.root]).center()
    drop(placed, PREFAB, placed.tree.viewport(), at)
    assert placed.node("vault 2").is_instance


def test_instances_follow_unsaved_edits_of_their_prefab_and_keep_overrides_and_history(placed, qtbot):
    choose(placed, "b/chest")
    placed.pick(placed.fields["key"].box, "None")
    world = placed.document
    placed.run("prefab.open")
    assert (placed.document.path, placed.document.selection[0].id) == (PREFAB, "chest")
    placed.pick(placed.fields["key"].box, "Silver Key")
    qtbot.waitUntil(lambda: world.scene.node("a/chest").key == "llave_plata")
    assert world.scene.node("b/chest").key == ""
    world.history.undo()
    assert (world.scene.node("b/chest").key, world.is_modified) == ("llave_plata", False)
    placed.answers = ["Don't Save"]
    placed.keys("Ctrl+W")
    assert world.scene.node("b/chest").key == "llave_oro"


def test_a_nested_instance_follows_a_change_on_disk(editor, folder, qtbot):
    (folder / PREFAB).write_text(VAULT)
    (folder / "hall.scene.toml").write_text('format = 1\ntype = "Group"\n' + instance("v", "vault"))
    (folder / "world.scene.toml").write_text(WORLD + instance("h", "hall"))
    editor.window.projects.open(folder / "world.scene.toml")
    (folder / PREFAB).write_text(VAULT.replace("llave_oro", "llave_diamante"))
    qtbot.waitUntil(lambda: node(editor, "h/v/chest").key == "llave_diamante")
    choose(editor, "h/v/chest")
    editor.pick(editor.fields["key"].box, "None")
    choose(editor, "h")
    editor.run("prefab.make_local")
    nested = editor.node("v")
    assert (editor.node("h").inheritance, nested.is_instance) == (None, True)
    assert editor.node("chest").write() == {"key": ""}
    assert editor.node("chest").links[0].target == f"{nested.id}/gate"


def test_an_override_is_marked_and_its_arrow_reverts_it(placed):
    choose(placed, "a/chest")
    revert = placed.window.docks.inspector.content.form.reverts["key"]
    assert revert.isHidden()
    placed.pick(placed.fields["key"].box, "None")
    assert not revert.isHidden()
    assert "overrides" in [badge.name for badge in placed.tree.badges.of(node(placed, "a/chest"))]
    QTest.mouseClick(revert, LEFT)
    assert (node(placed, "a/chest").key, b"a/chest" in placed.document.to_bytes()) == ("llave_oro", False)


def test_a_click_takes_the_instance_and_a_double_click_the_node_in_it(placed):
    placed.keys("S")
    placed.drag((3, 2))
    assert placed.document.selection == [node(placed, "a")]
    QTest.mouseDClick(placed.page.view.viewport(), LEFT, pos=placed.pixel(QPointF(112, 80)))
    assert placed.document.selection == [node(placed, "a/chest")]
    assert not placed.action("node.reparent").isEnabled()
    placed.answers = ["OK"]
    placed.keys("Del")
    assert "chest comes from a prefab" in placed.asked[0]


def test_a_scene_is_not_put_inside_itself_however_far_round(placed):
    placed.window.tabs.open_scene(PREFAB)
    for path in (PREFAB, "world.scene.toml"):
        drop_on_scene(placed, path, (2, 2))
        assert placed.page.pointed.text() == "That would put vault inside itself."
    assert not placed.document.is_modified


def test_renaming_and_reparenting_in_a_prefab_keeps_the_overrides_of_closed_scenes(editor, folder):
    (folder / PREFAB).write_text(VAULT)
    (file := folder / "world.scene.toml").write_text(WORLD + instance("a", "vault") + '[nodes."a/chest"]\nkey = ""\n')
    editor.window.projects.open(folder / PREFAB)
    editor.select("chest")
    editor.type(editor.fields["name"].box, "Cofre")
    editor.run("node.reparent")
    editor.confirm("gate")
    editor.keys("Ctrl+S")
    chest = on_disk(file).node("a/chest")
    assert (chest.name, chest.parent.id, chest.key) == ("Cofre", "a/gate", "")


def test_a_missing_prefab_or_image_shows_a_placeholder_and_saving_keeps_its_name(editor, folder, qtbot):
    named = instance("a", "vault", "position = [80, 80]\n") + '\n[nodes."a/chest"]\nkey = ""\n'
    named += '\n[nodes.sky]\ntype = "ImageLayer"\nimage = "sky.png"\noffset = [192, 64]\n'
    (file := folder / "world.scene.toml").write_text(WORLD + named)
    editor.window.projects.open(file)
    assert editor.cell_image((2, 2)) != editor.cell_image((9, 6)) != editor.cell_image((6, 2))
    editor.drag((5, 5))
    editor.keys("Ctrl+S")
    assert file.read_text().endswith(named)
    (folder / PREFAB).write_text(VAULT)
    qtbot.waitUntil(lambda: not isinstance(node(editor, "a"), Missing))
    assert node(editor, "a/chest").key == ""


def test_a_new_prefab_takes_tiles_and_things_and_is_not_made_the_main_scene(board, folder):
    board.keys("Ctrl+N")
    board.confirm("Prefab")
    board.drag((1, 1))
    board.brush("Chest")
    board.drag((2, 2))
    board.keys("Ctrl+S")
    scene = on_disk(folder / "level_1.scene.toml")
    assert [(n.type_name, n.origin) for n in scene.top.children] == [("TileLayer", (208, 144)), ("Chest", (80, 80))]
    assert board.window.tabs.workspace.main_scene == "board.scene.toml"


def test_nodes_are_copied_to_a_scene_in_another_folder_with_their_files_and_signals(placed, folder):
    (folder / "deep").mkdir()
    (folder / "deep/other.scene.toml").write_text(WORLD)
    choose(placed, "a")
    placed.keys("Ctrl+X")
    placed.window.tabs.open_scene("deep/other.scene.toml")
    placed.hover((6, 5))
    placed.keys("Ctrl+V")
    top = placed.node("a")
    assert (top.inheritance.reference, top.origin) == ("../vault.scene.toml", (208, 176))
    assert placed.node("chest").links[0].target == f"{top.id}/gate" != "a/gate"


@pytest.mark.parametrize(("id", "editors"), [("a", 1), ("a/chest", 0)])
def test_a_double_click_renames_an_instance_and_quietly_leaves_its_parts(placed, id, editors):
    choose(placed, id)
    tree = placed.tree
    point = tree.visualItemRect(tree.items_by_node[node(placed, id)]).center()
    QTest.mouseDClick(tree.viewport(), LEFT, pos=point)
    assert len(tree.findChildren(QLineEdit)) == editors
