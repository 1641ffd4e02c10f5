"""The parts of a puzzle that the player sees: levers, plates, blocks, things that break, and hazards."""

from ofrenda.kinds.world.nodes.puzzles.blocks import Block, Plate
from ofrenda.kinds.world.nodes.puzzles.breakable import Breakable
from ofrenda.kinds.world.nodes.puzzles.switches import Hazard, Lever

__all__ = ["Block", "Breakable", "Hazard", "Lever", "Plate"]
