from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from ofrenda.graphics.geometry import Vec2
from ofrenda.kinds.board.rules.inputs import Swap
from ofrenda.kinds.board.view.pieces import square
from tests.board.support import layer
from tests.player import conftest
from tests.player.support import drag, run
from tests.support import ONE_SWAP, board_text, node_text, of_type
from tests.view.support import grab

play = conftest.play


def seen(window, cell):
    return grab(window, square(cell))


def test_a_hint_comes_after_a_pause_and_goes_with_the_next_move(play):
    window = play(board_text(ONE_SWAP))
    before = seen(window, (2, 3))
    run(window, 4.5)
    assert (window.game.presenter.hint, seen(window, (2, 3))) == (None, before)
    run(window, 1)
    assert (window.game.presenter.hint.swap, seen(window, (2, 3)) != before) == (((2, 3), (2, 4)), True)
    drag(window, (2, 3), (2, 4))
    run(window, 0.1)
    assert window.game.presenter.hint is None


def test_a_board_can_do_without_hints(play):
    window = play(board_text(ONE_SWAP, hint_seconds=0))
    run(window, 20)
    assert window.game.presenter.hint is None


def test_a_tutorial_step_dims_the_other_cells_until_its_move_is_made(play):
    plain = seen(play(board_text(ONE_SWAP, refill=False)), (4, 2))
    step = layer("TutorialStep", ". . . . .\n" * 3 + ". . s . .\nx x s . .", text="<b>Match</b> the hearts")
    window = play(board_text(ONE_SWAP, step, refill=False))
    assert seen(window, (4, 2)) != plain
    drag(window, (2, 3), (2, 4))
    run(window, 1.1)
    assert seen(window, (4, 2)) == plain


def test_a_key_hurries_the_finale(play):
    def seconds_to_the_menu(hurry):
        window = play(board_text(ONE_SWAP, node_text("goal", "CollectGoal", count=3), finale=True))
        drag(window, (2, 3), (2, 4))
        run(window, 0.5)
        for _ in range(2 * hurry):
            QTest.keyClick(window, Qt.Key.Key_Space)
        return next(second for second in range(99) if run(window, 1) or window.menu)

    assert 0 < seconds_to_the_menu(True) < seconds_to_the_menu(False) / 2


def test_a_cascade_of_a_hundred_steps_is_laid_out_as_it_plays_and_plays_fast(play):
    window = play(board_text("\n".join([". " * 20] * 20), colors=3))
    engine, presenter = window.game.level.engine, window.game.presenter
    events = window.game.level.tick([Swap(*engine.swaps.cells(engine.board.geometry)[-1])])
    presenter.show(events)
    assert (len(of_type(events, "cleared")) > 100, presenter.animation.rest < 3) == (True, True)
    presenter.advance(0.1)
    assert presenter.time > 1


def test_a_win_shows_its_stars(play):
    goal = node_text("goal", "CollectGoal", count=3)
    window = play(board_text(ONE_SWAP, goal, refill=False, two_stars=30, three_stars=31))
    drag(window, (2, 3), (2, 4))
    run(window, 4)
    assert (window.menu.stars, window.menu.text) == (2, "Score: 30")


def test_the_board_makes_room_for_a_lessons_words(play):
    def top(nodes):
        return play(board_text(ONE_SWAP, nodes)).game.presenter.camera(Vec2(1200, 700)).dy

    assert top(node_text("step", "TutorialStep", text="Match three. " * 20)) > top("") + 30
