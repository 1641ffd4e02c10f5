"""A folder of players' replays, added up. `report` and `calibrate` both read one through this."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ofrenda.diagnostics import Diagnostic
from ofrenda.game.opening import REPLAY_SUFFIX
from ofrenda.i18n import tr, trn
from ofrenda.replay.steps import Steps
from ofrenda.rules.level import LevelNode
from ofrenda.scene.project import Project
from ofrenda.scene.storage import Folder
from ofrenda_editor.analysis.replays.play_order import all_levels
from ofrenda_editor.analysis.replays.player_games import PlayerGames
from ofrenda_editor.analysis.replays.repeats import find_repeats
from ofrenda_editor.analysis.replays.sitting import LeftOut, LevelCounts, Note, Sitting, read_sitting, version_of
from ofrenda_editor.analysis.replays.ticks import replays_in
from ofrenda_editor.analysis.replays.workers import Workers

MAX_NOTES = 500
_MAY_HOLD_REPLAYS = re.compile(r"\.replay\b[^/]*$|\.(zip|7z|rar|gz|tgz|tar)$", re.IGNORECASE)


class SurveyOptions(NamedTuple):
    """How to count."""

    by_folder: bool = False
    """Whether each folder within the one that is read holds one player's replays."""
    any_version: bool = False
    """Whether play at a level that has been edited since counts too."""


@dataclass
class PlayerSurvey:
    """The sums so far, by the paths that the levels have today. It keeps nothing of a replay once it is added."""

    folder: Path
    project: Project
    levels: dict[str, LevelNode]
    options: SurveyOptions
    replays: int = 0
    """How many count, if only in part."""
    left_out: list[LeftOut] = field(default_factory=list)
    outdated: list[Diagnostic] = field(default_factory=list)
    """For each replay that counts only in part."""
    outdated_attempts: Counter[str] = field(default_factory=Counter)
    notes: list[Note] = field(default_factory=list)
    """The first `MAX_NOTES`."""
    note_count: int = 0
    lone_starts: int = 0
    """How many new games begin elsewhere than at the main scene, as they do when levels are chosen from a list."""

    def __post_init__(self) -> None:
        self.counts = {path: LevelCounts() for path in self.levels}
        self.bits = {path: 1 << index for index, path in enumerate(self.levels)}
        """The bit of each level in `PlayerGame.reached`."""
        self.games = PlayerGames(self.folder if self.options.by_folder else None)
        self._paths = {node.scene.key: path for path, node in self.levels.items()}

    def add(self, file: Path, result: Sitting | LeftOut | Diagnostic) -> None:
        if isinstance(result, Diagnostic):
            self.left_out.append(LeftOut("damaged", _at_replay(file, result)))
        elif isinstance(result, LeftOut):
            self.left_out.append(result)
        elif paths := self._paths_today(result):
            self._add_sitting(file, result, paths)
        else:
            message = tr("The project has none of the levels that it plays.")
            self.left_out.append(LeftOut("foreign", Diagnostic.in_file(str(file), message)))

    def _paths_today(self, sitting: Sitting) -> dict[str, str]:
        """By `Scene.key`. A level may have been moved, or been given an id."""
        then = {key: level.path for key, level in sitting.levels.items()}
        paths = {key: self._paths.get(key) or then.get(key, key) for key in sitting.reached}
        return {key: path for key, path in paths.items() if path in self.levels}

    def _add_sitting(self, file: Path, sitting: Sitting, paths: dict[str, str]) -> None:
        self.replays += 1
        first = paths.get(next(iter(sitting.levels)))
        if not sitting.is_continued and first != next(iter(self.levels)):
            self.lone_starts += 1
        edited = self._add_counts(sitting, paths)
        if edited:
            message = trn(
                "Its play at {n} level, `{level}`, is left out, as that has changed since.",
                "Its play at {n} levels, such as `{level}`, is left out, as they have changed since.",
                len(edited),
                level=edited[0],
            )
            self.outdated.append(Diagnostic.in_file(str(file), message, severity="warning"))
        stop = sitting.stop
        if stop and (path := paths.get(stop.level)):
            stop = stop._replace(level=path, cell=None if path in edited else stop.cell)
        else:
            stop = None
        reached = sum(self.bits[path] for path in set(paths.values()))
        game = self.games.add(file, sitting, reached, stop)
        # Where each level is a game of its own, only the last one finishes the whole.
        game.is_finished |= sitting.is_complete and (
            len(sitting.reached) > 1 or reached == self.bits[next(reversed(self.levels))]
        )
        self.note_count += len(sitting.notes)
        room = MAX_NOTES - len(self.notes)
        self.notes += (note._replace(level=paths.get(note.level, "")) for note in sitting.notes[:room])

    def _add_counts(self, sitting: Sitting, paths: dict[str, str]) -> list[str]:
        """Returns the levels whose counts it leaves out."""
        edited = []
        for key, level in sitting.levels.items():
            if not (path := paths.get(key)):
                edited.append(level.path)
            elif self.options.any_version or level.version == self._version(path):
                self.counts[path].add(level.counts)
            elif not self.levels[path].is_hub:
                edited.append(path)
                self.outdated_attempts[path] += level.counts.attempts
        return edited

    def _version(self, path: str) -> str:
        return self.project.remember((version_of, path), lambda: version_of(self.levels[path]))


def _at_replay(file: Path, problem: Diagnostic) -> Diagnostic:
    """A fault in a scene that the replay names would not say which replay it was."""
    if problem.file == str(file):
        return problem
    return replace(
        problem, file=str(file), line=None, node=None, message=f"{Path(problem.place).name}: {problem.message}"
    )


def _unread(folder: Path) -> Iterator[LeftOut]:
    """Archives, and replays that were renamed on their way, which would otherwise go unnoticed."""
    message = tr("Only {suffix} files are read. Unpack it, or rename it.", suffix=REPLAY_SUFFIX)
    for name in Folder(folder).paths():
        if _MAY_HOLD_REPLAYS.search(name) and not name.lower().endswith(REPLAY_SUFFIX):
            yield LeftOut("unread", Diagnostic.in_file(str(folder / name), message, severity="warning"))


def read_survey(folder: Path, project: Project, options: SurveyOptions, workers: Workers) -> Steps[PlayerSurvey]:
    """Raises `OfrendaError` if `folder` holds no replay."""
    files = replays_in(folder)
    survey = PlayerSurvey(folder, project, (yield from all_levels(project)), options)
    survey.left_out += _unread(folder)
    repeats = yield from find_repeats(files, workers)
    for file, other in sorted(repeats.items()):
        message = tr("It is the same run as `{file}`, or its beginning.", file=other.relative_to(folder).as_posix())
        survey.left_out.append(LeftOut("repeated", Diagnostic.in_file(str(file), message, severity="warning")))
    fresh = [file for file in files if file not in repeats]
    yield from workers.each(tr("Playing the replays"), partial(read_sitting, project.settings.id), fresh, survey.add)
    return survey
