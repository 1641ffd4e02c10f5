"""People's results in a folder of their replays."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from ofrenda.diagnostics import Diagnostic, OfrendaError
from ofrenda.faults import describe_fault
from ofrenda.game.opening import REPLAY_SUFFIX, find_scene
from ofrenda.game.run import LevelFrame
from ofrenda.i18n import tr, trn
from ofrenda.replay.checking import Replay
from ofrenda.replay.steps import Steps
from ofrenda.replay.suite import replay_files
from ofrenda.scene.project import Project, scene_at
from ofrenda.scene.scene import scene_of
from ofrenda_editor.analysis.playtest.job import as_played
from ofrenda_editor.exchange.player_rates.rates import PlayerRates


def read_replays(folder: Path, project: Project, rates: PlayerRates) -> Iterator[None]:
    """A tick at each step. Each replay plays against its own copy of the game, so it ends as it did for its player."""
    files = replay_files(folder)
    if files == [folder]:
        raise OfrendaError.at(folder, tr("The folder holds no {suffix} file.", suffix=REPLAY_SUFFIX))
    outdated: Counter[str] = Counter()
    for file in files:
        try:
            attempts = yield from _attempts(file, project)
        except OfrendaError as error:
            rates.problems.append(error.problems[0])
            continue
        for frame in attempts:
            then = scene_of(frame.node)
            path = find_scene(project, then.path, frame.node.id) or ""
            if path not in rates.levels or not (now := scene_at(path, project)):
                continue
            if as_played(now) == as_played(then):
                rates.add(path, 1, frame.level.outcome == "won")
            else:
                outdated[path] += 1
    for path, count in outdated.items():
        message = trn(
            "{n} attempt was at another version of this level, and is left out.",
            "{n} attempts were at another version of this level, and are left out.",
            count,
        )
        rates.problems.append(Diagnostic.in_file(project.files.label(path), message, severity="warning"))


def _attempts(file: Path, project: Project) -> Steps[list[LevelFrame]]:
    """Those that were won, lost, or given up after a move. One that is under way when the replay ends is none."""
    replay = Replay(file, recorded=True)
    if replay.file.game and replay.file.game != project.settings.id:
        raise replay.source.error(("game",), tr("The replay is of another game."))
    data = replay.replay_data
    run, attempts, tick = data.start(replay.project), [], 0
    while tick < data.length or data.needs_extra_tick(run, tick - data.length):
        frame = run.frames[-1]
        try:
            run.tick(data.input_log.inputs.get(tick, ()))
        except OfrendaError:
            raise
        except Exception as error:  # players send the replays of crashes too
            raise OfrendaError.at(file, tr("The game crashes: {cause}", cause=describe_fault(error))) from None
        if frame is not run.frames[-1] and (frame.inputs or frame.level.outcome != "playing"):
            attempts.append(frame)
        tick += 1
        yield
    return attempts if run.level.outcome == "playing" else [*attempts, run.frames[-1]]
