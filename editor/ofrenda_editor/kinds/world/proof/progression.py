"""The rules of play as logic. Facts only ever become true, since special items are never used up.

Each node adds its own rules, in the words of `ofrenda.kinds.world.nodes.proof`. This file adds those of walking, of
links and of scenes, with three more kinds of fact:

    ("region", survey, n)     the hero gets into that region
    ("arrives", path, …)      the party comes into that scene, by one of its doors
    ("item", gift)            the party gets it; or, of a variable, it changes
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable

from ofrenda.kinds.board.nodes.board import MatchBoard
from ofrenda.kinds.board.nodes.goals import GoalNode
from ofrenda.kinds.world.arms import Spell, Weapon
from ofrenda.kinds.world.items.gifts import Gift, all_gifts
from ofrenda.kinds.world.items.tables import ItemRow
from ofrenda.kinds.world.items.variables import VARIABLES
from ofrenda.kinds.world.nodes.base import Interactable, WorldNode
from ofrenda.kinds.world.nodes.proof import Fact, ProofRules
from ofrenda.kinds.world.root import World
from ofrenda.scene.links import Link
from ofrenda.scene.node import Node
from ofrenda.scene.project import Project
from ofrenda.scene.scene import SCENE_SUFFIX, Scene
from ofrenda_editor.kinds.world.proof.conditions import Conditions
from ofrenda_editor.kinds.world.proof.logic import Logic
from ofrenda_editor.kinds.world.proof.survey import Survey


def _without_amounts(gifts: Iterable[str]) -> Iterable[str]:
    return dict.fromkeys(str(Gift.parse(text).single) for text in gifts)


class Progression(ProofRules):
    """All that can come true in a game that begins in the scene `first`. With `alone`, exits are not followed."""

    def __init__(
        self,
        project: Project,
        first: str,
        scene_at: Callable[[str], Scene | None],
        survey_of: Callable[[World], Survey],
        *,
        alone: bool = False,
    ) -> None:
        self.project = project
        self.surveys: dict[str, Survey] = {}
        self.sources: dict[str, list[tuple[Node, tuple[Hashable, ...]]]] = defaultdict(list)
        """Of each gift, without its amount: the nodes that give it, and the facts after which they do."""
        self.senders: dict[Node, list[tuple[Node, Link]]] = defaultdict(list)
        """The nodes that link to each, with their links."""
        self.entrances: dict[str, list[Node]] = defaultdict(list)
        """What leads to each scene: exits, altars, or the root of a scene that is no world."""
        self.arrivals: dict[Node, str] = {}
        """Where in the scene beyond each entrance leads."""
        self.endings: set[Node] = set()
        self.first, self.is_alone = first, alone
        self._scene_at, self._survey_of = scene_at, survey_of
        self._logic = Logic()
        self._rule = self._logic.rule
        self.conditions = Conditions(self._logic, project)
        self._givers: set[Node] = set()
        self._pending: list[str] = []
        self._seen: set[str] = set()
        self._enter(first, "", None, begins=True)
        while self._pending:
            self._add_scene(self._pending.pop())
        self.stages = self._logic.solve()
        self.grounds = self._logic.grounds

    def holds(self, fact: Fact) -> bool:
        return fact in self.stages

    def is_winnable(self, path: str) -> bool:
        scene = self._scene_at(path)
        return not (
            scene
            and isinstance(scene.root, MatchBoard)
            and not any(isinstance(node, GoalNode) for node in scene.root.walk())
        )

    def has(self, item: str) -> Fact | None:
        """An unknown item is an error of its own, so its lock is not held against the level too."""
        row = Gift.parse(item).row(self.project) if item else None
        is_found = (isinstance(row, ItemRow) and row.is_special) or (isinstance(row, Weapon | Spell) and not row.starts)
        return ("item", item) if is_found else None

    def allows(self, condition: str) -> Fact | None:
        return self.conditions.allows(condition)

    def rule(self, fact: Fact, *conditions: Fact | None, cost: int = 0) -> None:
        self._rule(fact, *conditions, cost=cost)

    def give(self, node: Node, items: Iterable[str], *conditions: Fact | None) -> None:
        self._givers.add(node)
        self._gain(node, items, *conditions)

    def _gain(self, node: Node, items: Iterable[str], *conditions: Hashable) -> None:
        for item in _without_amounts(items):
            self.sources[item].append((node, conditions))
            self._rule(("item", item), *conditions)

    def lead_to(self, node: Node, path: str, arrival: str, condition: Fact) -> None:
        if path and not self.is_alone:
            self.entrances[path].append(node)
            self.arrivals[node] = arrival
            self._enter(path, arrival, condition)

    def end_at(self, node: Node) -> None:
        self.endings.add(node)

    def walks_to(self, node: Node) -> list[Fact]:
        return [("region", self._survey, region) for region in self._survey.regions_round(node.origin)]

    def find_node(self, id: str) -> Node | None:
        return self._survey.nodes.get(id)

    def _enter(self, path: str, at: str, cause: Hashable, *, begins: bool = False) -> None:
        """With `begins`, the party may be a new one."""
        premise = "arrives", path, at, begins
        self._rule(premise, cause)
        self._rule(("in", path), premise)
        if path not in self._seen:
            self._seen.add(path)
            self._pending.append(path)
        scene = self._scene_at(path)
        if not scene or scene.is_prefab or not isinstance(scene.root, World):
            return
        survey = self.surveys[path] = self._survey_of(scene.root)
        regions = survey.arrival_regions(at)
        for region in regions:
            self._rule(("region", survey, region), premise, *self._gone(survey.solids_in(region)))
            for exit in survey.exits_in(region):  # whoever arrives on it can step off on any side
                self._rule(("gone", exit), premise)
        if not regions or survey.is_oversized:  # each is an error of its own, which would set off all the rest
            for node in survey.nodes.values():
                self._rule(("near", node), premise)
                for means in node.blows(self.project) if isinstance(node, Interactable) else ():
                    self._rule(self.strikes(node, means), premise)
        if begins:
            for item in _without_amounts(scene.root.starting_items):
                self._rule(("item", item), premise)

    def _add_scene(self, path: str) -> None:
        scene = self._scene_at(path)
        if survey := self.surveys.get(path):
            self._add_world(survey)
        elif scene and not scene.is_prefab:
            for other in sorted(scene.files(self.project)):
                if other.lower().endswith(SCENE_SUFFIX):
                    self.entrances[other].append(scene.root)
                    self._enter(other, "", ("in", path), begins=True)
        elif not scene and self.project.files.exists(path):  # it is broken, and might hold anything
            for gift, _ in all_gifts(self.project):
                self._rule(("item", str(gift)), ("in", path))

    @staticmethod
    def _gone(barriers: Iterable[Interactable]) -> list[Hashable]:
        return [("gone", barrier) for barrier in barriers]

    def _add_world(self, survey: Survey) -> None:
        self._survey = survey
        rule = self._rule
        for border in survey.floor.borders:
            for origin, region in (border, border[::-1]):
                gone = self._gone(survey.barriers_between(origin, region))
                rule(("region", survey, region), ("region", survey, origin), *gone)
        for placed, ways in survey.ways.items():
            for way in ways:
                rule(("near", placed), ("region", survey, way.region), *self._gone(way.barriers))
        for (placed, means), ways in survey.shots.items():
            for way in ways:
                rule(self.strikes(placed, means), ("region", survey, way.region), *self._gone(way.barriers))
        for node in survey.nodes.values():
            for link in node.links:
                followed = ("sends", node, link.signal), self.allows(link.when)
                if link.sets_variable:
                    self._gain(node, [str(Gift(VARIABLES, link.variable))], *followed)
                elif target := survey.nodes.get(link.target):
                    self.senders[target].append((node, link))
                    rule(("told", target, link.action), *followed)
            node.add_proof_rules(self)
            if isinstance(node, Interactable):
                self._assume_for_interactable(node)
            else:
                self._assume_signals(node, [self.entered(node)])

    def _assume_for_interactable(self, node: Interactable) -> None:
        """What its own rules leave unsaid: it works for a hero who has what it needs, or when a link asks."""
        used = self.used(node)
        self._rule(self.present(node), self.entered(node) if node.present else ("told", node, "appear"))
        self._assume(used, self.present(node), self.near(node), self.has(node.needs), self.allows(node.condition))
        causes = [used, *(self.told(node, action) for action in node.accepts if action not in Interactable.accepts)]
        if node.can_open and not self._logic.has_rule_for(self.gone(node)):
            for cause in causes:
                self._rule(self.gone(node), cause, cost=1)
        self._rule(self.gone(node), ("told", node, "vanish"), cost=1)
        if node not in self._givers:
            self.give(node, node.gives, used)
        self._assume_signals(node, causes)

    def _assume(self, fact: Fact, *conditions: Fact | None) -> None:
        if not self._logic.has_rule_for(fact):
            self._rule(fact, *conditions)

    def _assume_signals(self, node: WorldNode, causes: list[Fact]) -> None:
        """A node can send what it declares, after any one of `causes`, unless it has a rule of its own for that."""
        for signal in dict.fromkeys(link.signal for link in node.links):
            if signal in node.emits and not self._logic.has_rule_for(sent := self.sends(node, signal)):
                for cause in causes:
                    self._rule(sent, cause)
