"""What a menu does with the keys, the mouse and the wheel."""

import tomllib

import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QInputMethodEvent, QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from ofrenda.audio.output import audio
from ofrenda.graphics.geometry import Rect
from ofrenda.platforms.qt.storage import DiskStorage
from ofrenda.player.menu import Menu, MenuItem
from ofrenda.view.bindings import KEY_MAP, key_name
from tests.player.support import LEFT, Key, centre_of, choose, pick, press
from tests.support import ONE_SWAP, board_text

CTRL, SHIFT, PLAIN = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier(0)


@pytest.fixture
def window(play):
    yield play(board_text(ONE_SWAP))
    KEY_MAP.load({})
    audio().music_volume = 1


def open_list(window, length, text=""):
    """Returns the rows that get chosen."""
    chosen = []
    items = [MenuItem(f"Item {row}", lambda row=row: chosen.append(row)) for row in range(length)]
    window.player.stack.open_menu(Menu("List", text, items, None))
    return chosen


def hover(window, point):
    none = Qt.MouseButton.NoButton
    QApplication.sendEvent(window, QMouseEvent(QEvent.Type.MouseMove, point, point, none, none, PLAIN))


def test_an_item_is_chosen_only_by_a_whole_click_or_a_whole_press_of_space(window):
    chosen = open_list(window, 3)
    first, second = (centre_of(window.menu_layout.item(row)) for row in (0, 1))
    QTest.mouseRelease(window, LEFT, pos=first)
    QTest.keyRelease(window, Key.Key_Space)
    QTest.mousePress(window, LEFT, pos=first)
    QTest.mouseRelease(window, LEFT, pos=second)
    QTest.mouseClick(window, Qt.MouseButton.RightButton, pos=first)
    QApplication.sendEvent(window, QKeyEvent(QEvent.Type.KeyPress, Key.Key_Return, PLAIN, autorep=True))
    assert chosen == []
    QTest.mouseClick(window, LEFT, pos=second)
    press(Key.Key_Tab, Key.Key_Space, Key.Key_Down, Key.Key_Enter)
    assert chosen == [1, 2, 0]


def test_the_pointer_selects_what_it_moves_over(window):
    open_list(window, 3)
    hover(window, QPointF(*window.menu_layout.item(2).center))
    assert (window.menu.row, window.cursor().shape()) == (2, Qt.CursorShape.PointingHandCursor)
    hover(window, QPointF(1, 1))
    assert (window.menu.row, window.cursor().shape()) == (2, Qt.CursorShape.ArrowCursor)


def test_a_long_list_scrolls_by_wheel_bar_and_keys(window):
    chosen, layout = open_list(window, 200), window.menu_layout
    at = QPointF(*layout.list.center)
    turn = (QPoint(), QPoint(0, -240), Qt.MouseButton.NoButton, PLAIN, Qt.ScrollPhase.NoScrollPhase, False)
    QApplication.sendEvent(window, QWheelEvent(at, at, *turn))
    assert layout.scroll == 120
    QTest.mousePress(window, LEFT, pos=centre_of(layout.scroll_handle))
    QTest.mouseMove(window, QPoint(5, window.height() - 1))
    QTest.mouseRelease(window, LEFT, pos=QPoint(5, window.height() - 1))
    QTest.mouseClick(window, LEFT, pos=QPoint(round(at.x()), round(layout.list.bottom) - 5))
    assert chosen == [199]
    press(Key.Key_Down)
    assert (window.menu.row, layout.scroll) == (0, 0)


def test_a_text_of_many_lines_leaves_the_items_in_the_window(window):
    window.resize(640, 480)
    open_list(window, 5, "line\n" * 80)
    assert Rect(0, 0, 640, 480).encloses(window.menu_layout.card)
    assert window.menu_layout.list.encloses(window.menu_layout.item(0))


def test_a_click_on_a_settings_arrow_changes_it_by_one_step(window):
    press(Key.Key_Escape)
    choose(window, "Settings")
    value = window.menu_layout.value(0)
    QTest.mouseClick(window, LEFT, pos=centre_of(value._replace(width=10)))
    assert (window.menu.selected.value, audio().music_volume) == ("90 %", 0.9)


def test_a_note_can_be_edited_pasted_into_and_typed_with_accents(window):
    press(Key.Key_F2)
    entry = window.menu.entry
    QTest.keyClicks(window, "one twoo")
    press(Key.Key_Backspace, Key.Key_Home, Key.Key_Delete)
    accent = QInputMethodEvent()
    accent.setCommitString("ó")
    QApplication.sendEvent(window, accent)
    assert (entry.text, window.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)) == ("óne two", True)
    press(Key.Key_End)
    for key, modifiers in ((Key.Key_Left, CTRL | SHIFT), (Key.Key_X, CTRL), (Key.Key_Home, PLAIN), (Key.Key_V, CTRL)):
        QTest.keyClick(window, key, modifiers)
    assert entry.text == "twoóne "
    QApplication.clipboard().setText("a\n" * 500)
    for key in (Key.Key_A, Key.Key_V):
        QTest.keyClick(window, key, CTRL)
    press(Key.Key_Tab, Key.Key_X, Key.Key_Return)
    assert window.game.recorder.input_log.notes == [(0, "a " * 150)]
    assert not window.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)


def test_an_idle_menu_is_not_painted_and_its_clock_rests(window, qtbot, monkeypatch):
    window.game.resume()
    press(Key.Key_Escape)
    qtbot.waitUntil(lambda: not window.clock.is_running)
    QApplication.processEvents()
    painted = []
    monkeypatch.setattr(window.player, "paint", painted.append)
    hover(window, QPointF(1, 1))
    QTest.qWait(60)
    assert painted == []
    press(Key.Key_Return)
    assert window.clock.is_running


@pytest.mark.parametrize("key", [Key.Key_Escape, Key.Key_F8, Key.Key_F11])
def test_a_shortcut_cannot_be_bound_and_does_nothing_while_a_key_is_asked_for(window, key):
    press(Key.Key_Escape)
    pick(window, "Settings", "Keys", "Attack")
    press(key)
    assert (window.menu.heading, KEY_MAP.changes()) == ("Keys", {})
    assert (window.isVisible(), window.isFullScreen()) == (True, False)


def test_keys_that_a_release_stored_by_name_or_by_number_are_kept(play):
    stored = {"up": "PgUp", "attack": int(Key.Key_AltGr), "magic": "Volume Up", "inventory": "#"}
    (file := DiskStorage().settings_file).parent.mkdir(parents=True)
    file.write_text("format = 1\n[keys]\n" + "".join(f"{button} = {key!r}\n" for button, key in stored.items()))
    window = play(board_text(ONE_SWAP))
    press(Key.Key_Escape)
    pick(window, "Settings", "Keys", "Left")
    QApplication.sendEvent(window, QKeyEvent(QEvent.Type.KeyPress, Key.Key_Dead_Acute, PLAIN))
    assert tomllib.loads(file.read_text())["keys"] == stored | {"left": int(Key.Key_Dead_Acute)}
    assert [key_name(button) for button in ("up", "magic", "back")] == ["PgUp", "Volume Up", "Esc"]
    KEY_MAP.load({})
