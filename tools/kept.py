"""Makes the export, the saved game and the recordings in `tests/kept` from the project there.

    python -m tools.kept

Every later release must open all of them as they are, so it writes only those that are missing. Once format 1 is
released, delete none but a recording, and that only when a corrected rule has raised `RULES_VERSION`. It also adds
whatever is new to `promises.txt`, so run it before each release.
"""

import tempfile
from pathlib import Path

from ofrenda.game.opening import open_path
from ofrenda.game.saves import SaveStore, read_save
from ofrenda.platforms.qt.storage import DiskStorage
from ofrenda.replay.data import ReplayData
from ofrenda.replay.project_copy import with_file_tracking
from ofrenda.replay.recording import Recorder
from ofrenda_editor.extensions import load_editor_plugins
from tests.game.support import BOARD, FIELD, TRIP, VILLAGE, play, play_randomly, recorder_of
from tests.kept.promises import KEPT, PROMISES, offered, promised
from tests.support import export_game

PROJECT, EXPORT, SAVE = KEPT / "project", KEPT / "trip.ofrenda", KEPT / "000001.save.toml"


def into_the_fight():
    recorder = recorder_of(PROJECT, VILLAGE)
    play(recorder, TRIP + "150 press right\n190 press down\n230 release down\n230 release right", 240)
    return recorder


def saved_game():
    with tempfile.TemporaryDirectory() as folder:
        return SaveStore(DiskStorage(), Path(folder)).save(into_the_fight().run).read_bytes()


def from_the_save():
    return Recorder(
        with_file_tracking(open_path(PROJECT).project),
        ReplayData(VILLAGE, 0, save=read_save(DiskStorage(), SAVE).snapshot),
    )


def one_stop():
    recorder = recorder_of(PROJECT, "path.scene.toml")
    play(recorder, "0 visit 1", 1)
    while recorder.run.is_visiting:
        play_randomly(recorder, 12, seed=recorder.ticks)
    return recorder


MAKERS = {
    EXPORT.name: lambda: export_game(open_path(PROJECT)),
    SAVE.name: saved_game,
    "board.replay.toml": lambda: play_randomly(recorder_of(PROJECT, BOARD), 600).to_bytes(),
    "bubbles.replay.toml": lambda: play_randomly(recorder_of(PROJECT, FIELD), 1800).to_bytes(),
    "campaign.replay.toml": lambda: one_stop().to_bytes(),
    "world.replay.toml": lambda: play_randomly(into_the_fight(), 1800).to_bytes(),
    "saved_game.replay.toml": lambda: play_randomly(from_the_save(), 600, seed=3).to_bytes(),
}

if __name__ == "__main__":
    load_editor_plugins()
    for name, make in MAKERS.items():
        if not (file := KEPT / name).exists():
            file.write_bytes(make())
            print(file)
    with tempfile.TemporaryDirectory() as scratch:
        PROMISES.write_text("\n".join(sorted({*promised(), *offered(Path(scratch))})) + "\n", "utf-8")
