import shutil
from pathlib import Path

import pytest

from ofrenda.diagnostics import OfrendaError
from ofrenda.game.opening import open_path
from ofrenda.game.run import Run
from ofrenda.game.saves import MAX_SAVES, SaveStore
from ofrenda.game.snapshot import deserialize_run
from ofrenda.game.user_data import game_folder
from ofrenda.platforms.qt.storage import DiskStorage
from tests.game.support import BACK, BOARD, CRYPT, FIELD, TRIP, VILLAGE, edit, play, play_randomly, recorder_of
from tests.support import export_game


@pytest.fixture
def saves(tmp_path):
    return SaveStore(DiskStorage(), tmp_path / "saves")


def load(saves, game):
    project = open_path(game).project
    return deserialize_run(project, saves.latest(project).save.snapshot, "save")


@pytest.mark.parametrize("tick", [0, 5, 15, 50, 75, 145, 175])
def test_saving_and_loading_changes_nothing_across_scenes(game, project, saves, tick):
    run = Run(project, VILLAGE, 1)
    play(run, TRIP + BACK, tick)
    saves.save(run)
    loaded = load(saves, game)
    assert play(loaded, TRIP + BACK, 260, tick) == play(run, TRIP + BACK, 260, tick)
    assert (loaded.hash(), loaded.state()) == (run.hash(), run.state())


@pytest.mark.parametrize("scene", [BOARD, FIELD, CRYPT])
@pytest.mark.parametrize("ticks", [14, 333, 901])
def test_saving_and_loading_changes_nothing_in_the_middle_of_play(game, saves, scene, ticks):
    first, second = play_randomly(recorder_of(game, scene), ticks), recorder_of(game, scene)
    saves.save(first.run)
    second.run = load(saves, game)
    assert second.run.hash() == first.run.hash()
    assert play_randomly(second, 400, seed=2).run.hash() == play_randomly(first, 400, seed=2).run.hash()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data[: len(data) // 2], "cut off"),
        (lambda data: data.replace(b'"seed":1', b'"seed":2'), "damaged"),
        (lambda data: b"", "empty"),
        (lambda data: bytes(len(data)), "damaged"),
        (lambda data: data.replace(b"format = 1", b"format = 2"), "newer Ofrenda"),
    ],
)
def test_a_damaged_save_is_reported_and_kept_and_the_one_before_is_offered(project, saves, spoil, cause):
    run = Run(project, VILLAGE, 1)
    good, bad = saves.save(run), saves.save(run)
    bad.write_bytes(spoilt := spoil(bad.read_bytes()))
    save, [problem] = saves.latest(project)
    assert (save.file, problem.file) == (good, str(bad))
    assert cause in problem.message
    for _ in range(MAX_SAVES + 2):
        saves.save(run)
    assert (bad.read_bytes(), len(saves.files())) == (spoilt, MAX_SAVES + 1)


def test_a_save_that_fails_harms_no_other(project, saves, monkeypatch):
    run = Run(project, VILLAGE, 1)
    file = saves.save(run)

    def full(*arguments):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "replace", full)
    with pytest.raises(OfrendaError, match="No space"):
        saves.save(run)
    assert (list(saves.folder.iterdir()), saves.latest(project).save.file) == ([file], file)


def test_a_save_follows_a_scene_that_has_moved(game, project, saves):
    run = Run(project, VILLAGE, 1)
    play(run, TRIP, 150)
    saves.save(run)
    (game / CRYPT).rename(game / "tomb.scene.toml")
    edit(game / VILLAGE, CRYPT, "tomb.scene.toml")
    loaded = load(saves, game)
    assert (loaded.scene, loaded.hash()) == ("tomb.scene.toml", run.hash())
    (game / "tomb.scene.toml").unlink()
    assert "no longer has the scene" in saves.latest(open_path(game).project).errors[0].message


def test_a_board_that_has_been_edited_begins_anew(game, saves):
    saves.save(play_randomly(recorder_of(game, BOARD), 60).run)
    edit(game / BOARD, "colors = 4", "colors = 5")
    assert load(saves, game).state()["moves_left"] == 99


def test_progress_is_keyed_on_the_games_id(game, project, tmp_path):
    (archive := tmp_path / "other name.ofrenda").write_bytes(export_game(open_path(game)))
    moved = shutil.copytree(game, tmp_path / "moved")
    assert {game_folder(DiskStorage(), open_path(path).project) for path in (game, archive, moved)} == {
        game_folder(DiskStorage(), project)
    }
    edit(moved / "project.toml", "project-trip0001", "../../elsewhere")
    assert game_folder(DiskStorage(), open_path(moved).project).parent == DiskStorage().games_folder
