"""What rules lay, against a plain reading of them cell by cell."""

import random
from collections import defaultdict

import numpy as np
import pytest

from ofrenda.graphics.chunks import CellWindow
from ofrenda.kinds.world.autotile.dressing import Dresser
from ofrenda.kinds.world.autotile.matching import LayerRandomness
from ofrenda.kinds.world.autotile.noise import in_patches, roll
from ofrenda.kinds.world.autotile.patterns import ANYTHING, NEAREST, NO_MATCH, NOTHING, CellTest, Pattern
from ofrenda.kinds.world.autotile.rule_sets import DEFAULT_RULES, open_rule_set
from ofrenda.kinds.world.autotile.rules import TileRule
from ofrenda.kinds.world.tiles.codes import FLIPS
from ofrenda.kinds.world.tiles.terrains import NEIGHBOURS
from tests.autotile.support import layer_of
from tests.support import project_of

SIDE = 8
H, V = FLIPS["h"], FLIPS["v"]


def stacks(dresser, cells, window=None):
    """The tiles at each place within the window, from the bottom up."""
    window, found = window or CellWindow(0, 0, *cells.shape[::-1]), defaultdict(list)
    for coat in dresser.coats(cells, window):
        for y, x in np.argwhere(coat.tiles).tolist():
            found[x + window.left, y + window.top].append((int(coat.tiles[y, x]), coat.opacity))
        for x, y, code, opacity in coat.loose.tolist():
            if window.left <= x < window.right and window.top <= y - 1 < window.bottom:
                found[x, y - 1].append((int(code), opacity))
    return found


def tops(cells, *rules, **properties):
    layer, project = layer_of(cells, *rules, **properties)
    found, (rows, columns) = stacks(layer.dresser(project), layer.cells), layer.cells.shape
    return [[found[x, y][-1][0] if found[x, y] else 0 for x in range(columns)] for y in range(rows)]


def one_roll(seed, x, y, sides):
    return int(roll(seed, np.array([x]), np.array([y]), sides)[0])


def naive_fits(rule, cells, x, y, across, down):
    rows, columns = cells.shape
    for (dx, dy), test in rule.pattern.tests:
        column, row = x + dx * across, y + dy * down
        value = cells[min(max(row, 0), rows - 1), min(max(column, 0), columns - 1)]
        if not (0 <= column < columns and 0 <= row < rows) and rule.outside != NEAREST:
            value = rule.outside
        if value == NO_MATCH or (value in test.values) == test.is_negated:
            return False
    shift = (y - rule.start[1]) // rule.every[1] % 2 if rule.checker == "rows" else 0
    return (
        (x - rule.start[0] + shift) % rule.every[0] == (y - rule.start[1]) % rule.every[1] == 0
        and one_roll(rule.seed, x, y, 100) < rule.chance
        and (not rule.noise or in_patches(rule.seed, np.array([x]), np.array([y]), rule.noise, rule.octaves)[0])
    )


def naive_stacks(rules, cells):
    stopped, by_rule, found = set(), [], defaultdict(list)
    for rule in rules:
        by_rule.append(laid := [])
        for y, x in np.ndindex(cells.shape):
            for salt, (across, down) in enumerate([(1, 1), (-1, 1), (1, -1), (-1, -1)]):
                is_tried = (across > 0 or rule.flip_x) and (down > 0 or rule.flip_y) and (x, y) not in stopped
                if is_tried and naive_fits(rule, cells, x, y, across, down):
                    stopped |= {(x, y)} if rule.stop else set()
                    stamp = rule.tiles[one_roll(rule.seed + salt, x, y, len(rule.tiles))]
                    for (row, column), code in np.ndenumerate(stamp):
                        place = x + across * (column + rule.offset[0] / SIDE), y + down * row
                        laid.append((place, int(code) ^ H * (across < 0) ^ V * (down < 0), rule.opacity))
    for (x, y), code, opacity in (tile for laid in reversed(by_rule) for tile in laid):
        if 0 <= x < cells.shape[1] and 0 <= y < len(cells):
            found[x, y].append((code, opacity))
    return found


def random_rule(rng):
    tests = [CellTest.of(1), CellTest.of(2), CellTest.of(1).opposite(), CellTest.of(0, 2), ANYTHING, NOTHING]
    reach = rng.choice([0, 1, 1, 2, 3])
    steps = [(rng.randint(-reach, reach), rng.randint(-reach, reach)) for _ in range(rng.randint(0, 3))]
    return TileRule(
        pattern=Pattern.of({step: rng.choice(tests) for step in steps}),
        tiles=tuple(rng.sample([((1,),), ((2,),), ((3, 4), (5, 6)), ((7, 8, 9),)], rng.randint(1, 2))),
        stop=rng.random() < 0.4,
        flip_x=rng.random() < 0.4,
        flip_y=rng.random() < 0.3,
        outside=rng.choice([NEAREST, NO_MATCH, 0, 1]),
        chance=rng.choice([100, 100, 50]),
        noise=rng.choice([0, 0, 0, 3]),
        seed=rng.randrange(1000),
        every=rng.choice([(1, 1), (1, 1), (2, 1), (3, 2)]),
        start=rng.choice([(0, 0), (1, 1)]),
        checker=rng.choice(["none", "rows"]),
        offset=rng.choice([(0, 0), (0, 0), (SIDE, 0), (2, 0)]),
        opacity=rng.choice([1, 1, 0.5]),
    )


@pytest.mark.parametrize("seed", range(25))
def test_random_rules_lay_what_a_plain_reading_lays_in_any_window(seed):
    rng = random.Random(seed)
    rules = [random_rule(rng) for _ in range(6)]
    cells = np.array([[rng.choice([0, 1, 1, 2]) for _ in range(15)] for _ in range(14)], np.uint32)
    dresser, expected = Dresser(rules, (SIDE, SIDE), LayerRandomness()), naive_stacks(rules, cells)
    assert stacks(dresser, cells) == expected
    for window in (CellWindow(6, 6, 8, 8), CellWindow(0, 9, 4, 14)):
        inside = {
            (x, y): tiles
            for (x, y), tiles in expected.items()
            if window.left <= x < window.right and window.top <= y < window.bottom
        }
        assert stacks(dresser, cells, window) == inside
    cells[7, 7] ^= 3
    after = stacks(dresser, cells)
    changed = [place for place in {*expected, *after} if expected.get(place) != after.get(place)]
    assert all(max(abs(x - 7), abs(y - 7)) <= dresser.reach for x, y in changed)


def test_a_mirrored_rule_flips_its_tile_and_the_edge_is_what_outside_says():
    edge = 'pattern = ". . . / !1 1 . / . . .", tiles = [9], flip_x = true'
    assert tops("11110", edge) == [[0, 0, 0, 9 | H, 0]]
    assert tops("11110", edge + ", outside = 0") == [[9, 0, 0, 9 | H, 0]]


def test_a_block_lies_round_its_pivot_and_columns_checker():
    assert tops("000 010", 'pattern = "1", tiles = ["1 2 3 / 4 0 6"], pivot = [50, 100]') == [[1, 2, 3], [4, 0, 6]]
    assert tops("111 111", 'pattern = "1", tiles = [1], every = [1, 2], checker = "columns"') == [[1, 0, 1], [0, 1, 0]]


def test_a_layer_uses_the_groups_that_it_lists_or_else_those_that_are_not_optional():
    rules = 'pattern = "1", tiles = [1]', 'group = "extra", pattern = "*", tiles = [2]'
    assert (tops("12", *rules), tops("12", *rules, groups=["extra"])) == ([[1, 0]], [[2, 2]])


def test_the_hash_is_that_of_javascript_on_every_machine():
    def int32(number):
        return (int(number) + 2**31) % 2**32 - 2**31

    for seed, x, y in [(0, 0, 0), (9_999_999, 2047, 2047), (13, -5, 7), (1_999_999_998, 1_000_000, -1_000_000)]:
        mixed = int32(seed + x * 374761393 + y * 668265263)
        mixed = int32(float(mixed ^ mixed >> 13) * 1274126177.0)
        assert one_roll(seed, x, y, 1000) == (mixed ^ mixed >> 16) % 1000


def test_patches_cover_about_half_and_cling_together():
    rows, columns = np.indices((64, 64)).reshape(2, -1)
    patches = in_patches(3, columns, rows, 6, 2).reshape(64, 64)
    assert 0.4 < patches.mean() < 0.6
    assert (patches[1:] == patches[:-1]).mean() > 0.8


def test_resizing_keeps_the_random_tiles_and_another_seed_changes_them():
    cells = " ".join(["1" * 8] * 6)
    layer, project = layer_of(cells, 'pattern = "1", tiles = [1, 2, 3], noise = 3, every = [2, 1]')
    before = stacks(layer.dresser(project), layer.cells)
    for node, key, value in layer.world.resized(-3, -1, 11, 7):
        node.put(key, value)
    after = stacks(layer.dresser(project), layer.cells)
    assert before
    assert {(x - 3, y - 1): tiles for (x, y), tiles in after.items()} == before
    layer.seed = 1
    assert stacks(layer.dresser(project), layer.cells) != after


@pytest.mark.parametrize(("value", "terrain"), [(1, "wall"), (2, "water"), (3, "path")])
def test_the_built_in_rules_give_each_neighbourhood_the_tile_that_is_marked_for_it(value, terrain):
    opened = open_rule_set(DEFAULT_RULES, "", project_of(""))
    assert opened.warnings == ()
    cells = np.zeros((3, 3 * 256), np.uint32)
    cells[1, 1::3] = value
    for bit, (x, y) in enumerate(NEIGHBOURS.values()):
        cells[1 + y, 1 + x :: 3] = value * (np.arange(256) >> bit & 1)
    found = stacks(Dresser(opened.rule_set.active_rules([terrain]), opened.tile_size, LayerRandomness()), cells)
    for around in range(256):
        tile = opened.tilesets[0].tiles[found[3 * around + 1, 1][-1][0]]
        corners = sum(1 << n for n in (1, 3, 5, 7) if around >> n - 1 & around >> n & around >> (n + 1) % 8 & 1)
        assert (tile.terrain, tile.joins) == (terrain, around & 0b01010101 | corners)
