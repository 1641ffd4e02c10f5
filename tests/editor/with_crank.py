"""Tests that need the recipe's crank installed. `tests/test_world_node_recipe.py` runs them."""

import subprocess
import sys

from PySide6.QtGui import QImage

from ofrenda.game.opening import load_level, open_path
from ofrenda.graphics.backend import new_image
from ofrenda.level_kind import presenter_of
from ofrenda_editor.analysis.checks import check
from tests.editor.test_worlds import open_world
from tests.explore.support import ending, explore
from tests.support import SCENE
from tests.world.support import at, chest, game, node, scene, tap, types

RED, GREEN = 0xFFFF2020, 0xFF20C040


def corridor(*others, **crank):
    return scene(
        "..... ..... ##.## .....",
        at(0),
        node("crank", "Crank", at(1), on=["pulled gate open"], **crank),
        node("gate", "Gate", at(2, 2), signal_only=True),
        chest(at(4, 3), contents=["atole"]),
        *others,
    )


def messages(text):
    return " ".join(problem.message for problem in check((game(text), None)))


def colors_of(image):
    return {image.pixel(x, y) for x in range(image.width()) for y in range(image.height())}


def test_the_proof_follows_the_cranks_own_rules():
    assert messages(corridor()) == ""
    assert "crank waits for “Free”, a signal that nothing sends." in messages(corridor(jammed=True))
    plate = node("plate", "Trigger", at(4), on=["entered crank free"])
    assert messages(corridor(plate, jammed=True)) == ""
    assert "crank needs Gold Key." in messages(corridor(plate, jammed=True, requires="llave_oro"))


def test_the_bot_frees_it_and_pulls_it():
    plate = node("plate", "Trigger", at(4), on=["entered crank free"])
    assert explore(game(corridor(plate, ending(at(0, 3)), jammed=True)))[0].kind == "win"


def test_the_editor_places_it_draws_it_and_proves_it(editor, folder, qtbot):
    world = open_world(editor, folder, corridor())
    world.brush("Crank")
    world.drag((3, 0))
    assert world.document.selection[0].type_name == "Crank"
    assert RED in colors_of(world.cell_image((3, 0)))
    world.run("edit.undo")
    world.select("crank")
    plain = world.cell_image((1, 1))
    world.fields["jammed"].box.click()
    assert world.cell_image((1, 1)) != plain  # the caption
    qtbot.waitUntil(lambda: "crank waits for “Free”" in "".join(world.problems()), timeout=60_000)
    world.fields["jammed"].box.click()
    qtbot.waitUntil(lambda: world.problems() == ["No problems."], timeout=60_000)


def test_an_export_is_drawn_and_played_with_it(qapp, tmp_path):
    def ofrenda(*arguments):
        subprocess.run([sys.executable, "-m", "ofrenda_editor", *map(str, arguments)], check=True)

    source = tmp_path / "game"
    source.mkdir()
    (source / "project.toml").write_text(f'format = 1\nmain_scene = "{SCENE}"\nplugins = ["ofrenda-crank"]\n')
    (source / SCENE).write_text(corridor())
    ofrenda("render", source / SCENE, "-o", tmp_path / "world.png")
    assert RED in colors_of(QImage(tmp_path / "world.png"))
    ofrenda("export", source, "-o", tmp_path / "game.ofrenda")

    project = open_path(tmp_path / "game.ofrenda").project
    root = load_level(project, SCENE)
    level = root.start(project, 0)
    presenter = presenter_of(root, level, project)

    def colors_in_play():
        image = new_image(160, 128)
        with image.canvas() as canvas:
            presenter.paint(canvas, presenter.bounds)
        return set(image.pixels()[:32, 32:64].ravel().tolist())

    assert {RED, GREEN} & colors_in_play() == {RED}
    assert "gate_opened" in types(tap(level, "interact"))
    assert {RED, GREEN} & colors_in_play() == {GREEN}
