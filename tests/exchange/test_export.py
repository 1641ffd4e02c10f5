import os
import zipfile

import pytest

from ofrenda.game.opening import open_path
from ofrenda_editor.exchange.export import GameExport
from tests.campaign.support import campaign_text
from tests.exchange.export_support import BOARD, ofrenda, tree, two_boards, write
from tests.game.support import ALTAR, CRYPT, VILLAGE, write_game
from tests.support import export_game


@pytest.fixture
def game(tmp_path):
    return two_boards(tmp_path)


def test_a_level_that_nothing_leads_to_is_left_out(tmp_path):
    game = write(write_game(tmp_path / "game"), {"draft.scene.toml": BOARD, "notes.txt": "secret"})
    assert set(GameExport(open_path(game)).files) == {"project.toml", VILLAGE, CRYPT, ALTAR}


def test_a_campaign_and_levels_that_are_left_out_are_named(tmp_path):
    extra = {"draft.scene.toml": BOARD, "old.scene.toml": BOARD, "map.scene.toml": campaign_text()}
    game = write(write_game(tmp_path / "game"), extra)
    said = ofrenda("export", game, "-o", tmp_path / "out", "--force")
    assert f"map.scene.toml: warning: This campaign is left out, because `{VILLAGE}` does not lead to it." in said
    assert "does not lead to them: board.scene.toml, draft.scene.toml, field.scene.toml, old.scene.toml" in said
    assert "left out" not in ofrenda("export", game / "draft.scene.toml", "-o", tmp_path / "out")


def test_only_a_standalone_game_is_for_one_system(game, tmp_path):
    assert "--for needs --standalone" in ofrenda("export", game, "--for", "macos", "-o", tmp_path / "out", status=2)


def test_a_copy_made_elsewhere_and_later_gives_the_same_bytes(game, tmp_path):
    copy = write(tmp_path / "copy", {name: data.decode() for name, data in reversed(tree(game).items())})
    os.utime(copy / "a.scene.toml", (0, 0))
    assert export_game(open_path(copy)) == export_game(open_path(game))


def test_errors_stop_the_command_unless_it_is_forced(game, tmp_path):
    write(game, {"b.scene.toml": "broken"})
    assert "--force" in ofrenda("export", game, "-o", tmp_path / "out", status=2)
    assert not (tmp_path / "out.ofrenda").exists()
    assert "b.scene.toml:1" in ofrenda("export", game, "-o", tmp_path / "out", "--force")
    assert zipfile.ZipFile(tmp_path / "out.ofrenda").read("b.scene.toml") == b"broken"


def test_a_preset_chooses_the_first_scene_and_the_place(game):
    write(game, {"export.toml": "format = 1\n[presets.Demo]\nfirst_scene = 'b.scene.toml'\noutput = 'out/demo'\n"})
    ofrenda("export", game, "--preset", "Demo")
    assert open_path(game / "out/demo.ofrenda").project.scene_paths() == ["b.scene.toml"]
    assert "The project has: Demo" in ofrenda("export", game, "--preset", "demo", status=2)


def test_a_misspelt_key_of_a_preset_is_pointed_out(game):
    write(game, {"export.toml": "format = 1\n[presets.Demo]\nfrist_scene = 'b.scene.toml'\n"})
    assert "Did you mean `first_scene`?" in ofrenda("export", game, "--preset", "Demo")


@pytest.mark.parametrize(
    ("text", "said", "status"),
    [
        ("[presets.Demo]\nfirst_scene = 'gone.scene.toml'", "3: error: `gone.scene.toml` is missing", 1),
        ("[presets.Demo]\nkind = 'zip'", "3: error: `kind` must be one of", 1),
        ("[presets]\nDemo = 1", "3: error: Each row must be a table", 1),
        ("[presets.Demo\n", "2: error: This is not valid TOML", 1),
        ("[presets.Demo]\nouptut = 'demo'", "3: warning: Unknown key `ouptut`", 0),
        ("[preset.Demo]", "2: warning: Unknown key `preset`; it is kept, and has no effect. Did you mean", 0),
    ],
)
def test_check_finds_a_broken_preset_which_stops_nothing_that_does_not_use_it(game, tmp_path, text, said, status):
    write(game, {"export.toml": f"format = 1\n{text}"})
    for path in (game, game / "export.toml"):
        assert f"export.toml:{said}" in ofrenda("check", path, status=status)
    assert "export.toml" not in ofrenda("check", game / "a.scene.toml")
    ofrenda("export", game, "-o", tmp_path / "whole")


def test_a_plug_in_that_is_listed_and_absent_is_named(game):
    write(game, {"project.toml": "format = 1\nmain_scene = 'a.scene.toml'\nplugins = ['ofrenda-absent']\n"})
    write(game, {"a.replay.toml": "format = 1\nscene = 'a.scene.toml'\n"})
    for said in (ofrenda("check", game, status=1), ofrenda("replay", game / "a.replay.toml", status=2)):
        assert "project.toml:3: error: This game needs the plug-in `ofrenda-absent`" in said
