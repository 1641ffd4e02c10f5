"""All that is found after the quick proof: warnings, what was assumed, and what unlocks what."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from ofrenda import garbage_collector
from ofrenda.diagnostics import Diagnostic
from ofrenda.i18n import tr
from ofrenda_editor.kinds.world.proof.loose_ends import loose_ends
from ofrenda_editor.kinds.world.proof.progression import Progression
from ofrenda_editor.kinds.world.proof.prover import Proof
from ofrenda_editor.kinds.world.proof.unlocks import Unlocks, unlocks


@dataclass
class Findings:
    """What the search of every state found in a game. It is empty for a game with no world."""

    problems: dict[str, list[Diagnostic]] = field(default_factory=dict)
    summary: str = ""
    is_good: bool = False
    """Whether every state was searched, and none is lost."""
    assumptions: list[str] = field(default_factory=list)
    unlocks: Unlocks = field(default_factory=Unlocks)

    def with_problems_of(self, proof: Proof) -> dict[str, list[Diagnostic]]:
        paths = proof.problems | self.problems
        return {path: [*proof.problems.get(path, ()), *self.problems.get(path, ())] for path in paths}


@garbage_collector.paused()
def examine(games: Sequence[Progression]) -> Findings:
    """`games` are those of a `Prover`."""
    from ofrenda_editor.kinds.world.proof.verdict import search  # the editor's own process never needs it

    if not games or games[0].is_alone or not games[0].surveys:
        return Findings()
    game, problems = games[0], defaultdict(list)
    verdict = search(game)
    for node, problem in (*verdict.problems, *loose_ends(games)):
        problems[node.scene.path].append(replace(node.scene.locate(node, problem, game.project), steps=problem.steps))
    assumptions = [*dict.fromkeys(_assumptions(game)), *verdict.assumptions]
    return Findings(
        dict(problems), verdict.summary, verdict.is_good, assumptions, unlocks(game, verdict.needed, verdict.unreached)
    )


def _assumptions(game: Progression) -> Iterator[str]:
    for survey in game.surveys.values():
        for node in survey.nodes.values():
            if node.assumption:
                yield tr(node.assumption)
            elif not node.is_rehearsed and node.emits and node.links:
                yield tr(
                    "A node of the type “{type}” sends whichever of its signals is wanted.", type=node.type_title()
                )
