import os
from pathlib import Path

import pytest

from ofrenda.game.opening import load_level, open_path
from ofrenda.kinds.board.rules.inputs import Boost
from ofrenda_editor.analysis.checks import check
from tools.convert.juicy_match import convert
from tools.convert.project import ConversionError
from tools.convert.prove import prove

ORIGINAL = Path(os.environ.get("OFRENDA_CORPUS", "nowhere"), "juicy-match/level.xml")

LEVEL = {
    "row": "6",
    "column": "6",
    "move": "40",
    "fruit_count": "5",
    "target_type": "pie cookie shell honey lock starfish lemon",
    "target_count": "1 2 1 3 1 1 5",
    "tile": "ennnxn nnnnnn ncnnRn npnnnn 00nnsc 07n2nn",
    "sand": "eeeeee eenNee eennee eeeeee eeeeee eeeeee",
    "shel": "eeeeee eeMeee eeeeee eeeeee eeeeee eeeeee",
    "hone": "eeeeee nnnnnn nnnnnn nnnNnn nnnnnn nnnnnn",
    "lock": "eeeeee eeeeeX eeeeee eeeeee eeeeee eeeeee",
    "entr": "eeeeee eeeeee eeeeee eeeeee eeeeee AAAAAA",
    "gene": "eMMeee eeeeee eeeeee eeeeee eeeeee eeeeee",
}


def converted(folder, **changes):
    fields = "".join(f"<{tag}>{text}</{tag}>" for tag, text in (LEVEL | changes).items())
    (folder / "level.xml").write_text(f"<level><level1>{fields}</level1></level>")
    convert(folder / "level.xml", folder / "project")
    return folder / "project"


def test_every_mark_becomes_data(tmp_path):
    target = open_path(converted(tmp_path))
    assert check(target) == []
    board = load_level(target.project, "levels/level_001.scene.toml")
    assert [board.grid[cell] for cell in ((0, 0), (0, 4), (2, 4), (3, 1), (4, 4))] == ["%", "$", ".-", "#", "o"]
    assert sorted(map(tuple, board.start(target.project, 1).state()["cover"])) == [
        ("cake", 3, 5, 2),
        ("cookie", 1, 2, 1),
        ("cookie", 5, 4, 1),
        ("honey", 3, 3, 1),
        ("lock", 5, 1, 1),
        ("pie", 0, 4, 2),
        ("sand", 2, 1, 1),
        ("sand", 2, 2, 1),
        ("sand", 3, 1, 2),
        ("sand", 3, 2, 1),
        ("small_shell", 2, 1, 1),
    ]


def test_each_attempt_has_the_three_more_moves_of_the_original(tmp_path):
    project = open_path(converted(tmp_path)).project
    level = load_level(project, "levels/level_001.scene.toml").start(project, 1)
    level.tick([Boost("extra_moves"), Boost("extra_moves")])
    assert level.state()["moves_left"] == 43


def test_the_bot_wins_it(tmp_path):
    ((_, win),) = prove(converted(tmp_path), runs=10)
    assert win


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"tile": "nnn"}, r"level\.xml: <level1>, <tile>: It has 3 letters for 6×6 cells"),
        ({"tile": "?" + "n" * 35}, r"<tile>: `\?` is unknown"),
        ({"tile": "9" + "n" * 35}, "The pie at 0,0 has no room"),
        ({"move": "many"}, "<move>: It must hold whole numbers"),
        ({"target_count": "1"}, "1 counts for 7 targets"),
        ({"move": "<"}, r"level\.xml: not well-formed .* line 1"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(tmp_path, changes, message):
    with pytest.raises(ConversionError, match=message):
        converted(tmp_path, **changes)
    assert not (tmp_path / "project").exists()


@pytest.mark.skipif(not ORIGINAL.is_file(), reason="OFRENDA_CORPUS is not set")
def test_all_of_the_original_levels_are_clean_and_won(tmp_path):
    convert(ORIGINAL, tmp_path)
    assert check(open_path(tmp_path)) == []
    wins = dict(prove(tmp_path))
    assert (len(wins), [scene for scene, win in wins.items() if not win]) == (100, [])
