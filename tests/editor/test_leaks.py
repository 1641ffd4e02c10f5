import gc

from PIL import Image
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication


def live_widgets():
    QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()
    return len(QApplication.allWidgets())


def test_showing_a_tileset_again_leaves_no_widgets_behind(world, folder):
    Image.new("RGB", (64, 32), "red").save(folder / "a.png")
    (file := folder / "a.tileset.toml").write_text('format = 1\nimage = "a.png"\nsize = [2, 1]\n')
    world.window.tabs.workspace.refresh()
    world.window.docks.open_in_panel(file)
    before = live_widgets()
    for _ in range(3):
        world.window.docks.open_in_panel(file)
    assert live_widgets() <= before
