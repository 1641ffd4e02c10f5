"""Scenes and projects from text, for tests."""

from pathlib import Path

from ofrenda.diagnostics import refuse_errors
from ofrenda.game.opening import load_level
from ofrenda.scene.project import Project
from ofrenda.scene.storage import Folder, Overlay
from ofrenda_editor.exchange.export import GameExport

ROOT = Path(__file__).parent.parent
SAMPLE = ROOT / "levels"
SCENE = "level.scene.toml"

NO_SWAP = """
o y g b o
g b o y g
o y g b o
g b o y g
o y g b o
"""
"""A grid with no match and no swap."""

ONE_SWAP = """
o y g b o
g b o y g
o y g b o
g b r y g
r r g b o
"""
"""Swapping 2,3 with 2,4 matches three reds."""


def board_text(grid, nodes="", **properties):
    lines = "".join(f"{key} = {str(value).lower()}\n" for key, value in properties.items())
    return f"format = 1\ntype = \"MatchBoard\"\n{lines}grid = '''\n{grid.strip()}\n'''\n{nodes}"


def world_text(walls, nodes=""):
    """`walls` is a picture in which `#` is a wall."""
    rows = walls.split()
    tiles = "\n".join(" ".join("1" if cell == "#" else "0" for cell in row) for row in rows)
    return (
        f'format = 1\ntype = "World"\nsize = [{len(rows[0])}, {len(rows)}]\n\n'
        f"[nodes.walls]\ntype = \"TileLayer\"\nsolid = true\ntiles = '''\n{tiles}\n'''\n{nodes}"
    )


def node_text(id, type, **properties):
    lines = "".join(f"{key} = {value!r}\n" for key, value in properties.items())
    return f'\n[nodes.{id}]\ntype = "{type}"\n{lines}'


def project_of(scene, *, settings="", **tables):
    """A project in memory, with one scene and a `data/NAME.toml` for each keyword."""
    files = {"project.toml": f"format = 1\n{settings}", SCENE: scene}
    files |= {f"data/{name}.toml": f"format = 1\n{text}" for name, text in tables.items()}
    encoded = {path: text.encode() if isinstance(text, str) else text for path, text in files.items()}
    return Project(Overlay(Folder(Path("nowhere")), encoded))


def start(scene, seed=0, **tables):
    project = project_of(scene, **tables)
    return load_level(project, SCENE).start(project, seed)


def problems(scene, **tables):
    project = project_of(scene, **tables)
    return list(project.load_scene(SCENE).problems(project))


def export_game(target):
    game = GameExport(target)
    refuse_errors(game.problems())
    return game.pack()


def rows(grid):
    return [line.split() for line in grid.strip().splitlines()]


def of_type(events, type):
    return [event for event in events if event.type == type]


def field_text(grid, **properties):
    return board_text(grid, **properties).replace("MatchBoard", "BubbleField")


def full_rows(count, width=11, token="."):
    return "\n".join(" ".join([token] * (width - row % 2)) for row in range(count))
