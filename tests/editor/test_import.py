from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.editor.driver import LEFT, RIGHT
from tests.editor.support import drop_on_window
from tests.exchange.support import layer, tmx
from tests.support import node_text, world_text

MAP = tmx(
    layer()
    + '<objectgroup name="Things" parallaxx="2"><object name="Boss" x="4" y="4"><properties><property name="mood" value="&lt;b&gt;bad"/></properties></object></objectgroup>'
)


def test_a_map_is_previewed_mapped_and_opened(board, folder, source):
    board.answers = [source("cave.tmx", MAP)]
    board.keys("Ctrl+I")
    dialog = board.dialog
    assert dialog.preview.pixmap().toImage().pixelColor(5, 5).name() == "#ff0000"
    assert "Things: parallax is not carried over" in dialog.report.toPlainText()
    board.pick(dialog.choosers["name:Boss"], "Spawn: Alebrije")
    assert not (folder / "worlds").exists()
    QTest.mouseClick(dialog.confirm, LEFT)
    assert (board.document.path, board.node("Boss").monster) == ("worlds/cave.scene.toml", "alebrije")
    board.select("Boss")
    assert [(pair.key.box.text(), pair.value.box.text()) for pair in board.fields["custom"].entries] == [
        ("mood", "<b>bad")
    ]
    assert '"name:Boss" = "spawn:alebrije"' in (folder / "import.toml").read_text()


def test_a_namesake_that_is_dropped_asks_before_it_overwrites_and_its_tiles_can_be_painted(board, folder, source):
    drop_on_window(board, source("cave.tmx", MAP))
    QTest.mouseClick(board.dialog.confirm, LEFT)
    board.brush(2)
    board.drag((0, 0))
    board.keys("Ctrl+S")
    assert board.node("Ground").tiles[0, 0] == 2
    drop_on_window(board, source("other/cave.tmx", MAP))
    board.answers = ["Cancel"]
    QTest.mouseClick(board.dialog.confirm, LEFT)
    assert "worlds/cave.scene.toml" in board.asked[0]
    assert "0: 2 2 3" in (folder / "worlds/cave.scene.toml").read_text()


def test_importing_again_keeps_unsaved_edits_says_so_and_is_one_step(board, folder, source):
    drop_on_window(board, source("cave.tmx", MAP))
    assert not board.dialog.again.isVisible()
    QTest.mouseClick(board.dialog.confirm, LEFT)
    board.brush(2)
    board.drag((0, 0))
    board.drag((0, 1))
    drop_on_window(board, source("cave.tmx", MAP.replace("1,2,3,0,0,1", "3,2,3,0,0,3")))
    report = board.dialog.report.toPlainText()
    assert "Clash: Ground (TileLayer): 1 cell" in report
    assert "Kept: Ground" in report
    board.pick(board.dialog.again, "Keep my edits, unless they clash")
    QTest.mouseClick(board.dialog.confirm, LEFT)
    assert (board.node("Ground").tiles.tolist(), board.asked) == ([[3, 2, 3], [2, 0, 3]], [])
    board.keys("Ctrl+Z")
    assert board.node("Ground").tiles.tolist() == [[2, 2, 3], [2, 0, 1]]
    drop_on_window(board, folder.parent / "source/cave.tmx")
    assert "Clash" in board.dialog.report.toPlainText()
    board.pick(board.dialog.again, "Discard my edits")
    board.answers = ["Overwrite"]
    QTest.mouseClick(board.dialog.confirm, LEFT)
    assert board.node("Ground").tiles.tolist() == [[3, 2, 3], [0, 0, 3]]


def test_pasted_cells_become_a_board_with_a_legend(board):
    QApplication.clipboard().setText("1\t1\t0\r\n1\t1\t1\r\n0\t1\t1\r\n")
    board.keys("Ctrl+Shift+V")
    board.pick(board.dialog.kind, "Boards")
    assert board.dialog.choosers["letter:0"].currentText() == "Hole: no cell"
    board.pick(board.dialog.choosers["letter:0"], "Empty cell")
    QTest.mouseClick(board.dialog.confirm, LEFT)
    QApplication.clipboard().clear()
    assert (board.document.path, board.grid) == ("boards/pasted_1.scene.toml", [". . _", ". . .", "_ . ."])


def test_a_file_that_cannot_be_imported_says_why(board, source):
    drop_on_window(board, source("iso.tmx", tmx(orientation="isometric")))
    assert ("isometric" in board.dialog.report.toPlainText(), board.dialog.confirm.isEnabled()) == (True, False)


def test_the_open_scene_is_exported_for_another_tool_with_its_edits(board, tmp_path):
    board.drag((0, 0))
    board.run("scene.export")
    board.answers = [tmp_path / "out"]
    board.confirm("Spreadsheet")
    assert (tmp_path / "out.csv").read_text().startswith("r,.,.,.,.\n")


def test_a_stroke_removes_the_loose_tiles_under_it_in_one_step(editor, folder):
    layer = node_text("art", "TileLayer", tiles="1 1 0") + "loose = '''\n0 32 2\n34 30 3\n64 32 4\n'''"
    (folder / "w.scene.toml").write_text(world_text("...", layer))
    editor.window.projects.open(folder / "w.scene.toml")
    editor.drag((1, 0), (2, 0), button=RIGHT)
    assert (editor.node("art").tiles.tolist(), [tile.code for tile in editor.node("art").loose]) == ([[1, 0, 0]], [2])
    editor.keys("Ctrl+Z")
    assert (len(editor.node("art").loose), editor.document.is_modified) == (3, False)
