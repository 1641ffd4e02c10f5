"""`ofrenda replay`."""

import sys
from collections.abc import Iterator
from pathlib import Path

import click

from ofrenda.cli.common import FAILED, PATH, UNUSABLE, complain, json_option, print_json, progress, say
from ofrenda.game.replay import REPLAY_SUFFIX, Replay
from ofrenda.i18n import N_, tr, trn
from ofrenda.problems import OfrendaError
from ofrenda.scene.storage import Folder

_LONG = 20_000
_OUTCOMES = {"won": N_("won"), "lost": N_("lost"), "playing": N_("still playing")}


@click.command(help=tr("Run replays, or folders of them, with no window."))
@click.argument("files", type=PATH, nargs=-1, required=True)
@json_option
def replay(files: tuple[Path, ...], as_json: bool) -> None:
    sys.exit(max(status for path in files for status in _run_all(path, as_json)))


def _run_all(path: Path, as_json: bool) -> Iterator[int]:
    inside = [path / name for name in Folder(path).paths() if name.lower().endswith(REPLAY_SUFFIX)]
    for file in inside or [path]:
        try:
            yield _run(file, as_json)
        except OfrendaError as error:
            complain(error)
            yield UNUSABLE


def _run(path: Path, as_json: bool) -> int:
    if path.is_dir():
        raise OfrendaError.at(path, tr("The folder holds no {suffix} file.", suffix=REPLAY_SUFFIX))
    loaded = Replay(path)
    with progress(loaded.length, str(path), worth_showing=loaded.length > _LONG) as advanced:
        result = loaded.run(advanced)
    level = result.level
    if as_json:
        facts = {"file": str(path), "ok": result.ok, "outcome": level.outcome, "ticks": result.ticks}
        print_json(facts | {"hash": level.hash(), "events": result.events, "state": level.state()})
    else:
        verdict = tr("passed") if result.ok else tr("FAILED")
        ticks = trn("{n} tick", "{n} ticks", result.ticks)
        say(f"{path}: {verdict} ({tr(_OUTCOMES[level.outcome])}, {ticks}, {level.hash()})")
    for problem in result.problems:
        complain(problem)
    return 0 if result.ok else FAILED
