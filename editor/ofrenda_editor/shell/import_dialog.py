"""The Import dialog: what the files would become, drawn, with the choices that change it."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QGuiApplication, QPixmap
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QHBoxLayout,
    QHeaderView,
    QPlainTextEdit,
    QSpinBox,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from ofrenda.diagnostics import OfrendaError, excerpt
from ofrenda.game.opening import level_node
from ofrenda.i18n import N_, tr, trn
from ofrenda.level_kind import drawing_of
from ofrenda.platforms.qt.graphics import from_qrect, to_qpixmap
from ofrenda.scene.name_order import by_name
from ofrenda.scene.tables import TABLES
from ofrenda_editor.document.workspace import Workspace
from ofrenda_editor.exchange.catalogue import DATA_TABLE, sheet_types
from ofrenda_editor.exchange.importing.draft import Draft, ImportOptions
from ofrenda_editor.exchange.importing.importer import Source, draft_import, subject_titles, targets_of
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.dialogs import may_overwrite
from ofrenda_editor.widgets.plain import ElidedComboBox, label

_PREVIEW = (470, 330)
_MOST_SUBJECTS = 300
_AGAIN = {
    "mine": N_("Keep my edits"),
    "source": N_("Keep my edits, unless they clash"),
    "overwrite": N_("Discard my edits"),
}


class ImportDialog(QDialog):
    """Previews an import, and lets the designer map what the source holds."""

    def __init__(
        self, parent: QWidget, sources: Sequence[Source], workspace: Workspace, write: Callable[[Draft], None]
    ) -> None:
        """`write` carries the import out, or raises `OfrendaError`."""
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Import"))
        self.resize(980, 620)
        self._sources = sources
        self._root = workspace.folder.root
        self._unsaved = {each.path: each.to_bytes() for each in workspace.documents if each.is_modified}
        self._write = write
        self._options = ImportOptions()
        self.draft: Draft | None = None
        self.choosers: dict[str, QComboBox] = {}

        self.scenes = QComboBox()
        self.scenes.activated.connect(self._show_scene)
        self.preview = label(style="muted", wrap=True)
        self.preview.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.preview.setFixedSize(*_PREVIEW)
        self.preview.setStyleSheet(f"background: {theme.CANVAS}")
        self.report = QPlainTextEdit(readOnly=True)
        self.summary = label(style="muted")
        self._subjects = QTreeWidget()
        self._subjects.ensurePolished()
        self._subjects.setRootIsDecorated(False)
        self._subjects.setHeaderLabels([tr("In the source"), tr("Count"), tr("Becomes")])
        self._subjects.header().setStretchLastSection(False)
        self._subjects.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self._subjects.setColumnWidth(1, 70)
        self._subjects.setColumnWidth(2, 190)
        self._lay_out()
        self._update_draft()

    def _lay_out(self) -> None:
        buttons = QDialogButtonBox()
        buttons.addButton(tr("Cancel"), QDialogButtonBox.ButtonRole.RejectRole).setAutoDefault(False)
        self.confirm = buttons.addButton(tr("Import"), QDialogButtonBox.ButtonRole.AcceptRole)
        self.confirm.setDefault(True)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        left, right = QVBoxLayout(), QVBoxLayout()
        body = QHBoxLayout()
        bottom = QHBoxLayout()
        column = QVBoxLayout(self)
        for widget in (self.scenes, self.preview, label(tr("Report"), "section"), self.report):
            left.addWidget(widget)
        right.addLayout(self._option_rows())
        right.addWidget(self._subjects)
        right.addWidget(label(tr("Your choices are saved with the project, for next time."), "muted", wrap=True))
        body.addLayout(left)
        body.addLayout(right, stretch=1)
        bottom.addWidget(self.summary, stretch=1)
        bottom.addWidget(buttons)
        column.addLayout(body)
        column.addLayout(bottom)

    def _option_rows(self) -> QFormLayout:
        self.kind = QComboBox(self)
        self.kind.addItem(tr("Whatever they look like"), ("", ""))
        for kind, words in sheet_types().items():
            if kind == DATA_TABLE:
                for table in sorted(TABLES):
                    self.kind.addItem(f"{tr(words)}: {table}", (kind, table))
            else:
                self.kind.addItem(tr(words), (kind, ""))
        self.kind.activated.connect(self._options_changed)
        self.tile_size = QSpinBox(self, maximum=1024)
        self.tile_size.setSpecialValueText(tr("Guess"))
        self.tile_size.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.tile_size.setKeyboardTracking(False)
        self.tile_size.valueChanged.connect(self._options_changed)
        self.again = QComboBox(self)
        for again, words in _AGAIN.items():
            self.again.addItem(tr(words), again)
        self.again.activated.connect(self._again_changed)
        self._form = form = QFormLayout()
        form.addRow(tr("Imported before"), self.again)
        form.addRow(tr("Read tables as"), self.kind)
        form.addRow(tr("Tile size"), self.tile_size)
        return form

    def _options_changed(self) -> None:
        self._options.kind, self._options.table = self.kind.currentData()
        self._options.tile_size = self.tile_size.value()
        self._update_draft()

    def _again_changed(self) -> None:
        self._options.again = self.again.currentData()
        self._update_draft()

    def _choose(self, subject: str) -> None:
        self._options.mapping[subject] = self.choosers[subject].currentData()
        self._update_draft()

    def _update_draft(self) -> None:
        QGuiApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
        try:
            self.draft = draft = draft_import(self._sources, self._root, self._options, self._unsaved)
        except OfrendaError as error:
            self._fail(error)
            return
        finally:
            QGuiApplication.restoreOverrideCursor()
        self.confirm.setEnabled(True)
        self._form.setRowVisible(self.kind, draft.has_tables)
        self._form.setRowVisible(self.tile_size, draft.uses_tile_size)
        self._form.setRowVisible(self.again, bool(draft.imported_before))
        is_from_elsewhere = not (draft.updates or self._options.again)
        self.again.setCurrentIndex(
            self.again.findData("overwrite" if is_from_elsewhere else self._options.again or "mine")
        )
        self.confirm.setText(tr("Update") if draft.updates else tr("Import"))
        lines = [f"• {Path(path).name}: {line}" for path, update in draft.updates.items() for line in update.lines()]
        lines += [f"• {Path(note.file).name}: {note.message}" for note in draft.notes + draft.problems]
        self._show_report("\n".join(lines) or tr("Everything is carried over."), theme.TEXT)
        counts = trn("{n} scene", "{n} scenes", len(draft.scenes)), trn("{n} file", "{n} files", len(draft.files))
        self.summary.setText(", ".join(counts))
        shown = self.scenes.currentText()
        self.scenes.clear()
        self.scenes.addItems(draft.scenes)
        self.scenes.setCurrentText(shown)
        self.scenes.setVisible(bool(draft.scenes))
        self._show_subjects(draft)
        self._show_scene()

    def _fail(self, error: OfrendaError) -> None:
        self._form.setRowVisible(self.again, bool(self._options.again))
        self.draft = None
        self.confirm.setEnabled(False)
        self.preview.setText(tr("This cannot be imported. The report says why."))
        self._show_report("\n".join(f"{problem.place}: {problem.message}" for problem in error.problems), theme.ERROR)

    def _show_report(self, text: str, color: str) -> None:
        self.report.setPlainText(text)
        self.report.setStyleSheet(f"border: none; color: {color}")

    def _show_subjects(self, draft: Draft) -> None:
        prefixes = list(subject_titles())
        ranked = sorted(draft.subjects, key=lambda subject: prefixes.index(subject.partition(":")[0]))
        subjects = {subject: draft.subjects[subject] for subject in ranked[:_MOST_SUBJECTS]}
        if subjects.keys() != self.choosers.keys():
            self._subjects.clear()
            self.choosers = {
                subject: self._add_subject(subject, entry.count, draft) for subject, entry in subjects.items()
            }
        for subject, entry in subjects.items():
            self.choosers[subject].setCurrentIndex(self.choosers[subject].findData(entry.target))

    def _add_subject(self, subject: str, count: int, draft: Draft) -> QComboBox:
        prefix, _, name = subject.partition(":")
        item = QTreeWidgetItem(self._subjects, [tr(subject_titles()[prefix], name=excerpt(name)), str(count)])
        chooser = ElidedComboBox()
        for target, words in targets_of(subject, draft.project).items():
            chooser.addItem(words, target)
        chooser.view().setMinimumWidth(chooser.view().sizeHintForColumn(0) + 24)
        chooser.activated.connect(lambda: self._choose(subject))
        self._subjects.setItemWidget(item, 2, chooser)
        return chooser

    def _show_scene(self) -> None:
        if not self.draft:
            return
        if not self.draft.scenes:
            self._show_files(self.draft.files)
            return
        project = self.draft.as_project()
        node = level_node(project.load_scene(self.scenes.currentText()))
        drawing = drawing_of(node, project)
        ratio = self.devicePixelRatioF()
        place = from_qrect(QRectF(self.preview.rect())).scaled(ratio).fit(drawing.bounds.size)
        image = to_qpixmap(drawing.to_image(*place.size.rounded()))
        image.setDevicePixelRatio(ratio)
        self.preview.setPixmap(image)

    def _show_files(self, files: Mapping[str, bytes]) -> None:
        """The first picture, if there is one; or else the names."""
        image = QPixmap()
        if not any(image.loadFromData(data) for path, data in files.items() if path.endswith(".png")):
            self.preview.setText("\n".join(by_name(files)[:12]))
            return
        ratio = self.devicePixelRatioF()
        zoom = min(self.preview.width() / image.width(), self.preview.height() / image.height()) * ratio
        image = image.scaled(image.size() * (int(zoom) or zoom))
        image.setDevicePixelRatio(ratio)
        self.preview.setPixmap(image)

    def accept(self) -> None:
        if not self.draft:
            return
        if conflicts := self.draft.conflicts():
            text = tr("These files are there already: {files}", files=excerpt(", ".join(conflicts), 400))
            if not may_overwrite(self, text):
                return
        try:
            self._write(self.draft)
        except OfrendaError as error:
            self._show_report(str(error.problems[0].message), theme.ERROR)
            return
        super().accept()
