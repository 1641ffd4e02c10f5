"""What a run consists of: a tour of every command and tool, and then steps at random."""

import gc
import time

import psutil
from PySide6.QtCore import QObject
from PySide6.QtGui import QPixmapCache
from PySide6.QtWidgets import QApplication

from ofrenda.graphics.image_cache import cached_image
from tools.monkey.monkey import Monkey
from tools.monkey.situations import PANELS, SCENES, arrange, is_arranged

_STEPS_PER_COPY = 250
"""So many random steps are made in one copy of the project."""
_TRIES = 6
_ATTEMPTS = 4
_WEIGHTS = {
    Monkey.fire_any: 26,
    Monkey.use_dock: 16,
    Monkey.use_inspector: 10,
    Monkey.select_nodes: 10,
    Monkey.paint: 10,
    Monkey.stroke: 8,
    Monkey.undo_or_redo: 6,
    Monkey.move_cells: 4,
    Monkey.use_goal_strip: 3,
    Monkey.switch_dock: 3,
    Monkey.press_key: 2,
    Monkey.drop_files: 2,
    Monkey.choose_file: 2,
    Monkey.save: 2,
    Monkey.open_file: 1,
    Monkey.turn_wheel: 1,
    Monkey.wait: 1,
}
_SCENE_INDEPENDENT_COMMANDS = (
    "file.",
    "help.",
    "project.",
    "layout.",
    "editor.quit",
    "scene.new",
    "scene.open",
    "scene.quick_open",
    "scene.import",
    "board.generate",
    "run.project",
)
"""Slow commands that take no notice of the scene: the tour fires them once, and leaves the rest to chance."""


def tour(monkey):
    """Every command that each kind of scene offers, every tool and brush, and then every panel's commands."""
    for situation in SCENES:
        monkey.step(arrange, monkey, situation)
        if situation.scene and not situation.is_trying:
            _use_every_tool(monkey)
        for name in monkey.rng.sample(monkey.commands, len(monkey.commands)):
            if not is_arranged(monkey, situation):
                monkey.step(arrange, monkey, situation)
            if monkey.available_action(name) and not (
                name.startswith(_SCENE_INDEPENDENT_COMMANDS) and monkey.fired[name]
            ):
                monkey.step(monkey.fire, name)
                monkey.end_game()
    monkey.step(monkey.start_over)
    for attempt in range(_ATTEMPTS):
        for situation in PANELS:
            for name in monkey.commands:
                if name.startswith(situation.commands) and not monkey.fired[name]:
                    if attempt:  # an earlier command may have deleted or broken what this one needs
                        monkey.step(monkey.start_over)
                    _fire_in_panel(monkey, situation, name)


def _use_every_tool(monkey):
    toolbox = monkey.page.toolbox
    for tool in sorted(toolbox.tools):
        monkey.step(monkey.paint, tool)

    def use_every_brush():
        for brush in toolbox.brushes:
            monkey.paint("pencil", brush)

    monkey.step(use_every_brush)
    monkey.step(monkey.move_cells)
    monkey.step(monkey.use_goal_strip)


def _fire_in_panel(monkey, situation, name):
    """Click about in the panel until it offers the command."""
    monkey.step(arrange, monkey, situation)
    dock = next(dock for dock in monkey.window.docks.all if dock.objectName() == situation.dock)
    for _ in range(_TRIES):
        if monkey.available_action(name):
            monkey.step(monkey.fire, name)
            return
        monkey.select_row(dock)
        monkey.settle()


def random_steps(monkey, steps):
    started, first = time.monotonic(), monkey.steps
    for done in range(steps):
        if done % _STEPS_PER_COPY == 0:
            monkey.step(monkey.start_over)
            _print_usage(monkey, (monkey.steps - first) / (time.monotonic() - started))
        elif done % 20 == 1:
            monkey.step(arrange, monkey, monkey.rng.choice(monkey.rng.choice((SCENES, PANELS))))
        else:
            (move,) = monkey.rng.choices(list(_WEIGHTS), list(_WEIGHTS.values()))
            monkey.step(move, monkey)
        if done % 20 == 0:  # a game that is left running takes a whole core
            monkey.end_game()


def _print_usage(monkey, speed):
    """In a fresh copy of the project, and with no cached images, so that the lines can be compared."""
    cached_image.clear()
    QPixmapCache.clear()
    gc.collect()
    heap = psutil.heap_info()  # resident memory keeps its highest level, where this also falls
    print(
        f"step {monkey.steps:6}  {psutil.Process().memory_info().rss / 2**20:4.0f} MB resident"
        f"  {(heap.heap_used + heap.mmap_used) / 2**20:4.0f} MB of heap"
        f"  {len(QApplication.allWidgets()):5} widgets  {len(monkey.window.findChildren(QObject)):5} QObjects"
        f"  {len(gc.get_objects()):7} Python objects  {speed:4.1f} steps/s",
        flush=True,
    )
