"""What worlds add to `ofrenda check`."""

from ofrenda.diagnostics import Diagnostic
from ofrenda.kinds.world.autotile.rule_sets import open_rule_set
from ofrenda.kinds.world.tiles.tilesets import open_tileset
from ofrenda.scene.project import Project
from ofrenda_editor.kinds.world.proof.prover import Prover


def proof_problems(project: Project) -> dict[str, list[Diagnostic]]:
    return Prover(project).prove().problems


def rule_set_problems(project: Project, path: str) -> list[Diagnostic]:
    return list(open_rule_set(path, "", project).warnings)


def tileset_problems(project: Project, path: str) -> list[Diagnostic]:
    return list(open_tileset(path, "", project).warnings)
