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
    assert ("jefe" in data.grid.items_by_id, world.outline()[-1]) == (False, "  jefe")


def test_a_table_that_is_broken_or_has_comments_is_not_written_over_unasked(world, data, folder, qtbot):
    (folder / "data").mkdir()
    (file := folder / "data/monsters.toml").write_text(text := 'format = 1\n[calaca]\nhealth = "lots"\n')
    qtbot.waitUntil(lambda: "monsters.toml:3: `health` must be" in data.complaint.text())
    world.answers = ["OK"]
    world.type(data.form.fields["health"].boxes[0], "5")
    assert file.read_text() == text
    file.write_text(text := "format = 1\n[calaca]  # the weakest\nhealth = 9\nmood = 'grim'\n")
    qtbot.waitUntil(lambda: "Unknown key `mood`" in data.complaint.text())
    world.answers = ["Cancel", "Save"]
    world.type(data.form.fields["health"].boxes[0], "5")
    assert (file.read_text(), data.form.fields["health"].boxes[0].value()) == (text, 9)
    world.type(data.form.fields["health"].boxes[0], "5")
    assert file.read_text() == 'format = 1\n\n[calaca]\nhealth = 5\nmood = "grim"\n'
