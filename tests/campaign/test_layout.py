import math
from itertools import combinations, pairwise

import pytest

from ofrenda.kinds.campaign.nodes import CELL, STOP_RADIUS, Campaign, Landmark
from ofrenda.scene.node import Group
from ofrenda_editor.kinds.campaign.layout import campaign_through, lay_out, winding_layout


@pytest.mark.parametrize("is_upright", [False, True])
@pytest.mark.parametrize("count", [0, 1, 7, 50, 200, 2000, 9999])
def test_stops_lie_on_the_map_each_near_the_last_and_clear_of_all_others(count, is_upright):
    (width, height), points = winding_layout(count, is_upright=is_upright)
    assert len(points) == count
    assert Campaign.size.read([width, height])
    assert all(STOP_RADIUS < x < width * CELL - STOP_RADIUS for x, _ in points)
    assert all(STOP_RADIUS < y < height * CELL - STOP_RADIUS for _, y in points)
    assert all(math.dist(*pair) < 200 for pair in pairwise(points))
    assert all(math.dist(*pair) > 3 * STOP_RADIUS for pair in combinations(points[:200], 2))


def test_a_new_campaign_names_its_levels_from_its_own_folder():
    campaign = campaign_through(["boards/b.scene.toml", "maps/a.scene.toml"], "maps/map.scene.toml")
    assert [(stop.name, stop.level) for stop in campaign.stops] == [
        ("b", "../boards/b.scene.toml"),
        ("a", "a.scene.toml"),
    ]
    assert [stop.origin for stop in campaign.stops] == winding_layout(2).points


def test_stops_in_groups_or_under_stops_reach_their_places_and_only_landmarks_in_the_way_move():
    campaign = campaign_through(["a", "b", "c"], "map")
    first, second, third = campaign.stops
    campaign.children[1:] = []
    first.add(Group.create(position=(70, 30))).add(second)
    campaign.add(Group.create(position=(-500, 9))).add(third)
    points = winding_layout(3).points
    aside = first.add(Landmark.create(position=(700, -300)))
    in_the_way, before = campaign.add(Landmark.create(position=points[1])), aside.origin
    for change in lay_out(campaign):
        setattr(*change)
    assert [stop.origin for stop in campaign.stops] == points
    assert aside.origin == before
    assert in_the_way.origin[1] < 200
