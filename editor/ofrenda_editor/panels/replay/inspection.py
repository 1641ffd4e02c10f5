"""Lending the Inspector to a replay."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from ofrenda.i18n import tr
from ofrenda.platforms.qt.application import application
from ofrenda_editor.panels.replay.playback_view import PlaybackView
from ofrenda_editor.panels.replay.timeline_entries import words_for
from ofrenda_editor.panels.tabs import SceneTabs
from ofrenda_editor.widgets.state_tree import LiveState, StateTree


class Inspection(QObject):
    """Shows a replay's current state in the Inspector, while the focus is in `page` or in that state's tree."""

    def __init__(self, tabs: SceneTabs, playback_view: PlaybackView, page: QWidget) -> None:
        super().__init__(page)
        self._tabs = tabs
        self._playback_view = playback_view
        self._page = page
        self._is_on = False
        playback_view.moved.connect(self.refresh)
        application().focusChanged.connect(self._focus_moved)

    def refresh(self) -> None:
        view = self._playback_view
        if self._is_on and view.screens:
            run = view.now.run
            title = f"{run.node.display_title} · {tr('tick {tick}', tick=view.ticks)}"
            self._tabs.live_state.emit(title, LiveState(run.level.full_state(), words_for(run, run.scene)))
        elif self._is_on:
            self._tabs.live_state.emit("", None)

    def _focus_moved(self, old: QWidget | None, new: QWidget | None) -> None:
        if new is None or isinstance(new, StateTree) or self._page.isAncestorOf(new) == self._is_on:
            return
        self._is_on = not self._is_on
        if self._is_on:
            self.refresh()
        else:
            self._tabs.live_state.emit("", None)
