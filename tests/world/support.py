"""Small worlds from text, and functions that play them."""

import json

from ofrenda.rules.actions import Press, Release
from ofrenda.rules.state_reader import StateReader
from ofrenda.scene.project import Project
from ofrenda.scene.storage import Overlay
from ofrenda.scene.toml_writer import to_toml
from ofrenda_editor.kinds.world.proof.prover import Prover
from tests.support import SCENE, project_of, start, world_text

FIELD = " ".join(["." * 20] * 20)


def at(column, row=0):
    return [column * 32 + 16, row * 32 + 16]


def node(id, type, position=None, *, on=(), **properties):
    """`on` holds links, each as "signal node action"."""
    properties |= {"position": position} if position else {}
    if on:
        properties["links"] = [dict(zip(("on", "node", "do"), link.split(), strict=True)) for link in on]
    return f'\n[nodes.{id}]\ntype = "{type}"\n' + "".join(f"{k} = {to_toml(v)}\n" for k, v in properties.items())


def spawn(position, id="spawn", **properties):
    return node(id, "EnemySpawn", position, **properties)


def chest(position, id="chest", **properties):
    return node(id, "Chest", position, **properties)


def scene(walls, hero, *nodes, items=()):
    return world_text(walls, node("start", "PlayerStart", hero, items=list(items)) + "".join(nodes))


def placed(text, x, y, floor=0):
    """The world `text`, with a place on the map."""
    place = f'type = "World"\non_map = true\nmap_position = [{x}, {y}]\nmap_floor = {floor}'
    return text.replace('type = "World"', place, 1)


def world(walls, hero, *nodes, items=(), **tables):
    return start(scene(walls, hero, *nodes, items=items), **tables)


def game(first, *, tables=None, **others):
    """A project that begins in `first`, with a `NAME.scene.toml` for each keyword."""
    files = {f"{name}.scene.toml": text.encode() for name, text in others.items()}
    files["project.toml"] = f'format = 1\nmain_scene = "{SCENE}"\n'.encode()
    return Project(Overlay(project_of(first, **tables or {}).files, files))


def hold(level, ticks, *buttons):
    events = level.tick([Press(button) for button in buttons])
    for _ in range(ticks - 1):
        events += level.tick([])
    return events + level.tick([Release(button) for button in buttons])


def tap(level, *buttons):
    """One after another, a tick each."""
    return [event for button in buttons for event in level.tick([Press(button), Release(button)])]


def wait(level, ticks):
    return [event for _ in range(ticks) for event in level.tick([])]


def types(events):
    return [event.type for event in events]


def sets(signal, variable, to, **more):
    """A link that sets a variable."""
    return {"on": signal, "do": "set", "variable": variable, "to": to, **more}


def reloaded(level, text, **tables):
    """The level as a saved game brings it back, into the scene `text`."""
    again = start(text, **tables)
    again.load_fields(StateReader(json.loads(json.dumps(level.full_state()))))
    return again


def proof_messages(text, **tables):
    """By node, of a game that begins in the scene `text`."""
    settings = {"project.toml": f'format = 1\nmain_scene = "{SCENE}"\n'.encode()}
    proof = Prover(Project(Overlay(project_of(text, **tables).files, settings))).prove()
    return {problem.node: problem.message for problem in proof.problems[SCENE]}
