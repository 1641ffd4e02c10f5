import os
import subprocess
import sys

import pytest

from ofrenda.audio import output
from ofrenda.audio.files import to_wav
from ofrenda.audio.synth import silence
from ofrenda.game.opening import open_path

pygame = pytest.importorskip("pygame")

from ofrenda.pygame import Enemy, Entity, Player, mixer  # noqa: E402

DUMMIES = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}


class Scripted(Player):
    buttons = frozenset()

    def input(self):
        return set(self.buttons)


@pytest.fixture
def walls(monkeypatch):
    """A wall three tiles high, at x = 64 and from y = -32."""
    for name, value in DUMMIES.items():
        monkeypatch.setenv(name, value)
    pygame.init()
    pygame.display.set_mode((64, 64))
    wall = pygame.sprite.Sprite()
    wall.rect = pygame.Rect(64, -32, 32, 96)
    yield pygame.sprite.Group(wall)
    pygame.quit()


def run(group, ticks):
    for _ in range(ticks):
        group.update()


def test_an_entity_slides_along_the_callers_obstacles_and_follows_their_moves(walls):
    group = pygame.sprite.Group()
    entity = Entity((16, 0), [group], walls)
    entity.direction, entity.speed = pygame.Vector2(9, 1), 6
    run(group, 30)
    assert (entity.hitbox.right, entity.status) == (64, "move")
    assert entity.rect.centery > 10
    walls.sprites()[0].rect.x = 200
    entity.collide(1000, 0)
    assert entity.hitbox.right == 200


def test_a_themes_own_sound_file_is_played_with_no_platform_started(walls, tmp_path, monkeypatch):
    monkeypatch.setattr(output, "_output", output.AudioOutput())
    (tmp_path / "data").mkdir()
    (tmp_path / "project.toml").write_text("format = 1")
    (tmp_path / "data/theme.toml").write_text("format = 1\n[drone]\nfile = '../drone.wav'")
    (tmp_path / "drone.wav").write_bytes(to_wav(silence(3)))
    mixer.play("drone", 1, open_path(tmp_path).project)
    assert pygame.mixer.Channel(0).get_sound().get_length() == pytest.approx(3, abs=0.05)


def test_an_enemy_comes_round_a_wall_and_the_fight_is_heard_through_the_mixer(walls):
    group, events = pygame.sprite.Group(), []
    player = Scripted((40, 16), [group], walls, on_event=events.append)
    enemy = Enemy("calaca", (120, 16), [group], walls, player)
    while player.health == 100:
        group.update()
        assert not enemy.hitbox.inflate(-0.1, -0.1).colliderect(walls.sprites()[0].rect)
    assert pygame.mixer.get_busy()
    run(group, 3)
    assert player.image.get_alpha() < 255
    player.buttons = {"up" if enemy.position[1] < player.position[1] else "down", "attack"}
    run(group, 300)
    assert (enemy.alive(), player.experience) == (False, 10)
    assert [event["monster"] for event in events if event["type"] == "enemy_died"] == ["calaca"]


def test_an_enemy_that_joins_a_group_later_can_be_hit(walls):
    player = Scripted((0, 0), [group := pygame.sprite.Group()])
    enemy = Enemy("calaca", (0, 30), [], (), player)
    run(group, 2)
    group.add(enemy)
    player.buttons = {"down", "attack"}
    run(group, 300)
    assert (enemy.health, player.experience) == (0, 10)


def test_a_sprite_shows_the_animation_of_its_state_and_direction(walls):
    frames = {name: [pygame.Surface((8, 8))] for name in ("idle", "move_left", "attack")}
    player = Scripted((0, 0), animations=frames)
    for buttons, name in (((), "idle"), (["left"], "move_left"), (["magic"], "attack")):
        player.buttons = buttons
        player.update()
        assert player.image is frames[name][0]
    assert player.energy == 40


def test_a_projects_tables_apply_and_an_unknown_monster_is_named(walls, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/monsters.toml").write_text("format = 1\n[nahual]\nhealth = 77")
    player = Player((0, 0), project=tmp_path)
    assert Enemy("nahual", (0, 0), [], walls, player).health == 77
    with pytest.raises(ValueError, match="Did you mean `nahual`"):
        Enemy("nagual", (0, 0), [], walls, player)


def test_the_example_game_plays_from_the_keyboard_without_qt():
    script = """
import collections, itertools, sys, pygame
from ofrenda.pygame import example
frames = itertools.count()
def keys():
    frame = next(frames)
    if frame == 400:
        pygame.event.post(pygame.event.Event(pygame.QUIT))
    return collections.defaultdict(bool, {pygame.K_RIGHT: frame < 2, pygame.K_SPACE: frame > 2})
pygame.key.get_pressed = keys
pygame.Clock = lambda: type("Hasty", (), {"tick": lambda *_: 0})()
print(example.main(), any("PySide" in name for name in sys.modules))
"""
    done = subprocess.run([sys.executable, "-c", script], env=os.environ | DUMMIES, capture_output=True, text=True)
    experience, has_qt = done.stdout.split()[-2:]
    assert (int(experience) >= 10, has_qt, done.stderr) == (True, "False", "")
