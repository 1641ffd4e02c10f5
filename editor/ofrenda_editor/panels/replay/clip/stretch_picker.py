"""Choosing a stretch: from a list of likely ones and of levels, or by its ticks."""

from collections.abc import Iterator

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QSpinBox, QVBoxLayout, QWidget

from ofrenda.diagnostics import printable
from ofrenda.i18n import tr
from ofrenda.rules.level import TICKS_PER_SECOND, format_ticks
from ofrenda_editor.exchange.clips.stretch import Stretch
from ofrenda_editor.exchange.clips.survey import ReplaySurvey
from ofrenda_editor.widgets.plain import ElidedComboBox, label

_TEN_SECONDS = 10 * TICKS_PER_SECOND


def _likely_stretches(survey: ReplaySurvey, marked: Stretch | None, cursor: int) -> Iterator[tuple[str, Stretch]]:
    """The likeliest first."""

    def ten_seconds_to(end: int) -> Stretch:
        return Stretch(max(0, end - _TEN_SECONDS), end)

    whole = survey.whole
    if marked:  # the seek bar stops short of a tick that crashes
        yield tr("The marked stretch"), Stretch(marked.start, whole.end if marked.end >= survey.played else marked.end)
    if failed := survey.first_failed_assertion:  # a second more, or the picture would not show what went wrong
        yield tr("Ten seconds up to the failed assertion"), ten_seconds_to(min(failed + TICKS_PER_SECOND, whole.end))
    yield tr("The last ten seconds"), ten_seconds_to(whole.end)
    if 0 < cursor < survey.played:
        yield tr("Ten seconds up to the cursor"), ten_seconds_to(cursor)
    yield tr("The whole replay"), whole


class StretchPicker(QWidget):
    """A list of stretches, and the ticks of the chosen one, which can be edited."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.choices = ElidedComboBox(placeholderText=tr("Another stretch"), maxVisibleItems=20)
        self.choices.setMinimumContentsLength(20)
        self.choices.setSizeAdjustPolicy(ElidedComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.start, self.end = QSpinBox(), QSpinBox()
        self._length = label("", "muted")
        row, column = QHBoxLayout(), QVBoxLayout(self)
        for text, box in ((tr("From tick"), self.start), (tr("to tick"), self.end)):
            box.setAccessibleName(text)
            box.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
            box.setMinimumWidth(80)
            box.valueChanged.connect(self._ticks_edited)
            row.addWidget(label(text))
            row.addWidget(box)
        row.addWidget(self._length, 1)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.choices)
        column.addLayout(row)
        self.choices.currentIndexChanged.connect(self._chosen)

    @property
    def stretch(self) -> Stretch:
        return Stretch(self.start.value(), self.end.value())

    def offer(self, survey: ReplaySurvey, marked: Stretch | None, cursor: int) -> None:
        for box in (self.start, self.end):
            box.setMaximum(survey.whole.end)
        for text, stretch in _likely_stretches(survey, marked, cursor):
            self._add(text, stretch)
        if len(survey.visits) > 1:
            self.choices.insertSeparator(self.choices.count())
            for visit in survey.visits:
                self._add(printable(visit.title), visit.stretch)
        self.choices.setCurrentIndex(0)

    def _add(self, text: str, stretch: Stretch) -> None:
        self.choices.addItem(f"{text}  ({'–'.join(map(format_ticks, stretch))})", list(stretch))

    def _chosen(self) -> None:
        if ticks := self.choices.currentData():
            for box, value in zip((self.start, self.end), ticks, strict=True):
                box.blockSignals(True)
                box.setValue(value)
                box.blockSignals(False)
            self._show_length()

    def _ticks_edited(self) -> None:
        self.choices.setCurrentIndex(-1)
        self._show_length()

    def _show_length(self) -> None:
        self._length.setText(tr("lasts {time}", time=format_ticks(max(0, self.stretch.length))))
        self.changed.emit()
