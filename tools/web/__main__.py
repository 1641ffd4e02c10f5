"""Exports the sample for the web, and uses it in Chromium as a player would: `python -m tools.web`.

It needs the network once, and a minute or two, which is why it is not among the tests.
"""

import io
import json
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from PIL import Image

from ofrenda.extensions import register_builtins
from ofrenda.scene.images import drawable_svg
from ofrenda.theme.library import PICTURES, builtin_svg
from ofrenda_editor.exchange.web.bytecode import zipped
from tests.support import SAMPLE
from tools.web.browser import PHONE, Tab, chromium, export, served
from tools.web.project import NAME, SPANISH_NAME, TEAL, make_project, with_example_plugin

MOST_FILES = 1000
"""The limit of itch.io."""
MOST_DIFFERING = 0.005
HIDE = """() => {
  Object.defineProperty(document, "hidden", { value: true, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
  delete document.hidden;
}"""
FILL_STORAGE = """() => {
  for (let size = 1 << 22, key = 0; size; size >>= 1) {
    try { for (;;) localStorage.setItem(`${key++}`, "x".repeat(size)); } catch {}
  }
}"""
PLUG_IN_A_PAD = """() => {
  window.pad = { connected: true, axes: [0, 0], buttons: Array.from({ length: 16 }, () => ({ pressed: false })) };
  navigator.getGamepads = () => [null, pad];
  dispatchEvent(new Event("gamepadconnected"));
}"""


def check_title(tab):
    assert (tab.page.title(), tab.items()) == (NAME, ["New game", "Levels", "Settings"])
    assert tab.page.evaluate("[document.images.length, document.getElementById('screen').width]") == [1, 780]
    x, y = tab.ask("player.stack.menu_screen.layout.logo.center")
    assert screen_of(tab).getpixel((2 * x, 2 * y)) == TEAL
    assert tab.ask("'ofrenda_pinata' in __import__('sys').modules")
    assert tab.page.evaluate("[...document.fonts].map((face) => face.status)") == ["loaded"]
    tab.page.wait_for_function("ofrenda.speaker.music?.isPlaying")


def screen_of(tab):
    return Image.open(io.BytesIO(tab.screenshot())).convert("RGB")


def tap_in_scene(tab, point):
    tab.tap(*tab.ask(f"player.game.camera().map({point})"))


def move(tab):
    """Tap one piece and then its neighbour, as the hint would have it."""
    tab.run("swap = best_swap(player.game.level.engine); before = player.game.level.hash()")
    tap_in_scene(tab, "centre(swap[0])")
    tap_in_scene(tab, "centre(swap[1])")
    tab.until("player.game.level.hash() != before and player.game.presenter.is_settled")
    assert tab.ask("[*player.game.recorder.input_log.inputs.values()][-1][0].verb") == "swap"


def play_a_board(tab):
    imports = "from ofrenda.kinds.board.view.guidance import best_swap; from ofrenda.kinds.board.view.pieces import *"
    tab.run(imports)
    tab.run("import secrets; secrets.randbits = lambda bits: 1")  # the same deal each time, which no four moves win
    tab.choose("New game")
    assert tab.ask("[len(player.menu.goals) > 0, player.game.recorder.ticks]") == [True, 0]
    tab.choose("Start playing")
    tab.until("player.game and player.game.presenter.is_settled")
    move(tab)
    move(tab)
    tab.page.wait_for_function("ofrenda.speaker.context.state === 'running' && ofrenda.speaker.music?.isPlaying")

    tab.page.evaluate(HIDE)
    assert tab.ask("[player.menu.heading, player.game.is_running]") == ["Paused", False]
    assert not tab.page.evaluate("ofrenda.speaker.music.isPlaying")
    tab.choose("Continue")
    move(tab)
    left = tab.ask("player.game.run.hash()")
    tab.start().run(imports)
    tab.choose("Continue")
    tab.until("player.menu and player.menu.goals")
    tab.choose("Continue")
    tab.until("player.game and player.game.presenter.is_settled")
    assert tab.ask("player.game.run.hash()") == left
    move(tab)


def download_a_replay(tab, project, env):
    tab.page.keyboard.press("F2")
    tab.page.wait_for_function("document.activeElement.id === 'typing'")
    tab.page.keyboard.type("Aquí 1")
    tab.page.keyboard.press("Enter")
    tab.page.keyboard.press("Escape")
    with tab.page.expect_download() as download:
        tab.choose("Save a replay for a bug report")
    download.value.save_as(file := project.parent / download.value.suggested_filename)
    assert "Aquí 1" in file.read_text("utf-8")
    assert [report["hash"] for report in replay(file, "--project", project, env=env)] == [
        tab.ask("player.game.run.hash()")
    ]
    tab.choose("Back")


def replay(*arguments, env=None):
    printed = subprocess.check_output([sys.executable, "-m", "ofrenda", "replay", "--json", *arguments], env=env)
    return [json.loads(line) for line in printed.splitlines()]


def use_a_gamepad(tab):
    tab.page.evaluate(PLUG_IN_A_PAD)
    for is_pressed, expected in ((True, "not player.menu"), (False, "True"), (True, "player.menu")):
        tab.page.evaluate("pressed => { pad.buttons[9].pressed = pressed }", is_pressed)  # Start
        tab.wait_for_a_frame()
        tab.until(expected)
    tab.page.evaluate("pad.connected = false")


def run_out_of_room(tab):
    tab.page.evaluate(FILL_STORAGE)
    tab.choose("Save")
    tab.until("player.menu.heading == 'The game was not saved' and 'no room' in player.menu.text")
    tab.page.click("#warning")
    tab.page.evaluate("Object.keys(localStorage).filter((key) => +key >= 0).forEach((key) => delete localStorage[key])")
    tab.choose("Back")


def keep_settings(tab):
    tab.choose("Settings")
    tab.choose("Full screen")
    tab.page.wait_for_function("document.fullscreenElement")
    tab.choose("Full screen")
    tab.page.wait_for_function("!document.fullscreenElement")
    tab.choose("Language")
    tab.start()
    assert (tab.page.title(), tab.items()[0]) == (SPANISH_NAME, "Continuar")


def compare_replays(tab):
    files = {file.relative_to(SAMPLE).as_posix(): file.read_bytes() for file in SAMPLE.rglob("*") if file.is_file()}
    tab.run(f"""
        import io, zipfile
        from pathlib import Path
        from ofrenda.replay.checking import Replay
        zipfile.ZipFile(io.BytesIO(bytes.fromhex("{zipped(files).hex()}"))).extractall("sample")
    """)
    reports = replay(SAMPLE / "replays")
    assert len(reports) == len(list(SAMPLE.glob("replays/*"))) > 0
    for report in reports:
        tab.run(f"result = Replay(Path('sample/replays/{Path(report['file']).name}')).run()")
        there = tab.ask("[result.ok, result.final_run.hash(), result.events]")
        assert there == [True, report["hash"], report["events"]], report["file"]


def compare_drawings(tab):
    register_builtins()
    drawings = {name: builtin_svg(name) for name in PICTURES}
    drawings |= {file.name: drawable_svg(file.read_bytes()) for file in SAMPLE.glob("art/*.svg")}
    script = Path(__file__).with_name("compare_drawings.js").read_text()
    shares = {name: tab.page.evaluate(script, data.decode()) for name, data in drawings.items()}
    assert not (wrong := {name: share for name, share in shares.items() if share > MOST_DIFFERING}), wrong
    tab.run("art = player.stack.art")
    tab.until("art.image('masked', 10, '#c80000').pixels()[5, [2, 7]].tolist() == [0xFFC80000, 0]")


def open_level(tab, name):
    if not tab.ask("bool(player.menu)"):
        tab.page.keyboard.press("Escape")
    tab.choose("Niveles")
    tab.choose_row(tab.ask(f"player.flow.session.loose_levels.index('{name}.scene.toml')"))
    tab.until(f"player.game and player.game.run.scene == '{name}.scene.toml'")
    if tab.ask("bool(player.menu)"):
        tab.choose("Empezar a jugar")
    tab.until("player.game.recorder.ticks > 10")
    assert len(screen_of(tab).getcolors(1 << 24)) > 5000


def visit_the_other_kinds(tab):
    tab.run("inputs = lambda: {str(each) for tick in player.game.recorder.input_log.inputs.values() for each in tick}")
    open_level(tab, "bubbles/02_estrellas")
    tab.tap(150, 400)
    tab.until("any(each.startswith('shoot') for each in inputs())")
    open_level(tab, "camino")
    open_level(tab, "worlds/panteon")


def use_two_fingers(tab):
    """One on the stick, and one on a button."""
    tab.until("not player.game.presenter.shows_menu and player.game.input.touch.places")
    (x, y), button = tab.ask("[player.game.input.touch.stick_home, player.game.input.touch.places['attack'].center]")
    fingers = [{"id": 0, "x": x + 40, "y": y}, {"id": 1, "x": button[0], "y": button[1]}]
    screen = tab.context.new_cdp_session(tab.page)
    screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": fingers})
    tab.until("{'press right', 'press attack'} <= inputs()")
    screen.send("Input.dispatchTouchEvent", {"type": "touchCancel", "touchPoints": []})
    tab.until("{'release right', 'release attack'} <= inputs()")


def meet_a_fault(tab):
    tab.run("player.game.presenter.advance = None")
    tab.page.wait_for_function("ofrenda.status.hasFailed")
    assert "se ha detenido" in tab.failure()
    with tab.page.expect_download() as download:
        tab.page.click("#buttons button:last-child")
    assert b'start = "worlds/panteon.scene.toml"' in Path(download.value.path()).read_bytes()


def fail_plainly(browser, files, folder):
    with served(files) as url, closing(Tab(browser, url, script="delete window.WebAssembly", locale="es-MX")) as tab:
        assert "Este navegador no puede" in tab.load()
        assert SPANISH_NAME in tab.failure()
    without = {path: data for path, data in files.items() if not path.endswith("library.bin")}
    with served(without) as url, closing(Tab(browser, url)) as tab:
        assert "could not be downloaded" in tab.load()
        assert NAME in tab.failure()
    for path, data in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data)
    with closing(Tab(browser, (folder / "index.html").as_uri())) as tab:
        assert "from a file" in tab.load()


def step(check, *arguments):
    began = time.perf_counter()
    result = check(*arguments)
    print(f"{check.__name__}: {time.perf_counter() - began:.0f} s", flush=True)
    return result


def main(folder):
    project, env = make_project(folder), with_example_plugin(folder)
    files = step(export, project, folder / "game.zip", env)
    assert "index.html" in files
    assert len(files) <= MOST_FILES
    with chromium() as browser:
        with served(files) as url, closing(Tab(browser, url, PHONE)) as tab:
            step(tab.start)
            step(check_title, tab)
            step(play_a_board, tab)
            step(download_a_replay, tab, project, env)
            for check in (use_a_gamepad, run_out_of_room, keep_settings, compare_replays, compare_drawings):
                step(check, tab)
            for check in (visit_the_other_kinds, use_two_fingers, meet_a_fault):
                step(check, tab)
            assert not tab.problems, tab.problems
        step(fail_plainly, browser, files, folder / "unzipped")
    print("The game works on the web.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
