"""Records the sample game's replays: a win of each board and field, and the whole game from its start to its ending.

    python -m tools.record_sample

Run it after changing a level or a rule.
"""

from ofrenda.game.opening import REPLAY_SUFFIX, open_path
from ofrenda.game.run import Run
from ofrenda.replay.expectations import expect_table
from ofrenda.scene.scene import SCENE_SUFFIX
from ofrenda.scene.toml_writer import Block, dump
from ofrenda_editor.extensions import load_editor_plugins
from tests.support import SAMPLE
from tools.walker import InputRecorder, WorldWalker

WHOLE_GAME = SAMPLE / f"replays/whole_game{REPLAY_SUFFIX}"

_SEED = 1
_EXPECTED = ("score", "stars", "gems", "specials")


def puzzles():
    """The files of the boards and the bubble fields."""
    return [file for folder in ("boards", "bubbles") for file in sorted((SAMPLE / folder).glob(f"*{SCENE_SUFFIX}"))]


def replay_of(puzzle):
    return SAMPLE / "replays" / puzzle.name.replace(SCENE_SUFFIX, REPLAY_SUFFIX)


def _write(file, scene, player):
    run = player.run
    assert run.outcome == "won", f"{scene} was {run.outcome} in {run.scene}."
    inputs = Block("\n".join(f"{tick} {action}" for tick, action in player.inputs))
    top = {"scene": f"../{scene}", "seed": _SEED, "ticks": player.ticks, "inputs": inputs}
    expect = {"outcome": "won"} | {key: value for key, value in run.state().items() if key in _EXPECTED}
    file.write_bytes(dump(top) + expect_table(expect).encode())
    print(file.name, player.ticks, "ticks")


if __name__ == "__main__":
    load_editor_plugins()
    project, first = (target := open_path(SAMPLE)).project, target.first_scene()
    for puzzle in puzzles():
        scene = puzzle.relative_to(SAMPLE).as_posix()
        player = InputRecorder(Run(project, scene, _SEED))
        player.win()
        _write(replay_of(puzzle), scene, player)
    walker = WorldWalker(Run(project, first, _SEED))
    walker.finish()
    _write(WHOLE_GAME, first, walker)
