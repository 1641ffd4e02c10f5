"""The Replay panel's commands for marking a stretch and cutting it out."""

from PySide6.QtCore import QObject, Signal

from ofrenda_editor.panels.panel import Panel
from ofrenda_editor.panels.replay.clip.marker import StretchMarker
from ofrenda_editor.panels.replay.loader import ReplayLoader
from ofrenda_editor.panels.replay.seek_bar import SeekBar
from ofrenda_editor.panels.replay.writing import replays_folder
from ofrenda_editor.widgets.actions import claim_keys, make_action


class ClipTools(QObject):
    """The commands that mark a stretch of a replay and cut it out.

    Its `actions` go on the panel's bar, and their keys work while the panel has the focus.
    """

    open_wanted = Signal(object)
    """The path of a replay that has been cut out."""

    def __init__(self, panel: Panel, loader: ReplayLoader, bar: SeekBar) -> None:
        super().__init__(panel)
        self._panel = panel
        self._loader = loader
        self._bar = bar
        self.marker = StretchMarker(bar)
        self.actions = [
            make_action("replay.mark_start", panel, self.marker.begin_at_cursor),
            make_action("replay.mark_end", panel, self.marker.end_at_cursor),
            make_action("replay.clip", panel, self._open_dialog),
        ]
        claim_keys(panel, self.actions)
        loader.replaced.connect(self._follow_session)

    def _follow_session(self) -> None:
        """The mark stays while the same replay is played again after an edit."""
        if not self._loader.is_reload:
            self.marker.mark(0, 0)

    def _open_dialog(self) -> None:
        from ofrenda_editor.panels.replay.clip.dialog import ClipDialog  # Pillow would slow the panel's opening

        session, folder = self._loader.session, replays_folder(self._panel.tabs)
        assert session
        dialog = ClipDialog(self._panel.window(), session, folder, self.marker.stretch, self._bar.value())
        dialog.open_wanted.connect(self.open_wanted)
        dialog.open()
