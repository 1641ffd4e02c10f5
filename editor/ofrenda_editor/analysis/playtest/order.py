"""Which of a project's levels bots play, and in what order a player meets them."""

from contextlib import suppress

from ofrenda.diagnostics import OfrendaError
from ofrenda.kinds.campaign.nodes import Campaign
from ofrenda.scene.project import Project
from ofrenda.scene.scene_file import node_class
from ofrenda_editor.analysis.playtest.job import simulator_for


def levels_in_order(project: Project, only: str | None = None) -> list[str]:
    """Those of the main scene, then of other campaigns, then the rest by name. With `only`, that scene's alone.

    A scene that cannot be read is listed, so that whoever plays it says what is wrong.
    """
    paths = [only] if only else project.level_paths()
    kinds = {path: _kind(project, path) for path in paths}
    campaigns = [path for path in paths if kinds[path] is Campaign]
    with suppress(OfrendaError):
        campaigns.sort(key=lambda path: path != project.main_scene)
    ordered = []
    for path in campaigns:
        try:
            campaign = project.load_scene(path).root
        except OfrendaError:
            kinds[path] = None
        else:
            assert isinstance(campaign, Campaign)
            ordered += [stop.path for stop in campaign.stops if stop.path]
    kinds |= {path: _kind(project, path) for path in ordered if path not in kinds}
    return [path for path in dict.fromkeys([*ordered, *paths]) if not (kind := kinds[path]) or simulator_for(kind)]


def _kind(project: Project, path: str) -> type | None:
    try:
        return node_class(str(project.toml(path).data.get("type")))
    except OfrendaError:
        return None
