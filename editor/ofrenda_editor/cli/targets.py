"""`ofrenda targets`: a project's target curve, and each level's target."""

import re
import sys
from pathlib import Path
from typing import Any

import click

from ofrenda.cli.common import PATH, UNUSABLE, json_option, print_error, print_json, print_line
from ofrenda.diagnostics import OfrendaError
from ofrenda.game.opening import load_level, open_path
from ofrenda.i18n import tr
from ofrenda.scene.project import PROJECT_FILE, Project
from ofrenda.scene.project_settings import CurvePoint, ProjectSettings
from ofrenda.scene.properties import BadValue
from ofrenda.scene.storage import Folder, write_atomically
from ofrenda_editor.toml_edits import settings_with


def _pairs(text: str, between: str, example: str) -> list[tuple[int, int]]:
    found = [
        re.fullmatch(rf"\s*([0-9]{{1,9}})\s*[{between}]\s*([0-9]{{1,9}})\s*%?\s*", part) for part in text.split(",")
    ]
    if not all(found) or (len(found) > 1 and "," not in example):
        raise click.BadParameter(tr("Write it as in {example}.", example=example))
    return [(int(pair[1]), int(pair[2])) for pair in found if pair]


def _checked(**raw: Any) -> dict[str, Any]:
    try:
        return {key: ProjectSettings.properties[key].read(value) for key, value in raw.items()}
    except BadValue as error:
        raise click.BadParameter(error.message) from None


def _line(ctx: click.Context, option: click.Parameter, text: str | None) -> dict[str, Any]:
    if text is None:
        return {}
    ((first, last),) = _pairs(text, "-–", "90-40")
    return _checked(curve="line", first_win_rate=first, last_win_rate=last)


def _sawtooth(ctx: click.Context, option: click.Parameter, text: str | None) -> dict[str, Any]:
    if text is None:
        return {}
    ((levels, depth),) = _pairs(text, ":", "5:30")
    return _checked(curve="sawtooth", tooth_levels=levels, tooth_depth=depth)


def _points(ctx: click.Context, option: click.Parameter, text: str | None) -> dict[str, Any]:
    if text is None:
        return {}
    points = [dict(zip(CurvePoint.properties, pair, strict=True)) for pair in _pairs(text, ":", "1:95,10:50,11:80")]
    return _checked(curve="points", curve_points=points)


@click.command(help=tr("List each level's target win rate. The options first set the project's curve."))
@click.argument("path", type=PATH)
@click.option("--line", callback=_line, metavar="FIRST-LAST", help=tr("A line between these percentages."))
@click.option(
    "--sawtooth",
    callback=_sawtooth,
    metavar="LEVELS:DEPTH",
    help=tr("A sawtooth on that line, with its length and depth."),
)
@click.option("--points", callback=_points, metavar="LEVEL:RATE,…", help=tr("A curve through these points."))
@json_option
def targets(path: Path, line: dict[str, Any], sawtooth: dict[str, Any], points: dict[str, Any], as_json: bool) -> None:
    from ofrenda_editor.analysis.playtest.pacing import curve_targets, own_target

    if points and (line or sawtooth):
        raise click.BadParameter(tr("A curve has points, or a line, but not both."), param_hint="--points")
    project = open_path(path).project
    if values := line | sawtooth | points:
        if project.lone_scene or not isinstance(folder := project.files, Folder):
            raise OfrendaError.at(path, tr("Only a project's folder has a curve that can be set."))
        write_atomically(folder.root / PROJECT_FILE, settings_with(folder, values))
        project = Project(folder)
    status = 0
    for place, (scene, on_curve) in enumerate(curve_targets(project).items(), 1):
        try:
            own, file = own_target(load_level(project, scene)), project.files.label(scene)
        except OfrendaError as error:
            print_error(error)
            status = UNUSABLE
            continue
        if as_json:
            print_json({"file": file, "place": place, "target": own or on_curve, "own": bool(own)})
        else:
            print_line(f"{place}. {file}: {round(100 * (own or on_curve))} %" + (f" ({tr('its own')})" if own else ""))
    sys.exit(status)
