"""Tune: a target win rate goes in, and an edit that meets it comes out."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QAbstractSpinBox, QHBoxLayout, QPushButton, QSpinBox, QWidget

from ofrenda.i18n import N_, tr, trn
from ofrenda_editor.analysis.playtest.adjustments import TuningLimits
from ofrenda_editor.analysis.playtest.job import PlaytestJob
from ofrenda_editor.analysis.playtest.pacing import USUAL_TARGET
from ofrenda_editor.analysis.playtest.study import StudyRun
from ofrenda_editor.analysis.playtest.tuning import TuningResult, tune
from ofrenda_editor.analysis.playtest.tuning_text import outcome_text
from ofrenda_editor.panels.playtest.service import PlaytestService
from ofrenda_editor.panels.playtest.studies import StudyQueue
from ofrenda_editor.widgets.availability import Need, enable_if
from ofrenda_editor.widgets.plain import label


class Tuner(QWidget):
    """The controls that find and apply an edit for a target win rate."""

    message_changed = Signal()
    """`message` has changed."""
    applied = Signal(object)
    """A `TuningResult`."""

    def __init__(self, service: PlaytestService) -> None:
        super().__init__()
        self.message = ""
        self.tuned: TuningResult | None = None
        self._service = service
        self._aim = USUAL_TARGET
        self._limits = TuningLimits()
        self.job: PlaytestJob | None = None
        self._queue = StudyQueue(service, self)
        self.target = QSpinBox(minimum=1, maximum=100, value=round(USUAL_TARGET * 100), suffix=" %")
        self.target.setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
        self.target.setAccessibleName(tr("Target win rate"))
        self.start, self.cancel = QPushButton(tr("Tune")), QPushButton(tr("Cancel"))
        self.apply = QPushButton(tr("Apply"), default=True)
        self.start.setToolTip(tr("Find the move limit and the stars for this win rate"))
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(label(tr("Target win rate"), "muted"))
        row.addWidget(self.target)
        for button in (self.start, self.cancel, self.apply):
            # Each goes away as it works, and would pass the focus to another dock.
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            row.addWidget(button)
        self.start.clicked.connect(self._begin)
        self.cancel.clicked.connect(lambda: self._stop(""))
        self.apply.clicked.connect(lambda: self.applied.emit(self.tuned))
        self._queue.progressed.connect(self._progressed)
        self.follow(None)

    def follow(self, job: PlaytestJob | None) -> None:
        """The level as it now is; what was found for any other is dropped."""
        self.job = job
        enable_if(self.start, Need(job is not None, N_("Open a level that bots can play.")))
        self._stop("")

    def aim_at(self, target: float, limits: TuningLimits) -> None:
        """Take up a level's target. One that was typed stays for as long as that does not change."""
        self._limits = limits
        if target != self._aim:
            self._aim = target
            self.target.setValue(round(target * 100))

    def _begin(self) -> None:
        assert self.job
        self._stop("")
        self.start.hide()
        self.cancel.show()
        self._queue.start(
            {self.job.path: tune(self.job, self.target.value() / 100, self._limits, self._service.precision)}
        )

    def _progressed(self, path: str, run: StudyRun[TuningResult]) -> None:
        if tuned := run.answer:
            self._stop(outcome_text(tuned), tuned)
        elif run.failure:
            self._stop(run.failure)
        else:
            self._set_message(f"{run.purpose} {trn('{n} run', '{n} runs', run.games)}")

    def _stop(self, message: str, tuned: TuningResult | None = None) -> None:
        self._queue.cancel()
        self.tuned = tuned
        self.start.show()
        self.cancel.hide()
        self.apply.setText(tr("Apply the nearest") if tuned and not tuned.is_met else tr("Apply"))
        self.apply.setVisible(bool(tuned and tuned.edit))
        self._set_message(message)

    def _set_message(self, message: str) -> None:
        self.message = message
        self.message_changed.emit()
