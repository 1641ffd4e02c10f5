"""What an export would hold, and what is wrong with it."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QLocale, QSize, Qt
from PySide6.QtWidgets import QHeaderView, QListWidget, QListWidgetItem, QTabWidget, QTreeWidget, QTreeWidgetItem

from ofrenda.diagnostics import Diagnostic, printable
from ofrenda.i18n import tr
from ofrenda.scene.name_order import by_name
from ofrenda_editor.widgets import theme

_MAX_ROWS = 500


def size_text(count: int) -> str:
    return QLocale.c().formattedDataSize(count, 1, QLocale.DataSizeFormat.DataSizeSIFormat)


class ExportPreview(QTabWidget):
    """The tabs that list an export's files and its problems."""

    def __init__(self, root: str) -> None:
        super().__init__()
        self._root = root
        self.files = QTreeWidget(columnCount=2)
        self.files.setHeaderHidden(True)
        self.files.setRootIsDecorated(False)
        self.files.header().setStretchLastSection(False)
        self.files.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.problems = QListWidget()
        self.problems.setWordWrap(True)
        self.problems.setIconSize(QSize(18, 18))
        self.problems.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.problems.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        for view in (self.files, self.problems):
            view.ensurePolished()  # or rows are measured without the theme's padding
        self.addTab(self.files, tr("Contents"))
        self.addTab(self.problems, tr("Problems"))

    def show_files(self, files: Mapping[str, bytes]) -> None:
        self.files.clear()
        for path in by_name(files):
            row = QTreeWidgetItem(self.files, [printable(path), size_text(len(files[path]))])
            row.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.setTabText(0, f"{tr('Contents')} ({len(files)})")

    def show_problems(self, problems: Sequence[Diagnostic]) -> None:
        self.problems.clear()
        for problem in sorted(problems, key=lambda problem: not problem.is_error)[:_MAX_ROWS]:
            text = f"{printable(self._short_place(problem))}\n{printable(problem.message)}"
            QListWidgetItem(theme.severity_icon(problem.is_error), text, self.problems)
        if not problems:
            QListWidgetItem(theme.icon("check-circle", theme.GOOD), tr("No problems."), self.problems)
        self.setTabText(1, f"{tr('Problems')} ({len(problems)})")
        if any(problem.is_error for problem in problems):
            self.setCurrentWidget(self.problems)

    def _short_place(self, problem: Diagnostic) -> str:
        """Relative to the project, if it lies there."""
        if problem.file.startswith((f"{self._root}/", f"{self._root}\\")):
            return problem.place.removeprefix(self._root).lstrip("/\\")
        return problem.place
