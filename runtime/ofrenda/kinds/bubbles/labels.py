"""What the editor calls the fields of a bubble level's events. The labels of its state are declared with that state."""

from ofrenda.i18n import N_
from ofrenda.rules.labels import Label

LABELS: dict[str, Label | str] = {
    "angle": N_("Angle"),
    "color": N_("Colour"),
    "path": N_("Path"),
    "lands": N_("Lands"),
    "bubbles": N_("Bubbles"),
    "top_shifted": N_("Short top row"),
    "value": N_("Value"),
    "golden": N_("Golden"),
    "row": N_("Row"),
    "token": N_("Bubble"),
    "layers": N_("Layers"),
    "cells": N_("Cells"),
    "count": N_("Count"),
    "points": N_("Points"),
    "reason": Label(N_("Reason"), values={"line_crossed": N_("line crossed"), "out_of_shots": N_("out of shots")}),
}
