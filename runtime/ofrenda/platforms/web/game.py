"""The one object that the page drives: `page/main.js` makes it, and gives it frames and input."""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ofrenda.audio.output import use_audio
from ofrenda.diagnostics import OfrendaError
from ofrenda.extensions import load_plugins
from ofrenda.game.opening import open_path
from ofrenda.graphics.backend import use_backend
from ofrenda.graphics.geometry import Vec2
from ofrenda.graphics.image_cache import cached_image
from ofrenda.i18n import choose_language, language
from ofrenda.platforms.web.frames import Frames
from ofrenda.platforms.web.graphics import WebGraphics
from ofrenda.platforms.web.host import Drawing, Speaker, Store, Tab
from ofrenda.platforms.web.speaker import WebSpeaker
from ofrenda.platforms.web.storage import BrowserStorage
from ofrenda.platforms.web.window import TabWindow
from ofrenda.player.player import Player
from ofrenda.player.screen import KeyEvent, Modifier, PadState, Phase, PointerEvent
from ofrenda.scene.images import drawable_svg, is_drawing
from ofrenda.theme.skin import Skin, use_skin
from ofrenda.view.bindings import KEY_MAP, KeyNames
from ofrenda.view.devices import HAND


class WebGame:
    """A game in a tab. Call `open`, wait for the page to decode the pictures and fonts, and then call `begin`."""

    def __init__(self, drawing: Drawing, speaker: Speaker, store: Store, tab: Tab) -> None:
        self.graphics, self.speaker = WebGraphics(drawing), WebSpeaker(speaker)
        choose_language(language())  # or the environment would be searched for every text of every frame
        use_backend(self.graphics)
        use_audio(self.speaker)
        KEY_MAP.names = KeyNames(is_mac=tab.isMac())
        for warning in load_plugins():
            print(warning)
        storage = BrowserStorage(store, tab.warn)
        self._tab = tab
        self._window = TabWindow(tab, storage)
        self.player = Player(self._window, storage)
        self.frames = Frames(self.player, self.graphics)
        self._is_typing = False
        self._fault_replay: Path | None = None
        if tab.isHandheld():
            HAND.device = "touch"

    # Starting and stopping

    def open(self, archive: str, pictures: Iterable[str]) -> str:
        """`pictures` are the files that the browser must decode. Returns why the game cannot start, if it cannot."""
        try:
            self._opened = open_path(Path(archive))
        except OfrendaError as error:
            return str(error)
        use_skin(Skin.of(self._opened.project))
        self.graphics.prepare_typefaces()
        files = self._opened.project.files
        for path in pictures:
            with suppress(OfrendaError):  # whatever uses it will say so
                data = files.read(path)
                if is_drawing(path):
                    self.graphics.load_svg(drawable_svg(data, files.label(path)))
                else:
                    self.graphics.prepare_png(data, path)
        return ""

    def begin(self) -> str:
        """Returns why the game cannot start, if it cannot."""
        try:
            self.player.open_game(self._opened.project, self._opened.first_scene(), whole=True)
        except OfrendaError as error:
            return str(error)
        if self.player.flow:
            self.player.flow.session.latest_save()  # which reads its levels now, so that Continue need not
        return ""

    def hidden(self) -> None:
        if self.player.flow:
            self.player.flow.suspend()

    def abandon(self) -> bool:
        """After a fault. Returns whether there is a replay of it."""
        self._fault_replay = self.player.flow.abandon() if self.player.flow else None
        return self._fault_replay is not None

    def download_fault_replay(self) -> None:
        if self._fault_replay:
            self._window.download(self._fault_replay)

    def language(self) -> str:
        return language()

    # Frames

    def resize(self, width: float, height: float, pixel_ratio: float) -> None:
        self.frames.pixel_ratio = pixel_ratio
        self.player.resize(Vec2(width, height))
        self.frames.repaint()

    def frame(self, seconds: float) -> bool:
        """Returns whether it needs another, even with no input."""
        needs_another = self.frames.run(seconds)
        self.speaker.send_volumes()
        if self._is_typing != self.player.wants_text:
            self._is_typing = self.player.wants_text
            self._tab.setTyping(self._is_typing)
        return needs_another

    def picture_decoded(self) -> None:
        """A drawing that had been shown with its plain shapes alone can now be shown whole."""
        cached_image.clear()
        self.frames.repaint()

    def sound_decoded(self) -> None:
        self.speaker.retry()

    # Input

    def key(self, name: str, is_down: bool, modifiers: Iterable[Modifier], is_repeat: bool) -> bool:
        """Returns whether the game needs this key, even if it is one of the browser's shortcuts."""
        event = KeyEvent(name, is_down, frozenset(modifiers), is_repeat)
        is_claimed = any(screen.claims(event) for screen in self.player.stack.screens[-1:])
        self.player.key(event)
        return is_claimed

    def text(self, typed: str) -> None:
        self.player.text("".join(filter(str.isprintable, typed)))

    def pointer(self, phase: Phase, x: float, y: float, finger: int | None, is_secondary: bool) -> None:
        self.player.pointer(PointerEvent(phase, Vec2(x, y), finger, is_secondary))

    def wheel(self, distance: float) -> None:
        self.player.wheel(distance)

    def gamepads(self, pads: str) -> None:
        """`pads` is JSON: for each, which buttons are pressed, and its axes."""
        self.player.gamepads([PadState.standard(*pad) for pad in json.loads(pads)])

    def focus_lost(self) -> None:
        self.player.focus_lost()

    def left_full_screen(self) -> None:
        self.player.left_full_screen()
