import pytest
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QKeySequence, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from ofrenda.kinds.world.nodes.marker import Marker
from ofrenda.kinds.world.nodes.objects import Gate
from ofrenda.scene.links import Link
from ofrenda_editor.versions.git_setup import clone_needs_setup
from ofrenda_editor.versions.markers import with_markers
from tests.editor.driver import LEFT, NO_KEYS
from tests.versions.support import (
    BOARD,
    CAVE,
    NARROW,
    OURS,
    ROOM,
    THEIRS,
    TILESET,
    WIDE,
    Clone,
    add,
    change,
    delete,
    edited,
    load,
    paint,
    rename,
    resize,
)

PATH = "room.scene.toml"


@pytest.fixture
def clone(folder):
    return Clone(folder.parent, folder)


@pytest.fixture
def resolving(editor, clone, qtbot):
    """Merges as a clone with no driver does, and opens the conflicts from the bar."""

    def start(base, ours, theirs):
        clone.branch(base, ours, theirs)
        clone.git("merge", "theirs", status=1)
        editor.window.projects.open(clone.folder)
        bar = editor.window.git.bar
        qtbot.waitUntil(bar.isVisible)
        qtbot.waitUntil(lambda: bar.words.width() > 500)
        QTest.mouseClick(bar.button, LEFT)
        QApplication.processEvents()
        return editor.dialog

    return start


def drag(dialog, side, *points):
    """Over cells, or over points of the scene."""
    pane = dialog.page.panes.panes[side]
    pane.fit()
    lattice = pane.picture.lattice
    first, *rest = (
        pane.mapFromScene(at if isinstance(at, QPointF) else lattice.cell_area(at).center()) for at in points
    )
    QTest.mousePress(pane.viewport(), LEFT, NO_KEYS, first)
    for pixel in rest:
        move = QMouseEvent(QEvent.Type.MouseMove, pixel, pixel, Qt.MouseButton.NoButton, LEFT, NO_KEYS)
        QApplication.sendEvent(pane.viewport(), move)
    QTest.mouseRelease(pane.viewport(), LEFT, NO_KEYS, first)


def test_cells_and_nodes_are_picked_undone_saved_and_marked_resolved(editor, clone, resolving):
    ours = [*(paint(x, 3, 2) for x in (1, 2, 3, 4)), delete("gate")]
    theirs = [*(paint(x, 3, 3) for x in (2, 3, 4)), rename("gate", "Door"), resize(left=1)]
    dialog = resolving({PATH: edited(ROOM)}, {PATH: edited(ROOM, *ours)}, {PATH: edited(ROOM, *theirs)})
    cells, gate = dialog.page.conflicts
    drag(dialog, THEIRS, (3, 3), (4, 3), (5, 3))
    assert dialog.page.resolution.picks[cells].tolist() == [THEIRS] * 3
    drag(dialog, OURS, (4, 3))
    assert not dialog.save.isEnabled()
    drag(dialog, OURS, QPointF(208, 112))
    assert dialog.page.resolution.picks[gate].tolist() == [OURS]
    dialog.activateWindow()
    assert QTest.qWaitForWindowActive(dialog)
    QTest.keySequence(dialog.windowHandle(), QKeySequence("Ctrl+Z"))
    assert dialog.page.list.item(1).text().endswith("To decide")
    QTest.mouseClick(dialog.page.take[THEIRS], LEFT)
    QTest.mouseClick(dialog.save, LEFT)
    assert clone.read(PATH) == edited(ROOM, paint(1, 3, 2), *theirs[:3], paint(3, 3, 2), *theirs[3:])
    assert clone.git("ls-files", "--unmerged") == ""
    assert not editor.window.git.bar.isVisible()


def test_a_drag_is_one_step_and_the_result_shows_the_pick(resolving):
    sides = ({PATH: edited(BOARD, paint(1, 2, token, None), paint(2, 2, token, None))} for token in "yp")
    dialog = resolving({PATH: edited(BOARD)}, *sides)
    panes = dialog.page.panes.panes
    drag(dialog, THEIRS, (1, 2), (2, 2))
    dialog.page.show_result()
    assert panes[None].picture.contents.root.grid[2, 1:3].tolist() == ["p", "p"]
    assert panes[OURS].grab().toImage() != panes[THEIRS].grab().toImage()
    assert panes[OURS].zoom == panes[THEIRS].zoom
    dialog.undo.trigger()
    assert not dialog.undo.isEnabled()
    assert dialog.page.list.item(0).text().endswith("2 cells to decide")
    dialog.done(0)


def test_tables_tilesets_and_deleted_files_are_resolved_too(editor, clone, resolving):
    def files(name, foot):
        table = f'format = 1\n\n# Kept\n[sal]\nname = "{name}"\n'
        return {"a.tileset.toml": f"format = 1\n\n[tiles.2]\nfoot = {foot}\n", "data/items.toml": table}

    ours = files("Sal", 2) | {PATH: edited(ROOM, change("", zoom=50))}
    dialog = resolving(files("Salt", 1) | {PATH: ROOM}, ours, files("Salz", 3) | {PATH: None})
    assert [dialog.page.texts[side].toPlainText() for side in (OURS, THEIRS)] == ["foot = 2", "foot = 3"]
    for side in (OURS, THEIRS, THEIRS):
        QTest.mouseClick(dialog.page.take_rest[side], LEFT)
        QTest.mouseClick(dialog.save, LEFT)
    assert {path: clone.read(path) for path in files("", 0)} == files("Salz", 2)
    assert not (clone.folder / PATH).exists()
    assert clone.git("ls-files", "--unmerged") == ""


def test_work_is_not_lost_without_a_question(editor, clone, resolving):
    dialog = resolving(*({PATH: edited(ROOM, change("", zoom=zoom))} for zoom in (50, 60, 70)))
    QTest.mouseClick(dialog.page.take[OURS], LEFT)
    (clone.folder / PATH).write_text(ROOM)
    editor.answers = ["Cancel", "Cancel", "Close"]
    QTest.mouseClick(dialog.save, LEFT)
    dialog.reject()
    assert dialog.isVisible()
    dialog.reject()
    assert (clone.read(PATH), editor.answers) == (ROOM, [])


def test_opening_a_scene_with_markers_resolves_it_even_without_git(board, folder):
    ours, theirs = (edited(ROOM, paint(1, 3, tile)).encode() for tile in (2, 3))
    (folder / PATH).write_bytes(with_markers(ours, theirs))
    board.window.tabs.open_scene(PATH)
    dialog = board.dialog
    QTest.mouseClick(dialog.page.take[THEIRS], LEFT)
    QTest.mouseClick(dialog.save, LEFT)
    assert board.node("walls").tiles[3, 1] == 3


def test_one_command_sets_git_up_and_a_clone_that_lacks_it_is_told(board, clone, qtbot):
    board.answers = ["OK", "OK", "OK"]
    board.run("git.resolve")
    board.run("git.setup")
    assert "Commit .gitattributes" in board.asked[-1]
    clone.git("config", "--remove-section", "merge.ofrenda")
    board.window.git.look()
    assert "once in each clone" in board.window.git.bar.words.text()
    QTest.mouseClick(board.window.git.bar.button, LEFT)
    assert not clone_needs_setup(clone.folder)
    assert not board.window.git.bar.isVisible()


def test_the_overlay_marks_what_differs_from_the_last_commit(board, clone, qtbot):
    def says(words):
        qtbot.waitUntil(lambda: words in board.page.summary.text(), timeout=30_000)

    board.window.git.show_changes.trigger()
    says("in no commit")
    clone.commit({})
    board.window.git.look()
    says("No changes")
    board.brush("r")
    board.drag((1, 2))
    board.hover((1, 2))
    says("1 change since")
    board.hover((1, 2))
    assert "1 cell painted: 1,2" in board.page.pointed.text()
    marked = board.cell_image((1, 2))
    board.window.git.show_changes.trigger()
    assert board.cell_image((1, 2)) != marked


def test_the_bar_renumbers_a_scene_that_was_painted_while_its_sheet_was_widened(editor, clone, qtbot):
    clone.branch({PATH: CAVE, TILESET: NARROW}, {PATH: edited(CAVE, paint(1, 4, 6))}, {TILESET: WIDE})
    clone.git("merge", "--no-edit", "theirs")
    editor.window.projects.open(clone.folder)
    bar = editor.window.git.bar
    qtbot.waitUntil(bar.isVisible, timeout=30_000)
    assert PATH in bar.words.text()
    QTest.mouseClick(bar.button, LEFT)
    assert (clone.read(PATH), bar.isVisible()) == (edited(CAVE, paint(1, 4, 8)), False)
    editor.window.tabs.workspace.history.undo()
    assert clone.read(PATH) == edited(CAVE, paint(1, 4, 6))


def test_two_rows_and_two_nodes_that_were_added_under_one_id_are_both_kept(editor, clone, resolving):
    def side(name, signal):
        nodes = [add(Gate, "door", name=name, position=(80.0, 80.0)), add(Marker, f"under-{name}", "door")]
        room = edited(ROOM, *nodes, change("chest", links=(Link("opened", "door", signal),)))
        return {"data/items.toml": f'format = 1\n\n[sal]\nname = "{name}"\n', PATH: room}

    dialog = resolving({"data/items.toml": "format = 1\n", PATH: edited(ROOM)}, side("a", "open"), side("b", "close"))
    for _ in range(2):
        QTest.mouseClick(dialog.page.keep_both, LEFT)
        assert dialog.page.list.item(0).text().endswith("Both are kept")
        QTest.mouseClick(dialog.save, LEFT)
    assert clone.read("data/items.toml") == 'format = 1\n\n[sal]\nname = "a"\n\n[sal_2]\nname = "b"\n'
    scene = load(clone.read(PATH))
    assert [scene.node(f"under-{name}").parent.name for name in "ab"] == ["a", "b"]
    assert scene.node("chest").links == (Link("opened", "door", "open"), Link("opened", "door_2", "close"))
