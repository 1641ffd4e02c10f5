"""How many shots a second the greedy bot plays on one core, in playtests of three bubble fields.

python -m tools.benchmarks.bubble_bots
"""

import time

from ofrenda.game.opening import load_level, open_path
from ofrenda_editor.analysis.playtest.job import PlaytestJob
from ofrenda_editor.extensions import load_editor_plugins
from tests.bubbles.support import puzzle
from tests.support import SAMPLE, SCENE, full_rows, project_of

RUNS = 500


def painted_rows(count):
    """Patches of four colours, with souls, ice and crates among them."""
    marks = {3: "{}:soul", 9: "{}:ice", 14: "@:crate"}
    return "\n".join(
        " ".join(marks.get((x + 5 * y) % 17, "{}").format("rygb"[(x // 3 + y // 2) % 4]) for x in range(11 - y % 2))
        for y in range(count)
    )


def measure(name, project, scene):
    job = PlaytestJob.of(load_level(project, scene), project, "greedy", seed=0, runs=RUNS, detailed=True)
    began = time.process_time()
    results = job.simulator.play(map(job.run, range(RUNS)))
    seconds = time.process_time() - began
    print(f"{name}: {results.moves_played / seconds:.0f} shots a second, {RUNS / seconds:.0f} runs a second")


if __name__ == "__main__":
    load_editor_plugins()
    tall = {"rows": 28, "visible_rows": 14, "shots": 25}
    measure("The sample's first field", open_path(SAMPLE).project, "bubbles/01_cenote.scene.toml")
    measure("20 random rows", project_of(puzzle(full_rows(20), "CeilingGoal", colors=3, **tall)), SCENE)
    measure("20 painted rows", project_of(puzzle(painted_rows(20), "FreeGoal", queue="r y g b " * 10, **tall)), SCENE)
