import gc

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from ofrenda.graphics.geometry import Rect
from ofrenda.kinds.bubbles.level import BubbleLevel, Shoot
from ofrenda.kinds.bubbles.view.pieces import BUBBLE, next_position, to_scene
from tests.player.support import LEFT, Key, choose, run
from tests.support import SCENE, field_text, full_rows
from tests.view.support import builtin_sound, grab, pixel_of


def click(window, point):
    QTest.mouseClick(window, LEFT, pos=pixel_of(window, point))


def gold_around(window, cell):
    """The share of golden pixels on and round a bubble."""
    area = Rect.around(to_scene(window.game.level.field.centre(cell)), 1.4 * BUBBLE)
    image = grab(window, area).convertToFormat(QImage.Format.Format_RGBX8888)
    red, green, blue, _ = np.frombuffer(image.constBits(), np.uint8).reshape(-1, 4).T.astype(int)
    return np.mean((red > 150) & (green > 120) & (green - blue > 70))


def test_a_click_shoots_and_the_gem_is_counted_when_it_has_flown_in(play, heard):
    window = play(field_text("_ r r3 _ _", gems_to_win=3, rows=5))
    show = window.game.presenter.animation
    click(window, to_scene((2.5, 0.5)))
    run(window, 0.5)
    window.grab()
    assert (window.game.level.gems, show.gems_counted, window.menu) == (3, 0, None)
    run(window, 2)
    assert (show.gems_counted, window.menu.heading, window.menu.text) == (3, "You won!", "Gems: 3")
    assert [id(each) for each in heard] == [
        id(builtin_sound(name)) for name in ("ocean/shot", "ocean/stuck", "ocean/pop", "ocean/won", "gem/collected")
    ]


def test_keys_aim_swap_and_shoot_and_so_does_a_click_on_the_next_bubble(play):
    window = play(field_text(full_rows(3)))
    level, show = window.game.level, window.game.presenter.animation
    loaded, following = level.loaded, level.next = "r", "g"
    QTest.keyPress(window, Key.Key_Left)
    run(window, 3)
    QTest.keyRelease(window, Key.Key_Left)
    QTest.keyClick(window, Key.Key_Down)
    run(window, 0.05)
    assert (show.angle, level.loaded) == (-82, following)
    click(window, next_position(level.field))
    QTest.keyClick(window, Key.Key_Space)
    run(window, 0.05)
    assert (level.flight.color, len(level.flight.path.points) > 3) == (loaded, True)


def test_crossing_the_line_shows_a_lose_screen_that_a_late_shot_does_not_press(play, qtbot):
    window = play(field_text(full_rows(3), rows=3, row_seconds=1))
    run(window, 3)
    menu = window.menu
    assert menu.text.startswith("A bubble crossed the line.")
    QTest.keyClick(window, Key.Key_Space)
    choose(window, "Try again")
    assert window.menu is menu
    qtbot.waitUntil(lambda: not menu.is_held_back)
    choose(window, "Try again")
    assert window.menu is None


@pytest.mark.parametrize("arena", ["ocean", "space"])
def test_gems_stand_out_and_keep_moving_in_both_arenas(play, arena):
    window = play(field_text("b b b b b b b b b\nb b1 b b b b b3 b", arena=f"'{arena}'", first_gem=99))
    shares = []
    for _ in range(3):
        run(window, 0.4)
        shares.append([gold_around(window, cell) for cell in ((1, 1), (6, 1), (4, 1))])
    assert all(normal > 0.05 and golden > 0.05 and plain < 0.01 for normal, golden, plain in shares)
    assert len({normal for normal, _, _ in shares}) == 3


def test_a_gem_bounces_in_from_nothing_with_its_chime(play, heard):
    window = play(field_text("x b x", first_gem=0, golden_chance=0))
    show, scales = window.game.presenter.animation, []
    show.show(window.game.level.tick([]))
    for _ in range(12):
        scales.append(show.gem_scale((1, 0)))
        run(window, 0.05)
    assert (scales[0], max(scales) > 1.1, scales[-1]) == (0, True, 1)
    assert [id(each) for each in heard] == [id(builtin_sound("gem/normal"))]


@pytest.mark.parametrize("frame", [1 / 240, 1 / 7])
def test_the_frame_rate_changes_nothing(play, frame):
    window = play(field_text(full_rows(5), row_seconds=1))
    level = window.game.level
    level.tick([Shoot(61.3)])
    clone = level.copy()
    while level.clock < 200:
        window.game.advance(frame)
    while clone.clock < level.clock:
        clone.tick([])
    assert clone.hash() == level.hash()


def test_restarts_leave_no_objects_behind(play):
    window = play(field_text(full_rows(3)))

    def census():
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        gc.collect()
        return len(window.findChildren(QObject)), sum(isinstance(thing, BubbleLevel) for thing in gc.get_objects())

    before = census()
    for _ in range(10):
        window.play(SCENE)
        run(window, 0.1)
    assert census() == before
