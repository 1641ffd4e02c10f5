"""Why a node cannot be reached or opened, followed back to what the designer can change."""

from collections import deque
from functools import cache

from ofrenda.diagnostics import excerpt
from ofrenda.i18n import tr
from ofrenda.kinds.world.items.gifts import Gift
from ofrenda.kinds.world.nodes.base import Interactable, RequiredObject, WorldNode
from ofrenda.kinds.world.nodes.proof import Fact, ProofResult, Reason
from ofrenda.kinds.world.nodes.rehearsal import gifts_named
from ofrenda.scene.node import Node
from ofrenda_editor.analysis.places import place_of
from ofrenda_editor.kinds.world.proof.progression import Progression
from ofrenda_editor.kinds.world.proof.survey import Survey

_MOST_STEPS = 4


class Reasons(ProofResult):
    """Explains a finished proof, by asking each node in turn why it is stuck."""

    def __init__(self, game: Progression) -> None:
        self._game, self.project = game, game.project
        self._ways_out = cache(self._find_ways_out)

    def explain(self, node: RequiredObject) -> str:
        why, cause = self._why(node)
        if not (self.holds(self.near(node)) and self.holds(self.present(node))):
            lead = tr("{name} can never be reached: it {why}.")
        elif node.has_lock:
            lead = tr("{name} can never be opened: it {why}.")
        else:
            lead = tr("{name} can never be used: it {why}.")
        sentences = [lead.format(name=excerpt(node.name), why=why)]
        told: set[Node | str | None] = {None, node}
        while cause not in told and len(sentences) < _MOST_STEPS:
            told.add(cause)
            if isinstance(cause, Node):
                place = place_of(cause)
                why, cause = self._why(cause)
                sentences.append(f"{place} {why}.")
            elif cause:
                sentence, cause = self._why_never_given(cause)
                sentences.append(sentence)
        return " ".join(sentences)

    def first_cause(self, node: RequiredObject) -> RequiredObject:
        """The last required object in the chain of what stands in its way, which may be itself."""
        chain: list[Node | str] = []
        cause: Node | str | None = node
        while cause and cause not in chain:
            chain.append(cause)
            if isinstance(cause, Node):
                cause = self._why(cause).cause
            else:
                cause = next((source for source, _ in self._game.sources.get(cause, ())), None)
        required = (each for each in reversed(chain) if isinstance(each, RequiredObject))
        return next((each for each in required if not self.holds(each.proof_goal(self))), node)

    def _why_never_given(self, text: str) -> Reason:
        """Its words are a whole sentence."""
        gift, sources = Gift.parse(text), self._game.sources.get(text)
        item = f"`{gift.id}`" if gift.is_counter else gift.title(self._game.project)
        if not sources:
            words = (
                tr("Nothing in the game changes {item}.")
                if gift.is_counter
                else tr("Nothing in the game gives {item}.")
            )
            return Reason(words.format(item=item))
        words = (
            tr("{item} is changed by {place}, which {why}.")
            if gift.is_counter
            else tr("{item} is in {place}, which {why}.")
        )
        source, _ = sources[0]
        why, cause = self._why(source)
        return Reason(words.format(item=item, place=place_of(source), why=why), cause)

    def _why(self, node: Node) -> Reason:
        if not self.holds(self.entered(node)):
            entrance = self._game.entrances[node.scene.path][0]
            return Reason(tr("lies beyond {place}", place=place_of(entrance)), entrance)
        return node.why_stuck(self) if isinstance(node, WorldNode) else Reason(tr("never sends that signal"))

    def holds(self, fact: Fact) -> bool:
        return self._game.holds(fact)

    def has(self, item: str) -> Fact | None:
        return self._game.has(item)

    def allows(self, condition: str) -> Fact | None:
        return self._game.conditions.facts.get(condition)

    def is_winnable(self, path: str) -> bool:
        return self._game.is_winnable(path)

    def title(self, node: Node) -> str:
        return place_of(node)

    def is_far(self, node: Node) -> bool:
        return node in self._survey_of(node).ways and not self.holds(self.near(node))

    def still_bars(self, node: Node) -> bool:
        return node in self._survey_of(node).barriers and not self.holds(self.gone(node))

    def lacks(self, item: str) -> Reason | None:
        if (fact := self.has(item)) and not self.holds(fact):
            return Reason(tr("needs {item}", item=Gift.parse(item).title(self._game.project)), item)
        return None

    def unmet(self, condition: str) -> Reason | None:
        if (fact := self.allows(condition)) and not self.holds(fact):
            unchanged = (gift for gift in gifts_named(condition) if not self.holds(("item", gift)))
            words = tr("waits for `{condition}`, which never holds", condition=excerpt(condition, 60))
            return Reason(words, next(unchanged, None))
        return None

    def waits_for(self, node: Node, action: str) -> Reason:
        words = tr({**Interactable.accepts, **node.accepts}[action])  # a type may have left out those of its base
        for sender, link in self._game.senders.get(node, ()):
            if link.action == action:
                if reason := self.unmet(link.when):
                    return reason
                return Reason(tr("waits for “{action}” from {place}", action=words, place=place_of(sender)), sender)
        return Reason(tr("waits for “{action}”, a signal that nothing sends", action=words))

    def why_far(self, node: Node) -> Reason:
        survey = self._survey_of(node)
        ways = survey.ways.get(node, [])
        regions = [way.region for way in ways]
        if not regions and not isinstance(node, Interactable):  # it is walked to, and not used
            regions = sorted(survey.regions_round(node.origin))
        between = [b for way in ways if self.holds(("region", survey, way.region)) for b in way.barriers]
        ways_out = self._ways_out(survey)
        for barrier in (*between, *(ways_out[region] for region in regions if region in ways_out)):
            if barrier is not node and not self.holds(self.gone(barrier)):
                return Reason(tr("lies behind {place}", place=place_of(barrier)), barrier)
        return Reason(tr("is walled off"))

    def _survey_of(self, node: Node) -> Survey:
        return self._game.surveys[node.scene.path]

    def _find_ways_out(self, survey: Survey) -> dict[int, Interactable]:
        """For each region that is not reached, the first barrier on the way to it from those that are."""
        game, beside = self._game, survey.floor.neighbours()
        pending = deque(region for region in beside if game.holds(("region", survey, region)))
        blame: dict[int, Interactable] = {}
        while pending:
            origin = pending.popleft()
            for region in beside[origin]:
                if region not in blame and not game.holds(("region", survey, region)):
                    standing = (b for b in survey.barriers_between(origin, region) if not game.holds(game.gone(b)))
                    blame[region] = blame.get(origin) or next(standing)
                    pending.append(region)
        return blame
