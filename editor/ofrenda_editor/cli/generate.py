"""`ofrenda generate`: its options."""

import re
import sys
from pathlib import Path

import click

from ofrenda.cli.common import PATH, json_option
from ofrenda.diagnostics import excerpt
from ofrenda.i18n import tr
from ofrenda.scene.grids import Cell
from ofrenda_editor.analysis.playtest.designer import MOST_LEVELS
from ofrenda_editor.cli.bot_options import RunOptions, bot_options


def _pins(ctx: click.Context, option: click.Parameter, texts: tuple[str, ...]) -> frozenset[Cell]:
    cells: set[Cell] = set()
    for text in texts:
        if not (found := re.fullmatch(r"([0-9]{1,2}),([0-9]{1,2})(?:-([0-9]{1,2}),([0-9]{1,2}))?", text.strip())):
            message = tr("`{text}` is neither a cell, as in 2,3, nor two corners, as in 2,3-4,5.", text=excerpt(text))
            raise click.BadParameter(message)
        left, right = sorted((int(found[1]), int(found[3] or found[1])))
        top, bottom = sorted((int(found[2]), int(found[4] or found[2])))
        cells |= {(x, y) for x in range(left, right + 1) for y in range(top, bottom + 1)}
    return frozenset(cells)


@click.command(help=tr("Write new boards in the manner of one, each tuned to a win rate."))
@click.argument("scene", type=PATH)
@click.option("--count", type=click.IntRange(1, MOST_LEVELS), default=10, help=tr("How many boards to write."))
@click.option("--win-rate", type=click.IntRange(1, 100), help=tr("In per cent; by default, the example's target."))
@click.option("--into", type=PATH, required=True, metavar="DIR", help=tr("The folder for the new boards."))
@click.option("--pin", "pins", multiple=True, callback=_pins, metavar="X,Y[-X,Y]", help=tr("Keep these cells."))
@bot_options
@json_option
def generate(
    scene: Path,
    count: int,
    win_rate: int | None,
    into: Path,
    pins: frozenset[Cell],
    options: RunOptions,
    as_json: bool,
) -> None:
    # Imported here, so that the editor and the other commands start without them.
    from ofrenda_editor.cli.generating import generation_like, write_levels

    generation = generation_like(scene, count, win_rate, into, pins, options)
    sys.exit(write_levels(generation, into, options, as_json=as_json))
