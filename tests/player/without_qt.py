"""Plays every kind of level, and the menus round them, on the recording platform. `test_platform` runs this."""

import sys
import tomllib
from pathlib import Path

import numpy as np

from ofrenda.audio.files import to_wav
from ofrenda.audio.library import SOUNDS
from ofrenda.audio.output import use_audio
from ofrenda.extensions import load_plugins
from ofrenda.game.opening import open_path
from ofrenda.graphics.backend import use_backend
from ofrenda.graphics.geometry import Vec2
from ofrenda.kinds.board.view.pieces import centre
from ofrenda.player.player import Player
from ofrenda.player.screen import KeyEvent, PointerEvent
from ofrenda.replay.checking import Replay
from ofrenda.theme.library import builtin_svg
from ofrenda.theme.title_music import title_music
from tests.campaign import support as campaign
from tests.game.support import CRYPT, FIELD, VILLAGE, write_game
from tests.player.recording_platform import (
    MemoryStorage,
    RecordingAudio,
    RecordingCanvas,
    RecordingGraphics,
    RecordingWindow,
)


class Host:
    """Drives a player as a platform does, and finds menu items by what is drawn."""

    def __init__(self, folder, scene, storage, *, whole=True):
        self.window, self.audio = RecordingWindow(), RecordingAudio()
        use_audio(self.audio)
        self.player = Player(self.window, storage)
        self.player.resize(Vec2(1000, 720))
        self.player.open_game(open_path(folder).project, scene, 1, whole=whole)

    def frame(self):
        canvas = RecordingCanvas()
        self.player.paint(canvas)
        return canvas.drawn

    def shows(self, *texts):
        drawn = {each for each in self.frame() if isinstance(each, str)}
        assert set(texts) <= drawn, (texts, drawn)

    def shows_art(self, name):
        assert builtin_svg(name) in self.frame(), name

    def has_played(self, name):
        assert any(np.array_equal(SOUNDS[name](), sound) for sound in self.audio.effects), name

    def wait(self, seconds):
        for _ in range(round(seconds * 10)):
            self.player.advance(0.1)
            self.frame()

    def press(self, *keys, seconds=0):
        for key in keys:
            self.player.key(KeyEvent(key))
            self.wait(seconds)
            self.player.key(KeyEvent(key, is_down=False))

    def click(self, point):
        for phase in ("move", "down", "up"):
            self.player.pointer(PointerEvent(phase, point))

    def choose(self, *texts):
        for text in texts:
            self.shows(text)
            row = [item.text for item in self.player.menu.items].index(text)
            self.click(self.player.stack.menu_screen.layout.item(row).center)

    def win_the_board(self):
        self.choose("Start playing")
        for cell in campaign.WINNING_SWAP:
            self.click(self.player.game.camera().map(centre(cell)))
        self.wait(8)
        self.shows("You won!", "Score: 30")


def play_a_world_and_a_board(game, storage):
    host = Host(game, VILLAGE, storage)
    host.shows("Trip", "New game", "Settings", "Quit")
    host.shows_art("logo")
    assert (host.player.is_animating, storage.contents) == (False, {})
    assert np.allclose(host.audio.music, title_music(), atol=0.01)

    host.choose("New game")
    host.shows("Xóchitl")
    assert (host.window.title, host.window.cursor, host.player.is_animating) == ("village – Trip", "arrow", True)
    assert np.allclose(host.audio.music, 0.25, atol=0.001), "the theme's own music"
    host.press("Return", seconds=0.1)
    host.shows("Moves")
    host.win_the_board()
    host.has_played("board/swap")
    host.choose("Continue")
    host.press("Right", seconds=1.8)
    assert host.window.title == "crypt – Trip"

    host.press("F2")
    assert host.player.wants_text
    host.player.text("a ghost")
    host.shows("Mark this moment", "a ghost")
    host.press("Return", "Esc")
    host.shows("Paused")
    assert (host.audio.is_paused, host.player.is_animating) == (True, False)
    host.choose("Save a replay for a bug report", "Copy its path", "Open its folder", "Back")
    report = Path(host.window.copied)
    assert host.window.folder == report.parent == storage.games_folder / "project-trip0001/reports"
    (copy := game.parent / report.name).write_bytes(storage.read(report))
    assert (Replay(copy).run().problems, [text for _, text in Replay(copy).replay_data.input_log.notes]) == (
        [],
        ["a ghost"],
    )

    host.choose("Settings")
    host.press("Left")
    host.shows("90 %")
    host.choose("Full screen", "Keys", "Right")
    host.press("L", "Esc", "Esc")
    stored = tomllib.loads(storage.read(storage.settings_file).decode())
    assert stored == {"format": 1, "music": 90, "full_screen": True, "keys": {"right": "L"}}

    state = host.player.game.run.state()
    host.choose("Save and go to the title", "Quit")
    assert host.window.is_closed
    host.player.close()
    return state


def continue_it(game, storage, state):
    assert len(storage.files(storage.games_folder / "project-trip0001/saves", ".save.toml")) == 3
    host = Host(game, VILLAGE, storage)
    assert (host.audio.music_volume, host.window.full_screen) == (0.9, True)
    host.choose("Continue")
    assert (host.player.game.run.scene, host.player.game.run.state()) == (CRYPT, state)
    host.press("L", seconds=0.2)
    assert host.player.game.run.state()["position"][0] > state["position"][0]


def play_a_field(game):
    host = Host(game, FIELD, MemoryStorage(), whole=False)
    host.shows("Gems")
    host.choose("Start playing")
    host.click(Vec2(600, 100))
    host.wait(1)
    host.has_played("ocean/shot")
    host.has_played("ocean/stuck")


def play_a_campaign(game):
    host = Host(campaign.write_game(game, ("one", {}), ("three", {})), campaign.MAP, MemoryStorage())
    host.choose("New game")
    host.shows("1 · one", "Not won yet")
    host.press("Return", seconds=2)
    host.win_the_board()
    host.shows_art("hud/star")
    host.shows_art("hud/star_empty")
    host.choose("Continue")
    host.wait(0.2)
    host.shows("2 · three")


def main(folder):
    load_plugins()
    use_backend(RecordingGraphics())
    game, storage = write_game(folder / "trip"), MemoryStorage()
    (game / "data").mkdir()
    (game / "data/theme.toml").write_text("format = 1\n[hum]\nreplaces = 'world/music'\nfile = '../hum.wav'\n")
    (game / "hum.wav").write_bytes(to_wav(np.full(4410, 0.25, np.float32)))
    continue_it(game, storage, play_a_world_and_a_board(game, storage))
    play_a_field(game)
    play_a_campaign(folder / "pack")
    print("played")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
