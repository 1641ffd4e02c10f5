"""The browser platform's Python, against stand-ins for the page. `python -m tools.web` tries the real one."""

import json
import re
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import pytest

from ofrenda.audio import output
from ofrenda.diagnostics import OfrendaError
from ofrenda.game.opening import open_path
from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.graphics.style import Font, Stroke
from ofrenda.platforms.web import game, host
from ofrenda.platforms.web.display_list import Op
from ofrenda.platforms.web.frames import Frames
from ofrenda.platforms.web.graphics import WebGraphics, needs_browser
from ofrenda.platforms.web.speaker import WebSpeaker
from ofrenda.platforms.web.storage import BrowserStorage
from ofrenda.platforms.web.window import TabWindow
from ofrenda.player.player import Player
from ofrenda.theme.library import PICTURES, builtin_svg
from ofrenda.theme.sounds import SoundBank
from ofrenda.view.bindings import KEY_MAP
from ofrenda_editor.exchange.web.site import PAGE_FOLDER
from tests.support import SAMPLE


def methods_in(*scripts):
    """The number of parameters of each method in those files of the page."""
    text = "".join((PAGE_FOLDER / script).read_text("utf-8") for script in scripts)
    return {name: len(re.findall(r"\w+", list)) for name, list in re.findall(r"(?m)^  (\w+)\((.*)\) \{", text)}


class Store(dict):
    failure = ""
    read = dict.get

    def write(self, key, text):
        if not self.failure:
            self[key] = text
        return self.failure

    def remove(self, key):
        self.pop(key, None)


@pytest.mark.parametrize("name", ["Drawing", "Speaker", "Store", "Tab"])
def test_the_page_has_each_method_that_python_calls(name):
    wanted = {key: each.__code__.co_argcount - 1 for key, each in vars(getattr(host, name)).items() if key[0] != "_"}
    assert wanted.items() <= methods_in(f"{name.lower()}.js").items()


def test_each_entry_of_the_display_list_has_as_many_numbers_as_the_page_takes():
    drawing = Mock(loadSvg=lambda *svg: (0, 0, 1, 1))
    graphics, area, line, stroke = WebGraphics(drawing), Rect(1, 2, 3, 4), [Vec2(), Vec2(1, 1)], Stroke("#000000")
    image = graphics.new_image(4, 4).scaled(2, 2)
    with image.canvas() as canvas:
        canvas.translate(10, 0)
        canvas.scale(2)
        canvas.rotate(90)
        canvas.translate(1, 0)
        assert canvas.to_pixels() == pytest.approx((2, 10, 2))
        canvas.use_pixels()
        canvas.clip(area)
        canvas.set_opacity(0.5)
        canvas.set_antialiasing(False)
        canvas.draw_rect(area, "#ffffff")
        canvas.draw_ellipse(area, None, stroke)
        canvas.draw_polygon(line, None)
        canvas.draw_polyline(line, stroke)
        canvas.draw_lines([tuple(line)], stroke)
        canvas.draw_text("</script>", Vec2(), Font(9), "#ffffff")
        canvas.blit(image, 0, 0)
        canvas.draw_image(image, area)
        canvas.draw_tiled(image, area, Vec2())
        canvas.draw_svg(graphics.load_svg(b"<svg/>"), area)
    graphics.display.flush()

    (numbers, values), own, on_surface = drawing.run.call_args.args, methods_in("drawing.js"), methods_in("surface.js")
    seen, at = set(), 0
    while at < len(numbers):
        seen.add(op := Op(numbers[at]))
        at += 2 + on_surface[op.name] if op.name in on_surface else 1 + own[op.name]
    assert (at, seen) == (len(numbers), set(Op))
    assert "</script>" in json.loads(values)


def test_built_in_pictures_need_no_more_than_the_page_draws_at_once():
    assert [name for name in PICTURES if needs_browser(builtin_svg(name))] == []
    assert needs_browser(b'<svg><mask id="a"/></svg>')


def test_music_begins_once_it_is_decoded_unless_it_was_stopped_meanwhile(monkeypatch):
    page = Mock(decode=Mock(return_value=-1), takeDecoded=lambda label, samples: samples.fill(1))
    monkeypatch.setattr(output, "_output", speaker := WebSpeaker(page))
    sounds = SoundBank(open_path(SAMPLE).project)
    sounds.loop("musica_polca")
    speaker.loop(None)
    sounds.play("musica_mictlan")
    page.decode.return_value = 3
    speaker.retry()
    assert (page.changeMusic.call_args.args[0], len(page.play.call_args.args[0])) == (None, 3)

    page.decode.return_value = -1
    sounds.loop("musica_pueblo")
    page.decode.return_value = 5
    speaker.retry()
    assert np.allclose(page.changeMusic.call_args.args[0], [0.8] * 5)


@pytest.mark.parametrize(("failure", "said"), [("full", "no room"), ("denied", "does not let")])
def test_a_browser_that_cannot_keep_a_save_says_so_once_and_keeps_the_last(failure, said):
    store, warnings, file = Store(), [], Path("a/1.save.toml")
    storage = BrowserStorage(store, warnings.append)
    storage.write(file, "Día".encode())
    store.failure = failure
    for _ in range(2):
        with pytest.raises(OfrendaError, match=said):
            storage.write(file, b"later")
    assert (len(warnings), storage.read(file)) == (1, "Día".encode())


def choose(player, text):
    next(item for item in player.menu.items if item.text == text).on_choose()


@pytest.mark.usefixtures("qapp")
def test_a_hidden_game_pauses_and_is_there_after_a_reload_and_its_replay_is_downloaded():
    store, tab, project = Store(), Mock(), open_path(SAMPLE).project

    def load():
        storage = BrowserStorage(store, tab.warn)
        player = Player(TabWindow(tab, storage), storage)
        player.open_game(project, "boards/01_cempasuchil.scene.toml", whole=True)
        return player

    player = load()
    assert "Quit" not in [item.text for item in player.menu.items]
    choose(player, "New game")
    choose(player, "Start playing")
    player.flow.suspend()
    player.flow.suspend()  # with nothing new to save
    choose(player, "Save a replay for a bug report")
    name, replay = tab.download.call_args.args
    assert name in player.menu.text
    assert b'start = "boards/01_cempasuchil.scene.toml"' in replay
    assert [Path(key).name for key in store] == ["000001.save.toml"]

    tab.hasFullScreen.return_value = False
    again = load()
    choose(again, "Settings")
    assert "Full screen" not in [item.text for item in again.menu.items]
    choose(again, "Back")
    choose(again, "Continue")
    assert again.game.run.hash() == player.game.run.hash()


def test_a_slow_first_picture_is_made_in_slices_while_the_level_waits(monkeypatch):
    def paint(canvas):
        while len(built) < 6:
            graphics.checkpoint()
            built.append("a chunk, which takes a second")

    built, progress, clock = [], [], Mock(monotonic=lambda: len(built))
    monkeypatch.setattr("ofrenda.platforms.web.frames.time", clock)
    monkeypatch.setattr("ofrenda.platforms.web.graphics.time", clock)
    graphics, player = WebGraphics(Mock()), Mock(paint=paint, size=Vec2(9, 9))
    frames = Frames(player, graphics)
    for _ in range(7):
        frames.run(0.01)
        progress.append((len(built), player.advance.call_count))
    assert progress == [(1, 1), (2, 1), (3, 1), (4, 1), (5, 1), (6, 1), (6, 2)]


@pytest.mark.parametrize(("is_mac", "key"), [(True, "Shift"), (False, "Ctrl")])
def test_a_spell_has_the_key_that_the_browsers_system_leaves_free(monkeypatch, is_mac, key):
    monkeypatch.setattr(KEY_MAP, "names", KEY_MAP.names)
    for name in ("use_backend", "use_audio"):
        monkeypatch.setattr(game, name, Mock())
    game.WebGame(Mock(), Mock(), Store(), Mock(isMac=lambda: is_mac))
    assert KEY_MAP.key_label("magic") == key
