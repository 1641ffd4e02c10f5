"""A small game with every kind of scene change, and players for it."""

import random

from ofrenda.game.input_log import InputLog, action_types
from ofrenda.game.opening import open_path
from ofrenda.game.run import Leave, Retry
from ofrenda.kinds.board.rules.inputs import Swap
from ofrenda.kinds.bubbles.level import Shoot
from ofrenda.replay.data import ReplayData
from ofrenda.replay.project_copy import with_file_tracking
from ofrenda.replay.recording import Recorder
from ofrenda.rules.actions import Press, Release
from tests.support import ONE_SWAP, board_text, field_text, full_rows, node_text, world_text

VILLAGE, CRYPT, ALTAR, BOARD, FIELD = (f"{name}.scene.toml" for name in ("village", "crypt", "altar", "board", "field"))


def _with_id(id, text):
    return text.replace("format = 1\n", f'format = 1\nid = "{id}"\n', 1)


FILES = {
    "project.toml": f'format = 1\nid = "project-trip0001"\nname = "Trip"\nversion = "2.1"\nmain_scene = "{VILLAGE}"\n',
    VILLAGE: _with_id(
        "world-village1",
        world_text(
            "........ ........",
            node_text("start", "PlayerStart", position=[16, 16])
            + node_text("altar", "Altar", position=[16, 48], to=ALTAR, reward=["llave_plata"])
            + node_text("chest", "Chest", position=[112, 48], key="llave_plata", contents=["exp_ranuras_1"])
            + node_text("door", "Exit", position=[240, 16], to=CRYPT),
        ),
    ),
    CRYPT: _with_id(
        "world-crypt001",
        world_text(
            "............ ......#..... ......#..... ............ ............ ............ ............",
            node_text("start", "PlayerStart", position=[80, 16])
            + node_text("door", "Exit", position=[16, 16], to=VILLAGE)
            + node_text("guards", "EnemySpawn", position=[304, 176], count=3),
        ),
    ),
    ALTAR: _with_id("board-altar001", board_text(ONE_SWAP, node_text("goal", "CollectGoal", count=3), moves=1)),
    BOARD: _with_id("board-free0001", board_text("\n".join([". . . . . . ."] * 7), colors=4, moves=99)),
    FIELD: _with_id("field-pool0001", field_text(full_rows(6), colors=3, first_gem=0)),
}

TRIP = """
0 press interact
0 release interact
10 swap 2,3 2,4
20 leave
30 press right
68 release right
70 press interact
70 release interact
80 press right
140 release right
"""
"""Wins the key at the altar, opens the chest with it, and walks into the crypt."""

BACK = "150 press left\n180 release left\n"


def write_game(folder):
    folder.mkdir(parents=True)
    for path, text in FILES.items():
        (folder / path).write_text(text)
    return folder


def edit(file, old, new):
    text = file.read_text("utf-8")
    assert old in text
    file.write_text(text.replace(old, new, 1), "utf-8")


def play(run, inputs, ticks, first=0):
    """The events. `run` may be a recorder."""
    log = InputLog.parse(inputs, action_types())
    return [event for tick in range(first, ticks) for event in run.tick(log.inputs.get(tick, ()))]


def recorder_of(path, scene, seed=1):
    return Recorder(with_file_tracking(open_path(path).project), ReplayData(scene, seed))


def play_randomly(recorder, ticks, seed=0):
    """Play any kind of level at random, as briskly as a person does."""
    rng = random.Random(seed)
    for tick in range(ticks):
        recorder.tick(_random_inputs(recorder.run, rng) if tick % 12 == 11 else ())
    return recorder


def _random_inputs(run, rng):
    if run.level.outcome != "playing":
        return [Leave() if run.is_visiting else Retry()]
    if Shoot in run.node.actions:
        return [] if run.is_busy else [Shoot(round(rng.uniform(-70, 70), 1))]
    if Swap in run.node.actions:
        width, height = run.node.extent
        cells = [(rng.randrange(width), rng.randrange(height)) for _ in range(40)]
        swaps = [Swap((x, y), rng.choice([(x + 1, y), (x, y + 1)])) for x, y in cells]
        return [next((swap for swap in swaps if run.level.copy().tick([swap])[0].type == "swap"), swaps[0])]
    button = rng.choice(["up", "down", "left", "right"] * 3 + ["attack"] * 3 + ["magic", "interact", "next_weapon"])
    return [rng.choice([Press, Release])(button)]
