"""`ofrenda new`, `ofrenda render` and `ofrenda export`: the commands that write files."""

from pathlib import Path

import click

from ofrenda.cli.common import PATH, say
from ofrenda.game.archive import ARCHIVE_SUFFIX
from ofrenda.game.opening import Target, open_path, playable
from ofrenda.i18n import tr
from ofrenda.problems import OfrendaError
from ofrenda.scene.scene import scene_stem
from ofrenda.scene.storage import write_atomically
from ofrenda.view.display import require_qt
from ofrenda_editor.cli.reading import read_level
from ofrenda_editor.exchange.export import export_game
from ofrenda_editor.exchange.new_project import create_project


@click.command(help=tr("Make a project in a new or empty folder."))
@click.argument("folder", type=PATH, metavar="DIR")
@click.option("--sample", is_flag=True, help=tr("Begin with a copy of the sample game."))
def new(folder: Path, sample: bool) -> None:
    create_project(folder, sample=sample)
    say(tr("Made a project in {folder}", folder=folder))


@click.command(help=tr("Draw a scene as a PNG, without the editor's marks."))
@click.argument("scene", type=PATH)
@click.option("-o", "--output", type=PATH, required=True, help=tr("The PNG file to write."))
def render(scene: Path, output: Path) -> None:
    if output.suffix.lower() != ".png":
        raise OfrendaError.at(output, tr("The picture's name must end in .png."))
    target = open_path(scene)
    node = read_level(target.project, target.first_scene())
    require_qt()

    from ofrenda.view.application import application
    from ofrenda.view.render import render_png

    application(windowless=True)
    write_atomically(output, render_png(node, target.project))
    say(tr("Wrote {file}", file=output))


@click.command(help=tr("Pack a game that `ofrenda play` opens; or write one scene as .tmx, .csv or .json."))
@click.argument("path", type=PATH)
@click.option("-o", "--output", type=PATH, required=True, help=tr("The file to write; its suffix chooses the format."))
def export(path: Path, output: Path) -> None:
    target = open_path(path)
    if output.suffix.lower() in (".tmx", ".csv", ".json"):
        _export_scene(target, output)
        return
    game = export_game(target)
    if output.is_dir():
        output /= scene_stem(target.scene) if target.scene else Path(target.project.files.label("")).resolve().name
    # The suffix is how a game is recognised, and it keeps a slip from overwriting a scene.
    if output.suffix.lower() != ARCHIVE_SUFFIX:
        output = output.with_name(output.name + ARCHIVE_SUFFIX)
    write_atomically(output, game)
    say(tr("Wrote {file}", file=output))


def _export_scene(target: Target, output: Path) -> None:
    from ofrenda_editor.exchange.scene_formats import export_scene

    def builtin_sheet(path: str, columns: int, rows: int, side: int) -> bytes:
        require_qt()
        from ofrenda.view.application import application
        from ofrenda.view.render import builtin_sheet_png

        application(windowless=True)
        return builtin_sheet_png(path, columns, rows, side)

    export_scene(playable(target.project, target.first_scene()), target.project, output, builtin_sheet)
    say(tr("Wrote {file}", file=output))
