"""A board's or a bubble field's CSV comes back whole."""

import csv
import io
import random

import pytest

from ofrenda.diagnostics import OfrendaError
from ofrenda.scene.scene_file import write_scene
from ofrenda.scene.toml_writer import to_toml
from ofrenda_editor.exchange.importing.draft import Draft, ImportOptions
from ofrenda_editor.exchange.importing.scene_tables import SceneTablesImporter
from ofrenda_editor.exchange.scene_formats import export_scene
from tests.board.flow_support import random_flow_board
from tests.board.support import layer, random_layered_board
from tests.bubbles.support import puzzle
from tests.support import SCENE, board_text, node_text, project_of

TEXTS = ["Luz", "12", "true", "=A1", "a, b; c", 'he said "no"', "two\nlines", " ¡Sí! ", "1,5", "\u2212", "{x}", "", "@"]
BOARD = board_text(
    "r . .\n. @ .\n. . #",
    layer("BlockerLayer", ". s2 .\n. . .\n. . .") + node_text("goal", "BlockerGoal", name="Piñatas"),
    id='"first"',
    moves=7,
    finale=True,
    custom="{ luck = 0.5 }",
)


def written(scene, folder):
    project = project_of(scene)
    export_scene(root := project.load_scene(SCENE).root, project, folder / "level.csv", None)
    return root


def random_field(rng):
    width, tokens = rng.randint(3, 12), [*"roygbp._x", "r1", "b3"]
    grid = "\n".join(" ".join(rng.choices(tokens, k=width - row % 2)) for row in range(rng.randint(1, 9)))
    return puzzle(grid, colors=rng.randint(3, 6))


def with_more(scene, rng):
    """Any text may stand in any place, and a signal may name the root."""
    first, second, third = (to_toml(rng.choice(TEXTS)) for _ in range(3))
    top = f'id = "top"\ntitle = {{ en = {first}, es = "Sí" }}\nname = "Mine"\n{second[:-1]}?" = {third}\n'
    links = f'links = [{{ on = "won", node = "top", do = "end", when = {first} }}]'
    group = f'\n[nodes.{second[:-1]}!"]\ntype = "Node"\nname = {third[:-1]}."\ncustom = {{ a = [1, 2.5] }}\n{links}\n'
    return scene.replace("format = 1\n", f"format = 1\n{top}") + group


@pytest.mark.parametrize("make", [random_layered_board, lambda rng: random_flow_board(rng)[0], random_field])
def test_any_level_comes_back_as_the_same_file(tmp_path, make):
    for seed in range(8):
        scene = make(rng := random.Random(seed))
        root = written(with_more(scene, rng), folder := tmp_path / str(seed))
        draft = Draft(project_of(board_text(". . .\n" * 3)), ImportOptions(), {})
        assert SceneTablesImporter(draft).add_file(folder / "level.csv", b"")
        assert draft.files == {SCENE: write_scene(root.scene)}, seed


def test_any_or_all_of_the_tables_give_one_board(tmp_path, import_files):
    root = written(BOARD, folder := tmp_path / "out")
    for sources in (*([file] for file in folder.iterdir()), list(folder.iterdir()), [folder]):
        result = import_files(*sources)
        assert ([write_scene(level.scene) for level in result.levels], result.report) == ([write_scene(root.scene)], "")


def test_edits_in_a_spanish_spreadsheet_come_back(tmp_path, import_files):
    written(BOARD, tmp_path)
    for file in tmp_path.glob("*.csv"):
        rows = [[{"true": "VERDADERO", "7": "9", "s2": "3"}.get(c, c) for c in row] for row in csv.reader(lines(file))]
        csv.writer(text := io.StringIO(), delimiter=";").writerows(rows)
        file.write_bytes(text.getvalue().encode("utf-16"))
    board = import_files(tmp_path / "level.csv").level
    blockers, goal = board.children
    assert (board.moves, board.finale, blockers.grid[0, 1], goal.name) == (9, True, "3", "Piñatas")


def lines(file):
    return file.read_text(encoding="utf-8-sig").splitlines()


def test_a_copy_under_another_name_gets_its_own_id(tmp_path, import_files):
    written(BOARD, folder := tmp_path / "out")
    import_files(folder / "level.csv").draft.commit(tmp_path / "game")
    assert import_files(folder / "level.csv").level.id == "first"
    for file in list(folder.iterdir()):
        file.rename(folder / file.name.replace("level", "copy"))
    copy = import_files(folder / "copy.csv").level
    assert (copy.name, copy.id == "first", copy.children[0].grid[0, 1]) == ("copy", False, "s2")


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("level.csv", "'@", "zz", "Unknown token `zz`"),
        ("level.csv", "'@", "", "A cell is blank"),
        ("level.1-BlockerLayer.csv", "s2", "s2,.", "Row 0 has 4 cells"),
        ("level.settings.csv", "moves,7", "moves,many", "`moves` must be a whole number"),
        ("level.settings.csv", "moves,7", 'moves,"1,000"', "`moves` must be a whole number"),
        ("level.settings.csv", "1-BlockerLayer", "2-LockLayer", "`level.2-LockLayer.csv` is missing"),
    ],
)
def test_a_mistake_is_named_by_its_table_and_line(tmp_path, import_files, name, old, new, cause):
    written(BOARD, tmp_path)
    rows = lines(file := tmp_path / name)
    file.write_text("\n".join(rows).replace(old, new), encoding="utf-8")
    with pytest.raises(OfrendaError, match=cause) as raised:
        import_files(tmp_path / "level.csv")
    problem = raised.value.problems[0]
    assert (problem.file, old in rows[problem.line - 1]) == (str(file), True)


def test_columns_may_be_moved_and_added_under_a_title(tmp_path, import_files):
    root = written(BOARD, tmp_path)
    rows = csv.reader(lines(file := tmp_path / "level.settings.csv"))
    csv.writer(text := io.StringIO()).writerows([["My level"], *([*row[::-1], "Remarks"] for row in rows)])
    file.write_bytes(text.getvalue().encode())
    assert write_scene(import_files(file).level.scene) == write_scene(root.scene)


def test_what_another_project_lacks_is_left_out_with_a_note(tmp_path, import_files):
    written(board_text(". . .\n" * 3, music='"polka"'), tmp_path)
    result = import_files(tmp_path / "level.csv")
    assert (result.level.music, "its `music` is left out" in result.report) == ("board/music", True)


def test_a_stated_folder_cannot_lead_out_of_the_project(tmp_path, import_files):
    written(BOARD, tmp_path)
    rows = lines(file := tmp_path / "level.settings.csv")
    file.write_text("\n".join([rows[0], ",scene folder,../../x", *rows[2:]]), encoding="utf-8")
    assert ".." not in import_files(tmp_path / "level.csv").draft.scenes[0]


def test_a_grid_without_its_settings_is_a_plain_board_or_field(tmp_path, import_files):
    for scene, kind in ((BOARD, "MatchBoard"), (puzzle("r g b\n y y\n_ o _"), "BubbleField")):
        root = written(scene, folder := tmp_path / kind)
        (folder / "level.settings.csv").unlink()
        level = import_files(folder / "level.csv").level
        assert (level.type_name, level.grid.tolist()) == (kind, root.grid.tolist())
