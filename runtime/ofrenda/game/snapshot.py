"""A run as plain data and back: what a saved game holds, and what a replay that goes on from one starts with."""

import json
from contextlib import suppress
from dataclasses import asdict, replace

from ofrenda.diagnostics import OfrendaError, excerpt
from ofrenda.game.booster_stock import BoosterStock
from ofrenda.game.input_log import MAX_TICKS, InputLog, action_types
from ofrenda.game.opening import find_scene
from ofrenda.game.run import MOST_SAID, LevelFrame, Run, load_level_cached
from ofrenda.i18n import tr
from ofrenda.rules.state_reader import StateReader
from ofrenda.rules.travel import Arrival, PlainData, VisitResult
from ofrenda.scene.project import Project
from ofrenda.scene.properties import BadValue

MALFORMED_DATA_ERRORS = (ArithmeticError, AttributeError, BadValue, LookupError, RecursionError, TypeError, ValueError)
"""What reading saved data raises when the data has the wrong shape."""


def serialize_run(run: Run, *, follows_edits: bool = False) -> str:
    """The run as JSON. It has no `'` in it, so that it can stand in any TOML block.

    One that `follows_edits` is for a test: where it can, it holds how a level was entered and played, and not what
    came of that, so that it is loaded as the level's files then are.
    """
    data = {"seed": run.seed, "entries": run.entries, "party": run.party, "memories": run.memories}
    data["stock"] = run.stock.full_state()
    data["stays"] = [_dump_frame(run.project, frame, follows_edits) for frame in run.frames]
    data |= {key: value for key, value in (("wins", run.wins), ("said", run.transcript)) if value}
    text = json.dumps(data, separators=(",", ":"))
    return text.replace("'", "\\u0027")


def _dump_frame(project: Project, frame: LevelFrame, follows_edits: bool) -> PlainData:
    level = frame.level
    data = {"scene": frame.node.scene.path, "id": frame.node.id, "seed": frame.seed, "arrival": asdict(frame.arrival)}
    if win := frame.best_win:  # the present attempt's too: its scene may be edited, and then begins anew
        data["win"] = {"stars": win.stars, "score": win.score}
    may_be_fresh = follows_edits and not frame.ticks  # or it has just been loaded
    if may_be_fresh and level.hash() == frame.node.enter(project, frame.seed, frame.arrival).hash():
        return data | {"ticks": 0, "inputs": []}
    if frame.inputs is None:
        return data | {"level": level.full_state(), "party": level.party_state(), "memory": level.persistent_state()}
    data |= {"ticks": frame.ticks, "inputs": list(InputLog.of(frame.inputs).lines())}
    return data if follows_edits else data | {"hash": level.hash()}


def deserialize_run(project: Project, snapshot: str, label: object) -> Run:
    """A scene that has been edited so that it cannot go on begins anew. Raises `OfrendaError`, which names `label`."""
    try:
        data = json.loads(snapshot)
        stock = BoosterStock()
        stock.load_fields(StateReader(data).table("stock"))
        frames = [_load_frame(project, each, stock, label) for each in data["stays"]]
        run = Run.restored(
            project, int(data["seed"]), frames, int(data["entries"]), dict(data["party"]), dict(data["memories"]), stock
        )
        run.wins = {key: (int(stars), int(score)) for key, (stars, score) in data.get("wins", {}).items()}
        run.transcript = tuple((str(scene), str(node)) for scene, node in data.get("said", ()))[-MOST_SAID:]
        run.hash()  # data of the wrong shape fails here, and not later in play
    except MALFORMED_DATA_ERRORS:
        raise OfrendaError.at(label, tr("The saved game is damaged.")) from None
    return run


def _load_frame(project: Project, data: PlainData, stock: BoosterStock, label: object) -> LevelFrame:
    frame = _load_attempt(project, data, stock, label)
    if "win" in data:
        win = StateReader(data["win"])
        frame.earlier_win = VisitResult(True, win.count("stars"), win.count("score"))
    return frame


def _load_attempt(project: Project, data: PlainData, stock: BoosterStock, label: object) -> LevelFrame:
    path = find_scene(project, data["scene"], data["id"])
    if path is None:
        message = tr("The game no longer has the scene `{file}`.", file=excerpt(data["scene"], 120))
        raise OfrendaError.at(label, message)
    node = load_level_cached(project, path)
    seed = int(data["seed"])
    arrival = Arrival(**data["arrival"] | {"boosters": StateReader(data["arrival"]).counts("boosters")})
    frame = LevelFrame.begin(project, node, seed, arrival)
    if "level" in data:
        with suppress(*MALFORMED_DATA_ERRORS):
            frame.level.load_state(data["level"])
            return frame
        return LevelFrame.begin(
            project, node, seed, Arrival(arrival.at, data["party"] or arrival.party, data["memory"])
        )
    inputs = InputLog.parse("\n".join(data["inputs"]), action_types()).inputs
    for tick in range(min(data["ticks"], MAX_TICKS)):
        frame.tick(inputs.get(tick, ()))
    if "hash" not in data or frame.level.hash() == data["hash"]:
        return frame
    return LevelFrame.begin(project, node, seed, replace(arrival, boosters=dict(stock.counts)))
