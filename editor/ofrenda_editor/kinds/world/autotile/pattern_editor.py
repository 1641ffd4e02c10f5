"""A rule's pattern, whose cells are set by clicking."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QToolTip, QVBoxLayout, QWidget

from ofrenda.i18n import tr
from ofrenda.kinds.world.autotile.patterns import ANYTHING, NOTHING, PATTERN_SIZES, CellTest, Pattern
from ofrenda.kinds.world.autotile.rule_sets import RuleSet
from ofrenda.scene.grids import Cell
from ofrenda_editor.kinds.world.autotile.pictures import cell_areas, icon_of, paint_pattern
from ofrenda_editor.viewport.marks import outline
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.plain import ElidedComboBox, tooltip

_WIDTH = 168


def words_for(rule_set: RuleSet, test: CellTest | None) -> str:
    if test is None:
        return tr("Ignored")
    if test == ANYTHING:
        return tr("Any value")
    titles = {0: tr("Empty")} | {value.number: value.title for value in rule_set.palette}
    names = " / ".join(titles.get(number, str(number)) for number in sorted(test.values))
    return tr("Not {name}", name=names) if test.is_negated else names


class PatternGrid(QWidget):
    """The square of a pattern's cells."""

    clicked = Signal(object, bool, bool)
    """A cell's step from the middle, whether it was the right button, and whether Shift was held."""

    def __init__(self) -> None:
        super().__init__()
        self.rule_set, self.pattern = RuleSet(), Pattern(1)
        self.setMinimumHeight(_WIDTH // 2)

    @property
    def _square(self) -> QRectF:
        side = min(self.width(), self.height())
        return QRectF((self.width() - side) / 2, 0, side, side)

    def area(self, step: Cell) -> QRectF:
        return cell_areas(self.pattern, self._square)[step]

    def _step_at(self, at: QPointF) -> Cell | None:
        return next((step for step, area in cell_areas(self.pattern, self._square).items() if area.contains(at)), None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (step := self._step_at(event.position())) is not None:
            is_adding = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            self.clicked.emit(step, event.button() == Qt.MouseButton.RightButton, is_adding)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (step := self._step_at(QPointF(event.pos()))) is not None:
            words = words_for(self.rule_set, self.pattern.at(step))
            QToolTip.showText(event.globalPos(), tooltip(words), self, self.area(step).toRect())
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_pattern(painter, self.rule_set, self.pattern, self._square)
            outline(painter, self.area((0, 0)).adjusted(1, 1, -1, -1), theme.ACCENT)


class PatternEditor(QWidget):
    """A pattern, under the choice of its size and of the test that a click sets."""

    edited = Signal(object)
    """The new `Pattern`."""

    def __init__(self) -> None:
        super().__init__()
        self.tests, self.sizes, self.grid = ElidedComboBox(), QComboBox(), PatternGrid()
        self._offered: list[CellTest] = []
        self.tests.setToolTip(tr("What a click asks of a cell"))
        self.tests.setMinimumWidth(1)
        self.sizes.setToolTip(tr("The size of the pattern"))
        self.sizes.addItems([f"{size}×{size}" for size in PATTERN_SIZES])
        self.sizes.activated.connect(self._resize)
        self.grid.clicked.connect(self._click)
        self.setFixedWidth(_WIDTH + 24)
        row, column = QHBoxLayout(), QVBoxLayout(self)
        row.addWidget(self.tests, stretch=1)
        row.addWidget(self.sizes)
        column.setContentsMargins(4, 4, 4, 4)
        column.addLayout(row)
        column.addWidget(self.grid, stretch=1)

    @property
    def test(self) -> CellTest:
        """What a click sets."""
        return self._offered[max(self.tests.currentIndex(), 0)]

    def show_rule_set(self, rule_set: RuleSet) -> None:
        held = self.test if self._offered and self.grid.rule_set.palette else None
        self._offered = [*(CellTest.of(value.number) for value in rule_set.palette), ANYTHING, NOTHING]
        self.grid.rule_set = rule_set
        self.tests.clear()
        for test in self._offered:
            self.tests.addItem(icon_of(rule_set, test), words_for(rule_set, test))
        self.tests.view().setMinimumWidth(self.tests.view().sizeHintForColumn(0) + 24)
        self.hold(held)

    def hold(self, test: CellTest | None) -> None:
        if test in self._offered:
            self.tests.setCurrentIndex(self._offered.index(test))

    def show_pattern(self, pattern: Pattern) -> None:
        self.grid.pattern = pattern
        self.sizes.setCurrentIndex(PATTERN_SIZES.index(pattern.size))
        self.grid.update()

    def _resize(self, index: int) -> None:
        self.edited.emit(self.grid.pattern.resized(PATTERN_SIZES[index]))

    def _click(self, step: Cell, is_negated: bool, is_adding: bool) -> None:
        old, wanted = self.grid.pattern.at(step), self.test.opposite() if is_negated else self.test
        if is_adding and old and old != ANYTHING and self.test != ANYTHING:
            wanted = old._replace(values=old.values ^ wanted.values)
        self.edited.emit(self.grid.pattern.with_test(step, wanted if wanted != old and wanted.values else None))
