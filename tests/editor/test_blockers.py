"""Inventing blockers in the Data panel, and painting them."""

import random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from ofrenda.game.opening import open_path
from ofrenda.kinds.board.blocker_table import blocker_kinds
from ofrenda.kinds.board.bots import greedy
from ofrenda.kinds.board.nodes.blocker_layers import CoverLayer
from ofrenda.kinds.board.turn import BoardTurn
from ofrenda.kinds.board.view.pieces import square
from ofrenda_editor.kinds.board.blocker_demos import demos_of
from ofrenda_editor.kinds.board.blocker_words import describe_blocker
from ofrenda_editor.panels.playtest import service
from tests.board.random_blockers import random_blocker_table, table_text
from tests.editor.driver import LEFT, RIGHT
from tests.editor.test_board_tables import open_table
from tests.player.support import GameWindow, drag, run, show
from tests.support import ONE_SWAP, board_text, project_of
from tests.view.support import grab
from tests.view.test_theme import png

TOMB = "BlockerLayer:tomb"


def marks(editor):
    return [layer.marked() for layer in editor.root.find_all(CoverLayer)]


def hover_text(editor, cell):
    return editor.level_editor.hover(editor.level_editor.lattice.cell_area(cell).center())


def paint(editor, brush, *cells):
    editor.brush(brush)
    editor.drag(*cells)


def middle_color(image):
    return image.pixelColor(image.width() // 2, image.height() // 2).name()


def test_a_blocker_is_invented_painted_rated_by_the_bots_and_won_in_an_export(board, tmp_path, qtbot, monkeypatch):
    panel = open_table(board, "Blockers", "cookie")
    fields = panel.form.fields
    board.type(fields["name"].box, "Cookie")
    board.pick(fields["sits"].box, "As a piece: falls and swaps")
    board.type(fields["layers"].boxes[0], "2")
    (tmp_path / "cookie.png").write_bytes(png("#00ffcc"))
    board.answers = [tmp_path / "cookie.png"]
    QTest.mouseClick(fields["pictures"].adder.browse, LEFT)

    paint(board, "BlockerLayer:cookie", (1, 2), (2, 2))
    board.document.settled.emit()
    (offer,) = board.page.goal_strip.offers.values()
    QTest.mouseClick(offer.button, LEFT)
    assert middle_color(board.cell_image((1, 2))) == "#00ffcc"

    monkeypatch.setattr(service, "cpu_count", lambda: 1)
    playtests = board.window.docks.panels["playtest"].bring_up().playtests
    playtests.service.choose("greedy", 100)
    readout = playtests.level.readout
    qtbot.waitUntil(lambda: bool(readout.estimate and readout.estimate.runs == 100), timeout=60_000)
    assert readout.estimate.wins > 50

    board.keys("Ctrl+E")
    dialog = board.dialog
    qtbot.waitUntil(dialog.confirm.isEnabled)
    QTest.mouseClick(dialog.confirm, LEFT)
    qtbot.waitUntil(dialog.play.isVisible)
    dialog.close()

    (export,) = (tmp_path / "game").glob("*.ofrenda")
    window = GameWindow(open_path(export).project, "board.scene.toml", seed=1)
    qtbot.addWidget(show(window))
    window.game.pause()
    level, rng = window.game.level, random.Random(0)
    assert middle_color(grab(window, square((1, 2)))) == "#00ffcc"
    assert [(goal.title, goal.target) for goal in level.engine.rules.goals][-1] == ("Cookie", 2)
    for _ in range(level.engine.rules.moves):
        if level.outcome == "playing":
            drag(window, *map(level.engine.board.geometry.cell, greedy(BoardTurn(level.engine, rng.random))))
            run(window, 0.1)
            while not (window.menu or window.game.presenter.is_settled):
                run(window, 0.1)
    run(window, 5)
    assert (window.menu.heading, level.engine.tally.counts["cookie"]) == ("You won!", 2)


def test_the_form_hides_what_does_not_apply_and_the_preview_follows_each_edit(board, folder):
    panel = open_table(board, "Blockers", "moss")
    fields = panel.form.fields
    harms = fields["harmed_by"].boxes
    assert (harms["on"].isHidden(), fields["gives_when"].isHidden()) == (True, True)
    QTest.keyClick(harms["beside"], Qt.Key.Key_Space)
    assert 'harmed_by = ["blast"]' in (folder / "data/blockers.toml").read_text()
    assert (fields["color"].isHidden(), panel.preview.caption) == (True, "A blast: it breaks")
    board.keys("Ctrl+Z")
    board.pick(panel.form.fields["sits"].box, "Buried under underlay")
    assert [key for key in ("layers", "harmed_by", "grows", "size") if panel.form.fields[key].isVisible()] == ["size"]
    assert panel.preview.caption == "A match on it: it is collected"


def test_the_preview_plays_one_take_after_another(board):
    panel = open_table(board, "Blockers")
    board.click_item(panel.grid, panel.grid.items_by_id["web"])
    preview, before = panel.preview, panel.preview.grab().toImage()
    preview.advance(1.2)
    assert (preview.caption, preview.grab().toImage() != before) == ("A match elsewhere: it spreads", True)
    preview.advance(30)
    assert preview.caption == "A match beside it: it breaks"
    QTest.mouseClick(preview, LEFT)
    assert preview.caption == "A blast: it breaks"


@pytest.mark.parametrize(
    ("id", "first", "last"),
    [
        ("coconut", "A match elsewhere: it falls", "A blast: it breaks"),
        ("tomb", "A match beside it: 3 layers are left", "A blast: it breaks"),
        ("lantern", "A match beside it: 1 layer is left", "A blast: it breaks"),
        ("firecracker", "A match elsewhere: it falls, it counts down", "A blast: it breaks"),
        ("petals", "A match on it: it spreads", "A match on it: it spreads"),
        ("sun_stone", "A match on it: it is collected", "A match on it: it is collected"),
        ("cage", "A match on it: 2 layers are left", "A match on it: it breaks"),
        ("pinata", "A match beside it: 2 layers are left", "A match beside it: it breaks, it gives"),
    ],
)
def test_the_demos_show_what_each_built_in_row_does(id, first, last):
    project = project_of("")
    demos = demos_of(blocker_kinds(project)[id], project)
    assert (demos[0].caption, demos[-1].caption) == (first, last)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ('gives_pieces = "r r"', "harmed by a match beside it or a blast; gives 2 pieces"),
        ('sits = "buried"\ngives_count = 3', "collected once no underlay covers it; gives 3 towards a goal"),
        ('harmed_by = ["beside"]\ncolor = "b"', "harmed by a match beside it (Blue skull)"),
        ("harmed_by = []\ncountdown = 4", "nothing harms it; must go within 4 moves"),
    ],
)
def test_a_blocker_is_described_from_its_row(keys, words):
    assert describe_blocker("jar", 1, project_of("", blockers=f"[jar]\n{keys}")) == f"jar: {words}"


def test_any_row_has_demos_whose_swap_is_legal():
    for seed in range(6):
        table = random_blocker_table(random.Random(seed))
        project = project_of("", blockers=table_text(table))
        for id in table:
            assert {demo.events[0].type for demo in demos_of(blocker_kinds(project)[id], project)} == {"swap"}


def test_a_large_blocker_is_painted_whole_and_erased_from_any_of_its_cells(board):
    paint(board, "BlockerLayer:1", (1, 1))
    paint(board, TOMB, (0, 0), (3, 0))
    assert marks(board) == [{(0, 0): "tomb", (2, 0): "tomb"}]
    assert hover_text(board, (1, 1)) == "1,1   Tomb, 2×2, 4 layers: harmed by a match beside it or a blast"
    assert board.level_editor.pick((3, 1)) == TOMB
    board.drag((1, 1), button=RIGHT)
    assert marks(board) == [{(2, 0): "tomb"}]
    paint(board, "r", (3, 1))
    assert marks(board) == [{}]
    board.keys("Ctrl+Z")
    paint(board, "BlockerLayer:w", (2, 1))
    assert marks(board) == [{(2, 1): "w"}]


@pytest.mark.parametrize(
    ("cell", "why"), [((4, 0), "cross the edge of the board"), ((2, 3), "lie over a hole"), ((1, 1), "overlap Tomb")]
)
def test_a_large_blocker_is_shown_in_red_and_refused_where_it_does_not_fit(board, cell, why):
    paint(board, "#", (3, 4))
    paint(board, TOMB, (0, 0))
    steps, below = board.document.history.count(), (cell[0], cell[1] + 1)
    before = board.cell_image(below).pixelColor(2, 2)
    board.hover(cell)
    assert board.cell_image(below).pixelColor(2, 2).red() > before.red() + 30
    board.drag(cell)
    assert board.page.notice.text() == f"Tomb does not fit at {cell[0]},{cell[1]}: it would {why}."
    assert (marks(board), board.document.history.count()) == ([{(0, 0): "tomb"}], steps)


def test_a_rectangle_and_a_mirror_lay_whole_blockers(board):
    board.brush(TOMB)
    board.run("tool.rectangle")
    board.drag((4, 2), (0, 0))
    assert marks(board) == [{(0, 0): "tomb", (2, 0): "tomb"}]
    board.run("tool.pencil")
    board.page.toolbox.set_mirrors(True, False)
    board.drag((0, 3))
    assert list(marks(board)[0])[2:] == [(0, 3), (3, 3)]


def test_a_buried_object_shares_cells_with_underlay_and_shows_through_it(board):
    paint(board, "UnderlayLayer:2", (0, 0), (2, 0))
    board.hover((-3, 0))
    covered = board.cell_image((1, 0))
    paint(board, "UnderlayLayer:bone", (0, 0))
    paint(board, "UnderlayLayer:1", (0, 0))
    board.hover((-3, 0))
    assert marks(board) == [{(0, 0): "1", (1, 0): "2", (2, 0): "2"}, {(0, 0): "bone"}]
    assert board.cell_image((1, 0)) != covered


def test_a_special_shows_the_blockers_that_it_would_hit_and_try_mode_tells_what_is_left(open_board):
    editor = open_board(ONE_SWAP, refill=False)
    paint(editor, TOMB, (0, 2))
    paint(editor, "BlockerLayer:firecracker", (4, 0))
    paint(editor, "b-", (4, 3))
    editor.hover((4, 3))
    reach = editor.level_editor.reach()
    assert (reach.struck, reach.caption.endswith("1 blocker")) == ([(0, 2)], True)
    editor.run("level.try")
    editor.drag((2, 3), (2, 4))
    editor.level_editor.trial.seek(editor.level_editor.trial.end)
    assert hover_text(editor, (1, 3)) == "1,3   Tomb, 2×2, 3 layers"
    assert hover_text(editor, (4, 0)) == "4,0   Firecracker, 9 moves left"


def test_a_board_whose_row_is_deleted_shows_where_it_stood_and_can_be_mended(board, qtbot):
    open_table(board, "Blockers", "ice")
    paint(board, "BlockerLayer:ice", (1, 1))
    board.hover((-3, 0))
    board.run("row.delete")
    qtbot.waitUntil(lambda: any("Unknown blocker `ice`" in problem for problem in board.problems()))
    hatched = board.cell_image((1, 1))
    board.drag((1, 1), button=RIGHT)
    board.hover((-3, 0))
    assert (marks(board), board.cell_image((1, 1)) != hatched) == ([{}], True)


def test_a_new_row_is_named_after_its_id_and_stays_in_sight_when_the_panel_shrinks(board, qtbot):
    assert board.window.docks.panels["data"].bring_up().table.name == "blockers"
    panel = open_table(board, "Blockers", "sugar_cube")
    assert board.swatch("BlockerLayer:sugar_cube").words == "Sugar cube"

    def is_in_sight():
        grid = panel.grid
        return grid.viewport().rect().contains(grid.visualItemRect(grid.items_by_id["sugar_cube"]).topLeft())

    qtbot.waitUntil(is_in_sight)
    board.keys("Shift+F12")
    qtbot.waitUntil(lambda: panel.grid.verticalScrollBar().maximum() == 0)
    board.keys("Shift+F12")
    qtbot.waitUntil(lambda: panel.grid.verticalScrollBar().maximum() > 0)
    assert is_in_sight()


def test_layers_of_underlay_and_steps_of_history_are_named_after_what_was_painted(board):
    paint(board, "UnderlayLayer:petals", (0, 0))
    paint(board, "UnderlayLayer:1", (1, 0))
    history = board.document.history
    assert [layer.name for layer in board.root.find_all(CoverLayer)] == ["Petal path", "Carpet"]
    assert [history.text(step) for step in range(history.count())] == ["Paint (Petal path)", "Paint (Carpet 1)"]


def test_a_buried_object_does_not_show_through_the_random_piece_on_it(open_board):
    editor = open_board("\n".join([". . . . ."] * 5))
    paint(editor, "UnderlayLayer:1", (0, 1), (4, 1))
    on_underlay = editor.cell_image((1, 1))
    middles = set()
    for relic, corner in (("sun_stone", (0, 0)), ("bone", (0, 1))):
        paint(editor, f"UnderlayLayer:{relic}", corner)
        editor.hover((4, 4))
        assert editor.cell_image((1, 1)) != on_underlay
        middles.add(middle_color(editor.cell_image((1, 1))))
        editor.keys("Ctrl+Z")
    assert len(middles) == 1


def test_the_hole_shows_through_a_blocker_that_is_left_out_for_lying_on_it(editor, folder):
    tomb = '[nodes.blockers]\ntype = "BlockerLayer"\ngrid = """\ntomb . .\n. . .\n. . .\n"""\n'
    pictures = []
    for name, hole in (("open", "#"), ("solid", "%")):
        (folder / f"{name}.scene.toml").write_text(board_text(f"r g b\ng {hole} r\nb r g", tomb))
        editor.window.projects.open(folder / f"{name}.scene.toml")
        pictures.append(middle_color(editor.cell_image((1, 1))))
    assert pictures[0] != pictures[1]
