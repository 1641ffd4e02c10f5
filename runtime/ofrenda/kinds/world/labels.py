"""What the editor calls the fields of a world's events and reported state, and the parts of its declared state."""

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
    "world": N_("World"),
    "needs": N_("Needs"),
    "node": Label(N_("Node"), holds_node_ids=True),
    "reason": Label(
        N_("Reason"),
        values={
            "defeated": N_("defeated"),
            "no_use": N_("no use"),
            "no_room": N_("no room"),
            "too_dear": N_("too expensive"),
            "at_most": N_("at the maximum"),
        },
    ),
}

_MARK_WORDS = {
    "open": N_("open"),
    "not_open": N_("closed"),
    "present": N_("present"),
    "not_present": N_("gone"),
    "on": N_("switched on"),
    "not_on": N_("switched off"),
    "down": N_("pressed"),
    "not_down": N_("released"),
    "met": N_("met"),
    "not_met": N_("unmet"),
    "given": N_("has given"),
    "said": N_("said"),
    "begun": N_("started"),
    "started": N_("started"),
    "entered": N_("set off"),
    "occupied": N_("occupied"),
    "not_occupied": N_("vacant"),
    "fighting": N_("fighting"),
    "not_fighting": N_("not fighting"),
}
NODES_LABEL = Label(
    N_("Nodes"),
    keyed_by_id=True,
    parts={
        "marks": Label(N_("Marks"), _MARK_WORDS),
        "left": N_("Remaining"),
        "numbers": Label(N_("Numbers"), parts={"across": N_("Across"), "down": N_("Down"), "hits": N_("Hits")}),
        "countdown": N_("Countdown"),
    },
)
DIALOGUE_LABEL = Label(
    N_("Dialogue"),
    parts={
        "line": Label(N_("Spoken line"), holds_node_ids=True),
        "cursor": N_("Cursor"),
        "waiting": Label(N_("Waiting"), holds_node_ids=True),
    },
)
CHECKPOINT_LABEL = Label(
    N_("Checkpoint"),
    is_opaque=True,
    parts={
        "memory": N_("World"),
        "due": N_("Due"),
        "first": N_("The beginning"),
        "alive": Label(N_("Alive"), keyed_by_id=True),
    },
)
