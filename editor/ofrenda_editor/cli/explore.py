"""`ofrenda explore`: a bot plays the game, and writes a replay of each thing that it finds."""

import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import click

from ofrenda.cli.common import FAILED, PATH, clear_progress, json_option, print_json, print_line, progress
from ofrenda.diagnostics import OfrendaError
from ofrenda.game.opening import OpenedPath, load_level, open_path
from ofrenda.i18n import tr
from ofrenda.rules.rng import MAX_SEED
from ofrenda.scene.file_names import require_portable_name
from ofrenda.scene.scene import scene_stem
from ofrenda.scene.storage import Folder, write_atomically
from ofrenda_editor.analysis.explore.findings import Finding
from ofrenda_editor.analysis.explore.job import MONKEY_SECONDS, Exploration
from ofrenda_editor.analysis.explore.replays import WHOLE_GAME, finding_files, recording, typed_replay
from ofrenda_editor.analysis.playtest.job import simulator_for

_BAR_STEPS = 1000


@click.command(help=tr("Let a bot play the game, and write replays of what it finds, its win included."))
@click.argument("path", type=PATH)
@click.option("-o", "--output", type=PATH, required=True, metavar="DIR", help=tr("The folder for the replays."))
@click.option("--seed", type=click.IntRange(0, MAX_SEED), default=1, help=tr("The same seed gives the same results."))
@click.option("--levels", is_flag=True, help=tr("Also win each board and field, and try the locks of each world."))
@click.option("--monkey", is_flag=True, help=tr("Then play at random, to find crashes and ways through walls."))
@click.option(
    "--monkey-seconds",
    type=click.IntRange(1, 36_000),
    help=tr("How long the monkey plays in each scene; by default, {seconds} s.", seconds=MONKEY_SECONDS),
)
@click.option("--inputs-only", is_flag=True, help=tr("Write short replays, with no hashes and no copy of the scenes."))
@json_option
def explore(
    path: Path,
    output: Path,
    seed: int,
    levels: bool,
    monkey: bool,
    monkey_seconds: int | None,
    inputs_only: bool,
    as_json: bool,
) -> None:
    target = open_path(path)
    files = target.project.files
    if output.is_file():
        raise OfrendaError.at(output, tr("This is a file. Name a folder for the replays."))
    if inputs_only and not isinstance(files, Folder):
        raise OfrendaError.at(path, tr("Short replays name a scene's file, and an export has none."))
    require_portable_name(output)
    is_faulty = False
    for name, scene, is_to_be_won in _starts(target, with_levels=levels):
        exploration = Exploration(target.project, scene, seed, monkey_seconds or (MONKEY_SECONDS if monkey else 0))
        findings = _with_progress(exploration, name) if is_to_be_won else exploration.lock_findings()
        for finding, file in zip(findings, finding_files(findings, output, name), strict=True):
            if inputs_only and isinstance(files, Folder):
                write_atomically(file, typed_replay(files.root / scene, seed, finding, output))
            else:
                write_atomically(file, recording(exploration, finding))
            _print(finding, file, files.label(finding.scene), as_json)
            is_faulty |= finding.is_fault
    sys.exit(FAILED if is_faulty else 0)


def _starts(target: OpenedPath, *, with_levels: bool) -> Iterator[tuple[str, str, bool]]:
    """The scenes to begin in, each with a name for its replays, and whether to win it or only to try its locks."""
    project, first = target.project, target.first_scene()
    yield scene_stem(first) if target.scene else WHOLE_GAME, first, True
    if not with_levels:
        return
    taken = Counter([] if target.scene else [WHOLE_GAME])
    for path in [first] if target.scene else project.level_paths():
        is_puzzle = simulator_for(type(load_level(project, path))) is not None
        if not (is_puzzle and path == first):
            taken[stem := scene_stem(path)] += 1
            yield stem if taken[stem] == 1 else f"{stem}-{taken[stem]}", path, is_puzzle


def _with_progress(exploration: Exploration, label: str) -> list[Finding]:
    shown = 0

    def show(words: str, share: float) -> None:
        nonlocal shown
        advance(round(share * _BAR_STEPS) - shown)
        shown = round(share * _BAR_STEPS)

    with progress(_BAR_STEPS, label, worth_showing=True) as advance:
        findings = exploration.findings(show)
    clear_progress()
    return findings


def _print(finding: Finding, file: Path, scene: str, as_json: bool) -> None:
    if as_json:
        facts = {"kind": finding.kind, "message": finding.message, "ticks": finding.ticks}
        print_json({"file": str(file), **facts, "scene": scene, "node": finding.node})
    else:
        print_line(f"{file}: {finding.title}: {finding.message}")
