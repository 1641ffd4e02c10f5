"""Drawing a fight: attacks' warnings on the ground, drops, projectiles, signs, health bars and a boss's bar."""

import heapq
import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import numpy.typing as npt

from ofrenda.graphics.backend import new_image
from ofrenda.graphics.canvas import Canvas, Image
from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.graphics.image_cache import cached_image
from ofrenda.graphics.sprites import SpriteBatch, opaque_area
from ofrenda.graphics.style import Stroke, with_opacity
from ofrenda.kinds.world.behaviours.projectiles import ProjectileRow
from ofrenda.kinds.world.items.gifts import Gift
from ofrenda.kinds.world.model.obstacles import Box, Obstacles, Vector
from ofrenda.kinds.world.model.outlines import rotated
from ofrenda.kinds.world.rules.enemy import Enemy, Windup
from ofrenda.kinds.world.rules.level import WorldLevel
from ofrenda.kinds.world.rules.player import Player
from ofrenda.kinds.world.rules.projectile import Projectile
from ofrenda.kinds.world.view.objects import draw_picture, item_scale
from ofrenda.kinds.world.view.poses import pointing
from ofrenda.theme.art import Art
from ofrenda.theme.palette import INK, PINK
from ofrenda.theme.sprite import Picture, frame_of
from ofrenda.view import hud

_DANGER = "#ff3b4e"
_AREA, _FILLING, _RIM = (with_opacity(_DANGER, opacity) for opacity in (0.2, 0.35, 0.9))
_MOST_AREAS, _MOST_SIGNS = 12, 40
"""Those of the enemies nearest to the hero are drawn. More could not be read."""
_MOST_HEALTH_BARS = 40
BOSS_BAR_PITCH = 58
_MOST_BOSS_BARS = 3
_BAR_STEPS = 24
_TURNS = 32
_LARGEST_PROJECTILE, _LARGEST_SHIELD = 192, 960  # pixels
_SHOT_HINT_TILES = 2.5
"""The length of each line of a volley. A single shot shows its whole flight."""


def paint_under_actors(canvas: Canvas, art: Art, level: WorldLevel, view: Box, time: float) -> None:
    """What lies on the ground: where attacks are about to land, and the drops."""
    player, tile = level.player, level.obstacles.tile
    warning = [enemy for enemy in level.enemies if enemy.sign == "warning"]
    with canvas.saved():
        canvas.set_antialiasing(False)
        for enemy in _nearest(_MOST_AREAS, warning, player):
            if windup := enemy.windup():
                _paint_warning(canvas, enemy, windup, level.obstacles)
    if drops := [drop for drop in level.enemy_manager.drops.lying if view.holds(drop.position)]:
        with SpriteBatch(canvas, tile) as batch:
            for drop in drops:
                (x, y), picture = drop.position, frame_of(Gift.parse(drop.item).picture(level.project), time)
                lift = tile * 0.05 * (1 + math.sin(time * 3 + x))
                draw_picture(batch, art, picture, (x, y - lift), item_scale(picture, 0.6))


def _paint_warning(canvas: Canvas, enemy: Enemy, windup: Windup, obstacles: Obstacles) -> None:
    """It fills up, and the attack comes when it is full."""
    here, (attack, aim, share) = Vec2(enemy.x, enemy.y), windup
    if attack.kind in ("strike", "slam"):
        canvas.draw_circle(here, attack.reach, _AREA, Stroke(_RIM, 1, scales=False))
        canvas.draw_circle(here, attack.reach * share, _FILLING)
    elif attack.kind == "charge":
        _paint_lane(canvas, here, aim, _clear_run(obstacles, here, aim, attack.reach), enemy.half, share)
    elif row := attack.projectile:
        flight = (row.range if len(attack.angles) == 1 else min(row.range, _SHOT_HINT_TILES)) * enemy.tile
        for direction in (rotated(aim, angle) for angle in attack.angles):
            run = _clear_run(obstacles, here, direction, flight)
            _paint_lane(canvas, here, direction, run, row.size * enemy.tile / 4, share)


def _clear_run(obstacles: Obstacles, start: Vector, direction: Vector, most: float) -> float:
    """Roughly how far it is to the first solid thing."""
    (x, y), (dx, dy), step, run = start, direction, obstacles.tile / 2, 0.0
    while run < most and obstacles.is_clear((x, y), (x + dx * step, y + dy * step)):
        x, y, run = x + dx * step, y + dy * step, run + step
    return min(run + step / 2, most)


def _paint_lane(canvas: Canvas, start: Vec2, direction: Vector, run: float, half: float, share: float) -> None:
    along, across = Vec2(*direction), Vec2(-direction[1], direction[0]) * half
    for length, fill, stroke in ((run, _AREA, Stroke(_RIM, 1, scales=False)), (run * share, _FILLING, None)):
        end = start + along * length
        canvas.draw_polygon(
            [start + across, end + across, end + along * half, end - across, start - across], fill, stroke
        )


def paint_over_actors(canvas: Canvas, art: Art, level: WorldLevel, enemies: Sequence[Enemy], time: float) -> None:
    """The projectiles, and the signs and health bars of `enemies`."""
    tile = level.obstacles.tile
    with SpriteBatch(canvas, tile) as batch:
        side = batch.side
        marked = [enemy for enemy in enemies if enemy.sign or enemy.is_shielded]
        for near in _nearest(_MOST_SIGNS, marked, level.player):
            _draw_signs(batch, art, near)
        for enemy in [enemy for enemy in enemies if enemy.health < enemy.full_health][-_MOST_HEALTH_BARS:]:
            if not enemy.has_boss_bar:
                steps = math.ceil(enemy.health / enemy.full_health * _BAR_STEPS)
                batch.draw(_health_bar(side, steps), enemy.x, _top(enemy))
    by_row: dict[ProjectileRow, list[Projectile]] = {}
    for projectile in level.enemy_manager.projectiles:
        by_row.setdefault(projectile.row, []).append(projectile)
    for row, projectiles in by_row.items():
        _paint_projectiles(canvas, art, row, projectiles, level, time)


def _nearest(count: int, enemies: Sequence[Enemy], player: Player) -> list[Enemy]:
    x, y = player.position
    return heapq.nsmallest(count, enemies, lambda enemy: abs(enemy.x - x) + abs(enemy.y - y))


def _draw_signs(batch: SpriteBatch, art: Art, enemy: Enemy) -> None:
    if enemy.is_shielded:
        side = min(round(batch.side * enemy.size * 1.25), _LARGEST_SHIELD)
        batch.draw(art.frame("signs/shield", max(side, 1)), enemy.x, enemy.y - enemy.half / 2)
    if sign := enemy.sign:
        batch.draw(art.frame(f"signs/{sign}", batch.side // 2 + 1), enemy.x, _top(enemy) - enemy.tile * 0.25)


def _top(enemy: Enemy) -> float:
    return enemy.y - enemy.tile * (0.64 * enemy.size + 0.09)


@cached_image
def _health_bar(tile: int, steps: int) -> Image:
    image = new_image(max(round(tile * 0.7), 4), max(round(tile * 0.09), 2))
    with image.canvas() as canvas:
        hud.bar(canvas, Rect(0, 0, *image.size), steps / _BAR_STEPS, PINK)
    return image


@cached_image
def _turned(art: Art, picture: Picture, side: int) -> Image:
    """A picture at each of its turns, in a row."""
    atlas, sprite = new_image(side * _TURNS, side), art.frame(picture, side)
    with atlas.canvas() as canvas:
        for turn in range(_TURNS):
            with canvas.saved():
                canvas.clip(Rect(turn * side, 0, side, side))
                canvas.translate((turn + 0.5) * side, side / 2)
                canvas.rotate(turn * 360 / _TURNS)
                canvas.draw_image(sprite, Rect.around((0, 0), side))
    return atlas


@lru_cache(maxsize=64)
def _opaque_parts(art: Art, picture: Picture, side: int) -> npt.NDArray[np.float64]:
    """For each turn, the left, top, width and height of what is not clear. Most of an arrow's square is."""
    pixels = _turned(art, picture, side).pixels()
    return np.array([opaque_area(square) for square in np.hsplit(pixels, _TURNS)], float)


def _paint_projectiles(
    canvas: Canvas, art: Art, row: ProjectileRow, flying: Sequence[Projectile], level: WorldLevel, time: float
) -> None:
    look, tile = row.picture(level.project), level.obstacles.tile
    picture, ahead = frame_of(look, time), math.radians(pointing(art, look, row.points))
    x, y, dx, dy = np.array([(each.x, each.y, *each.direction) for each in flying]).T
    with SpriteBatch(canvas, 2 * row.size * tile) as batch:
        (zoom, left, top), side = batch.to_pixels, min(batch.side, _LARGEST_PROJECTILE)
        turns = ((np.arctan2(dy, dx) - ahead) / math.tau * _TURNS).round().astype(int) % _TURNS
        inner_x, inner_y, width, height = _opaque_parts(art, picture, side)[turns].T
        x, y = (x * zoom + left - side / 2).round() + inner_x, (y * zoom + top - side / 2).round() + inner_y
        parts = np.column_stack((x, y, turns * side + inner_x, inner_y, width, height, np.ones(len(flying))))
        canvas.blit_many(_turned(art, picture, side), parts)


def fighting_bosses(level: WorldLevel) -> list[Enemy]:
    """Those that have a bar, and that have noticed the hero or are hurt and not far off."""
    x, y = level.player.position
    bosses = [enemy for enemy in level.enemies if enemy.has_boss_bar]
    return [boss for boss in bosses if _is_fighting(boss, math.hypot(boss.x - x, boss.y - y))][:_MOST_BOSS_BARS]


def _is_fighting(boss: Enemy, distance: float) -> bool:
    if boss.health < boss.full_health:
        return distance <= 2 * boss.notice
    return distance <= boss.notice and boss.sign != "asleep"


def paint_boss_bars(canvas: Canvas, area: Rect, bosses: Sequence[Enemy]) -> None:
    """One under another, from the top of `area`. A notch marks each phase."""
    for index, boss in enumerate(bosses):
        box = Rect(area.x, area.y + index * BOSS_BAR_PITCH, area.width, 52)
        bar = Rect(box.x + 14, box.y + 30, box.width - 28, 12)
        hud.panel(canvas, box)
        hud.label(canvas, Rect(bar.x, box.y + 4, bar.width, 24), boss.monster.title, 17)
        hud.bar(canvas, bar, boss.health / boss.full_health, "#6ff0ff" if boss.is_shielded else PINK)
        for health in boss.phase_healths:
            canvas.draw_rect(Rect(bar.x + bar.width * health / boss.full_health - 1, bar.y, 2, bar.height), INK)
