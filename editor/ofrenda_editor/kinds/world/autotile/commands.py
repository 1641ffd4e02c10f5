"""The commands of auto-tiling."""

from ofrenda.i18n import N_
from ofrenda_editor.commands import Command

AUTOTILE_COMMANDS = {
    "world.values": Command(N_("Show Painted Values"), "palette-outline"),
    "autotile.new": Command(N_("New Rule Set…"), "file-plus-outline"),
    "autotile.copy": Command(N_("Copy into Project"), "content-copy"),
    "autotile.use": Command(N_("Add Layer with These Rules"), "layers-plus"),
    "autotile.assistant": Command(N_("Wall Assistant…"), "auto-fix"),
    "autotile.value": Command(N_("Add Value"), "shape-square-plus"),
    "autotile.group": Command(N_("Add Rule Group"), "folder-plus-outline"),
    "autotile.rule": Command(N_("Add Tile Rule"), "plus"),
    "autotile.duplicate": Command(N_("Duplicate"), "content-duplicate"),
    "autotile.up": Command(N_("Move Up"), "arrow-up"),
    "autotile.down": Command(N_("Move Down"), "arrow-down"),
    "autotile.delete": Command(N_("Delete"), "trash-can-outline"),
}
