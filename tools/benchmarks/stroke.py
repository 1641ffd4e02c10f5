"""Milliseconds from a pointer event to the repainted overlay, on a 9×9 board in the whole editor, under Xvfb.

python -m tools.benchmarks.stroke
"""

import random
import statistics
import time
from pathlib import Path

from PySide6.QtCore import QEvent, QObject
from PySide6.QtTest import QTest

from ofrenda.platforms.qt.application import application
from ofrenda_editor.extensions import load_editor_plugins
from ofrenda_editor.widgets.theme import apply_theme
from tests.editor.driver import Editor
from tests.support import board_text, node_text
from tests.xserver import rerun_in_xvfb

STROKES = 600
DENSE_BRUSHES = ["r", "o", "y", "r-", "o*", "@"]
LAYERED_BRUSHES = [*DENSE_BRUSHES, "BlockerLayer:2", "UnderlayLayer:1", "UnderlayLayer:2"]
LAYERS = {
    "BlockerLayer": ["1", "s2", *"." * 14],
    "LockLayer": ["x", *"." * 9],
    "UnderlayLayer": "12.",
    "WallLayer": ["r", "b", *"." * 14],
}
"""The tokens that each layer's cells are drawn from."""
CASES = {
    "all cells random at first": (".", "roygb", False, {}),
    "dense matches, specials, swaps shown": ("roy", DENSE_BRUSHES, True, {}),
    "the same, with blockers, locks, underlay and walls": ("roy", LAYERED_BRUSHES, True, LAYERS),
}


class PaintCounter(QObject):
    """An event filter that counts repaints."""

    count = 0

    def eventFilter(self, watched, event):
        self.count += event.type() == QEvent.Type.Paint
        return False


def random_grid(rng, tokens):
    return "\n".join(" ".join(rng.choices(tokens, k=9)) for _ in range(9))


def measure(app, editor, file, cells, brushes, show_swaps, layers):
    """Each stroke's time by the clock, and the processor time of the window's thread, which a busy machine spares."""
    rng = random.Random(1)
    pieces, nodes = random_grid(rng, cells), node_text("g", "ScoreGoal")
    for layer, tokens in layers.items():
        nodes += f"{node_text(layer, layer)}grid = '''\n{random_grid(rng, tokens)}\n'''\n"
    file.write_text(board_text(pieces, nodes))
    editor.window.projects.open(file)
    editor.action("board.swaps").setChecked(show_swaps)
    paints = PaintCounter()
    editor.page.view.viewport().installEventFilter(paints)
    QTest.qWait(300)
    times, processor_times = [], []
    for stroke in range(STROKES):
        x, y = rng.randrange(9), rng.randrange(9)
        editor.brush(rng.choice([brush for brush in brushes if brush != editor.root.grid[y, x]]))
        pixel, painted = editor.pixel((x, y)), paints.count
        began, used = time.perf_counter(), time.thread_time()
        editor.mouse(QEvent.Type.MouseButtonPress, pixel)
        while paints.count == painted:
            app.processEvents()
        times.append(1000 * (time.perf_counter() - began))
        processor_times.append(1000 * (time.thread_time() - used))
        editor.mouse(QEvent.Type.MouseButtonRelease, pixel)
        if stroke % 30 == 29:
            editor.document.history.setIndex(0)
    return times, processor_times


def summary(times):
    percentiles = statistics.quantiles(times, n=100)
    return f"median {percentiles[49]:.1f} ms, 95th percentile {percentiles[94]:.1f} ms"


def main():
    app = application()
    apply_theme(app)
    editor = Editor()
    editor.window.resize(1920, 1080)
    editor.run("panel.hide")  # so that the board is as large as it gets
    for index, (name, case) in enumerate(CASES.items()):
        times, processor_times = measure(app, editor, Path.home() / f"{index}.scene.toml", *case)
        print(f"{name}: {summary(times)}; processor time: {summary(processor_times)}")
    editor.finish()


if __name__ == "__main__":
    rerun_in_xvfb("tools.benchmarks.stroke", "1920x1080")
    load_editor_plugins()
    main()
