"""Every name and default that users' files and scripts may rely on, a line each. `tools.kept` records them."""

import json
from pathlib import Path

import click
from click.testing import CliRunner

from ofrenda.game.input_log import action_types
from ofrenda.kinds.world.autotile.rule_sets import RuleSet
from ofrenda.kinds.world.tiles.tilesets import Tile, Tileset
from ofrenda.replay.data import ReplayRecord
from ofrenda.rules.buttons import button_names
from ofrenda.rules.events import Event
from ofrenda.scene.grids import GridProperty
from ofrenda.scene.node import NODE_TYPES, Node
from ofrenda.scene.project_settings import ProjectSettings
from ofrenda.scene.tables import TABLES
from ofrenda.scene.toml_writer import to_toml
from ofrenda_editor.cli import main
from ofrenda_editor.presets import Preset
from tests.support import board_text

KEPT = Path(__file__).parent
PROMISES = KEPT / "promises.txt"


def promised():
    return PROMISES.read_text("utf-8").splitlines()


def offered(scratch):
    return [*_commands(), *_json_keys(scratch), *_events(Event), *_inputs(), *_formats()]


def _commands():
    context = click.Context(main)
    for name in ["", *main.list_commands(context)]:
        command = main.get_command(context, name) if name else main
        for option in command.params:
            if isinstance(option, click.Argument):
                yield f"command {name} takes {'one path' if option.nargs == 1 else 'paths'}"
            elif not option.hidden:
                yield from (
                    f"command {name or 'ofrenda'} {flag}{'' if option.is_flag else ' X'}" for flag in option.opts
                )


def _json_keys(scratch):
    (scratch / "empty.scene.toml").write_text("")
    (scratch / "three.scene.toml").write_text(board_text("r r r\n. . .\n. . ."))
    (scratch / "board.csv").write_text("r,o,y\no,y,r\nn,n,n\n")
    project = KEPT / "project"
    for command, *arguments in (
        ("check", scratch / "empty.scene.toml"),
        ("inspect", project, scratch / "three.scene.toml"),
        ("replay", KEPT),
        ("playtest", project / "board.scene.toml", "--runs", 1, "--jobs", 1),
        ("import", scratch / "board.csv", "--into", scratch / "imported", "--dry-run"),
    ):
        for line in CliRunner().invoke(main, [command, *map(str, arguments), "--json"]).stdout.splitlines():
            yield from (f"json {command} {key}" for key in _keys(json.loads(line)))


def _keys(line):
    for key, value in line.items():
        yield key
        if key == "state":
            yield from (f"state.{inner}" for inner in _keys(value))
        elif key != "events" and isinstance(value, list) and value and isinstance(value[0], dict):
            yield from (f"{key}.{inner}" for inner in value[0])


def _events(base):
    for kind in base.__subclasses__():
        if "type" in vars(kind):
            fields = [name for name in kind.__dataclass_fields__ if name != "type"]
            yield from (f"event {kind.type} {field}".rstrip() for field in fields or [""])
        yield from _events(kind)


def _inputs():
    return [*(f"input {verb}" for verb in action_types()), *(f"input press {button}" for button in button_names())]


def _formats():
    rows = {table.path: table.row_type for table in TABLES.values()}
    files = {
        "project.toml": ProjectSettings,
        "preset": Preset,
        "replay": ReplayRecord,
        "tileset": Tileset,
        "tile": Tile,
        "rule set": RuleSet,
    }
    for name, record in (NODE_TYPES | rows | files).items():
        yield f"format {name}"
        for key, declared in record.properties.items():
            if record is Node or Node.properties.get(key) is not declared:
                default = (
                    "" if isinstance(declared, GridProperty) else f" = {to_toml(declared.write(declared.default))}"
                )
                yield " ".join(f"format {name} {key}{default}".split())
                yield from (f"format {name} {key} may be {to_toml(word)}" for word in getattr(declared, "options", ()))
        yield from (f"format {name} emits {signal}" for signal in getattr(record, "emits", ()))
        yield from (f"format {name} accepts {action}" for action in getattr(record, "accepts", ()))
    for table in TABLES.values():
        yield from (f"format {table.path} has {id}" for id in table.rows(None))
