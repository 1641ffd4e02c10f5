"""The Explore tab: the bot plays the game in a worker process, and each thing that it finds opens its replay."""

import shutil
import tempfile
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QListWidgetItem, QProgressBar, QVBoxLayout, QWidget

from ofrenda.diagnostics import OfrendaError, printable
from ofrenda.faults import describe_fault
from ofrenda.game.opening import OpenedPath
from ofrenda.i18n import tr, trn
from ofrenda.process_pool import ProcessPool
from ofrenda.rules.level import TICKS_PER_SECOND
from ofrenda.scene.scene import scene_stem
from ofrenda.scene.storage import write_atomically
from ofrenda_editor.analysis.explore.findings import Finding
from ofrenda_editor.analysis.explore.job import MONKEY_SECONDS, Exploration
from ofrenda_editor.analysis.explore.replays import WHOLE_GAME, finding_files, recording
from ofrenda_editor.background import BackgroundTask, Pause, TaskSteps
from ofrenda_editor.panels.replay.difference_list import WrappingList
from ofrenda_editor.panels.tabs import SceneTabs
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.actions import make_action
from ofrenda_editor.widgets.plain import label, labelled_button, toolbar

_LEAD_IN = 4 * TICKS_PER_SECOND
"""The replay of a fault opens this long before its end."""
_PROGRESS_FILE = "progress.txt"
"""In the folder of the replays. The worker keeps in it how far it has come, in per cent, and what it is doing."""


class _Row(NamedTuple):
    """A finding, as the list shows it."""

    file: Path
    ticks: int
    text: str
    is_good: bool
    is_fault: bool


class ExploreTab(QWidget):
    """Starts and stops the bot, and lists its findings. Their replays last until the project is closed."""

    chosen = Signal(object, int)
    """A replay's path, and the tick from which it is worth watching."""
    started = Signal()

    def __init__(self, tabs: SceneTabs) -> None:
        super().__init__()
        self._tabs = tabs
        self._task = BackgroundTask(self)
        self._pool: ProcessPool | None = None
        self._rows: list[_Row] = []
        self._folders: list[Path] = []
        self.run = make_action("replay.explore", self, self._start)
        self.cancel = make_action("replay.explore_stop", self, self._cancel)
        self.monkey = make_action("replay.explore_monkey", self, lambda: None, checked=False)
        self.locks = make_action("replay.explore_locks", self, lambda: None, checked=False)
        self.bar, self.status = QProgressBar(textVisible=False, maximum=100), label(style="muted", wrap=True)
        self.status.setMargin(6)
        self.findings = WrappingList()
        self.findings.itemClicked.connect(self._choose)
        self.findings.itemActivated.connect(self._choose)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        for part in (
            toolbar(labelled_button(self.run), self.monkey, self.locks, self.cancel),
            self.bar,
            self.status,
            self.findings,
        ):
            column.addWidget(part)
        tabs.workspace_changed.connect(self.forget)
        self.forget()

    @property
    def is_busy(self) -> bool:
        return self._task.is_busy

    def forget(self) -> None:
        self._stop(tr("A bot plays the game from its start, and lists what it finds."))
        self.findings.clear()
        while self._folders:
            shutil.rmtree(self._folders.pop(), ignore_errors=True)

    def _cancel(self) -> None:
        self._stop(tr("Exploring was stopped."))

    def _stop(self, words: str) -> None:
        self._task.stop()
        if self._pool:
            self._pool.shutdown()
            self._pool = None
        self._show(words)

    def _show(self, words: str) -> None:
        self.status.setText(printable(words))
        self.bar.setVisible(self.is_busy)
        self.cancel.setEnabled(self.is_busy)
        self.run.setEnabled(self._tabs.workspace is not None and not self.is_busy)

    def _start(self) -> None:
        assert self._tabs.workspace
        self.findings.clear()
        self._folders.append(folder := Path(tempfile.mkdtemp(prefix="ofrenda-explore-")))
        self._pool = ProcessPool(1)
        target = OpenedPath(self._tabs.workspace.as_edited(), None)
        monkey_seconds = MONKEY_SECONDS if self.monkey.isChecked() else 0
        future = self._pool.submit(_explore, target, monkey_seconds, self.locks.isChecked(), folder)
        self._task.start(self._follow(future, folder / _PROGRESS_FILE))
        self.bar.setValue(0)
        self._show(tr("Playing the game"))
        self.started.emit()

    def _follow(self, future: Future[list[_Row]], progress: Path) -> TaskSteps[None]:
        while not future.done():
            with suppress(OSError, ValueError):  # it is not there yet, or is being written
                percent, words, _ = progress.read_text(encoding="utf-8").split("\n")
                self.bar.setValue(int(percent))
                self._show(words)
            yield Pause.TO_POLL
        if error := future.exception():
            cause = str(error.problems[0]) if isinstance(error, OfrendaError) else describe_fault(error)
            self._stop(tr("The game cannot be explored: {cause}", cause=cause))
        else:
            self._list(future.result())

    def _list(self, rows: list[_Row]) -> None:
        self._rows = rows
        for row in rows:
            icon = theme.icon("check-circle", theme.GOOD) if row.is_good else theme.severity_icon(row.is_fault)
            QListWidgetItem(icon, printable(row.text), self.findings)
        count = len(rows)
        self._stop(
            trn("{n} finding. Click it to watch its replay.", "{n} findings. Click one to watch its replay.", count)
        )

    def _choose(self, item: QListWidgetItem) -> None:
        row = self._rows[self.findings.row(item)]
        self.chosen.emit(row.file, 0 if row.is_good else max(row.ticks - _LEAD_IN, 0))


def _explore(target: OpenedPath, monkey_seconds: int, tries_locks: bool, folder: Path) -> list[_Row]:
    """It runs in the worker."""

    def tell(words: str, share: float) -> None:
        with suppress(OSError):
            (folder / _PROGRESS_FILE).write_text(f"{round(100 * share)}\n{printable(words)}\n", encoding="utf-8")

    exploration = Exploration(target.project, target.first_scene(), monkey_seconds=monkey_seconds)
    findings = exploration.findings(tell)
    tell(tr("Writing the replays"), 0)
    rows = list(_saved(exploration, findings, folder, WHOLE_GAME))
    paths = target.project.level_paths() if tries_locks else ()
    for index, path in enumerate(paths):
        tell(tr("Trying the locks"), index / len(paths))
        trial = Exploration(target.project, path)
        rows += _saved(trial, trial.lock_findings(), folder / str(index), scene_stem(path))
    return rows


def _saved(exploration: Exploration, findings: list[Finding], folder: Path, name: str) -> Iterator[_Row]:
    for finding, file in zip(findings, finding_files(findings, folder, name), strict=True):
        write_atomically(file, recording(exploration, finding))
        text = f"{finding.title}: {finding.message}"
        yield _Row(file, finding.ticks, text, finding.kind in ("win", "locks"), finding.is_fault)
