"""Boards from other games' JSON, and from masks."""

import json

import pytest

from ofrenda.diagnostics import OfrendaError

MASK = [[0, 1, 1, 0], [1, 1, 1, 1], [1, 1, 1, 1], [0, 1, 1, 1]]
SHAPE = ["#..#", "....", "....", "#..."]
LEVEL = {"tiles": MASK, "moves": 12, "targetScore": 700}


def shape(board):
    return ["".join(row) for row in board.grid]


@pytest.mark.parametrize(
    "data",
    [
        LEVEL,
        {"id": 4, "Grid": ["0110", "1111", "1111", "0111"], "max_moves": "12", "target": 700, "time": 0},
        {"tablero": [cell == 1 for row in MASK for cell in row], "ancho": 4, "movimientos": 12, "meta": 700},
        {"levels": [LEVEL]},
        [LEVEL],
    ],
)
def test_a_level_gives_its_shape_its_moves_and_its_goal(source, import_files, data):
    result = import_files(source("level.json", json.dumps(data)))
    assert (shape(result.level), result.level.moves, result.level.children[0].score) == (SHAPE, 12, 700)
    assert (result.level.time_limit, result.report) == (0, "")


def test_a_set_gives_a_board_for_each_level_and_names_what_it_leaves(source, import_files):
    timed = LEVEL | {"name": "Dusk", "timeLimit": 60, "colors": 4, "stars": [1, 2, 3], "jelly": MASK}
    result = import_files(source("set.json", json.dumps({"levels": [LEVEL, timed], "author": "Ana"})))
    board = result.levels[1]
    assert result.draft.scenes == ["boards/set/001.scene.toml", "boards/set/002.scene.toml"]
    assert (board.title, board.time_limit, board.colors, board.three_stars) == ("Dusk", 60, 4, 3)
    assert "Dusk: the field `jelly` is not carried over" in result.report
    assert "`author`" in result.report


def test_a_bare_grid_is_a_board_and_numbered_colours_take_a_legend(source, import_files):
    assert shape(import_files(source("a.json", json.dumps(MASK))).level) == SHAPE
    file = source("b.json", json.dumps([[2, 3, 3], [3, -1, 2], [2, 3, 3]]))
    assert shape(import_files(file, kind="board", mapping={"letter:2": "r"}).level) == ["r..", ".#r", "r.."]


def test_a_table_of_0_and_1_is_a_mask_if_it_is_a_board(source, import_files):
    file = source("mask.csv", "\n".join(",".join(map(str, row)) for row in MASK))
    assert shape(import_files(file, kind="board").level) == SHAPE
    stray = import_files(source("b.csv", file.read_text().replace("1", "n/a", 1)), kind="board")
    assert (shape(stray.level), stray.report) == (SHAPE, "`n/a` (1 cell) was guessed to be `.`.")
    assert "If it is the shape of a board" in import_files(file).report


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"moves": "many"}, "`moves` must be a number"),
        ({"colors": 9}, "`colors` must be a whole number from 3 to 6"),
        ({"tiles": [*MASK, [1]]}, "Row 4 has 1 cell,"),
        ({"tiles": [1] * 16}, "flat list with a `width`"),
        ({"width": 5}, "not the size that the level states"),
        ({"tiles": [[{"type": "a"}] * 3] * 3}, "is no board token"),
    ],
)
def test_a_bad_level_names_its_cause(source, import_files, change, cause):
    with pytest.raises(OfrendaError, match=cause):
        import_files(source("level.json", json.dumps(LEVEL | change)))
