"""A full bubble field with 30 gems in the player at 1920×1080 under Xvfb: frame times, and leaks.

python -m tools.benchmarks.bubbles
"""

import gc
import random
import statistics
import time
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtTest import QTest

from ofrenda.kinds.bubbles.level import Shoot
from ofrenda.platforms.qt.application import application
from ofrenda.rules.rng import Rng
from ofrenda_editor.extensions import load_editor_plugins
from tests.player.support import GameWindow
from tests.support import SCENE, field_text, full_rows, project_of
from tests.xserver import rerun_in_xvfb


def open_player(scene):
    window = GameWindow(project_of(scene), SCENE, seed=1)
    window.resize(1920, 1080)
    window.show()
    QTest.qWait(300)
    window.game.pause()
    return window


def frames(arena):
    window = open_player(field_text(full_rows(16), arena=f"'{arena}'", row_seconds=0, first_gem=3600))
    level, rng, times = window.game.level, Rng(1), []
    for _ in range(30):
        level.rules.gems.spawn(level.field, rng)
    for frame in range(600):
        window.game.presenter.animation.aim(frame / 4 - 75)
        began = time.perf_counter()
        window.game.advance(1 / 60)
        window.repaint()
        times.append(1000 * (time.perf_counter() - began))
    percentiles = statistics.quantiles(times, n=100)
    print(f"{arena}: median {percentiles[49]:.1f} ms a frame, 99th percentile {percentiles[98]:.1f} ms")
    window.close()


def print_memory_use(app, window, when):
    app.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()
    megabytes = int(Path("/proc/self/statm").read_text().split()[1]) / 256
    print(
        f"{when}: {len(window.findChildren(QTimer))} timers, "
        f"{len(window.findChildren(QObject))} Qt objects, {len(gc.get_objects())} Python objects, {megabytes:.1f} MB"
    )


def leak_test(app):
    """One unbroken game: with one colour every shot pops, and the field refills."""
    window, rng = open_player(field_text(full_rows(6), colors=1, gems_to_win=1000, first_gem=0)), random.Random(1)
    for second in range(1, 30 * 60 + 1):
        if second % 4 == 0:
            window.game.presenter.show(window.game.level.tick([Shoot(rng.uniform(-80, 80))]))
        for _ in range(10):
            window.game.advance(0.1)
        window.repaint()
        if second in (60, 30 * 60):
            print_memory_use(
                app, window, f"after {second // 60} min ({window.game.level.outcome}, {window.game.level.gems} gems)"
            )
    for restart in range(1, 101):
        window.play(SCENE)
        QTest.qWait(20)
        if restart in (1, 100):
            print_memory_use(app, window, f"after {restart} restarts")


if __name__ == "__main__":
    rerun_in_xvfb("tools.benchmarks.bubbles", "1920x1080")
    load_editor_plugins()
    app = application()
    frames("ocean")
    frames("space")
    leak_test(app)
