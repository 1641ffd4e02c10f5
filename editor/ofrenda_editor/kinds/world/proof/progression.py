"""The rules of play as logic. Facts only ever become true, since special items are never used up.

A fact is a tuple that begins with its kind:

    ("in", path)              the party gets into that scene
    ("region", survey, n)     the hero gets into that region
    ("item", id)              the party holds it
    ("present", node)         the node is there
    ("near", node)            the hero gets to where it can be used
    ("used", node)            it is opened, taken, stepped on, talked to, said or chosen
    ("gone", node)            a barrier gives way, or the hero arrives on an exit
    ("sends", node, signal)   and ("told", node, action): the two ends of a link
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable

from ofrenda.kinds.board.nodes.board import MatchBoard
from ofrenda.kinds.board.nodes.goals import GoalNode
from ofrenda.kinds.world.items.tables import ITEMS
from ofrenda.kinds.world.nodes.base import Interactable
from ofrenda.kinds.world.nodes.dialogue import Character, Line, Speech, lines_under
from ofrenda.kinds.world.nodes.objects import Chest, EnemySpawn, Gate, Pickup
from ofrenda.kinds.world.nodes.places import Altar, Doorway, Exit, Trigger
from ofrenda.kinds.world.root import World
from ofrenda.scene.node import Node
from ofrenda.scene.project import Project
from ofrenda.scene.scene import SCENE_SUFFIX, Scene
from ofrenda_editor.kinds.world.proof.logic import Logic
from ofrenda_editor.kinds.world.proof.survey import Survey


class Progression:
    """A game that begins in the scene `first`. With `alone`, exits are not followed."""

    def __init__(
        self,
        project: Project,
        first: str,
        scene_at: Callable[[str], Scene | None],
        survey_of: Callable[[World], Survey],
        *,
        alone: bool = False,
    ) -> None:
        self.items = project.table(ITEMS)
        self.surveys: dict[str, Survey] = {}
        self.sources: dict[str, list[Node]] = defaultdict(list)
        """Of each item."""
        self.senders: dict[Node, list[tuple[Node, str]]] = defaultdict(list)
        """The nodes that link to each, with the action that they ask for."""
        self.entrances: dict[str, list[Node]] = defaultdict(list)
        """What leads to each scene: exits, altars, or the root of a scene that is no world."""
        self._project, self._scene_at, self._survey_of, self._alone = project, scene_at, survey_of, alone
        self._logic = Logic()
        self._rule = self._logic.rule
        self._pending: list[str] = []
        self._seen: set[str] = set()
        self._enter(first, "", None, begins=True)
        while self._pending:
            self._add_scene(self._pending.pop())
        self.stages = self._logic.solve()

    def holds(self, *fact: Hashable) -> bool:
        return fact in self.stages

    def is_winnable(self, altar: Altar) -> bool:
        scene = self._scene_at(altar.destination)
        has_no_goal = (
            scene and isinstance(scene.root, MatchBoard) and not any(isinstance(n, GoalNode) for n in scene.root.walk())
        )
        return bool(altar.to) and not has_no_goal

    def _item(self, id: str) -> Hashable:
        """An unknown item is an error of its own, so its lock is not held against the level too."""
        return ("item", id) if id in self.items and self.items[id].is_special else None

    def _give(self, node: Node, items: Iterable[str], premise: Hashable) -> None:
        for item in dict.fromkeys(items):
            self.sources[item].append(node)
            self._rule(("item", item), premise)

    def _enter(self, path: str, at: str, premise: Hashable, *, begins: bool = False) -> None:
        """With `begins`, the party may be a new one."""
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
        for item in scene.root.starting_items if begins else ():
            self._rule(("item", item), premise)

    def _add_scene(self, path: str) -> None:
        scene = self._scene_at(path)
        if survey := self.surveys.get(path):
            self._add_world(survey)
        elif scene and not scene.is_prefab:
            for other in sorted(scene.files(self._project)):
                if other.lower().endswith(SCENE_SUFFIX):
                    self.entrances[other].append(scene.root)
                    self._enter(other, "", ("in", path), begins=True)
        elif not scene and self._project.files.exists(path):  # it is broken, and might hold anything
            for item in self.items:
                self._rule(("item", item), ("in", path))

    @staticmethod
    def _gone(barriers: Iterable[Interactable]) -> list[Hashable]:
        return [("gone", barrier) for barrier in barriers]

    def _add_world(self, survey: Survey) -> None:
        rule, here = self._rule, ("in", survey.path)
        for border in survey.floor.borders:
            for origin, region in (border, border[::-1]):
                gone = self._gone(survey.barriers_between(origin, region))
                rule(("region", survey, region), ("region", survey, origin), *gone)
        for thing, ways in survey.ways.items():
            for way in ways:
                rule(("near", thing), ("region", survey, way.region), *self._gone(way.barriers))
        for node in survey.nodes.values():
            for link in node.links:
                if target := survey.nodes.get(link.target):
                    self.senders[target].append((node, link.action))
                    rule(("told", target, link.action), ("sends", node, link.signal))
            if isinstance(node, Interactable):
                rule(("present", node), here if node.present else ("told", node, "appear"))
                rule(("gone", node), ("told", node, "vanish"), cost=1)
                self._add_feature(node, survey)
            elif isinstance(node, EnemySpawn):
                self._add_spawn(node, survey)
            elif isinstance(node, Speech):
                self._add_speech(node, survey)

    def _add_feature(self, node: Interactable, survey: Survey) -> None:
        rule, used = self._rule, ("used", node)
        if isinstance(node, Gate):
            self._add_gate(node)
            return
        rule(used, ("present", node), ("near", node), self._item(node.needs))
        done: Hashable = used
        match node:
            case Chest():
                self._give(node, node.contents, used)
            case Pickup():
                self._give(node, [node.item], used)
            case Altar():
                done = used if self.is_winnable(node) else ("never",)
                self._give(node, node.reward, done)
            case Character():
                done = ("talks", node)
                rule(done, used)
                rule(done, ("told", node, "talk"))
                self._say(lines_under(node), done)
        if isinstance(node, Chest | Pickup | Altar | Character | Trigger):
            for signal in node.emits:
                rule(("sends", node, signal), done)
        if isinstance(node, Doorway) and node.destination and not self._alone:
            self.entrances[node.destination].append(node)
            self._enter(node.destination, node.arrival if isinstance(node, Exit) else "", used)

    def _add_gate(self, gate: Gate) -> None:
        rule, at_hand = self._rule, (("present", gate), ("near", gate))
        opened, closed = ("sends", gate, "opened"), ("sends", gate, "closed")
        shut = closed if gate.starts_open else None
        if not gate.signal_only:
            rule(opened, shut, *at_hand, self._item(gate.requires))
        rule(opened, shut, ("told", gate, "open"))
        rule(closed, None if gate.starts_open else opened, ("told", gate, "close"))
        rule(("gone", gate), opened, cost=1)
        rule(("used", gate), *at_hand, None if gate.starts_open else ("gone", gate))

    def _add_spawn(self, spawn: EnemySpawn, survey: Survey) -> None:
        started = ("sends", spawn, "started")
        self._rule(started, ("told", spawn, "start"))
        if spawn.trigger != "signal":
            self._rule(started, ("near", spawn) if spawn.trigger == "enter" else ("in", survey.path))
        # Enemies and the hero have the same body, so they meet only where one could walk to the other.
        for region in survey.regions_round(spawn.origin) if spawn.links else ():
            self._rule(("sends", spawn, "cleared"), started, ("region", survey, region))

    def _add_speech(self, speech: Speech, survey: Survey) -> None:
        used = ("used", speech)
        self._give(speech, speech.gives, used)
        for signal in speech.emits:
            self._rule(("sends", speech, signal), used)
        for reply in speech.replies:
            self._rule(("used", reply), used, self._item(reply.requires))
        if all(reply.requires for reply in speech.replies):
            self._say(speech.following(survey.nodes.get), used)

    def _say(self, lines: list[Line], premise: Hashable) -> None:
        """Any of them may be the one said, up to the first that is never skipped."""
        for line in lines:
            self._rule(("used", line), premise, self._item(line.requires))
            if not line.requires:
                break
