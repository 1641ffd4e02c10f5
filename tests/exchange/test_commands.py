import errno
import json
import os
import shutil
from pathlib import Path

import jsonschema
import numpy as np
import pytest

from ofrenda.game.opening import load_level, open_path
from ofrenda.kinds.world.nodes.base import WorldObject
from tests.cli.test_commands import lines, run
from tests.exchange.support import as_tiled_draws, layer, pixels, tmx
from tests.support import ROOT, SAMPLE

BOSS = '<objectgroup><object type="Boss" x="4" y="4"/></objectgroup>'
WORLD = Path(__file__).with_name("cemetery.scene.toml")


def contents(folder):
    return {path: path.read_bytes() if path.is_file() else None for path in Path(folder).rglob("*")}


def test_import_makes_a_project_and_remembers_the_mapping(source, tmp_path):
    game = tmp_path / "game"
    run("import", source("a.tmx", tmx(layer() + BOSS)), "--into", game, "--map", "type:Boss=spawn:anima")
    (report,) = lines(run("import", source("b.tmx", tmx(BOSS)), "--into", game, "--json"))
    assert (report["scenes"], report["mapping"]) == (["worlds/b.scene.toml"], {"type:Boss": "spawn:anima"})
    assert 'main_scene = "worlds/a.scene.toml"' in (game / "project.toml").read_text()
    shutil.rmtree(tmp_path / "source")
    run("check", game)


def test_import_never_overwrites_unasked_and_the_same_source_changes_nothing(source, tmp_path):
    game, file = tmp_path / "game", source("a.tmx", tmx(layer()))
    run("import", file, "--into", game)
    before = contents(game)
    run("import", file, "--into", game)
    file = source("other/a.tmx", tmx(layer("3,3,3,3,3,3")))
    assert "--overwrite" in run("import", file, "--into", game, status=2).stderr
    run("import", file, "--into", game, "--dry-run", "--overwrite")
    assert contents(game) == before
    run("import", file, "--into", game, "--overwrite")
    assert "0: 3 3 3" in (game / "worlds/a.scene.toml").read_text()


def test_new_rows_are_added_below_a_tables_own_lines(source, tmp_path):
    run("new", game := tmp_path / "game")
    (game / "data").mkdir()
    (table := game / "data/monsters.toml").write_text(mine := "format = 1\n# mine\n[a]\nhealth = 1\n")
    run("import", source("monsters.csv", "id,health\nb,2"), "--into", game)
    assert table.read_text() == mine + "\n[b]\nhealth = 2\n"
    run("import", source("monsters.csv", "id,health\na,2"), "--into", game, status=2)


@pytest.mark.parametrize("fault", ["a bad file", "a full disk", "a failed rename"])
@pytest.mark.parametrize("existing", [False, True])
def test_a_failure_leaves_the_project_as_it_was(source, tmp_path, monkeypatch, fault, existing):
    game, files = tmp_path / "game", [source("b.csv", "r,o,y\n" * 3), source("a.tmx", tmx(layer()))]
    if existing:
        run("import", source("old/b.csv", "g,b,g\n" * 3), "--into", game)
    before, calls = (game.exists(), contents(game)), []

    def failing(real, when):
        def call(*arguments):
            calls.append(when(*arguments))
            if calls[-1] and sum(calls) == 3:
                raise OSError(errno.ENOSPC, "No space left on device")
            return real(*arguments)

        return call

    if fault == "a bad file":
        files.append(source("c.tmx", "<map"))
    elif fault == "a full disk":
        monkeypatch.setattr(os, "fsync", failing(os.fsync, lambda descriptor: True))
    else:
        monkeypatch.setattr(Path, "replace", failing(Path.replace, lambda old, new: old.suffix == ".new"))
    run("import", *files, "--into", game, "--overwrite", status=2)
    assert (game.exists(), contents(game)) == before


def test_a_board_goes_to_csv_and_back(tmp_path, import_files):
    scene = SAMPLE / "boards/03_gran_ofrenda.scene.toml"
    run("export", scene, "-o", file := tmp_path / "b.csv")
    assert "#,#,#,.,'@,.,#,#,#" in file.read_text()
    assert scene.read_text().split("'''")[1] in import_files(file).draft.files["boards/b.scene.toml"].decode()
    assert "Only a World" in run("export", scene, "-o", tmp_path / "b.tmx", status=2).stderr


def test_a_world_goes_to_tiled_and_back_with_its_things_and_walls(tmp_path, import_files, qapp):
    project, path = open_path(WORLD)
    original = load_level(project, path)
    run("export", WORLD, "-o", tmp_path / "w.tmx")
    result = import_files(tmp_path / "w.tmx")
    described = [
        [
            (
                t.name,
                t.type_name,
                t.box,
                t.write().keys() - {"size", "links", "to", "custom", "unreachable"},
                getattr(t, "contents", 0),
            )
            for t in w.find_all(WorldObject)
        ]
        for w in (original, result.level)
    ]
    assert described[0] == described[1]
    assert result.level.title == original.title
    assert np.array_equal(original.walls(project), result.level.walls(result.project))


@pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="needs Tiled")
def test_tiled_draws_an_exported_world_alike(tmp_path, qapp):
    scene = tmp_path / "w.scene.toml"
    scene.write_text(
        WORLD.read_text().partition("[nodes.player-start")[0].replace(" 19 ", " 19hd ")
        + "[nodes.grey]\ntype = 'TileLayer'\nloose = '40 70 3 0.5'"
    )
    run("export", scene, "-o", tmp_path / "w.tmx")
    run("render", scene, "-o", tmp_path / "ours.png")
    assert (
        np.abs(as_tiled_draws(tmp_path / "w.tmx", tmp_path / "theirs.png") - pixels(tmp_path / "ours.png")).max() <= 3
    )


@pytest.mark.parametrize("scene", ["boards/20_regreso", "bubbles/03_raices", "worlds/panteon", "camino"])
def test_resolved_json_has_its_defaults_and_fits_the_schema(scene, tmp_path):
    run("export", SAMPLE / f"{scene}.scene.toml", "-o", tmp_path / "a.json")
    level, schema = (
        json.loads((tmp_path / "a.json").read_text()),
        json.loads((ROOT / "docs/level.schema.json").read_text()),
    )
    jsonschema.validate(level, schema)
    assert level["tables"]["monsters"]["calaca"]["health"] == 30
    del level["root"]["properties"]["custom"]
    assert not jsonschema.Draft202012Validator(schema).is_valid(level)
