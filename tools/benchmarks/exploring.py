"""Times `explore`, with the writing of its replays, on the sample and on the game of `tests/world/dungeons.py`."""

import time

from ofrenda.game.opening import open_path
from ofrenda_editor.analysis.explore.job import Exploration
from ofrenda_editor.analysis.explore.replays import recording
from ofrenda_editor.extensions import load_editor_plugins
from tests.support import SAMPLE
from tests.world.dungeons import dungeons


def measure(title, project):
    exploration = Exploration(project, project.main_scene)
    began = time.process_time()
    findings = exploration.findings()
    played = time.process_time()
    size = sum(len(recording(exploration, finding)) for finding in findings)
    ended = time.process_time()
    print(f"{title}: {ended - began:.1f} s, of which {ended - played:.1f} s to write {size // 1000} kB")
    print(*(f"  {finding.message}" for finding in findings), sep="\n")


if __name__ == "__main__":
    load_editor_plugins()
    measure("The sample", open_path(SAMPLE).project)
    measure("30 worlds, 46 locks and 20 variables", dungeons())
