import ctypes
import json
import os
import subprocess
import sys
import zipfile
from importlib.metadata import EntryPoint
from pathlib import Path

import pytest
from click.testing import CliRunner
from PySide6.QtGui import QColor, QImage

from ofrenda import extensions
from ofrenda.game.opening import open_path
from ofrenda_editor.cli import main
from ofrenda_editor.exchange.templates import project_templates
from tests.support import ONE_SWAP, SAMPLE, board_text, node_text, world_text
from tests.systems import needs_any_name

GOAL = node_text("goal", "CollectGoal", count=3)


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*arguments, status=0):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == status, result.output
    assert "Internal error" not in result.output
    return result


def lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)
    return name


def test_the_sample_is_copied_with_its_title():
    run("new", "mine", "--sample")
    assert len(list(Path("mine").rglob("*.scene.toml"))) == len(list(SAMPLE.rglob("*.scene.toml"))) > 0
    assert "The Marigold Path" in Path("mine/project.toml").read_text()


@pytest.mark.parametrize("name", [name for name, template in project_templates().items() if template.folder])
def test_a_template_makes_a_game_of_its_own_with_no_warning_and_a_replay_that_wins(name):
    template = project_templates()[name]
    run("new", "mine", "--template", name)
    mine, original = (open_path(folder).project.settings for folder in (Path("mine"), template.folder))
    assert (mine.name, mine.id == original.id, template.picture.exists()) == ("mine", False, True)
    assert run("check", "mine").stdout == "0 errors, 0 warnings\n"
    (result,) = lines(run("replay", "--json", "mine/replays/whole_game.replay.toml"))
    assert result["ok"]
    assert result["outcome"] == "won" or result["state"]["complete"]  # a campaign has no end


@pytest.mark.parametrize("options", [["--template", "racing"], ["--template", "blank", "--sample"]])
def test_new_refuses_a_template_that_is_unknown_or_in_doubt(options):
    assert "--template" in run("new", "mine", *options, status=2).stderr
    assert not Path("mine").exists()


def test_new_makes_an_empty_project_but_overwrites_nothing():
    run("new", "mine")
    before = Path("mine/project.toml").read_text()
    assert "no main scene" in run("check", "mine").stdout
    assert "there already" in run("new", "mine", "--sample", status=2).stderr
    assert Path("mine/project.toml").read_text() == before


def test_check_fails_on_errors_but_not_on_warnings():
    assert lines(run("check", write("a.scene.toml", board_text(ONE_SWAP)), "--json"))[0]["severity"] == "warning"
    (problem,) = lines(
        run("check", write("b.scene.toml", board_text(ONE_SWAP, GOAL + "piece = 7")), "--json", status=1)
    )
    assert problem.pop("message").startswith("`piece` must be one of")
    assert problem == {"file": "b.scene.toml", "line": 14, "node": "goal", "severity": "error", "code": "bad-value"}


@pytest.mark.parametrize(
    "command", ["check", "inspect", "replay", "play", "edit", "render -o a.png", "export -o a", ""]
)
def test_a_missing_file_is_named(command):
    assert run(*command.split(), "gone.toml", status=2).stderr == "gone.toml: error: There is no such file.\n"


@pytest.mark.parametrize("command", ["inspect", "play", "render -o a.png", "export -o a"])
def test_a_broken_scene_is_unusable(command):
    scene = write("a.scene.toml", board_text("r r\nr r r\nr r r"))
    assert run(*command.split(), scene, status=2).stderr.startswith("a.scene.toml:4: error: Row 0 has 2 cells")


def test_inspect_describes_boards_and_worlds_as_painted():
    board = write("b.scene.toml", board_text("r r r\nr . .\nr @ o", GOAL))
    first, second = lines(run("inspect", board, write("w.scene.toml", world_text("#.# ...")), "--json"))
    assert first["matches"] == [
        {"pattern": "L_pattern", "cells": [[0, 0], [1, 0], [2, 0], [0, 1], [0, 2]], "at": [0, 0]}
    ]
    assert [[1, 2], [2, 2]] in first["swaps"]
    assert (first["type"], first["nodes"]) == ("MatchBoard", [{"id": "goal", "type": "CollectGoal", "name": "goal"}])
    assert (second["size"], second["layers"]) == ([3, 2], [{"name": "walls", "tiles": 2}])


def test_a_name_cannot_drive_the_terminal():
    scene = write("b.scene.toml", board_text(ONE_SWAP, GOAL + 'name = "a\\u001b[2Jb"'))
    assert "a\\x1b[2Jb" in run("inspect", scene).stdout


def test_messages_come_in_spanish():
    assert run("--language", "es", "check", "x", status=2).stderr == "x: error: Ese archivo no existe.\n"


@pytest.fixture
def tiled_project(qapp):
    """A project whose one tileset has a tile that is red on the left and blue on the right."""
    write("game/project.toml", "format = 1\nmain_scene = 'w/a.scene.toml'\n")
    write("game/art/t.tileset.toml", "format = 1\nimage = 't.png'\ntile_size = 2\nmargin = 1\n")
    write("game/unused.txt", "")
    sheet = QImage(4, 4, QImage.Format.Format_ARGB32)
    sheet.fill(QColor("red"))
    for y in range(4):
        sheet.setPixelColor(2, y, QColor("blue"))
    sheet.save("game/art/t.png")
    layer = node_text("art", "TileLayer", tilesets=["../art/t.tileset.toml"], tiles="0 0 1 1h 1d")
    write("game/w/a.scene.toml", world_text("#....", layer + node_text("s", "PlayerStart", position=[48, 16])))
    return "game"


def test_render_draws_a_world_one_to_one_without_marks(tiled_project):
    run("render", "game/w/a.scene.toml", "-o", "out.png")
    image = QImage("out.png")
    assert (image.width(), image.height(), image.pixelColor(0, 0).alpha()) == (160, 32, 255)
    assert {image.pixel(x, y) for x in range(32, 64) for y in range(32)} == {0}
    seen = [image.pixelColor(*point).name() for point in ((64, 0), (95, 0), (96, 0), (159, 0), (128, 31))]
    assert seen == ["#ff0000", "#0000ff", "#0000ff", "#ff0000", "#0000ff"]


def test_render_refuses_a_picture_past_the_limit(qapp):
    scene = write("w.scene.toml", 'format = 1\ntype = "World"\nsize = [2048, 2048]')
    assert "limit of 16384" in run("render", scene, "-o", "w.png", status=2).stderr


def test_an_export_holds_what_the_game_uses_and_draws_alike_without_the_project(tiled_project):
    run("export", "game", "-o", "one.ofrenda")
    run("export", "game", "-o", "two")
    assert Path("one.ofrenda").read_bytes() == Path("two.ofrenda").read_bytes()
    with zipfile.ZipFile("one.ofrenda") as archive:
        assert archive.namelist() == ["art/t.png", "art/t.tileset.toml", "project.toml", "w/a.scene.toml"]
    run("render", "game", "-o", "a.png")
    Path("game").rename("elsewhere")
    run("render", "one.ofrenda", "-o", "b.png")
    assert QImage("a.png") == QImage("b.png")


def test_replay_reports_each_file_and_plays_an_export():
    run("export", write("b.scene.toml", board_text(ONE_SWAP, GOAL, refill=False)), "-o", "b.ofrenda")
    for name, score in (("a", 30), ("b", 31)):
        write(
            f"r/{name}.replay.toml",
            f"format = 1\nscene = '../b.ofrenda'\ninputs = '4 swap 2,3 2,4'\nexpect.score = {score}",
        )
    good, bad = lines(run("replay", "r", "--json", status=1))
    assert (good["ok"], bad["ok"], good["outcome"], good["ticks"], good["hash"]) == (True, False, "won", 5, bad["hash"])
    cells = [[0, 4], [1, 4], [2, 4]]
    assert {
        "tick": 4,
        "type": "match",
        "pattern": "horizontal_line_3",
        "color": "r",
        "cells": cells,
        "at": None,
    } in good["events"]
    assert good["state"]["moves_left"] == 19


def in_a_process(*arguments, **variables):
    bare = {
        key: value for key, value in os.environ.items() if key not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    }
    command = [sys.executable, "-m", "ofrenda_editor", *map(str, arguments)]
    return subprocess.run(command, env=bare | variables, capture_output=True, text=True, timeout=60)


@pytest.mark.skipif(sys.platform != "linux", reason="X11 only")
@pytest.mark.parametrize("arguments", [[], ["play", SAMPLE]])
@pytest.mark.parametrize(
    ("variables", "cause"), [({}, "There is no display"), ({"DISPLAY": "nonsense"}, "does not answer")]
)
def test_without_a_display_it_says_so_instead_of_aborting(arguments, variables, cause):
    done = in_a_process(*arguments, **variables)
    assert (done.returncode, cause in done.stderr, "Traceback" in done.stderr) == (2, True, False)


def test_render_needs_no_display():
    assert in_a_process("render", SAMPLE / "boards/01_cempasuchil.scene.toml", "-o", "a.png").returncode == 0
    assert QImage("a.png").width() == 7 * 64


@pytest.mark.skipif(sys.platform != "linux", reason="X11 only")
def test_a_missing_library_is_named_with_its_remedy(monkeypatch):
    def fail(path):
        raise OSError("libxcb-icccm.so.4: cannot open shared object file: No such file or directory")

    monkeypatch.setattr(ctypes, "CDLL", fail)
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setenv("DISPLAY", "nonsense")
    message = run("edit", status=2).stderr
    assert "library libxcb-icccm.so.4" in message
    assert "apt-get install" in message


def test_plugins_are_imported_and_a_broken_one_is_only_a_warning(monkeypatch, tmp_path):
    write("good_plugin.py", "")
    monkeypatch.syspath_prepend(tmp_path)
    entries = [EntryPoint(name, f"{name}_plugin", extensions.ENTRY_POINT) for name in ("bad", "good")]
    monkeypatch.setattr(extensions, "entry_points", lambda group: entries)
    (failure,) = extensions.load_plugins.__wrapped__()
    assert (failure.file, failure.severity) == ("bad", "warning")
    assert sys.modules.pop("good_plugin")


@pytest.mark.parametrize(
    ("file", "damage", "status", "cause"),
    [
        ("art/t.png", lambda data: data[:60], 1, "damaged or cut off"),
        ("art/t.png", lambda data: b"<svg/>", 1, "not a PNG"),
        ("art/t.tileset.toml", lambda data: data + b"size = [2, 1]", 1, "4×4 pixels, but these tiles need 5×3"),
        ("art/t.tileset.toml", lambda data: data + b"soild = [1]", 0, "Did you mean `solid`?"),
        ("project.toml", lambda data: b"format = 2", 1, "newer Ofrenda"),
    ],
)
def test_checking_a_scene_finds_faults_in_the_files_that_it_needs(tiled_project, file, damage, status, cause):
    path = Path(tiled_project, file)
    path.write_bytes(damage(path.read_bytes()))
    assert cause in run("check", "game/w/a.scene.toml", status=status).stdout


def test_tables_are_checked_by_name_and_a_broken_one_stops_inspect(tiled_project):
    write("game/data/Pattern.toml", "format = 1")
    assert "Did you mean `data/patterns.toml`?" in run("check", "game").stdout
    run("check", write("game/data/patterns.toml", "format = 1"), "game/art/t.tileset.toml")
    write("game/data/patterns.toml", "format = 1\n[a]\npriority = 'x'")
    assert "patterns.toml:3" in run("inspect", "game", status=2).stderr


def test_an_output_that_cannot_be_written_is_named():
    assert "too long" in run("export", SAMPLE, "-o", "x" * 300, status=2).stderr


def test_a_mistake_on_the_command_line_is_explained_in_spanish_too(spanish):
    assert "Falta el argumento 'SCENE|REPLAY'" in run("render", status=2).stderr
    assert "No existe el comando 'chek'. ¿Quisiste decir 'check'?" in run("chek", status=2).stderr


@pytest.mark.parametrize(
    ("command", "words"), [([], ["Diseña", "Muestra este", "Crea un proyecto"]), (["new"], ["Crea"])]
)
def test_help_is_in_the_language_that_is_asked_for(command, words):
    arguments = [sys.executable, "-m", "ofrenda_editor", "--language", "es", *command, "--help"]
    said = subprocess.run(arguments, capture_output=True, encoding="utf-8", check=True).stdout
    assert [word for word in words if word not in said] == []


@needs_any_name
def test_check_warns_of_a_name_that_breaks_a_checkout_on_windows(tmp_path):
    run("new", game := tmp_path / "game")
    (game / "aux.scene.toml").write_text(board_text(ONE_SWAP))
    assert any("aux" in line["file"] and "Windows" in line["message"] for line in lines(run("check", game, "--json")))
