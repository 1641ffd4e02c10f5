"""The proof of a whole project: its problems, and the order in which each world's areas open."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

import numpy as np

from ofrenda import garbage_collector
from ofrenda.diagnostics import Diagnostic, OfrendaError, Severity
from ofrenda.i18n import tr, trn
from ofrenda.kinds.world.nodes.base import RequiredObject
from ofrenda.kinds.world.root import World
from ofrenda.scene.grids import Grid
from ofrenda.scene.project import Project, scene_at
from ofrenda.scene.scene import Scene
from ofrenda_editor.kinds.world.proof.graphs import reachable
from ofrenda_editor.kinds.world.proof.progression import Progression
from ofrenda_editor.kinds.world.proof.reasons import Reasons
from ofrenda_editor.kinds.world.proof.survey import Survey

NO_FLOOR, NEVER = 0, -1


@dataclass
class Proof:
    """What the proof of a project found, by the path of each world."""

    problems: dict[str, list[Diagnostic]] = field(default_factory=dict)
    orders: dict[str, Grid] = field(default_factory=dict)
    """For each tile, when it opens: 1 for the first area, and so on; or `NO_FLOOR`, or `NEVER`."""


class Prover:
    """Proves a project. It keeps its surveys, so proving again after an edit surveys only the edited world."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self._edited: Mapping[str, Scene] = {}
        self._surveys: dict[str, Survey] = {}
        self.games: list[Progression] = []
        """Of the last proof: the whole game if there is one, and then each world that was proved alone."""
        self._checked: set[str] = set()
        """The surveys that are known to hold in the proof that is under way."""

    @garbage_collector.paused()  # it took a quarter of a proof's time
    def prove(self, edited: Mapping[str, Scene] | None = None) -> Proof:
        """`edited` are scenes to take in place of their files."""
        self._edited, proof, first = edited or {}, Proof(), self._first_scene()
        self._checked, self.games = set(), []
        if first:
            game = Progression(self.project, first, self._scene, self._survey)
            self.games.append(game)
            reasons = Reasons(game)
            for path in sorted(_led_to(game, first) & game.surveys.keys()):
                proof.problems[path] = list(self._unreachable_nodes(game, game.surveys[path], reasons))
                proof.orders[path] = _order(game, game.surveys[path])
        begins_in_world = first in proof.orders
        for path in self.project.level_paths():
            if path not in proof.orders and (scene := self._scene(path)) and isinstance(scene.root, World):
                game = Progression(self.project, path, self._scene, self._survey, alone=True)
                self.games.append(game)
                proof.problems[path] = list(self._unconnected_warning(game, game.surveys[path], begins_in_world))
                proof.orders[path] = _order(game, game.surveys[path])
        return proof

    def _first_scene(self) -> str | None:
        try:
            return self.project.main_scene
        except OfrendaError:  # the settings' own check reports it
            return None

    def _scene(self, path: str) -> Scene | None:
        return self._edited.get(path) or scene_at(path, self.project)

    def _survey(self, world: World) -> Survey:
        path = world.scene.path
        known = self._surveys.get(path)
        if not (known and (path in self._checked or known.describes(world, self.project))):
            known = self._surveys[path] = Survey(world, self.project)
        self._checked.add(path)
        return known

    def _unreachable_nodes(self, game: Progression, survey: Survey, reasons: Reasons) -> Iterator[Diagnostic]:
        for node in missed(game, survey):
            message = f"{reasons.explain(node)} {tr('If that is on purpose, set its `unreachable`.')}"
            severity: Severity = "error" if node.is_essential else "warning"
            yield node.scene.locate(node, Diagnostic(message, severity=severity, code="unreachable"), self.project)

    def _unconnected_warning(self, game: Progression, survey: Survey, is_worth_saying: bool) -> Iterator[Diagnostic]:
        """Work in progress blocks nothing: it gets one warning at most."""
        message = tr("Nothing leads to this scene yet.")
        if nodes := missed(game, survey):
            alone = trn(
                "Played alone, {n} thing is out of reach.", "Played alone, {n} things are out of reach.", len(nodes)
            )
            message += f" {alone} {Reasons(game).explain(nodes[0])}"
        elif is_worth_saying:
            message += f" {tr('Add an exit to it from another world.')}"
        else:
            return
        yield survey.world.scene.locate(survey.world, Diagnostic(message, code="unconnected-scene"), self.project)


def missed(game: Progression, survey: Survey) -> list[RequiredObject]:
    required = (node for node in survey.nodes.values() if isinstance(node, RequiredObject))
    return [node for node in required if not (node.unreachable or game.holds(node.proof_goal(game)))]


def _led_to(game: Progression, first: str) -> set[str]:
    """The scenes that are meant to be reached: not those beyond an exit that is unreachable on purpose."""
    meant: dict[str, list[str]] = {}
    for path, entrances in game.entrances.items():
        for node in entrances:
            if not (isinstance(node, RequiredObject) and node.unreachable) or game.holds(game.used(node)):
                meant.setdefault(node.scene.path, []).append(path)
    return reachable([first], lambda path: meant.get(path, ()))


def _order(game: Progression, survey: Survey) -> Grid:
    labels = survey.floor.labels
    regions = np.flatnonzero(np.bincount(labels.ravel() + 1)[1:]).tolist()
    stages = {region: game.stages[fact] for region in regions if (fact := ("region", survey, region)) in game.stages}
    ranks = {stage: rank for rank, stage in enumerate(sorted(set(stages.values())), 1)}
    table = np.full(survey.floor.size + 1, NEVER, np.int32)
    table[list(stages)] = [ranks[stage] for stage in stages.values()]
    table[-1] = NO_FLOOR
    return table[labels]
