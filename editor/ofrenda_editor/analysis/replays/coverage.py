"""The coverage of a suite: which of the points that a project's nodes declare its replays meet."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ofrenda.diagnostics import Diagnostic, OfrendaError
from ofrenda.game.opening import load_level
from ofrenda.game.run import LevelFrame
from ofrenda.i18n import tr
from ofrenda.level_kind import kind_of
from ofrenda.replay.checking import CurrentProject, Replay
from ofrenda.replay.steps import Steps
from ofrenda.rules.events import Event
from ofrenda.rules.level import LevelNode
from ofrenda.scene.coverage import ENTERED, Bounds, CoveragePoint
from ofrenda.scene.node import Node
from ofrenda.scene.project import Project
from ofrenda.scene.tables import TABLES
from ofrenda_editor.analysis.replays.play_order import all_levels
from ofrenda_editor.analysis.replays.ticks import ticks_of
from ofrenda_editor.analysis.replays.workers import Workers


class Touch(NamedTuple):
    """A type of event that happened, with one of its subjects."""

    scene: str
    event: str
    field: str = ""
    value: str = ""


class CoverageItem(NamedTuple):
    """A point of a level, a node or a row, and whether it is covered."""

    group: str
    name: str
    is_covered: bool
    scene: str = ""
    """Empty for a row."""
    node: str = ""
    """Empty for a level and a row."""
    row: tuple[str, str] | None = None
    """The name of its table, and its id."""
    bounds: Bounds | None = None

    @property
    def file(self) -> str:
        return TABLES[self.row[0]].path if self.row else self.scene


@dataclass
class Coverage:
    """Every point of a project: those of levels, of nodes, and of rows, each in the order of play."""

    project: Project
    levels: dict[str, LevelNode]
    items: list[CoverageItem] = field(default_factory=list)
    replays: int = 0
    """How many were played."""
    problems: list[Diagnostic] = field(default_factory=list)

    @property
    def covered(self) -> int:
        return sum(item.is_covered for item in self.items)

    def by_group(self) -> dict[str, list[CoverageItem]]:
        """Those that are wholly covered come last."""
        groups = defaultdict(list)
        for item in self.items:
            groups[item.group].append(item)
        return dict(sorted(groups.items(), key=lambda group: all(item.is_covered for item in group[1])))


def measure_coverage(current: CurrentProject, files: Sequence[Path], workers: Workers) -> Steps[Coverage]:
    """Plays `files` against the project as it is now. What a replay expects makes no difference."""
    project = current.project
    unread = current._replace(project=Project(project.files, project.lone_scene))  # its cache cannot go to a worker
    coverage = Coverage(project, (yield from all_levels(project)))
    touched: set[Touch] = set()

    def take(file: Path, touches: set[Touch] | Diagnostic) -> None:
        if isinstance(touches, Diagnostic):
            coverage.problems.append(touches)
        else:
            coverage.replays += 1
            touched.update(touches, (touch._replace(scene="") for touch in touches))

    yield from workers.each(tr("Playing the replays"), partial(_touches, unread), files, take)
    items: dict[CoverageItem, None] = {}
    for path in dict.fromkeys([*coverage.levels, *project.level_paths()]):
        try:
            items |= dict.fromkeys(_items(load_level(project, path), project, touched))
        except OfrendaError as error:
            coverage.problems.append(error.problems[0])
        yield
    coverage.items = sorted(items, key=lambda item: (bool(item.row), bool(item.node)))
    coverage.problems = list(dict.fromkeys(coverage.problems))
    return coverage


def _touches(current: CurrentProject, file: Path) -> Steps[set[Touch]]:
    replay = Replay(file, current=current)
    scene = replay.replay_data.scene
    if replay.is_against_copy or replay.project.files.label(scene) != current.project.files.label(scene):
        raise OfrendaError.at(file, tr("The replay is of another game."))
    run = replay.replay_data.start(replay.project)
    touches = set(_on_entering(run.frames[-1]))
    for tick in ticks_of(replay.replay_data, run):
        if tick.events:
            touches.update(_of_events(tick.frame, tick.events))
        if tick.begun:
            touches.update(_on_entering(tick.begun))
        yield
    return touches


def _on_entering(frame: LevelFrame) -> list[Touch]:
    return [Touch(frame.node.scene.path, ENTERED), *_of_events(frame, frame.level.opening_events)]


def _of_events(frame: LevelFrame, events: Sequence[Event]) -> Iterator[Touch]:
    scene, subjects = frame.node.scene.path, kind_of(frame.node).event_subjects
    for event in events:
        yield Touch(scene, event.type)
        yield from (Touch(scene, event.type, *subject) for subject in subjects(event, frame.level))


def _items(root: LevelNode, project: Project, touched: set[Touch]) -> Iterator[CoverageItem]:
    scene = root.scene.path
    for node in root.walk():
        for point in node.coverage_points(project):
            is_covered = not touched.isdisjoint(_covering(point, node))
            if point.table:
                title = project.table(TABLES[point.table])[point.value].title
                yield CoverageItem(point.group, title, is_covered, row=(point.table, point.value))
            elif node is root:
                yield CoverageItem(point.group, root.display_title, is_covered, scene)
            else:
                yield CoverageItem(point.group, node.full_name, is_covered, scene, node.id, bounds=node.map_bounds)


def _covering(point: CoveragePoint, node: Node) -> list[Touch]:
    scene = "" if point.table else node.scene.path
    subject = (point.field, point.value or node.id) if point.field else ()
    return [Touch(scene, event, *subject) for event in point.events]
