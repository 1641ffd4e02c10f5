"""Ordering a campaign's levels by their measured win rates, so that they follow the project's target curve."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QProgressBar, QProgressDialog

from ofrenda.i18n import N_, tr, trn
from ofrenda.kinds.campaign.nodes import LevelStop
from ofrenda.scene.node import Change, Node
from ofrenda_editor.analysis.playtest.pacing import RatedLevel, along_curve
from ofrenda_editor.background import BackgroundTask, Pause, TaskSteps
from ofrenda_editor.document import edits
from ofrenda_editor.document.commands import Placement, PlaceNodes
from ofrenda_editor.document.document import Document
from ofrenda_editor.document.workspace import Workspace
from ofrenda_editor.panels.panel import PanelDock
from ofrenda_editor.panels.playtest.overview import LevelEntry, ProjectOverview
from ofrenda_editor.panels.playtest.panel import PlaytestPanel
from ofrenda_editor.viewport.page import ScenePage

_KEYS_OF_THE_PLACE = ("position", "stars_needed")
_TOO_FEW = N_("The campaign needs two boards or bubble fields to put in order.")


def order_by_difficulty(page: ScenePage, workspace: Workspace) -> None:
    if len(page.document.root.find_all(LevelStop)) < 2:
        raise edits.Refused(tr(_TOO_FEW))
    dock = page.window().findChild(PanelDock, "playtest")
    assert dock
    panel = dock.bring_up()
    assert isinstance(panel, PlaytestPanel)
    panel.playtests.show_curve()
    _Measuring(page, panel.playtests.overview).open()


class _Measuring(QProgressDialog):
    """Waits until the Playtest panel has played the campaign's levels, and then orders them."""

    def __init__(self, page: ScenePage, overview: ProjectOverview) -> None:
        super().__init__(tr("Bots are playing the levels…"), tr("Cancel"), 0, 0, page, autoClose=False, autoReset=False)
        self.setWindowTitle(tr("Order by Difficulty"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setBar(QProgressBar(self, textVisible=False, maximum=0))
        self.setMinimumWidth(360)
        self._page, self._overview = page, overview
        task = BackgroundTask(self)
        task.start(self._wait(), self._order)
        overview.watch(self, True)
        self.canceled.connect(self.reject)
        self.finished.connect(task.stop)
        self.finished.connect(lambda: overview.watch(self, False))

    def _wait(self) -> TaskSteps[list[LevelEntry]]:
        paths = {stop.path for stop in self._page.document.root.find_all(LevelStop)}
        while True:
            yield Pause.TO_POLL
            entries = [entry for entry in self._overview.entries if entry.path in paths]
            done = sum(bool(entry.test.is_done if entry.test else entry.error) for entry in entries)
            if done == len(entries) and not self._overview.is_reading:
                return entries
            self.setMaximum(len(entries))
            self.setValue(done)

    def _order(self, entries: list[LevelEntry]) -> None:
        self.accept()
        rated = [entry for entry in entries if not entry.problem]
        levels = {each.path: RatedLevel(each.estimate.rate, each.curve_target, each.mechanics) for each in rated}
        if len(levels) < 2:
            self._page.say(tr(_TOO_FEW))
            return
        moved = reorder(self._page.document, levels)
        outcome = trn("Moved {n} stop.", "Moved {n} stops.", moved) if moved else tr("The levels are in order.")
        self._page.say(outcome + " " + tr("Those that introduce a mechanic keep their places."))


def reorder(document: Document, levels: Mapping[str, RatedLevel]) -> int:
    """Puts the stops `along_curve`, and returns how many moved. `levels` are by their paths.

    A stop keeps its id, and so its progress in saved games. One without a rate stays.
    """
    stops = [stop for stop in document.root.find_all(LevelStop) if stop.path in levels]
    fixed = {place for place, stop in enumerate(stops) if not _can_move(stop)}
    order = along_curve([levels[stop.path or ""] for stop in stops], fixed)
    successors: dict[Node, Node] = {stops[place]: stops[old] for place, old in enumerate(order) if place != old}
    if successors:
        changes = [Change(new, key, getattr(old, key)) for old, new in successors.items() for key in _KEYS_OF_THE_PLACE]
        with edits.undo_macro(document, tr("Order by Difficulty")):
            edits.change(document, changes, "")
            document.history.push(PlaceNodes(document, _placements(successors), ""))
        document.select([document.scene.top])
    return len(successors)


def _can_move(stop: LevelStop) -> bool:
    """Not if a prefab put it there, or if it would take other stops along."""
    return not stop.is_inner and len(stop.find_all(LevelStop)) == 1


def _placements(successors: Mapping[Node, Node]) -> Sequence[Placement]:
    """Each parent's children go last in turn, with the successors in place of those that leave."""
    parents = dict.fromkeys(node.parent for node in successors if node.parent)
    return [
        Placement(successors.get(child, child), parent)
        for parent in parents
        for child in parent.children
        if not child.is_inner
    ]
