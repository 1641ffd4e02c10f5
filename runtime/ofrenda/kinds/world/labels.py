"""What the editor calls the fields of a world's events and reported state. Declared state has its own labels."""

from ofrenda.i18n import N_
from ofrenda.rules.labels import Label

LABELS: dict[str, Label | str] = {
    "hero": N_("Hero"),
    "name": N_("Name"),
    "slots": N_("Slots"),
    "to": N_("To"),
    "wave": N_("Wave"),
    "attack": N_("Attack"),
    "phase": N_("Phase"),
    "radius": N_("Radius"),
    "item": N_("Item"),
    "upgrade": N_("Upgrade"),
    "damage": N_("Damage"),
    "amount": N_("Count"),
    "variable": N_("Variable"),
    "value": N_("Value"),
    "on": N_("On"),
    "needs": N_("Needs"),
    "node": Label(N_("Node"), holds_node_ids=True),
    "reason": Label(
        N_("Reason"),
        values={
            "defeated": N_("defeated"),
            "no_use": N_("no use"),
            "no_room": N_("no room"),
            "too_dear": N_("too dear"),
            "at_most": N_("at its most"),
        },
    ),
}
