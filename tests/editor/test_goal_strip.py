"""The strip above a board, with its moves and its goals."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from ofrenda.scene.node import NODE_TYPES
from tests.editor.driver import LEFT, NO_KEYS
from tests.support import board_text, node_text


def shown(editor):
    strip = editor.page.goal_strip
    return [(chip.title, chip.count.box.text()) for chip in (*strip.limits.values(), *strip.goals.values())]


def goal_chip(editor, index=0):
    return list(editor.page.goal_strip.goals.values())[index]


def choose(editor, *path):
    """From the menu that the strip has opened."""
    menu = top = QApplication.activePopupWidget()
    for text in path:
        action = next(action for action in menu.actions() if action.text() == text)
        menu = action.menu()
    top.close()
    action.trigger()


def offers(editor):
    editor.document.settled.emit()
    return list(editor.page.goal_strip.offers)


def paint(editor, brush, *cells):
    editor.brush(brush)
    editor.drag(*cells)


def test_moves_are_typed_in_place_and_undone(board):
    assert shown(board) == [("Moves", "20"), ("Score", "1000")]
    board.type(next(iter(board.page.goal_strip.limits.values())).count.box, "31")
    assert board.root.moves == 31
    board.keys("Ctrl+Z")
    assert (board.root.moves, shown(board)[0]) == (20, ("Moves", "20"))


def test_a_number_out_of_range_is_refused(board):
    board.type(goal_chip(board).count.box, "0")
    assert (shown(board)[1], board.document.history.count()) == (("Score", "1000"), 0)


def test_dragging_a_count_is_one_undo_step(board):
    text = goal_chip(board).count.box.lineEdit()
    QTest.mousePress(text, LEFT, NO_KEYS, QPoint(5, 5))
    for x in (13, 25, 45):
        QTest.mouseMove(text, QPoint(x, 5))
    QTest.mouseRelease(text, LEFT, NO_KEYS, QPoint(45, 5))
    assert (board.node("goal").score, board.document.history.count()) == (1010, 1)


def test_goals_are_added_changed_and_removed_a_step_each(board):
    before = board.document.to_bytes()
    board.run("goal.add")
    choose(board, "Collect Pieces", "Blue skull")
    board.type(goal_chip(board, 1).count.box, "35")
    goal_chip(board, 1).button.click()
    choose(board, "Collect Pieces", "Yellow star")
    assert shown(board)[2] == ("Yellow star", "35")
    assert (board.node("Yellow star").piece, board.node("Yellow star").count) == ("y", 35)
    goal_chip(board).button.click()
    choose(board, "Underlay")
    assert (board.node("goal").type_name, shown(board)[1]) == ("UnderlayGoal", ("Underlay", "All (0)"))
    goal_chip(board).remover.click()
    assert (board.outline(), board.document.history.count()) == (["  Yellow star"], 5)
    board.keys(*["Ctrl+Z"] * 5)
    assert (board.document.to_bytes(), shown(board)[1:]) == (before, [("Score", "1000")])


def test_the_menu_names_no_class(board):
    board.run("goal.add")
    menu = QApplication.activePopupWidget()
    texts = [action.text() for each in (menu, *menu.findChildren(QMenu)) for action in each.actions()]
    menu.close()
    assert {"Score", "Offerings", "Fire Specials", "Red heart"} <= set(texts)
    assert not set(texts) & set(NODE_TYPES)


def test_painting_underlay_offers_its_goal_which_then_counts_it(board):
    place = board.page.view.geometry()
    paint(board, "UnderlayLayer:1", (0, 0), (2, 0))
    assert offers(board) == ["Underlay"]
    board.page.goal_strip.offers["Underlay"].button.click()
    paint(board, "UnderlayLayer:1", (0, 1))
    assert (offers(board), shown(board)[2]) == ([], ("Underlay", "All (4)"))
    assert board.page.view.geometry() == place
    goal_chip(board, 1).button.click()
    choose(board, "All")
    assert board.node("Underlay").count == 4


def test_an_offer_goes_when_it_is_dismissed_or_its_paint_is_undone(board):
    paint(board, "BlockerLayer:1", (0, 0))
    (clay,) = offers(board)
    assert clay.startswith("Clay pot")
    board.page.goal_strip.offers[clay].remover.click()
    paint(board, "r", (3, 3))
    assert offers(board) == []
    paint(board, "BlockerLayer:1", (1, 0))
    assert offers(board) == [clay]
    board.document.history.setIndex(0)
    assert offers(board) == []


def test_what_a_goal_counts_already_is_not_offered_and_a_family_is_offered_whole(editor, folder):
    (folder / "data").mkdir()
    (folder / "data/blockers.toml").write_text('format = 1\n[ice]\nsits = "under"\n[pillar]\nharmed_by = []\n')
    goals = node_text("pots", "BlockerGoal") + node_text("floor", "UnderlayGoal")
    (folder / "board.scene.toml").write_text(board_text("\n".join([". . . . ."] * 5), goals))
    editor.window.projects.open(folder)
    brushes = {brush.label: brush.value for brush in editor.page.toolbox.brushes}
    for column, name in enumerate(("Clay pot 1", "ice", "pillar")):
        paint(editor, brushes[name], (column, 0))
    assert offers(editor) == []
    paint(editor, brushes["Jade mask"], (2, 2))
    (relics,) = offers(editor)
    editor.page.goal_strip.offers[relics].button.click()
    assert (editor.node(relics).kind, shown(editor)[-1]) == ("relic", (relics, "All (1)"))


def test_a_time_limit_takes_the_place_of_the_moves_until_it_is_removed(board):
    board.run("goal.add")
    choose(board, "Time limit")
    assert (board.root.time_limit, shown(board)) == (60, [("Time limit", "60 s"), ("Score", "1000")])
    next(iter(board.page.goal_strip.limits.values())).remover.click()
    assert (board.root.time_limit, shown(board)[0]) == (0, ("Moves", "20"))


def test_many_goals_drop_their_titles_and_do_not_widen_the_window(editor, folder):
    goals = [node_text(f"goal_{piece}", "CollectGoal", piece=piece) for piece in "roygbp"]
    (folder / "board.scene.toml").write_text(board_text("\n".join([". . . . ."] * 5), "".join(goals), colors=6))
    editor.window.projects.open(folder)
    QTest.qWait(20)
    strip = editor.page.goal_strip
    assert (editor.window.width(), len(strip.goals), strip.widget().width()) == (1500, 6, strip.width())


def test_the_older_offer_gives_way_before_the_strip_would_scroll(board):
    paint(board, "BlockerLayer:1", (0, 0))
    offers(board)
    paint(board, "UnderlayLayer:1", (1, 1))
    strip = board.page.goal_strip
    assert offers(board) == ["Underlay", "Clay pot"]
    assert [chip.isVisible() for chip in strip.offers.values()] == [True, True]
    strip.setFixedWidth(strip.widget().sizeHint().width() - 60)
    assert [chip.isVisible() for chip in strip.offers.values()] == [True, False]
    assert goal_chip(board).button.toolButtonStyle() == Qt.ToolButtonStyle.ToolButtonTextBesideIcon
    assert strip.widget().sizeHint().width() <= strip.width()
