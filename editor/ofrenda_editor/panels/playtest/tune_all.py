"""The Tune All page: every level is tuned to its target, and the changes are listed before any is made."""

from contextlib import suppress
from dataclasses import dataclass, field

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QPushButton, QStackedWidget, QTreeWidgetItem, QVBoxLayout, QWidget

from ofrenda.diagnostics import OfrendaError, excerpt
from ofrenda.game.opening import load_level
from ofrenda.i18n import tr, trn
from ofrenda.scene.project import PROJECT_FILE, Project
from ofrenda.scene.project_settings import ProjectSettings
from ofrenda.scene.scene import scene_stem
from ofrenda_editor.analysis.playtest.adjustments import TuningLimits
from ofrenda_editor.analysis.playtest.order import read_ahead
from ofrenda_editor.analysis.playtest.pacing import curve_targets, target_of
from ofrenda_editor.analysis.playtest.results import percent
from ofrenda_editor.analysis.playtest.study import Study, StudyRun
from ofrenda_editor.analysis.playtest.tuning import TuningResult, tune
from ofrenda_editor.analysis.playtest.tuning_text import changes_text, outcome_text
from ofrenda_editor.background import BackgroundTask
from ofrenda_editor.document.scene_edits import SceneEdit
from ofrenda_editor.fields.field import FieldContext
from ofrenda_editor.fields.form import direct_form
from ofrenda_editor.panels.playtest.service import PlaytestService
from ofrenda_editor.panels.playtest.studies import StudyQueue
from ofrenda_editor.panels.tabs import SceneTabs
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.availability import enable_if
from ofrenda_editor.widgets.dialogs import tell_error
from ofrenda_editor.widgets.form import FormDialog
from ofrenda_editor.widgets.plain import label, tooltip
from ofrenda_editor.widgets.study_bar import StudyBar, fill_row, new_list

_AFTER, _CHANGES = 3, 4
_LONGEST_NAME = 24


@dataclass
class _Row:
    item: QTreeWidgetItem
    sources: dict[str, bytes] = field(default_factory=dict)
    """The files that it was tuned from."""
    tuned: TuningResult | None = None
    is_done: bool = False

    @property
    def is_chosen(self) -> bool:
        return self.item.checkState(0) == Qt.CheckState.Checked

    def is_current(self, project: Project) -> bool:
        with suppress(OfrendaError):
            return all(project.files.read(path) == data for path, data in self.sources.items())
        return False

    def withdraw(self) -> None:
        """It can no longer be applied."""
        self.item.setData(0, Qt.ItemDataRole.CheckStateRole, None)

    def show_problem(self, message: str) -> None:
        self.item.setText(_CHANGES, message)
        self.item.setToolTip(_CHANGES, tooltip(message))
        for column in (_AFTER, _CHANGES):
            self.item.setForeground(column, QColor(theme.ERROR))


class TuneAllPage(QWidget):
    """Tunes the project's levels in the background, and applies the ticked ones as one undo step."""

    def __init__(self, tabs: SceneTabs, service: PlaytestService) -> None:
        super().__init__()
        self._tabs, self._service = tabs, service
        self._rows: dict[str, _Row] = {}
        self._done = 0
        self.queue, self._listing = StudyQueue(service, self), BackgroundTask(self)
        self.list = new_list([tr("Level"), tr("Target"), tr("Before"), tr("Tuned"), tr("Changes")], _CHANGES)
        self.list.headerItem().setToolTip(_AFTER, tr("The win rate on fresh seeds, and its 95 % interval"))
        self.hint = label(style="muted", wrap=True)
        self.hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.limits, self.apply = QPushButton(tr("Limits…")), QPushButton(tr("Apply"), default=True)
        self.bar = StudyBar(tr("Tune All"), self.limits, self.apply)
        self._stack = QStackedWidget()
        for widget in (self.hint, self.list):
            self._stack.addWidget(widget)
        column = QVBoxLayout(self)
        column.setContentsMargins(6, 2, 6, 5)
        column.addWidget(self._stack, stretch=1)
        column.addWidget(self.bar)

        self.bar.start.clicked.connect(self._begin)
        self.bar.cancel.clicked.connect(self.cancel)
        self.limits.clicked.connect(self._edit_limits)
        self.apply.clicked.connect(self._apply)
        self.list.itemChanged.connect(self._offer_apply)
        self.list.itemActivated.connect(lambda item: tabs.open_scene(item.data(0, Qt.ItemDataRole.UserRole)))
        self.queue.progressed.connect(self._progressed)
        self.queue.finished.connect(self._summarise)
        service.choices_changed.connect(self._clear)
        tabs.workspace_changed.connect(self._clear)
        self._clear()

    def cancel(self) -> None:
        """The levels that are tuned already can still be applied."""
        if self._listing.is_busy:
            self._clear()
        elif self.queue.is_busy:
            self.queue.cancel()
            for row in self._rows.values():
                if not row.is_done:
                    row.item.setText(_CHANGES, tr("Cancelled"))
            self._summarise()

    def _clear(self) -> None:
        self._listing.stop()
        self.queue.cancel()
        self._rows, self._done = {}, 0
        self.list.clear()
        self.hint.setText(
            tr("Tune All brings every level to its target. It lists the changes, and you apply those you want.")
        )
        self._stack.setCurrentWidget(self.hint)
        self.bar.show_idle("")
        enable_if(self.bar.start, self._tabs.needs_workspace)
        enable_if(self.limits, self._tabs.needs_project)
        self._offer_apply()

    def _begin(self) -> None:
        assert self._tabs.workspace
        self._clear()
        project = self._tabs.workspace.as_edited()
        self.bar.show_busy(tr("Reading the levels…"))
        self._listing.start(read_ahead(project), lambda _: self._tune_levels(project))

    def _tune_levels(self, project: Project) -> None:
        self.bar.show_idle("")
        try:
            paths = list(curve_targets(project))
        except OfrendaError as error:
            tell_error(self, tr("That cannot be done"), error)
            return
        if not paths:
            self.hint.setText(tr("The project has no boards or bubble fields yet."))
            return
        for place, path in enumerate(paths, 1):
            item = QTreeWidgetItem([f"{place}. {excerpt(scene_stem(path), _LONGEST_NAME)}"])
            item.setData(0, Qt.ItemDataRole.UserRole, path)
            item.setToolTip(0, tooltip(path))
            self._rows[path] = _Row(item)
        self.list.addTopLevelItems([row.item for row in self._rows.values()])
        self._stack.setCurrentWidget(self.list)
        self.queue.start({path: self._study(path, project) for path in paths})
        self._show_progress()

    def _study(self, path: str, project: Project) -> Study[TuningResult]:
        """The level is read when its turn comes."""
        node = load_level(project, path)
        job, target = self._service.job_for(node, project), target_of(node, curve_targets(project))
        self._rows[path].sources = {file: project.files.read(file) for file, _ in job.files}
        self._rows[path].item.setText(1, percent(target))
        return (yield from tune(job, target, TuningLimits.of(project.settings), self._service.precision))

    def _progressed(self, path: str, run: StudyRun[TuningResult]) -> None:
        row = self._rows[path]
        row.is_done, row.tuned = run.is_done, run.answer
        if run.is_done:
            self._done += 1
        if run.failure:
            row.show_problem(run.failure)
        elif run.answer:
            self._show_result(row, run.answer)
        else:
            row.item.setText(_CHANGES, run.purpose)
        self._show_progress()

    @staticmethod
    def _show_result(row: _Row, tuned: TuningResult) -> None:
        after = tuned.check.rate_text
        fill_row(
            row.item, row.item.text(0), percent(tuned.target), percent(tuned.before.rate), after, changes_text(tuned)
        )
        if not tuned.is_met:
            row.show_problem(outcome_text(tuned))
        if tuned.edit:
            row.item.setCheckState(0, Qt.CheckState.Checked if tuned.is_met else Qt.CheckState.Unchecked)

    def _show_progress(self) -> None:
        total = len(self._rows)
        self.bar.show_busy(
            trn("{done} of {n} level tuned", "{done} of {n} levels tuned", total, done=self._done), self._done, total
        )

    def _summarise(self) -> None:
        rows = self._rows.values()
        met = sum(bool(row.tuned and row.tuned.is_met) for row in rows)
        self.bar.show_idle(
            trn(
                "{met} of {n} level can meet its target.",
                "{met} of {n} levels can meet their targets.",
                self._done,
                met=met,
            )
            if self._done
            else ""
        )
        self._offer_apply()

    def _offer_apply(self) -> None:
        count = 0 if self.queue.is_busy else sum(row.is_chosen for row in self._rows.values())
        self.apply.setText(trn("Apply to {n} Level", "Apply to {n} Levels", count))
        self.apply.setVisible(bool(count))

    def _apply(self) -> None:
        workspace = self._tabs.workspace
        assert workspace
        project = workspace.as_edited()
        chosen = {path: row for path, row in self._rows.items() if row.is_chosen}
        changes = {
            path: SceneEdit([(each.node, each.key, each.value) for each in row.tuned.edit])
            for path, row in chosen.items()
            if row.tuned and row.is_current(project)
        }
        try:
            if changes:
                workspace.edits.edit_scenes(changes, tr("Tune All"))
        except OfrendaError as error:
            tell_error(self, tr("The file was not changed"), error)
            return
        status = trn("Changed {n} level.", "Changed {n} levels.", len(changes))
        if stale := len(chosen) - len(changes):
            status += " " + trn("{n} had been edited, and was left.", "{n} had been edited, and were left.", stale)
        self.list.itemChanged.disconnect(self._offer_apply)  # it would count the rows again for each
        for path, row in chosen.items():
            row.withdraw()
            if path not in changes:
                row.show_problem(tr("It has changed since it was tuned."))
        self.list.itemChanged.connect(self._offer_apply)
        self.bar.show_idle(status)
        self._offer_apply()

    def _edit_limits(self) -> None:
        workspace = self._tabs.workspace
        assert workspace
        try:
            draft = ProjectSettings(**workspace.project.settings.values)
        except OfrendaError as error:
            tell_error(self, tr("That cannot be opened"), error)
            return
        title = tr("Tuning Limits")
        others = tuple(key for key in draft.properties if not key.startswith("tune_"))
        form = direct_form(draft, FieldContext(workspace.project, PROJECT_FILE), others)
        FormDialog(
            self, title, [("", form)], tr("Save"), lambda: workspace.edits.change_settings(title, **draft.values)
        ).open()
