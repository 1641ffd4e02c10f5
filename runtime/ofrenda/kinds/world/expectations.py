"""Reading what a replay's `[expect]` and its assertions say of a world."""

from typing import Any

from ofrenda.i18n import LANGUAGES
from ofrenda.kinds.world.items.party import Party
from ofrenda.kinds.world.items.tables import HEROES
from ofrenda.rules.level import Level
from ofrenda.rules.state_reader import StateReader
from ofrenda.rules.travel import PlainData
from ofrenda.scene.project import Project


def party_from(project: Project, state: PlainData) -> Party:
    """An empty `state` is that of a new party."""
    party = Party(project)
    if state:
        party.load_fields(StateReader(state))
    return party


def with_english_names(expected: Any, level: Level, project: Project) -> Any:
    """The state names heroes in English, and a replay may name them in any language."""
    if not isinstance(expected, list):
        return expected
    party = level.party_state() or {}
    rows = [project.table(HEROES)[hero["id"]] for hero in party.get("heroes", [])]
    translated = list(expected)
    for index, (hero, row) in enumerate(zip(expected, rows, strict=False)):
        if isinstance(hero, dict) and hero.get("name") in [row.name_in(code) for code in LANGUAGES]:
            translated[index] = hero | {"name": row.name_in("en")}
    return translated
