"""The booster bar, taps, the offer of more moves and the clock, in the player's window."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtTest import QTest

from ofrenda.kinds.board.view.guidance import lesson_area
from ofrenda.kinds.board.view.pieces import centre
from tests.board.support import layer
from tests.board.test_boosters import ALL
from tests.board.test_specials import GOAL, grid_with, marks
from tests.player.support import LEFT, Key, choices, drag, pick, press, run
from tests.support import ONE_SWAP, board_text, node_text, start
from tests.view.support import pixel_of


def click(window, point, button=LEFT):
    QTest.mouseClick(window, button, pos=pixel_of(window, point))


def click_booster(window, id):
    bar = window.game.presenter.board_controls.bar
    click(window, bar.buttons[[booster.id for booster in bar.boosters].index(id)].center)


def recorded(window):
    run(window, 4)
    return [str(action) for actions in window.game.recorder.input_log.inputs.values() for action in actions]


def test_the_pointer_uses_each_booster(play):
    window = play(board_text(ONE_SWAP, GOAL, boosters=ALL))
    click_booster(window, "glove")
    assert window.game.presenter.controls().startswith("Glove: swap two neighbours")
    drag(window, (3, 0), (4, 0))
    run(window, 2)
    click_booster(window, "hammer")
    click(window, centre((4, 0)))
    for id in ("shuffle", "extra_moves"):
        run(window, 4)
        click_booster(window, id)
    assert recorded(window) == ["boost glove 3,0 4,0", "boost hammer 4,0", "boost shuffle", "boost extra_moves"]
    presenter = window.game.presenter
    assert presenter.animation.hud_state(presenter.time).moves_left == 25
    assert set(window.game.level.state()["boosters"].values()) == {0}


def test_a_booster_is_put_back_by_a_second_click_or_the_right_button(play):
    window = play(board_text(ONE_SWAP, GOAL, boosters=ALL))
    for put_back in (lambda: click_booster(window, "hammer"), lambda: click(window, centre((0, 0)), Qt.RightButton)):
        click_booster(window, "hammer")
        put_back()
        click(window, centre((4, 0)))
    assert recorded(window) == []


def test_the_keyboard_reaches_the_bar_below_the_board(play):
    window = play(board_text(ONE_SWAP, GOAL, boosters=ALL))
    press(*[Key.Key_Down] * 4, Key.Key_Right)
    assert window.game.presenter.controls() == "Glove"
    press(Key.Key_Left, Key.Key_Space, Key.Key_Right, Key.Key_Space)
    assert recorded(window) == ["boost hammer 3,4"]


def test_a_click_taps_a_special_and_a_drag_swaps_it(play):
    scene = board_text(grid_with({(2, 2): "@:tap_bomb"}, ONE_SWAP), GOAL)
    window = play(scene)
    click(window, centre((2, 2)))
    assert recorded(window) == ["tap 2,2"]
    window = play(scene)
    drag(window, (2, 2), (2, 1))
    assert recorded(window) == ["swap 2,2 2,1"]
    window = play(scene)
    press(Key.Key_Space, Key.Key_Space, Key.Key_Space)
    assert recorded(window) == ["tap 2,2"]


def test_five_more_moves_are_offered_only_to_a_player_who_has_them(play):
    window = play(board_text(ONE_SWAP, GOAL, moves=1, boosters="{ hammer = 1, extra_moves = 0 }"))
    drag(window, (2, 3), (2, 4))
    run(window, 10)
    assert choices(window)[0] == "Try again"

    window = play(board_text(ONE_SWAP, GOAL, moves=1, boosters=ALL))
    drag(window, (2, 3), (2, 4))
    run(window, 10)
    assert (choices(window)[:2], window.menu.selected.value) == (["5 more moves", "Try again"], "1 left")
    pick(window, "5 more moves")
    window.game.pause()
    assert (recorded(window)[-1], window.menu, window.game.level.state()["moves_left"]) == (
        "boost extra_moves",
        None,
        5,
    )


def test_the_clock_is_shown_runs_out_and_is_extended(play):
    window = play(board_text(ONE_SWAP, GOAL, time_limit=3, hint_seconds=0, boosters=ALL))
    panel = QRect(0, 0, round(window.camera().dx), window.height() // 2)
    before = window.grab(panel).toImage()
    run(window, 1.2)
    assert window.grab(panel).toImage() != before
    run(window, 4)
    assert (window.menu.text.splitlines()[0], choices(window)[0]) == ("You ran out of time.", "15 more seconds")


def test_the_offer_of_more_moves_says_what_is_still_lacking(play):
    goals = node_text("reds", "CollectGoal", piece="r", count=500) + node_text("score", "ScoreGoal", score=1)
    window = play(board_text(ONE_SWAP, goals, moves=1, boosters=ALL))
    drag(window, (2, 3), (2, 4))
    run(window, 10)
    reds = window.game.level.engine.tally.collected[0]
    assert window.menu.text.splitlines() == ["You ran out of moves.", "Still to go:"]
    assert [(goal.title, goal.left) for goal in window.menu.goals] == [("Red heart", 500 - reds), ("Points to earn", 0)]


def test_a_special_that_fires_on_a_tap_says_so_under_the_pointer_and_the_cursor(play):
    window = play(board_text(grid_with({(2, 2): "@:tap_bomb"}, ONE_SWAP), GOAL))
    presenter = window.game.presenter
    for cell, words in (((2, 2), "Click to fire"), ((0, 0), "Arrows or WASD: move")):
        QTest.mouseMove(window, pixel_of(window, centre(cell)))
        assert presenter.controls().startswith(words)
    press(Key.Key_Space)
    assert presenter.controls().startswith("Press Space bar twice")


def test_a_lesson_leaves_room_for_the_spawners_above_the_board():
    lesson = node_text("lesson", "TutorialStep", text="Look up")
    plain, top, low = (
        lesson_area(start(board_text(ONE_SWAP, GOAL + lesson + spawner)).engine.rules).height
        for spawner in ("", layer("Spawner", marks({(2, 0): "x"})), layer("Spawner", marks({(2, 3): "x"})))
    )
    assert top > plain == low
