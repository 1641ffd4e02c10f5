"""The player in its real window, and ways to work it with Qt's own key and mouse events."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from ofrenda.kinds.board.view.pieces import centre
from ofrenda.platforms.qt.window import PlayerWindow
from tests.player.hands import pass_card
from tests.view.support import pixel_of

LEFT, Key = Qt.MouseButton.LeftButton, Qt.Key


class GameWindow(PlayerWindow):
    """A window with a game open in it, past any card, and short names for what tests look at."""

    def __init__(self, project, scene, seed=None, *, whole=False):
        super().__init__()
        self.player.open_game(project, scene, seed, whole=whole)
        pass_card(self.player)

    @property
    def game(self):
        return self.player.game

    @property
    def menu(self):
        return self.player.menu

    @property
    def menu_layout(self):
        return self.player.stack.menu_screen.layout

    @property
    def session(self):
        return self.player.flow.session

    def camera(self):
        return self.game.camera()

    def play(self, scene):
        self.player.flow.start_menus.play(scene)
        pass_card(self.player)


def show(window):
    window.show()
    window.activateWindow()
    assert QTest.qWaitForWindowActive(window)
    return window


def run(window, seconds):
    """Let the game's time pass, until a menu opens."""
    for _ in range(round(seconds * 20)):
        if not window.menu:
            window.game.advance(0.05)


def press(*keys):
    for key in keys:
        QTest.keyClick(QApplication.focusWidget(), key)


def drag(window, start, end):
    """From one cell of a board to another."""
    QTest.mousePress(window, LEFT, pos=pixel_of(window, centre(start)))
    QTest.mouseMove(window, pixel_of(window, centre(end)))
    QTest.mouseRelease(window, LEFT, pos=pixel_of(window, centre(end)))


def choices(window):
    return [item.text for item in window.menu.items]


def go_to(window, text):
    for _ in range((choices(window).index(text) - window.menu.row) % len(window.menu.items)):
        press(Key.Key_Down)


def pick(window, *texts):
    """Choose items with the keyboard."""
    for text in texts:
        go_to(window, text)
        press(Key.Key_Return)


def centre_of(area):
    return QPoint(*area.center.rounded())


def choose(window, text):
    """Choose an item with the mouse, scrolling to it first."""
    row = choices(window).index(text)
    window.menu_layout.reveal(row)
    QTest.mouseClick(window, LEFT, pos=centre_of(window.menu_layout.item(row)))
