"""The dialog that asks what a new project is called, where it goes and what it begins as."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QFileDialog, QLineEdit, QWidget

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr
from ofrenda.scene.file_names import safe_stem
from ofrenda_editor.exchange.new_project import create_project
from ofrenda_editor.exchange.templates import ProjectTemplate, project_templates
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.form import Chooser, FormDialog

_PICTURE = QSize(112, 70)


def template_icon(template: ProjectTemplate) -> QIcon:
    """Its picture, which keeps its colours when it is chosen."""
    icon, picture = QIcon(), QPixmap(template.picture)
    for mode in (QIcon.Mode.Normal, QIcon.Mode.Selected):
        icon.addPixmap(picture, mode)
    return icon


class NewProjectDialog(FormDialog):
    """Makes a project in `location`, or wherever the designer says, and passes its folder to `created`."""

    def __init__(
        self, parent: QWidget, location: Path, template: ProjectTemplate, created: Callable[[Path], object]
    ) -> None:
        templates = list(project_templates().values())
        name, place = QLineEdit(tr("My Game")), QLineEdit(str(location))
        chooser = Chooser(
            ((template_icon(each), f"{tr(each.title)}\n{tr(each.summary)}", each) for each in templates),
            _PICTURE.height(),
        )
        rows = [(tr("Name"), name), (tr("Create it in"), place), (tr("Template"), chooser)]
        super().__init__(parent, tr("New Project"), rows, tr("Create"), lambda: created(self._create()))
        self.name, self.place, self.templates = name, place, chooser
        self.setMinimumWidth(720)
        name.selectAll()
        chooser.setIconSize(_PICTURE)
        chooser.setCurrentRow(templates.index(template))
        chooser.steer_from(name)
        browse = place.addAction(theme.icon("folder-open-outline"), QLineEdit.ActionPosition.TrailingPosition)
        browse.triggered.connect(self._browse)

    def _browse(self) -> None:
        if chosen := QFileDialog.getExistingDirectory(self, tr("Choose a Folder"), self.place.text()):
            self.place.setText(chosen)

    def _create(self) -> Path:
        name = self.name.text().strip()
        if not any(character.isalnum() for character in name):
            raise OfrendaError.at(tr("Name"), tr("Give the project a name with a letter or a digit in it."))
        try:
            location = Path(self.place.text().strip()).expanduser()
        except RuntimeError:  # `~name`, where no user has that name
            raise OfrendaError.at(tr("Create it in"), tr("Give the full path of a folder.")) from None
        folder = location / safe_stem(name, "Game", separator=" ")
        create_project(folder, name, self.templates.value)
        return folder
