"""`ofrenda tune`: reporting each level's changes, and writing them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from ofrenda.cli.common import FAILED, print_error, print_json, print_line
from ofrenda.diagnostics import Diagnostic, OfrendaError
from ofrenda.i18n import tr, trn
from ofrenda.scene.project_settings import ProjectSettings
from ofrenda.scene.scene import scene_of
from ofrenda.scene.scene_file import write_scene
from ofrenda.scene.storage import Folder
from ofrenda_editor.analysis.playtest.adjustments import Edit, TuningLimits, apply_edit, node_of
from ofrenda_editor.analysis.playtest.pacing import curve_targets, target_of
from ofrenda_editor.analysis.playtest.results import percent
from ofrenda_editor.analysis.playtest.study import Study
from ofrenda_editor.analysis.playtest.tuning import TuningResult, tune
from ofrenda_editor.analysis.playtest.tuning_text import outcome_text
from ofrenda_editor.cli.levels import FoundLevel, print_bot_caveat
from ofrenda_editor.cli.studying import LevelStudies
from ofrenda_editor.toml_edits import edit_toml
from ofrenda_editor.transaction import write_files


class TuneCommand:
    """Tunes levels. Nothing is written until all are tuned."""

    def __init__(
        self,
        studies: LevelStudies,
        win_rate: int | None,
        settings: Mapping[str, Any],
        *,
        apply: bool,
        nearest: bool,
        as_json: bool,
    ) -> None:
        """`settings` take the place of each project's own."""
        self._studies, self._win_rate, self._settings = studies, win_rate, settings
        self._apply, self._nearest, self._as_json = apply, nearest, as_json
        self._as_read: dict[str, bytes] = {}

    def run(self, paths: Iterable[Path]) -> int:
        """Returns the exit status."""
        planned = []
        for level in self._studies.find(paths):
            try:
                planned.append((level, self._plan(level)))
            except OfrendaError as error:
                self._studies.refuse(error)
        chosen, status = [], 0
        for level, tuned in self._studies.play(planned):
            self._report(level, tuned)
            if not tuned.is_met:
                status = FAILED
            if tuned.edit and (tuned.is_met or self._nearest):
                chosen.append((level, tuned.edit))
        if self._apply:
            count = self._write(chosen)
            summary = trn("Changed {n} level.", "Changed {n} levels.", count)
        else:
            summary = trn("--apply would change {n} level.", "--apply would change {n} levels.", len(chosen))
        if planned and not self._as_json:
            print_line(summary)
            print_bot_caveat(self._studies.options.bot)
        return max(status, self._studies.status)

    def _plan(self, level: FoundLevel) -> Study[TuningResult]:
        project = level.project
        if self._apply and not isinstance(project.files, Folder):
            raise OfrendaError.at(level.file, tr("An exported game cannot be edited. Open its project, or play it."))
        self._as_read[level.file] = project.files.read(level.job.path)
        target = self._win_rate / 100 if self._win_rate else target_of(level.node, curve_targets(project))
        limits = TuningLimits.of(ProjectSettings(**{**project.settings.values, **self._settings}))
        return tune(level.job, target, limits, self._studies.precision)

    def _report(self, level: FoundLevel, tuned: TuningResult) -> None:
        if self._as_json:
            print_json(_row(level, tuned))
        elif tuned.is_met:
            rates = tr("{rate}, against {target}", rate=percent(tuned.before.rate), target=percent(tuned.target))
            print_line(f"{level.file}: {rates}. {outcome_text(tuned)}")
        if not tuned.is_met:
            print_error(Diagnostic.in_file(level.file, outcome_text(tuned)))

    def _write(self, chosen: list[tuple[FoundLevel, Edit]]) -> int:
        """All of a project's files or none. Their comments and their layout are kept."""
        contents: dict[Path, dict[str, bytes]] = defaultdict(dict)
        for level, edit in chosen:
            folder, path, scene = level.project.files, level.job.path, scene_of(level.node)
            assert isinstance(folder, Folder)
            if folder.peek(path) != self._as_read[level.file]:
                self._studies.refuse(Diagnostic.in_file(level.file, tr("It has changed since it was tuned.")))
                continue
            before = write_scene(scene)
            apply_edit(edit, scene)
            contents[folder.root][path] = edit_toml(self._as_read[level.file], before, write_scene(scene), level.file)
        for root, files in contents.items():
            write_files(root, files)
        return sum(map(len, contents.values()))


def _row(level: FoundLevel, tuned: TuningResult) -> dict[str, Any]:
    changes = []
    for change in tuned.edit:
        node = node_of(change, scene_of(level.node))
        old, new = map(node.properties[change.key].write, (getattr(node, change.key), change.value))
        changes.append({"node": change.node, "key": change.key, "old": old, "new": new})
    return {
        "file": level.file,
        "target": tuned.target,
        "met": tuned.is_met,
        "before": tuned.before.rate,
        "win_rate": tuned.check.rate,
        "interval": tuned.check.interval,
        "runs": tuned.check.runs,
        "moves": tuned.moves or None,
        "changes": changes,
        "games": tuned.games,
        "findings": tuned.findings,
    }
