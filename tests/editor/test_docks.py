"""The Inspector going from node to node, the Scene dock's icons, and the room that bottom panels take."""

from PySide6.QtWidgets import QUndoView

from ofrenda_editor.fields.form import RecordForm
from tests.support import node_text, world_text


def open_world(editor, folder, *nodes, rows="." * 8):
    start = node_text("start", "PlayerStart", position=[16, 16])
    (folder / "world.scene.toml").write_text(world_text(" ".join([rows] * 4), start + "".join(nodes)))
    editor.window.projects.open(folder / "world.scene.toml")


def two_chests(editor, folder, **first):
    open_world(
        editor,
        folder,
        node_text("a", "Chest", position=[48, 48], **first),
        node_text("b", "Chest", position=[112, 48]),
    )


def test_typing_that_is_not_confirmed_goes_to_the_node_that_was_shown_and_not_to_the_next(editor, folder):
    two_chests(editor, folder)
    editor.select("a")
    fields = editor.fields
    editor.type(fields["position"].boxes[1], "80", confirm=False)
    editor.document.select([editor.node("b")])
    assert (editor.node("a").position, editor.node("b").position) == ((48, 80), (112, 48))
    assert (editor.fields is fields, fields["position"].boxes[1].value()) == (True, 48)


def test_one_nodes_unknown_value_is_not_offered_to_the_next(editor, folder):
    two_chests(editor, folder, key="no_such_key")
    editor.select("a")
    assert editor.fields["key"].box.currentText() == "no_such_key"
    editor.select("b")
    assert editor.fields["key"].box.findText("no_such_key") < 0


def test_a_node_picker_offers_the_nodes_as_they_are_now(editor, folder):
    lines = [node_text(id, "Line", parent="abuela") for id in ("hello", "bye")]
    open_world(editor, folder, node_text("abuela", "Character", position=[48, 48]), *lines)
    editor.select("hello")
    editor.select("bye")
    editor.type(editor.fields["name"].box, "farewell")
    editor.select("hello")
    editor.pick(editor.fields["next"].box, "abuela / farewell")
    assert (editor.node("hello").next, editor.fields["next"].box.currentText()) == ("bye", "abuela / farewell")


def test_a_chest_that_the_proof_cannot_reach_is_marked_in_the_scene_dock(editor, folder, qtbot):
    chest = node_text("prize", "Chest", position=[208, 48], contents=["pan_de_muerto"])
    (folder / "project.toml").write_text('format = 1\nmain_scene = "world.scene.toml"\n')
    open_world(editor, folder, chest, rows="....#...")
    assert not [problem for problem in editor.document.problems if problem.node == "prize"]
    qtbot.waitUntil(lambda: editor.tree.badges.of(editor.node("prize"))[0].name == "problems")


def test_changing_tab_moves_nothing_and_the_palette_stays_in_sight(board, qtbot):
    docks, view = board.window.docks, board.page.view

    def places():
        qtbot.wait(20)
        return board.window.tabs.geometry(), docks.palette.geometry(), view.geometry(), view.zoom

    board.run("layout.reset")  # it was laid out for the test's screen, which is low
    before = places()
    for dock in (*docks.panels.values(), docks.history, docks.remote, docks.problems):
        dock.reveal()
        assert places() == before
        assert not docks.palette.visibleRegion().isEmpty()
    board.window.tabs.open_scene("world.scene.toml")
    assert places() == before


def test_an_enlarged_panel_takes_the_viewports_room_until_it_is_put_away(world, qtbot):
    dock = world.window.docks.panels["data"]
    dock.reveal()
    qtbot.waitUntil(lambda: dock.is_up)
    height = world.window.tabs.height()
    for put_away in (lambda: world.keys("Shift+F12"), world.window.docks.problems.reveal):
        world.keys("Shift+F12")
        qtbot.waitUntil(lambda: world.window.tabs.height() == 0 and dock.height() > 750)
        put_away()
        qtbot.waitUntil(lambda: world.window.tabs.height() == height)


def test_project_settings_offer_the_installed_plug_ins(board, folder, monkeypatch):
    monkeypatch.setattr("ofrenda_editor.fields.choices.installed_plugins", lambda: {"ofrenda-pinata": None})
    board.run("project.settings")
    board.pick(board.dialog.findChild(RecordForm).fields["plugins"].adder.box, "ofrenda-pinata")
    board.confirm()
    assert 'plugins = ["ofrenda-pinata"]' in (folder / "project.toml").read_text()


def test_resetting_the_layout_builds_no_panel(board, qtbot):
    board.run("layout.reset")
    qtbot.wait(50)
    assert [name for name, dock in board.window.docks.panels.items() if dock.built] == []


def test_adding_to_lists_that_differ_keeps_what_each_node_had(editor, folder):
    two_chests(editor, folder, contents=["llave_plata"])
    editor.select("a")
    editor.fields["custom"].adder.click()
    editor.type(editor.fields["custom"].entries[0].key.box, "mood")
    editor.select("a", "b")
    editor.pick(editor.fields["contents"].adder.box, "Gold Key")
    editor.fields["custom"].adder.click()
    assert [(editor.node(name).contents, list(editor.node(name).custom)) for name in "ab"] == [
        (("llave_plata", "llave_oro"), ["mood", "property_1"]),
        (("llave_oro",), ["property_1"]),
    ]


def test_history_opens_on_the_current_step_with_rows_of_full_height(board, qtbot):
    for step in range(25):
        board.drag((step % 5, step // 5))
    dock = board.window.docks.history
    dock.reveal()
    qtbot.waitUntil(lambda: dock.content is not None and dock.content.isVisible())
    scene, project = dock.content.findChildren(QUndoView)
    qtbot.waitUntil(lambda: scene.viewport().rect().contains(scene.visualRect(scene.currentIndex()).center()))
    assert project.visualRect(project.currentIndex()).height() == scene.visualRect(scene.currentIndex()).height()
