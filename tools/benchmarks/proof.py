"""Times the whole proof, with its search for soft locks, on the large game of `tests/world/dungeons.py`."""

import time

from ofrenda_editor.extensions import load_editor_plugins
from ofrenda_editor.kinds.world.proof.findings import examine
from ofrenda_editor.kinds.world.proof.prover import Prover
from tests.world.dungeons import dungeons


def measure(title, project):
    prover = Prover(project)
    began = time.process_time()
    prover.prove()
    proved = time.process_time()
    findings = examine(prover.games)
    ended = time.process_time()
    print(f"{title}: {ended - began:.2f} s, of which {proved - began:.2f} s to load it and for the quick proof")
    print(f"  {findings.summary}", *(f"{len(p.steps)} steps" for each in findings.problems.values() for p in each))


if __name__ == "__main__":
    load_editor_plugins()
    measure("30 worlds, 46 locks and 20 variables", dungeons())
    measure("the same, a key short in the fifth dungeon", dungeons(short_of_a_key=4))
    measure("the first, with one counter of keys for all the dungeons", dungeons(shared_keys=True))
