"""Choosing replays and putting them on disk, from the editor. A failure is shown in a dialog."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from ofrenda.diagnostics import OfrendaError
from ofrenda.game.opening import REPLAY_SUFFIX
from ofrenda.i18n import tr
from ofrenda.replay.recording import Recorder
from ofrenda.scene.scene import scene_stem
from ofrenda.scene.storage import read_bytes, write_atomically
from ofrenda.scene.text import with_line_ends_of
from ofrenda_editor.panels.tabs import SceneTabs
from ofrenda_editor.widgets.dialogs import choose_file_to_write, tell_error


def replays_folder(tabs: SceneTabs) -> Path:
    folder = tabs.workspace.folder.root if tabs.workspace else Path.home()
    return folder / "replays" if (folder / "replays").is_dir() else folder


def choose_replay(tabs: SceneTabs) -> Path | None:
    kinds = f"{tr('Replays')} (*{REPLAY_SUFFIX})"
    chosen = QFileDialog.getOpenFileName(tabs, tr("Open a Replay"), str(replays_folder(tabs)), kinds)[0]
    return Path(chosen) if chosen else None


def save_as(tabs: SceneTabs, recorder: Recorder) -> Path | None:
    suggested = replays_folder(tabs) / f"{scene_stem(recorder.run.scene)}-{recorder.ticks}{REPLAY_SUFFIX}"
    data = recorder.to_bytes()
    file = choose_file_to_write(tabs, tr("Save the Replay"), suggested, tr("Replays"), REPLAY_SUFFIX)
    try:
        if file:
            write_atomically(file, data)
    except OfrendaError as error:
        tell_error(tabs, tr("The replay was not saved"), error)
        return None
    return file


def rewrite(tabs: SceneTabs, file: Path, edit: Callable[[bytes], bytes], text: str) -> bool:
    """In the project, as an undo step called `text`. Returns whether the file was written."""
    workspace = tabs.workspace
    try:
        old = read_bytes(file)
        data = edit(old)
        if workspace and file.is_relative_to(workspace.folder.root):
            workspace.edits.rewrite(file.relative_to(workspace.folder.root).as_posix(), data, text)
        else:
            write_atomically(file, with_line_ends_of(old, data))
    except OfrendaError as error:
        tell_error(tabs, tr("The replay was not saved"), error)
        return False
    return True
