"""Why a node cannot be reached or opened, followed back to what the designer can change."""

from collections import defaultdict, deque
from functools import cache

from ofrenda.diagnostics import excerpt
from ofrenda.i18n import tr
from ofrenda.kinds.world.nodes.base import Interactable
from ofrenda.kinds.world.nodes.dialogue import Speech
from ofrenda.kinds.world.nodes.objects import Chest, EnemySpawn, Gate
from ofrenda.kinds.world.nodes.places import Altar, Exit
from ofrenda.scene.node import Node
from ofrenda.scene.scene import scene_stem
from ofrenda_editor.kinds.world.proof.progression import Progression
from ofrenda_editor.kinds.world.proof.survey import Survey

_MOST_STEPS = 4

Cause = Node | str | None
"""What stands in the way in its turn: a node, an item's id, or nothing more."""


def _place(node: Node) -> str:
    scene = node.scene
    name = scene.root.name if scene.root.name != scene.root.id else scene_stem(scene.path)
    return excerpt(name) if node is scene.root else f"{excerpt(name)}/{excerpt(node.name)}"


class Reasons:
    def __init__(self, game: Progression) -> None:
        self._game = game
        self._ways_out = cache(self._find_ways_out)

    def explain(self, node: Interactable) -> str:
        game, (why, cause) = self._game, self._why(node)
        opens = isinstance(node, Chest | Gate) and game.holds("near", node) and game.holds("present", node)
        lead = tr("{name} can never be opened: it {why}.") if opens else tr("{name} can never be reached: it {why}.")
        sentences = [lead.format(name=excerpt(node.name), why=why)]
        told: set[Cause] = {None, node}
        while cause not in told and len(sentences) < _MOST_STEPS:
            told.add(cause)
            if isinstance(cause, Node):
                place = _place(cause)
                why, cause = self._why(cause)
                sentences.append(f"{place} {why}.")
            elif cause and (sources := game.sources.get(cause)):
                item, (why, cause) = game.items[cause].title, self._why(sources[0])
                sentences.append(tr("{item} is in {place}, which {why}.", item=item, place=_place(sources[0]), why=why))
            elif cause:
                sentences.append(tr("Nothing in the game gives {item}.", item=game.items[cause].title))
        return " ".join(sentences)

    def _why(self, node: Node) -> tuple[str, Cause]:
        """The words go on from the node's name."""
        game, path = self._game, node.scene.path
        if not game.holds("in", path):
            entrance = game.entrances[path][0]
            return tr("lies beyond {place}", place=_place(entrance)), entrance
        if isinstance(node, Speech):
            return self._why_unsaid(node)
        if isinstance(node, EnemySpawn):
            if node.trigger == "signal" and not game.holds("sends", node, "started"):
                return self._waits(node, "start")
            return self._why_far(node)
        if not isinstance(node, Interactable):
            return tr("never sends that signal"), None
        if not game.holds("present", node):
            return self._waits(node, "appear")
        if not game.holds("near", node) and node in game.surveys[path].ways:
            return self._why_far(node)
        if isinstance(node, Gate) and node.signal_only:
            return self._waits(node, "open")
        if node.needs in game.items and not game.holds("item", node.needs):
            return tr("needs {item}", item=game.items[node.needs].title), node.needs
        if isinstance(node, Altar) and not game.is_winnable(node):
            return tr("opens no level that can be won"), None
        if node in game.surveys[path].barriers and not game.holds("gone", node):
            if isinstance(node, Exit):
                return tr("takes away whoever steps on it"), None
            return self._waits(node, "vanish")
        return tr("never sends that signal"), None

    def _waits(self, node: Node, action: str) -> tuple[str, Cause]:
        words = tr(node.accepts[action])
        for sender in (sender for sender, asked in self._game.senders.get(node, ()) if asked == action):
            return tr("waits for “{action}” from {place}", action=words, place=_place(sender)), sender
        return tr("waits for “{action}”, a signal that nothing sends", action=words), None

    def _why_unsaid(self, speech: Speech) -> tuple[str, Cause]:
        game = self._game
        if (speaker := speech.speaker) and not game.holds("talks", speaker):
            return tr("is said by {place}", place=_place(speaker)), speaker
        for step in (speech, *speech.ancestors()):
            if isinstance(step, Speech) and step.requires in game.items and not game.holds("item", step.requires):
                return tr("needs {item}", item=game.items[step.requires].title), step.requires
        return tr("never comes up in the talk"), None

    def _why_far(self, node: Interactable | EnemySpawn) -> tuple[str, Cause]:
        game, survey = self._game, self._game.surveys[node.scene.path]
        ways = survey.ways.get(node, [])
        regions = [way.region for way in ways]
        if not regions and isinstance(node, EnemySpawn):
            regions = sorted(survey.regions_round(node.origin))
        between = [b for way in ways if game.holds("region", survey, way.region) for b in way.barriers]
        ways_out = self._ways_out(survey)
        for barrier in (*between, *(ways_out[region] for region in regions if region in ways_out)):
            if barrier is not node and not game.holds("gone", barrier):
                return tr("lies behind {place}", place=_place(barrier)), barrier
        return tr("is walled off"), None

    def _find_ways_out(self, survey: Survey) -> dict[int, Interactable]:
        """For each region that is not reached, the first barrier on the way to it from those that are."""
        game, beside = self._game, defaultdict(list)
        for a, b in sorted(survey.floor.borders):
            beside[a].append(b)
            beside[b].append(a)
        pending = deque(region for region in beside if game.holds("region", survey, region))
        blame: dict[int, Interactable] = {}
        while pending:
            origin = pending.popleft()
            for region in beside[origin]:
                if region not in blame and not game.holds("region", survey, region):
                    standing = (b for b in survey.barriers_between(origin, region) if not game.holds("gone", b))
                    blame[region] = blame.get(origin) or next(standing)
                    pending.append(region)
        return blame
