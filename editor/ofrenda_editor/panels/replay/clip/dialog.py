"""The dialog that cuts a stretch of a replay out, and draws it."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QLocale, Qt, QUrl, Signal
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QHBoxLayout, QProgressBar, QPushButton, QVBoxLayout, QWidget

from ofrenda.diagnostics import OfrendaError, printable
from ofrenda.game.opening import REPLAY_SUFFIX
from ofrenda.i18n import tr
from ofrenda.replay.steps import Steps
from ofrenda.scene.scene import scene_stem
from ofrenda_editor.background import BackgroundTask
from ofrenda_editor.exchange.clips.stretch import Stretch
from ofrenda_editor.exchange.clips.survey import ReplaySurvey, survey_steps
from ofrenda_editor.exchange.clips.ticket import Ticket, ticket_steps
from ofrenda_editor.panels.replay.clip.form import ClipForm
from ofrenda_editor.panels.replay.session import ReplaySession
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.dialogs import may_overwrite
from ofrenda_editor.widgets.plain import label

_BAR_STEPS = 1000


class ClipDialog(QDialog):
    """Offers stretches of the session's run, and writes the files for one. It stays open to say what it wrote."""

    open_wanted = Signal(object)
    """The path of the replay that it wrote."""

    def __init__(
        self, parent: QWidget, session: ReplaySession, folder: Path, marked: Stretch | None, cursor: int
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Cut for a Ticket"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(640)
        self.task = BackgroundTask(self)
        self.ticket: Ticket | None = None
        self._replay = replay = session.replay
        self._marked, self._cursor = marked, cursor
        self._survey: ReplaySurvey | None = None
        self._steps: Steps[Any] | None = None
        data = session.now.replay_data
        self.form = ClipForm(folder, replay.path.name.removesuffix(REPLAY_SUFFIX) if replay else scene_stem(data.scene))
        self.status = label(wrap=True)
        self.bar = QProgressBar(textVisible=False, maximum=_BAR_STEPS)
        self.watch = QPushButton(theme.icon("play"), tr("Open the Cut"), autoDefault=False)
        self.show_folder = QPushButton(theme.icon("folder-open-outline"), tr("Open the Folder"), autoDefault=False)
        self.leave = QPushButton(autoDefault=False)
        self.confirm = QPushButton(tr("Save"))
        self._lay_out()
        self.form.changed.connect(self._update_buttons)
        self.watch.clicked.connect(self._watch)
        self.show_folder.clicked.connect(self._open_folder)
        self.leave.clicked.connect(self.reject)
        self.confirm.clicked.connect(self._save)
        self._start(survey_steps(session.now.recorder.run.project, data, self._show_progress), self._surveyed)

    def _lay_out(self) -> None:
        self.status.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.status.setMinimumHeight(4 * self.fontMetrics().lineSpacing())
        self.status.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        button_box = QDialogButtonBox()
        button_box.addButton(self.leave, QDialogButtonBox.ButtonRole.RejectRole)
        button_box.addButton(self.confirm, QDialogButtonBox.ButtonRole.AcceptRole)
        self.confirm.setDefault(True)
        buttons, column = QHBoxLayout(), QVBoxLayout(self)
        buttons.addWidget(self.watch)
        buttons.addWidget(self.show_folder)
        buttons.addWidget(self.bar, 1)
        buttons.addWidget(button_box)
        column.setSpacing(12)
        column.addWidget(self.form)
        column.addWidget(self.status, 1)
        column.addLayout(buttons)

    def reject(self) -> None:
        """While files are being made, it only stops that."""
        was_saving = self.task.is_busy and self._survey is not None
        self._stop()
        if was_saving:
            self._say(tr("Cancelled. Nothing was written."))
        else:
            super().reject()

    def _start(self, steps: Steps[Any], on_done: Callable[[Any], None]) -> None:
        self._steps, self.ticket = steps, None
        self.task.start(steps, on_done, self._show_error)
        self.bar.setValue(0)
        self._say("")

    def _stop(self) -> None:
        self.task.stop()
        if self._steps:
            self._steps.close()  # which removes a file that is half written

    def _surveyed(self, survey: ReplaySurvey) -> None:
        self._survey = survey
        self.form.picker.offer(survey, self._marked, self._cursor)
        self._say("")
        self.confirm.setFocus()

    def _save(self) -> None:
        assert self._survey
        try:
            order = self.form.order()
        except OfrendaError as error:
            self._show_error(error)
            return
        taken = [tr("{file} exists already.", file=file.name) for file in order.files if os.path.lexists(file)]
        if not taken or may_overwrite(self, "\n".join(taken)):
            self._start(ticket_steps(self._survey, self._replay, order, self._show_progress), self._saved)

    def _saved(self, ticket: Ticket) -> None:
        self.ticket, lines = ticket, []
        if (trimmed := ticket.trimmed) and ticket.order.replay_file:
            lines.append(f"{tr('Wrote {file}', file=ticket.order.replay_file.name)} ({trimmed.summary})")
        if ticket.order.picture:
            file = ticket.order.picture[0]
            size = QLocale().formattedDataSize(file.stat().st_size, 1, QLocale.DataSizeFormat.DataSizeSIFormat)
            lines.append(f"{tr('Wrote {file}', file=file.name)} ({size})")
        if trimmed and trimmed.failure:
            lines.append(tr("It still fails: {failure}", failure=trimmed.failure.message))
        lines += [warning.message for warning in ticket.warnings]
        self._say("\n".join(map(printable, lines)), theme.WARNING if ticket.warnings else theme.GOOD)

    def _show_progress(self, activity: str, fraction: float) -> None:
        self.status.setText(f"{activity}…")
        self.bar.setValue(round(fraction * _BAR_STEPS))

    def _show_error(self, error: OfrendaError) -> None:
        self._say("\n".join(printable(problem.message) for problem in error.problems[:3]), theme.ERROR)

    def _say(self, text: str, color: str = theme.TEXT) -> None:
        self.status.setText(text)
        self.status.setStyleSheet(f"QLabel {{ color: {color}; }}")
        self._update_buttons()
        self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))

    def _update_buttons(self) -> None:
        is_busy, ticket = self.task.is_busy, self.ticket
        is_ready = self._survey is not None and not is_busy
        self.form.setEnabled(is_ready)
        self.confirm.setEnabled(is_ready and self.form.is_complete)
        self.leave.setText(tr("Close") if ticket else tr("Cancel"))
        self.bar.setVisible(is_busy)
        self.watch.setVisible(bool(ticket and ticket.order.replay_file))
        self.show_folder.setVisible(ticket is not None)

    def _watch(self) -> None:
        assert self.ticket
        self.accept()
        self.open_wanted.emit(self.ticket.order.replay_file)

    def _open_folder(self) -> None:
        assert self.ticket
        QDesktopServices.openUrl(QUrl.fromLocalFile(self.ticket.order.files[0].parent))
