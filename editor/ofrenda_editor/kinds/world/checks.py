"""What worlds add to `ofrenda check`."""

from ofrenda.diagnostics import Diagnostic
from ofrenda.i18n import tr
from ofrenda.kinds.world.autotile.rule_sets import open_rule_set
from ofrenda.kinds.world.tiles.tilesets import open_tileset
from ofrenda.scene.project import Project
from ofrenda_editor.kinds.world.proof.findings import Findings, examine
from ofrenda_editor.kinds.world.proof.prover import Proof, Prover


def _proved(project: Project) -> tuple[Proof, Findings]:
    def prove() -> tuple[Proof, Findings]:
        prover = Prover(project)
        return prover.prove(), examine(prover.games)

    return project.remember(_proved, prove)


def proof_problems(project: Project) -> dict[str, list[Diagnostic]]:
    proof, findings = _proved(project)
    return findings.with_problems_of(proof)


def proof_notes(project: Project) -> list[str]:
    _, findings = _proved(project)
    assumed = (tr("Assumed: {assumption}", assumption=assumption) for assumption in findings.assumptions)
    return [findings.summary, *assumed] if findings.summary else []


def rule_set_problems(project: Project, path: str) -> list[Diagnostic]:
    return list(open_rule_set(path, "", project).warnings)


def tileset_problems(project: Project, path: str) -> list[Diagnostic]:
    return list(open_tileset(path, "", project).warnings)
