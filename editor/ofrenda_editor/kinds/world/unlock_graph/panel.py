"""The Progression panel: the graph, what the search found, and what it assumed."""

from functools import partial

from PySide6.QtWidgets import QHBoxLayout, QStackedLayout, QWidget

from ofrenda.i18n import tr
from ofrenda_editor.document.workspace import Workspace
from ofrenda_editor.kinds.world.live_proof import LiveProof
from ofrenda_editor.kinds.world.proof.findings import Findings
from ofrenda_editor.kinds.world.unlock_graph.view import UnlockView
from ofrenda_editor.panels.panel import Panel
from ofrenda_editor.panels.tabs import SceneTabs
from ofrenda_editor.viewport.pan_zoom import ZOOM_STEP
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.plain import centred, icon_button, label, panel


class ProgressionPanel(Panel):
    """The panel that shows what unlocks what in the open project."""

    def __init__(self, tabs: SceneTabs) -> None:
        super().__init__(tabs)
        self._live: LiveProof | None = None
        self.view = UnlockView(self)
        self.view.chosen.connect(tabs.open_scene)
        self.summary = label(wrap=True)
        self.assumptions = label(style="muted", wrap=True)
        hint = label(tr("This shows what unlocks what, once the main scene is a world or leads to one."), "muted")
        self._pages = QStackedLayout(self)
        self._pages.addWidget(centred(hint))
        self._pages.addWidget(self._graph_page())
        tabs.workspace_changed.connect(self._follow)
        self._follow(tabs.workspace)

    def _graph_page(self) -> QWidget:
        bar = QWidget()
        row = QHBoxLayout(bar)
        row.setContentsMargins(8, 0, 4, 0)
        row.addWidget(self.summary, 1)
        for icon, tip, run in (
            ("magnify-minus-outline", tr("Zoom Out"), partial(self.view.zoom_by, 1 / ZOOM_STEP)),
            ("magnify-plus-outline", tr("Zoom In"), partial(self.view.zoom_by, ZOOM_STEP)),
            ("fit-to-screen-outline", tr("Show the whole graph"), self.view.fit),
            ("arrow-expand-vertical", tr("Enlarge the panel, or put it back"), self.enlarge),
        ):
            row.addWidget(icon_button(icon, tip, run))
        self.assumptions.setContentsMargins(8, 4, 8, 4)
        return panel(bar, self.view, self.assumptions)

    def _follow(self, workspace: Workspace | None) -> None:
        self._live = LiveProof.of(workspace) if workspace else None
        self._show(Findings())
        if self._live:
            self._live.examined.connect(self._renew)
            self._renew()

    def _renew(self) -> None:
        if self._live:
            self._show(self._live.findings)

    def _show(self, findings: Findings) -> None:
        self._pages.setCurrentIndex(bool(findings.unlocks.cards))
        self.summary.setText(findings.summary)
        self.summary.setStyleSheet(f"color: {theme.GOOD if findings.is_good else theme.WARNING}")
        self.assumptions.setText(tr("Assumed: {assumption}", assumption=" ".join(findings.assumptions)))
        self.assumptions.setVisible(bool(findings.assumptions))
        if findings.unlocks != self.view.unlocks:
            self.view.show_unlocks(findings.unlocks)
