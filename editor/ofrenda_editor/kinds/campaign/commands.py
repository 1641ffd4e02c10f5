"""The commands that arrange a whole campaign."""

from ofrenda.i18n import tr, trn
from ofrenda.kinds.campaign.nodes import Campaign
from ofrenda_editor.analysis.playtest.order import levels_in_order
from ofrenda_editor.document import edits
from ofrenda_editor.document.workspace import Workspace
from ofrenda_editor.kinds.campaign.layout import lay_out, stop_for
from ofrenda_editor.viewport.page import ScenePage


def add_all_levels(page: ScenePage, workspace: Workspace) -> None:
    document = page.document
    placed = {stop.path for stop in _campaign(page).stops}
    stops = [stop_for(path, document.path) for path in levels_in_order(workspace.as_edited()) if path not in placed]
    if not stops:
        raise edits.Refused(tr("Every board and bubble field is on the map already."))
    edits.check_can_add(document, stops, document.root)
    with edits.undo_macro(document, trn("Add {n} level", "Add {n} levels", len(stops))):
        edits.add_all(document, stops, document.root, "")
        lay_out_stops(page, workspace)
    document.select([document.scene.top])


def lay_out_stops(page: ScenePage, workspace: Workspace) -> None:
    campaign = _campaign(page)
    if not campaign.stops:
        raise edits.Refused(tr("The campaign has no levels. Drag one onto the map from FileSystem."))
    changes = lay_out(campaign, is_upright=workspace.project.opens_upright)
    edits.change(page.document, changes, tr("Lay Out Stops"))
    page.view.fit()


def _campaign(page: ScenePage) -> Campaign:
    assert isinstance(page.document.root, Campaign)
    return page.document.root
