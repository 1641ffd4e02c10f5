"""The groups in which the editor's palette lists a world's nodes."""

from __future__ import annotations

from ofrenda.i18n import N_, tr
from ofrenda.kinds.world.nodes.appearance import PaletteEntry

BASICS_GROUP = N_("Start, spawns and chests")
PLACES_GROUP = N_("Gates, exits and altars")
LOOKS_GROUP = N_("Characters and decorations")
PUZZLES_GROUP = N_("Puzzles")


def puzzle_entry(title: str, picture: str) -> PaletteEntry:
    return PaletteEntry(tr(PUZZLES_GROUP), title, picture)
