"""The desktop's gamepads, through the few functions of SDL that read them."""

import ctypes
import sys
import warnings
from ctypes import c_char_p, c_int, c_int16, c_uint8, c_uint32, c_void_p
from functools import cache
from pathlib import Path

from ofrenda.graphics.geometry import Vec2
from ofrenda.player.screen import PadState

BUTTONS = {
    "south": 0,
    "east": 1,
    "west": 2,
    "north": 3,
    "select": 4,
    "start": 6,
    "left_stick": 7,
    "right_stick": 8,
    "left_shoulder": 9,
    "right_shoulder": 10,
    "up": 11,
    "down": 12,
    "left": 13,
    "right": 14,
}
TRIGGERS = {"left_trigger": 4, "right_trigger": 5}
"""SDL has these as axes."""

_LIBRARY_FILES = {"linux": "libSDL2-2.0.so", "win32": "SDL2.dll", "darwin": "SDL2.framework/Versions/A/SDL2"}
"""The one file of the package `sdl2dll` that is needed, on each system."""
_FULL_AXIS = 32767
_INIT_GAMECONTROLLER = 0x2000
_HINTS = (b"SDL_NO_SIGNAL_HANDLERS", b"SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", b"SDL_JOYSTICK_THREAD")
"""SDL has no window here, and must leave the signals and Windows's messages to Qt."""
_FUNCTIONS = {
    "SDL_SetHint": (c_int, c_char_p, c_char_p),
    "SDL_Init": (c_int, c_uint32),
    "SDL_GameControllerOpen": (c_void_p, c_int),
    "SDL_GameControllerClose": (None, c_void_p),
    "SDL_GameControllerGetAttached": (c_int, c_void_p),
    "SDL_GameControllerGetButton": (c_uint8, c_void_p, c_int),
    "SDL_GameControllerGetAxis": (c_int16, c_void_p, c_int),
}


@cache
def library() -> ctypes.CDLL | None:
    """SDL, loaded and started. None if that fails, and the game is then played without gamepads."""
    try:
        with warnings.catch_warnings(action="ignore"):  # that it has no library for this system
            import sdl2dll
        sdl = ctypes.CDLL(str(Path(sdl2dll.get_dllpath(), _LIBRARY_FILES[sys.platform])))
    except (ImportError, KeyError, OSError):
        return None
    for name, (result, *arguments) in _FUNCTIONS.items():
        function = getattr(sdl, name)
        function.restype, function.argtypes = result, arguments
    for hint in _HINTS:
        sdl.SDL_SetHint(hint, b"1")
    if sdl.SDL_Init(_INIT_GAMECONTROLLER) != 0:
        return None
    sdl.SDL_JoystickEventState(0)  # nobody reads its queue of events
    sdl.SDL_GameControllerEventState(0)
    return sdl


class SdlGamepads:
    """Opens each pad that is plugged in, and closes each that has gone."""

    def __init__(self, sdl: ctypes.CDLL) -> None:
        self._sdl = sdl
        self._open: dict[int, int] = {}
        """The handle of each pad, by its id."""

    def poll(self) -> list[PadState]:
        sdl = self._sdl
        sdl.SDL_GameControllerUpdate()
        for id, handle in list(self._open.items()):
            if not sdl.SDL_GameControllerGetAttached(handle):
                sdl.SDL_GameControllerClose(self._open.pop(id))
        for index in range(sdl.SDL_NumJoysticks()):
            id = sdl.SDL_JoystickGetDeviceInstanceID(index)
            if id not in self._open and sdl.SDL_IsGameController(index) and (new := sdl.SDL_GameControllerOpen(index)):
                self._open[id] = new
        return [self._state(handle) for handle in self._open.values()]

    def _state(self, handle: int) -> PadState:
        def axis(number: int) -> float:
            return float(self._sdl.SDL_GameControllerGetAxis(handle, number) / _FULL_AXIS)

        buttons = {name for name, number in BUTTONS.items() if self._sdl.SDL_GameControllerGetButton(handle, number)}
        triggers = {name for name, number in TRIGGERS.items() if axis(number) > 0.5}
        return PadState(frozenset(buttons | triggers), Vec2(axis(0), axis(1)))
