import math
import random
from itertools import pairwise

import pytest

from ofrenda.diagnostics import OfrendaError
from ofrenda.kinds.bubbles.level import Shoot, Switch
from ofrenda.kinds.bubbles.shot import CONTACT, trace
from ofrenda.scene.scene_file import write_scene
from tests.bubbles.support import shoot
from tests.support import SCENE, field_text, full_rows, of_type, problems, project_of, start


def hanging(field):
    """By distance alone, with none of the field's own idea of neighbours."""
    reached = [cell for cell in field.bubbles if cell[1] == 0]
    for cell in reached:
        near = (c for c in field.bubbles if c not in reached and math.dist(field.centre(c), field.centre(cell)) < 1.01)
        reached += list(near)
    return set(reached)


@pytest.mark.parametrize("seed", range(6))
def test_at_any_angle_a_shot_stops_at_the_first_bubble_and_sticks_in_a_free_cell_beside_it(seed):
    rng = random.Random(seed)
    width = rng.choice([3, 8, 11])
    grid = "\n".join(" ".join(rng.choices("rg_", k=width - row % 2)) for row in range(rng.randint(1, 9)))
    field = start(field_text(grid, rows=9), seed).field
    if seed % 2 and field.lowest_row < 8:
        field.push("r" * field.row_length(-1))
    centres = [field.centre(cell) for cell in field.bubbles]
    for tenths in range(-820, 821, 7):
        path = trace(field, tenths / 10)
        landed = field.centre(path.lands)
        assert path.lands not in field.bubbles
        assert math.dist(landed, path.points[-1]) < 0.67
        assert path.lands[1] == 0 or min(math.dist(landed, centre) for centre in centres) < 1.01
        for start_point, end in pairwise(path.points):
            assert 0.5 - 1e-9 <= end[0] <= width - 0.5 + 1e-9
            assert min(distance_to_segment(centre, start_point, end) for centre in centres) > CONTACT - 1e-9


def distance_to_segment(point, start, end):
    way, offset = complex(*end) - complex(*start), complex(*point) - complex(*start)
    return abs(offset - way * min(1, max(0, (offset / way).real))) if way else abs(offset)


def test_a_shot_bounces_at_the_angle_that_it_came():
    points = trace(start(field_text("r r r")).field, 30).points
    slopes = [(b[0] - a[0]) / (a[1] - b[1]) for a, b in pairwise(points)]
    assert slopes[:3] == pytest.approx([math.tan(math.radians(30)) * sign for sign in (1, -1, 1)], abs=1e-14)


@pytest.mark.parametrize(("asked", "fired"), [(90, 82), (-170, -82), (12.34, 12.3), (-0.04, 0)])
def test_angles_are_clamped_and_rounded(asked, fired):
    assert of_type(shoot(start(field_text(full_rows(3))), asked), "shot")[0].angle == fired


@pytest.mark.parametrize("seed", range(8))
def test_through_whole_games_only_what_hangs_from_nothing_falls_and_shots_match_the_field(seed):
    rng = random.Random(seed)
    grid = "\n".join(" ".join(rng.choices(".....x", k=6 - row % 2)) for row in range(4))
    level = start(field_text(grid, colors=3, row_seconds=rng.choice([2, 5]), shot_speed=rng.choice([0.3, 100])), seed)
    collected = 0
    while level.outcome == "playing":
        before = level.field.copy()
        events = level.tick([Shoot(rng.uniform(-80, 80))])
        collected += sum(event.value for event in of_type(events, "gem_collected"))
        for stuck in of_type(events, "stuck") if events[:2] and not of_type(events, "row_pushed") else ():
            before.put(stuck.at, stuck.color)
            before.drop(cell for event in of_type(events, "popped") for cell, _ in event.bubbles)
            fell = {cell for event in of_type(events, "dropped") for cell, _ in event.bubbles}
            assert fell == before.bubbles.keys() - hanging(before)
        if of_type(events, "stuck") or of_type(events, "row_pushed"):
            assert hanging(level.field) == set(level.field.bubbles)
        assert level.outcome != "playing" or {level.loaded, level.next} <= set(level.field.colors())
    assert level.gems == collected


def test_two_do_not_pop_three_do_and_stones_never():
    level = start(field_text("x x r x x", gems_to_win=0))
    assert not of_type(shoot(level, 0), "popped")
    assert len(of_type(shoot(level, 0), "popped")[0].bubbles) == 3
    assert (level.state()["grid"][0], level.outcome) == (["x", "x", "_", "x", "x"], "won")


def test_fresh_rows_push_in_as_soon_as_the_field_is_empty():
    level = start(field_text("_ r r _ _"))
    events = level.tick([Shoot(0)])
    while not of_type(events, "popped"):
        events = level.tick([])
    assert (len(of_type(events, "row_pushed")), len(level.field.bubbles), level.outcome) == (4, 18, "playing")


def test_a_bubble_past_the_last_row_loses_unless_it_pops():
    assert of_type(shoot(start(field_text("r r r\nr r\nx x x", rows=3)), 0), "lost")[0].reason == "line_crossed"
    assert of_type(shoot(start(field_text("x x x\nx x\nr r r", rows=3, gems_to_win=0)), 0), "won")
    level = start(field_text(full_rows(3), rows=4, row_seconds=1))
    assert [tick for tick in range(200) if of_type(level.tick([]), "lost")] == [120]


def test_a_row_that_is_due_waits_for_the_shot_to_land():
    level = start(field_text("r g b\ny o", row_seconds=0.1))
    events = shoot(level, 0) + level.tick([])
    assert [event.type for event in events] == ["shot", "stuck", "row_pushed"]


def test_switching_exchanges_the_two_bubbles_and_one_shot_flies_at_a_time():
    level = start(field_text(full_rows(3)))
    loaded, following = level.loaded, level.next = "r", "g"
    events = level.tick([Switch(), Shoot(0), Shoot(10)])
    assert ([event.type for event in events], events[1].color, level.loaded) == (
        ["switched", "shot", "shot_refused"],
        following,
        loaded,
    )


def test_a_copy_plays_on_alike_and_apart():
    level = start(field_text(full_rows(5), row_seconds=2))
    level.tick([Shoot(20)])
    clone, before = level.copy(), level.hash()
    events = [clone.tick([Shoot(-30)]) for _ in range(300)]
    assert level.hash() == before
    assert ([level.tick([Shoot(-30)]) for _ in range(300)], level.hash()) == (events, clone.hash())


@pytest.mark.parametrize(
    ("scene", "line", "cause"),
    [
        (field_text("r r r\nr r\nr r"), 6, "Row 2 has 2 cells, and should have 3"),
        (field_text("r r r\nr r r"), 5, "Row 1 has 3 cells, and should have 2"),
        (field_text("r r2 r"), 4, "`r2` at 1,0"),
        (field_text("r x1 r"), 4, "`x1` at 1,0"),
        (field_text("r r"), 4, "at least 3"),
        (field_text(full_rows(5), rows=4), 9, "Row 4 holds bubbles, but `rows` is 4"),
        (field_text("r r r", arena="'moon'"), 3, '"ocean", "space"'),
        ('format = 1\ntype = "BubbleField"', 1, "no `grid`"),
    ],
)
def test_a_broken_field_is_refused_with_its_line(scene, line, cause):
    with pytest.raises(OfrendaError) as raised:
        project_of(scene).load_scene(SCENE)
    assert (cause in raised.value.problems[0].message, raised.value.problems[0].line) == (True, line)


def test_a_field_is_written_staggered_and_without_its_empty_last_rows():
    saved = write_scene(project_of(field_text("R1 . X\n_ k3\n_ _ _")).load_scene(SCENE))
    assert saved.endswith(b"grid = '''\n0: r1  .   x\n1:   _   k3\n'''\n")


def test_loose_bubbles_are_warned_of_and_gone_before_play_with_their_gems():
    scene = field_text("r _ _\n_ g3")
    assert [(problem.line, problem.message[:27]) for problem in problems(scene)] == [(5, "1 bubble hangs from nothing")]
    assert (start(scene).field.bubbles, start(scene).gems) == ({(0, 0): "r"}, 0)


@pytest.mark.parametrize(("grid", "cause"), [(full_rows(3, 3, "x"), "lost at once"), ("r r r\nx x", "seal off")])
def test_hopeless_fields_are_warned_of(grid, cause):
    assert [cause in problem.message for problem in problems(field_text(grid, rows=3))] == [True]
