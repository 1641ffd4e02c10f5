"""Has the expert bot win every level of a project, and keeps each win in the project's `replays` folder.

    python -m tools.convert.prove PROJECT

A win counts only once the game itself has replayed it. The exit status is 1 if a level was never won.
"""

import argparse
import sys
from pathlib import Path
from typing import NamedTuple

from ofrenda.diagnostics import refuse_errors
from ofrenda.game.opening import REPLAY_SUFFIX, load_level, open_path
from ofrenda.game.run import Run
from ofrenda.scene.scene import scene_stem
from ofrenda_editor.analysis.checks import check
from ofrenda_editor.analysis.explore.playthrough import Playthrough
from ofrenda_editor.analysis.explore.replays import typed_replay
from ofrenda_editor.analysis.playtest.job import PlaytestJob, simulator_for
from ofrenda_editor.extensions import load_editor_plugins

RUNS = 300


class Win(NamedTuple):
    """The first run that the bot won."""

    attempts: int
    replay: bytes


def find_win(project, scene, runs=RUNS):
    """None if the bot loses all of `runs`."""
    job = PlaytestJob.of(load_level(project, scene), project, "expert", seed=0, runs=runs)
    job = job.with_options(horizon=job.options.limit or job.options.horizon)
    for number in range(runs):
        seeded = job.run(number)
        if job.simulator.play([seeded]).estimate.wins:
            return Win(number + 1, _replay(project, scene, seeded.seed, job.simulator.inputs(seeded)))
    return None


def _replay(project, scene, seed, inputs):
    play = Playthrough(Run(project, scene, seed))
    play.perform(inputs)
    assert play.run.outcome == "won", f"{scene}: the bot's win is {play.run.outcome} in the game."
    return typed_replay(Path(scene), seed, play.finding("win", play.run.node, ""), Path("replays"))


def prove(folder, runs=RUNS):
    """Each level's path and its `Win`, or None. Raises `OfrendaError` if `check` finds an error."""
    target = open_path(folder)
    refuse_errors(check(target))
    project = target.project
    for scene in project.level_paths():
        if simulator_for(type(project.load_scene(scene).root)):
            if win := find_win(project, scene, runs):
                (folder / "replays").mkdir(exist_ok=True)
                (folder / "replays" / f"{scene_stem(scene)}{REPLAY_SUFFIX}").write_bytes(win.replay)
            yield scene, win


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("project", type=Path)
    parser.add_argument("--runs", type=int, default=RUNS, help="the most attempts at one level")
    arguments = parser.parse_args()
    wins = []
    for scene, win in prove(arguments.project, arguments.runs):
        print(f"{scene}: won at attempt {win.attempts}" if win else f"{scene}: NOT WON", flush=True)
        wins.append(win)
    print(f"{sum(map(bool, wins))} of {len(wins)} levels won")
    sys.exit(0 if all(wins) else 1)


if __name__ == "__main__":
    load_editor_plugins()
    main()
