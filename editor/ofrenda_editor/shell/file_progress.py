"""The dialog that keeps the window alive, and the designer's hands off it, while a step goes through many files."""

from PySide6.QtCore import QEventLoop, Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QApplication, QDialog, QProgressBar, QVBoxLayout, QWidget

from ofrenda.i18n import tr
from ofrenda_editor.widgets.plain import label


class FileProgress(QDialog):
    """Shows what `Workspace.counted` reports. It cannot be closed: the step may be an undo."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(
            parent, Qt.WindowType.Dialog | Qt.WindowType.CustomizeWindowHint | Qt.WindowType.WindowTitleHint
        )
        self.setModal(True)
        self.setWindowTitle(tr("One Moment"))
        self.setMinimumWidth(360)
        self.caption, self.bar = label(), QProgressBar(textVisible=False)
        column = QVBoxLayout(self)
        column.addWidget(self.caption)
        column.addWidget(self.bar)

    def follow(self, caption: str, done: int, total: int) -> None:
        self.caption.setText(caption)
        self.bar.setMaximum(total)
        self.bar.setValue(done)
        self.setVisible(done < total)
        if done < total:
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)

    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()
