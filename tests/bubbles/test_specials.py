"""The built-in special bubbles, each played once. Generated tables are in test_against_naive.py."""

import pytest

from ofrenda.scene.scene_file import write_scene
from tests.bubbles.support import picture, puzzle, shoot_at
from tests.support import SCENE, of_type, project_of, start


@pytest.mark.parametrize(
    ("grid", "shot", "cell", "after"),
    [
        pytest.param("g @:crate b y o", "r", (1, 1), ["g _ b y o"], id="a crate bursts the shot"),
        pytest.param("g _ @:log _ o", "r", (2, 1), ["g + @:log:1 + o"], id="a log loses one layer"),
        pytest.param("g _ @:log:1 _ o", "r", (3, 1), ["g _ _ _ o"], id="a log breaks whole"),
        pytest.param("r:ice r g b o", "r", (0, 1), ["r:ice r g b o", "r _ _ _"], id="ice does not match"),
        pytest.param("b:ice r r g o", "r", (1, 1), ["b _ _ g o"], id="a match melts ice"),
        pytest.param("b:smoke y r g o", "r", (0, 1), ["b y r g o", "r _ _ _"], id="a shot clears smoke"),
        pytest.param("g r @:rainbow b o", "r", (2, 1), ["g _ _ b o"], id="a rainbow joins a match"),
        pytest.param("g g b b o", "@:rainbow", (1, 1), ["_ _ _ _ o"], id="a rainbow shot tries each colour"),
        pytest.param("g y b x @:firework", "r", (3, 1), ["g y _ x _"], id="a firework spares stone"),
        pytest.param("g y b o g", "@:firework", (0, 1), ["_ _ _ o g"], id="a firework is shot"),
        pytest.param("x g x x x\nb @:lightning y o", "r", (1, 2), ["x g x x x"], id="lightning takes its row"),
        pytest.param("@:lightning b y @:firework o\n_ _ _ _", "r", (0, 1), [], id="one blast sets off the next"),
        pytest.param(
            "r r _ _ _\n_ g _ _\n_ _ @:kite _ _", "r", (0, 1), ["_ _ _ _ _", "_ g _ _", "_ _ @:kite _ _"], id="a kite"
        ),
    ],
)
def test_a_shot_at_a_special_bubble(grid, shot, cell, after):
    level = start(puzzle(grid, ("PopGoal", {"count": 99}), queue=shot, rows=6))
    shoot_at(level, cell)
    assert picture(level) == after


def test_a_basket_hides_what_is_under_it_falls_whole_and_counts_as_five_loaves():
    grid = "_ r r r r r _\n_ y _ _ _ _\n_ b @:basket _ _ _ _\n_ _ y _ _ _"
    level = start(puzzle(grid, ("DropGoal", {"bubble": "bread", "count": "all"}), queue="r"))
    assert picture(level)[1:] == ["_ + + _ _ _", "_ + @:basket + _ _ _", "_ + + _ _ _"]
    (dropped,) = of_type(shoot_at(level, (5, 1)), "dropped")
    assert (dropped.bubbles, level.state()["goals"], level.outcome) == ((((2, 2), "@:basket"),), [5], "won")


def test_a_large_bubble_rides_down_with_new_rows():
    level = start(puzzle("g _ @:log _ o", row_seconds=1, queue="w", colors=1))
    for _ in range(61):
        level.tick(())
    shoot_at(level, (2, 2))
    assert picture(level) == ["r r r r", "g + @:log:1 + o"]


def test_spare_shots_save_a_last_shot_and_mean_nothing_without_a_limit():
    limited, free = (start(puzzle("g r:spare r b o", shots=shots, queue="r")) for shots in (1, 0))
    assert [event.count for event in of_type(shoot_at(limited, (1, 1)), "shots_gained")] == [3]
    assert (limited.shots_left, limited.outcome, of_type(shoot_at(free, (1, 1)), "shots_gained")) == (3, "playing", [])


def test_the_stone_is_a_row_like_any_other():
    level = start(puzzle("g x b", queue="r"), bubbles='[stone]\nlayers = 2\nharmed_by = ["shot"]')
    shoot_at(level, (0, 1))
    assert picture(level) == ["g @:stone:1 b", "r _"]


def test_a_token_follows_its_row_when_that_has_changed():
    level = start(puzzle("r:crate @:ice r:soul:3", colors=1))
    assert picture(level) == ["@:crate r:ice r:soul"]


def test_tokens_are_written_in_one_way():
    saved = write_scene(project_of(puzzle("R:ice @:stone .:My_id:2", queue="R  @:rainbow")).load_scene(SCENE))
    assert b"0: r:ice x   .:My_id:2\n" in saved
    assert b'queue = "r @:rainbow"' in saved
