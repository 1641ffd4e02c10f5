"""The editor on large scenes, beside Debian's Tiled: `python -m tools.benchmarks.editor`. Needs Xvfb and `tiled`."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from xml.etree import ElementTree

import numpy as np

from ofrenda.i18n import choose_language
from ofrenda.kinds.world.nodes.objects import Chest, PlayerStart
from ofrenda.kinds.world.nodes.spawns import EnemySpawn
from ofrenda.kinds.world.nodes.tile_layer import TileLayer
from ofrenda.kinds.world.root import World
from ofrenda.scene.node import Node
from ofrenda.scene.scene import Scene
from ofrenda.scene.scene_file import write_scene
from ofrenda_editor.extensions import load_editor_plugins
from tests.xserver import xvfb

OFRENDA = Path(sys.executable).with_name("ofrenda")
ROUNDS = 15


def write_map(folder, side, objects=0):
    """Ground everywhere, walls on a tenth and decoration on a twentieth."""
    rng, world = np.random.default_rng(1), World.create(size=(side, side))
    for name, low, high, share in (("Ground", 1, 4, 1), ("Walls", 9, 25, 0.1), ("Decoration", 25, 33, 0.05)):
        tiles = rng.integers(low, high, (side, side), np.uint32) * (rng.random((side, side)) < share)
        if name != "Ground":  # nothing may cover the hero or the objects
            tiles[0, 0] = 0
            if objects:
                tiles[::2, ::2] = 0
        world.add(TileLayer.create(name, tilesets=("builtin:pueblo",), tiles=tiles))
    world.add(PlayerStart.create(position=(16.0, 16.0)))
    groups = [world.add(Node.create(f"Zone {n}")) for n in range(10 if objects else 0)]
    for n in range(1, objects + 1):
        at = (n % 100 * 64 + 16.0, n // 100 * 64 + 16.0)
        node = Chest.create(f"Chest {n}", contents=("pan_de_muerto",)) if n % 2 else EnemySpawn.create(f"Spawn {n}")
        groups[n * 10 // (objects + 1)].add(node).position = at
    folder.mkdir()
    (folder / "project.toml").write_text('format = 1\nmain_scene = "map.scene.toml"\n')
    (folder / "map.scene.toml").write_bytes(write_scene(Scene(world, "map.scene.toml")))
    return folder


def shows_grass(screen):
    blue, green, red, _ = screen[250:450:8, 500:700:8].astype(int).T
    return np.mean((green > red + 15) & (green > blue + 5)) > 0.5


def launch(command, display, screen, home):
    """Seconds until the map is on screen; and the most memory that the process has held once it has settled."""
    environment = os.environ | {"DISPLAY": display, "HOME": str(home), "QT_QPA_PLATFORM": "xcb"}
    began = time.perf_counter()
    with subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL) as process:
        while not shows_grass(screen) and time.perf_counter() < began + 30:
            time.sleep(0.005)
        seconds = time.perf_counter() - began
        time.sleep(1.5)
        status = Path(f"/proc/{process.pid}/status").read_text()
        process.kill()
    time.sleep(0.3)
    return seconds, int(status.split("VmHWM:")[1].split()[0]) / 1024


def without_the_scene(file):
    """An exported map carries its whole scene in a property, which would give Tiled the tiles to read twice."""
    tree = ElementTree.parse(file)
    for properties in tree.findall("properties"):
        tree.getroot().remove(properties)
    tree.write(file)


def opening(big, scratch):
    subprocess.run(
        [OFRENDA, "export", big / "map.scene.toml", "-o", scratch / "map.tmx"], check=True, capture_output=True
    )
    without_the_scene(scratch / "map.tmx")
    commands = {"Tiled": ["tiled", scratch / "map.tmx"], "Ofrenda": [OFRENDA, big]}
    with xvfb("1920x1080", "-fbdir", scratch) as environment:
        # Read in place: a screenshot would take the processor from the program that is being timed.
        screen = np.memmap(scratch / "Xvfb_screen0", mode="r")[-1920 * 1080 * 4 :].reshape(1080, 1920, 4)
        display = environment["DISPLAY"]
        runs = [
            {name: launch(command, display, screen, scratch) for name, command in commands.items()}
            for _ in range(ROUNDS + 1)
        ]
    medians = {name: np.median([run[name] for run in runs[1:]], axis=0) for name in commands}
    for name, (seconds, megabytes) in medians.items():
        print(f"{name}: on screen in {seconds:.2f} s, {megabytes:.0f} MB")
    print("Ofrenda / Tiled: {:.2f} × the time, {:.2f} × the memory".format(*medians["Ofrenda"] / medians["Tiled"]))


def report(title, steps):
    """Each step is timed until the window has been repainted."""
    from PySide6.QtWidgets import QApplication

    times = []
    for step in steps:
        began = time.perf_counter()
        step()
        QApplication.processEvents()
        times.append((time.perf_counter() - began) * 1000)
    print("{}: median {:.1f} ms, p95 {:.1f} ms, most {:.1f} ms".format(title, *np.percentile(times, (50, 95, 100))))


def open_editor(folder):
    from PySide6.QtTest import QTest

    from tests.editor.driver import Editor

    editor = Editor()
    editor.window.resize(1920, 1080)
    editor.window.projects.open(folder)
    for dock in (*editor.window.docks.all, *(group[0] for _, group in editor.window.docks.groups)):
        dock.reveal()
        QTest.qWait(50)
    QTest.qWait(3000)
    return editor


def zoom_to(editor, pixels_a_tile):
    editor.page.view.zoom_by(pixels_a_tile / 32 / editor.page.view.zoom)
    editor.page.view.centre_on(editor.level_editor.bounds.center())
    editor.activate()


def measure_panning(editor):
    from PySide6.QtCore import QPointF

    view = editor.page.view
    for pixels in (0.5, 1, 3, 8, 32, 128):
        zoom_to(editor, pixels)
        step = QPointF(9, 4) / view.zoom
        report(f"Pan at {pixels} px a tile", [lambda step=step: view.centre_on(view.middle + step)] * 80)


def measure_strokes(editor):
    from PySide6.QtCore import QEvent
    from PySide6.QtTest import QTest

    zoom_to(editor, 32)
    x, y = editor.level_editor.lattice.cell_at(editor.page.view.middle)
    moves = []
    for row in range(-8, 8):
        cells = [editor.pixel((x + column, y + row)) for column in range(-6, 6)]
        kinds = [
            QEvent.Type.MouseButtonPress,
            *[QEvent.Type.MouseMove] * (len(cells) - 2),
            QEvent.Type.MouseButtonRelease,
        ]
        moves.append([lambda kind=kind, at=at: editor.mouse(kind, at) for kind, at in zip(kinds, cells, strict=True)])

    def with_pauses():
        for stroke in moves:
            yield from stroke
            QTest.qWait(250)  # the checks, the minimap and the recovery file set to work

    report(f"Stroke on {editor.root.size[0]}×{editor.root.size[1]}", with_pauses())


def measure_many_nodes(editor):
    from PySide6.QtCore import QEvent, QPoint, QPointF
    from PySide6.QtWidgets import QLineEdit

    editor.keys("S")
    objects, document = editor.level_editor.node_index.nodes, editor.document

    def drag(start, count):
        editor.mouse(QEvent.Type.MouseButtonPress, start)
        yield from (lambda n=n: editor.mouse(QEvent.Type.MouseMove, start + QPoint(5 * n, 0)) for n in range(count))
        editor.mouse(QEvent.Type.MouseButtonRelease, start)

    report(
        "10,000 nodes, all in view: select one",
        (lambda n=n: editor.drag(QPointF(*objects[n].origin)) for n in range(500, 9000, 400)),
    )
    report("  drag one", drag(editor.pixel(QPointF(*objects[5050].origin)), 60))
    report("  select 1,000 by a box", [lambda: editor.drag(QPointF(-80, 1000), QPointF(6500, 1640))] * 5)
    report(f"  drag those {len(document.selection):,}", drag(editor.pixel(QPointF(*document.selection[50].origin)), 30))
    box = editor.window.docks.scene.content.findChild(QLineEdit)
    typed = [text[:n] for text in ("chest 12", "spawn 7") for n in (*range(1, len(text) + 1), 0)]
    report("  filter, for each key", (lambda text=text: box.setText(text) for text in typed))
    document.select([objects[7000]])
    report("  duplicate one", [lambda: editor.run("node.duplicate")] * 8)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["opening", "tiles", "nodes"])
    parts = parser.parse_args().parts
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        big = write_map(scratch / "big", 1024)
        if "opening" in parts:
            opening(big, scratch)
        os.environ |= {"QT_QPA_PLATFORM": "offscreen", "HOME": name, "OFRENDA_SOUND": "off"}
        from ofrenda.platforms.qt.application import application
        from ofrenda_editor.shell.launch import tune_interpreter
        from ofrenda_editor.widgets.theme import apply_theme

        tune_interpreter()
        choose_language("en")
        apply_theme(application())
        for part, folder, measures in (
            ("tiles", write_map(scratch / "small", 64), [measure_strokes]),
            ("tiles", big, [measure_strokes, measure_panning]),
            ("nodes", write_map(scratch / "crowd", 202, 10_000), [measure_many_nodes]),
        ):
            if part in parts:
                editor = open_editor(folder)
                for measure in measures:
                    measure(editor)
                editor.finish()


if __name__ == "__main__":
    load_editor_plugins()
    main()
