"""The puzzles' group in the editor's palette."""

from __future__ import annotations

from ofrenda.i18n import N_, tr
from ofrenda.kinds.world.nodes.appearance import PaletteEntry

PUZZLES_GROUP = N_("Puzzles")


def puzzle_entry(title: str, picture: str) -> PaletteEntry:
    return PaletteEntry(tr(PUZZLES_GROUP), title, picture)
