import os
from pathlib import Path

import pytest

from ofrenda.game.opening import load_level, open_path
from ofrenda_editor.analysis.checks import check
from tests.bubbles.support import picture
from tools.convert.animals_pop import convert
from tools.convert.project import ConversionError
from tools.convert.prove import prove

ORIGINAL = Path(os.environ.get("OFRENDA_CORPUS", "nowhere"), "animals-pop")

LEVEL = {
    "level_type": "collect",
    "target": "6",
    "player": "gyrb" * 5,
    "bubble": "0ggg000yy00 0++B000x000 0+X+0000000 0++00000000",
}
OBSTACLES = {"level_type": "pop", "target": "4", "bubble": "000rrRr0000 00+O+o00000"}


def converted(tmp_path, **changes):
    keys = "".join(f"<{key}>{value}</{key}>" for key, value in (LEVEL | changes).items())
    (tmp_path / "data.xml").write_text(f"<level><level1>{keys}</level1></level>")
    convert(tmp_path, tmp_path / "project")
    target = open_path(tmp_path / "project")
    assert check(target) == []
    return load_level(target.project, "levels/level_001.scene.toml").start(target.project, 0)


def test_a_level_of_nuts_is_converted_and_won(tmp_path):
    level = converted(tmp_path)
    assert picture(level) == [
        "_ g g g _ _ _ y y _ _",
        "_ + + b:locked _ _ _ @:nut _ _",
        "_ + @:nut_pile + _ _ _ _ _ _ _",
        "_ + + _ _ _ _ _ _ _",
    ]
    assert (level.shots_left, level.loaded, level.next, level.goals[0].target) == (20, "g", "y", 6)
    assert level.rules.scoring.stars == (224, 576, 800)
    assert all(win for _, win in prove(tmp_path / "project", runs=20))


def test_a_level_of_obstacles_asks_for_an_empty_field(tmp_path):
    level = converted(tmp_path, **OBSTACLES)
    assert picture(level) == ["_ _ _ r r r:locked r _ _ _ _", "_ _ + @:beam + @:wood _ _ _ _"]
    assert (level.goals[0].title, level.goals[0].target) == ("Bubbles to clear", 4)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"bubble": "0ggg000zz00"}, "<level1>: <bubble> holds the unknown mark `z`"),
        ({"bubble": "0ggg"}, "has 4 marks"),
        ({"bubble": "0ggg0000000 ggggggggggg"}, "Row 1 of <bubble>"),
        ({"bubble": "0gg+0000000"}, "at 3,0"),
        ({"bubble": "0ggO+000000"}, "at 2,0"),
        ({"player": "gq"}, "unknown colour `q`"),
        ({"player": ""}, "<player> is missing"),
        ({"target": "many"}, "`many`"),
        ({"level_type": "race"}, "`race`"),
        (OBSTACLES | {"target": "3"}, "all its 4 bubbles"),
        ({"target": "<"}, "data.xml: not well-formed"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(tmp_path, changes, message):
    with pytest.raises(ConversionError, match=message):
        converted(tmp_path, **changes)
    assert not (tmp_path / "project").exists()


@pytest.mark.skipif(not ORIGINAL.is_dir(), reason="OFRENDA_CORPUS is not set")
def test_all_of_the_original_levels_are_clean_and_won(tmp_path):
    convert(ORIGINAL, tmp_path)
    assert check(open_path(tmp_path)) == []
    wins = dict(prove(tmp_path))
    assert (len(wins), [scene for scene, win in wins.items() if not win]) == (15, [])
