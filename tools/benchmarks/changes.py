"""What a small change costs in a large project: `python -m tools.benchmarks.changes`."""

import argparse
import gc
import os
import tempfile
import time
from pathlib import Path

import numpy as np
import psutil

from ofrenda.audio.files import to_wav
from ofrenda.audio.synth import RATE
from ofrenda.i18n import choose_language
from ofrenda_editor.extensions import load_editor_plugins
from tests.support import board_text, node_text, world_text

BOARDS, TABS, TRACKS, TRACK_MINUTES = 2000, 30, 10, 3
ROUNDS, JUMP, SAVES = 9, 10, 200
_QUIET_SECONDS = 0.4
"""Longer than any pause that the editor makes before it follows a change."""


def board_path(number):
    return f"boards/{number // 100:02}/level_{number}.scene.toml"


def write_project(folder):
    """A campaign with a stop for every board, a world, and music that the theme names."""
    grid = "\n".join([" ".join("." * 9)] * 9)
    files = {board_path(n): board_text(grid, node_text("goal", "ScoreGoal"), moves=20 + n % 9) for n in range(BOARDS)}
    stops = (
        node_text(f"stop{n}", "LevelStop", level=board_path(n), position=[100 + n % 50 * 120, 100 + n // 50 * 120])
        for n in range(BOARDS)
    )
    files["campaign.scene.toml"] = 'format = 1\ntype = "Campaign"\nsize = [156, 126]\n' + "\n".join(stops)
    files["world.scene.toml"] = world_text(" ".join(["." * 32] * 32), node_text("s", "PlayerStart", position=[16, 16]))
    files["project.toml"] = 'format = 1\nname = "Large"\nmain_scene = "campaign.scene.toml"\n'
    files["data/theme.toml"] = "format = 1\n" + "".join(f'[m{n}]\nfile = "../music/{n}.wav"\n' for n in range(TRACKS))
    track = to_wav(np.sin(np.arange(TRACK_MINUTES * 60 * RATE, dtype=np.float32) / 20))
    files |= {f"music/{n}.wav": track for n in range(TRACKS)}
    for path, contents in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(contents if isinstance(contents, bytes) else contents.encode())
    return folder


class Benchmark:
    """The editor with a large project open, and the steps that are timed in it."""

    def __init__(self, folder):
        from ofrenda_editor.kinds.world.live_proof import LiveProof
        from tests.editor.driver import Editor

        self.editor = Editor()
        self.editor.window.resize(1920, 1080)
        self.editor.window.projects.open(folder)
        self.tabs, self.docks = self.editor.window.tabs, self.editor.window.docks
        self.workspace = self.tabs.workspace
        self._proof = LiveProof.of(self.workspace)
        for path in ["world.scene.toml", *map(board_path, range(TABS - 2))]:
            self.tabs.open_scene(path)
        self.follow(lambda: None)

    def follow(self, step, quiet=_QUIET_SECONDS):
        """The wall and processor seconds of `step`, and of each turn of the event loop until all is quiet."""
        from PySide6.QtCore import QEvent
        from PySide6.QtWidgets import QApplication

        turns, until = [], None
        while until is None or time.perf_counter() < until:
            began = time.perf_counter(), time.thread_time()
            if until is None:
                step()
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            turns.append((time.perf_counter() - began[0], time.thread_time() - began[1]))
            if self.workspace.checks.is_busy or self.docks.problem_list.is_busy or until is None:
                until = time.perf_counter() + quiet
                continue
            if self._proof.is_busy:
                until = max(until, time.perf_counter() + 0.05)
            time.sleep(0.01)
        return np.array(turns)

    def report(self, title, step, prepare=lambda n: None):
        rows = []
        for n in range(ROUNDS):
            self.follow(lambda n=n: prepare(n))
            before = background_seconds()
            turns = self.follow(lambda n=n: step(n))
            rows.append((*turns.max(axis=0), *turns.sum(axis=0), background_seconds() - before))
        (wall, cpu, all_wall, all_cpu, background), worst = np.median(rows, axis=0) * 1000, np.max(rows, axis=0) * 1000
        print(
            f"{title}: longest block {wall:.0f} ms (CPU {cpu:.0f}; worst {worst[0]:.0f}, CPU {worst[1]:.0f}); "
            f"in all {all_wall:.0f} ms (CPU {all_cpu:.0f}); elsewhere {background:.0f} ms",
            flush=True,
        )

    def paint(self, n):
        x, y = n % 9, n // 9 % 9
        self.editor.brush("g" if self.editor.root.grid[y, x] == "r" else "r")
        self.editor.drag((x, y))

    def rename(self, n):
        self.workspace.edits.change_settings("Name", name=f"Game {time.time_ns()}")

    def set_volume(self, n):
        text = self.workspace.folder.read("data/theme.toml").partition(b"volume")[0]
        self.workspace.edits.rewrite("data/theme.toml", text + b"volume = %d\n" % n, "Volume")

    def jump(self, history, steps):
        """By a click in the History dock."""
        from PySide6.QtCore import Qt
        from PySide6.QtTest import QTest
        from PySide6.QtWidgets import QUndoView

        view = next(view for view in self.docks.history.content.findChildren(QUndoView) if view.stack() is history)
        index = view.model().index(history.index() + steps, 0)
        view.scrollTo(index)
        QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=view.visualRect(index).center())
        assert history.index() == index.row()


def background_seconds():
    """Processor time spent by other threads and by other processes."""
    children = sum(sum(child.cpu_times()[:2]) for child in psutil.Process().children())
    return time.process_time() - time.thread_time() + children


def megabytes():
    """Resident in the editor, and in its other processes."""
    gc.collect()
    editor = psutil.Process()
    return editor.memory_info().rss / 2**20, sum(child.memory_info().rss for child in editor.children()) / 2**20


def steps(bench):
    editor = bench.editor
    bench.report("Save a board", lambda n: editor.run("scene.save"), bench.paint)
    bench.report("Undo a stroke", lambda n: editor.run("edit.undo"), bench.paint)
    bench.report("Change a setting", bench.rename)
    bench.report("Undo a setting", lambda n: editor.run("edit.undo"), bench.rename)
    bench.report("Change a volume in the theme", bench.set_volume)
    bench.report("Show a tab that missed those", lambda n: bench.tabs.open_scene(board_path(n)))
    bench.report("Select a node", lambda n: editor.document.select([[*editor.root.walk()][1 - n % 2]]))
    bench.docks.history.reveal()
    for n in range(JUMP):
        bench.rename(n)
        bench.paint(n)
    for title, history in (("settings", bench.workspace.history), ("strokes", editor.document.history)):
        bench.report(f"Jump {JUMP} {title} in History", lambda n, h=history: bench.jump(h, JUMP if n % 2 else -JUMP))
    bench.docks.inspector.reveal()


def campaign(bench):
    from ofrenda_editor.document import edits

    editor = bench.editor
    bench.follow(lambda: bench.tabs.open_scene("campaign.scene.toml"))
    stops = editor.root.stops
    bench.report("Select a stop on the campaign", lambda n: editor.document.select([stops[n * 200]]))
    for title, stop in (("a stop", stops[1025]), ("the stop that ends a row", stops[1049])):

        def move(n, stop=stop):
            editor.document.select([stop])
            edits.change(editor.document, [stop.moved_by(0, -20 if n % 2 else 20)], "Move")

        bench.report(f"Move {title}", move)
        bench.report(f"Undo moving {title}", lambda n: editor.run("edit.undo"), move)
    bench.report("Change a setting, with the campaign in front", bench.rename)


def memory(bench):
    bench.tabs.open_scene(board_path(0))
    for n in range(SAVES + 1):
        bench.paint(n)
        bench.editor.run("scene.save")
        bench.follow(bench.workspace.refresh, quiet=0.2)
        if n % 50 == 0:
            (own, others), objects = megabytes(), len(gc.get_objects())
            print(f"After {n} saves: {own:.1f} MB, {objects:,} objects; {others:.1f} MB elsewhere", flush=True)


def main():
    parts = {part.__name__: part for part in (steps, campaign, memory)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts))
    chosen = parser.parse_args().parts
    with tempfile.TemporaryDirectory() as name:
        os.environ |= {"QT_QPA_PLATFORM": "offscreen", "HOME": name, "OFRENDA_SOUND": "off"}
        from ofrenda.platforms.qt.application import application
        from ofrenda_editor.shell.launch import tune_interpreter
        from ofrenda_editor.widgets.theme import apply_theme

        tune_interpreter()
        choose_language("en")
        apply_theme(application())
        bench = Benchmark(write_project(Path(name) / "large"))
        for part in chosen:
            parts[part](bench)
        bench.editor.finish()


if __name__ == "__main__":
    load_editor_plugins()
    main()
