"""Worlds: a crowded frame at 1920×1080 under Xvfb, the cost of a tick, and the progression proof.

python -m tools.benchmarks.worlds
"""

import random
import statistics
import time

from PySide6.QtTest import QTest

from ofrenda.game.opening import load_level
from ofrenda.kinds.world.model.events import EnemyDied
from ofrenda.platforms.qt.application import application
from ofrenda.rules.actions import Press, Release
from ofrenda.scene.project import Project
from ofrenda.scene.storage import Overlay
from ofrenda_editor.extensions import load_editor_plugins
from ofrenda_editor.kinds.world.proof import floor
from ofrenda_editor.kinds.world.proof.prover import Prover
from tests.player.support import GameWindow
from tests.support import SCENE, project_of, start
from tests.world.support import at, chest, game, node, scene, spawn
from tests.xserver import rerun_in_xvfb

TABLES = {"heroes": "[xochitl]\nhealth = 1000000", "monsters": "[calaca]\nnotice_radius = 60\ndamage = 0"}
MIXED = (
    *("calaca", "alacran_errante", "guardia_de_ronda", "calaca_flechadora", "torito_bravo"),
    *("idolo_de_piedra", "calaca_flechadora", "guardia_de_ronda", "torito_bravo", "idolo_de_piedra"),
)
MIXED_TABLES = TABLES | {
    "monsters": "".join(f"[{id}]\nnotice_radius = 60\ndamage = 0\ncooldown = 0.25\n" for id in dict.fromkeys(MIXED)),
    "projectiles": "[arrow]\nspeed = 6",
}
PARTICLES_A_DEATH, SECONDS_A_PARTICLE = 19, 0.89


def pillars(side):
    return " ".join("".join("#" if x % 6 == y % 6 == 2 else "." for x in range(side)) for y in range(side))


def arena(side, enemies, *more, monsters=("calaca",)):
    def pack(n):
        place, monster = at(22 + n % 5 * 4, 24 + n // 5 * 4), monsters[n % len(monsters)]
        path = {"path": "path"} if monster == "guardia_de_ronda" else {}
        return spawn(place, f"s{n}", monster=monster, count=enemies // 20, size=[128, 128], **path)

    path = node("path", "Path", at(24, 25), points=[[384, 0], [384, 320], [0, 320]], loop=True)
    return scene(pillars(side), at(30, 30), *map(pack, range(20)), path, *more)


def circling(tick):
    ways = ("right", "down", "left", "up")
    return [Release(ways[tick // 60 % 4 - 1]), Press(ways[tick // 60 % 4])] if tick % 60 == 0 else []


def frames(title, monsters, tables, particles=1000):
    def layer(id, tiles):
        rows = "\n".join(" ".join(rng.choices(tiles, k=128)) for _ in range(128))
        return node(id, "TileLayer", tilesets=["builtin:pueblo"]) + f"tiles = '''\n{rows}\n'''\n"

    rng = random.Random(1)
    layers = layer("ground", ["1", "2", "3", "4"]), layer("flowers", ["0"] * 4 + ["26", "27"])
    window = GameWindow(project_of(arena(128, 500, *layers, monsters=monsters), **tables), SCENE, seed=1)
    window.resize(1920, 1080)
    window.show()
    QTest.qWait(300)
    screen, wall, cpu, flying = window.game, [], [], []
    screen.pause()
    for frame in range(660):
        began, used = time.perf_counter(), time.process_time()
        x, y = screen.level.player.position
        screen.presenter.inputs += circling(frame)
        if particles and frame % 3 == 0:  # staged deaths keep the particles in the air, while every enemy lives on
            deaths = round(particles / PARTICLES_A_DEATH / SECONDS_A_PARTICLE / 20 + 0.5)
            screen.presenter.show(
                [
                    EnemyDied("calaca", 0, (x + rng.uniform(-280, 280), y + rng.uniform(-150, 150)))
                    for _ in range(deaths)
                ]
            )
        screen.step()
        window.repaint()
        wall.append(1000 * (time.perf_counter() - began))
        cpu.append(1000 * (time.process_time() - used))
        flying.append(len(screen.level.enemy_manager.projectiles))
    crowd = f"{len(screen.level.enemies)} {title}, {statistics.median(flying[60:]):.0f} projectiles"
    crowd += f", {particles} staged particles"
    for name, times in (("elapsed", wall), ("CPU", cpu)):
        percentiles = statistics.quantiles(times[60:], n=100)
        print(f"{crowd}, {name}: median {percentiles[49]:.1f} ms a frame, 99th percentile {percentiles[98]:.1f} ms")
    window.close()


def tick_cost(side, enemies):
    level, ticks = start(arena(side, enemies), **TABLES), 240
    began = time.process_time()
    for tick in range(ticks):
        level.tick(circling(tick))
    spent = (time.process_time() - began) / ticks
    print(f"{side}×{side}, {enemies} enemies: {spent * 1000:.2f} ms a tick, {spent * 1e6 / enemies:.1f} µs an enemy")


def forest_cost(enemies):
    """Chasers among trees that block only their trunks."""
    rng = random.Random(1)
    rows = "\n".join(" ".join(rng.choices(["0", "0", "0", "19", "19h"], k=64)) for _ in range(64))
    trees = node("trees", "TileLayer", tilesets=["trees.tileset.toml"]) + f"tiles = '''\n{rows}\n'''\n"
    tileset = b'format = 1\nimage = "builtin:pueblo"\nsize = [8, 4]\n[tiles.19]\ncollision = [[11, 22, 10, 8]]\n'
    project = Project(Overlay(project_of(arena(64, enemies, trees), **TABLES).files, {"trees.tileset.toml": tileset}))
    level, times = load_level(project, SCENE).start(project, 0), []
    for tick in range(480):
        began = time.process_time()
        level.tick(circling(tick))
        times.append(1000 * (time.process_time() - began))
    usual, worst = statistics.median(times), statistics.quantiles(times, n=100)[98]
    print(f"{enemies} enemies among collision shapes: median {usual:.2f} ms a tick, 99th percentile {worst:.1f} ms")


def dungeon(side, room, off_grid):
    """Square rooms, strewn with rubble, each with a chest, and with a gate in each doorway."""
    rng, keys, nodes = random.Random(1), ["", "", "llave_plata", "llave_oro", "llave_diamante"], []

    def is_wall(x, y):
        return 4 not in (x % room, y % room) and (0 in (x % room, y % room) or rng.random() < 0.15)

    for x in range(0, side, room):
        for y in range(0, side, room):
            place = [n + rng.randint(-off_grid, off_grid) for n in at(x + 5, y + 5)]
            nodes.append(chest(place, f"c{x}_{y}", key=rng.choice(keys), contents=[rng.choice(keys[2:])]))
            nodes += [
                node(f"g{i}_{j}", "Gate", at(i, j), requires=rng.choice(keys)) for i, j in ((x, y + 4), (x + 4, y))
            ]
    walls = " ".join("".join(".#"[is_wall(x, y)] for x in range(side)) for y in range(side))
    return scene(walls, at(4, 4), *nodes, items=["llave_plata"]), len(nodes)


def proof(side, room, off_grid):
    text, count = dungeon(side, room, off_grid)
    project = game(text)
    loaded = {SCENE: project.load_scene(SCENE)}
    floor._cut_tile.cache_clear()
    began = time.process_time()
    found = Prover(project).prove(loaded)
    spent, where = time.process_time() - began, "chests off the grid" if off_grid else "on the grid"
    print(f"proof of {side}×{side} with {count} things, {where}: {spent:.2f} s, {found.orders[SCENE].max()} stages")


if __name__ == "__main__":
    rerun_in_xvfb("tools.benchmarks.worlds", "1920x1080")
    load_editor_plugins()
    app = application()
    frames("chasers", ["calaca"], TABLES)
    for particles in (0, 1000):
        frames("enemies of mixed behaviours", MIXED, MIXED_TABLES, particles)
    for side in (64, 256, 2048):
        tick_cost(side, 500)
    for enemies in (20, 1000, 2500, 5000):
        tick_cost(256, enemies)
    forest_cost(500)
    for room in (16, 8):
        proof(256, room, 0)
        proof(256, room, 12)
