"""What pages that work in the background share: a list of findings, and a footer with the progress."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QHeaderView, QProgressBar, QPushButton, QTreeWidget, QTreeWidgetItem, QWidget

from ofrenda.i18n import tr
from ofrenda_editor.widgets.plain import ElidedLabel, tooltip


class StudyBar(QWidget):
    """A status line and a button that starts the work, which gives way to a progress bar and Cancel."""

    def __init__(self, verb: str, *others: QPushButton) -> None:
        super().__init__()
        self.status = ElidedLabel()
        self.progress = QProgressBar(textVisible=False)
        self.progress.setFixedSize(110, 8)
        self.start, self.cancel = QPushButton(verb), QPushButton(tr("Cancel"))
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.status, stretch=1)
        row.addWidget(self.progress)
        for button in (self.cancel, self.start, *others):
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # one that goes away would pass the focus to another dock
            row.addWidget(button)
        self.show_idle("")

    def show_busy(self, status: str, done: int = 0, total: int = 0) -> None:
        """With no total, the bar only shows that there is work."""
        self.progress.setRange(0, total)
        self.progress.setValue(done)
        self._show(status, is_busy=True)

    def show_idle(self, status: str) -> None:
        self._show(status, is_busy=False)

    def _show(self, status: str, *, is_busy: bool) -> None:
        self.status.setText(status)
        self.status.setToolTip(tooltip(status))
        self.start.setVisible(not is_busy)
        for widget in (self.progress, self.cancel):
            widget.setVisible(is_busy)


def new_list(headings: Sequence[str], stretching: int) -> QTreeWidget:
    """One column takes the room that the others leave."""
    tree = QTreeWidget()
    tree.setRootIsDecorated(False)
    tree.setUniformRowHeights(True)
    tree.setHeaderLabels(list(headings))
    header = tree.header()
    header.setStretchLastSection(False)
    header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
    header.setSectionResizeMode(stretching, QHeaderView.ResizeMode.Stretch)
    header.setResizeContentsPrecision(0)
    return tree


def fill_row(item: QTreeWidgetItem, *texts: str) -> None:
    for column, text in enumerate(texts):
        item.setText(column, text)
        item.setToolTip(column, tooltip(text))
