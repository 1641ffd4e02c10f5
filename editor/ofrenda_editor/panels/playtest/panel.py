"""The panel as the window knows it. Until it is first shown, no chart is imported and no worker is started."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QVBoxLayout

from ofrenda.i18n import N_, tr
from ofrenda_editor.docks.tabs import SceneTabs
from ofrenda_editor.panels.panel import Panel, PanelDock, register_panel
from ofrenda_editor.panels.replay.panel import ReplayPanel

if TYPE_CHECKING:
    from ofrenda_editor.analysis.playtest.job import Job


@register_panel
class PlaytestPanel(Panel):
    name = "playtest"
    title = N_("Playtest")
    icon = "robot-outline"
    room = 310

    def __init__(self, tabs: SceneTabs) -> None:
        from ofrenda_editor.panels.playtest.desk import Desk

        super().__init__(tabs)
        self.desk = Desk(tabs)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.desk)
        self.desk.level.estimated.connect(self._show_in_tab)
        self.desk.level.run_chosen.connect(self._watch)

    def _show_in_tab(self, rate: str) -> None:
        """The figure stays in sight while the Palette is in front."""
        holder = self.parentWidget()
        if holder and isinstance(dock := holder.parentWidget(), PanelDock):
            dock.setWindowTitle(f"{tr(self.title)} ({rate})" if rate else tr(self.title))

    def _watch(self, job: "Job", number: int) -> None:
        replays, run = self.bring_up(ReplayPanel.name), job.run(number)
        assert isinstance(replays, ReplayPanel)
        assert self.tabs.workspace
        title = tr("{bot}, run {number}", bot=tr(job.rig.bots[job.terms.bot].title), number=number + 1)
        replays.show_run(self.tabs.workspace.as_edited(), job.path, run.seed, job.rig.inputs(run), title)

    def shut_down(self) -> None:
        self.desk.shut_down()
