"""The sample's files."""

from ofrenda.game.opening import REPLAY_SUFFIX
from ofrenda.scene.scene import SCENE_SUFFIX
from tests.support import SAMPLE

WHOLE_GAME = SAMPLE / f"replays/whole_game{REPLAY_SUFFIX}"


def puzzles():
    """The files of the boards and the bubble fields."""
    return [file for folder in ("boards", "bubbles") for file in sorted((SAMPLE / folder).glob(f"*{SCENE_SUFFIX}"))]


def replay_of(puzzle):
    return SAMPLE / "replays" / puzzle.name.replace(SCENE_SUFFIX, REPLAY_SUFFIX)
