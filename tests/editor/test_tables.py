import pytest
from PySide6.QtCore import Qt

from ofrenda.scene.tables import TABLES
from tests.editor.support import answer


@pytest.fixture
def data(world):
    panel = world.window.docks.panels["data"].bring_up()
    panel.chooser.setCurrentIndex(panel.chooser.findData("monsters"))
    return panel


def choose(editor, panel, *ids):
    for index, id in enumerate(ids):
        held = Qt.KeyboardModifier.ControlModifier if index else Qt.KeyboardModifier.NoModifier
        editor.click_item(panel.grid, panel.grid.items_by_id[id], held)


def test_every_property_of_every_table_has_an_editor_and_every_table_a_title(data):
    for name, table in TABLES.items():
        data.chooser.setCurrentIndex(data.chooser.findData(name))
        assert table.label
        if data.grid.items_by_id:
            assert data.form.fields.keys() == table.row_type.properties.keys()


def test_an_edit_writes_only_what_differs_and_undo_removes_the_file(world, data, folder):
    choose(world, data, "calaca", "anima")
    world.type(data.form.fields["health"].boxes[0], "77")
    file = folder / "data/monsters.toml"
    assert file.read_text() == "format = 1\n\n[calaca]\nhealth = 77\n\n[anima]\nhealth = 77\n"
    assert world.document.project.table(TABLES["monsters"])["calaca"].health == 77
    choose(world, data, "anima")
    data.form.reverts["health"].click()
    assert "anima" not in file.read_text()
    world.keys("Ctrl+Z", "Ctrl+Z")
    assert not file.exists()


def test_a_duplicated_monster_can_be_placed_at_once_and_deleted_with_its_key(world, data):
    choose(world, data, "calaca")
    world.run("row.duplicate")
    answer(world, "calaca")
    assert "already" in world.dialog.error.text()
    answer(world, "jefe")
    assert data.grid.chosen == ["jefe"]
    world.brush("EnemySpawn:jefe")
    world.drag((4, 4))
    data.grid.setFocus()
    world.keys("Del")
    assert ("jefe" in data.grid.items_by_id, world.outline()[-1]) == (False, "  Jefe")


def test_a_table_that_is_broken_is_not_written_over_and_one_with_comments_keeps_them(world, data, folder, qtbot):
    (folder / "data").mkdir()
    (file := folder / "data/monsters.toml").write_text(text := 'format = 1\n[calaca]\nhealth = "lots"\n')
    qtbot.waitUntil(lambda: "monsters.toml:3: `health` must be" in data.complaint.text())
    world.answers = ["OK"]
    world.type(data.form.fields["health"].boxes[0], "5")
    assert file.read_text() == text
    file.write_text(text := "format = 1\n[calaca]  # the weakest\nhealth = 9\nmood = 'grim'\n")
    qtbot.waitUntil(lambda: "Unknown key `mood`" in data.complaint.text())
    world.type(data.form.fields["health"].boxes[0], "5")
    assert file.read_text() == text.replace("9", "5")


def test_the_panel_opens_on_a_table_of_the_scene_and_its_grid_speaks_the_forms_words(world, folder):
    panel = world.window.docks.panels["data"].bring_up()
    assert panel.table.name == "monsters"
    panel.chooser.setCurrentIndex(panel.chooser.findData("combinations"))
    column = 1 + list(panel.table.row_type.properties).index("effect")
    words = panel.form.fields["effect"].box.currentText()
    assert panel.grid.topLevelItem(0).text(column) == words != panel.form.records[0].effect
    world.window.docks.panels["data"].hide()
    world.window.projects.open(folder / "board.scene.toml")
    assert panel.table.name == "blockers"


def test_undo_goes_back_through_table_edits_and_strokes_in_the_order_that_they_were_made(world, data):
    def state():
        return world.document.project.table(TABLES["monsters"])["calaca"].health, len(world.outline())

    states = [state()]
    for health, cell in (("71", (4, 4)), ("72", (5, 4))):
        world.type(data.form.fields["health"].boxes[0], health)
        states.append(state())
        world.brush("EnemySpawn:calaca")
        world.drag(cell)
        states.append(state())
    for key, expected in (("Ctrl+Z", states[-2::-1]), ("Ctrl+Shift+Z", states[1:])):
        for each in expected:
            world.keys(key)
            assert state() == each


def test_forms_hide_the_keys_that_do_not_apply_and_keep_their_values(world, data, folder):
    data.chooser.setCurrentIndex(data.chooser.findData("spells"))
    flame = next(id for id, row in world.document.project.table(data.table).items() if row.effect == "flame")
    choose(world, data, flame)
    reach = data.form.fields["reach"]
    world.type(reach.boxes[0], "9")
    world.pick(data.form.fields["effect"].box, "Heals the hero")
    column = 1 + list(data.table.row_type.properties).index("reach")
    assert (reach.isVisible(), data.grid.items_by_id[flame].text(column)) == (False, "")
    assert "reach = 9" in (folder / "data/spells.toml").read_text()
    world.pick(data.form.fields["effect"].box, "Burns the enemies ahead")
    assert (reach.isVisible(), reach.boxes[0].value()) == (True, 9)

    world.brush("EnemySpawn:calaca")
    world.drag((4, 4))
    world.select(world.outline()[-1].strip())
    assert not world.fields["wave_delay"].isVisible()
    world.type(world.window.docks.inspector.content.filter, "delay", confirm=False)
    assert world.fields["wave_delay"].isVisible()
    world.window.docks.inspector.content.filter.clear()
    world.type(world.fields["waves"].boxes[0], "2")
    assert world.fields["wave_delay"].isVisible()


def test_no_form_is_cut_off_in_spanish_in_a_small_window(spanish, board, qtbot):
    board.window.resize(1366, 768)
    panel = board.window.docks.panels["data"].bring_up()
    for index in range(panel.chooser.count()):
        panel.chooser.setCurrentIndex(index)
        qtbot.wait(10)
        if panel.form:
            assert panel.form.visibleRegion().boundingRect().width() == panel.form.width(), panel.table.name
