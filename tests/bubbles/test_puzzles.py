"""Shots, queues, goals, scrolling and stars."""

import pytest

from ofrenda.kinds.bubbles.level import Shoot, Switch
from ofrenda.kinds.bubbles.shot import trace
from tests.bubbles.support import picture, puzzle, shoot, shoot_at
from tests.support import field_text, full_rows, of_type, start


def test_the_level_is_lost_when_its_last_shot_has_landed():
    level = start(puzzle("r g b y o", shots=2, queue="w k"))
    shoot(level, 0)
    level.tick([Shoot(20)])
    assert (level.state()["shots_left"], level.outcome) == (0, "playing")
    events = shoot(level, 0)
    assert [event.type for event in events] == ["shot_refused", "stuck", "lost"]
    assert (events[-1].reason, level.loss_message, level.stars) == ("out_of_shots", "No shots are left.", 0)


def test_the_last_shot_can_win():
    level = start(puzzle("_ r r _ _", shots=1))
    assert of_type(shoot(level, 0), "won")


def test_the_queue_is_dealt_in_order_even_in_colours_that_the_field_lacks_and_then_at_random():
    level = start(puzzle("r r r r r", queue="w k . P"))
    fired = [of_type(shoot(level, degrees), "shot")[0].color for degrees in (-60, 60, -30, 30)]
    assert (fired[:2], fired[2] in "rwk", fired[3]) == (["w", "k"], True, "p")
    assert {level.loaded, level.next} <= set(level.field.colors())


def test_a_scripted_bubble_stays_scripted_when_it_is_switched():
    level = start(puzzle("g r r _ _", queue="w r"))
    level.tick([Switch()])
    shoot_at(level, (1, 1))
    assert (picture(level), level.loaded, level.next) == (["g _ _ _ _"], "w", "g")


def test_a_field_with_none_of_this_has_no_new_keys_in_its_state():
    level = start(field_text(full_rows(3)))
    assert list(level.state()) == ["gems", "grid", "loaded", "next"]
    assert set(level.full_state()) - set(level.state()) == {
        *("flight", "popping", "clock", "next_gem", "next_row", "chance", "outcome")
    }


def test_a_copy_of_a_puzzle_plays_on_alike_and_apart():
    level = start(puzzle("g r r b y\n_ _ _ _", ("PopGoal", {"count": 9}), shots=5, queue="r g"))
    clone, before = level.copy(), level.hash()
    events = shoot_at(clone, (1, 1))
    assert (level.hash(), level.progress(), clone.progress()) == (before, [0], [3])
    assert (shoot_at(level, (1, 1)), level.hash()) == (events, clone.hash())


HANGING = "g r r _ b\n_ r:soul _ _\n_ y @:bread _ _"


@pytest.mark.parametrize(
    ("goal", "progress", "target"),
    [
        ("ClearGoal", 4, 6),
        (("PopGoal", {"count": 9}), 5, 9),
        (("PopGoal", {"color": "y", "count": 2}), 1, 2),
        ("FreeGoal", 1, 1),
        (("FreeGoal", {"bubble": "bread"}), 1, 1),
        (("DropGoal", {"count": 2}), 1, 2),
        (("DropGoal", {"bubble": "bread", "count": "all"}), 1, 1),
        (("DropGoal", {"bubble": "soul", "count": "all"}), 0, 1),
        (("CeilingGoal", {"count": "all"}), 2, 4),
        (("CeilingGoal", {"count": 2}), 2, 2),
    ],
)
def test_what_each_goal_counts(goal, progress, target):
    level = start(puzzle(HANGING, goal, queue="r"))
    shoot_at(level, (3, 0))
    assert (level.state()["goals"], level.goals[0].target) == ([progress], target)
    assert (level.outcome == "won") == (progress == target)


def test_a_win_needs_every_goal_and_the_gems():
    level = start(puzzle(HANGING, "FreeGoal", ("CeilingGoal", {"count": 3}), queue="r"))
    with_gems = start(puzzle(HANGING, "FreeGoal", gems_to_win=1, queue="r"))
    for each in (level, with_gems):
        shoot_at(each, (3, 0))
    assert (level.outcome, with_gems.outcome) == ("playing", "playing")


def test_a_field_with_goals_and_no_gem_target_gets_neither_gems_nor_fresh_rows():
    level = start(puzzle("@:crate _ r r _", ("FreeGoal", {"bubble": "crate"}), first_gem=0, colors=2))
    events = shoot_at(level, (2, 1))
    assert (picture(level), of_type(events, "gem_spawned")) == (["@:crate _ _ _ _"], [])
    assert {level.loaded, level.next} <= {"r", "o"}
    shoot_at(level, (1, 0))
    assert level.outcome == "won"


@pytest.mark.parametrize(("shots", "score", "stars"), [(1, 260, 0), (2, 360, 1), (4, 560, 2), (9, 1060, 3)])
def test_stars_follow_the_score_with_its_bonus_for_spare_shots(shots, score, stars):
    level = start(puzzle(HANGING, "FreeGoal", shots=shots, queue="r", one_star=300, two_stars=560, three_stars=900))
    assert of_type(shoot_at(level, (3, 0)), "shot_scored")[0].points == 4 * 10 + 20 + 2 * 100
    assert (level.state()["score"], level.state()["stars"]) == (score, stars)


def test_the_view_follows_the_lowest_bubble_and_the_shooter_follows_the_view():
    grid = full_rows(8, 5, "g") + "\n" + full_rows(4, 5, "r")
    level = start(puzzle(grid, rows=20, visible_rows=8, queue="b r"))
    starts = [(level.field.view, trace(level.field, 0).points[0][1])]
    for degrees in (-20, 20):
        shoot(level, degrees)
        starts.append((level.field.view, trace(level.field, 0).points[0][1]))
    assert [view for view, _ in starts] == [range(6, 14), range(7, 15), range(2, 10)]
    assert [y for _, y in starts] == pytest.approx([0.5 + (rows + 1.5) * 3**0.5 / 2 for rows in (14, 15, 10)])


def test_the_view_stays_within_the_field():
    assert start(puzzle("r r r", rows=20, visible_rows=8)).field.view == range(8)
    assert start(puzzle(full_rows(9, 3), rows=9, visible_rows=8)).field.view == range(1, 9)
    assert start(puzzle("r r r", rows=5, visible_rows=40)).field.view == range(5)
