from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from ofrenda.kinds.world.nodes.base import WorldObject
from ofrenda.kinds.world.nodes.dialogue import Speech
from ofrenda.kinds.world.tables import MONSTERS
from ofrenda_editor.kinds.world.previews import MonsterPreview
from ofrenda_editor.kinds.world.proof.prover import NEVER
from tests.editor.driver import LEFT
from tests.support import project_of
from tests.world.support import at, chest, node, scene


def open_world(editor, folder, text, **others):
    (folder / "project.toml").write_text('format = 1\nmain_scene = "world.scene.toml"\n')
    for name, contents in {"world": text, **others}.items():
        (folder / f"{name}.scene.toml").write_text(contents)
    editor.window.projects.open(folder / "world.scene.toml")
    return editor


def test_the_overlay_and_problems_follow_a_stroke(editor, folder, qtbot):
    world = open_world(editor, folder, scene("..#... ......", at(0), chest(at(5), contents=["atole"])))
    overlay, plain = world.level_editor.marks.progression, world.cell_image((3, 0))
    world.page.view.setFocus()
    world.keys("O")
    qtbot.waitUntil(lambda: overlay.order is not None)
    tinted = world.cell_image((3, 0))
    world.brush(1)
    world.drag((2, 1), release=False)
    qtbot.waitUntil(lambda: overlay.order[0, 3] == NEVER)
    assert plain != tinted != world.cell_image((3, 0))
    qtbot.waitUntil(lambda: "chest can never be reached: it is walled off." in world.problems()[0])
    world.drag((2, 1))
    while world.document.history.canUndo():
        world.run("edit.undo")
    qtbot.waitUntil(lambda: world.problems() == ["No problems."])


def test_a_click_on_a_problem_in_a_closed_scene_goes_to_its_node_where_it_can_be_excused(editor, folder, qtbot):
    town = scene("..", at(0), node("door", "Exit", at(1), to="crypt.scene.toml"))
    world = open_world(
        editor, folder, town, crypt=scene("..", at(0), chest(at(1), key="llave_oro", contents=["atole"]))
    )
    qtbot.waitUntil(lambda: "needs Gold Key" in "".join(world.problems()))
    listed = world.window.docks.problem_list
    world.window.docks.problems.raise_()
    QApplication.processEvents()
    world.click_item(listed, listed.topLevelItem(0))
    assert (world.document.path, world.document.selection[0].id) == ("crypt.scene.toml", "chest")
    world.fields["unreachable"].box.click()
    qtbot.waitUntil(lambda: world.problems() == ["No problems."])


def test_an_exits_arrival_is_picked_from_the_scene_that_it_leads_to(editor, folder):
    world = open_world(
        editor, folder, scene("...", at(0)), crypt=scene("..", at(0), node("up", "Exit", at(1), name="Stairs"))
    )
    world.brush("Exit")
    world.drag((2, 0))
    world.pick(world.fields["to"].box, "crypt.scene.toml")
    world.pick(world.fields["arrival"].box, "Stairs")
    assert world.document.selection[0].arrival == "up"


def test_an_arrival_that_was_deleted_is_shown_in_words_and_kept(editor, folder):
    town = scene("...", at(0), node("door", "Exit", at(2), to="crypt.scene.toml", arrival="exit-k3f9x2qa"))
    world = open_world(editor, folder, town, crypt=scene("...", at(0)))
    world.select("door")
    box = world.fields["arrival"].box
    assert (box.currentText(), box.currentData()) == ("A deleted node", "exit-k3f9x2qa")


def test_an_exits_arrival_may_be_one_that_is_not_saved_yet(editor, folder):
    town = scene("...", at(0), node("door", "Exit", at(2), to="crypt.scene.toml"))
    world = open_world(editor, folder, town, crypt=scene("...", at(0)))
    world.window.projects.open(folder / "crypt.scene.toml")
    world.brush("Exit")
    world.drag((2, 0))
    stairs = world.document.selection[0]
    world.window.projects.open(folder / "world.scene.toml")
    world.document.select([world.node("door")])
    world.pick(world.fields["arrival"].box, stairs.name)
    assert world.node("door").arrival == stairs.id


def test_every_brush_places_a_node_that_can_be_seen_and_saved(world):
    brushes = [brush for brush in world.level_editor.brushes() if brush.make and brush.value != "PlayerStart"]
    for index, brush in enumerate(brushes):
        cell = (index % 12, 1 + index // 12 * 2)
        before = world.cell_image(cell)
        world.brush(brush.value)
        world.drag(cell)
        world.document.select([world.root])
        assert world.cell_image(cell) != before, brush.value
    again = world.document.read(world.document.to_bytes(), world.document.path)
    assert len({type(thing) for thing in again.root.find_all(WorldObject)}) == 20


def test_a_branching_dialogue_is_written_in_its_panel_and_undone(world):
    def write(command, text):
        world.activate()
        world.run(f"dialogue.{command}")
        world.type(next(box for box in panel.tree.findChildren(QLineEdit) if box.isVisible()), text)
        QTest.qWait(5)

    def outline():
        return [f"{len(list(s.ancestors())) - 2} {s.type_name} {s.text}" for s in world.root.find_all(Speech)]

    panel = world.window.docks.panels["dialogue"].bring_up()
    assert not world.action("dialogue.line").isEnabled()
    world.brush("Character:characters/catrina")
    world.drag((3, 3))
    QTest.qWait(5)
    world.click_item(panel.tree, panel.tree.topLevelItem(0))
    QTest.qWait(5)
    write("reply", "Who are you?")
    write("reply", "<b>Look</b>")
    world.pick(world.fields["requires"].box, "Mictlán Pass")
    write("line", "Pass, then.")
    assert outline() == ["0 Line Hello!", "1 Reply Who are you?", "1 Reply <b>Look</b>", "2 Line Pass, then."]
    locked = panel.tree.findItems("<b>Look</b>", Qt.MatchFlag.MatchRecursive)[0]
    assert (locked.text(1), world.node("<b>Look</b>").requires) == ("Mictlán Pass", "pase_mictlan")
    QTest.mouseClick(panel.tree.viewport(), LEFT, pos=panel.tree.visualItemRect(locked).center())
    world.run("dialogue.delete")
    assert len(outline()) == 2
    world.run("edit.undo")
    QTest.qWait(5)
    assert panel.tree.topLevelItem(0).child(1).child(0).text(0) == "Pass, then."


def test_a_monsters_preview_tells_how_a_fight_goes_and_that_art_is_missing(qtbot):
    project, preview = project_of("", monsters="[nahual]\nhealth = 41\ndamage = 30"), MonsterPreview()
    qtbot.addWidget(preview)
    preview.show_row(project.table(MONSTERS)["nahual"], project)
    missing, *fight = preview.words.text().splitlines()
    assert "add `monsters/nahual` to the theme" in missing
    assert fight[:2] == ["It fells Xóchitl in 4 attacks.", "Machete: 3 blows"]


def test_an_areas_tag_keeps_off_the_chest_in_its_middle(editor, folder, qtbot):
    world = open_world(editor, folder, scene(" ".join(["." * 9] * 9), at(0), chest(at(4, 4), contents=["atole"])))
    overlay = world.level_editor.marks.progression
    overlay.action.trigger()
    qtbot.waitUntil(lambda: overlay.order is not None)
    ((words, _, place),) = overlay._tags
    assert (words, place) == ("Area 1", (4.5, 3.5))


def test_a_world_too_large_to_make_out_opens_at_its_start_and_can_still_be_seen_whole(editor, folder):
    world = open_world(editor, folder, scene(" ".join(["." * 400] * 40), at(390, 20)))
    QApplication.processEvents()
    view = world.page.view
    assert (view.zoom, view.visible_area.contains(390.5 * 32, 20.5 * 32)) == (1, True)
    assert world.page.minimap.isVisible()
    world.run("view.fit")
    world.window.resize(1200, 700)
    QApplication.processEvents()
    assert view.visible_area.contains(world.level_editor.bounds)


def test_an_objective_is_placed_written_aimed_and_checked(editor, folder, qtbot):
    world = open_world(editor, folder, scene("....", at(0), chest(at(3), contents=["atole"])))
    world.brush("Objective")
    world.drag((1, 0))
    qtbot.waitUntil(lambda: "has no text" in "".join(world.problems()))
    world.type(world.fields["text"].findChild(QLineEdit), "Open the chest")
    world.pick(world.fields["target"].box, "chest")
    qtbot.waitUntil(lambda: "Open the chest can never be done" in "".join(world.problems()))
    world.fields["done_at_target"].box.click()
    qtbot.waitUntil(lambda: world.problems() == ["No problems."])
    world.run("edit.undo")
    assert (world.document.selection[0].target, world.document.selection[0].done_at_target) == ("chest", False)
