"""Rule sets: the files that hold values and rules, which all the worlds of a project share."""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ofrenda.diagnostics import Diagnostic, OfrendaError, refuse_errors
from ofrenda.i18n import N_, tr
from ofrenda.kinds.world.autotile.checks import entry_problems
from ofrenda.kinds.world.autotile.patterns import MAX_VALUE, Stamp
from ofrenda.kinds.world.autotile.rules import PaintValue, RuleGroup, TileRule
from ofrenda.kinds.world.tiles.codes import MAX_TILESETS
from ofrenda.kinds.world.tiles.tilesets import OpenTileset, TilesetPath, open_tileset
from ofrenda.scene.nested import EntryList, entry_diagnostics
from ofrenda.scene.project_files import ProjectFiles
from ofrenda.scene.properties import ListOf
from ofrenda.scene.record import Record, locate
from ofrenda.scene.references import BUILTIN, FilePath
from ofrenda.scene.storage import resolve
from ofrenda.scene.toml_reader import TomlFile
from ofrenda.scene.toml_writer import dump

RULES_SUFFIX = ".autotile.toml"
BUILTIN_RULE_SETS = ("pueblo",)
DEFAULT_RULES = BUILTIN + BUILTIN_RULE_SETS[0]
MAX_RULES = 2048


class RuleSet(Record):
    """The keys of a rule set's file."""

    tilesets = ListOf(TilesetPath(N_("Tilesets"), N_("The pictures of the tiles that it lays.")), most=MAX_TILESETS)
    palette = EntryList(N_("Values"), N_("What can be painted."), PaintValue, most=MAX_VALUE)
    groups = EntryList(N_("Groups"), N_("In the order in which they are tried."), RuleGroup, most=MAX_RULES)
    rules = EntryList(N_("Rules"), N_("Within a group, they are tried in this order."), TileRule, most=MAX_RULES)

    def value(self, number: int) -> PaintValue | None:
        return next((value for value in self.palette if value.number == number), None)

    def rules_in(self, group: RuleGroup) -> list[TileRule]:
        id = group.id
        return [rule for rule in self.rules if rule.group == id]

    def active_rules(self, groups: Collection[str] = ()) -> list[TileRule]:
        """In the order in which they are tried: those of `groups`, or else of all that are not optional."""
        used = (g for g in self.groups if g.enabled and (g.id in groups if groups else not g.optional))
        return [rule for group in used for rule in self.rules_in(group) if rule.enabled and rule.tiles]

    def recode_tiles(self, recoded: Callable[[int], int]) -> None:
        """Replace each tile code by what `recoded` gives for it. A stamp with no tile left is dropped."""

        def stamps_of(rule: TileRule) -> tuple[Stamp, ...]:
            stamps = (tuple(tuple(map(recoded, row)) for row in stamp) for stamp in rule.tiles)
            return tuple(stamp for stamp in stamps if any(map(any, stamp)))

        self.rules = tuple(rule.replaced(tiles=stamps_of(rule)) for rule in self.rules)

    def to_bytes(self) -> bytes:
        return dump(self.write())


class OpenRuleSet(NamedTuple):
    """A rule set that has been read and checked, with its tilesets."""

    rule_set: RuleSet
    path: str
    """Within the project, or `builtin:NAME`."""
    tilesets: list[OpenTileset]
    warnings: tuple[Diagnostic, ...] = ()

    @property
    def tile_size(self) -> tuple[int, int]:
        """The pixels to a cell in which its offsets count."""
        return self.tilesets[0].tileset.tile_size if self.tilesets else (1, 1)


def rule_set_title(reference: str) -> str:
    return reference.removeprefix(BUILTIN).rpartition("/")[2].removesuffix(RULES_SUFFIX)


def rule_set_source(path: str, project: ProjectFiles) -> TomlFile:
    if not path.startswith(BUILTIN):
        return project.toml(path)
    file = Path(__file__).parents[1] / "data" / (path.removeprefix(BUILTIN) + RULES_SUFFIX)
    return TomlFile(file.read_bytes(), str(file))


def open_rule_set(reference: str, referrer: str, project: ProjectFiles) -> OpenRuleSet:
    """The rule set that the scene `referrer` names. Raises `OfrendaError` if it cannot be used."""
    path = reference if reference.startswith(BUILTIN) else resolve(referrer, reference)
    if not path or (path.startswith(BUILTIN) and path.removeprefix(BUILTIN) not in BUILTIN_RULE_SETS):
        raise OfrendaError.at(reference, tr("There is no such file."))
    return project.remember((RuleSet, path), lambda: _open(path, project))


def _open(path: str, project: ProjectFiles) -> OpenRuleSet:
    source = rule_set_source(path, project)
    rule_set = RuleSet.from_file(source)
    problems = list(rule_set.diagnostics(project, path))
    refuse_errors([locate(problem, source, ()) for problem in problems])
    tilesets = [open_tileset(reference, path, project) for reference in rule_set.tilesets]
    for key in ("palette", "groups", "rules"):
        problems += entry_diagnostics(key, getattr(rule_set, key), project, path)
    problems += entry_problems(rule_set.palette, rule_set.groups, rule_set.rules, tilesets)
    refuse_errors(located := [locate(problem, source, ()) for problem in problems])
    return OpenRuleSet(rule_set, path, tilesets, tuple(located))


class RuleSetPath(FilePath):
    """A property that names a rule set."""

    def __init__(self, label: str, help: str) -> None:
        super().__init__(label, help, RULES_SUFFIX, BUILTIN_RULE_SETS)

    def check_contents(self, value: str, project: ProjectFiles, referrer: str) -> None:
        open_rule_set(value, referrer, project)

    def files(self, value: str, project: ProjectFiles, referrer: str) -> Iterator[str]:
        yield from super().files(value, project, referrer)
        with suppress(OfrendaError):  # the node's diagnostics report it
            opened = open_rule_set(value, referrer, project)
            yield from opened.rule_set.files(project, opened.path)
