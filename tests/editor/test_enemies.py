"""Behaviours, drops and patrols, made in the editor."""

import pytest
from PySide6.QtCore import QEvent, QPointF
from PySide6.QtTest import QTest

from ofrenda.kinds.world.behaviours.table import BEHAVIOURS
from ofrenda.kinds.world.nodes.paths import Path
from ofrenda.kinds.world.tables import MONSTERS
from tests.editor.driver import LEFT, NO_KEYS, RIGHT
from tests.editor.support import on_disk


def show_row(editor, table, id):
    panel = editor.window.docks.panels["data"].bring_up()
    panel.chooser.setCurrentIndex(panel.chooser.findData(table))
    editor.click_item(panel.grid, panel.grid.items_by_id[id])
    return panel


def states(editor, id):
    return {state.name: state for state in editor.document.project.table(BEHAVIOURS)[id].states}


def state_fields(panel):
    return panel.form.fields["states"].state_field.form.fields


def drag_in_graph(graph, source, target):
    QTest.mousePress(graph, LEFT, NO_KEYS, graph.box(source).center().toPoint())
    QTest.mouseRelease(graph, LEFT, NO_KEYS, graph.box(target).center().toPoint())


def test_states_are_added_connected_renamed_and_deleted_and_all_of_it_is_undone(world, folder):
    panel = show_row(world, "behaviours", "chase")
    graph = panel.preview.graph
    QTest.mouseDClick(graph, LEFT, NO_KEYS, graph.rect().topLeft() + QPointF(3, 3).toPoint())
    assert "It has no way out" in panel.complaint.text()
    drag_in_graph(graph, 0, 1)
    drag_in_graph(graph, 1, 0)
    assert not panel.complaint.isVisible()
    world.type(state_fields(panel)["name"].box, "run")
    world.pick(state_fields(panel)["move"].box, "Flees")
    drag_in_graph(graph, 0, 0)
    world.pick(state_fields(panel)["transitions"].entries[0].form.fields["on"].box, "It is hit")
    made = states(world, "chase")
    assert [(each.on, each.to) for each in made["chase"].transitions] == [("hit", "run")]
    assert (made["run"].move, made["run"].exits) == ("flee", ["chase"])
    drag_in_graph(graph, 1, 1)
    panel.form.fields["states"].delete_button.click()
    assert [(name, state.transitions) for name, state in states(world, "chase").items()] == [("chase", ())]
    for _ in range(7):
        world.run("edit.undo")
    assert not (folder / "data/behaviours.toml").exists()


def test_two_states_cannot_share_a_name_and_an_undo_stays_on_its_state(world):
    panel = show_row(world, "behaviours", "archer")
    world.pick(panel.form.fields["states"].chooser, "retreat")
    world.type(state_fields(panel)["name"].box, "wait")
    assert panel.form.fields["states"].complaint.isVisible()
    assert list(states(world, "archer")) == ["wait", "shoot", "retreat"]
    world.pick(state_fields(panel)["move"].box, "Wanders")
    world.run("edit.undo")
    assert state_fields(panel)["move"].box.currentText() == "Flees"


def test_the_preview_plays_each_built_in_behaviour_until_it_hurts_the_dummy(world):
    preview = show_row(world, "behaviours", "chase").preview
    preview.pause.click()
    for id in BEHAVIOURS.rows(None):
        show_row(world, "behaviours", id)
        preview.restart.click()
        assert world.document.project.table(MONSTERS)[preview.monsters.currentData()].behaviour == id
        for _ in range(28):
            preview.arena.play(30)
            preview.arena.grab()
        assert preview.arena.sparring.hits, id
        assert preview.caption.text().startswith("14 s:")
        assert preview.graph.active in states(world, id)


def test_blows_in_the_preview_take_a_boss_to_its_next_phase(world):
    preview = show_row(world, "behaviours", "boss").preview
    for _ in range(3):
        preview.strike.click()
    assert preview.graph.active == "ring"


def test_in_a_narrow_window_a_button_chooses_the_diagram_or_the_room(world, qtbot):
    world.window.resize(1280, 720)
    panel = show_row(world, "behaviours", "boss")
    preview = panel.preview
    qtbot.waitUntil(preview.diagram.isVisible)
    assert (preview.graph.isVisible(), preview.arena.isVisible()) == (False, True)
    preview.diagram.click()
    assert (preview.graph.isVisible(), preview.arena.isVisible()) == (True, False)
    assert preview.geometry().right() < panel.width()


def test_the_preview_does_not_play_what_has_errors(editor, folder):
    (folder / "data").mkdir()
    (folder / "data/monsters.toml").write_text('format = 1\n[calaca]\ndrops = [{ item = "nothing" }]\n')
    (folder / "data/behaviours.toml").write_text("format = 1\n[archer]\nstates = []\n")
    editor.window.projects.open(folder / "world.scene.toml")
    for id in ("chase", "archer"):
        preview = show_row(editor, "behaviours", id).preview
        preview.grab()
        assert (preview.arena.sparring, preview.caption.text()[:15]) == (None, "Mend its errors")


def test_a_monster_is_given_a_behaviour_and_a_drop(world, folder):
    fields = show_row(world, "monsters", "calaca").form.fields
    world.pick(fields["behaviour"].box, "Archer")
    fields["drops"].adder.click()
    world.type(fields["drops"].entries[0].form.fields["chance"].boxes[0], "25")
    text = (folder / "data/monsters.toml").read_text()
    assert 'behaviour = "archer"' in text
    assert "{ chance = 25 }" in text


@pytest.fixture
def patrol(world):
    world.brush("EnemySpawn:calaca")
    world.drag((2, 2))
    world.brush("Path")
    for cell in ((2, 2), (8, 2), (8, 6)):
        world.drag(cell)
    return world


def cells_of(editor):
    (path,) = editor.root.find_all(Path)
    return [(x // 32, y // 32) for x, y in path.corners]


def test_a_path_that_is_drawn_from_a_spawn_makes_it_patrol(patrol, folder):
    patrol.drag((2, 2))
    patrol.run("scene.save")
    *_, spawn, path = on_disk(folder / "world.scene.toml").root.walk()
    assert (spawn.behaviour, spawn.path, path.loop) == ("patrol", path.id, True)
    assert cells_of(patrol) == [(2, 2), (8, 2), (8, 6)]
    for _ in range(4):
        patrol.run("edit.undo")
    assert (patrol.outline()[-1], patrol.node("Calaca").path, patrol.node("Calaca").behaviour) == ("  Calaca", "", "")


def test_a_click_on_a_patrols_spawn_selects_it_and_tints_the_ground_along_its_path(patrol):
    patrol.drag((9, 6), button=RIGHT)
    patrol.run("tool.select")
    plain = patrol.cell_image((10, 6))
    patrol.select("start")
    patrol.drag((2, 2))
    assert patrol.document.selection[0].name == "Calaca"
    assert patrol.cell_image((10, 6)) != plain


def test_a_paths_points_are_moved_added_and_removed_in_the_viewport(patrol):
    patrol.run("tool.select")
    patrol.select("start")
    patrol.drag((6, 2))
    patrol.drag((8, 6), (9, 7))
    patrol.drag((5, 2), (5, 0))
    assert cells_of(patrol) == [(2, 2), (5, 0), (8, 2), (9, 7)]
    patrol.mouse(QEvent.Type.MouseButtonDblClick, patrol.pixel((8, 2)))
    patrol.mouse(QEvent.Type.MouseButtonRelease, patrol.pixel((8, 2)))
    assert cells_of(patrol) == [(2, 2), (5, 0), (9, 7)]
    for _ in range(3):
        patrol.run("edit.undo")
    assert cells_of(patrol) == [(2, 2), (8, 2), (8, 6)]
