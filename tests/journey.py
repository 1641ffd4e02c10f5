"""A designer's first level, from painting to winning it, through real X11 input. `test_journey` runs this."""

import subprocess
import sys
import time
from pathlib import Path

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMessageBox, QScrollArea

from ofrenda.game.opening import open_path
from ofrenda.kinds.board.view.pieces import centre
from ofrenda.kinds.bubbles.view.pieces import to_scene
from ofrenda.platforms.qt.application import application
from ofrenda_editor.extensions import load_editor_plugins
from ofrenda_editor.widgets.form import Chooser
from ofrenda_editor.widgets.theme import apply_theme
from tests.editor.driver import Editor
from tests.player.support import GameWindow
from tests.view.support import pixel_of


def wait(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "timed out"
        QTest.qWait(20)
    return result


def xdotool(*arguments):
    subprocess.run(["xdotool", *map(str, arguments)], check=True)
    QTest.qWait(80)


def focus():
    """There is no window manager to do this."""
    window = QApplication.activeModalWidget() or next(w for w in QApplication.topLevelWidgets() if w.isVisible())
    assert QTest.qWaitForWindowExposed(window)
    window.activateWindow()
    wait(window.isActiveWindow)


def key(name):
    focus()
    xdotool("key", name)


def type_text(text):
    focus()
    xdotool("type", text)


def point(widget, at=None):
    """The pointer follows a widget that is still being laid out."""
    reached = None
    while (there := widget.mapToGlobal(widget.rect().center() if at is None else at)) != reached:
        xdotool("mousemove", there.x(), there.y())
        reached = there


def scroll_to(widget):
    ancestor = widget
    while ancestor := ancestor.parentWidget():
        if isinstance(ancestor, QScrollArea):
            ancestor.ensureWidgetVisible(widget)


def click(widget, at=None):
    scroll_to(widget)
    point(widget, at)
    xdotool("click", 1)


def drag(widget, *path):
    point(widget, path[0])
    xdotool("mousedown", 1)
    for at in path[1:]:
        point(widget, at)
    xdotool("mouseup", 1)


def pick(combo, text):
    click(combo)
    wait(combo.view().isVisible)
    QTest.qWait(QApplication.doubleClickInterval() + 50)  # a list ignores a click that comes sooner
    click(combo.view().viewport(), combo.view().visualRect(combo.model().index(combo.findText(text), 0)).center())


def fill_in(widget, text):
    click(widget)
    key("ctrl+a")
    type_text(text)
    key("Return")


def new_scene(editor, name, row):
    key("ctrl+n")
    type_text(name)
    chooser = editor.dialog.findChild(Chooser)
    click(chooser.viewport(), chooser.visualItemRect(chooser.item(row)).center())
    key("Return")
    wait(lambda: editor.page and editor.root.name == name)


def stroke(editor, *cells):
    drag(editor.page.view.viewport(), *map(editor.pixel, cells))


def design_a_board(editor):
    new_scene(editor, "first", 0)
    click(editor.swatch("o"))
    stroke(editor, (2, 2), (2, 4), (4, 4))
    (found,) = editor.level_editor.preview.matches
    assert (found.name, found.ghost_name, found.match.at) == ("L shape", "Veladora Explosiva", (2, 4))

    key("t")
    trial = editor.level_editor.trial
    wait(lambda: trial.time > 0 and not trial.is_playing)
    bomb = next(
        (x, y) for y, row in enumerate(trial.level.state()["grid"]) for x, cell in enumerate(row) if cell == "o*"
    )
    point(editor.page.view.viewport(), editor.pixel(bomb))
    assert editor.level_editor.reach().caption.startswith("Veladora Explosiva hits")
    xdotool("click", 1)
    wait(lambda: not trial.is_playing)
    assert trial.level.state()["score"] >= 90
    key("Escape")

    # Leave the L one swap short, and ask for less than it is worth.
    click(editor.swatch("b"))
    stroke(editor, (2, 4))
    click(editor.swatch("o"))
    stroke(editor, (1, 4))
    click(editor.tree.viewport(), editor.tree.visualItemRect(editor.tree.items_by_node[editor.node("Goal")]).center())
    fill_in(editor.fields["score"].boxes[0], "50")
    key("ctrl+s")
    assert (editor.node("Goal").score, editor.document.is_modified) == (50, False)


def design_a_world(editor):
    new_scene(editor, "town", 2)
    click(editor.swatch("EnemySpawn:calaca"))
    stroke(editor, (15, 5))
    click(editor.swatch("Chest"))
    stroke(editor, (6, 7))
    pick(editor.fields["key"].box, "Silver Key")
    pick(editor.fields["contents"].adder.box, "Gold Key")

    # A real drag in the tree puts the chest under the spawn.
    chest, spawn = (
        editor.tree.visualItemRect(editor.tree.items_by_node[editor.node(n)]).center() for n in ("Chest", "Calaca")
    )
    moves = [chest - QPoint(15, 0), chest - QPoint(30, 4), spawn - QPoint(4, 0), spawn]
    places = [editor.tree.viewport().mapToGlobal(at) for at in (chest, *moves)]
    steps = [word for at in places for word in ("mousemove", at.x(), at.y(), "sleep", 0.15)]
    with subprocess.Popen(["xdotool", *map(str, [*steps[:5], "mousedown", 1, *steps[5:], "mouseup", 1])]) as hand:
        wait(lambda: hand.poll() is not None and editor.outline()[-2:] == ["  Calaca", "    Chest"])
    assert editor.tree.items_by_node[editor.node("Calaca")].childCount() == 1
    key("ctrl+s")

    key("F6")
    wait(lambda: subprocess.run(["xdotool", "search", "--name", "^town [^ ]+ Journey$"], capture_output=True).stdout)
    editor.window.raise_()
    key("F8")
    assert editor.window.games.runner.process is None


def design_a_field(editor):
    """One red bubble with a golden gem hangs from two more, and three gems win."""
    new_scene(editor, "pool", 1)
    for brush, tool, cells in (("_", "r", [(0, 0), (10, 6)]), ("r", "d", [(4, 0), (5, 0)]), ("r3", "d", [(4, 1)])):
        click(editor.swatch(brush))
        key(tool)
        stroke(editor, *cells)
    fill_in(editor.fields["first_gem"].boxes[0], "900")
    pick(editor.fields["arena"].box, "Space")
    fill_in(editor.fields["gems_to_win"].boxes[0], "3")
    key("ctrl+s")


class RealEditor(Editor):
    """The editor's driver, answering dialogs through X11."""

    def _answer(self):
        """Modal dialogs run their own loop, so they are answered from here, with real keys too."""
        dialog = QApplication.activeModalWidget()
        if isinstance(dialog, QFileDialog) and self.answers:
            dialog.findChild(QLineEdit, "fileNameEdit").selectAll()
            type_text(self.answers.pop())
            key("Return")
        elif isinstance(dialog, QMessageBox):
            self.asked.append(dialog.text())
            key("Escape")


def win(game):
    target = open_path(game)
    chest = target.project.load_scene("town.scene.toml").root.children[-1].children[0]
    assert (chest.origin, chest.key, chest.contents) == ((208, 240), "llave_plata", ("llave_oro",))
    player = GameWindow(target.project, target.first_scene())
    player.show()
    focus()
    drag(player, *(pixel_of(player, centre(cell)) for cell in ((1, 4), (2, 4))))
    print(wait(lambda: player.menu, 90).heading)
    key("Return")
    assert [goal.title for goal in player.menu.goals] == ["Gems"]  # the next level's card
    key("Return")
    assert (player.windowTitle(), player.game.level.field.tokens()[1][4]) == ("pool – Journey", "r3")
    click(player, pixel_of(player, to_scene(player.game.level.field.centre((4, 1)))))
    print(wait(lambda: player.menu).text)


def main(folder):
    load_editor_plugins()
    apply_theme(application())
    editor = RealEditor()
    editor.window.projects.welcome()
    focus()
    click(editor.dialog.templates["blank"])
    type_text("Journey")
    key("Return")
    design_a_board(editor)
    design_a_field(editor)
    design_a_world(editor)
    key("ctrl+e")
    focus()
    click(editor.dialog.form.fields["output"].box)
    type_text(str(folder / "journey.ofrenda"))
    click(editor.dialog.confirm)
    wait(editor.dialog.play.isVisible)
    key("Escape")
    key("ctrl+q")
    assert not editor.window.isVisible()
    win(folder / "journey.ofrenda")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
