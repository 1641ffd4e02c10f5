"""`ofrenda report` on players' replays of the sample: its time, and its memory as the folder grows tenfold.

python -m tools.benchmarks.report [COUNT]
"""

import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from ofrenda.game.opening import open_path
from ofrenda.process_pool import cpu_count
from ofrenda.replay.data import ReplayData
from ofrenda.replay.project_copy import with_file_tracking
from ofrenda.replay.recording import Recorder
from ofrenda_editor.extensions import load_editor_plugins
from ofrenda_editor.shipped import shipped_folder
from tests.game.support import play_randomly

SCENES = (
    "worlds/pueblo.scene.toml",
    "boards/02_veladoras.scene.toml",
    "worlds/panteon.scene.toml",
    "bubbles/01_cenote.scene.toml",
)
TICKS = 600


def write_replays(folder, count):
    """The first tenth go in a folder of their own."""
    projects = {scene: with_file_tracking(open_path(shipped_folder("levels")).project) for scene in SCENES}
    (folder / "tenth").mkdir()
    for seed in range(count):
        scene = SCENES[seed % len(SCENES)]
        recorder = play_randomly(Recorder(projects[scene], ReplayData(scene, seed)), TICKS, seed)
        (folder / ("tenth" if seed < count // 10 else "") / f"{seed}.replay.toml").write_bytes(recorder.to_bytes())


def measure(folder, jobs):
    command = ["report", folder, "--project", shipped_folder("levels"), "--runs", 0, "--jobs", jobs]
    began, own, largest_worker = time.perf_counter(), 0, 0
    process = psutil.Popen(
        [sys.executable, "-m", "ofrenda_editor", *map(str, command)], stdout=subprocess.PIPE, text=True
    )
    while process.poll() is None:
        with suppress(psutil.Error):
            own = max(own, process.memory_info().rss)
            largest_worker = max([largest_worker, *(child.memory_info().rss for child in process.children())])
        time.sleep(0.1)
    seconds, count = time.perf_counter() - began, len(list(folder.rglob("*.toml")))
    assert f"Replays: {count}." in process.stdout.read()
    print(f"{count} replays, --jobs {jobs}: {seconds:.1f} s, {own / 1e6:.0f} MB; {largest_worker / 1e6:.0f} MB a job")


if __name__ == "__main__":
    load_editor_plugins()
    with tempfile.TemporaryDirectory() as scratch:
        replays = Path(scratch)
        write_replays(replays, int(sys.argv[1]) if len(sys.argv) > 1 else 1000)
        measure(replays / "tenth", 1)
        measure(replays / "tenth", cpu_count())
        measure(replays, cpu_count())
