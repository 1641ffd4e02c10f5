"""The palette's brushes, as labelled swatches in groups."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QIcon, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QLabel, QToolButton, QWidget

from ofrenda.i18n import tr
from ofrenda.platforms.qt.graphics import to_qpixmap
from ofrenda_editor.viewport.level_editor import Brush
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.plain import ElidedLabel, label, tooltip
from ofrenda_editor.widgets.search import folded, matches

_PICTURE = 32
_BARE = QSize(36, 36)
_LABELLED = QSize(66, 64)
_LABEL_PIXELS = (10, 9)
_MARGIN, _GAP, _GROUP_GAP, _HEADING = 6, 1, 12, 22


class Swatch(QToolButton):
    """One brush: its picture, and under it up to two lines of words."""

    def __init__(self, brush: Brush) -> None:
        super().__init__()
        self.brush = brush
        self.words = "" if brush.label == "" else brush.name
        self.setObjectName("swatch")
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setToolTip(tooltip(brush.title))
        self.setAccessibleName(brush.title)
        self._picture: QIcon | None = None

    def paintEvent(self, event: QPaintEvent) -> None:
        """The picture is drawn when it first comes into view, since a palette may have hundreds."""
        super().paintEvent(event)
        if self._picture is None:
            self._picture = QIcon(to_qpixmap(self.brush.picture(round(_PICTURE * self.devicePixelRatioF()))))
        with QPainter(self) as painter:
            self._picture.paint(painter, QRect((self.width() - _PICTURE) // 2, 2, _PICTURE, _PICTURE))
            if self.height() > _BARE.height():
                font, lines = self.fitted_words()
                painter.setFont(font)
                painter.setPen(QColor(theme.ACCENT if self.isChecked() else theme.TEXT))
                area = self.rect().adjusted(0, _PICTURE + 3, 0, 0)
                painter.drawText(area, Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop, lines)

    def fitted_words(self) -> tuple[QFont, str]:
        """The largest font in which its words fit on two lines, and those lines. In the smallest they may be elided."""
        font = QFont(self.font())
        for pixels in _LABEL_PIXELS:
            font.setPixelSize(pixels)
            lines = _two_lines(self.words, QFontMetricsF(font), _LABELLED.width() - 4)
            if lines.split() == self.words.split():
                break
        return font, lines


def _two_lines(text: str, metrics: QFontMetricsF, width: int) -> str:
    """As many words as fit on the first line, and the rest on the second. What is still too long is elided."""
    words = text.split()
    fitting = [n for n in range(1, len(words) + 1) if metrics.horizontalAdvance(" ".join(words[:n])) <= width]
    split = max(fitting, default=1)
    lines = (" ".join(words[:split]), " ".join(words[split:]))
    return "\n".join(metrics.elidedText(line, Qt.TextElideMode.ElideRight, width) for line in lines)


class _Group(NamedTuple):
    heading: QLabel
    swatches: list[Swatch]


class SwatchGrid(QWidget):
    """Groups of swatches, the project's own first. Groups stand side by side where they fit, and wrap where not."""

    def __init__(self, brushes: Sequence[Brush], choose: Callable[[Brush], None]) -> None:
        super().__init__()
        self.setObjectName("panel")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self._query = ""
        self._shows_labels = True
        self._nothing = label(tr("No brush has that name."), "muted")
        self._nothing.setParent(self)
        self._nothing.move(_MARGIN, _MARGIN)
        self.swatches: dict[object, Swatch] = {}
        grouped: dict[tuple[bool, str], list[Swatch]] = defaultdict(list)
        for brush in sorted(brushes, key=lambda brush: (not brush.is_pinned, not brush.is_own)):
            self.swatches[brush.value] = swatch = Swatch(brush)
            swatch.setParent(self)
            swatch.clicked.connect(lambda checked, brush=brush: choose(brush))
            grouped[brush.is_own, brush.group].append(swatch)
        self._groups = [_Group(self._heading(*key), swatches) for key, swatches in grouped.items()]

    def _heading(self, is_own: bool, title: str) -> QLabel:
        heading = (
            ElidedLabel(tr("{group} · this project", group=title), "own") if is_own else ElidedLabel(title, "muted")
        )
        heading.setParent(self)
        return heading

    @property
    def found(self) -> list[Swatch]:
        """Those that the search leaves, in the order in which they are shown."""
        return [swatch for group in self._groups for swatch in self._found_in(group)]

    @property
    def best(self) -> Swatch | None:
        """Of those found, the first with that id, title or name; and the usual one, if its row has several."""
        query = self._query

        def distance(swatch: Swatch) -> tuple[bool, ...]:
            is_id = folded(query).split() == swatch.brush.row_id.split("_")
            is_title = folded(query).split() == folded(swatch.brush.title).split()
            return not is_id, not is_title, not matches(query, swatch.words), swatch.brush.is_variant

        return min(self.found, key=distance, default=None)

    def show_only(self, query: str, shows_labels: bool) -> None:
        self._query, self._shows_labels = query, shows_labels
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._arrange()

    def _found_in(self, group: _Group) -> list[Swatch]:
        heading = group.heading.text()
        return [
            swatch
            for swatch in group.swatches
            if matches(self._query, f"{swatch.brush.title} {swatch.words} {swatch.brush.row_id} {heading}")
        ]

    def _arrange(self) -> None:
        room = max(self.width() - 2 * _MARGIN, _LABELLED.width())
        left = top = bottom = 0
        for group in self._groups:
            found = self._found_in(group)
            group.heading.setVisible(bool(found))
            for swatch in group.swatches:
                swatch.setVisible(swatch in found)
            if not found:
                continue
            size = _LABELLED if self._shows_labels and any(swatch.words for swatch in group.swatches) else _BARE
            across, down = size.width() + _GAP, size.height() + _GAP
            columns = min(len(found), max(1, (room + _GAP) // across))
            width = min(max(columns * across - _GAP, group.heading.sizeHint().width()), room)
            if left + width > room:
                left, top = 0, bottom
            group.heading.setGeometry(_MARGIN + left, top, width, _HEADING)
            for index, swatch in enumerate(found):
                row, column = divmod(index, columns)
                swatch.setGeometry(_MARGIN + left + column * across, top + _HEADING + row * down, *size.toTuple())
            left, bottom = left + width + _GROUP_GAP, max(bottom, found[-1].geometry().bottom() + 3)
        self._nothing.setVisible(bool(self._query) and not bottom)
        self.setMinimumHeight(bottom + _MARGIN)
