"""What the editor calls the fields of a campaign's events and reported state. Declared state has its own labels."""

from ofrenda.i18n import N_
from ofrenda.rules.labels import Label

LABELS: dict[str, Label | str] = {
    "stop": N_("Map stop"),
    "won": N_("Won"),
    "unlocked": N_("Unlocked"),
    "complete": N_("Complete"),
}
