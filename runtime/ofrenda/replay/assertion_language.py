"""What an assertion may say, and the value of each of its words at a tick of a run."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from ofrenda.diagnostics import excerpt
from ofrenda.game.run import Run
from ofrenda.i18n import N_, tr
from ofrenda.level_kind import KINDS
from ofrenda.rules.events import Event, event_types, text_fields
from ofrenda.scene.expressions.tree import Scope
from ofrenda.scene.expressions.vocabulary import GAME, VARIABLE_TABLE, Function, Vocabulary
from ofrenda.scene.project_files import ProjectFiles
from ofrenda.scene.properties import RowRenamer
from ofrenda.scene.tables import TABLES

SAW = "saw"
_AXES = {"x": N_("The hero's position, across"), "y": N_("The hero's position, down")}


def sightings(event: Event) -> Iterator[str]:
    """The arguments of `saw` that count this event: its type, and `TYPE:ID` for each id that it names."""
    yield event.type
    for id in dict.fromkeys(value for _, value in text_fields(event) if value):
        yield f"{event.type}:{id}"


@dataclass(frozen=True)
class _Saw(Function):
    """The function `saw`. Its argument is a type of event, which may be narrowed by a colon and any id."""

    def known_arguments(self, project: ProjectFiles) -> Mapping[str, str]:
        return {name: tr(event.label) if event.label else name for name, event in event_types().items()}

    def checked_part(self, argument: str) -> str:
        return argument.partition(":")[0]

    def rows_renamed(self, argument: str, new_id: RowRenamer) -> str:
        """Its id may be of any table but the variables, which no event names."""
        type, colon, id = argument.partition(":")
        renamed = (new_id(table, id) for table in TABLES if table != VARIABLE_TABLE)
        return type + colon + next((each for each in renamed if each != id), id)


def state_numbers(run: Run) -> dict[str, float]:
    """The numbers and flags in the state of the level in play."""
    return {key: value for key, value in run.state().items() if isinstance(value, int | float)}


def _coordinates(run: Run) -> dict[str, float]:
    return dict(zip(_AXES, run.state().get("position", ()), strict=False))


def vocabulary_at(run: Run) -> Vocabulary:
    """What can be asserted of the level in play."""
    labels = _state_labels()
    names = {key: labels.get(key, key) for key in state_numbers(run)}
    return _vocabulary(names | {axis: _AXES[axis] for axis in _coordinates(run)})


def widest_vocabulary(run: Run) -> Vocabulary:
    """What might be asserted in a level of any kind. Only play can tell which will be in play at a tick."""
    return _vocabulary(_state_labels() | _AXES).extended(vocabulary_at(run).names)


def rows_renamed(condition: str, new_id: RowRenamer) -> str:
    """An assertion's condition once its rows have their new ids. A name that may be a level's own number stays."""
    return str(_vocabulary(_state_labels()).rows_renamed(condition, new_id))


def _state_labels() -> dict[str, str]:
    return {key: label.text for kind in KINDS.values() for key, label in kind.all_labels.items()}


def _vocabulary(names: Mapping[str, str]) -> Vocabulary:
    return GAME.extended(names, {SAW: _Saw(N_("How many events of a type there have been"))})


class EventCounts(Counter[str]):
    """The value of `saw` for each argument."""

    def add(self, events: Iterable[Event]) -> None:
        for event in events:
            self.update(sightings(event))


class UnknownNameError(LookupError):
    """A name that means nothing in the level in play."""

    def __init__(self, name: str) -> None:
        super().__init__(tr("`{key}` is not part of this level's state.", key=excerpt(name)))


class RunScope:
    """A run as an assertion sees it. The level's own numbers hide variables, which hide `x` and `y`."""

    def __init__(self, run: Run, counts: EventCounts) -> None:
        self._run = run
        self._counts = counts
        self._numbers = state_numbers(run)

    def value_of(self, name: str) -> float:
        if name in self._numbers:
            return self._numbers[name]
        try:
            return self._party().value_of(name)
        except KeyError:
            if name in (coordinates := _coordinates(self._run)):
                return coordinates[name]
            raise UnknownNameError(name) from None

    def call(self, function: str, argument: str) -> float:
        return self._counts[argument] if function == SAW else self._party().call(function, argument)

    def _party(self) -> Scope:
        """A level with no use for the party leaves it as it was handed over."""
        run = self._run
        read = next(kind.party_scope for kind in KINDS.values() if kind.party_scope)
        return read(run.project, run.level.party_state() or run.party)
