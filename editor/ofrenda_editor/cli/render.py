"""`ofrenda render`."""

import re
import signal
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from ofrenda.cli.common import PATH, print_error, print_line
from ofrenda.diagnostics import Diagnostic, OfrendaError
from ofrenda.game.opening import REPLAY_SUFFIX, open_path
from ofrenda.i18n import tr
from ofrenda.replay.steps import run_to_end
from ofrenda.scene.file_names import require_portable_name
from ofrenda.scene.project import Project
from ofrenda.scene.storage import write_atomically
from ofrenda.theme.skin import Skin, use_skin
from ofrenda_editor.cli.drawing import start_drawing
from ofrenda_editor.cli.progress_bars import progress_bars
from ofrenda_editor.cli.reading import read_level
from ofrenda_editor.cli.stretch_options import StretchOptions, stretch_options
from ofrenda_editor.exchange.clips.pictures import LARGEST_SIDE, SMALLEST_SIDE, picture_format, picture_steps
from ofrenda_editor.exchange.clips.stretch import Stretch
from ofrenda_editor.exchange.clips.survey import survey_steps


def _parse_size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"([0-9]{1,5})[xX×]([0-9]{1,5})", text)
    if not (found and all(SMALLEST_SIDE <= int(side) <= LARGEST_SIDE for side in found.groups())):
        message = tr("Give a width and a height from {low} to {high}, as in 640x360.")
        raise ValueError(message.format(low=SMALLEST_SIDE, high=LARGEST_SIDE))
    return int(found[1]), int(found[2])


@click.command(help=tr("Draw a scene as a PNG, or a stretch of a replay as a PNG, a GIF or an MP4."))
@click.argument("scene", type=PATH, metavar="SCENE|REPLAY")
@click.option("-o", "--output", type=PATH, required=True, help=tr("The file to write; its suffix chooses the format."))
@stretch_options
@click.option(
    "--size", type=_parse_size, metavar="WxH", help=tr("A replay's size in pixels: 1280x720, or for a GIF 768x432.")
)
@click.option("--fps", type=click.IntRange(1, 60), metavar="N", help=tr("Frames a second: 30, or for a GIF 12."))
def render(scene: Path, output: Path, size: tuple[int, int] | None, fps: int | None, **chosen: Any) -> None:
    options = StretchOptions(**chosen)
    if scene.name.lower().endswith(REPLAY_SUFFIX):
        _render_replay(scene, output, size, fps, options)
    elif options.is_given or size or fps:
        message = tr("A scene takes only -o. The other options are for a replay, whose name ends in {suffix}.")
        raise OfrendaError.at(scene, message.format(suffix=REPLAY_SUFFIX))
    else:
        _render_scene(scene, output)
    print_line(tr("Wrote {file}", file=output))


def _start_drawing_in_skin(project: Project) -> None:
    start_drawing()
    use_skin(Skin.of(project))


def _render_scene(scene: Path, output: Path) -> None:
    if output.suffix.lower() != ".png":
        raise OfrendaError.at(output, tr("The picture's name must end in .png."))
    require_portable_name(output)
    target = open_path(scene)
    node = read_level(target.project, target.first_scene())
    _start_drawing_in_skin(target.project)
    from ofrenda.platforms.qt.render import render_png

    write_atomically(output, render_png(node, target.project))


def _render_replay(
    file: Path, output: Path, size: tuple[int, int] | None, fps: int | None, options: StretchOptions
) -> None:
    format = picture_format(output, size, fps)
    replay = options.open(file)
    if replay.lacks_art:
        message = tr("It plays against its own copy, which holds no art. Name the project with --project.")
        print_error(Diagnostic.in_file(str(file), message, severity="warning"))
    _start_drawing_in_skin(replay.project)
    signal.signal(signal.SIGINT, signal.default_int_handler)  # so that Ctrl+C leaves no half-written file
    with progress_bars() as on_progress:
        survey = run_to_end(survey_steps(replay.project, replay.replay_data, on_progress))
        stretch = options.stretch(survey)
        if not format.rate and options.start is not None and options.end is None:
            stretch = Stretch(stretch.start, stretch.start)
        with closing(picture_steps(survey, stretch, output, format, on_progress)) as steps:
            warnings = run_to_end(steps)
    for warning in [*survey.warnings(stretch), *warnings]:
        print_error(warning)
