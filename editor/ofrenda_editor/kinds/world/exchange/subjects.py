"""What the designer can map in a foreign map, and to what.

A subject is `type:T` or `name:N` for objects, `property:P` for those that a property makes block, `objects:LAYER` for
the others, `layer:L`, or `tile:L:ID`.
"""

from pathlib import Path

from ofrenda.i18n import tr
from ofrenda.kinds.world.nodes.tile_layer import TileLayer
from ofrenda.kinds.world.tables import MONSTERS
from ofrenda.kinds.world.tiles.codes import NUMBER_MASK
from ofrenda.scene.project import Project
from ofrenda_editor.exchange.importing.draft import Draft
from ofrenda_editor.kinds.world.exchange import guesses
from ofrenda_editor.kinds.world.exchange.guesses import KEEP, WALL


def targets(subject: str, project: Project) -> dict[str, str]:
    """What a subject of a map may become, with the words for each."""
    if subject.startswith("layer:"):
        return {KEEP: tr("Tiles"), WALL: tr("Walls")}
    spawns = {f"spawn:{id}": tr("Spawn: {monster}", monster=row.title) for id, row in project.table(MONSTERS).items()}
    kept = tr("Tiles") if subject.startswith("tile:") else tr("Marker")
    return {
        KEEP: kept,
        WALL: tr("Walls"),
        "start": tr("Player start"),
        "chest": tr("Chest"),
        "gate": tr("Gate"),
        "pickup": tr("Pick-up"),
        "trigger": tr("Trigger"),
        "exit": tr("Way out"),
        "altar": tr("Altar"),
        "character": tr("Character"),
        "decoration": tr("Decoration"),
        "lever": tr("Lever"),
        "plate": tr("Plate"),
        "block": tr("Block"),
        "breakable": tr("Clay pot"),
        "hazard": tr("Spikes"),
        "rule": tr("Rule"),
        "timer": tr("Timer"),
        **spawns,
    }


def tile_subject(layer: TileLayer, code: int) -> str:
    return f"tile:{layer.name}:{(code & NUMBER_MASK) - 1}"


class Subjects:
    """Gives each subject of one map its target: the designer's choice, or else a guess."""

    def __init__(self, project: Project, source: Path, draft: Draft) -> None:
        self._project = project
        self._source = source
        self._draft = draft

    def target(self, subject: str, guess: str, count: int = 1) -> str:
        return self._draft.target(self._source, subject, guess, targets(subject, self._project), count)

    def guess(self, name: str) -> str:
        return f"spawn:{name.lower()}" if name.lower() in self._project.table(MONSTERS) else guesses.guess_target(name)
