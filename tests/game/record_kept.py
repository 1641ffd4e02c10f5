"""Records the replays in tests/game/kept, which every later release must still pass.

    python -m tests.game.record_kept

It writes only those that are missing. Delete one only when a corrected rule has raised `RULES_VERSION`.
"""

import tempfile
from pathlib import Path

from ofrenda.game.opening import open_path
from ofrenda.game.project_copy import noting
from ofrenda.game.recording import Recorder
from ofrenda.game.snapshot import take_snapshot
from ofrenda.game.tape import REPLAY_SUFFIX, Tape
from tests.game.support import TRIP, VILLAGE, play, recorder_of, wander, write_game
from tests.support import SAMPLE

KEPT = Path(__file__).with_name("kept")


def recordings(game):
    yield "board", wander(recorder_of(SAMPLE, "boards/03_gran_ofrenda.scene.toml"), 600)
    yield "bubbles", wander(recorder_of(SAMPLE, "bubbles/02_estrellas.scene.toml"), 1800)

    campaign = recorder_of(SAMPLE, "camino.scene.toml")
    play(campaign, "0 visit 1", 1)
    while campaign.run.is_visiting:
        wander(campaign, 12, seed=campaign.ticks)
    yield "campaign", campaign

    world = recorder_of(game, VILLAGE)
    play(world, TRIP + "150 press right\n190 press down\n230 release down\n230 release right", 240)
    snapshot = take_snapshot(world.run)
    yield "world", wander(world, 1800)
    yield "saved_game", wander(Recorder(noting(open_path(game).project), Tape(VILLAGE, 0, save=snapshot)), 600, seed=3)


if __name__ == "__main__":
    KEPT.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        for name, recorder in recordings(write_game(Path(folder) / "game")):
            if not (file := KEPT / f"{name}{REPLAY_SUFFIX}").exists():
                file.write_bytes(recorder.to_bytes())
                print(file)
