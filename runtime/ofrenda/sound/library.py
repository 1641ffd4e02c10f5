"""Every built-in sound, by the name that themes and tables know it by. Each is made when it is first wanted."""

from ofrenda.sound import board, bubbles, world
from ofrenda.sound.synth import Recipe

SOUNDS: dict[str, Recipe] = {**board.SOUNDS, **bubbles.SOUNDS, **world.SOUNDS}
