"""The Playtest panel."""

from PySide6.QtWidgets import QVBoxLayout

from ofrenda.i18n import tr
from ofrenda_editor.analysis.playtest.job import PlaytestJob
from ofrenda_editor.panels.panel import Panel
from ofrenda_editor.panels.playtest.tabs import PlaytestTabs
from ofrenda_editor.panels.replay.panel import ReplayPanel
from ofrenda_editor.panels.tabs import SceneTabs


class PlaytestPanel(Panel):
    """The Playtest panel, which also sends a chosen run to the Replay panel."""

    works_while_covered = True

    def __init__(self, tabs: SceneTabs) -> None:
        super().__init__(tabs)
        self.playtests = PlaytestTabs(tabs)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.playtests)
        self.playtests.level.estimated.connect(self._show_in_tab)
        self.playtests.level.run_chosen.connect(self._watch)

    def _show_in_tab(self, rate: str) -> None:
        """The figure stays in sight while another panel is in front."""
        title = tr(self.dock.kind.title)
        self.dock.setWindowTitle(f"{title} ({rate})" if rate else title)

    def _watch(self, job: PlaytestJob, number: int) -> None:
        replays, run = self.bring_up("replay"), job.run(number)
        assert isinstance(replays, ReplayPanel)
        assert self.tabs.workspace
        title = tr("{bot}, run {number}", bot=tr(job.simulator.bots[job.options.bot].title), number=number + 1)
        replays.show_run(self.tabs.workspace.as_edited(), job.path, run.seed, job.simulator.inputs(run), title)

    def shut_down(self) -> None:
        self.playtests.shut_down()
