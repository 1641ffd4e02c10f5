"""Selecting cells, and moving, turning, copying and pasting them on all layers."""

import random

import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QRect, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from ofrenda.kinds.board.nodes.layers import BoardLayer
from ofrenda.kinds.board.nodes.portals import PORTALS
from ofrenda.kinds.world.tiles.codes import FLIPS
from ofrenda.scene.turns import Turn
from ofrenda_editor.document.edits import Refused
from ofrenda_editor.kinds.board import portal_letters
from ofrenda_editor.viewport.cell_commands import CELLS_MIME
from tests.editor.driver import LEFT
from tests.support import board_text, node_text, world_text

CTRL = Qt.KeyboardModifier.ControlModifier


def grid_text(cells, size=6):
    return "\n".join(" ".join(cells.get((x, y), ".") for x in range(size)) for y in range(size))


def layer(id, type, cells, **properties):
    return node_text(id, type, **properties) + f"grid = '''\n{grid_text(cells)}\n'''\n"


def marks(editor):
    """All that is on the board: by layer, the token in each cell that has one."""
    found = {node.name: node.marked() for node in editor.root.find_all(BoardLayer)}
    found["pieces"] = {(x, y): token for (y, x), token in np.ndenumerate(editor.root.grid) if token != "."}
    return {name: cells for name, cells in found.items() if cells}


def select(editor, first, last):
    editor.keys("M", "Escape")
    editor.drag(first, last)


def paste_at(editor, cell):
    editor.hover(cell)
    editor.keys("Ctrl+V", "M")  # the second key tells Qt that Ctrl is up again


@pytest.fixture
def open_with(editor, folder):
    """Opens a board of 6 by 6. `other` is an empty one beside it."""

    def open_board(pieces, *layers, other=""):
        (folder / "board.scene.toml").write_text(board_text(grid_text(pieces), "".join(layers)))
        (folder / "other.scene.toml").write_text(other or board_text(grid_text({})))
        editor.window.projects.open(folder)
        return editor

    return open_board


@pytest.fixture
def corner(open_with):
    """A board with three layers in its top left corner, which is selected."""
    editor = open_with(
        {(0, 0): "r-", (1, 0): "#", (4, 4): "b"},
        layer("pots", "BlockerLayer", {(0, 1): "2"}),
        layer("mat", "UnderlayLayer", {(0, 0): "1", (2, 1): "2", (4, 4): "1"}),
    )
    select(editor, (0, 0), (2, 1))
    return editor


def test_a_drag_moves_every_layer_in_one_step(corner):
    before = corner.document.to_bytes()
    corner.drag((0, 0), (3, 3), (1, 2))
    assert marks(corner) == {
        "pieces": {(1, 2): "r-", (2, 2): "#", (4, 4): "b"},
        "pots": {(1, 3): "2"},
        "mat": {(1, 2): "1", (3, 3): "2", (4, 4): "1"},
    }
    corner.keys("Ctrl+Z")
    assert (corner.document.to_bytes(), corner.document.history.count()) == (before, 1)
    assert corner.page.cells.selection.area == QRect(0, 0, 3, 2)


def test_a_block_that_is_moved_on_brings_back_what_it_covered(corner):
    corner.drag((0, 0), (3, 3))
    assert (4, 4) not in marks(corner)["pieces"]
    QTest.keyClick(corner.page.view, Qt.Key.Key_Up)
    assert (marks(corner)["pieces"], marks(corner)["mat"][4, 4]) == ({(3, 2): "r-", (4, 2): "#", (4, 4): "b"}, "1")


def test_a_block_stops_at_the_edge_and_a_move_to_nowhere_is_no_step(corner):
    corner.drag((2, 1), (0, 0))
    corner.drag((0, 0), (3, 3), (0, 0))
    assert corner.document.history.count() == 0


def test_ctrl_and_a_drag_copies(corner):
    QTest.keyPress(corner.window.windowHandle(), Qt.Key.Key_Control, CTRL)
    corner.drag((0, 0), (0, 2), modifiers=CTRL)
    QTest.keyRelease(corner.window.windowHandle(), Qt.Key.Key_Control)
    assert marks(corner)["pots"] == {(0, 1): "2", (0, 3): "2"}


def test_a_turn_turns_line_specials_and_four_turns_change_nothing(corner):
    before = marks(corner)
    corner.keys("X")
    assert marks(corner)["pieces"] == {(1, 0): "r|", (1, 1): "#", (4, 4): "b"}
    assert marks(corner)["pots"] == {(0, 0): "2"}
    corner.keys("X", "X", "X", "C", "Shift+C", "Z", "Z")
    assert marks(corner) == before


def test_locked_layers_stay_and_the_caption_says_so(corner):
    tool = corner.page.view.tools["region"]
    assert tool.caption() == "3 × 2 · all layers"
    corner.select("mat")
    corner.keys("Ctrl+L")
    assert tool.caption() == "3 × 2 · 2 of 3 layers"
    corner.drag((0, 0))
    corner.keys("Del")
    assert marks(corner) == {"pieces": {(4, 4): "b"}, "mat": {(0, 0): "1", (2, 1): "2", (4, 4): "1"}}


def test_one_layer_can_be_moved_alone(corner):
    corner.select("pots")
    corner.keys("Shift+L")
    assert corner.page.view.tools["region"].caption() == "3 × 2 · only pots"
    before = marks(corner)
    corner.drag((0, 0), (3, 3))
    assert marks(corner) == before | {"pots": {(3, 4): "2"}}


def test_delete_in_the_scene_dock_deletes_the_node_and_not_the_cells(corner):
    corner.select("pots")
    corner.keys("Del")
    assert set(marks(corner)) == {"pieces", "mat"}
    assert marks(corner)["pieces"][0, 0] == "r-"


def test_pasting_in_another_board_adds_the_layers_that_it_lacks(corner):
    corner.keys("Ctrl+C")
    corner.window.tabs.open_scene("other.scene.toml")
    before = corner.document.to_bytes()
    paste_at(corner, (5, 5))
    corner.drag((3, 4), (1, 1))
    assert marks(corner) == {
        "pieces": {(1, 1): "r-", (2, 1): "#"},
        "pots": {(1, 2): "2"},
        "mat": {(1, 1): "1", (3, 2): "2"},
    }
    corner.keys("Ctrl+Z", "Ctrl+Z")
    assert corner.document.to_bytes() == before
    corner.keys("Ctrl+Shift+Z")
    assert marks(corner)["pots"] == {(3, 5): "2"}


def test_a_pasted_spawner_still_makes_the_same(open_with):
    other = board_text(grid_text({}), layer("gifts", "Spawner", {(5, 0): "x"}))
    editor = open_with({}, layer("gifts", "Spawner", {(0, 0): "x"}, piece="r*"), other=other)
    select(editor, (0, 0), (1, 1))
    editor.keys("Ctrl+C")
    editor.window.tabs.open_scene("other.scene.toml")
    paste_at(editor, (2, 0))
    assert [(node.piece, node.marked()) for node in editor.root.children] == [
        ("$", {(5, 0): "x"}),
        ("r*", {(2, 0): "x"}),
    ]


def test_cells_that_do_not_fit_or_come_from_elsewhere_are_refused(open_with):
    editor = open_with({(0, 0): "r"}, other=board_text(grid_text({}, 4)))
    editor.keys("Shift+M", "Ctrl+C")
    for scene, reason in (("other", "need 6×6, but the level is 4×4"), ("world", "another kind of level")):
        editor.window.tabs.open_scene(f"{scene}.scene.toml")
        editor.keys("Ctrl+V")
        assert reason in editor.asked[-1]
        assert editor.document.history.count() == 0
    editor.unexpected.clear()


@pytest.mark.parametrize(("old", "new"), [(b'"r-"', b'"nonsense"'), (b"BlockerLayer", b"Gate"), (b"[3, 2]", b"[9]")])
def test_a_damaged_clipboard_is_refused(corner, old, new):
    corner.keys("Ctrl+C")
    data = QMimeData()
    data.setData(CELLS_MIME, bytes(QApplication.clipboard().mimeData().data(CELLS_MIME).data()).replace(old, new))
    QApplication.clipboard().setMimeData(data)
    corner.answers = ["OK"]
    corner.keys("Ctrl+V")
    QApplication.clipboard().clear()
    assert "cannot be read" in corner.asked[-1]
    assert corner.document.history.count() == 0


def test_turning_with_nothing_selected_says_what_to_do(board):
    board.keys("X")
    assert board.page.notice.isVisible()
    assert "Select some cells" in board.page.notice.text()


def test_the_buttons_beside_the_viewport_come_with_the_tool(corner):
    bar = corner.page.cells.bar
    QTest.mouseClick(bar.widgetForAction(corner.action("stamp.across")), LEFT)
    assert marks(corner)["pots"] == {(2, 1): "2"}
    corner.keys("D")
    assert not bar.isVisible()


def test_a_copy_of_a_portal_gets_its_own_letter_and_a_moved_end_keeps_its_own(open_with):
    editor = open_with({}, layer("doors", "PortalLayer", {(0, 1): "A", (1, 0): "a"}))
    select(editor, (0, 0), (1, 1))
    editor.keys("Ctrl+C")
    paste_at(editor, (3, 3))
    assert marks(editor)["doors"] == {(0, 1): "A", (1, 0): "a", (3, 4): "B", (4, 3): "b"}
    select(editor, (1, 0), (2, 0))
    editor.keys("Ctrl+X")
    paste_at(editor, (4, 0))
    editor.drag((4, 0), (4, 1))
    assert marks(editor)["doors"] == {(0, 1): "A", (4, 1): "a", (3, 4): "B", (4, 3): "b"}


def test_walls_and_arrows_turn_with_their_cells(open_with):
    walls = layer("walls", "WallLayer", {(1, 1): "rb", (2, 2): "r"})
    editor = open_with({}, walls, layer("belt", "ConveyorLayer", {(1, 1): ">", (2, 1): "v"}))
    before = marks(editor)
    select(editor, (1, 1), (2, 2))
    editor.keys("C")
    assert marks(editor) == {"walls": {(1, 1): "r", (2, 1): "b", (0, 2): "r"}, "belt": {(2, 1): "<", (1, 1): "v"}}
    select(editor, (1, 1), (2, 2))  # afresh: the wall on its left edge belongs to a cell outside it
    editor.keys("C")
    assert marks(editor) == before
    editor.keys("X")
    assert marks(editor) == {"walls": {(1, 1): "r", (2, 1): "b", (1, 2): "b"}, "belt": {(2, 1): "v", (2, 2): "<"}}


def test_a_large_blocker_is_taken_whole_and_never_cut(open_with):
    blockers = layer("tombs", "BlockerLayer", {(0, 0): "tomb", (4, 4): "tomb"})
    editor = open_with({}, blockers, layer("relics", "UnderlayLayer", {(2, 0): "flute"}))
    select(editor, (1, 1), (2, 1))
    assert editor.page.cells.selection.area == QRect(0, 0, 3, 3)
    editor.keys("X")
    turned = {"tombs": {(1, 0): "tomb", (4, 4): "tomb"}, "relics": {(0, 2): "bone"}}
    assert marks(editor) == turned
    editor.drag((0, 0), (1, 1), (2, 2))
    assert marks(editor) == turned
    assert "large blocker at 4,4" in editor.page.notice.text()


def test_a_long_blocker_with_no_twin_is_not_turned(open_with, folder):
    (folder / "data").mkdir()
    (folder / "data/blockers.toml").write_text("format = 1\n[log]\nsize = [2, 1]\n")
    editor = open_with({}, layer("logs", "BlockerLayer", {(0, 0): "log"}))
    select(editor, (0, 0), (2, 1))
    editor.keys("X", "C")
    assert marks(editor) == {"logs": {(1, 0): "log"}}
    assert "2×1 cells cannot be turned" in editor.page.notice.text()


def test_bubbles_keep_their_shape_on_any_row_and_are_flipped_but_not_turned(editor, folder):
    grid = "r y g _ _\n b o _ _\n_ _ _ _ _\n _ _ _ _"
    (folder / "field.scene.toml").write_text(f"format = 1\ntype = 'BubbleField'\ngrid = '''\n{grid}\n'''\n")
    editor.window.projects.open(folder / "field.scene.toml")
    select(editor, (0, 0), (2, 1))
    editor.keys("X", "C")
    assert editor.grid[:2] == ["g y r _ _", "o b _ _ _"]
    assert "flipped but not turned" in editor.page.notice.text()
    editor.drag((0, 0), (1, 1))
    assert editor.grid[:3] == ["_ _ _ _ _", "_ g y r _", "_ _ o b _"]
    QTest.keyClick(editor.page.view, Qt.Key.Key_Right)
    assert editor.grid[1] == "_ g y r _"
    assert "too short" in editor.page.notice.text()


def portal_pairs(grid):
    ends = [(np.flatnonzero(grid == letter), np.flatnonzero(grid == letter.lower())) for letter in PORTALS]
    return {pair for entrances, exits in ends for pair in zip(entrances.tolist(), exits.tolist(), strict=False)}


def test_portals_stay_joined_through_any_turn_or_are_refused():
    rng, refused = random.Random(1), 0
    for _ in range(200):
        tokens = [mark for letter in rng.choices(PORTALS, k=rng.randint(1, 18)) for mark in (letter, letter.lower())]
        grid = np.array(rng.sample(tokens + ["."] * (36 - len(tokens)), 36), object).reshape(6, 6)
        turn, before = rng.choice(list(Turn)), portal_pairs(grid)
        origin = turn.grid(np.arange(36).reshape(6, 6)).ravel().tolist()
        portal_letters.add_tags(grid)
        grid = turn.grid(grid)
        try:
            portal_letters.remove_tags(grid, set(grid.flat))
        except Refused:
            refused += 1
            continue
        assert {(origin[entrance], origin[exit]) for entrance, exit in portal_pairs(grid)} == before
    assert 0 < refused < 60


@pytest.fixture
def two_layers(editor, folder):
    ground = node_text("ground", "TileLayer", tilesets=["builtin:pueblo"], loose="32 64 5")
    ground += "tiles = '''\n" + "3 0 0 0 0 0\n" + "0 0 0 0 0 0\n" * 3 + "'''\n"
    text = world_text("##.... ...... ...... ......").replace("\n[nodes.walls]", ground + "\n[nodes.walls]")
    (folder / "world.scene.toml").write_text(text)
    (folder / "other.scene.toml").write_text(world_text("...... ...... ...... .....#"))
    editor.window.projects.open(folder / "world.scene.toml")
    select(editor, (0, 0), (1, 1))
    return editor


def tiles(editor, name):
    return {(x, y): code for (y, x), code in np.ndenumerate(editor.node(name).tiles) if code}


def test_a_world_moves_and_flips_all_its_layers_with_their_loose_tiles(two_layers):
    two_layers.drag((0, 0), (3, 1))
    assert (tiles(two_layers, "ground"), tiles(two_layers, "walls")) == ({(3, 1): 3}, {(3, 1): 1, (4, 1): 1})
    assert two_layers.node("ground").loose == ((128, 96, 5, 1),)
    two_layers.keys("C")
    assert tiles(two_layers, "ground") == {(4, 1): 3 | FLIPS["h"]}
    assert two_layers.node("ground").loose == ((96, 96, 5 | FLIPS["h"], 1),)


def test_a_world_that_lacks_a_pasted_layer_gets_it_in_the_same_order(two_layers):
    two_layers.keys("Ctrl+C")
    two_layers.window.tabs.open_scene("other.scene.toml")
    paste_at(two_layers, (4, 2))
    assert tiles(two_layers, "walls") == {(4, 2): 1, (5, 2): 1, (5, 3): 1}
    two_layers.drag((4, 2), (1, 1))
    assert two_layers.outline() == ["  ground", "  walls"]
    assert (tiles(two_layers, "ground"), two_layers.node("ground").tilesets) == ({(1, 1): 3}, ("builtin:pueblo",))
    assert tiles(two_layers, "walls") == {(1, 1): 1, (2, 1): 1, (5, 3): 1}
