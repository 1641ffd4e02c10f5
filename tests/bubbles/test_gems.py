from collections import Counter

import pytest

from ofrenda.kinds.bubbles.level import Shoot
from ofrenda.rules.rng import Rng
from tests.support import field_text, full_rows, of_type, start

SECOND = 60


def run(level, ticks, **inputs):
    """(tick, event) for each event; `at5=...` is an input at tick 5."""
    return [(tick, event) for tick in range(ticks) for event in level.tick(inputs.get(f"at{tick}", ()))]


def times(happened, type):
    return [tick for tick, event in happened if event.type == type]


def test_the_timetable_is_exact():
    happened = run(start(field_text(full_rows(7), row_seconds=0)), 133 * SECOND)
    assert times(happened, "gem_spawned") == [s * SECOND for s in [*range(3, 68, 8), *range(72, 133, 5)]]


def test_each_phase_sets_its_own_wait():
    waits = {"phase1_wait": 2, "phase2_wait": 3, "phase3_wait": 1, "phase1_seconds": 4, "phase2_seconds": 5}
    happened = run(start(field_text(full_rows(7), first_gem=0, **waits)), 12 * SECOND + 1)
    assert times(happened, "gem_spawned") == [s * SECOND for s in (0, 2, 4, 7, 10, 11, 12)]


def test_both_clocks_stand_still_for_a_pop_but_not_for_a_flight():
    level = start(field_text("x r x\nr r", row_seconds=5, pop_ticks=45, gems_to_win=99, colors=1, fresh_rows=1))
    happened = run(level, 400, at10=[Shoot(0)])
    assert times(happened, "popped")[0] < 60
    assert (times(happened, "gem_spawned"), times(happened, "row_pushed")[-1]) == ([180 + 45], 300 + 45)


@pytest.mark.parametrize("seed", range(5))
def test_gems_fill_the_zone_first_then_the_rest_one_a_bubble_and_are_then_skipped(seed):
    grid = "r x g\n_ b\n" + full_rows(4, 3) + "\nr3 _ y\ng _\n" + full_rows(4, 3)
    level = start(field_text(grid, row_seconds=0, first_gem=0, phase1_wait=0.1), seed)
    plain = {cell for cell, token in level.field.bubbles.items() if token not in ("x", "r3")}
    cells = [event.at for _, event in run(level, 30 * SECOND)]
    in_zone = sum(5 <= row <= 10 for _, row in plain)
    assert sorted(cells) == sorted(plain)
    assert all(5 <= row <= 10 for _, row in cells[:in_zone])
    assert {len(token) for token in level.field.bubbles.values()} == {1, 2}


def test_the_odds_over_many_seeds():
    level = start(field_text(full_rows(12, 3)))
    cells, kinds = Counter(), Counter()
    for seed in range(6000):
        field = level.field.copy()
        cells[cell := level.rules.gems.spawn(field, Rng(seed))] += 1
        kinds[level.rules.gems.value(field.bubbles[cell])] += 1
    assert (set(kinds), kinds[3] / 6000) == ({1, 3}, pytest.approx(0.15, abs=0.015))
    assert {row for _, row in cells} == set(range(5, 11))
    assert all(count == pytest.approx(6000 / 15, rel=0.17) for count in cells.values())


def test_gems_ride_straight_down_with_their_bubbles():
    level = start(field_text("r g1 b\ny3 o", row_seconds=1, first_gem=999))
    before = {token: level.field.centre(cell)[0] for cell, token in level.field.bubbles.items() if len(token) == 2}
    for rows in (1, 2, 3):
        run(level, SECOND + (rows == 1))
        gems = {token: cell for cell, token in level.field.bubbles.items() if len(token) == 2}
        assert gems == {"g1": (1, rows), "y3": (0, rows + 1)}
        assert {token: level.field.centre(cell)[0] for token, cell in gems.items()} == before


def test_a_gem_is_counted_once_whether_it_pops_or_falls_and_the_target_wins():
    level = start(field_text("x r1 r x x\n_ _ r3 _\n_ _ _ g3 _", gems_to_win=8, golden_value=4))
    level.loaded = "r"
    happened = [event for _, event in run(level, 100, at0=[Shoot(-2)])]
    assert [(event.at, event.value) for event in of_type(happened, "gem_collected")] == [
        ((1, 0), 1),
        ((2, 1), 4),
        ((3, 2), 4),
    ]
    assert (level.state()["gems"], level.outcome, len(of_type(happened, "won"))) == (9, "won", 1)
