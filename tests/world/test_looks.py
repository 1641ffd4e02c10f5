"""Looks that are cut from a project's own files, and projects that drop the built-in rows."""

import numpy as np
import pytest
from PySide6.QtCore import QBuffer

from ofrenda.graphics.backend import backend, new_image
from ofrenda.kinds.world.looks.look import picture_of
from ofrenda.kinds.world.looks.sheets import sheet_problems
from ofrenda.kinds.world.model.progress import Progress
from ofrenda.kinds.world.view.objects import world_drawing
from ofrenda.kinds.world.view.poses import pointing, poses_of
from ofrenda.level_kind import presenter_of
from ofrenda.platforms.qt.graphics import to_qpixmap
from ofrenda.scene.project import Project
from ofrenda.scene.scene_file import write_scene
from ofrenda.scene.storage import Overlay
from ofrenda.theme.art import UNKNOWN, Art
from ofrenda.theme.library import PICTURES, PLAIN
from ofrenda.theme.sprite import frame_of
from tests.player.hands import DESKTOP
from tests.support import SCENE, problems, project_of, start
from tests.world.support import at, chest, hold, node, scene, spawn, tap

pytestmark = pytest.mark.usefixtures("qapp")

RED, GREEN, BLUE, WHITE, GUTTER = 0xFFFF0000, 0xFF00FF00, 0xFF0000FF, 0xFFFFFFFF, 0xFFFF00FF
TILESET = 'format = 1\nimage = "a.png"\nsize = [3, 1]\ntile_size = 8\nspacing = 1\n'
SHEET = 'format = 1\nimage = "a.png"\nframe_size = 8\nspacing = 1\n'
HERO = "builtin = []\n[knight]\nlook = '../a.sprite.toml'"


def png(pixels):
    buffer = QBuffer()
    to_qpixmap(backend().image_from_pixels(np.array(pixels, np.uint32))).save(buffer, "PNG")
    return bytes(buffer.data().data())


def strip():
    """A red, a green and a blue square of 8 pixels, one pixel apart. Each has a white left edge."""
    return png([([*(p for c in (RED, GREEN, BLUE) for p in (WHITE, *[c] * 7, GUTTER))])[:-1]] * 8)


def tile(number):
    return {"tileset": "a.tileset.toml", "tile": number}


def project_with(*nodes, sheet="", tileset="", **tables):
    files = {
        "a.png": strip(),
        "a.tileset.toml": (TILESET + tileset).encode(),
        "a.sprite.toml": (SHEET + sheet).encode(),
    }
    return Project(Overlay(project_of(scene("....", at(0), *nodes), **tables).files, files))


def colors(image):
    return set(image.pixels().ravel().tolist())


def drawn(project):
    """The second tile of the world."""
    return world_drawing(project.load_scene(SCENE).root, project).to_image(128, 32).cropped(32, 0, 32, 32)


def messages(project):
    return [each.message for each in project.load_scene(SCENE).node("n").diagnostics(project, SCENE)]


@pytest.mark.parametrize("type", ["Gate", "Chest", "Exit", "Altar", "Lever", "Plate", "Hazard", "Block", "Character"])
def test_a_tile_is_drawn_crisp_and_with_nothing_of_its_neighbours(type):
    pixels = drawn(project_with(node("n", type, at(1), look=tile(2)))).pixels()
    assert (pixels == [WHITE] * 4 + [GREEN] * 28).all()


def test_rotation_turns_the_picture_and_stretch_spreads_one_over_an_area():
    turned = drawn(project_with(node("n", "Gate", at(1), look=tile(1), rotation=90))).pixels()
    assert (turned.T == [WHITE] * 4 + [RED] * 28).all()
    wide = {"look": tile(1), "size": [64, 32]}
    assert colors(drawn(project_with(node("n", "Gate", (32, 16), **wide)))) == {WHITE, RED}
    assert colors(drawn(project_with(node("n", "Gate", (32, 16), **wide, stretch=True)))) == {RED}


@pytest.mark.parametrize(
    ("type", "state", "key", "builtin", "unset"),
    [
        ("Gate", ("open", True), "open_look", "props/gate_open", ""),
        ("Chest", ("given", True), "open_look", "props/chest_plain_open", "a.png"),
        ("Altar", ("given", True), "won_look", "props/altar_lit", "a.png"),
        ("Lever", ("on", True), "on_look", "props/lever_on", "a.png"),
        ("Plate", ("down", True), "down_look", "props/plate_down", "a.png"),
        ("Hazard", ("on", False), "off_look", "props/spikes_off", ""),
    ],
)
def test_each_state_has_a_look_and_an_own_look_never_turns_into_a_built_in_one(type, state, key, builtin, unset):
    thing, progress = project_with(node("n", type, at(1))).load_scene(SCENE).node("n"), Progress()
    progress.set(thing, *state)
    assert thing.picture(progress) == builtin
    thing.look = "a.png"
    assert thing.picture(progress) == unset
    thing.put(key, "b.png")
    assert (thing.picture(Progress()), thing.picture(progress)) == ("a.png", "b.png")


def test_a_look_is_saved_as_it_was_written_and_names_all_its_files():
    burning = {"sheet": "a.sprite.toml", "animation": "burn"}
    gate = node("n", "Gate", at(1), look=tile(2), open_look=burning)
    project = project_with(gate, sheet="[animations.burn]\nframes = [[2, 0]]")
    loaded = project.load_scene(SCENE)
    assert b'look = { tileset = "a.tileset.toml", tile = 2 }\nopen_look = { sheet = "a.sp' in write_scene(loaded)
    assert loaded.files(project) >= {"a.png", "a.tileset.toml", "a.sprite.toml"}


@pytest.mark.parametrize(
    ("look", "words"),
    [
        ("gone.png", "`gone.png` is missing"),
        ("../a.png", "lies outside the project"),
        (tile(4), "It has no tile 4"),
        ({"sheet": "a.sprite.toml", "animation": "wlak"}, "Did you mean `walk`?"),
        ("nothing", "nothing has that name"),
    ],
)
def test_a_look_that_cannot_be_used_is_named(look, words):
    project = project_with(node("n", "Gate", at(1), look=look), sheet="[animations.walk]\nframes = [[0, 0]]")
    assert words in messages(project)[0]
    assert project.load_scene(SCENE).node("n").picture_in(Progress(), project) in (UNKNOWN, "nothing")


@pytest.mark.parametrize("look", [3, {"tile": 1}, tile(0), tile(True), {"tileset": "a.png", "tile": 1}])
def test_a_look_of_another_form_is_refused(look):
    with pytest.raises(Exception, match="`look` must be a name or a path"):
        project_with(node("n", "Gate", at(1), look=look)).load_scene(SCENE)


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("[animations.walk]\nframes = [[3, 0]]", 6, "the picture has only 3×1"),
        ("[animations.walk]\nrate = 0", 6, "`rate` must be"),
        ("margin = 5", 3, "smaller than one frame"),
        ("[animations]\nwalk = 1", 6, "must be a table"),
    ],
)
def test_a_bad_sheet_says_where(text, line, words):
    (problem,) = sheet_problems(project_with(sheet=text), "a.sprite.toml")
    assert (problem.line, words in problem.message) == (line, True)


def test_animated_tiles_and_named_animations_play():
    project = project_with(
        tileset="[tiles.1]\nframes = [1, 3]\ndurations = [100, 100]",
        sheet="[animations.burn]\nframes = [[0, 0], [2, 0]]\nrate = 10",
    )
    for look in ("a.tileset.toml#1", "a.sprite.toml#burn"):
        frames = [frame_of(picture_of(look, SCENE, project), seconds) for seconds in (0.05, 0.15, 0.25)]
        assert [Art.builtin().frame(frame, 8).pixels()[0, 7] for frame in frames] == [RED, BLUE, RED]


def poses_for(look, sheet=""):
    return poses_of(Art.builtin(), picture_of(look, SCENE, project_with(sheet=sheet)), 32)


def test_a_still_tile_turns_round_hops_and_lunges():
    poses = poses_for("a.tileset.toml#1")
    right, left = poses.at("idle", "right", 0), poses.at("idle", "left", 0)
    assert (left.image.pixels() == right.image.pixels()[:, ::-1]).all()
    assert [poses.at("move", "right", seconds).dy - right.dy for seconds in (0, 0.15)] == [0, -2]
    assert poses.at("attack", "left", 0).dx == left.dx - 4


def test_an_actor_plays_the_closest_animation_of_its_sheet():
    names = {"idle": 0, "walk": 1, "walk_left": 2}
    poses = poses_for("a.sprite.toml", "".join(f"[animations.{n}]\nframes = [[{x}, 0]]\n" for n, x in names.items()))
    asked = [("idle", "up"), ("move", "up"), ("move", "left"), ("move", "right"), ("hurt", "down")]
    edges = [tuple(poses.at(*each, 0).image.pixels()[0, [0, -1]]) for each in asked]
    assert edges == [(WHITE, RED), (WHITE, GREEN), (WHITE, BLUE), (BLUE, WHITE), (WHITE, RED)]


@pytest.mark.parametrize(
    ("shape", "degrees"), [(np.ones((8, 2)), -90), (np.ones((2, 8)), 0), (np.eye(8)[::-1], -45), (np.eye(8), -135)]
)
def test_a_weapon_is_taken_to_point_along_its_length(shape, degrees):
    project = Project(Overlay(project_with().files, {"b.png": png(shape * RED)}))
    picture = picture_of("b.png", SCENE, project)
    assert (pointing(Art.builtin(), picture, ""), pointing(Art.builtin(), picture, "down")) == (degrees, 90)


def frame_in_play(project, *buttons):
    root = project.load_scene(SCENE).root
    level = root.start(project, 0)
    presenter, image = presenter_of(root, level, project), new_image(*DESKTOP.rounded())
    presenter.show(hold(level, 3, *buttons))
    with image.canvas() as canvas:
        presenter.paint_frame(canvas, DESKTOP, presenter.camera(DESKTOP))
    return image, presenter


def test_heroes_monsters_weapons_and_items_show_their_looks_in_play():
    def looking(id, number):
        return f"builtin = []\n[{id}]\nlook = {{ tileset = '../a.tileset.toml', tile = {number} }}"

    armed = project_with(heroes=HERO, weapons=looking("axe", 3))
    assert colors(frame_in_play(armed)[0]) & {RED, BLUE} == {RED}
    assert BLUE in colors(frame_in_play(armed, "attack")[0])
    assert GREEN in colors(frame_in_play(project_with(spawn(at(3), monster="rat"), monsters=looking("rat", 2)))[0])
    lying = node("n", "Pickup", at(3), item="gem")
    assert BLUE in colors(frame_in_play(project_with(lying, items=looking("gem", 3)))[0])


def test_pixel_art_of_the_theme_grows_without_blur():
    art = Art.of(project_with(theme="[gate]\nreplaces = 'props/gate'\nfile = '../a.png'"))
    assert {color for color in colors(art.image("props/gate", 104)) if color} == {WHITE, RED, GREEN, BLUE, GUTTER}


BARE = dict.fromkeys(("weapons", "spells", "items", "upgrades", "monsters"), "builtin = []")


def test_a_game_with_no_built_in_rows_plays_and_names_no_key_that_does_nothing():
    level = start(scene("...", at(0)), heroes="builtin = []\n[knight]", **BARE)
    assert tap(level, "attack", "magic", "next_weapon", "next_spell", "next_hero", "inventory", "upgrades") == []
    assert ([hero.id for hero in level.party.heroes], level.inventory) == (["knight"], None)
    presenter = frame_in_play(project_with(heroes=HERO, **BARE))[1]
    assert (presenter.summary(), presenter.controls()) == ("", "Arrows or WASD: move · Enter: use · M: map")


def test_the_inventory_skips_the_rows_that_a_game_lacks():
    level = start(scene("...", at(0)), heroes="builtin = ['xochitl']", **BARE | {"items": "builtin = ['atole']"})
    tap(level, "inventory", "down", "upgrades")
    assert (level.inventory.row, level.inventory.upgrade(level.party)) == (0, None)


@pytest.mark.parametrize(
    ("thing", "tables", "words"),
    [
        (node("n", "EnemySpawn", at(2)), {"monsters": "builtin = []"}, "`monster` cannot be `calaca`"),
        (node("n", "Pickup", at(2)), {"items": "builtin = []"}, "`item` cannot be `pan_de_muerto`"),
        (chest(at(2), contents=["atole"]), {"items": "builtin = []"}, "cannot be `atole`"),
        ("", {"heroes": "builtin = []"}, "Heroes cannot be empty"),
        ("", {"projectiles": "builtin = []"}, "rows of Projectiles cannot be left out"),
        ("", {"weapons": "builtin = ['machet']"}, "Did you mean `machete`?"),
    ],
)
def test_a_dropped_row_that_is_still_needed_is_an_error(thing, tables, words):
    found = [*problems(text := scene("...", at(0), thing), **tables), *project_of(text, **tables).table_problems()]
    assert any(words in str(problem) for problem in found)


def test_a_game_of_its_own_art_has_plain_pictures_and_no_logo():
    project = Project(Overlay(project_with().files, {"project.toml": b"format = 1\nown_art = true"}))
    art = Art.of(project)
    assert (art.has_logo, len(colors(art.backdrop("backdrop", 32, 18)))) == (False, 1)
    for name in ("particles/bone", "props/gate", "props/unknown"):
        assert colors(art.frame(name, 16)) == colors(Art.builtin().frame(f"plain/{name}", 16))


def test_every_plain_picture_stands_in_for_one():
    assert {name.removeprefix(PLAIN) for name in PICTURES} <= set(PICTURES)


def test_the_icon_of_a_sheet_leaves_out_the_clear_room_in_its_frames():
    padded = {"a.png": png(np.pad(np.full((4, 4), RED), 2))}
    project = Project(Overlay(project_with(sheet="tile_size = 4\n[animations.idle]\nframes = [[0, 0]]").files, padded))
    assert colors(Art.builtin().frame(picture_of("a.sprite.toml", SCENE, project), 16)) == {RED}


@pytest.mark.parametrize(("table", "hint"), [("weapons", ": attack"), ("spells", ": spell")])
@pytest.mark.parametrize("starts", [True, False])
def test_a_key_is_named_only_once_the_party_has_what_it_uses(table, hint, starts):
    presenter = frame_in_play(project_with(**{table: f"builtin = []\n[own]\nstarts = {str(starts).lower()}"}))[1]
    assert (hint in presenter.controls()) == starts
