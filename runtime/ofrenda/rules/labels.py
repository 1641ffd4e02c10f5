"""What the editor and a replay's report call the keys and values of state and events. Files and JSON keep the keys."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ofrenda.i18n import N_


@dataclass(frozen=True)
class Label:
    """The words for one key of a state or an event. They are translated when they are shown."""

    text: str
    values: Mapping[str, str] = field(default_factory=dict)
    """The words for each of its values, if those are the engine's own, such as `out_of_moves`."""
    holds_node_ids: bool = False
    """Whether its values are ids of nodes, which are shown as the nodes' names."""
    keyed_by_id: bool = False
    """Whether it is a table whose keys are ids, which have no labels of their own."""
    is_opaque: bool = False
    """Whether its value would tell a reader nothing, so that a report says only that it differs."""
    parts: Mapping[str, "Label | str"] = field(default_factory=dict)
    """The labels of keys inside it that no field declares."""


OUTCOME = Label(N_("Outcome"), values={"playing": N_("still playing"), "won": N_("won"), "lost": N_("lost")})
RANDOM_STATE = Label(N_("Random state"), is_opaque=True)

COMMON_LABELS = {
    "score": N_("Score"),
    "stars": N_("Stars"),
    "scene": N_("Scene"),
    "at": N_("At"),
    "won": N_("Won"),
    "reason": N_("Reason"),
    "booster": N_("Booster"),
    "count": N_("Count"),
    "from_stock": N_("From the stock"),
    "run": N_("Whole run"),
}
"""The keys that any kind of level, or a run through several, may report."""


def flatten_labels(labels: Mapping[str, Label | str]) -> dict[str, Label]:
    """`labels` and all their parts, in one table."""
    flat: dict[str, Label] = {}
    for key, label in labels.items():
        if isinstance(label, str):
            flat[key] = Label(label)
        else:
            flat |= flatten_labels(label.parts) | {key: label}
    return flat
