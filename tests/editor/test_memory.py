"""What the window lets go of, so that a long day's work takes no more memory than a short one."""

import gc
import weakref

from PySide6.QtCore import QEvent
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication

from ofrenda.scene.tables import TABLES


def collect():
    QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()


def test_changing_tab_leaves_no_action_behind(board, folder):
    def actions_after_a_round():
        for name in ("world", "board"):
            board.window.open(folder / f"{name}.scene.toml")
        collect()
        return len(board.window.findChildren(QAction))

    assert actions_after_a_round() == actions_after_a_round()


def test_a_closed_project_is_freed_though_its_rows_were_previewed(board, tmp_path, qtbot):
    data = board.window.docks.panels["data"].bring_up()
    for name in TABLES:
        data.chooser.setCurrentIndex(data.chooser.findData(name))
    closed = weakref.ref(board.document.project)
    (other := tmp_path / "other").mkdir()
    (other / "project.toml").write_text("format = 1\n")
    board.window.open(other)
    qtbot.waitUntil(lambda: collect() or closed() is None)
