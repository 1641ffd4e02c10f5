"""The Export dialog: a preset, what it would pack, what `check` says of that, and the export itself."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt, QUrl, Signal
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QHBoxLayout,
    QProgressBar,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from ofrenda.diagnostics import Diagnostic, OfrendaError
from ofrenda.game.opening import OpenedPath
from ofrenda.i18n import tr, trn
from ofrenda.platforms.qt.render import render_icon
from ofrenda.scene.project import Project
from ofrenda_editor.document.workspace import Workspace
from ofrenda_editor.exchange.export import GameExport
from ofrenda_editor.exchange.standalone.writing import write_standalone
from ofrenda_editor.exchange.web.writing import write_web
from ofrenda_editor.fields.basic import TextField
from ofrenda_editor.fields.choices import FileField
from ofrenda_editor.fields.field import FieldContext
from ofrenda_editor.fields.form import RecordForm
from ofrenda_editor.presets import PRESETS_FILE, Preset
from ofrenda_editor.progress import Progress
from ofrenda_editor.shell.export.job import ExportJob
from ofrenda_editor.shell.export.preset_list import PresetList
from ofrenda_editor.shell.export.report import ExportPreview, size_text
from ofrenda_editor.systems import SYSTEMS, this_system
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.dialogs import ask, choose_file_to_write
from ofrenda_editor.widgets.plain import ElidedLabel, icon_button, label, tooltip


class _CheckedGame(NamedTuple):
    game: GameExport
    problems: list[Diagnostic]
    omissions: list[Diagnostic]

    @property
    def errors(self) -> int:
        return sum(problem.is_error for problem in self.problems)


def _check_game(project: Project, preset: Preset, progress: Progress) -> _CheckedGame:
    """Reads the project afresh, since an abandoned check may still be using its caches."""
    game = GameExport(preset.target(OpenedPath(Project(project.files, project.lone_scene), None)), progress)
    return _CheckedGame(game, game.problems(progress), game.omissions())


def _main_scene_text(project: Project) -> str:
    with suppress(OfrendaError):  # the check names what is wrong with the settings
        if project.main_scene:
            return tr("The main scene: {scene}", scene=project.main_scene)
    return tr("The main scene")


def _about(preset: Preset) -> str:
    if preset.is_standalone:
        system = SYSTEMS[preset.target_system]
        return tr("A program that players double-click. It runs on {system}, without Python.", system=system)
    if preset.is_web:
        return tr("Files for any web site. Players open a link, on a computer or a phone, and install nothing.")
    return tr("A small file for any system. Players open it with: ofrenda play FILE")


class ExportDialog(QDialog):
    """The dialog that checks a game and exports it.

    `project` is the workspace's, with its unsaved edits. Raises `OfrendaError` if the presets cannot be read.
    """

    play_chosen = Signal(object)
    """The path of a `.ofrenda` file."""
    standalone_chosen = Signal(object)
    """The path of an executable."""
    web_chosen = Signal(object)
    """The `GameExport` that was written for the web."""

    def __init__(self, parent: QWidget, workspace: Workspace, project: Project) -> None:
        self.presets = PresetList(workspace)
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Export"))
        self.resize(860, 580)
        self._project, self._root = project, workspace.folder.root
        self._job: ExportJob | None = None
        self._checked: _CheckedGame | None = None
        self._checked_first_scene: str | None = None
        self._exports_when_checked = self._is_exporting = False
        self._written: Path | None = None
        self.form = self._make_form(workspace)
        self._about = label(style="muted", wrap=True)
        self.report = ExportPreview(str(self._root))
        self.status = ElidedLabel()
        self._bar = QProgressBar(textVisible=False)
        self.play = QPushButton(theme.icon("play"), tr("Play It"), autoDefault=False)
        self.play.clicked.connect(self._play)
        self.show_folder = QPushButton(theme.icon("folder-open-outline"), tr("Open the Folder"), autoDefault=False)
        self.show_folder.clicked.connect(self._show_folder)
        self.leave = QPushButton(autoDefault=False)
        self.leave.clicked.connect(self.reject)
        self.confirm = QPushButton(tr("Export"))
        self.confirm.clicked.connect(self._export)
        self._lay_out()
        self.presets.changed.connect(self._show_preset)
        self._show_preset()

    def _make_form(self, workspace: Workspace) -> RecordForm:
        form = RecordForm([Preset()], FieldContext(workspace.project, PRESETS_FILE))
        form.add_properties(form.shared_properties())
        form.edited.connect(lambda edit: self.presets.set(edit.key, *edit.values.values()))
        form.reverted.connect(lambda key: self.presets.set(key, Preset().fallback(key)))
        first_scene, output = form.fields["first_scene"], form.fields["output"]
        assert isinstance(first_scene, FileField)
        assert isinstance(output, TextField)
        first_scene.name_empty(_main_scene_text(self._project))
        self.browse = icon_button("folder-open-outline", tr("Choose where to write it"), self._browse)
        output.row.addWidget(self.browse)
        self._output = output.box
        return form

    def _lay_out(self) -> None:
        right, body, buttons, column = QVBoxLayout(), QHBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        column.setContentsMargins(14, 14, 14, 12)
        column.setSpacing(10)
        right.addWidget(self.form)
        right.addWidget(self._about)
        right.addWidget(self.report, stretch=1)
        self.presets.setFixedWidth(200)
        body.setSpacing(14)
        body.addWidget(self.presets)
        body.addLayout(right, stretch=1)
        buttons.addWidget(self.play)
        buttons.addWidget(self.show_folder)
        buttons.addStretch()
        button_box = QDialogButtonBox()  # in the order of the system's other dialogs
        button_box.addButton(self.leave, QDialogButtonBox.ButtonRole.RejectRole)
        button_box.addButton(self.confirm, QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.addWidget(button_box)
        column.addLayout(body, stretch=1)
        column.addWidget(self.status)
        column.addWidget(self._bar)
        column.addLayout(buttons)
        self.confirm.setDefault(True)
        self.presets.list.setFocus()

    def _show_preset(self) -> None:
        preset = self.presets.preset
        self.form.records = [preset]
        self.form.show_values()
        self._output.setPlaceholderText(str(preset.destination(self._project)))
        self._about.setText(_about(preset))
        self._written = None
        if preset.first_scene != self._checked_first_scene:
            self._checked, self._checked_first_scene = None, preset.first_scene
            self._start(ExportJob(self, partial(_check_game, self._project, preset))).ended.connect(self._on_checked)
        elif self._checked:
            self._show_checked(self._checked)
        self._update_buttons()

    def _start(self, job: ExportJob) -> ExportJob:
        if self._job:
            self._job.abandon()
        self._job = job
        job.advanced.connect(self._show_progress)
        self._show_progress(tr("Checking"), 0)
        return job

    def _show_progress(self, activity: str, fraction: float) -> None:
        if activity:
            self._show_status(activity, theme.TEXT, fraction)

    def _show_status(self, text: str, color: str, fraction: float = 0) -> None:
        self.status.setText(text)
        self.status.setToolTip(tooltip(text))
        self.status.setStyleSheet(f"QLabel {{ color: {color}; }}")
        self._bar.setRange(0, 0 if self._job and not fraction else 100)
        self._bar.setValue(round(fraction * 100))

    def _update_buttons(self) -> None:
        for widget in (self.presets, self.form):
            widget.setEnabled(not (self._is_exporting or self._exports_when_checked))
        self.confirm.setEnabled(
            not (self._is_exporting or self._exports_when_checked) and bool(self._checked or self._job)
        )
        self.leave.setText(tr("Cancel") if self._is_exporting else tr("Close"))
        preset = self.presets.preset
        runs_here = not preset.is_standalone or preset.target_system == this_system()
        self.play.setVisible(self._written is not None and runs_here)
        self.show_folder.setVisible(self._written is not None)

    def _on_checked(self, outcome: object) -> None:
        self._job, should_export, self._exports_when_checked = None, self._exports_when_checked, False
        if isinstance(outcome, _CheckedGame):
            self._checked = outcome
            self._show_checked(outcome)
        else:
            self.report.show_files({})
            self.report.show_problems(outcome.problems if isinstance(outcome, OfrendaError) else ())
            self._show_status(tr("The game cannot be exported until this is fixed."), theme.ERROR)
        self._update_buttons()
        if should_export and self._checked:
            self._export()

    def _show_checked(self, checked: _CheckedGame) -> None:
        files = checked.game.files
        self.report.show_files(files)
        unknown_keys = self.presets.preset.unknown_key_warnings(self._project)
        self.report.show_problems([*unknown_keys, *checked.omissions, *checked.problems])
        if checked.errors:
            self._show_status(trn("The game has {n} error.", "The game has {n} errors.", checked.errors), theme.ERROR)
        else:
            levels = trn("{n} level", "{n} levels", len(checked.game.levels))
            size = size_text(sum(map(len, files.values())))
            ready = tr("Ready: {levels}, {size} before packing.", levels=levels, size=size)
            if checked.omissions:
                self._show_status(ready + " " + tr("Other levels are left out."), theme.WARNING)
                self.report.setCurrentWidget(self.report.problems)
            else:
                self._show_status(ready, theme.MUTED)

    def _export(self) -> None:
        checked, preset = self._checked, self.presets.preset
        if not checked:
            self._exports_when_checked = True
        elif not checked.errors or self._confirm_despite_errors(checked.errors):
            write: Callable[[GameExport, Path, Progress], Path] = GameExport.write
            if preset.is_standalone:
                write = partial(write_standalone, system=preset.target_system, icon=render_icon(self._project))
            elif preset.is_web:
                write = partial(write_web, icon=render_icon(self._project))
            self._is_exporting, self._written = True, None
            job = ExportJob(self, partial(write, checked.game, preset.destination(self._project)))
            self._start(job).ended.connect(self._on_exported)
        self._update_buttons()

    def _confirm_despite_errors(self, errors: int) -> bool:
        heading = trn("The game has {n} error.", "The game has {n} errors.", errors)
        text = tr("Players may meet a level that does not open, or that cannot be finished.")
        return ask(self, heading, text, [tr("Export Anyway"), tr("Cancel")], "alert-circle", default=1) == 0

    def _on_exported(self, outcome: object) -> None:
        self._job, self._is_exporting = None, False
        if isinstance(outcome, Path):
            self._written = outcome
            self._show_status(tr("Wrote {file}", file=outcome), theme.GOOD, 1)
        elif isinstance(outcome, OfrendaError):
            self.report.show_problems(outcome.problems)
            self._show_status(tr("The game was not exported"), theme.ERROR)
        else:
            self._show_status(tr("The export was cancelled. Nothing was changed."), theme.MUTED)
        self._update_buttons()

    def reject(self) -> None:
        if self._job and self._is_exporting:
            self._job.cancel()
            return
        if self._job:
            self._job.abandon()
        super().reject()

    def _browse(self) -> None:
        preset = self.presets.preset
        now = preset.destination(self._project)
        if not preset.suffix:
            folder = QFileDialog.getExistingDirectory(self, tr("Choose a Folder"), str(now.parent))
            chosen = Path(folder) if folder else None
        else:
            chosen = choose_file_to_write(self, tr("Export"), now, tr("Ofrenda games"), preset.suffix)
        if chosen:
            root = self._root.resolve()
            is_near = chosen.is_relative_to(root.parent)  # and so right on a teammate's machine too
            self.presets.set("output", Path(os.path.relpath(chosen, root) if is_near else chosen).as_posix())

    def _play(self) -> None:
        if self.presets.preset.is_standalone:
            self.standalone_chosen.emit(self._written)
        elif self.presets.preset.is_web and self._checked:
            self.web_chosen.emit(self._checked.game)
        else:
            self.play_chosen.emit(self._written)

    def _show_folder(self) -> None:
        assert self._written
        app = next((each for each in self._written.parents if each.suffix == ".app"), self._written)
        QDesktopServices.openUrl(QUrl.fromLocalFile(app.parent))
