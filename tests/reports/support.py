"""Players who hand their replays over, and the commands that read them."""

import json

from click.testing import CliRunner

from ofrenda.game.opening import open_path
from ofrenda.game.snapshot import serialize_run
from ofrenda.replay.data import ReplayData
from ofrenda.replay.project_copy import with_file_tracking
from ofrenda.replay.recording import Recorder
from ofrenda_editor.cli import main
from tests.game.support import play


def sitting(game, inputs, ticks, *, seed=1, after=None, scene=None):
    """A recorder that has played `inputs`, in a new game or from the game that the recorder `after` saved."""
    project = with_file_tracking(open_path(game).project)
    scene = scene or project.main_scene
    data = ReplayData(scene, 0, save=serialize_run(after.run)) if after else ReplayData(scene, seed)
    recorder = Recorder(project, data)
    play(recorder, inputs, ticks)
    return recorder


def hand_over(folder, name, recorder):
    file = folder / f"{name}.replay.toml"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(recorder.to_bytes())
    return file


def run(*arguments, status=0):
    result = CliRunner().invoke(main, [*map(str, arguments), *([] if "--jobs" in arguments else ["--jobs", "1"])])
    assert result.exit_code == status, result.output
    return result


def lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]
