"""Files of format 1, which every later release must open whole."""

import pytest

from ofrenda.game.opening import open_path
from ofrenda.game.saves import SaveStore
from ofrenda.game.snapshot import deserialize_run
from ofrenda.platforms.qt.storage import DiskStorage
from ofrenda.replay.checking import CurrentProject, Replay
from ofrenda.scene.scene_file import write_scene
from ofrenda_editor.analysis.checks import check
from ofrenda_editor.exchange.importing.importer import read_mapping
from ofrenda_editor.presets import find_preset
from tests.game.support import CRYPT
from tests.kept.promises import KEPT
from tools.kept import EXPORT, PROJECT

GAMES = pytest.mark.parametrize("path", [PROJECT, EXPORT], ids=["project", "export"])


@GAMES
def test_a_game_opens_with_no_error_and_saving_its_scenes_would_lose_nothing(path):
    target = open_path(path)
    project = target.project
    assert [(each.severity, each.code) for each in check(target)] == [("warning", "useless-key")]
    assert (project.name, len(project.scene_paths())) == ("The Trip", 7)
    for scene in project.scene_paths():
        assert write_scene(project.load_scene(scene)).splitlines() == project.files.read(scene).splitlines()
    assert project.load_scene(CRYPT).node("vault/chest").contents == ("llave_oro",)


@GAMES
def test_every_replay_passes_against_the_game(path):
    today = CurrentProject(open_path(path).project, path)
    replays = [Replay(file, current=today) for file in KEPT.glob("*.replay.toml")]
    assert [(replay.is_against_copy, replay.run().problems) for replay in replays] == [(False, [])] * 6


@GAMES
def test_the_saved_game_goes_on_from_the_very_state_in_which_it_was_made(path):
    project = open_path(path).project
    save, damage = SaveStore(DiskStorage(), KEPT).latest(project)
    run = deserialize_run(project, save.snapshot, save.file)
    assert (damage, run.scene, run.state()["enemies"]) == ([], CRYPT, 3)
    assert run.state()["specials"] == {"llave_plata": 1, "exp_ranuras_1": 1}
    assert run.hash() == Replay(KEPT / "world.replay.toml").replay_data.input_log.hashes[240]


@pytest.mark.parametrize("file", sorted(KEPT.glob("*.replay.toml")), ids=lambda file: file.name)
def test_every_replay_passes_by_itself(file):
    assert Replay(file, recorded=True).run().problems == []


def test_the_presets_and_the_mapping_mean_what_they_did():
    preset = find_preset(open_path(PROJECT).project, "Demo")
    assert (preset.is_standalone, preset.first_scene, preset.output) == (True, "board.scene.toml", "../demo")
    assert read_mapping(PROJECT / "import.toml") == {"letter:x": "r*", "type:Zombie": "spawn:calaca"}
