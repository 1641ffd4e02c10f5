"""The World Map panel, and the neighbours in a world's viewport."""

import pytest
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QColor, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from ofrenda.game.run import Run
from ofrenda.kinds.world.nodes.places import Exit
from ofrenda.scene.project import Project
from ofrenda.scene.storage import Folder
from ofrenda_editor.document import edits
from ofrenda_editor.widgets import theme
from tests.editor.driver import LEFT, NO_KEYS
from tests.world.support import at, hold, node, placed, scene

A, B, C = (f"{name}.scene.toml" for name in ("a", "rooms/b", "c"))
ROOM = "........ ........ ........ ........ ...#.... ........"


def room(*nodes):
    return scene(ROOM, at(1, 1), *nodes)


def names(world):
    return [child.name for child in world.children]


class Map:
    """Works the World Map by pointer and keys. Points are those of the map."""

    def __init__(self, editor, folder, qtbot):
        self.editor, self.folder, self._qtbot = editor, folder, qtbot
        editor.window.projects.open(folder)
        self.widget = editor.window.docks.panels["atlas"].bring_up().map
        self.view, self.chart = self.widget.view, self.widget.state.chart
        self.settle()
        self.view.zoom_by(0.6)

    def settle(self):
        self._qtbot.waitUntil(lambda: self.chart.is_charted and not self.chart.is_busy)

    def mouse(self, kind, point):
        pixel = QPointF(self.view.mapFromScene(QPointF(*point)))
        changed = Qt.MouseButton.NoButton if kind == QEvent.Type.MouseMove else LEFT
        QApplication.sendEvent(self.view.viewport(), QMouseEvent(kind, pixel, pixel, changed, LEFT, NO_KEYS))

    def drag(self, start, end, key=None):
        self.mouse(QEvent.Type.MouseButtonPress, start)
        self.mouse(QEvent.Type.MouseMove, end)
        if key:
            self.key(key)
        self.view.grab()
        self.mouse(QEvent.Type.MouseButtonRelease, end)

    def key(self, key):
        QTest.keyClick(self.view, key)

    def spot(self, path, column, row):
        return self.chart.worlds[path].to_map(at(column, row))

    def saved(self, path):
        return Project(Folder(self.folder)).load_scene(path).root

    def place(self, path):
        world = self.saved(path)
        return (*world.map_position, world.map_floor) if world.on_map else None

    def files(self):
        return {file: file.read_bytes() for file in self.folder.rglob("*.toml")}

    def color_at(self, point):
        return self.view.viewport().grab().toImage().pixelColor(self.view.mapFromScene(QPointF(*point)))

    @property
    def said(self):
        return self.widget.status.pointed.text()


@pytest.fixture
def open_map(editor, tmp_path, qtbot):
    def open_with(a=None, b=None, c=None):
        (tmp_path / "game/rooms").mkdir(parents=True)
        (tmp_path / "game/project.toml").write_text(f'format = 1\nmain_scene = "{A}"\n')
        for path, text in {A: a or placed(room(), 0, 0), B: b or placed(room(), 512, 0), C: c}.items():
            if text:
                (tmp_path / "game" / path).write_text(text)
        return Map(editor, tmp_path / "game", qtbot)

    return open_with


def test_a_dragged_world_snaps_to_an_edge_and_joins_it_and_one_undo_takes_it_back(open_map):
    map = open_map()
    before = map.files()
    map.drag((600, 100), (350, 170))
    map.settle()
    assert map.place(B) == (256, 64, 0)
    assert map.color_at((256, 128)) == QColor(theme.GOOD)
    map.editor.keys("Ctrl+Z")
    map.settle()
    assert (map.files(), map.chart.worlds[B].box.left, map.chart.crossings[A]) == (before, 512, [])


def test_a_drag_can_be_called_off_go_unsnapped_or_change_floor(open_map):
    map = open_map()
    map.drag((600, 100), (700, 100), Qt.Key.Key_Escape)
    assert map.place(B) == (512, 0, 0)
    map.drag((600, 100), (90, 100), Qt.Key.Key_PageUp)
    assert (map.place(B), map.widget.floor.value()) == ((0, 0, 1), 1)
    map.editor.run("atlas.snap")
    map.key(Qt.Key.Key_Right)
    assert map.place(B) == (1, 0, 1)


def test_worlds_in_a_box_move_together_and_are_taken_off_together(open_map):
    map = open_map()
    map.drag((-40, -40), (600, 100))
    map.drag((100, 100), (100, 164))
    assert (map.place(A), map.place(B)) == ((0, 64, 0), (512, 64, 0))
    map.key(Qt.Key.Key_Delete)
    assert (map.place(A), map.place(B)) == (None, None)
    assert map.widget.status.summary.text() == "2 worlds · 2 have no place"


def test_a_world_with_no_place_lies_beyond_its_door_and_gets_one_when_another_is_set_against_it(open_map):
    map = open_map(room(node("out", "Exit", at(7, 1), to=B)), room(), room())
    a, b, c = (map.chart.worlds[path].box for path in (A, B, C))
    assert (b.left > a.right, b.top, c.overlaps(a), c.overlaps(b)) == (True, a.top, False, False)
    map.drag(b.centre, (b.centre[0] - (b.left - a.right), b.centre[1]))
    assert (map.place(A), map.place(B), map.place(C)) == ((a.left, a.top, 0), (a.right, a.top, 0), None)
    assert map.chart.worlds[C].box == c


def test_an_overlap_is_drawn_and_named(open_map, qtbot):
    map = open_map()
    clear = map.color_at((200, 130))
    map.drag((600, 100), (216, 164))
    assert map.color_at((200, 130)).red() > clear.red() + 30
    qtbot.waitUntil(lambda: any("It overlaps b on the map" in problem for problem in map.editor.problems()))


def test_a_drag_makes_a_door_between_an_edited_tab_and_a_closed_scene_in_one_step(open_map):
    map = open_map(b="# Mind the step.\n" + placed(room(), 512, 0))
    editor, before = map.editor, map.files()
    edits.rename(editor.document, editor.node("start"), "unsaved")
    map.key(Qt.Key.Key_D)
    map.drag(map.spot(A, 3, 1), map.spot(B, 5, 2))
    assert [arrow.kind for arrow in map.chart.arrows] == ["two-way"]
    assert (names(editor.root), editor.document.is_modified) == (["walls", "unsaved", "To b"], True)
    assert names(map.saved(A)) == ["walls", "start", "To b"]
    assert "# Mind the step." in (map.folder / B).read_text()
    run = Run(Project(Folder(map.folder)), A, 0)
    hold(run, 30, "right")
    assert (run.scene, list(run.level.player.position)) == (B, at(5, 2))
    editor.keys("Ctrl+Z")
    assert (map.files(), names(editor.root)) == (before, ["walls", "unsaved"])
    editor.keys("Ctrl+Shift+Z")
    assert len(map.saved(B).find_all(Exit)) == len(editor.root.find_all(Exit)) == 1
    assert not editor.document.differs_from_disk


def test_a_door_is_refused_in_a_wall_and_mends_a_broken_exit(open_map):
    map = open_map(placed(room(node("out", "Exit", at(6, 1), to="gone.scene.toml")), 0, 0))
    map.mouse(QEvent.Type.MouseMove, map.spot(A, 6, 1))
    assert "`gone.scene.toml` is missing" in map.said
    assert map.widget.status.summary.text() == "2 worlds · 1 broken exit"
    before = map.files()
    map.editor.run("atlas.door")
    map.drag(map.spot(A, 6, 1), map.spot(B, 3, 4))
    assert (map.files(), map.said) == (before, "A door cannot stand in a wall, or in anything solid.")
    map.drag(map.spot(A, 6, 1), map.spot(B, 3, 2))
    assert [(exit.id, exit.to) for exit in map.saved(A).find_all(Exit)] == [("out", B)]
    map.editor.keys("Ctrl+Z")
    assert map.files() == before


def test_arrows_tell_the_kinds_of_exit_apart_and_a_broken_world_keeps_its_place(open_map):
    exits = [node("one", "Exit", at(6, 1), to=B), node("end", "Exit", at(6, 3)), node("bad", "Exit", at(6, 5), to=C)]
    map = open_map(placed(room(*exits), 0, 0), c=placed(room("[nodes.x]\ntype = 'Nonsense'\n"), 0, 256))
    assert [arrow.kind for arrow in map.chart.arrows] == ["one-way", "away", "broken"]
    map.drag((100, 300), (200, 400))
    map.mouse(QEvent.Type.MouseMove, (100, 300))
    assert (map.chart.worlds[C].box[:2], map.said) == ((0, 256), "c has errors. Correct them first.")


def test_a_double_click_opens_a_world_at_its_exit_or_adds_one_beside_the_nearest(open_map):
    map = open_map(b=placed(room(node("end", "Exit", at(6, 3))), 512, 0))
    editor, before = map.editor, map.files()
    map.mouse(QEvent.Type.MouseButtonDblClick, map.spot(B, 6, 3))
    assert (editor.document.path, editor.document.selection[0].id) == (B, "end")
    map.mouse(QEvent.Type.MouseButtonDblClick, (600, 230))
    editor.confirm()
    new = "rooms/world_1.scene.toml"
    assert (map.place(new), map.saved(new).size) == ((512, 192, 0), (8, 6))
    assert map.saved(new).box.holds(map.saved(new).player_start.origin)
    editor.keys("Ctrl+Z")
    assert map.files() == before


def test_the_map_follows_a_rename_and_an_unsaved_resize(open_map, qtbot):
    map = open_map(b=placed(room(), 256, 0))
    map.editor.window.tabs.workspace.edits.move({B: C}, "")
    map.settle()
    assert [crossing.neighbour.path for crossing in map.chart.crossings[A]] == [C]
    edits.resize(map.editor.document, -2, 0, 10, 6)
    qtbot.waitUntil(lambda: map.chart.worlds[A].box == (-64, 0, 256, 192))


def test_a_viewport_shows_its_neighbour_until_that_is_moved_away_or_switched_off(open_map):
    map = open_map(b=placed(room(), 256, 0))
    editor = map.editor
    editor.page.view.zoom_by(0.5)

    def is_shown():
        image = editor.page.view.viewport().grab().toImage()
        return image.pixelColor(editor.pixel(QPointF(*at(11, 4)))) != QColor(theme.CANVAS)

    assert is_shown()
    editor.run("world.neighbours")
    assert not is_shown()
    editor.run("world.neighbours")
    map.drag((300, 100), (364, 100))
    assert not is_shown()


def test_a_double_click_on_a_neighbour_in_the_viewport_opens_it(open_map):
    editor = open_map(b=placed(room(), 256, 0)).editor
    editor.page.view.zoom_by(0.5)
    editor.page.view.grab()
    editor.mouse(QEvent.Type.MouseButtonDblClick, editor.pixel(QPointF(*at(11, 4))))
    assert editor.document.path == B


def test_the_first_world_of_a_blank_project_is_added_on_the_map_and_becomes_its_main_scene(editor, tmp_path, qtbot):
    (tmp_path / "project.toml").write_text("format = 1\n")
    map = Map(editor, tmp_path, qtbot)
    editor.run("atlas.add")
    editor.confirm()
    assert (editor.window.tabs.workspace.main_scene, map.saved("world_1.scene.toml").on_map) == (
        *map.chart.worlds,
        True,
    )
