"""What unlocks what, as cards and arrows. Each arrow follows the first way that the proof found to a card."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ofrenda.diagnostics import excerpt
from ofrenda.i18n import tr
from ofrenda.kinds.world.items.gifts import Gift
from ofrenda.kinds.world.nodes.base import Interactable, RequiredObject, WorldNode, WorldObject
from ofrenda.scene.node import Node
from ofrenda_editor.analysis.places import place_of
from ofrenda_editor.kinds.world.proof.progression import Progression

Standing = Literal["needed", "optional", "unreached", ""]

_DEEDS = {"used", "gone", "sends", "talks"}
_MOST_SOURCES = 3
"""Of a variable, an arrow comes from each of the last few things that change it."""


class Card(NamedTuple):
    """A world, or something in one."""

    scene: str
    node: str
    """Empty for a world."""
    title: str
    detail: str
    icon: str
    standing: Standing


@dataclass
class Unlocks:
    """The cards are in the order in which they open, so each arrow leads to a later one."""

    cards: list[Card] = field(default_factory=list)
    arrows: dict[tuple[int, int], str] = field(default_factory=dict)
    """From one card to another, with the name of what it carries, if anything."""


Causes = dict[Node, str]


class _Tracer:
    """Goes through a proof's facts in order, and notes for each the nearest cards that it rests on."""

    def __init__(self, game: Progression) -> None:
        self._game = game
        self.causes: dict[Node, Causes] = {}
        """Of each card, in the order in which they open."""
        self._earlier: dict[Node, set[Node]] = {}
        self._behind: dict[Hashable, Causes] = {}
        for fact, grounds in game.grounds.items():
            assert isinstance(fact, tuple)
            causes = self._of_all(grounds)
            if card := self._card_of(fact):
                if card not in self.causes:
                    self.causes[card] = causes
                    self._earlier[card] = {each for cause in causes for each in (cause, *self._earlier[cause])}
                causes = {card: ""}
            self._behind[fact] = causes

    def _card_of(self, fact: tuple[Hashable, ...]) -> Node | None:
        game, kind = self._game, fact[0]
        subject = fact[1] if len(fact) > 1 else None
        if kind == "arrives" and (survey := game.surveys.get(str(subject))):
            return survey.world
        if kind not in _DEEDS or not isinstance(subject, Node):
            return None
        parts = (each for each in (subject, *subject.ancestors()) if isinstance(each, WorldNode))
        node = next((each for each in parts if isinstance(each, WorldObject) or _reads(each, game)), subject)
        return None if _is_plain(node, game) else node

    def _of_all(self, facts: Iterable[Hashable]) -> Causes:
        """One that only leads to another of them says nothing more."""
        causes: Causes = {}
        for fact in facts:
            causes |= {card: what or causes.get(card, "") for card, what in self._of(fact).items()}
        return {c: what for c, what in causes.items() if what or not any(c in self._earlier[other] for other in causes)}

    def _of(self, fact: Hashable) -> Causes:
        """A gift is looked up as it is used, since more may have given it by then."""
        match fact:
            case ("item", str(gift)):
                return self._of_gift(gift)
            case ("may be", *_):
                return self._of_all(self._game.grounds[fact])
        return self._behind.get(fact, {})

    def _of_gift(self, text: str) -> Causes:
        gift = Gift.parse(text)
        givers = {card for _, facts in self._game.sources.get(text, ()) for card in self._behind.get(facts[0], ())}
        cards = [card for card in self.causes if card in givers]
        if gift.is_counter:  # what reads it too either spends it, or moves a quest on
            cards = [card for card in cards if text not in _reads(card, self._game)][-_MOST_SOURCES:] or cards[-1:]
        return dict.fromkeys(cards if gift.is_counter else cards[:1], gift.title(self._game.project))


def _reads(node: Node, game: Progression) -> set[str]:
    """Of the gifts that something gives."""
    return game.sources.keys() & node.gifts_read(game.project) if isinstance(node, WorldNode) else set()


def _is_plain(node: Node, game: Progression) -> bool:
    """Whether it is a door that anyone may pass, and nothing more."""
    if not (isinstance(node, Interactable) and (node.is_entrance or node.can_open)):
        return False
    is_locked = game.senders.get(node) or _reads(node, game)
    return not (is_locked or node.links or node in game.endings)


def unlocks(game: Progression, needed: Mapping[Node, bool], unreached: Iterable[Node]) -> Unlocks:
    """Worlds, chests, altars and endings are always on it; anything else, only if one of those rests on it."""
    causes = _Tracer(game).causes
    aims = list(_aims(game))
    kept, lost = set(aims), {*unreached, *(node for node in aims if node not in causes)}
    for node in reversed(causes):
        if node in kept:
            kept.update(causes[node])
    nodes = [*(node for node in causes if node in kept), *(node for node in aims if node not in causes)]
    index = {node: number for number, node in enumerate(nodes)}
    standings: dict[Node, Standing] = {
        node: "needed" if is_needed else "optional" for node, is_needed in needed.items()
    }
    standings |= dict.fromkeys(lost, "unreached")
    return Unlocks(
        [_card(node, game, standings.get(node, "")) for node in nodes],
        {(index[cause], index[node]): what for node in nodes for cause, what in causes.get(node, {}).items()},
    )


def _aims(game: Progression) -> Iterator[Node]:
    for survey in game.surveys.values():
        yield survey.world
        for node in survey.nodes.values():
            if (isinstance(node, RequiredObject) and node.is_prize and node.is_essential) or node in game.endings:
                yield node


def _card(node: Node, game: Progression, standing: Standing) -> Card:
    path, world = node.scene.path, place_of(node.scene.root)
    if node is node.scene.root:
        detail = tr("Start") if path == game.first else tr("World")
        return Card(path, "", world, detail, node.icon, standing)
    title = node.full_name if isinstance(node, WorldNode) else node.name
    detail = tr("The end") if node in game.endings else world
    return Card(path, node.id, excerpt(title, 80), detail, node.icon, standing)
