"""Tune: a target win rate goes in, and a move limit and stars come out."""

from collections.abc import Generator
from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QAbstractSpinBox, QHBoxLayout, QPushButton, QSpinBox, QWidget

from ofrenda.i18n import tr
from ofrenda_editor.analysis.playtest.job import PlaytestJob
from ofrenda_editor.analysis.playtest.results import Results, percent
from ofrenda_editor.analysis.playtest.runner import Playtest
from ofrenda_editor.analysis.playtest.simulator import Simulator, Tunable
from ofrenda_editor.analysis.playtest.tuning import TargetUnreachable, TuningResult, tune
from ofrenda_editor.panels.playtest.service import PlaytestService
from ofrenda_editor.widgets.plain import label

_MIN_RUNS = 1000
_USUAL_TARGET = 50


class Tuner(QWidget):
    """The controls that find and apply a move limit and stars for a target win rate."""

    message_changed = Signal()
    """`message` has changed."""
    applied = Signal(object)
    """A `TuningResult`."""

    def __init__(self, service: PlaytestService) -> None:
        super().__init__()
        self.message = ""
        self.tuned: TuningResult | None = None
        self.limit: Tunable | None = None
        """What holds the level's limit."""
        self._own_target: float | None = None
        self._service = service
        self._job: PlaytestJob | None = None
        self._stages: Generator[PlaytestJob, Results, TuningResult | TargetUnreachable] | None = None
        self._test: Playtest | None = None
        self.target = QSpinBox(minimum=1, maximum=100, value=_USUAL_TARGET, suffix=" %")
        self.target.setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
        self.target.setAccessibleName(tr("Target win rate"))
        self.start, self.apply = QPushButton(tr("Tune")), QPushButton(tr("Apply"), default=True)
        self.start.setToolTip(tr("Find the move limit and the stars for this win rate"))
        for button in (self.start, self.apply):  # each goes away as it works, and would pass the focus to another dock
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        for widget in (label(tr("Target win rate"), "muted"), self.target, self.start, self.apply):
            row.addWidget(widget)
        self.start.clicked.connect(self._begin)
        self.apply.clicked.connect(lambda: self.applied.emit(self.tuned))
        service.progressed.connect(self._progressed)
        self.follow(None)

    def follow(self, job: PlaytestJob | None) -> None:
        """The level as it now is; what was found for any other is dropped."""
        self._job = job
        self.start.setEnabled(job is not None)
        self._stop("")

    def aim_at(self, own_target: float | None) -> None:
        """Take up a level's own target. One that was typed stays for as long as that does not change."""
        if own_target != self._own_target:
            self._own_target = own_target
            self.target.setValue(round(own_target * 100) if own_target else _USUAL_TARGET)

    def _begin(self) -> None:
        assert self._job
        self._stop("")
        self._stages = tune(replace(self._job, runs=max(self._job.runs, _MIN_RUNS)), self.target.value() / 100)
        self._play(next(self._stages))

    def _play(self, job: PlaytestJob) -> None:
        self._test = self._service.start(job, urgent=True)
        self._progressed(self._test)

    def _progressed(self, test: Playtest) -> None:
        if test is not self._test or not self._stages or not self._job:
            return
        if test.failure:
            self._stop(test.failure)
        elif test.is_done:
            try:
                self._play(self._stages.send(test.results))
            except StopIteration as end:
                message = _describe(end.value, self._job.simulator, self.limit)
                self._stop(message, end.value if isinstance(end.value, TuningResult) else None)
        else:
            stages = (tr("Finding the limit…"), tr("Finding the stars…"), tr("Checking on fresh seeds…"))
            self._set_message(f"{stages[test.job.seed - self._job.seed]} {percent(test.results.runs / test.job.runs)}")

    def _stop(self, message: str, tuned: TuningResult | None = None) -> None:
        self._service.cancel(self._test)
        self._stages, self._test, self.tuned = None, None, tuned
        self.apply.setVisible(tuned is not None)
        self._set_message(message)

    def _set_message(self, message: str) -> None:
        self.message = message
        self.message_changed.emit()


def _describe(found: TuningResult | TargetUnreachable, simulator: Simulator, limit: Tunable | None) -> str:
    moves = simulator.moves_in_words(found.moves)
    if limit and limit.per_move != 1:
        moves = f"{found.moves * limit.per_move} {limit.caption} ({moves})"
    if isinstance(found, TargetUnreachable):
        text = tr(
            "No limit meets it: even with {moves}, the bots win {rate}.", moves=moves, rate=percent(found.best.rate)
        )
        return f"{text} {tr('Make the goals easier.')}"
    return tr(
        "{moves}: {rate} on fresh seeds ({interval}). Stars at {scores}, for {shares} of wins.",
        moves=moves,
        rate=percent(found.check.rate),
        interval=found.check.interval_text,
        scores=" / ".join(map(str, found.stars)),
        shares=" / ".join(map(percent, found.star_shares)),
    )
