"""The events and notes of a replay, as the timeline marks them and the event list shows them."""

from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple

from ofrenda.game.run import Run, load_level_cached
from ofrenda.game.state_words import StateWords
from ofrenda.i18n import N_, tr
from ofrenda.replay.playback import Playback
from ofrenda.rules.events import Event


class EventCategory(NamedTuple):
    """A group of event types, with its label and its colour on the timeline."""

    label: str
    color: str
    types: tuple[str, ...]


NOTES = EventCategory(N_("Notes"), "#ffffff", ("note",))
CATEGORIES = (
    EventCategory(N_("Matches"), "#8db7f7", ("match", "popped")),
    EventCategory(N_("Powers"), "#d58cff", ("power", "boost")),
    EventCategory(N_("Gems"), "#5ee6d0", ("gem_spawned", "gem_collected")),
    EventCategory(N_("Hits"), "#ff7a7a", ("hero_hurt", "enemy_hit", "enemy_died")),
    EventCategory(N_("Chests and gates"), "#ffd45c", ("chest_opened", "chest_locked", "gate_opened", "gate_locked")),
    EventCategory(N_("Scenes and endings"), "#7be495", ("departed", "visited", "returned", "retried", "won", "lost")),
    NOTES,
)
_BY_TYPE = {type: category for category in CATEGORIES for type in category.types}


class TimelineEntry(NamedTuple):
    """An event or a tester's note, at its tick."""

    tick: int
    what: Event | str
    """A text is a tester's note."""
    words: StateWords
    """Of the scene in which it happened, and of any that it led to."""

    @property
    def type(self) -> str:
        return "note" if isinstance(self.what, str) else self.what.type

    @property
    def title(self) -> str:
        if isinstance(self.what, str):
            return tr("Note")
        return tr(self.what.label) if self.what.label else self.what.type

    @property
    def category(self) -> EventCategory | None:
        return _BY_TYPE.get(self.type)

    @property
    def details(self) -> str:
        if isinstance(self.what, str):
            return self.what
        fields = list(self.what.to_json(self.tick).items())[2:]
        return " · ".join(
            self._brief(key, value) if key == "node" else f"{self.words.key(key).lower()} {self._brief(key, value)}"
            for key, value in fields
            if value not in (None, "", (), [])
        )

    def _brief(self, key: str, value: object) -> str:
        if not isinstance(value, list | tuple):
            return self.words.value(key, value)
        if len(value) == 2 and all(isinstance(each, int | float) for each in value):
            return f"{value[0]:.0f},{value[1]:.0f}"
        return " ".join(self._brief(key, each) for each in value) if len(value) <= 3 else f"×{len(value)}"


def words_for(run: Run, *scenes: str) -> StateWords:
    project = run.project
    return project.remember(
        (StateWords, scenes), lambda: StateWords(*(load_level_cached(project, path) for path in scenes))
    )


def note_entries(playback: Playback) -> list[TimelineEntry]:
    return [TimelineEntry(tick, text, StateWords()) for tick, text in playback.replay_data.input_log.notes]


def entry_of(playback: Playback, tick: int, event: Event) -> TimelineEntry:
    scenes = dict.fromkeys([playback.scene_at(tick), playback.scene_at(tick + 1)])
    return TimelineEntry(tick, event, words_for(playback.recorder.run, *scenes))


def event_entries(playback: Playback, first: int = 0) -> list[TimelineEntry]:
    """Of the events so far, from the one with index `first`."""
    return [entry_of(playback, tick, event) for tick, event in playback.events[first:]]


def merged(entries: list[TimelineEntry], more: Iterable[TimelineEntry]) -> list[TimelineEntry]:
    return sorted([*entries, *more], key=attrgetter("tick"))
