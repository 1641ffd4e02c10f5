"""The values and auto-layer rules of an LDtk project, as a rule set."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ofrenda.kinds.world.autotile.patterns import ANYTHING, LARGEST_STAMP, NO_MATCH, CellTest, Pattern, Stamp
from ofrenda.kinds.world.autotile.rule_sets import RuleSet
from ofrenda.kinds.world.autotile.rules import PaintValue, RuleGroup, TileRule
from ofrenda.kinds.world.tiles.codes import tile_code
from ofrenda.scene.properties import BadValue
from ofrenda.scene.toml_writer import as_read
from ofrenda_editor.exchange.importing.sources import SourceObject
from ofrenda_editor.kinds.world.exchange.ldtk.definitions import read_color, whole_numbers
from ofrenda_editor.kinds.world.exchange.ldtk.int_grid import defined_values
from ofrenda_editor.kinds.world.exchange.ldtk.tilesets import TileSheet

_ANYTHING = 1_000_001
_PER_VALUE_GROUP = 1000
"""A pattern names a group of values by its uid, plus 1, times this."""
_CHECKERS = {"Horizontal": "rows", "Vertical": "columns"}


def group_id(group: SourceObject) -> str:
    return f"group-{group.whole('uid')}"


def rule_groups(definition: SourceObject) -> list[SourceObject]:
    """No field of theirs is reported as unread: what the rules lay is checked against LDtk's tiles instead."""
    groups = definition.items("autoRuleGroups")
    return list(SourceObject({"groups": groups}, definition.path, definition.where).children("groups"))


def has_rules(definition: SourceObject) -> bool:
    return any(group.items("rules") for group in rule_groups(definition))


def rule_set_of(owner: SourceObject, dressers: Sequence[tuple[SourceObject, TileSheet]]) -> RuleSet:
    """For the IntGrid layer `owner`, and all the layers that dress it, each with its tileset.

    The groups of layers other than `owner` are optional. Raises `OfrendaError` for what a rule set cannot hold.
    """
    entries = defined_values(owner)
    members: dict[int, set[int]] = {}
    for number, entry in entries.items():
        members.setdefault((entry.whole("groupUid") + 1) * _PER_VALUE_GROUP, set()).add(number)
    references = list(dict.fromkeys(sheet.reference for _, sheet in dressers))
    rule_set = RuleSet(tilesets=tuple(references))
    rule_set.palette = tuple(
        PaintValue(number=number, name=entry.text("identifier"), color=read_color(entry, "color"))
        for number, entry in entries.items()
    )
    for definition, sheet in dressers:
        is_own = definition.whole("uid") == owner.whole("uid")
        for group in rule_groups(definition):
            name = group.text("name") if is_own else f"{definition.text('identifier')}: {group.text('name')}"
            is_optional = group.flag("isOptional", False) or bool(group.items("requiredBiomeValues"))
            is_enabled = is_optional or group.flag("active", True)
            rule_set.groups += (
                RuleGroup(id=group_id(group), name=name, enabled=is_enabled, optional=is_optional or not is_own),
            )
            for rule in group.children("rules"):
                stamps = tuple(_stamps(rule, sheet, references.index(sheet.reference)))
                rule_set.rules += (_rule(rule, group=group_id(group), pattern=_pattern(rule, members), tiles=stamps),)
    try:
        for key, raw in as_read(rule_set.write()).items():
            RuleSet.properties[key].read(raw)
    except BadValue as error:
        raise owner.error(error.message) from None
    return rule_set


def _rule(source: SourceObject, **values: Any) -> TileRule:
    def pair(key: str, default: int = 0) -> tuple[int, int]:
        across, down = (source.whole(key.format(x=axis, X=axis.upper()), default, -1e6, 1e6) for axis in "xy")
        return across, down

    checker = _CHECKERS.get(source.text("checker"), "none")
    every, start, shift = pair("{x}Modulo", 1), pair("{x}Offset"), pair("tile{X}Offset")
    least, most = pair("tileRandom{X}Min"), pair("tileRandom{X}Max")
    rule = TileRule(
        **values,
        enabled=source.flag("active", True) and bool(values["tiles"]),
        stop=source.flag("breakOnMatch", False),
        flip_x=source.flag("flipX", False),
        flip_y=source.flag("flipY", False),
        outside=source.whole("outOfBoundsValue") if "outOfBoundsValue" in source else NO_MATCH,
        chance=math.ceil(source.number("chance", 1, 0, 1) * 100),
        seed=source.whole("uid", 0, 0, 1e9),
        every=every,
        # LDtk leaves out the offset along which it checkers.
        start=(
            start[0] % max(every[0], 1) if checker != "rows" else 0,
            start[1] % max(every[1], 1) if checker != "columns" else 0,
        ),
        checker=checker,
        pivot=(round(source.number("pivotX", 0, 0, 1) * 100), round(source.number("pivotY", 0, 0, 1) * 100)),
        offset=(shift[0] + least[0], shift[1] + least[1]),
        jitter=(most[0] - least[0], most[1] - least[1]),
        opacity=round(source.number("alpha", 1, 0, 1), 4),
    )
    if source.flag("perlinActive", False):
        rule.noise = min(max(round(1 / max(source.number("perlinScale", 0.2), 1e-3)), 1), TileRule.noise.high)
        rule.octaves = min(max(source.whole("perlinOctaves", 2), 1), TileRule.octaves.high)
    return rule


def _pattern(rule: SourceObject, members: Mapping[int, set[int]]) -> Pattern:
    size, tests = rule.whole("size", 1, 1, 9), {}
    for index, number in enumerate(whole_numbers(rule, rule.items("pattern"))[: size * size]):
        if number:
            named = abs(number)
            test = ANYTHING if named == _ANYTHING else CellTest.of(*members.get(named, {named}))
            tests[index % size - size // 2, index // size - size // 2] = test if number > 0 else test.opposite()
    return Pattern.of(tests, size | 1)


def _stamps(rule: SourceObject, sheet: TileSheet, tileset: int) -> Iterator[Stamp]:
    """A stamp's tiles lie as they do in the sheet."""
    ids = rule.items("tileIds")  # before LDtk 1.5
    older = [ids] if rule.text("tileMode") == "Stamp" else [[id] for id in ids]
    for block in rule.items("tileRectsIds") or older:
        numbers = {divmod(id, sheet.stride): sheet.number_of(id) for id in whole_numbers(rule, block)}
        codes = {place: tile_code(number, tileset) for place, number in numbers.items() if number}
        if codes:
            rows, across = (range(min(axis), max(axis) + 1)[: LARGEST_STAMP + 1] for axis in zip(*codes, strict=True))
            yield tuple(tuple(codes.get((row, column), 0) for column in across) for row in rows)
