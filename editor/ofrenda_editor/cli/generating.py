"""`ofrenda generate`: making the levels, and writing them."""

import sys
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import click

from ofrenda.cli.common import FAILED, print_error, print_json, print_line, progress
from ofrenda.diagnostics import Diagnostic, OfrendaError
from ofrenda.game.opening import load_level, open_path
from ofrenda.i18n import tr
from ofrenda.scene.grids import Cell
from ofrenda.scene.scene_file import write_scene
from ofrenda.scene.storage import write_atomically, writing
from ofrenda_editor.analysis.playtest.executors import BatchExecutor
from ofrenda_editor.analysis.playtest.generation import Commission, Generation, new_orders
from ofrenda_editor.analysis.playtest.job import PlaytestJob
from ofrenda_editor.analysis.playtest.pacing import curve_targets, target_of
from ofrenda_editor.analysis.playtest.study import run_studies
from ofrenda_editor.editor_kind import EDITOR_KINDS


def generation_like(
    scene: Path,
    count: int,
    win_rate: int | None,
    seed: int,
    into: Path,
    pins: frozenset[Cell],
    bot: str,
    *,
    extra_moves: bool,
) -> Generation:
    """Raises `OfrendaError` for all that can be known to be wrong before anything is played."""
    project, path = open_path(scene)
    example = load_level(project, path) if path else None
    kind = EDITOR_KINDS.for_class(type(example)) if example else None
    if not (example and kind and kind.designer):
        raise OfrendaError.at(scene, tr("Only boards can be generated. Give the scene file of one as the example."))
    PlaytestJob.of(example, project, bot, seed, 0)  # refuses an unknown bot
    designer = kind.designer.load().like(example, project, count, seed, pins)
    target = win_rate / 100 if win_rate else target_of(example, curve_targets(project))
    with writing(into):
        taken = [file.name for file in into.iterdir()] if into.exists() else []
    orders = dict(enumerate(new_orders(taken, "", [target] * count)))
    return Generation(designer, project, orders, seed, bot, extra_moves=extra_moves)


def write_levels(
    generation: Generation, into: Path, make_executor: Callable[[], BatchExecutor], *, as_json: bool
) -> int:
    """Each is written as soon as it is ready. Returns the exit status."""
    commissions = generation.commissions
    with closing(make_executor()) as executor, progress(len(commissions), tr("Generating"), worth_showing=True) as step:
        for wave in generation.waves():
            for place, run in zip(wave, run_studies(wave.values(), executor), strict=True):
                if run.failure:
                    commissions[place].give_up(run.failure)
                if commissions[place].is_done:
                    _deliver(commissions[place], into, as_json=as_json)
                    step(1)
    return 0 if all(commission.is_met for commission in commissions.values()) else FAILED


def _deliver(commission: Commission, into: Path, *, as_json: bool) -> None:
    file, scene, tuned = into / commission.order.path, commission.scene, commission.tuned
    if sys.stderr.isatty():
        click.echo("\r\033[K", err=True, nl=False)  # the progress bar makes way
    if not (commission.is_met and scene and tuned):
        print_error(Diagnostic.in_file(str(file), tr("Not written.") + " " + commission.outcome_text()))
        return
    write_atomically(file, write_scene(scene))
    if as_json:
        check = tuned.check
        rates = {"target": tuned.target, "win_rate": check.rate, "interval": check.interval, "runs": check.runs}
        print_json({"file": str(file), "moves": tuned.moves, "stars": tuned.stars, **rates})
    else:
        print_line(f"{file}: {commission.outcome_text()}")
