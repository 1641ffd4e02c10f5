"""The particles, glows and numbers that show a tick's events."""

from collections import defaultdict
from collections.abc import Sequence

from ofrenda.graphics.geometry import Vec2
from ofrenda.kinds.world.model import combat_events as combat
from ofrenda.kinds.world.model import events as world_events
from ofrenda.kinds.world.model import logic_events as logic
from ofrenda.kinds.world.model.obstacles import Vector, length
from ofrenda.kinds.world.rules.level import WorldLevel
from ofrenda.rules.events import Event
from ofrenda.theme.palette import MARIGOLD, PIECE_COLORS, PINK
from ofrenda.view.effects import Effect, FloatingText, Shockwave
from ofrenda.view.particles import Particles, ParticleStyle

_BONES = ParticleStyle("bone", count=7, reach=1.1, size=0.36, fall=0.5, seconds=0.7)
_PETALS = ParticleStyle("petal", count=12, reach=1.3, size=0.28, fall=0.6, seconds=1.0)
_SPARKS = ParticleStyle("spark", count=7, reach=0.8, size=0.3, fall=0, seconds=0.45)
_FLAMES = ParticleStyle("flame", count=4, reach=0.3, size=0.7, fall=-0.5, seconds=0.45)
_SMOKE = ParticleStyle("smoke", count=6, reach=0.6, size=0.7, fall=-0.3, seconds=0.6)
_PUFF = ParticleStyle("smoke", count=2, reach=0.2, size=0.35, fall=-0.1, seconds=0.3)
_RISING = ParticleStyle("spark", count=14, reach=0.6, size=0.32, fall=-1.1, seconds=0.8)

_SMOKE_COLOR = "#cfc6e0"
"""Of a world's particles, only smoke takes a colour."""
_MOST_NUMBERS = 12
"""In a tick. More could not be read."""
_FLAME_TILES_A_SECOND = 28


class WorldEffects:
    """The visual effects that are playing in a world."""

    def __init__(self) -> None:
        self.effects: list[Effect] = []
        # One effect for each style is far cheaper than one for each event.
        self._pools: dict[ParticleStyle, Particles] = {}

    def drop_spent(self, now: float) -> None:
        self.effects = [effect for effect in self.effects if effect.end > now]

    def add(self, events: Sequence[Event], level: WorldLevel, now: float) -> None:
        tile = level.obstacles.tile
        emitted: dict[ParticleStyle, list[tuple[float, float, float]]] = defaultdict(list)
        numbers: list[tuple[str, Vector, str]] = []

        def emit(at: Vector, *styles: ParticleStyle, after: float = 0) -> None:
            for style in styles:
                emitted[style].append((*at, now + after))

        for event in events:
            match event:
                case world_events.EnemyHit():
                    emit(event.at, _SPARKS)
                    numbers.append((str(event.damage), event.at, MARIGOLD))
                case world_events.HeroHurt():
                    numbers.insert(0, (f"-{event.damage}", event.at, PINK))
                case world_events.HeroHealed():
                    emit(event.at, _RISING)
                    numbers.insert(0, (f"+{event.amount}", event.at, PIECE_COLORS["g"]))
                    self.effects.append(Shockwave(now, 0.5, Vec2(*event.at), tile * 0.9, PIECE_COLORS["g"]))
                case world_events.EnemyDied():
                    emit(event.at, _BONES, _PETALS)
                case combat.BlowBlocked() | combat.ProjectileParried():
                    emit(event.at, _SPARKS)
                case combat.ProjectileStopped():
                    emit(event.at, _PUFF)
                case combat.EnemyCrashed():
                    emit(event.at, _SMOKE, _SPARKS)
                case combat.GroundSlammed():
                    self.effects.append(Shockwave(now, 0.35, Vec2(*event.at), event.radius, MARIGOLD))
                case combat.PhaseBegan():
                    emit(event.at, _RISING, _SMOKE)
                    self.effects.append(Shockwave(now, 0.6, Vec2(*event.at), tile * 3, PINK))
                case world_events.SpellCast():
                    (x, y), (dx, dy) = event.at, (event.to[0] - event.at[0], event.to[1] - event.at[1])
                    tiles = length(dx, dy) / tile
                    for step in range(2, int(tiles * 3) + 1):
                        share = step / 3 / tiles
                        emit((x + dx * share, y + dy * share), _FLAMES, after=step / 3 / _FLAME_TILES_A_SECOND)
                case world_events.HeroChanged():
                    emit(level.player.position, _PETALS)
                case world_events.ChestOpened() | world_events.GateOpened() | world_events.AltarWon():
                    emit(level.nodes[event.node].origin, _PETALS, _SPARKS)
                case (
                    world_events.Appeared()
                    | world_events.Vanished()
                    | world_events.GateClosed()
                    | logic.BlockReturned()
                ):
                    emit(level.nodes[event.node].origin, _SMOKE)
                case logic.ObjectHit():
                    emit(level.nodes[event.node].origin, _SPARKS)
                case logic.ObjectBroken():
                    emit(level.nodes[event.node].origin, _SMOKE, _SPARKS)
                case world_events.ItemFound():
                    emit(level.player.position, _SPARKS)
                case world_events.WaveBegan():
                    for enemy in [enemy for enemy in level.enemies if enemy.spawn == event.node][:50]:
                        emit(enemy.position, _SMOKE)
        for style, origins in emitted.items():
            particles, pool = Particles(style, origins, tile, _SMOKE_COLOR), self._pools.get(style)
            if pool and pool.end > now:
                pool.absorb(particles, now)
            else:
                self._pools[style] = particles
                self.effects.append(particles)
        for text, (x, y), color in numbers[:_MOST_NUMBERS]:
            self.effects.append(FloatingText(now, 0.7, Vec2(x, y - tile * 0.7), text, tile * 0.42, color))
