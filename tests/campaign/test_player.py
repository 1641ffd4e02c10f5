import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from ofrenda.game.opening import open_path
from tests.campaign.support import MAP, write_game
from tests.player.support import GameWindow, choices, pick, press, run, show
from tests.view.support import pixel_of

Key, LEFT = Qt.Key, Qt.MouseButton.LeftButton


@pytest.fixture
def launch(qtbot, tmp_path):
    windows = []  # one that is collected while it paints takes the process with it

    def open_window(*stops, **properties):
        if stops:
            write_game(tmp_path / "game", *stops, **properties)
        window = GameWindow(open_path(tmp_path / "game").project, MAP, 1, whole=True)
        qtbot.addWidget(window)
        windows.append(window)
        show(window)
        pick(window, choices(window)[0])
        run(window, 0.1)
        return window

    yield open_window
    for window in windows:
        window.close()


def pixel(window, x, y):
    return pixel_of(window, (x, y))


def test_a_pack_of_boards_is_played_by_keyboard_alone_and_continued_later(launch):
    window = launch(("three", {}), ("one", {}))
    press(Key.Key_Right, Key.Key_Return)
    run(window, 0.1)
    assert window.game.presenter.card() == ("2 · one", "Win level 1 first")
    press(Key.Key_Left, Key.Key_Return)
    run(window, 0.1)
    pick(window, "Start playing")
    run(window, 3)
    press(Key.Key_Down, Key.Key_Down, Key.Key_Space, Key.Key_Down)
    run(window, 8)
    press(Key.Key_Return)
    run(window, 0.1)
    assert window.game.presenter.card() == ("2 · one", "Not won yet")
    window.close()

    presenter = launch().game.presenter
    assert presenter.summary() == "3 stars"
    assert presenter.card() == ("1 · three", "Best score: 30")


def test_a_long_map_looks_the_same_whether_it_was_scrolled_into_view_or_drawn_at_once(launch):
    window = launch(("one", {"optional": True}), ("three", {"position": [900, 380]}), size=[900, 18])
    press(Key.Key_Right)
    for _ in range(12):
        run(window, 0.25)
        scrolled = window.grab().toImage()
    window.game.presenter._land_cache.clear()
    fresh = window.grab().toImage()
    pixels = [np.frombuffer(image.constBits(), np.uint8).astype(int) for image in (scrolled, fresh)]
    assert (abs(pixels[0] - pixels[1]) > 24).mean() < 0.001


def test_a_map_is_painted_in_its_own_colours(launch):
    window = launch(("one", {}), own_colors="true", land_color='"#00c000"', scenery=0)
    red, green, blue, _ = window.grab().toImage().pixelColor(window.width() - 5, window.height() - 5).getRgb()
    assert (red, green > 90, blue) == (0, True, 0)


def test_the_mouse_scrolls_a_long_map_and_a_click_plays_a_stop(launch):
    window = launch(("one", {"optional": True}), ("three", {"position": [2200, 380]}), size=[60, 18])
    assert not window.rect().contains(pixel(window, 2200, 380))
    for _ in range(4):
        QTest.mousePress(window, LEFT, pos=QPoint(800, 120))
        QTest.mouseMove(window, QPoint(200, 120))
        run(window, 0.05)
        QTest.mouseRelease(window, LEFT, pos=QPoint(200, 120))
    assert window.rect().contains(pixel(window, 2200, 380))
    QTest.mouseClick(window, LEFT, pos=pixel(window, 2200, 380))
    run(window, 0.1)
    assert window.game.presenter.summary().startswith("Score")
