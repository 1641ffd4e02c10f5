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
CASES = {
    "all cells random at first": (".", "roygb", False),
    "dense matches, specials, swaps shown": ("roy", ["r", "o", "y", "r-", "o*", "@"], True),
}


class PaintCounter(QObject):
    """An event filter that counts repaints."""

    count = 0

    def eventFilter(self, watched, event):
        self.count += event.type() == QEvent.Type.Paint
        return False


def measure(app, editor, file, cells, brushes, show_swaps):
    rng = random.Random(1)
    file.write_text(
        board_text("\n".join(" ".join(rng.choices(cells, k=9)) for _ in range(9)), node_text("g", "ScoreGoal"))
    )
    editor.window.projects.open(file)
    editor.action("board.swaps").setChecked(show_swaps)
    paints = PaintCounter()
    editor.page.view.viewport().installEventFilter(paints)
    QTest.qWait(300)
    times = []
    for stroke in range(STROKES):
        x, y = rng.randrange(9), rng.randrange(9)
        editor.brush(rng.choice([brush for brush in brushes if brush != editor.root.grid[y, x]]))
        pixel, painted = editor.pixel((x, y)), paints.count
        began = time.perf_counter()
        editor.mouse(QEvent.Type.MouseButtonPress, pixel)
        while paints.count == painted:
            app.processEvents()
        times.append(1000 * (time.perf_counter() - began))
        editor.mouse(QEvent.Type.MouseButtonRelease, pixel)
        if stroke % 30 == 29:
            editor.document.history.setIndex(0)
    return times


def main():
    app = application()
    apply_theme(app)
    editor = Editor()
    editor.window.resize(1920, 1080)
    for index, (name, case) in enumerate(CASES.items()):
        times = measure(app, editor, Path.home() / f"{index}.scene.toml", *case)
        percentiles = statistics.quantiles(times, n=100)
        print(f"{name}: median {percentiles[49]:.1f} ms, 95th percentile {percentiles[94]:.1f} ms")
    editor.finish()


if __name__ == "__main__":
    rerun_in_xvfb("tools.benchmarks.stroke", "1920x1080")
    load_editor_plugins()
    main()
