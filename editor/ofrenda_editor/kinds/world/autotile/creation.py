"""Starting a rule set of the project's own."""

from collections.abc import Callable

from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from ofrenda.i18n import tr
from ofrenda.kinds.world.autotile.rule_sets import RULES_SUFFIX, RuleSet, rule_set_title
from ofrenda.kinds.world.tiles.tilesets import BUILTIN_TILESETS, TILESET_SUFFIX, tileset_title
from ofrenda.scene.file_names import safe_stem
from ofrenda.scene.references import BUILTIN
from ofrenda.scene.storage import relative
from ofrenda_editor.document.files import free_path
from ofrenda_editor.document.workspace import Workspace
from ofrenda_editor.kinds.world.autotile.edits import add_value
from ofrenda_editor.kinds.world.autotile.file import RuleSetFile
from ofrenda_editor.widgets.form import FormDialog


def ask_for_rule_set(parent: QWidget, workspace: Workspace, created: Callable[[str], None]) -> None:
    """It begins with one tileset and one solid value. `created` gets its path."""
    name, tileset = QLineEdit(placeholderText=tr("As the tileset")), QComboBox()
    for path in workspace.paths():
        if path.lower().endswith(TILESET_SUFFIX):
            tileset.addItem(tileset_title(path), path)
    for builtin in BUILTIN_TILESETS:
        tileset.addItem(tr("{name} (built in)", name=builtin), BUILTIN + builtin)

    def create() -> None:
        chosen = tileset.currentData()
        path = _free_path(workspace, name.text().strip() or tileset_title(chosen))
        rule_set = RuleSet(tilesets=(chosen if chosen.startswith(BUILTIN) else relative(path, chosen),))
        add_value(rule_set, name=tr("Wall"), solid=True)
        workspace.edits.rewrite(path, rule_set.to_bytes(), tr("New Rule Set"))
        created(path)

    FormDialog(parent, tr("New Rule Set"), [(tr("Name"), name), (tr("Tileset"), tileset)], tr("Create"), create).open()


def copy_builtin(file: RuleSetFile) -> str:
    """Returns the path of the copy."""
    path = _free_path(file.workspace, rule_set_title(file.path))
    file.workspace.edits.rewrite(path, file.rule_set.to_bytes(), tr("New Rule Set"))
    return path


def _free_path(workspace: Workspace, name: str) -> str:
    return free_path(workspace.folder, f"tilesets/{safe_stem(name, 'rules')}{RULES_SUFFIX}")
