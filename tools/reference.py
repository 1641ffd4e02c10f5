"""Writes the reference and the JSON schema from the declarations of the properties: `python -m tools.reference`."""

import json

import click

import ofrenda.game  # noqa: F401 - registers the node types
from ofrenda.kinds.world.autotile.rule_sets import RuleSet
from ofrenda.kinds.world.tiles.tilesets import Tile, Tileset
from ofrenda.replay.data import ReplayRecord
from ofrenda.scene.grids import GridProperty
from ofrenda.scene.nested import EntryList
from ofrenda.scene.node import NODE_TYPES, Node
from ofrenda.scene.project_settings import ProjectSettings
from ofrenda.scene.properties import Choice
from ofrenda.scene.references import Registered
from ofrenda.scene.tables import TABLES, RowCounts, RowId
from ofrenda.scene.toml_writer import to_toml
from ofrenda_editor.cli import main
from ofrenda_editor.exchange.resolved import schema
from ofrenda_editor.extensions import load_editor_plugins
from ofrenda_editor.presets import Preset
from tests.support import ROOT

PAGE = ROOT / "docs/reference.md"
SCHEMA = ROOT / "docs/level.schema.json"


def values(declared):
    if isinstance(declared, EntryList):
        return "a list of tables, described below"
    if hasattr(declared, "item"):
        return f"a list: {values(declared.item)}".removesuffix(": ")
    if hasattr(declared, "low"):
        return f"{declared.low} to {declared.high} {declared.unit}".strip()
    if isinstance(declared, Choice | Registered):
        return " ".join(f"`{option}`" for option in declared.options if option)
    if isinstance(declared, RowCounts):
        return f"a count for ids from {declared.table_name}"
    if isinstance(declared, RowId):
        return f"an id from {declared.table.name}"
    return " ".join(getattr(declared, "suffix", [declared.unit]))


def section(title, record, intro=""):
    lines = [f"### {title}", "", *([intro, ""] if intro else [])]
    shown = {k: p for k, p in record.properties.items() if record is Node or Node.properties.get(k) is not p}
    for words, named in (("Signals", getattr(record, "emits", {})), ("Actions", getattr(record, "accepts", {}))):
        if named:
            lines += [f"{words}: {' '.join(f'`{name}`' for name in named)}.", ""]
    if shown:
        lines += ["| Key | Default | Values | Meaning |", "| --- | --- | --- | --- |"]
        for key, declared in shown.items():
            default = "" if isinstance(declared, GridProperty) else f"`{to_toml(declared.write(declared.default))}`"
            lines.append(f"| `{key}` | {default} | {values(declared)} | {declared.help} |")
        lines.append("")
    return lines


def entry_sections(title, record):
    lines = []
    for key, declared in record.properties.items():
        if isinstance(declared, EntryList):
            lines += section(f"{title}: one of `{key}`", declared.entry_type)
            lines += entry_sections(title, declared.entry_type)
    return lines


def command_section(command):
    context = click.Context(command, info_name=f"ofrenda {command.name}")
    usage = " ".join([context.info_name, *command.collect_usage_pieces(context)])
    options = (option.get_help_record(context) for option in command.params if isinstance(option, click.Option))
    rows = [f"| `{names.replace('|', ', ')}` | {meaning} |" for names, meaning in filter(None, options)]
    table = ["| Option | Meaning |", "| --- | --- |", *rows, ""] if rows else []
    return [f"### {context.info_name}", "", f"`{usage}`", "", command.help, "", *table]


def text():
    lines = ["# Reference", "", "Generated from the declarations by `python -m tools.reference`.", "", "## Nodes", ""]
    lines += ["Every node has the keys of `Node`.", ""]
    for name, kind in NODE_TYPES.items():
        lines += section(name, kind, kind.summary + (f" Goes in a {kind.root_type}." if kind.root_type else ""))
    lines += ["## Data tables", ""]
    for name in sorted(TABLES):
        built_in = " ".join(f"`{id}`" for id in TABLES[name].rows(None))
        lines += section(TABLES[name].path, TABLES[name].row_type, f"Built in: {built_in}.")
        lines += entry_sections(TABLES[name].path, TABLES[name].row_type)
    lines += ["## Other files", ""]
    for title, record in (
        ("project.toml", ProjectSettings),
        ("export.toml: a preset", Preset),
        ("Tileset", Tileset),
        ("One tile of a tileset: [tiles.NUMBER]", Tile),
        ("Rule set", RuleSet),
        ("Replay", ReplayRecord),
    ):
        lines += section(title, record)
    lines += ["## Commands", ""]
    for command in main.commands.values():
        lines += command_section(command)
    return "\n".join(lines)


if __name__ == "__main__":
    load_editor_plugins()
    PAGE.write_text(text(), "utf-8")
    SCHEMA.write_text(json.dumps(schema(), ensure_ascii=False) + "\n", "utf-8")
