"""The level in front: its job, and edits to it."""

from ofrenda.diagnostics import OfrendaError, refuse_errors
from ofrenda.i18n import tr
from ofrenda.scene.node import Change
from ofrenda_editor.analysis.playtest.adjustments import Edit, node_of
from ofrenda_editor.analysis.playtest.job import PlaytestJob, simulator_for
from ofrenda_editor.document import edits
from ofrenda_editor.document.document import Document
from ofrenda_editor.panels.playtest.service import PlaytestService
from ofrenda_editor.panels.tabs import SceneTabs


def front_job(tabs: SceneTabs, service: PlaytestService) -> PlaytestJob | str:
    """Or why there can be none."""
    page, workspace = tabs.page, tabs.workspace
    if not page or not workspace or page.document.scene.is_prefab or not simulator_for(type(page.document.root)):
        return tr("Open a board or a bubble field, and bots will play it as you paint.")
    try:
        refuse_errors([*page.document.problems, *workspace.project.table_problems()])
        return service.job_for(page.document.root, workspace.project)
    except OfrendaError as error:
        return tr("The bots could not play: {cause}", cause=error.problems[0].message)


def make_edit(document: Document, edit: Edit, text: str) -> None:
    """As one undo step called `text`."""
    edits.change(document, [Change(node_of(each, document.scene), each.key, each.value) for each in edit], text)
