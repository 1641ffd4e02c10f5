"""Where generated boards go: into a folder, and perhaps onto a campaign's map."""

import posixpath
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr, trn
from ofrenda.kinds.board.nodes.board import MatchBoard
from ofrenda.kinds.campaign.nodes import Campaign
from ofrenda.scene.project import Project, scene_at
from ofrenda.scene.project_settings import ProjectSettings
from ofrenda.scene.scene import SCENE_SUFFIX, Scene, scene_of
from ofrenda.scene.scene_file import write_scene
from ofrenda.scene.storage import Overlay
from ofrenda_editor.analysis.playtest.designer import Order
from ofrenda_editor.analysis.playtest.generation import new_orders
from ofrenda_editor.analysis.playtest.order import levels_in_order
from ofrenda_editor.analysis.playtest.pacing import target_curve
from ofrenda_editor.document.document import handle_of
from ofrenda_editor.document.files import free_path, new_path
from ofrenda_editor.document.scene_edits import SceneEdit
from ofrenda_editor.document.workspace import Workspace
from ofrenda_editor.kinds.board.generate.recipe import mechanics_of
from ofrenda_editor.kinds.campaign.layout import campaign_through, lay_out, stop_for

NEW_CAMPAIGN = "+new"


@dataclass
class Destination:
    """A folder of the project, and the campaign, if any, that is to lead through the boards in it."""

    workspace: Workspace
    folder: str
    campaign: str = ""
    """The path of one, or `NEW_CAMPAIGN`."""
    curve: dict[str, Any] = field(default_factory=dict)
    """The project's settings that are to change with it."""

    def __post_init__(self) -> None:
        """Raises `OfrendaError` if the folder can hold no files."""
        files, typed = self.workspace.folder, self.folder.strip().rstrip("/")
        if (files.root / typed).is_file():
            raise OfrendaError.at(typed, tr("Something is there already. Choose another name."))
        self.folder = posixpath.dirname(new_path(files, self._orders([0], typed)[0].path, SCENE_SUFFIX))

    def orders(self, count: int, win_rate: float) -> list[Order]:
        """On a campaign, each has the target of the place on the project's curve that it will have."""
        orders = self._orders([win_rate] * count, self.folder)
        if not self.campaign:
            return orders
        project, paths = self.workspace.as_edited(), [order.path for order in orders]
        campaign = self._extended(paths)
        files = dict.fromkeys(paths, write_scene(Scene(MatchBoard.starter(), ""))) | {
            campaign.path: write_scene(campaign)
        }
        levels = levels_in_order(Project(Overlay(project.files, files)))
        curve = target_curve(ProjectSettings(**project.settings.values | self.curve), len(levels))
        targets = dict(zip(levels, curve, strict=True))
        return [order._replace(target=targets[order.path]) for order in orders]

    def known_mechanics(self) -> frozenset[str]:
        """Those that players of the campaign have met."""
        project = self.workspace.project
        scenes = (scene_at(stop.path or "", project) for stop in self._campaign().stops)
        boards = [scene.root for scene in scenes if scene and isinstance(scene.root, MatchBoard)]
        return frozenset(mechanic.id for board in boards for mechanic in mechanics_of(board, project))

    def keep(self, boards: Sequence[Scene], show: Callable[[str], object]) -> None:
        """As one undo step. `show` gets the path of the campaign, or else of the first board.

        They are numbered anew, so that those that were discarded leave no gaps.
        """
        orders = self._orders([0] * len(boards), self.folder)
        scenes = [Scene(board.root.clone(), order.path) for board, order in zip(boards, orders, strict=True)]
        for scene, order in zip(scenes, orders, strict=True):
            scene.root.put("title", order.title)
        edits = {}
        if self.campaign == NEW_CAMPAIGN:
            scenes.insert(0, self._extended([order.path for order in orders]))
        elif self.campaign:
            edits[self.campaign] = self._stops_added([order.path for order in orders])
        text = trn("Generate {n} Board", "Generate {n} Boards", len(boards))
        shown = next(iter(edits), scenes[0].path)
        self.workspace.edits.add_scenes(scenes, edits, text, lambda: show(shown), **self.curve)

    def _orders(self, targets: list[float], folder: str) -> list[Order]:
        return new_orders(self.workspace.folder.paths(), folder, targets, len(self._campaign().stops) + 1)

    def _campaign(self) -> Campaign:
        """A copy of it as it now is."""
        is_stored = self.campaign not in ("", NEW_CAMPAIGN)
        root = self.workspace.as_edited().load_scene(self.campaign).root if is_stored else None
        return root if isinstance(root, Campaign) else Campaign()

    def _extended(self, levels: list[str]) -> Scene:
        if self.campaign == NEW_CAMPAIGN:
            path = free_path(self.workspace.folder, posixpath.join(self.folder, "campaign" + SCENE_SUFFIX))
            return Scene(campaign_through(levels, path, is_upright=self.workspace.project.opens_upright), path)
        scene = scene_of(self._campaign())
        self._stops_added(levels).apply(scene)
        return scene

    def _stops_added(self, levels: list[str]) -> SceneEdit:
        campaign = self._campaign()
        stops = [campaign.add(stop_for(level, self.campaign)) for level in levels]
        changes = lay_out(campaign, is_upright=self.workspace.project.opens_upright)
        for node, key, value in changes:
            node.put(key, value)
        return SceneEdit([(handle_of(node), key, value) for node, key, value in changes if node not in stops], stops)
