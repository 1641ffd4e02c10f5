"""A world in the player's window, worked by keys."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from ofrenda.audio.output import audio
from ofrenda.graphics.backend import new_image
from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.i18n import choose_language
from ofrenda.kinds.world.model.obstacles import Box
from ofrenda.kinds.world.rules.entities import DIRECTIONS
from ofrenda.kinds.world.view.ground import Ground
from ofrenda.kinds.world.view.layers import scenery_views
from ofrenda.kinds.world.view.poses import poses_of
from ofrenda.platforms.qt.graphics import QtCanvas
from ofrenda.scene.project import Project
from ofrenda.scene.storage import Overlay
from ofrenda.theme.art import Art
from ofrenda.view import hud
from ofrenda.view.particles import Particles
from tests.player.conftest import play  # noqa: F401
from tests.support import SCENE, project_of
from tests.world.support import at, chest, node, scene, spawn
from tests.world.test_signals import TALK

Key = Qt.Key


@pytest.fixture
def start(play):  # noqa: F811
    return lambda *parts, **more: play(scene(*parts, **more)).game


def press(game, *keys, ticks=2):
    for key in keys:
        QTest.keyPress(QApplication.focusWidget(), key)
        for _ in range(ticks):
            game.step()
        QTest.keyRelease(QApplication.focusWidget(), key)
        game.step()


def test_a_locked_chest_says_what_it_needs_and_play_goes_on(start):
    choose_language("es")
    game = start("...", at(1), chest(at(2), key="llave_plata"))
    press(game, Key.Key_Return, Key.Key_A)
    assert (game.presenter.message, game.level.player.x) == ("Necesitas: Llave de Plata", 43)


@pytest.mark.parametrize(
    ("keys", "way"),
    [("Up W", (0, -1)), ("Down S", (0, 1)), ("Left A", (-1, 0)), ("Right D", (1, 0))],
)
def test_the_arrows_and_wasd_walk(start, keys, way):
    game = start("..... " * 5, at(2, 2))
    press(game, *(Key[f"Key_{name}"] for name in keys.split()))
    assert game.level.player.position == (80 + 10 * way[0], 80 + 10 * way[1])


def test_special_items_stand_under_especiales_with_their_count_and_effect(start, monkeypatch):
    choose_language("es")
    game, written = start("...", at(0), items=["exp_ranuras_1"] * 2), []
    press(game, Key.Key_I, *[Key.Key_Down] * 3)
    monkeypatch.setattr(QtCanvas, "draw_text", lambda canvas, text, *look: written.append(text))
    QApplication.activeWindow().grab()
    assert {"Especiales", "Expansor de Ranuras x2"} <= set(written)
    assert any("+4 ranuras" in text for text in written)


def test_in_the_inventory_only_arrows_move_and_d_shows_details(start):
    game = start("...", at(0), items=["llave_oro", "exp_ranuras_1", "exp_ranuras_1", "atole"])
    pictures = []
    for keys in (
        [],
        [Key.Key_I],
        [Key.Key_Return],
        [Key.Key_Escape, *[Key.Key_Down] * 3],
        [Key.Key_Right],
        [Key.Key_D],
    ):
        press(game, *keys)
        pictures.append(QApplication.activeWindow().grab().toImage())
    assert all(pictures.count(picture) == 1 for picture in pictures)
    press(game, Key.Key_Return, Key.Key_S, Key.Key_A, Key.Key_W)
    inventory = game.level.inventory
    assert (inventory.row, inventory.column, inventory.details, game.level.player.x) == (3, 1, True, 16)


def test_the_display_follows_weapon_spell_hero_and_talk(start):
    game = start("...", at(0), *TALK)
    game.presenter.message, pictures = "", []
    for key in (Key.Key_Q, Key.Key_E, Key.Key_Tab, Key.Key_Return, Key.Key_Return, Key.Key_Down):
        press(game, key, ticks=15)
        pictures.append(QApplication.activeWindow().grab().toImage())
    assert all(pictures.count(picture) == 1 for picture in pictures)
    assert [game.level.state()[key] for key in ("weapon", "spell", "hero")] == ["lanza", "heal", "mateo"]


def test_a_flame_kills_with_particles_and_sound(start, monkeypatch):
    heard = []
    monkeypatch.setattr(audio(), "play", heard.append)
    game = start(". . . .", at(0), spawn(at(0, 3)))
    press(game, Key.Key_Control)
    assert (game.level.enemies, len(heard), game.presenter.is_settled) == ([], 3, False)
    thrown = {effect._style.art for effect in game.presenter._effects.effects if isinstance(effect, Particles)}
    assert {"flame", "bone"} <= thrown
    press(game, Key.Key_Up, ticks=70)
    assert game.presenter.is_settled


def test_the_camera_follows_the_hero_and_things_are_drawn_by_depth(start):
    game = start(" ".join(["." * 60] * 3), at(30, 0), node("lamp", "Decoration", at(30, 1)))
    level, window, view = game.level, Vec2(1000, 720), Box(0, 0, 2000, 100)
    assert game.presenter.in_view(view) == [level.player, level.nodes["lamp"]]
    press(game, Key.Key_Down, Key.Key_Right, ticks=30)
    assert game.presenter.in_view(view) == [level.nodes["lamp"], level.player]
    assert game.presenter.camera(window).map(level.player.position)[0] == pytest.approx(500, abs=1)


@pytest.mark.parametrize(("monster", "is_hero_on_top"), [("calaca", False), ("rey_del_mictlan", True)])
def test_a_large_monster_never_hides_the_hero(start, monster, is_hero_on_top):
    game = start(" ".join(["." * 9] * 9), at(4, 4), spawn(at(4, 7), monster=monster))
    game.step()
    hero, (enemy,) = game.level.player, game.level.enemies
    enemy.x, enemy.y = hero.x, hero.y + 8
    assert (game.presenter.in_view(Box(0, 0, 300, 300))[-1] is hero) == is_hero_on_top


def test_arrows_are_offered_only_for_a_line_with_replies(start):
    lines = node("hi", "Line", parent="elder", text="Hi"), node("ask", "Line", parent="elder", text="Well?")
    game = start(
        "...", at(1), node("elder", "Character", at(2)), *lines, node("yes", "Reply", parent="ask", text="Yes")
    )
    press(game, Key.Key_Return)
    assert game.presenter.controls() == "Enter: go on"
    press(game, Key.Key_Return)
    assert game.presenter.controls() == "Arrows: choose · Enter: go on"


@pytest.mark.parametrize(
    ("place", "facing"), [((4, 1), "down"), ((4, 7), "up"), ((1, 4), "right"), ((7, 4), "left"), ((19, 4), "down")]
)
def test_a_monster_faces_the_way_it_walks(start, place, facing):
    game = start(" ".join(["." * 20] * 9), at(4, 4), spawn(at(*place)))
    game.step()
    assert game.level.enemies[0].facing(game.level.player) == facing


@pytest.mark.parametrize("monster", ["calaca", "murcielago", "anima", "alebrije"])
def test_every_monster_has_a_picture_for_each_state_and_direction(qapp, monster):
    frames = [
        poses_of(Art.builtin(), f"monsters/{monster}", 48).at(status, way, seconds).image.pixels().tobytes()
        for status, seconds in (("idle", 0), ("move", 0), ("move", 0.15), ("attack", 0))
        for way in DIRECTIONS
    ]
    assert all(frames.count(frame) == 1 for frame in frames)


def test_the_ground_shows_what_its_layers_do_as_their_tiles_move(qapp):
    def layer(id, tiles, **look):
        return node(id, "TileLayer", tilesets=["moving.tileset.toml"], **look) + f"tiles = '''\n{tiles}\n'''\n"

    def drawn(*views):
        image = new_image(96, 32, "#000000")
        with image.canvas() as canvas:
            for view in views:
                view.paint(canvas, Rect(0, 0, 96, 32))
        return image.pixels().tolist()

    moving = (
        b'format = 1\nimage = "builtin:pueblo"\nsize = [8, 4]\n[tiles.14]\nframes = [14, 6]\ndurations = [100, 100]'
    )
    layers = layer("a", "1 14 2"), layer("b", "0 0 26", opacity=0.5), layer("c", "3 3 3", visible=False)
    project = Project(Overlay(project_of(scene("...", at(0), *layers)).files, {"moving.tileset.toml": moving}))
    world, pictures = project.load_scene(SCENE).root, []
    ground = Ground(world, project)
    for seconds in (0, 0.15):
        ground.show_time(seconds)
        views = scenery_views(world, project).values()
        for view in views:
            view.show_time(seconds)
        pictures.append(drawn(ground))
        assert pictures[-1] == drawn(*views)
    assert pictures[0] != pictures[1]


def test_a_boss_fight_is_drawn_with_its_bar_and_its_shots_are_heard(start, monkeypatch):
    bars, sounds = [], []
    monkeypatch.setattr(hud, "label", lambda canvas, area, text, *more, **named: bars.append(text))
    foes = spawn(at(9, 4), "boss", monster="rey_del_mictlan"), spawn(at(1, 1), monster="calaca_flechadora")
    game = start("............ " * 8, at(3, 4), *foes)
    monkeypatch.setattr(game.presenter.sounds, "play", lambda name, volume: sounds.append(name))
    while not game.level.enemy_manager.projectiles:
        game.step()
    QApplication.focusWidget().grab()
    assert ("King of Mictlán" in bars, "projectile/bow" in sounds) == (True, True)
