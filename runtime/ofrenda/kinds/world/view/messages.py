"""Putting a tick's events into words for the player."""

from collections import Counter
from collections.abc import Sequence

from ofrenda.i18n import N_, tr
from ofrenda.kinds.world.items.inventory import InventoryRefused
from ofrenda.kinds.world.model import events as happened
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
    def names(kind: type[happened.ItemFound | happened.NoRoom]) -> str:
        counts = Counter(level.party.items[event.item].title for event in events if isinstance(event, kind))
        return ", ".join(name if count == 1 else f"{name} x{count}" for name, count in counts.items())

    lines = [line for event in events if (line := _line(event, level))]
    if found := names(happened.ItemFound):
        lines.append(tr("You found: {items}", items=found))
    if boosters := granted_in(events):
        lines.append(tr("You got: {boosters}", boosters=list_boosters(boosters, level.project)))
    if left := names(happened.NoRoom):
        lines.append(tr("No room for: {items}", items=left))
    if not lines and any(isinstance(event, happened.ChestOpened) for event in events):
        lines.append(tr("The chest is empty."))
    return " · ".join(lines)


def _line(event: Event, level: WorldLevel) -> str:
    match event:
        case happened.Locked():
            return tr("You need: {item}", item=level.party.items[event.needs].title)
        case happened.GateSealed():
            return tr("It will not open from here.")
        case happened.NoEnergy():
            return tr("Not enough energy.")
        case happened.HeroJoined():
            return tr("{hero} joins the party.", hero=level.party.hero(event.hero).row.title)
        case happened.WaveBegan() if event.wave > 1:
            return tr("Wave {number}", number=event.wave)
        case happened.Triggered():
            return level.nodes[event.node].announcement()
        case InventoryRefused():
            return tr(_REFUSALS[event.reason])
    return ""
