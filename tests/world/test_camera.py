"""What part of a world the window shows."""

import pytest

from ofrenda.graphics.backend import new_image
from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.kinds.world.view.camera import Camera
from ofrenda.theme.skin import skin
from tests.support import SCENE, project_of
from tests.world.support import at, node, scene

WIDE, TALL = Vec2(1280, 720), Vec2(390, 844)
ROOMS = node("west", "Room", (176, 144), size=[352, 288]), node("east", "Room", (496, 144), size=[352, 288])
"""They share the eleventh column."""


def camera_in(*nodes, hero=(5, 4), **values):
    world = project_of(scene(" ".join(["." * 60] * 60), at(*hero), *nodes)).load_scene(SCENE).root
    world.values.update(values)
    return Camera(world, at(*hero))


def shown(camera, window):
    return camera.transform(window).inverse().map_rect(Rect(0, 0, *window))


@pytest.mark.parametrize("window", [WIDE, TALL])
@pytest.mark.parametrize(("zoom", "tiles"), [(100, 13), (200, 6.5), (50, 26)])
def test_the_zoom_sets_the_tiles_along_the_shorter_side(window, zoom, tiles):
    area = shown(camera_in(hero=(30, 30), zoom=zoom), window)
    assert min(area.size) / 32 == pytest.approx(tiles, rel=0.02)
    assert area.center == pytest.approx(at(30, 30), abs=2)


def test_a_whole_scale_is_rounded_unless_the_art_must_shrink():
    assert camera_in(whole_scale=True).transform(WIDE).zoom == 2
    assert camera_in(*ROOMS, whole_scale=True).transform(Vec2(1280, 850)).zoom == 2  # 3 would cut the room
    assert camera_in(*ROOMS, whole_scale=True).transform(Vec2(176, 400)).zoom == 0.5


@pytest.mark.parametrize("window", [WIDE, TALL])
def test_a_room_is_shown_whole_and_in_the_middle(window):
    area = shown(camera_in(*ROOMS, hero=(1, 1)), window)
    assert area.grown(1).encloses(Rect(0, 0, 352, 288))
    assert area.center == pytest.approx((176, 144), abs=1)


def test_the_camera_stops_at_the_edge_of_a_large_room():
    hall = node("hall", "Room", (960, 960), size=[1280, 1280], shown_whole=False)
    assert shown(camera_in(hall, hero=(11, 11)), WIDE).top_left == pytest.approx((320, 320), abs=1)


def test_it_slides_on_once_the_hero_is_through_the_shared_wall():
    camera = camera_in(*ROOMS)
    camera.follow(at(10, 4), 1)
    assert camera.room.id == "west"
    camera.follow(at(11, 4))
    camera.follow(at(10, 4), 0.1)
    assert 180 < shown(camera, WIDE).center.x < 490
    camera.follow(at(10, 4), 1)
    assert shown(camera, WIDE).center.x == pytest.approx(496, abs=1)


@pytest.mark.parametrize("hides", [True, False])
def test_a_room_may_hide_the_rest(qapp, hides):
    image = new_image(400, 300, "#ffffff")
    with image.canvas() as canvas:
        room = node("room", "Room", (176, 144), size=[352, 288], hides_outside=hides)
        camera_in(room).paint_mask(canvas, Rect(0, 0, 400, 300))
    inside, outside = (f"#{image.pixels()[100, x] & 0xFFFFFF:06x}" for x in (351, 352))
    assert (inside, outside) == ("#ffffff", skin().dark if hides else "#ffffff")
