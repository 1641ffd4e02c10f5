"""Questions and messages. Their text is always plain."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QLabel, QMessageBox, QWidget

from ofrenda.diagnostics import OfrendaError, printable
from ofrenda.i18n import tr, trn
from ofrenda.scene.file_names import require_portable_name
from ofrenda.scene.images import IMAGE_SUFFIXES
from ofrenda.scene.toml_reader import TomlFile
from ofrenda_editor.widgets import theme

_PROBLEMS_SHOWN = 5


def ask(
    parent: QWidget, heading: str, text: str, answers: Sequence[str], icon: str = "help-circle", default: int = 0
) -> int:
    """The index of the chosen answer. Enter gives `default`, and Esc the last."""
    box = QMessageBox(parent.window())
    box.setWindowTitle(heading)
    box.setText(heading)
    box.setInformativeText(text)
    for words in box.findChildren(QLabel):
        words.setTextFormat(Qt.TextFormat.PlainText)
    box.setIconPixmap(theme.icon(icon, theme.ERROR if icon == "alert-circle" else theme.ACCENT).pixmap(40))
    buttons = [box.addButton(answer, QMessageBox.ButtonRole.ActionRole) for answer in answers]
    box.setDefaultButton(buttons[default])
    box.setEscapeButton(buttons[-1])
    box.exec()
    chosen = next((index for index, button in enumerate(buttons) if button is box.clickedButton()), len(buttons) - 1)
    box.deleteLater()
    return chosen


def may_overwrite(parent: QWidget, text: str) -> bool:
    return ask(parent, tr("Overwrite the file?"), text, [tr("Overwrite"), tr("Cancel")], default=1) == 0


def may_drop_comments(parent: QWidget, path: str, data: bytes | None) -> bool:
    """Call before the editor writes over `data`."""
    try:
        if not (data and b"#" in data and TomlFile(data, path).has_comments):
            return True
    except OfrendaError:  # nothing that it could read is lost
        return True
    text = tr("{file} has comments in it. The editor does not write them back.", file=path)
    return ask(parent, tr("Save without the comments?"), text, [tr("Save"), tr("Cancel")]) == 0


def tell(parent: QWidget, heading: str, text: str, icon: str = "alert-circle") -> None:
    ask(parent, heading, text, [tr("OK")], icon)


def tell_error(parent: QWidget, heading: str, error: OfrendaError, advice: str = "") -> None:
    parts = [f"{printable(p.place)}\n{printable(p.message)}" for p in error.problems[:_PROBLEMS_SHOWN]]
    if (more := len(error.problems) - _PROBLEMS_SHOWN) > 0:
        parts.append(trn("…and {n} more error.", "…and {n} more errors.", more))
    tell(parent, heading, "\n\n".join(filter(None, [*parts, advice])))


def choose_picture(parent: QWidget, start: Path, other_suffixes: tuple[str, ...] = ()) -> Path | None:
    kinds = f"{tr('Pictures')} ({' '.join(f'*{suffix}' for suffix in IMAGE_SUFFIXES + other_suffixes)})"
    chosen = QFileDialog.getOpenFileName(parent, tr("Choose a Picture"), str(start), kinds)[0]
    return Path(chosen) if chosen else None


def choose_file_to_write(parent: QWidget, title: str, suggested: Path, kind: str, suffix: str) -> Path | None:
    """A path that ends in `suffix`, and that is free or that the designer has agreed to replace."""
    chosen = QFileDialog.getSaveFileName(parent, title, str(suggested), f"{kind} (*{suffix})")[0]
    if not chosen:
        return None
    file = Path(chosen if chosen.lower().endswith(suffix) else chosen + suffix)
    try:
        require_portable_name(file)
    except OfrendaError as error:
        tell_error(parent, tr("That cannot be done"), error)
        return None
    was_asked = file == Path(chosen)  # by the file dialog
    text = tr("{file} exists already.", file=file)
    return file if was_asked or not file.exists() or may_overwrite(parent, text) else None
