"""A level to be played, with all that it takes to play it in another process or on another machine."""

import hashlib
import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from importlib.metadata import entry_points
from typing import NamedTuple

from ofrenda import __version__
from ofrenda.diagnostics import OfrendaError, excerpt
from ofrenda.faults import describe_fault
from ofrenda.i18n import tr
from ofrenda.rules.level import RULES_VERSION, LevelNode, RatedLevelNode
from ofrenda.rules.rng import MAX_SEED, Rng
from ofrenda.scene.name_order import by_name
from ofrenda.scene.node import Node
from ofrenda.scene.plugin_names import ENTRY_POINT
from ofrenda.scene.project import PROJECT_FILE, Project
from ofrenda.scene.project_settings import ProjectSettings
from ofrenda.scene.scene import Scene, scene_of
from ofrenda.scene.scene_file import write_scene
from ofrenda.scene.storage import Files
from ofrenda.scene.toml_writer import dump
from ofrenda_editor.analysis.playtest.results import Results
from ofrenda_editor.analysis.playtest.simulator import PlaytestOptions, SeededRun, Simulator
from ofrenda_editor.editor_kind import EDITOR_KINDS


def simulator_for(root: type[Node]) -> type[Simulator] | None:
    """None for a kind of level that bots do not play."""
    kind = EDITOR_KINDS.for_class(root)
    return kind.simulator.load() if kind and kind.simulator else None


def all_bots() -> dict[str, str]:
    """The title of each bot that plays any kind of level."""
    return {
        id: tr(bot.title)
        for simulator in filter(None, map(simulator_for, EDITOR_KINDS))
        for id, bot in simulator.bots.items()
    }


@lru_cache(1)
def _installation() -> str:
    plugins = sorted((e.value, e.dist.version if e.dist else "") for e in entry_points(group=ENTRY_POINT))
    return repr((__version__, RULES_VERSION, plugins))


@dataclass(frozen=True)
class PlaytestJob:
    """A level's files, and the bot, seed and number of runs to play it with."""

    path: str
    files: tuple[tuple[str, bytes], ...]
    installation: str
    """The versions of the code that is to play it."""
    options: PlaytestOptions
    seed: int
    runs: int
    first: int = 0
    """The number of its first run."""
    itemised: bool = False
    """Whether its results say how each run went."""

    @classmethod
    def of(
        cls,
        node: LevelNode,
        project: Project,
        bot: str,
        seed: int,
        runs: int,
        *,
        detailed: bool = False,
        extra_moves: bool = False,
    ) -> "PlaytestJob":
        """`node` is the root of a scene that is free of errors."""
        simulator, path = simulator_for(type(node)), node.scene.path
        assert simulator
        if bot not in simulator.bots:
            message = tr(
                "No bot called `{name}` plays this kind of level. Use one of: {known}.",
                name=excerpt(bot),
                known=", ".join(simulator.bots),
            )
            raise OfrendaError.at(project.files.label(path), message)
        files = {table: project.files.read(table) for table in project.table_paths()}
        files |= {prefab: data for prefab, data in scene_of(node).sources().items() if data is not None}
        files[path] = as_played(scene_of(node))
        options = PlaytestOptions(bot, *simulator.move_limits(node), detailed, extra_moves)
        job = cls(path, tuple(sorted(files.items())), _installation(), options, seed, runs)
        return job.with_bot_settings({key: getattr(project.settings, key) for key in simulator.bots[bot].trial_values})

    def with_bot_settings(self, values: Mapping[str, float]) -> "PlaytestJob":
        """They travel as its project's settings. Those that are not given have their defaults."""
        files = {path: data for path, data in self.files if path != PROJECT_FILE}
        if stated := ProjectSettings(**values).write():
            files[PROJECT_FILE] = dump(stated)
        return replace(self, files=tuple(sorted(files.items())))

    def with_options(self, **changes: object) -> "PlaytestJob":
        return replace(self, options=self.options._replace(**changes))  # type: ignore[arg-type]

    @cached_property
    def key(self) -> str:
        """The same for jobs that must give the same results."""
        return hashlib.sha256(repr(self).encode()).hexdigest()

    @property
    def simulator(self) -> Simulator:
        return _simulator(self.path, self.files, self.options)

    def load(self) -> tuple[Node, Project]:
        """A copy of its level, in a project of its own."""
        return _load(self.path, self.files)

    def run(self, number: int) -> SeededRun:
        return SeededRun(number, (Rng(self.seed).state + number) & MAX_SEED)


def as_played(scene: Scene) -> bytes:
    """A level's file without what play never reads: its layout, its comments, its notes and its target."""
    scene = scene.clone()
    if isinstance(root := scene.root, RatedLevelNode):
        for key in root.planning_keys:
            root.revert(key)
    return write_scene(scene)


def _load(path: str, files: tuple[tuple[str, bytes], ...]) -> tuple[Node, Project]:
    project = Project(_MemoryFiles({PROJECT_FILE: b"format = 1", **dict(files)}))
    return project.load_scene(path).root, project


@lru_cache(8)
def _simulator(path: str, files: tuple[tuple[str, bytes], ...], options: PlaytestOptions) -> Simulator:
    root, project = _load(path, files)
    simulator = simulator_for(type(root))
    assert simulator
    return simulator(root, project, options)


@dataclass(frozen=True, eq=False)
class Batch:
    """Some of a job's runs, which one worker plays in one go."""

    job: PlaytestJob
    numbers: range


class BatchResult(NamedTuple):
    """What a batch came to, or why it could not be played."""

    results: Results
    seconds: float = 0.0
    failure: str = ""


def play(batch: Batch) -> BatchResult:
    """Whatever a plug-in's bot or rules raise comes back as a failure."""
    job = batch.job
    if job.installation != _installation():
        return BatchResult(Results(), failure=tr("A worker has another version of Ofrenda or of its plug-ins."))
    try:
        simulator = job.simulator
        began = time.perf_counter()
        runs = map(job.run, batch.numbers)
        results = _play_one_by_one(simulator, runs) if job.itemised else simulator.play(runs)
        return BatchResult(results, time.perf_counter() - began)
    except Exception as error:
        return crash_result(error)


def _play_one_by_one(simulator: Simulator, runs: Iterable[SeededRun]) -> Results:
    results = Results()
    for run in runs:
        results.add(one := simulator.play([run]))
        for move in one.of("won_at"):
            results.won_in[run.number] = move
    return results


def crash_result(error: Exception) -> BatchResult:
    cause = excerpt(describe_fault(error), 300)
    return BatchResult(Results(), failure=tr("The bots could not play: {cause}", cause=cause))


class _MemoryFiles(Files):
    def __init__(self, files: dict[str, bytes]) -> None:
        self._files = files

    def read(self, path: str) -> bytes:
        return self._files[path]

    def exists(self, path: str) -> bool:
        return path in self._files

    def paths(self) -> list[str]:
        return by_name(self._files)

    def label(self, path: str) -> str:
        return path
