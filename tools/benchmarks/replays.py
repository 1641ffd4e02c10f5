"""A 30-minute fight with 20 enemies: what recording adds to a frame, and how fast it is checked, opens and seeks.

python -m tools.benchmarks.replays
"""

import random
import statistics
import tempfile
import time
from pathlib import Path

from PySide6.QtTest import QTest

from ofrenda.game.opening import open_path
from ofrenda.platforms.qt.application import application
from ofrenda.platforms.qt.storage import DiskStorage
from ofrenda.platforms.qt.widgets import ScreenWidget
from ofrenda.player.run_screen import RunScreen
from ofrenda.replay.checking import Replay
from ofrenda.replay.data import ReplayData
from ofrenda.replay.project_copy import with_file_tracking
from ofrenda.replay.recording import FileRecorder
from ofrenda.rules.level import TICKS_PER_SECOND
from ofrenda_editor.extensions import load_editor_plugins
from ofrenda_editor.shell.preferences import Preferences
from ofrenda_editor.shell.window import MainWindow
from tests.game.support import play_randomly
from tests.support import SCENE, node_text, world_text
from tests.xserver import rerun_in_xvfb

TICKS = 30 * 60 * TICKS_PER_SECOND


def write_project(folder):
    """Enemies that cannot be killed and always give chase, and a hero who outlasts them."""
    rows = ("".join("#" if x % 8 == y % 8 == 4 else "." for x in range(64)) for y in range(64))
    nodes = node_text("start", "PlayerStart", position=[1040, 1040])
    nodes += node_text("horde", "EnemySpawn", position=[1040, 800], count=20)
    (folder / "data").mkdir()
    (folder / "project.toml").write_text("format = 1\n")
    (folder / SCENE).write_text(world_text(" ".join(rows), nodes))
    (folder / "data/monsters.toml").write_text("format = 1\n[calaca]\nhealth = 1000000\ndamage = 1\nnotice_radius = 64")
    (folder / "data/heroes.toml").write_text("format = 1\n[xochitl]\nhealth = 1000000")
    return open_path(folder).project


def timed(work):
    began = time.perf_counter()
    return work(), time.perf_counter() - began


def recording(project, folder):
    """The recorder's own time is a tick's, less that of the run within it."""
    recorder = FileRecorder(with_file_tracking(project), ReplayData(SCENE, 1), DiskStorage(), folder)
    spent = {"recorder": 0.0, "run": 0.0}

    def with_timer(name, tick):
        def run(inputs):
            events, seconds = timed(lambda: tick(inputs))
            spent[name] += seconds
            return events

        return run

    recorder.run.tick, recorder.tick = with_timer("run", recorder.run.tick), with_timer("recorder", recorder.tick)
    play_randomly(recorder, TICKS)
    added = 1000 * (spent["recorder"] - spent["run"]) / TICKS
    recorder.close()
    assert (len(recorder.run.level.enemies), recorder.run.entries) == (20, 0)

    screen = RunScreen(
        play_randomly(FileRecorder(with_file_tracking(project), ReplayData(SCENE, 1), DiskStorage(), folder), 600)
    )
    widget = ScreenWidget(screen)
    widget.resize(1920, 1080)
    widget.show()
    QTest.qWait(300)
    frames = [timed(lambda: (screen.step(), widget.repaint()))[1] for _ in range(300)]
    widget.close()
    frame = 1000 * statistics.median(frames)
    print(f"recording: {added:.4f} ms a tick, {100 * added / frame:.2f} % of a {frame:.1f} ms frame at 1920×1080")
    print(f"the replay: {recorder.file.stat().st_size / 1000:.0f} kB, {len(recorder.input_log.inputs)} inputs")
    return recorder.file


def checking(file):
    began = time.process_time()
    result, seconds = timed(lambda: Replay(file).run())
    played, cpu = TICKS / TICKS_PER_SECOND, time.process_time() - began
    assert (result.ok, result.ticks) == (True, TICKS)
    print(f"checking: {seconds:.1f} s, {played / seconds:.0f} times real time ({played / cpu:.0f} by CPU time)")


def wait_until(is_done):
    while not is_done():
        QTest.qWait(1)


def watching(file):
    """In the editor's own window, with no project open and the Replay panel not yet built."""
    window = MainWindow(Preferences())
    window.resize(1600, 1000)
    window.show()
    QTest.qWait(300)
    began = time.perf_counter()
    window.docks.open_in_panel(file)
    panel = window.docks.panels["replay"].content
    view = panel.playback_view
    wait_until(lambda: view.screens)
    view.toggle()
    wait_until(lambda: view.ticks)
    view.now.repaint()
    playing, frames = time.perf_counter(), []
    view.moved.connect(frames.append)
    print(f"from opening it in the panel until it plays: {playing - began:.2f} s")
    wait_until(lambda: not panel.task.is_busy)
    seconds = time.perf_counter() - playing
    print(f"indexing behind it: {seconds:.1f} s, while it plays at {len(frames) / seconds:.0f} frames a second")
    view.pause()
    rng = random.Random(1)
    targets = [*(rng.randrange(TICKS) for _ in range(200)), TICKS - 1]
    times = [1000 * timed(lambda to=to: (view.seek(to), view.now.repaint()))[1] for to in targets]
    print(f"a seek, until it is drawn: median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms")
    window.close()


if __name__ == "__main__":
    rerun_in_xvfb("tools.benchmarks.replays", "1920x1080")
    load_editor_plugins()
    app = application()
    with tempfile.TemporaryDirectory() as scratch:
        replay = recording(write_project(Path(scratch)), Path(scratch) / "replays")
        checking(replay)
        watching(replay)
