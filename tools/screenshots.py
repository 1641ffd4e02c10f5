"""Takes the manual's pictures again, by doing what it says: `python -m tools.screenshots`."""

from pathlib import Path

from PIL import Image, ImageQt
from PySide6.QtGui import QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from ofrenda.game.opening import load_level, open_path
from ofrenda.kinds.board.nodes.blocker_layers import UnderlayLayer
from ofrenda.platforms.qt.application import application
from ofrenda.platforms.qt.render import svg_to_png
from ofrenda.theme.library import builtin_svg
from ofrenda_editor.exchange.new_project import create_project
from ofrenda_editor.exchange.scene_formats import export_scene
from ofrenda_editor.exchange.templates import SAMPLE
from ofrenda_editor.extensions import load_editor_plugins
from ofrenda_editor.kinds.board.brushes import mark_value
from ofrenda_editor.widgets.theme import apply_theme
from tests.editor import test_first_dungeon
from tests.editor.driver import LEFT, RIGHT, Editor
from tests.editor.support import choose_file
from tests.player.support import GameWindow
from tests.support import ROOT, board_text, node_text
from tests.versions.support import Clone, edited, load, paint
from tests.world.dungeons import dungeons
from tests.xserver import rerun_in_xvfb

TREE = 19
CANDLES = """
# . . . . . . . #
. . . . . . . . .
. . r . . . o* . .
. . r . . . . . .
. . r r r . . . .
. . . . . . . @ .
. . . g- b| . . . .
. . . . . . . . .
# . . . . . . . #
"""


def save(window, name, over=None):
    QTest.qWait(500)
    picture = window.grab()
    if over:
        with QPainter(picture) as painter:
            painter.drawPixmap(window.rect().center() - over.rect().center(), over.grab())
    image = ImageQt.fromqpixmap(picture).convert("RGB")
    image.quantize(method=Image.Quantize.FASTOCTREE, kmeans=2).save(ROOT / f"docs/images/{name}.png", optimize=True)


def start(folder, **how):
    create_project(folder := Path.home() / folder, **how)
    editor = Editor()
    editor.window.resize(1366, 800)
    editor.run("layout.reset")  # or it would have the panel that the last one left open
    editor.window.projects.open(folder)
    return editor, folder


def first_level():
    editor, folder = start("My Game")
    editor.keys("Ctrl+N")
    editor.dialog.findChild(QLineEdit).setText("first")
    save(editor.window, "first-new", editor.dialog)
    editor.confirm()
    editor.keys("H")
    editor.brush("#")
    editor.drag((0, 0))
    editor.drag((0, 8))
    editor.brush(mark_value(UnderlayLayer, "1"))
    editor.keys("R")
    editor.drag((2, 5), (4, 7))
    editor.brush("r")
    editor.keys("H", "D")
    editor.drag((2, 2), (5, 2))
    editor.hover((-9, -9))
    save(editor.window, "first-paint")
    editor.keys("Ctrl+Z")
    strip = editor.page.goal_strip
    strip.offers["Underlay"].button.click()
    strip.goals[editor.node("Goal")].remover.click()
    level = editor.window.docks.panels["playtest"].bring_up().playtests.level
    while not (level.test and level.test.is_done):
        QTest.qWait(200)
    save(editor.window, "first-playtest")
    editor.keys("Ctrl+S")
    editor.finish()
    player = GameWindow(open_path(folder).project, "first.scene.toml", seed=3)
    player.show()
    QTest.qWait(1500)
    save(player, "first-play")
    player.close()


def first_dungeon():
    editor, _ = start("My Dungeon")
    test_first_dungeon.build_rooms(editor)
    test_first_dungeon.lock_the_way_out(editor)
    while "Silver Key" not in "".join(editor.problems()):
        QTest.qWait(200)
    save(editor.window, "first-dungeon")
    editor.finish()


def tiles():
    editor, folder = start("Crypt")
    editor.keys("Ctrl+N")
    editor.dialog.findChild(QLineEdit).setText("crypt")
    editor.confirm("World")
    for terrain, strokes in {
        "wall": [[(1, 1), (22, 1), (22, 14), (1, 14), (1, 1)], [(12, 1), (12, 6)], [(12, 8), (12, 14)]],
        "path": [[(4, 7), (17, 7), (17, 4)], [(7, 7), (7, 4)]],
        "water": [[(4, 10), (9, 10), (9, 11), (5, 11), (5, 12), (8, 12)], [(16, 10), (19, 10), (19, 11), (17, 11)]],
    }.items():
        editor.brush((1, terrain))
        for stroke in strokes:
            editor.drag(*stroke)
    (folder / "walls.png").write_bytes(svg_to_png(builtin_svg("tiles/terrenos"), 512, 288))
    choose_file(editor, "walls.png")
    editor.run("file.make_tileset")
    marks = (ROOT / "runtime/ofrenda/kinds/world/data/terrenos.tileset.toml").read_text("utf-8")
    (folder / "walls.tileset.toml").write_text(marks.replace("builtin:terrenos", "walls.png"), "utf-8")
    editor.window.tabs.workspace.refresh()
    editor.window.docks.panels["tileset"].content.modes.setCurrentIndex(1)
    editor.hover((-9, -9))
    save(editor.window, "tileset")
    editor.finish()


def shapes():
    editor, folder = start("Grove")
    (folder / "grove.png").write_bytes(svg_to_png(builtin_svg("tiles/pueblo"), 512, 256))
    marks = f"[tiles.{TREE}]\ncollision = [[22, 44, 20, 16]]\n"
    (folder / "grove.tileset.toml").write_text(
        f'format = 1\nimage = "grove.png"\nsize = [8, 4]\ntile_size = 64\n{marks}'
    )
    editor.window.tabs.workspace.refresh()
    editor.keys("Ctrl+N")
    editor.dialog.findChild(QLineEdit).setText("grove")
    editor.confirm("World")
    editor.run("world.walls")
    panel = editor.window.docks.panels["tileset"].bring_up()
    editor.select("Ground")
    editor.brush(1)
    editor.run("tool.fill")
    editor.drag((5, 5))
    editor.select("Walls")
    editor.run("tool.pencil")
    editor.brush(TREE)
    for cell in ((2, 6), (4, 6), (5, 8), (7, 5), (8, 7), (9, 7), (6, 6), (3, 9), (8, 9)):
        editor.drag(cell)
    editor.page.view.frame(editor.level_editor.lattice.span(1, 5, 11, 10))
    panel.modes.setCurrentIndex(3)
    QTest.mouseClick(panel.canvas, LEFT, pos=panel.canvas.area(TREE).center().toPoint())
    editor.hover((-9, -9))
    save(editor.window, "shapes")
    editor.finish()


def autotiling():
    editor, _ = start("Graveyard")
    editor.keys("Ctrl+N")
    editor.dialog.findChild(QLineEdit).setText("graveyard")
    editor.confirm("World")
    panel = editor.window.docks.panels["autotile"].bring_up()
    editor.run("autotile.use")
    editor.run("autotile.copy")
    for value, *corners in (
        *((4, (0, 0), (23, 15)), (1, (1, 1), (9, 6)), (5, (2, 2), (8, 5)), (5, (5, 6), (5, 6)), (6, (19, 0), (23, 4))),
        *((3, (5, 7), (5, 12)), (3, (5, 12), (12, 12)), (2, (13, 10), (19, 14)), (2, (17, 8), (21, 12))),
        *((7, (12, 2), (16, 2)), (7, (12, 5), (16, 5))),
    ):
        editor.brush(value)
        editor.keys("R")
        editor.drag(*corners)
    panel.tree.setCurrentItem(panel.tree.items_by_place["rules", 0])
    editor.hover((-9, -9))
    save(editor.window, "autotiling")
    editor.finish()


def sample():
    editor, folder = start("sample", template=SAMPLE, renames=False)
    project, world = open_path(folder).project, editor.document.path
    editor.keys("S")
    editor.document.select([next(node for node in editor.root.walk() if node.links)])
    editor.keys("Shift+F")
    editor.page.view.zoom_by(0.55)
    save(editor.window, "world")

    (folder / "candles.scene.toml").write_text(board_text(CANDLES, node_text("goal", "ScoreGoal")))
    editor.window.tabs.open_scene("candles.scene.toml")
    editor.hover((-9, -9))
    save(editor.window, "editor")
    editor.drag((2, 4), button=RIGHT)
    editor.drag((2, 3), (3, 4), button=RIGHT)
    editor.keys("T")
    editor.drag((3, 6), (4, 6))
    editor.hover((-9, -9))
    editor.level_editor.trial.seek(0.8)
    save(editor.window, "try")

    editor.window.tabs.open_scene(next(path for path in project.scene_paths() if path.startswith("bubbles/")))
    editor.brush("y")
    editor.keys("A")
    editor.hover((3, 8))
    save(editor.window, "bubbles")

    export_scene(load_level(project, world), project, exported := Path.home() / "village.tmx", svg_to_png)
    editor.window.exchange.take_drop([exported])
    save(editor.dialog, "import")
    editor.finish()


def world_map():
    editor, _ = start("map", template=SAMPLE, renames=False)
    panel = editor.window.docks.panels["atlas"].bring_up()
    QTest.qWait(100)
    panel.enlarge()
    while panel.map.state.chart.is_busy:
        QTest.qWait(500)
    save(editor.window, "world-map")
    editor.finish()


def proof():
    folder = Path.home() / "dungeons"
    large = dungeons(short_of_a_key=0)
    for path in large.files.paths():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(large.files.read(path))
    editor = Editor()
    editor.window.resize(1366, 800)
    editor.run("layout.reset")
    editor.window.projects.open(folder)
    while "Soft lock" not in "".join(editor.problems()):
        QTest.qWait(200)
    docks = editor.window.docks
    docks.problems.reveal()
    docks.problems.make_room(260)
    editor.click_item(docks.problem_list, docks.problem_list.topLevelItem(0))
    editor.click_item(docks.problem_list, docks.problem_list.topLevelItem(0).child(3))
    save(editor.window, "soft-lock")
    editor.finish()

    editor, _ = start("progression", template=SAMPLE, renames=False)
    panel = editor.window.docks.panels["progression"].bring_up()
    while not panel.view.areas:
        QTest.qWait(200)
    save(editor.window, "progression")
    editor.finish()


def conflict():
    path, folder = "worlds/pueblo.scene.toml", Path.home() / "Shared"
    create_project(folder, template=SAMPLE, renames=False)
    clone = Clone(folder)
    base = clone.read(path)
    paving = next(node.id for node in load(base).root.children if node.name == "Paving")
    pool, yard = paint(slice(9, 14), slice(19, 22), 14, paving), paint(slice(6, 12), slice(18, 21), 8, paving)
    clone.branch({}, {path: edited(base, pool)}, {path: edited(base, yard)})
    clone.git("merge", "theirs", status=1)
    editor = Editor()
    editor.window.resize(1366, 720)
    editor.window.projects.open(folder)
    editor.run("git.resolve")
    save(editor.dialog, "conflict")
    editor.dialog.reject()
    editor.finish()


if __name__ == "__main__":
    rerun_in_xvfb("tools.screenshots", "1600x1000")
    load_editor_plugins()
    apply_theme(application())
    first_level()
    first_dungeon()
    tiles()
    shapes()
    autotiling()
    sample()
    world_map()
    proof()
    conflict()
