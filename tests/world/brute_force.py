"""Small games made by chance, and a search of their every state that plays the real engine, a state at a time.

Each world is a corridor. Its even stations are bare, with a niche above; on the odd ones stand gates, plates and the
like. `python -m tests.world.brute_force FIRST LAST` compares the two searches on that range of seeds.
"""

import json
import random
import sys
from collections import Counter, defaultdict

from ofrenda.game.run import Run
from ofrenda.kinds.world.nodes.base import Interactable
from ofrenda.kinds.world.nodes.objects import Chest
from ofrenda.kinds.world.nodes.puzzles import Breakable
from ofrenda.kinds.world.nodes.rules import Timer
from ofrenda.rules.actions import Press, Release
from ofrenda_editor.extensions import load_editor_plugins
from ofrenda_editor.kinds.world.proof.prover import Prover
from ofrenda_editor.kinds.world.proof.verdict import search
from tests.support import SCENE
from tests.world.support import at, game, node, scene

WON = "won"
QUICK_SEEDS = (1, 2, 4, 5, 6, 7, 8, 11, 17, 28, 30, 34, 35, 37, 61)
"""Of games that are small enough, with some of each kind."""
_TABLES = {
    "variables": "[keys]\nhigh = 2\n[flag]\nlow = -1\nhigh = 1",
    "monsters": '[calaca]\nnotice_radius = 0\ndrops = [{ item = "variables/keys" }]',
}
_CONDITIONS = ["keys > 0", "keys > 0", "flag == 1", "flag != 0", "keys < 2", "has(llave_oro)", "not has(llave_oro)"]
_GIFTS = ["variables/keys", "variables/keys", "llave_oro", "variables/flag"]
_SIGNALS = {
    "Chest": ["opened"],
    "Gate": ["opened", "closed"],
    "Lever": ["switched_on", "switched_off"],
    "Plate": ["pressed", "released"],
    "Trigger": ["entered", "left"],
    "Pickup": ["collected"],
    "Rule": ["met", "unmet"],
    "Timer": ["ended"],
    "EnemySpawn": ["started", "cleared"],
    "Breakable": ["broken"],
    "Character": ["talked"],
}
_ACTIONS = {
    "Gate": ["open", "open", "close", "close", "close", "vanish"],
    "Lever": ["toggle"],
    "Timer": ["start", "stop"],
    "EnemySpawn": ["start"],
    "Character": ["talk"],
}


def _properties(kind, rng):
    def maybe(value, chance=0.3):
        return value if rng.random() < chance else type(value)()

    when, gift = rng.choice(_CONDITIONS), rng.choice(_GIFTS)
    return {
        "Chest": {"contents": [gift], "when": maybe(when, 0.2), "present": not maybe(True, 0.1)},
        "Gate": {
            "when": maybe(rng.choice([when, "keys > 0"]), 0.5),
            "starts_open": maybe(True),
            "signal_only": maybe(True, 0.1),
        },
        "Lever": {"once": maybe(True), "starts_on": maybe(True)},
        "Plate": {"once": maybe(True, 0.2)},
        "Trigger": {"once": maybe(True, 0.5), "when": maybe(when)},
        "Pickup": {"item": gift, "present": not maybe(True, 0.2)},
        "Rule": {"when": when},
        "Timer": {"seconds": 3600, "starts_running": maybe(True), "repeats": maybe(True)},
        "EnemySpawn": {"trigger": rng.choice(["start", "signal"]), "respawn": maybe(3600, 0.2)},
        "Breakable": {"present": not maybe(True)},
        "Character": {},
    }[kind]


def _links(kind, properties, kinds, rng):
    spends = kind == "Gate" and properties["when"] == "keys > 0"
    links = [{"on": "opened", "do": "set", "variable": "keys", "to": "keys - 1"}] * spends
    for _ in range(rng.choice([0, 0, 1] if kind in ("Gate", "Chest", "Pickup", "Breakable") else [1, 1, 2])):
        link = {"on": rng.choice(_SIGNALS[kind]), "when": rng.choice(["", "", "", rng.choice(_CONDITIONS)])}
        target = rng.choice(
            [id for id in kinds if kinds[id] == "Gate"] * 2
            + [id for id in kinds if kinds[id] != "Rule" and not kinds[id] == kind == "Character"]
        )
        if rng.random() < 0.3 and kind != "Rule":
            links.append(link | {"do": "set", "variable": "flag", "to": rng.choice(["flag + 1", "0", "-flag", "keys"])})
        else:
            links.append(link | {"node": target, "do": rng.choice(_ACTIONS.get(kinds[target], ["appear", "vanish"]))})
    return links


def _talk(id, rng):
    price, ware = rng.choice([("variables/keys", "llave_oro"), ("variables/flag", "variables/keys")])
    return [
        node(f"{id}_hi", "Line", parent=id, text="Hi", gives=rng.choice([[], [], ["variables/keys"]])),
        node(
            f"{id}_buy", "Reply", parent=f"{id}_hi", text="Buy", takes=[price], gives=[ware], once=ware == "llave_oro"
        ),
        node(f"{id}_no", "Reply", parent=f"{id}_hi", text="No", sets=rng.choice([{}, {"flag": "1"}])),
    ]


def _world(rng, stations, left, right):
    """`left` and `right` are the properties of the exits at its ends, or None."""
    places = {f"n{n}": at(2 * n + 2, n % 2) for n in range(stations) if n % 2 or rng.random() < 0.7}
    in_niches = ["Chest", "Chest", "Chest", "Chest", "Lever", "Character", "EnemySpawn"]
    in_the_way = ["Gate", "Gate", "Gate", "Gate", "Plate", "Trigger", "Pickup", "Breakable"]
    kinds = {id: rng.choice(in_the_way if position[1] > 32 else in_niches) for id, position in places.items()}
    kinds |= {kind.lower(): kind for kind in ("Rule", "Timer") if rng.random() < 0.3}
    nodes = []
    for id, kind in kinds.items():
        properties = _properties(kind, rng)
        nodes.append(node(id, kind, places.get(id, at(0)), links=_links(kind, properties, kinds, rng), **properties))
        nodes += _talk(id, rng) if kind == "Character" else []
    for id, column, properties in (("left", 0, left), ("right", 2 * stations + 2, right)):
        nodes.append(
            node(id, "Marker", at(column, 1)) if properties is None else node(id, "Exit", at(column, 1), **properties)
        )
    width = 2 * stations + 3
    niches = "".join("." if column % 4 == 2 else "#" for column in range(width))
    return scene(f"{niches} {'.' * width}", at(rng.choice([2, 6, 6]), 1), *nodes)


def generated(seed):
    """One world or two. The way to the second may have no way back."""
    rng = random.Random(seed)
    ending = {"when": rng.choice(["", rng.choice(_CONDITIONS)])}
    onward = {"to": "other.scene.toml", "arrival": "left"}
    shape = rng.choice(["alone", "alone", "chain", "chain", "aside"])
    if shape == "alone":
        return game(_world(rng, 7, None, ending), tables=_TABLES)
    door = "right" if shape == "chain" else "left"
    back = rng.choice([None, {"to": SCENE, "arrival": door}])
    first = _world(rng, 5, None, onward) if shape == "chain" else _world(rng, 5, onward, ending)
    return game(first, other=_world(rng, 3, back, ending if shape == "chain" else None), tables=_TABLES)


def _remembered(state):
    """Without how long each wait has left, and without where drops lie."""
    horde = state["horde"]
    nodes = {id: (sorted(each["marks"]), "countdown" in each) for id, each in state["nodes"].items()}
    return (
        nodes,
        sorted(horde["waves"]),
        sorted(horde["waits"]),
        horde["alive"],
        Counter(d["spawn"] for d in horde.get("drops", ())),
    )


def _key(run):
    if run.outcome == "won":
        return WON
    level = run.level
    worlds = {scene: _remembered(state) for scene, state in run.memories.items()} | {
        run.scene: _remembered(level.persistent_state())
    }
    party = level.party.variables, sorted(level.party.specials)
    return json.dumps([run.scene, level.player.position, level.talk.full_state(), party, worlds], sort_keys=True)


def _stand(run, x, y):
    """There, for as long as it takes all to come to rest."""
    level = run.level
    level.player.x, level.player.y = x, y
    while run.tick([]) and run.level is level:
        pass


def _walk(run, dx):
    level, (x, y) = run.level, run.level.player.position
    if level.obstacles.is_free(x + 2 * dx - 10, y - 10, x + 2 * dx + 10, y + 10):
        _stand(run, x + dx, y)
        is_free = level.obstacles.is_free(x + 2 * dx - 10, y - 10, x + 2 * dx + 10, y + 10)
        if run.level is level:
            _stand(run, x + 2 * dx * is_free, y)


def _moves(run):
    """Each as its node's id and its action, and what plays it on a run."""
    level, (x, y) = run.level, run.level.player.position
    if level.talk.line:
        for cursor, reply in enumerate(level.talk.replies(level)):
            presses = [Press("down"), Release("down")] * cursor + [Press("interact"), Release("interact")]
            yield reply.id, "choose", lambda run, presses=presses: run.tick(presses)
        return
    yield from (("", "walk", lambda run, dx=dx: _walk(run, dx)) for dx in (-32, 32))
    for id, thing in level.nodes.items():
        (across, down), is_bare = thing.origin, x // 32 % 4 == 2
        if (
            isinstance(thing, Interactable)
            and thing.is_present(level.progress)
            and (across == x or (is_bare and down == y and abs(across - x) == 64))
        ):
            if isinstance(thing, Breakable):
                yield id, "strike", lambda run, thing=thing: thing.struck("", run.level)
            elif thing.responds(level):
                yield id, "use", lambda run, thing=thing: thing.interact(run.level)
        if isinstance(thing, Timer) and level.progress.countdown(thing):
            yield id, "wait", lambda run, thing=thing: run.level.progress.set_countdown(thing, 1)
    yield from _fights(level)


def _fights(level):
    horde, x = level.enemy_manager, level.player.x
    heaps = Counter(drop.spawn for drop in horde.drops.lying)

    def defeat(run, id):
        next(enemy for enemy in run.level.enemies if enemy.spawn == id).health = 0
        run.level.enemy_manager.remove_dead(run.level)

    def collect(run, id):
        here = run.level.player.position
        _stand(run, *level.nodes[id].origin)
        _stand(run, *here)

    def is_on_open_ground(id):
        left, right = sorted((x, level.nodes[id].origin[0]))
        return not any(
            type(n).__name__ in ("Gate", "Breakable") and left <= n.origin[0] <= right for n in level.nodes.values()
        )

    for id in (enemy.spawn for enemy in level.enemies if is_on_open_ground(enemy.spawn) and heaps[enemy.spawn] < 3):
        yield id, "defeat", lambda run, id=id: defeat(run, id)
    for id in (id for id in heaps if level.nodes[id].origin[0] == x):
        yield id, "collect", lambda run, id=id: collect(run, id)
    for id in horde.persistent_state()["waits"]:
        yield id, "wait", lambda run, id=id: run.level.enemy_manager._waits.update({id: 1})


def _rest(run):
    while run.outcome == "playing" and run.tick([]):
        pass
    return run


def every_state(project, most):
    """The first state, and the moves from each as (scene, node, action) and the next; None if there are too many."""
    first = _rest(Run(project, SCENE, 1))
    moves, pending = {_key(first): [], WON: []}, [first]
    while pending:
        run = pending.pop()
        found = moves[_key(run)]
        for id, action, play in _moves(run):
            play(after := run.copy())
            found.append(((run.scene, id, action), key := _key(_rest(after))))
            if key not in moves:
                moves[key] = []
                pending.append(after)
        if len(moves) > most:
            return None
    return _key(first), moves


def _reached(states, moves, allowed):
    found, pending = set(states), list(states)
    while pending:
        more = {after for move, after in moves[pending.pop()] if allowed(move)} - found
        found |= more
        pending += more
    return found


def compare(seed, most=300):
    """Raises if the proof disagrees with brute force. Returns what kind of game it was."""
    project = generated(seed)
    if not (searched := every_state(project, most)):
        return "too large"
    first, moves = searched
    backwards = defaultdict(list)
    for state, found in moves.items():
        for move, after in found:
            backwards[after].append((move, state))
    winnable = _reached([WON], backwards, lambda move: True)
    prover = Prover(project)
    prover.prove()
    verdict = search(proof := prover.games[0])
    codes = {problem.code for _, problem in verdict.problems}
    if first not in winnable:
        assert "unwinnable" in codes or "cannot be reached" in verdict.summary, verdict.summary
        return "unwinnable"
    assert ("soft-lock" in codes) == (not verdict.is_good) == (winnable != set(moves)), verdict.summary
    for thing, is_needed in verdict.needed.items():
        if isinstance(thing, Chest) or thing is thing.scene.root:
            path, id = thing.scene.path, thing.id if thing.parent else None
            without = _reached(
                [first], moves, lambda move, path=path, id=id: move[0] != path or id not in (None, move[1])
            )
            assert is_needed == (WON not in without), (path, id)
    for _, problem in verdict.problems:
        if problem.steps:
            assert _after(problem.steps, first, moves, proof) - winnable, problem.steps
    return "sound" if verdict.is_good else "soft lock"


def _after(steps, first, moves, proof):
    """The states to which those steps can lead, with walking and the clearing of plain doors and pots between."""

    def is_free(move):
        path, id, action = move
        thing = proof.surveys[path].nodes.get(id)
        return action == "walk" or (action in ("use", "strike") and thing.can_open and not thing.links)

    states = _reached([first], moves, is_free)
    for step in steps:
        if step.action not in ("enter", "leave", "pass"):
            states = _reached(
                {after for each in states for move, after in moves[each] if move == step[:3]}, moves, is_free
            )
    return states


if __name__ == "__main__":
    load_editor_plugins()
    tally = Counter()
    for seed in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
        try:
            tally[kind := compare(seed)] += 1
            print(seed, kind, flush=True)
        except AssertionError as error:
            tally["disagree"] += 1
            print(seed, "disagree:", error, flush=True)
    print(dict(tally))
