"""Every built-in sound, by the name that themes and tables know it by. Each is made when it is first wanted."""

from ofrenda.audio.synth import Recipe
from ofrenda.kinds.board import sounds as board
from ofrenda.kinds.bubbles import sounds as bubbles
from ofrenda.kinds.world import sounds as world

SOUNDS: dict[str, Recipe] = {**board.SOUNDS, **bubbles.SOUNDS, **world.SOUNDS}
