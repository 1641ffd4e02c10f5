"""A player on the recording platform's window and storage, and ways to work it by finger, mouse and gamepad."""

from ofrenda.graphics.backend import new_image
from ofrenda.graphics.geometry import Vec2
from ofrenda.player.player import Player
from ofrenda.player.screen import KeyEvent, PadState, PointerEvent
from tests.player.recording_platform import MemoryStorage, RecordingWindow

UPRIGHT, SIDEWAYS, DESKTOP = Vec2(390, 844), Vec2(844, 390), Vec2(1280, 720)


def pass_card(player):
    """Begin the level that waits behind its card, if one does."""
    if player.menu and player.menu.goals and player.game.level.outcome == "playing":
        player.menu.items[0].on_choose()


class Hands:
    """Time passes only when it is asked to. At these sizes, a unit of the heads-up display is a pixel."""

    def __init__(self, project, scene, size=UPRIGHT, *, whole=False, at_card=False):
        self.player = Player(RecordingWindow(), MemoryStorage())
        self.player.resize(size)
        self.player.open_game(project, scene, 1, whole=whole)
        if not at_card:
            pass_card(self.player)

    @property
    def game(self):
        return self.player.game

    @property
    def layout(self):
        return self.player.stack.menu_screen.layout

    @property
    def recorded(self):
        return [str(action) for actions in self.game.recorder.input_log.inputs.values() for action in actions]

    def frame(self):
        image = new_image(*self.player.size.rounded())
        with image.canvas() as canvas:
            self.player.paint(canvas)
        return image

    def wait(self, seconds=0.05):
        for _ in range(round(seconds * 20)):
            self.player.advance(0.05)

    def wait_for_menu(self):
        for _ in range(60):
            if not self.player.menu:
                self.wait(1)
        return self.player.menu

    def point(self, phase, point, finger=0):
        """With no `finger`, the mouse."""
        self.player.pointer(PointerEvent(phase, Vec2(*point), finger))

    def tap(self, point, finger=0):
        self.drag(point, point, finger)

    def drag(self, start, end, finger=0):
        for phase, point in (("down", start), ("move", end), ("up", end)):
            self.point(phase, point, finger)
        self.wait()

    def key(self, *keys):
        for key in keys:
            self.player.key(KeyEvent(key))
            self.player.key(KeyEvent(key, is_down=False))
            self.wait()

    def lean(self, x, y, *buttons):
        self.player.gamepads([PadState(frozenset(buttons), Vec2(x, y))])

    def pad(self, *buttons):
        for button in buttons:
            self.lean(0, 0, button)
            self.lean(0, 0)
            self.wait()
