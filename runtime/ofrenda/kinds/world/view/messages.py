"""Putting a tick's events into words for the player."""

from collections import Counter
from collections.abc import Sequence

from ofrenda.i18n import N_, tr
from ofrenda.kinds.world.items.gifts import Gift
from ofrenda.kinds.world.items.inventory import InventoryRefused
from ofrenda.kinds.world.model import events as world_events
from ofrenda.kinds.world.model.logic_events import ItemTaken
from ofrenda.kinds.world.nodes.base import Interactable
from ofrenda.kinds.world.rules.level import WorldLevel
from ofrenda.rules.boosters import granted_in, list_boosters
from ofrenda.rules.events import Event

_REFUSALS = {
    "no_use": N_("It would do no good now."),
    "no_room": N_("That hero has no free slot."),
    "too_dear": N_("Not enough experience."),
    "at_most": N_("It can go no higher."),
}


def message_for(events: Sequence[Event], level: WorldLevel) -> str:
    def names(kind: type[world_events.ItemFound | world_events.NoRoom | ItemTaken]) -> str:
        counts: Counter[Gift] = Counter()
        for gift in (Gift.parse(event.item) for event in events if isinstance(event, kind)):
            counts[gift.single] += gift.amount
        return ", ".join(gift._replace(amount=count).title(level.project) for gift, count in counts.items())

    lines = [line for event in events if (line := _line(event, level))]
    if paid := names(ItemTaken):
        lines.append(tr("You handed over: {items}", items=paid))
    if found := names(world_events.ItemFound):
        lines.append(tr("You found: {items}", items=found))
    if boosters := granted_in(events):
        lines.append(tr("You got: {boosters}", boosters=list_boosters(boosters, level.project)))
    if left := names(world_events.NoRoom):
        lines.append(tr("No room for: {items}", items=left))
    if not lines and any(isinstance(event, world_events.ChestOpened) for event in events):
        lines.append(tr("The chest is empty."))
    return " · ".join(lines)


def _why_locked(event: world_events.Locked, level: WorldLevel) -> str:
    if isinstance(node := level.nodes.get(event.node), Interactable) and (words := node.refusal_words()):
        return words
    if event.needs:
        return tr("You need: {item}", item=Gift.parse(event.needs).title(level.project))
    return tr("It is locked for now.")


def _line(event: Event, level: WorldLevel) -> str:
    match event:
        case world_events.Locked():
            return _why_locked(event, level)
        case world_events.GateSealed():
            return tr("It will not open from here.")
        case world_events.NoEnergy():
            return tr("Not enough energy.")
        case world_events.HeroJoined():
            return tr("{hero} joins the party.", hero=level.party.hero(event.hero).row.title)
        case world_events.HeroFell():
            fallen, leader = level.party.hero(event.hero).row, level.party.leader.row
            return tr("{hero} has fallen. {next} takes over.", hero=fallen.title, next=leader.title)
        case world_events.WaveBegan() if event.wave > 1:
            return tr("Wave {number}", number=event.wave)
        case world_events.Triggered():
            return level.nodes[event.node].announcement()
        case InventoryRefused():
            return tr(_REFUSALS[event.reason])
    return ""
