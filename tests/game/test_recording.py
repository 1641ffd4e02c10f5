import io
import os
import shutil
import tomllib

import pytest
from PIL import Image

from ofrenda.diagnostics import OfrendaError
from ofrenda.game.opening import open_path
from ofrenda.kinds.world.rules.level import WorldLevel
from ofrenda.platforms.qt.storage import DiskStorage
from ofrenda.player.session import Session
from ofrenda.replay.checking import Replay
from ofrenda.replay.data import ReplayData
from ofrenda.replay.playback import Playback
from ofrenda.replay.project_copy import with_file_tracking
from ofrenda.replay.recording import MAX_RECORDINGS, FileRecorder, replay_name
from ofrenda.replay.steps import run_to_end
from ofrenda.scene.toml_writer import to_toml
from ofrenda.version import __version__
from tests.game.support import ALTAR, BACK, BOARD, CRYPT, FIELD, TRIP, VILLAGE, edit, play, play_randomly, recorder_of


@pytest.fixture
def saved(tmp_path):
    def save(data):
        (file := tmp_path / "run.replay.toml").write_bytes(data)
        return Replay(file)

    return save


@pytest.fixture
def recorder(project, tmp_path):
    return FileRecorder(with_file_tracking(project), ReplayData(VILLAGE, 1), DiskStorage(), tmp_path / "replays")


def test_a_recording_across_scenes_plays_without_its_project(game, saved):
    recorder = recorder_of(game, VILLAGE)
    events = play(recorder, TRIP + BACK, 200)
    data = recorder.to_bytes()
    shutil.rmtree(game)
    result = saved(data).run()
    assert (result.problems, result.ticks, result.final_run.hash()) == ([], 200, recorder.run.hash())
    assert [event["type"] for event in result.events] == [event.type for event in events]


def test_a_recording_says_what_made_it_and_copies_only_what_it_used(game):
    recorder = recorder_of(game, VILLAGE, seed=9)
    play(recorder, TRIP, 150)
    data = tomllib.loads(recorder.to_bytes().decode())
    assert (data["game_version"], data["engine"], data["rules"], data["seed"]) == ("2.1", __version__, 2, 9)
    assert set(data["copy"]) == {"project.toml", VILLAGE, CRYPT, ALTAR}
    assert "\n10 swap 2,3 2,4\n11 hash " in data["inputs"]


@pytest.mark.parametrize("filler", ["'''' \\' \\\\ ''", "x" * 200_000], ids=["quotes", "large"])
def test_the_copy_is_exact_and_small(game, saved, filler):
    edit(game / BOARD, "format = 1\n", f"format = 1\n# {filler}\n")
    data = recorder_of(game, BOARD).to_bytes()
    assert saved(data).copy.read(BOARD) == (game / BOARD).read_bytes()
    assert len(data) < 3000


def test_missing_art_and_sound_get_placeholders(game, saved):
    Image.new("RGB", (96, 64)).save(game / "tiles.png")
    (game / "t.tileset.toml").write_text("format = 1\nimage = 'tiles.png'\ntile_size = [32, 32]\n")
    edit(game / CRYPT, "solid = true", "solid = true\ntilesets = ['t.tileset.toml']")
    shutil.copy(game / "tiles.png", game / "logo.png")
    (game / "data").mkdir()
    (game / "data/theme.toml").write_text("format = 1\n[mine]\nreplaces = 'logo'\nfile = '../logo.png'\n")
    data = play_randomly(recorder_of(game, CRYPT), 100).to_bytes()
    assert b'copy."tiles.png" = [96, 64]' in data
    replay = saved(data)
    assert replay.run().problems == []
    assert Image.open(io.BytesIO(replay.copy.read("tiles.png"))).size == (96, 64)


def test_a_run_that_went_on_from_a_save_holds_it(project, saved):
    session = Session(project, VILLAGE, 1, DiskStorage(), whole=True)
    play(session.begin(VILLAGE), TRIP, 15)
    session.saves.save(session.recorder.run)
    recorder = session.load(session.saves.latest(project).save)
    play(recorder, TRIP, 150, 15)
    result = saved(session.report().read_bytes()).run()
    assert (result.problems, result.final_run.scene, result.final_run.hash()) == ([], CRYPT, recorder.run.hash())


def test_notes_keep_their_tick_and_their_words(game, saved):
    recorder = play_randomly(recorder_of(game, FIELD), 30)
    recorder.note("la gema #3\nno cayó ''''")
    assert saved(recorder.to_bytes()).replay_data.input_log.notes == [(30, "la gema #3 no cayó ''")]


def test_a_killed_game_leaves_its_replay(recorder):
    play(recorder, TRIP + BACK, 200)
    result = Replay(recorder.file).run()
    assert (result.ok, result.ticks, result.final_run.scene) == (True, 181, VILLAGE)
    assert [problem.message for problem in result.problems] == ["The replay is cut off; it plays as far as tick 181."]
    recorder.close()
    assert (Replay(recorder.file).run().problems, Replay(recorder.file).length) == ([], 200)


def test_a_crash_is_in_its_replay_and_the_replay_stops_there(recorder, monkeypatch):
    def crash(level, result):
        raise ZeroDivisionError

    monkeypatch.setattr(WorldLevel, "on_return", crash)
    with pytest.raises(ZeroDivisionError):
        play(recorder, TRIP, 50)
    recorder.close()
    replay = Replay(recorder.file)
    playback = Playback(replay.project, replay.replay_data)
    run_to_end(playback.load_steps())
    assert (type(playback.failure), playback.length, playback.seek(20).scene) == (ZeroDivisionError, 20, ALTAR)


def test_a_recording_cut_anywhere_in_its_inputs_plays_as_far_as_it_goes(game, saved):
    recorder = play_randomly(recorder_of(game, BOARD), 50)
    recorder.note("qué raro")
    data = recorder.to_bytes({"outcome": "playing", "grid": recorder.run.state()["grid"]})
    lengths = []
    for end in range(data.index(b"inputs = ") + 13, len(data) - 1, 3):
        result = saved(data[:end]).run()
        assert result.ok
        assert b"'''" in data[data.index(b"inputs = ") + 13 : end] or "cut off" in result.problems[0].message
        lengths.append(result.ticks)
    assert (lengths[0], lengths[-1]) == (0, 50)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b'copy."board.scene.toml"', b'copy."../board.scene.toml"', "is damaged"),
        (b'start = "board.scene.toml"\nstart_id = "board-free0001"', b'start = "gone.scene.toml"', "is missing"),
        (b"\n0 hash ", b"\n0 hash z", "16 hexadecimal"),
        (b"seed = 1", b"seed = 1\nsave = '[]'", "saved game is damaged"),
        (b"seed = 1", b"seed = 1\ncopy.'a.png' = [9000, 1]", "too large"),
        (b"seed = 1", b"seed = 1\ncopy.'a.toml' = { zlib = 'AAAA' }", "is damaged"),
    ],
)
def test_a_spoilt_recording_is_refused_with_its_cause(game, saved, old, new, cause):
    data = recorder_of(game, BOARD).to_bytes().replace(old, new)
    with pytest.raises(OfrendaError, match=cause):
        saved(data)


def test_recordings_of_one_second_never_share_a_name():
    assert len({replay_name() for _ in range(2000)}) == 2000


def test_only_the_latest_are_kept(project, tmp_path):
    files = []
    for number in range(MAX_RECORDINGS + 3):
        files.append(
            FileRecorder(with_file_tracking(project), ReplayData(BOARD, 1), DiskStorage(), tmp_path / "replays").file
        )
        os.utime(files[-1], (number, number))
    assert set((tmp_path / "replays").iterdir()) == set(files[-MAX_RECORDINGS:])


def test_a_disk_that_cannot_be_written_does_not_stop_the_game(game):
    recorder = FileRecorder(
        with_file_tracking(open_path(game).project),
        ReplayData(VILLAGE, 1),
        DiskStorage(),
        game / "project.toml/replays",
    )
    play(recorder, TRIP, 150)
    recorder.close()
    assert recorder.run.scene == CRYPT


def test_a_typed_replay_may_give_the_starting_party(game, saved):
    recorder = recorder_of(game, VILLAGE)
    play(recorder, TRIP, 150)
    head = f"format = 1\nscene = 'game/{CRYPT}'\nparty = "
    assert saved(f"{head}{to_toml(recorder.run.party)}".encode()).run().final_run.state()["heroes"][0]["slots"] == 8
    with pytest.raises(OfrendaError, match="not a party"):
        saved(f"{head}{{ heroes = 3 }}".encode())
