"""The kinds of moment that the timeline marks and the event list filters by."""

from typing import NamedTuple

from ofrenda.game.playback import Playback
from ofrenda.i18n import N_
from ofrenda.rules.events import Event


class Mark(NamedTuple):
    label: str
    color: str
    types: tuple[str, ...]


NOTES = Mark(N_("Notes"), "#ffffff", ("note",))
MARKS = (
    Mark(N_("Matches"), "#8db7f7", ("match", "popped")),
    Mark(N_("Powers"), "#d58cff", ("power",)),
    Mark(N_("Gems"), "#5ee6d0", ("gem_spawned", "gem_collected")),
    Mark(N_("Hits"), "#ff7a7a", ("hero_hurt", "enemy_hit", "enemy_died")),
    Mark(N_("Chests and gates"), "#ffd45c", ("chest_opened", "chest_locked", "gate_opened", "gate_locked")),
    Mark(N_("Scenes and endings"), "#7be495", ("departed", "visited", "returned", "retried", "won", "lost")),
    NOTES,
)
_BY_TYPE = {type: mark for mark in MARKS for type in mark.types}


class Moment(NamedTuple):
    tick: int
    what: Event | str
    """A text is a tester's note."""

    @property
    def type(self) -> str:
        return "note" if isinstance(self.what, str) else self.what.type

    @property
    def mark(self) -> Mark | None:
        return _BY_TYPE.get(self.type)

    @property
    def details(self) -> str:
        if isinstance(self.what, str):
            return self.what
        fields = list(self.what.to_json(self.tick).items())[2:]
        return "  ".join(f"{key} {_brief(value)}" for key, value in fields if value not in (None, "", (), []))


def _brief(value: object) -> str:
    if not isinstance(value, list | tuple):
        return f"{value:.6g}" if isinstance(value, float) else str(value)
    if len(value) == 2 and all(isinstance(each, int | float) for each in value):
        return f"{value[0]:.0f},{value[1]:.0f}"
    return " ".join(map(_brief, value)) if len(value) <= 3 else f"×{len(value)}"


def moments(playback: Playback) -> list[Moment]:
    found = [Moment(*note) for note in playback.tape.script.notes] + [Moment(*event) for event in playback.events]
    return sorted(found, key=lambda moment: moment.tick)
