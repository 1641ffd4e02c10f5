"""Find References: the list of all that names a row, from which one goes to each."""

from collections.abc import Callable
from pathlib import PurePosixPath
from typing import Any

from ofrenda.diagnostics import OfrendaError, excerpt, printable
from ofrenda.i18n import tr
from ofrenda.scene.project import Project, scene_at
from ofrenda.scene.scene import SCENE_SUFFIX
from ofrenda.scene.tables import TABLES, Table
from ofrenda.scene.toml_writer import to_toml
from ofrenda_editor.document.row_references import RowReferences, RowUse
from ofrenda_editor.panels.tabs import SceneTabs
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.dialogs import tell, tell_error
from ofrenda_editor.widgets.search_dialog import SearchDialog, SearchEntry


def show_references(tabs: SceneTabs, table: Table[Any], id: str, show_row: Callable[[str, str], object]) -> None:
    """Unsaved edits count. `show_row` takes the name of a table, and the id of a row."""

    def go_to(use: RowUse) -> None:
        if use.path.lower().endswith(SCENE_SUFFIX):
            tabs.open_scene(use.path, _holder(use))
        elif (name := PurePosixPath(use.path).stem) in TABLES:
            show_row(name, _holder(use))

    assert tabs.workspace
    title = tr("References to {id}", id=excerpt(id))
    try:
        uses = list(RowReferences(tabs.workspace.live, table, id).uses())
    except OfrendaError as error:
        tell_error(tabs, title, error)
        return
    if uses:
        SearchDialog(tabs, title, [_entry(use, tabs.workspace.project) for use in uses], tr("Open"), go_to).open()
    else:
        tell(tabs, title, tr("No scene or table names `{id}`.", id=excerpt(id)), "information")


def _holder(use: RowUse) -> str:
    """The id of its node or its row."""
    return use.where[-1] if use.where else ""


def _entry(use: RowUse, project: Project) -> SearchEntry:
    scene = scene_at(use.path, project) if use.path.lower().endswith(SCENE_SUFFIX) else None
    node = scene.node(_holder(use)) if scene else None
    title = f"{use.path.removesuffix(SCENE_SUFFIX)} / {node.name if node else _holder(use)}"
    detail = tr(use.declared.label) + ("" if use.is_grid else f": {excerpt(to_toml(use.raw), 90)}")
    return SearchEntry(theme.icon(node.icon if node else "table", theme.NODE), printable(title), printable(detail), use)
