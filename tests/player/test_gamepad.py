"""Gamepads, from SDL's virtual joystick to the rules; and the keys of a Mac."""

from ctypes import c_int, c_int16, c_uint8, c_void_p

import pytest

from ofrenda.game.opening import open_path
from ofrenda.platforms.qt import sdl
from ofrenda.player.screen import STANDARD_PAD, KeyEvent, PadState
from ofrenda.view.bindings import KEY_MAP, KeyNames, key_name
from tests.campaign import support as campaign
from tests.player.hands import DESKTOP, Hands
from tests.support import SCENE, field_text, full_rows, project_of
from tests.world.support import FIELD, at, scene

pytestmark = pytest.mark.usefixtures("qapp")

WORLD = scene(FIELD, at(5, 5), items=["atole"])
_GAME_CONTROLLER, _AXES, _BUTTONS = 1, 6, 15


class VirtualPad:
    """A gamepad that SDL takes for a real one."""

    def __init__(self):
        self._sdl = library = sdl.library()
        library.SDL_JoystickOpen.restype = c_void_p
        library.SDL_JoystickSetVirtualButton.argtypes = c_void_p, c_int, c_uint8
        library.SDL_JoystickSetVirtualAxis.argtypes = c_void_p, c_int, c_int16
        self._index = library.SDL_JoystickAttachVirtual(_GAME_CONTROLLER, _AXES, _BUTTONS, 0)
        self._handle = library.SDL_JoystickOpen(self._index)

    def set(self, button, is_down):
        if button in sdl.TRIGGERS:
            self.lean(sdl.TRIGGERS[button], 1 if is_down else -1)
        else:
            self._sdl.SDL_JoystickSetVirtualButton(self._handle, sdl.BUTTONS[button], is_down)

    def lean(self, axis, share):
        self._sdl.SDL_JoystickSetVirtualAxis(self._handle, axis, round(share * 32767))

    def unplug(self):
        if self._handle:
            self._sdl.SDL_JoystickDetachVirtual(self._index)
            self._sdl.SDL_JoystickClose(c_void_p(self._handle))
            self._handle = None


@pytest.fixture
def plug_in():
    pads = []
    yield lambda: pads.append(VirtualPad()) or pads[-1]
    for pad in pads:
        pad.unplug()


def test_a_pad_is_plugged_in_plays_pauses_the_game_as_it_goes_and_comes_back(play, plug_in):
    window = play(WORLD)
    poll, held = window.gamepads.poll, window.game.input.buttons
    poll()
    pad = plug_in()
    pad.lean(0, 0.7)
    pad.lean(1, -0.7)
    pad.set("west", True)
    poll()
    assert (held.held, key_name("attack")) == ({"up", "right", "attack"}, "X")
    pad.set("right_trigger", True)
    pad.set("west", False)
    pad.lean(1, 0.1)
    poll()
    assert held.held == {"right", "next_hero"}
    pad.unplug()
    poll()
    assert (held.held, window.menu.heading) == (set(), "Paused")
    plug_in().set("south", True)
    poll()
    assert window.menu is None


def test_sdl_and_a_browser_name_the_same_buttons():
    assert {*sdl.BUTTONS, *sdl.TRIGGERS} == set(STANDARD_PAD)
    state = PadState.standard([index in (0, 9, 12) for index in range(17)], [0.5, -1, 0, 0])
    assert state == ({"south", "start", "up"}, (0.5, -1))


def test_a_game_is_played_from_its_title_through_the_map_to_a_win(tmp_path):
    project = open_path(campaign.write_game(tmp_path / "pack", ("one", {}), ("three", {}))).project
    hands = Hands(project, campaign.MAP, DESKTOP, whole=True)
    hands.pad("south", "south", "south", "down", "down", "south", "down")
    hands.wait(8)
    assert hands.player.menu.heading == "You won!"
    hands.pad("south", "start")
    assert hands.player.menu.heading == "Paused"
    hands.pad("east")
    assert (hands.player.menu, hands.recorded) == (None, ["visit 1", "swap 2,3 2,4", "leave"])


def test_a_stick_takes_one_step_at_a_time_in_a_menu_and_repeats_while_it_is_held():
    hands = Hands(project_of(WORLD), SCENE)
    hands.player.flow.start_menus.settings_item().on_choose()
    hands.lean(-0.6, 0.7)
    hands.lean(-0.7, 0.68)
    assert (hands.player.menu.row, hands.player.menu.selected.value) == (1, "100 %")
    hands.wait(0.5)
    assert hands.player.menu.row == 2
    hands.lean(0.1, 0.2)
    assert not hands.player.is_animating


def test_the_inventory_has_buttons_of_its_own():
    hands = Hands(project_of(WORLD), SCENE)
    hands.pad("east", "west", "east", "north", "south", "east")
    pressed = " ".join(action.removeprefix("press ") for action in hands.recorded[::2])
    assert (pressed, hands.game.level.inventory) == ("inventory details back give interact back", None)


def test_in_a_field_the_stick_only_aims():
    hands = Hands(project_of(field_text(full_rows(2))), SCENE)
    hands.pad("up", "down", "west")
    hands.lean(1, 0)
    hands.wait(0.2)
    hands.pad("south")
    assert [action.split()[0] for action in hands.recorded] == ["switch", "shoot"]
    assert hands.game.presenter.animation.angle > 0


def test_on_a_mac_shift_casts_and_command_is_left_to_the_system(monkeypatch):
    monkeypatch.setattr(KEY_MAP, "names", KeyNames(is_mac=True))
    hands = Hands(project_of(WORLD), SCENE)
    hands.key("Control")
    hands.player.key(KeyEvent("Shift", modifiers=frozenset({"shift"})))
    hands.player.key(KeyEvent("Q", modifiers=frozenset({"shift"})))
    hands.wait()
    assert (hands.recorded, KEY_MAP.changes()) == (["press magic", "press next_weapon"], {})
    assert (KEY_MAP.rebind("attack", "Control"), hands.player.stack.window.is_closed) == (False, False)
    hands.player.key(KeyEvent("Q", modifiers=frozenset({"ctrl"})))
    assert hands.player.stack.window.is_closed
