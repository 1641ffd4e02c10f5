"""One player's replay, played against its own copy of the game and boiled down to counts."""

import hashlib
from collections import Counter, deque
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from ofrenda.diagnostics import Diagnostic, excerpt
from ofrenda.game.run import LevelFrame, Run
from ofrenda.i18n import tr
from ofrenda.replay.checking import Replay
from ofrenda.replay.steps import Steps
from ofrenda.rules.events import Lost, Won
from ofrenda.rules.level import RULES_VERSION, LevelNode, Outcome
from ofrenda.rules.travel import Departed
from ofrenda.scene.grids import Cell
from ofrenda.scene.scene import scene_of
from ofrenda_editor.analysis.playtest.job import as_played
from ofrenda_editor.analysis.replays.ticks import Tick, ticks_of

_LONGEST_NOTE = 300
Reason = Literal["damaged", "foreign", "outdated", "repeated", "unread"]


class LeftOut(NamedTuple):
    """Why a replay, or a part of one, is not counted."""

    reason: Reason
    problem: Diagnostic


class Stop(NamedTuple):
    """Where a sitting ended: in the last level that it played, which is never a campaign's map."""

    level: str
    outcome: Outcome
    cell: Cell | None


class Note(NamedTuple):
    """What a player wrote with F2."""

    file: Path
    tick: int
    level: str
    text: str


@dataclass
class LevelCounts:
    """What was done in one level."""

    attempts: int = 0
    wins: int = 0
    steps: Counter[tuple[Cell, Cell]] = field(default_factory=Counter)
    """Between two cells, either way: how many replays took it."""
    deaths: Counter[Cell] = field(default_factory=Counter)

    def add(self, other: "LevelCounts") -> None:
        self.attempts += other.attempts
        self.wins += other.wins
        self.steps.update(other.steps)
        self.deaths.update(other.deaths)


class PlayedLevel(NamedTuple):
    """A level as a replay knew it."""

    path: str
    version: str
    counts: LevelCounts


@dataclass
class Sitting:
    """What one replay tells. Its levels are known by their `Scene.key`."""

    seed: int
    """Of the whole game, which a saved game keeps."""
    is_continued: bool
    levels: dict[str, PlayedLevel] = field(default_factory=dict)
    reached: set[str] = field(default_factory=set)
    """With those that its saved game remembers."""
    stop: Stop | None = None
    entries: int = 0
    """How many scenes the game had begun by its end, in this sitting and in earlier ones."""
    is_complete: bool = False
    notes: list[Note] = field(default_factory=list)


def version_of(node: LevelNode) -> str:
    """The same for two levels whose files differ in nothing that play reads."""
    return hashlib.sha256(as_played(scene_of(node))).hexdigest()


def read_sitting(game: str, file: Path) -> Steps[Sitting | LeftOut]:
    """`game` is the id of the project. Raises `OfrendaError` if the file cannot be used."""
    replay = Replay(file, recorded=True)
    if (replay.record.game or replay.project.settings.id) not in ("", game):
        return LeftOut("foreign", replay.source.problem(("game",), tr("The replay is of another game.")))
    data = replay.replay_data
    run = data.start(replay.project)
    watcher = _Watcher(run, is_continued=bool(data.save))
    hashes = data.input_log.hashes if replay.is_against_copy else {}
    notes = deque(data.input_log.notes)
    for tick in ticks_of(data, run):
        while notes and notes[0][0] <= tick.played:
            at, text = notes.popleft()
            watcher.sitting.notes.append(Note(file, at, tick.frame.node.scene.key, excerpt(text, _LONGEST_NOTE)))
        if tick.played in hashes and hashes[tick.played] != run.hash():
            return _not_as_recorded(replay, tick.played)
        watcher.watch(tick)
        yield
    return watcher.finish()


def _not_as_recorded(replay: Replay, tick: int) -> LeftOut:
    if replay.record.has_other_rules:
        message = tr(
            "The replay was made under rules {then}; these are rules {now}.",
            then=replay.record.rules,
            now=RULES_VERSION,
        )
        return LeftOut("outdated", replay.source.problem(("rules",), message))
    message = tr("Its own copy does not play as recorded: the file was edited, or the engine has changed.")
    return LeftOut("damaged", replay.source.problem(("inputs",), message, row=replay.replay_data.input_log.rows[tick]))


class _Watcher:
    """Fills a `Sitting` in.

    An attempt is counted at the tick that ends it, so one that spans a saved game is counted once.
    """

    def __init__(self, run: Run, *, is_continued: bool) -> None:
        self._run = run
        self.sitting = Sitting(run.seed, is_continued, reached=set(run.memories))
        self._cell = run.level.hero_cell
        self._counted = None if run.level.outcome == "playing" else run.frames[-1]
        """The latest attempt to be counted. If it was lost, a booster may yet let it go on."""
        for frame in run.frames:
            self._counts(frame)

    def watch(self, tick: Tick) -> None:
        frame = tick.frame
        if tick.ended or tick.begun:
            self._cell = self._run.level.hero_cell
        elif (cell := frame.level.hero_cell) != self._cell:
            if cell and self._cell:
                self._counts(frame).steps[min(cell, self._cell), max(cell, self._cell)] = 1
            self._cell = cell
        endings = [event for event in tick.events if isinstance(event, Won | Lost | Departed)]
        if endings:
            self._count_attempt(frame, is_won=not isinstance(endings[0], Lost))
        elif (ended := tick.ended) and ended.level.outcome == "playing" and ended.inputs != ():
            self._count_attempt(ended, is_won=False)
        if tick.ended:
            self._stop_in(tick.ended)
        if tick.begun:
            self._counts(tick.begun)

    def finish(self) -> Sitting:
        run, sitting = self._run, self.sitting
        self._stop_in(run.frames[-1])
        sitting.entries, sitting.is_complete = run.entries, run.frames[0].level.is_complete
        return sitting

    def _counts(self, frame: LevelFrame) -> LevelCounts:
        key, levels = frame.node.scene.key, self.sitting.levels
        if key not in levels:
            levels[key] = PlayedLevel(frame.node.scene.path, version_of(frame.node), LevelCounts())
            self.sitting.reached.add(key)
        return levels[key].counts

    def _count_attempt(self, frame: LevelFrame, *, is_won: bool) -> None:
        counts = self._counts(frame)
        if frame is not self._counted:
            counts.attempts += 1
        self._counted = frame
        if is_won:
            counts.wins += 1
        if frame.level.outcome == "lost" and (cell := frame.level.hero_cell):
            counts.deaths[cell] += 1

    def _stop_in(self, frame: LevelFrame) -> None:
        if not frame.node.is_hub:
            self.sitting.stop = Stop(frame.node.scene.key, frame.level.outcome, frame.level.hero_cell)
