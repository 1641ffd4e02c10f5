"""The Explain page: skill against luck, the worth of boosters and the strongest edits, for the level in front."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QHBoxLayout,
    QPushButton,
    QStackedWidget,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from ofrenda.i18n import tr, trn
from ofrenda_editor.analysis.playtest.explaining import Effect, Explanation, explain
from ofrenda_editor.analysis.playtest.explaining_text import change_text, skill_text, worth_text
from ofrenda_editor.analysis.playtest.results import Estimate
from ofrenda_editor.analysis.playtest.study import StudyRun
from ofrenda_editor.document.document import Document
from ofrenda_editor.panels.playtest.front import front_job, make_edit
from ofrenda_editor.panels.playtest.service import PlaytestService
from ofrenda_editor.panels.playtest.studies import StudyQueue
from ofrenda_editor.panels.tabs import SceneTabs
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.plain import label
from ofrenda_editor.widgets.study_bar import StudyBar, fill_row, new_list

_SKILL_WIDTH = 196


class _BotBar(QWidget):
    """A bot's win rate, in words above a bar."""

    def __init__(self, title: str, color: str) -> None:
        super().__init__()
        self.setFixedHeight(self.fontMetrics().height() + 10)
        self._title, self._color, self._estimate = title, color, Estimate(0, 0)

    def show_estimate(self, estimate: Estimate) -> None:
        self._estimate = estimate
        self.setAccessibleName(f"{self._title}: {estimate.rate_text}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignLeft, self._title)
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignRight, self._estimate.rate_text)
            for share, color in ((1, theme.RAISED), (self._estimate.rate, self._color)):
                painter.fillRect(QRectF(0, self.height() - 8, self.width() * share, 6), QColor(color))


class ExplainPage(QWidget):
    """Explains the level in front when it is asked to, and forgets that when the level changes."""

    def __init__(self, tabs: SceneTabs, service: PlaytestService) -> None:
        super().__init__()
        self._tabs, self._service = tabs, service
        self._document: Document | None = None
        self.found: Explanation | None = None
        self.queue = StudyQueue(service, self)
        self.hint, self.skill = label(style="muted", wrap=True), label(wrap=True)
        self._casual, self._expert = _BotBar(tr("Casual"), theme.NODE), _BotBar(tr("Expert"), theme.GOOD)
        self.boosters = new_list([tr("One booster"), tr("Effect")], 0)
        self.edits = new_list([tr("Strongest edits"), tr("Effect")], 0)
        self.apply = QPushButton(tr("Make This Edit"))
        self.bar = StudyBar(tr("Explain"), self.apply)
        self._stack = QStackedWidget()
        self._lay_out()

        self.bar.start.clicked.connect(self._begin)
        self.bar.cancel.clicked.connect(self.cancel)
        self.apply.clicked.connect(self._apply)
        self.edits.itemSelectionChanged.connect(lambda: self.apply.setVisible(bool(self.edits.selectedItems())))
        self.queue.progressed.connect(self._progressed)
        service.choices_changed.connect(self._clear)
        tabs.page_changed.connect(self._clear)
        self._clear()

    def _lay_out(self) -> None:
        self.hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.boosters.setSelectionMode(QTreeWidget.SelectionMode.NoSelection)
        for tree in (self.boosters, self.edits):
            tree.headerItem().setToolTip(1, tr("The change in the win rate, in points, and its 95 % margin"))
        bots = QVBoxLayout()
        for widget in (self._casual, self._expert, self.skill):
            widget.setFixedWidth(_SKILL_WIDTH)
            bots.addWidget(widget)
        bots.addStretch()
        figures = QWidget()
        row = QHBoxLayout(figures)
        row.setContentsMargins(2, 0, 0, 0)
        row.addLayout(bots)
        for tree in (self.boosters, self.edits):
            row.addWidget(tree, stretch=1)
        for page in (self.hint, figures):
            self._stack.addWidget(page)
        column = QVBoxLayout(self)
        column.setContentsMargins(6, 2, 6, 5)
        column.addWidget(self._stack, stretch=1)
        column.addWidget(self.bar)

    def cancel(self) -> None:
        if self.queue.is_busy:
            self._clear()

    def _clear(self) -> None:
        self.queue.cancel()
        if self._document:
            self._document.edited.disconnect(self._clear)
            self._document.project_changed.disconnect(self._clear)
        self._document = self.found = None
        for tree in (self.boosters, self.edits):
            tree.clear()
        self.hint.setText(
            tr("Explain says how much of this level is skill, what each booster is worth, and which edits matter most.")
        )
        self._stack.setCurrentIndex(0)
        self.apply.hide()
        self.bar.show_idle("")

    def _begin(self) -> None:
        self._clear()
        job, page = front_job(self._tabs, self._service), self._tabs.page
        if isinstance(job, str):
            self.hint.setText(job)
            return
        assert page
        self._document = page.document
        page.document.edited.connect(self._clear)
        page.document.project_changed.connect(self._clear)
        self.bar.show_busy("")
        self.queue.start({job.path: explain(job, self._service.precision)})

    def _progressed(self, path: str, run: StudyRun[Explanation]) -> None:
        games = trn("{n} run", "{n} runs", run.games)
        if run.failure:
            self._clear()
            self.hint.setText(run.failure)
        elif run.answer:
            self._show(run.answer)
            self.bar.show_idle(f"{tr('As it is: {rate}', rate=run.answer.rate.rate_text)} · {games}")
        else:
            self.bar.show_busy(f"{run.purpose} {games}")

    def _show(self, found: Explanation) -> None:
        self.found = found
        self._casual.show_estimate(found.casual)
        self._expert.show_estimate(found.expert)
        self.skill.setText(skill_text(found).replace(" %", "\N{NO-BREAK SPACE}%"))
        self.boosters.setVisible(bool(found.boosters))
        for booster in found.boosters:
            _add_effect(self.boosters, worth_text(booster), booster)
        for edit in found.edits:
            _add_effect(self.edits, edit.title, edit)
        if not found.edits:
            fill_row(item := QTreeWidgetItem(self.edits), tr("No small edit clearly moves the rate."))
            item.setDisabled(True)
        self._stack.setCurrentIndex(1)

    def _apply(self) -> None:
        assert self._document
        assert self.found
        effect = self.found.edits[self.edits.indexOfTopLevelItem(self.edits.selectedItems()[0])]
        make_edit(self._document, effect.edit, effect.title)


def _add_effect(tree: QTreeWidget, text: str, effect: Effect) -> None:
    fill_row(item := QTreeWidgetItem(tree), text, change_text(effect))
    color = theme.GOOD if effect.change.value > 0 else theme.ERROR
    item.setForeground(1, QColor(color if effect.is_clear else theme.MUTED))
    item.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
