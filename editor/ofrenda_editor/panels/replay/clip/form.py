"""What to make of a stretch, and where to put it."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QFileDialog, QFormLayout, QHBoxLayout, QLineEdit, QSpinBox, QWidget

from ofrenda.diagnostics import OfrendaError, printable
from ofrenda.game.opening import REPLAY_SUFFIX
from ofrenda.i18n import N_, tr
from ofrenda_editor.exchange.clips.pictures import PICTURE_FORMATS, picture_format
from ofrenda_editor.exchange.clips.ticket import TicketOrder
from ofrenda_editor.exchange.clips.trimming import require_replay_name
from ofrenda_editor.panels.replay.clip.stretch_picker import StretchPicker
from ofrenda_editor.widgets.plain import ElidedLabel, icon_button, tooltip

_FORMAT_NAMES = {".gif": "GIF", ".mp4": "MP4", ".png": N_("A still of its end")}
_SIZES = ((480, 270), (640, 360), (768, 432), (960, 540), (1280, 720), (1920, 1080), (390, 844))


class ClipForm(QWidget):
    """The choices that make up a `TicketOrder`."""

    changed = Signal()

    def __init__(self, folder: Path, stem: str) -> None:
        super().__init__()
        self._stem = stem
        self._folder = folder
        self.picker = StretchPicker()
        self.wants_replay = QCheckBox(tr("A replay that stands alone"))
        self.shrink = QCheckBox(tr("Shrink it to what makes it fail"))
        self.shrink.setToolTip(tr("Drop inputs and idle time while the same assertion fails, or it crashes alike."))
        self.wants_picture = QCheckBox(tr("A picture"))
        self.format = QComboBox()
        for suffix, name in _FORMAT_NAMES.items():
            self.format.addItem(tr(name), suffix)
        self.picture_size = QComboBox()
        self.picture_size.addItems([f"{width}×{height}" for width, height in _SIZES])
        self.rate = QSpinBox(minimum=1, suffix=" fps")
        self.rate.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.name = QLineEdit()
        self._folder_label = ElidedLabel()
        self.browse = icon_button("folder-open-outline", tr("Choose where to write it"), self._browse)
        self.format.setToolTip(tr("Format"))
        self.picture_size.setToolTip(tr("Size"))
        self.rate.setToolTip(tr("Frames a second"))
        self._lay_out()
        for box in (self.wants_replay, self.wants_picture):
            box.setChecked(True)
            box.toggled.connect(self._follow_choices)
        self.picker.changed.connect(self._follow_choices)
        self.format.currentIndexChanged.connect(self._use_format)
        self._use_folder(folder)
        self._use_format()

    def _lay_out(self) -> None:
        def row(*widgets: QWidget, is_full: bool = False) -> QHBoxLayout:
            line = QHBoxLayout()
            line.setSpacing(12)
            for widget in widgets:
                line.addWidget(widget)
            if not is_full:
                line.addStretch()
            return line

        form = QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 0)
        form.setSpacing(10)
        form.addRow(tr("Part to cut"), self.picker)
        form.addRow(tr("Files to make"), row(self.wants_replay, self.shrink))
        form.addRow("", row(self.wants_picture, self.format, self.picture_size, self.rate))
        form.addRow(tr("Name"), self.name)
        form.addRow(tr("Folder"), row(self._folder_label, self.browse, is_full=True))

    @property
    def is_complete(self) -> bool:
        wants_any = self.wants_replay.isChecked() or self.wants_picture.isChecked()
        return wants_any and self.picker.stretch.length > 0

    def order(self) -> TicketOrder:
        """Raises `OfrendaError` if a file cannot be written as it asks."""
        name = self.name.text().strip() or self.name.placeholderText()
        if "/" in name or "\\" in name:
            raise OfrendaError.at(name, tr("A name cannot hold a slash. Choose the folder below it."))
        replay_file = picture = None
        if self.wants_replay.isChecked():
            require_replay_name(replay_file := self._folder / f"{name}{REPLAY_SUFFIX}")
        if self.wants_picture.isChecked():
            file = self._folder / f"{name}{self.format.currentData()}"
            picture = file, picture_format(file, _SIZES[self.picture_size.currentIndex()], self.rate.value())
        return TicketOrder(self.picker.stretch, replay_file, self.shrink.isChecked(), picture)

    def _use_format(self) -> None:
        chosen = PICTURE_FORMATS[self.format.currentData()]
        self.picture_size.setCurrentIndex(_SIZES.index(chosen.size))
        self.rate.setHidden(not chosen.rate)
        if chosen.rate:
            self.rate.setMaximum(chosen.highest_rate)
            self.rate.setValue(chosen.rate)

    def _follow_choices(self) -> None:
        self.shrink.setEnabled(self.wants_replay.isChecked())
        for widget in (self.format, self.picture_size, self.rate):
            widget.setEnabled(self.wants_picture.isChecked())
        start, end = self.picker.stretch
        self.name.setPlaceholderText(f"{self._stem}-{start}-{end}")
        self.changed.emit()

    def _browse(self) -> None:
        if chosen := QFileDialog.getExistingDirectory(self, tr("Choose where to write it"), str(self._folder)):
            self._use_folder(Path(chosen))

    def _use_folder(self, folder: Path) -> None:
        self._folder = folder
        self._folder_label.setText(printable(str(folder)))
        self._folder_label.setToolTip(tooltip(str(folder)))
