"""A run through a project: one level at a time, and all that lasts from one to the next."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from ofrenda.diagnostics import OfrendaError
from ofrenda.game.booster_stock import BoosterStock
from ofrenda.game.opening import load_level
from ofrenda.i18n import N_, tr
from ofrenda.rules.actions import Action, BareAction
from ofrenda.rules.events import Event, Said
from ofrenda.rules.labels import Label
from ofrenda.rules.level import Level, LevelNode, Outcome
from ofrenda.rules.rng import MAX_SEED, Rng
from ofrenda.rules.state import computed_field, state_field, transient_field
from ofrenda.rules.travel import Arrival, Departed, PlainData, Transcript, Visited, VisitResult
from ofrenda.scene.limits import MAX_DEPTH
from ofrenda.scene.project import Project, scene_key_at
from ofrenda.scene.project_settings import ProjectSettings

MOST_SAID = 200


@dataclass(frozen=True)
class Retry(Action):
    """Begin the present scene again, with the run's next seed unless one is given."""

    verb = "retry"
    seed: int | None = None

    @classmethod
    def parse(cls, arguments: str) -> Self:
        if not re.fullmatch(r"[0-9]{0,19}", arguments) or int(arguments or 0) > MAX_SEED:
            raise ValueError(tr("Only a seed may follow `retry`."))
        return cls(int(arguments) if arguments else None)


class Leave(BareAction):
    """End a visit, won or not, and go back to the level that waits."""

    verb = "leave"


class Retried(Event):
    """The present scene has begun again."""

    type = "retried"
    label = N_("Began again")


class Returned(Event):
    """A visit has ended, and play is back in `scene`."""

    type = "returned"
    label = N_("Came back")
    scene: str
    won: bool
    stars: int
    score: int


@dataclass
class LevelFrame:
    """A scene in play, and how it was entered."""

    node: LevelNode
    seed: int
    arrival: Arrival
    level: Level
    ticks: int = 0
    inputs: tuple[tuple[int, Action], ...] | None = None
    """Kept for saved games, if the level has no `saves_state`."""
    earlier_win: VisitResult | None = None
    """The best of this visit's earlier attempts. It stays out of the hash until the visit ends, so that a
    recording in which it makes no difference keeps its hashes."""

    @classmethod
    def begin(cls, project: Project, node: LevelNode, seed: int, arrival: Arrival) -> Self:
        level = node.enter(project, seed, arrival)
        return cls(node, seed, arrival, level, inputs=None if level.saves_state else ())

    def copy(self) -> Self:
        return replace(self, level=self.level.copy())

    def tick(self, inputs: Sequence[Action]) -> list[Event]:
        if inputs and self.inputs is not None:
            self.inputs += tuple((self.ticks, action) for action in inputs)
        self.ticks += 1
        return self.level.tick(inputs)

    @property
    def best_win(self) -> VisitResult | None:
        """The most stars and the highest score of the attempts that were won, this one included."""
        level, earlier = self.level, self.earlier_win
        if level.outcome != "won":
            return earlier
        if earlier is None:
            return VisitResult(True, level.stars, level.score)
        return VisitResult(True, max(level.stars, earlier.stars), max(level.score, earlier.score))


def load_level_cached(project: Project, path: str) -> LevelNode:
    return project.remember((load_level, path), lambda: load_level(project, path))


class Run(Level):
    """A game in progress: the level in play, those that wait for it, and what lasts from one scene to the next.

    It ticks, copies and hashes like the level that it holds, and exactly like it until that scene is left.
    Making one, or a tick that changes scene, raises `OfrendaError` if the scene cannot be played.
    """

    actions = (Retry, Leave)

    entries: int = state_field(N_("Scenes begun"))
    """How many times a scene has begun since the first."""
    party: PlainData = state_field(N_("Party"))
    """As it was when a scene was last left."""
    memories: dict[str, Any] = state_field(N_("Scenes"))
    """The `persistent_state` of each scene that has been left, by its `Scene.key`."""
    stock: BoosterStock = state_field(N_("Boosters"))
    frames: list[LevelFrame] = transient_field()
    """The levels that wait for a visit to end, and last the one in play."""
    wins: dict[str, tuple[int, int]]
    """The best stars and score of each level won away from a hub, by its `Scene.key`, if the project counts those.
    It is replaced and never changed, so copies share it."""
    transcript: Transcript
    """It is saved and not hashed, since play never reads it."""

    def __init__(self, project: Project, scene: str, seed: int, party: PlainData | None = None) -> None:
        self.project = project
        self.seed = seed
        self.party = party or {}
        self.memories = {}
        self.stock = BoosterStock()
        self.entries = 0
        self.frames = [
            LevelFrame.begin(self.project, load_level_cached(project, scene), seed, Arrival(party=self.party))
        ]
        self.wins, self.transcript = {}, ()
        self._note_said(self.level.opening_events)

    @classmethod
    def restored(
        cls,
        project: Project,
        seed: int,
        frames: list[LevelFrame],
        entries: int,
        party: PlainData,
        memories: dict[str, PlainData],
        stock: BoosterStock,
    ) -> Self:
        run = cls.__new__(cls)
        run.project, run.seed, run.frames = project, seed, frames
        run.entries, run.party, run.memories, run.stock = entries, party, memories, stock
        run.wins, run.transcript = {}, ()
        return run

    @property
    def level(self) -> Level:
        """Another object whenever the scene has changed or begun again."""
        return self.frames[-1].level

    @property
    def node(self) -> LevelNode:
        return self.frames[-1].node

    @property
    def scene(self) -> str:
        return self.node.scene.path

    @property
    def is_visiting(self) -> bool:
        return len(self.frames) > 1

    @property
    def outcome(self) -> Outcome:
        """A visit that is won or lost does not end the run."""
        return self.frames[0].level.outcome

    @property
    def is_busy(self) -> bool:
        return self.level.is_busy

    def tick(self, inputs: Sequence[Action]) -> list[Event]:
        """A tick that holds a retry, or that leaves a visit, does nothing else."""
        for action in inputs:
            if isinstance(action, Retry):
                return self._retry(action.seed)
            if isinstance(action, Leave) and self.is_visiting:
                return self._return()
        events = self.frames[-1].tick(inputs)
        if events:
            events = self._follow(events)
        for event in events:
            if isinstance(event, Departed | Visited):
                self._travel(event)
                return events + self._open_level()
        return events

    def _follow(self, events: list[Event]) -> list[Event]:
        """Takes in what the level in play reports."""
        self._note_said(events)
        return self.stock.follow(events, self.node.scene.key)

    def _note_said(self, events: Sequence[Event]) -> None:
        """What is said again moves to the end."""
        for event in events:
            if isinstance(event, Said):
                said = self.node.scene.key, event.node
                self.transcript = (*(each for each in self.transcript if each != said), said)[-MOST_SAID:]

    def _open_level(self) -> list[Event]:
        """A level has just been entered."""
        self._note_said(self.level.opening_events)
        return self._count_wins()

    def _count_wins(self) -> list[Event]:
        def win_at(path: str) -> VisitResult | None:
            best = self.wins.get(scene_key_at(path, self.project))
            return VisitResult(True, *best) if best else None

        return self._follow(self.level.count_wins(win_at)) if self.wins else []

    def _next_seed(self) -> int:
        self.entries += 1
        return Rng(Rng(self.seed).state + self.entries).state & MAX_SEED

    def _store_progress(self, frame: LevelFrame) -> None:
        self.party = frame.level.party_state() or self.party
        self.memories = self.memories | {frame.node.scene.key: frame.level.persistent_state()}

    def _travel(self, event: Departed | Visited) -> None:
        node = load_level_cached(self.project, event.scene)
        if isinstance(event, Visited) and len(self.frames) >= MAX_DEPTH:
            message = tr("Levels open each other deeper than the limit of {limit}.", limit=MAX_DEPTH)
            raise OfrendaError.at(self.project.files.label(self.scene), message)
        self._store_progress(self.frames[-1])
        at = event.at if isinstance(event, Departed) else ""
        arrival = Arrival(at, self.party, self.memories.get(node.scene.key, {}), dict(self.stock.counts))
        frame = LevelFrame.begin(self.project, node, self._next_seed(), arrival)
        if isinstance(event, Departed):
            frame.earlier_win = self.frames.pop().earlier_win
        self.frames.append(frame)

    def _return(self) -> list[Event]:
        visit = self.frames.pop()
        level = visit.level
        # A fallen party goes no further, and an attempt that is given up does not replace one that was won.
        if level.outcome == "won" or (level.outcome == "playing" and not visit.earlier_win):
            self._store_progress(visit)
        result = visit.best_win or VisitResult(False, level.stars, level.score)
        if result.won and not self.node.is_hub and self.project.has_setting(ProjectSettings.altar_stars_count):
            key = visit.node.scene.key
            stars, score = self.wins.get(key, (0, 0))
            self.wins = self.wins | {key: (max(stars, result.stars), max(score, result.score))}
        return [Returned(self.scene, *result), *self._follow(self.level.on_return(result)), *self._count_wins()]

    def _retry(self, seed: int | None) -> list[Event]:
        frame = self.frames[-1]
        next_seed = self._next_seed()
        arrival = replace(frame.level.retry_arrival() or frame.arrival, boosters=dict(self.stock.counts))
        attempt = LevelFrame.begin(self.project, frame.node, next_seed if seed is None else seed, arrival)
        if self.is_visiting:
            attempt.earlier_win = frame.best_win
            if frame.level.outcome == "won":
                self._store_progress(frame)
        self.frames[-1] = attempt
        return [Retried(), *self._open_level()]

    @property
    @computed_field(N_("Waiting"))
    def _waiting(self) -> list[Any]:
        return [frame.level.full_state() for frame in self.frames[:-1]]

    @property
    @computed_field(Label(N_("Won at altars"), keyed_by_id=True), key="wins")
    def _hashed_wins(self) -> dict[str, tuple[int, int]] | None:
        return self.wins or None

    def state(self) -> dict[str, Any]:
        return self.level.state()

    def full_state(self) -> dict[str, Any]:
        return self.level.full_state() | {"run": super().full_state()}
