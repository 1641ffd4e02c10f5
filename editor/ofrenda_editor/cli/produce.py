"""`ofrenda new` and `ofrenda export`."""

import sys
from pathlib import Path

import click

from ofrenda.cli.common import PATH, UNUSABLE, print_error, print_line
from ofrenda.game.opening import OpenedPath, load_level, open_path
from ofrenda.i18n import tr
from ofrenda_editor.cli.drawing import start_drawing
from ofrenda_editor.cli.progress_bars import progress_bars
from ofrenda_editor.exchange.catalogue import roots_written_as
from ofrenda_editor.exchange.export import GameExport
from ofrenda_editor.exchange.new_project import create_project
from ofrenda_editor.exchange.scene_formats import export_scene
from ofrenda_editor.exchange.standalone.writing import write_standalone
from ofrenda_editor.exchange.templates import BLANK, SAMPLE, project_templates
from ofrenda_editor.exchange.web.writing import write_web
from ofrenda_editor.presets import find_preset
from ofrenda_editor.systems import SYSTEMS, this_system


@click.command(help=tr("Make a project in a new or empty folder."))
@click.argument("folder", type=PATH, metavar="DIR")
@click.option("--template", type=click.Choice(list(project_templates())), help=tr("The game to begin with."))
@click.option("--sample", is_flag=True, help=tr("Begin with a copy of the sample game."))
def new(folder: Path, template: str | None, sample: bool) -> None:
    if sample and template:
        raise click.UsageError(tr("Give either --sample or --template."))
    if sample:
        create_project(folder, template=SAMPLE, renames=False)
    else:
        create_project(folder, template=project_templates()[template or BLANK.name])
    print_line(tr("Made a project in {folder}", folder=folder))


@click.command(help=tr("Pack a game for players; or write one scene as .tmx, .csv or .json."))
@click.argument("path", type=PATH)
@click.option("-o", "--output", type=PATH, help=tr("The file to write; its suffix chooses the format."))
@click.option("--standalone", is_flag=True, help=tr("Write a folder with a game that runs without Python."))
@click.option(
    "--for",
    "system",
    type=click.Choice(list(SYSTEMS), case_sensitive=False),
    help=tr("The system on which the standalone game runs. The default is this one."),
)
@click.option("--web", is_flag=True, help=tr("Write a folder, or NAME.zip, with a game that runs in a browser."))
@click.option("--preset", metavar="NAME", help=tr("Export as this preset of the project says."))
@click.option("--force", is_flag=True, help=tr("Export the game even if `check` finds errors."))
def export(
    path: Path, output: Path | None, standalone: bool, system: str | None, web: bool, preset: str | None, force: bool
) -> None:
    if standalone and web:
        raise click.UsageError(tr("Choose one of --standalone and --web."))
    target = open_path(path)
    if preset is not None:
        chosen = find_preset(target.project, preset)
        for warning in chosen.unknown_key_warnings(target.project):
            print_error(warning)
        target, output = chosen.target(target), output or chosen.destination(target.project)
        if not (standalone or web):
            standalone, web = chosen.is_standalone, chosen.is_web
        if standalone:
            system = system or chosen.target_system
    if system and not standalone:
        raise click.UsageError(tr("--for needs --standalone. An .ofrenda file plays on every system."))
    if output is None:
        raise click.UsageError(tr("Say where to write it with -o, or name a --preset."))
    if roots_written_as(output.suffix) and not (standalone or web):
        _export_scene(target, output)
        return
    with progress_bars() as on_progress:
        game = GameExport(target, on_progress)
        errors = [problem for problem in game.problems(on_progress) if problem.is_error]
        for problem in [*errors, *([] if target.scene else game.omissions())]:
            print_error(problem)
        if errors and not force:
            print_error(tr("Nothing was exported. Mend the errors, or add --force."))
            sys.exit(UNUSABLE)
        if standalone:
            written = write_standalone(game, output, on_progress, system=system or this_system(), icon=_icon(target))
        elif web:
            written = write_web(game, output, on_progress, icon=_icon(target))
        else:
            written = game.write(output, on_progress)
    print_line(tr("Wrote {file}", file=written))


def _icon(target: OpenedPath) -> bytes:
    start_drawing()
    from ofrenda.platforms.qt.render import render_icon

    return render_icon(target.project)


def _export_scene(target: OpenedPath, output: Path) -> None:
    def rasterise(drawing: bytes, width: int, height: int) -> bytes:
        start_drawing()
        from ofrenda.platforms.qt.render import svg_to_png

        return svg_to_png(drawing, width, height)

    export_scene(load_level(target.project, target.first_scene()), target.project, output, rasterise)
    print_line(tr("Wrote {file}", file=output))
