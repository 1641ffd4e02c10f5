import pytest
from hypothesis import given
from hypothesis import strategies as st

from ofrenda.diagnostics import OfrendaError
from ofrenda.scene import storage
from ofrenda.scene.scene_file import write_scene
from ofrenda_editor.analysis.checks import file_problems
from tests.support import SAMPLE, SCENE, board_text, node_text, problems, project_of, world_text

GRID = "# r- o\n@ . _\nb* g+ y|"
BOARD = board_text(GRID, node_text("goal", "CollectGoal", name="Corazón", piece="o"), moves=25)
WORLD = world_text("..# ...", node_text("start", "PlayerStart", position=[16, 16]))


def rewritten(data):
    return write_scene(project_of(data).load_scene(SCENE))


@pytest.mark.parametrize(
    "saved",
    [
        BOARD.encode("utf-8-sig"),
        BOARD.encode("utf-16"),
        BOARD.encode("utf-16-le"),
        BOARD.encode("utf-16-be"),
        BOARD.encode("cp1252"),
        BOARD.replace("\n", "\r\n"),
        BOARD.replace("\n", "\r\n").encode("utf-16"),
        BOARD.replace("\n", "\r"),
        BOARD.replace(GRID, GRID.upper()).replace("'o'", "'O'").replace("MatchBoard", "matchboard"),
        BOARD.replace(" ", "\t"),
        BOARD.replace(GRID, GRID.replace(" ", "\N{NO-BREAK SPACE}")),
        BOARD.replace("\n", "  \n    "),
        BOARD.replace("\n", "\n\n"),
        BOARD.replace("'''", '"""'),
        BOARD.replace(GRID, "0: # r- o\n 1 :@ . _\n2: b* g+ y|"),
        BOARD.rstrip(),
        BOARD.replace(" = ", "\N{NO-BREAK SPACE}= "),
        BOARD.encode("utf-32"),
    ],
    ids=range(18),
)
def test_a_file_reads_the_same_however_it_was_saved(saved):
    assert rewritten(saved) == rewritten(BOARD)


def chain(length):
    return node_text("n0", "Node") + "".join(node_text(f"n{n}", "Node", parent=f"n{n - 1}") for n in range(1, length))


BROKEN = {
    "empty": ("", 1, "empty"),
    "binary": (b"\x89PNG\r\n\x1a\n\0\0\0", 3, "not a text file"),
    "cut in the grid": (BOARD[: BOARD.index("b*")], 4, "cut off"),
    "cut before the grid": (BOARD[: BOARD.index("grid")], 1, "no `grid`"),
    "cut in UTF-16": (BOARD.encode("utf-16")[:61], 2, "cut off"),
    "ragged": (BOARD.replace("@ . _", "@ ."), 6, "Row 1 has 2 cells, but the others have 3"),
    "ragged first row": (BOARD.replace("# r- o", "# r- o o"), 5, "Row 0 has 4 cells"),
    "row missing": (BOARD.replace(GRID, "0: r o y\n2: r o y\n3: r o y"), 6, "Row 2 stands where row 1 should"),
    "unknown token": (BOARD.replace("g+", "z"), 7, "`z` at 1,2"),
    "wrong type": (BOARD.replace("25", '"many"'), 3, '`moves` must be a whole number from 1 to 1000000, not "many"'),
    "true for a number": (BOARD.replace("25", "true"), 3, "`moves` must be"),
    "nan": (WORLD.replace("[16, 16]", "[nan, 16]"), 15, "not [nan, 16]"),
    "infinity": (BOARD.replace("25", "inf"), 3, "not inf"),
    "huge number": (BOARD.replace("25", "9" * 5000), 3, "too long"),
    "huge hexadecimal": (BOARD.replace("25", "0x" + "f" * 5000), 3, "`moves` must be"),
    "unknown type": (BOARD.replace("CollectGoal", "ColectGoal"), 11, "Did you mean `CollectGoal`?"),
    "wrong kind of node": (BOARD + node_text("c", "Chest"), 16, "Chest cannot stand inside a MatchBoard"),
    "no such parent": (BOARD + "parent = 'ghost'", 14, "`ghost` is not a node"),
    "own parent": (BOARD + "parent = 'goal'", 14, "goal → goal"),
    "parent loop": (BOARD + "parent = 'b'" + node_text("b", "Node", parent="goal"), 14, "goal → b → goal"),
    "id twice": (BOARD + node_text("goal", "Node"), 15, "given twice"),
    "merge markers": (BOARD.replace("@ . _", "<<<<<<< HEAD\n@ . _\n=======\n. . .\n>>>>>>> b"), 6, "merge conflict"),
    "no format": (BOARD.replace("format = 1\n", ""), 1, "does not state its format"),
    "newer format": (BOARD.replace("format = 1", "\nformat = 2"), 2, "newer Ofrenda"),
    "small board": (board_text("r o\nr o"), 3, "smallest is 3×3"),
    "wide board": (board_text("r " * 21), 4, "limit of 20×20"),
    "tall board": (board_text("r o y\n" * 5000), 24, "limit of 20×20"),
    "seven colours": (board_text(GRID, colors=7), 3, "from 3 to 6"),
    "large world": (WORLD.replace("[3, 2]", "[2049, 2]"), 3, "to 2048"),
    "layer of another size": (WORLD.replace("[3, 2]", "[3, 3]"), 8, "3×2 tiles"),
    "negative tile": (WORLD.replace("0 0 1", "0 -1 1"), 9, "`-1` at 1,0"),
    "huge tile": (WORLD.replace("0 0 1", f"0 {2**64 + 1} 1"), 9, "at 1,0"),
    "deep nodes": (BOARD + chain(65), 272, "limit of 64"),
    "deep lists": (BOARD + "x = " + "[" * 5000 + "]" * 5000, 14, "limit of 64"),
    "deep keys": (BOARD + "x." * 50_000 + "x = 1", 14, "limit of 64"),
    "many nodes": (BOARD + "[nodes.n]\n" * 100_000, 100_013, "limit of 100,000"),
}


@pytest.mark.parametrize("case", BROKEN)
def test_a_broken_file_is_refused_with_its_line_and_cause(case):
    data, line, cause = BROKEN[case]
    with pytest.raises(OfrendaError) as raised:
        project_of(data).load_scene(SCENE)
    first = raised.value.problems[0]
    assert cause in first.message
    assert (first.file.endswith(SCENE), first.line) == (True, line)


def test_nodes_may_be_nested_right_up_to_the_limit():
    assert len(list(project_of(BOARD + chain(64)).load_scene(SCENE).node("n63").ancestors())) == 64


def test_a_file_past_the_size_limit_is_refused_unread(tmp_path):
    with (tmp_path / "big").open("wb") as file:
        file.truncate(256 * 1024 * 1024 + 1)
    with pytest.raises(OfrendaError, match="limit of 256 MB"):
        storage.read_bytes(tmp_path / "big")


@given(st.sampled_from([BOARD, WORLD]), st.data())
def test_a_damaged_file_raises_only_ofrenda_error(text, data):
    at = data.draw(st.integers(0, len(text)))
    damaged = (
        text[:at] + data.draw(st.text("'\"[]{}=.#\n 019-ar", max_size=3)) + text[at + data.draw(st.integers(0, 9)) :]
    )
    for problem in file_problems(project_of(damaged), SCENE):
        assert 1 <= problem.line <= damaged.count("\n") + 1


@pytest.mark.parametrize("path", sorted(SAMPLE.rglob("*.scene.toml")), ids=lambda path: path.name)
def test_opening_and_saving_changes_no_byte(path):
    assert rewritten(path.read_bytes()) == path.read_bytes()


def test_defaults_are_left_out_and_rows_are_numbered():
    assert rewritten(board_text(GRID, moves=20, colors=4)).decode() == (
        "format = 1\ntype = \"MatchBoard\"\ncolors = 4\ngrid = '''\n0: #  r- o\n1: @  .  _\n2: b* g+ y|\n'''\n"
    )


def test_unknown_keys_survive_with_a_warning():
    text = BOARD + 'cuont = 3\n"a b" = { when = 2026-11-02, list = [1.5, "x\\n"] }\n[notes]\nby = "team"\n'
    again = project_of(rewritten(text)).load_scene(SCENE)
    assert again.node("goal").unknown == project_of(text).load_scene(SCENE).node("goal").unknown != {}
    assert again.root.unknown == {"notes": {"by": "team"}}
    warning = next(problem for problem in problems(text) if "cuont" in problem.message)
    assert (warning.severity, warning.line, warning.node) == ("warning", 14, "goal")
    assert "Did you mean `count`?" in warning.message


@pytest.mark.parametrize(("key", "value"), [("status", "wip"), ("tags", "boss"), ("notes", 3)])
def test_a_studios_own_planning_key_still_opens_and_is_kept_until_it_is_set(key, value):
    text = BOARD.replace("format = 1\n", f"format = 1\n{key} = {value!r}\n")
    assert [(p.severity, p.line) for p in problems(text) if f"`{key}` holds a value" in p.message] == [("warning", 2)]
    scene = project_of(rewritten(text)).load_scene(SCENE)
    assert scene.root.unknown == {key: value}
    scene.root.put(key, new := {"status": "done", "tags": ("a",), "notes": "b"}[key])
    assert getattr(project_of(write_scene(scene)).load_scene(SCENE).root, key) == new


@given(st.text(st.characters(codec="utf-8"), min_size=1))
def test_any_name_survives_saving(name):
    scene = project_of(BOARD).load_scene(SCENE)
    scene.node("goal").name = name
    assert project_of(write_scene(scene)).load_scene(SCENE).node("goal").name == name


def test_flipped_tiles_and_second_tilesets_survive_saving():
    assert b"0: 2/7hd 3v 1\n" in rewritten(WORLD.replace("0 0 1", "2/7HD 1/3v 1"))


def test_a_rows_id_in_the_wrong_case_gets_a_suggestion():
    (problem,) = project_of("", specials="[kite]\neffect = 'SPARKLE'").table_problems()
    assert problem.message.endswith("Did you mean `sparkle`?")
