"""Expect This Outcome: making a replay expect what happens today."""

from functools import partial

from PySide6.QtCore import QObject

from ofrenda.i18n import tr
from ofrenda.replay.checking import Replay, ReplayResult
from ofrenda.replay.expectations import default_expectations
from ofrenda.replay.updating import loses_a_win, update_steps
from ofrenda_editor.panels.panel import Panel
from ofrenda_editor.panels.replay.loader import ReplayLoader
from ofrenda_editor.panels.replay.writing import rewrite
from ofrenda_editor.widgets.dialogs import ask


class OutcomeUpdater(QObject):
    """Rewrites the replay on show, and asks first if that accepts a lost win or another run."""

    def __init__(self, loader: ReplayLoader, panel: Panel) -> None:
        super().__init__(panel)
        self._loader = loader
        self._panel = panel

    def run(self) -> None:
        loader, session = self._loader, self._loader.session
        if session and session.replay and session.result:
            replay, result = session.replay, session.result
            loader.task.start(loses_a_win(replay, result), partial(self._accept, replay, result), loader.fail)

    def _accept(self, replay: Replay, result: ReplayResult, is_win_lost: bool) -> None:
        if is_win_lost:
            text = tr("It no longer wins what it used to. From now on it would expect what happens today.")
        else:
            text = tr("It no longer plays as it was recorded. From now on it would expect what happens today.")
        if (is_win_lost or result.divergence) and ask(
            self._panel, tr("Accept the new behaviour?"), text, [tr("Accept"), tr("Cancel")], default=1
        ):
            self._loader.resume()
            return
        steps = update_steps(replay, result, default_expectations(result.final_run))
        self._loader.task.start(steps, partial(self._rewrite, replay), self._loader.fail)

    def _rewrite(self, replay: Replay, data: bytes) -> None:
        rewrite(self._panel.tabs, replay.path, lambda old: data, tr("Expect This Outcome"))
        self._loader.reload()
