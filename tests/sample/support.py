"""The sample's files, and what the proof makes of the sample without one of its parts."""

from copy import copy
from functools import cache

from ofrenda.game.opening import REPLAY_SUFFIX, open_path
from ofrenda.scene.project import Project
from ofrenda.scene.scene import SCENE_SUFFIX
from ofrenda.scene.storage import Folder, Overlay
from ofrenda_editor.kinds.world.proof.prover import Prover
from tests.support import ONE_SWAP, SAMPLE, board_text

WHOLE_GAME = SAMPLE / f"replays/whole_game{REPLAY_SUFFIX}"


def puzzles():
    """The files of the boards and the bubble fields."""
    return [file for folder in ("boards", "bubbles") for file in sorted((SAMPLE / folder).glob(f"*{SCENE_SUFFIX}"))]


PATHS = [file.relative_to(SAMPLE).as_posix() for file in puzzles()]
"""The same, as the project names them."""


def replay_of(puzzle):
    return SAMPLE / "replays" / puzzle.name.replace(SCENE_SUFFIX, REPLAY_SUFFIX)


@cache
def sample():
    return open_path(SAMPLE).project


@cache
def _prover():
    """Its copies share its surveys of the worlds."""
    return Prover(sample())


def proof_with(path, text):
    """The proof of the sample, with another text in one scene's file."""
    scene = Project(Overlay(Folder(SAMPLE), {path: text.encode()})).load_scene(path)
    prover = copy(_prover())
    prover.prove({path: scene})
    return prover.games[0]


@cache
def proof_without(path):
    """The proof of the sample if that level could not be won: a board with no goal takes its place."""
    return proof_with(path, board_text(ONE_SWAP))
