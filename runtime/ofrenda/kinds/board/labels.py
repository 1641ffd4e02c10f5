"""What the editor calls the fields of a board's events. The labels of its state are declared with that state."""

from ofrenda.i18n import N_
from ofrenda.rules.labels import Label

LABELS: dict[str, Label | str] = {
    "start": N_("From"),
    "end": N_("To"),
    "pattern": N_("Pattern"),
    "color": N_("Colour"),
    "cells": N_("Cells"),
    "special": N_("Special"),
    "wave": N_("Wave"),
    "power": N_("Power"),
    "combination": N_("Pair"),
    "converted": N_("Converted"),
    "converted_to": N_("Converted to"),
    "targets": N_("Targets"),
    "kind": N_("Kind"),
    "layers_left": N_("Layers left"),
    "goals": N_("Goals"),
    "candles": N_("Candles"),
    "multiplier": N_("Multiplier"),
    "token": N_("Piece"),
    "moves": N_("Moved"),
    "entered": N_("New pieces"),
    "paths": N_("Paths"),
    "sources": N_("From"),
    "layers": N_("Layers"),
    "pieces": N_("Pieces"),
    "blocker": N_("Blocker"),
    "blocker_at": N_("Blocker at"),
    "count": N_("Count"),
    "reason": Label(
        N_("Reason"),
        values={
            "out_of_moves": N_("out of moves"),
            "out_of_time": N_("out of time"),
            "none_left": N_("none left"),
            "no_effect": N_("no effect"),
            "no_swaps": N_("no swaps"),
            "cannot_shuffle": N_("cannot shuffle"),
            "countdown": N_("a countdown ran out"),
            "never_rests": N_("never rests"),
        },
    ),
}
