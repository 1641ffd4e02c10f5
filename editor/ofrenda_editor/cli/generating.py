"""`ofrenda generate`: making the levels, and writing them."""

import os
from pathlib import Path

from ofrenda.cli.common import FAILED, print_error, print_json, print_line
from ofrenda.diagnostics import Diagnostic, OfrendaError
from ofrenda.game.opening import find_enclosing_project, load_level, open_path
from ofrenda.i18n import tr
from ofrenda.rules.level import LevelNode
from ofrenda.scene.grids import Cell
from ofrenda.scene.project import PROJECT_FILE, Project, scene_at
from ofrenda.scene.scene import SCENE_SUFFIX, scene_of
from ofrenda.scene.scene_file import write_scene
from ofrenda.scene.storage import Folder, write_atomically, writing
from ofrenda_editor.analysis.playtest.generation import Commission, Generation, new_orders
from ofrenda_editor.analysis.playtest.job import PlaytestJob
from ofrenda_editor.analysis.playtest.pacing import curve_targets, target_of
from ofrenda_editor.cli.bot_options import RunOptions
from ofrenda_editor.cli.workers import results_of
from ofrenda_editor.editor_kind import EDITOR_KINDS


def generation_like(
    scene: Path, count: int, win_rate: int | None, into: Path, pins: frozenset[Cell], options: RunOptions
) -> Generation:
    """Raises `OfrendaError` for all that can be known to be wrong before anything is played."""
    project, path = open_path(scene)
    example = load_level(project, path) if path else None
    kind = EDITOR_KINDS.for_class(type(example)) if example else None
    if not (example and kind and kind.designer):
        raise OfrendaError.at(scene, tr("Only boards can be generated. Give the scene file of one as the example."))
    PlaytestJob.of(example, project, options.bot, options.seed, 0)  # refuses an unknown bot
    target = win_rate / 100 if win_rate else target_of(example, curve_targets(project))
    home = _home_for(example, project, into)
    others = [] if home is project else [s.root for each in project.level_paths() if (s := scene_at(each, project))]
    designer = kind.designer.load().like(example, home, count, options.seed, pins, others)
    with writing(into):
        taken = [file.name for file in into.iterdir()] if into.exists() else []
    orders = dict(enumerate(new_orders(taken, "", [target] * count)))
    return Generation(designer, home, orders, options.seed, options.bot, extra_moves=options.extra_moves)


def _home_for(example: LevelNode, project: Project, into: Path) -> Project:
    """The project by whose rules the levels are made: the one that they are written into, if the example can do there.

    The example then loses those of its settings, such as its music, that name something which is not there.
    """
    file = into / ("level" + SCENE_SUFFIX)
    home = find_enclosing_project(file) or Project(Folder(into), lone_scene=file.name)
    if os.path.realpath(home.files.label(PROJECT_FILE)) == os.path.realpath(project.files.label(PROJECT_FILE)):
        return project
    moved = scene_of(example).clone()
    lost = {problem.key for problem in moved.root.diagnostics(home, moved.path) if problem.is_error}
    keys = [key for key in example.properties if key in lost and key != example.extent_key]
    for key in keys:
        moved.root.revert(key)
    if any(problem.is_error for problem in moved.problems(home)):
        message = tr("The new boards need the data tables of the example's project. Move them into it.")
        print_error(Diagnostic.in_file(str(into), message, severity="warning"))
        return project
    for key in keys:
        example.revert(key)
    return home


def write_levels(generation: Generation, into: Path, options: RunOptions, *, as_json: bool) -> int:
    """Each is written as soon as it is ready. Returns the exit status."""
    commissions = generation.commissions
    for commission in results_of(generation.run, options, tr("Generating"), len(commissions)):
        _deliver(commission, into, as_json=as_json)
    return 0 if all(commission.is_met for commission in commissions.values()) else FAILED


def _deliver(commission: Commission, into: Path, *, as_json: bool) -> None:
    file, scene, tuned = into / commission.order.path, commission.scene, commission.tuned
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
