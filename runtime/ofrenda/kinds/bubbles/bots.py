"""The built-in bots for bubble fields. They weigh shots alike, and differ in aim, speed and what they notice."""

from collections.abc import Callable
from functools import partial

from ofrenda.i18n import N_
from ofrenda.kinds.bubbles.shot_values import ShotValues
from ofrenda.kinds.bubbles.turn import BubbleTurn, Shot
from ofrenda.registry import Registry
from ofrenda.rules.bots import CALIBRATED, Bot, registering_bot
from ofrenda.scene.project_settings import ProjectSettings


def at_random(turn: BubbleTurn) -> Shot:
    return Shot(turn.random() * 140 - 70, seconds=1.5)


def casual(turn: BubbleTurn) -> Shot:
    return _best_shot(turn, error=3.0, seconds=2.5, switches=False)


def _calibrated(settings: ProjectSettings) -> Callable[[BubbleTurn], Shot]:
    return partial(_best_shot, error=settings.bot_aim_error, seconds=settings.bot_aim_seconds, switches=False)


def greedy(turn: BubbleTurn) -> Shot:
    return _best_shot(turn, error=1.5, seconds=1.5, switches=False)


def expert(turn: BubbleTurn) -> Shot:
    return _best_shot(turn, error=0.5, seconds=1.0, switches=True)


def _best_shot(turn: BubbleTurn, error: float, seconds: float, switches: bool) -> Shot:
    """`error` is the standard deviation of the aim, in degrees."""
    degrees, switch = turn.remember((error, switches), lambda: _best_aim(turn, error, switches))
    aim_error = 2 * (turn.random() + turn.random() + turn.random() - 1.5)  # nearly normal, with a deviation of 1
    return Shot(degrees + aim_error * error, switch, seconds)


def _best_aim(turn: BubbleTurn, error: float, switches: bool) -> tuple[float, bool]:
    """The angle, and whether to switch bubbles first. A bot that knows its error distrusts narrow gaps."""
    loaded, next_one = turn.shots
    tokens = [loaded, next_one] if switches and next_one != loaded else [loaded]
    openings, values = turn.openings(), ShotValues(turn)
    aims = [
        (value * width / (width + 2 * error), degrees, token)
        for token in tokens
        for value, (degrees, width) in zip(values.of(token, openings), openings.values(), strict=True)
    ]
    _, degrees, token = max(aims)
    return degrees, token != loaded


BUILTIN_BOTS = {
    "random": Bot(N_("Random"), at_random),
    "casual": Bot(N_("Casual"), casual),
    "greedy": Bot(N_("Greedy"), greedy),
    "expert": Bot(N_("Expert"), expert),
    CALIBRATED: Bot(
        N_("Calibrated"), casual, _calibrated, {"bot_aim_error": (0.5, 1.5, 3, 6, 15), "bot_aim_seconds": (1, 2.5, 6)}
    ),
}
BUBBLE_BOTS: Registry[str, Bot[BubbleTurn, Shot]] = Registry(N_("Bots for bubble fields"))


def bubble_bot(id: str, title: str) -> Callable[[Callable[[BubbleTurn], Shot]], Callable[[BubbleTurn], Shot]]:
    """Register a function that aims a shot."""
    return registering_bot(BUBBLE_BOTS, id, title)
