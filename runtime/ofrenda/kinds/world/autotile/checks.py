"""What can be wrong with a rule set whose entries are each well formed."""

from collections.abc import Iterator, Sequence

from ofrenda.diagnostics import Diagnostic, excerpt
from ofrenda.i18n import tr
from ofrenda.kinds.world.autotile.patterns import NEAREST, NO_MATCH
from ofrenda.kinds.world.autotile.rules import PaintValue, RuleGroup, TileRule
from ofrenda.kinds.world.tiles.codes import split_code, write_token
from ofrenda.kinds.world.tiles.tilesets import OpenTileset
from ofrenda.scene.references import suggestion


def entry_problems(
    palette: Sequence[PaintValue],
    groups: Sequence[RuleGroup],
    rules: Sequence[TileRule],
    tilesets: Sequence[OpenTileset | None],
) -> Iterator[Diagnostic]:
    """Each is placed at its entry."""
    numbers, ids = [value.number for value in palette], [group.id for group in groups]
    for row, number in enumerate(numbers):
        if not number or number in numbers[:row]:
            yield Diagnostic(
                tr("Each value needs a `number` of its own."), "palette", "error", row, code="bad-tile-rule"
            )
    for row, id in enumerate(ids):
        if not id or id in ids[:row]:
            yield Diagnostic(tr("Each group needs an `id` of its own."), "groups", "error", row, code="bad-tile-rule")
    titles = {group.id: group.title for group in groups}
    earlier: dict[str, list[TileRule]] = {id: [] for id in ids}
    for row, rule in enumerate(rules):
        if rule.group not in earlier:
            message = tr("There is no group `{id}`, so this rule is never tried.", id=excerpt(rule.group))
            yield Diagnostic(message + suggestion(rule.group, ids), "rules", row=row, code="bad-tile-rule")
            continue
        for cause in _rule_problems(rule, earlier[rule.group], numbers, tilesets):
            place = tr("{group}, rule {n}", group=excerpt(titles[rule.group]), n=len(earlier[rule.group]) + 1)
            yield Diagnostic(f"{place}: {cause}", "rules", row=row, code="bad-tile-rule")
        earlier[rule.group].append(rule)


def _rule_problems(
    rule: TileRule, earlier: Sequence[TileRule], numbers: Sequence[int], tilesets: Sequence[OpenTileset | None]
) -> Iterator[str]:
    if not rule.enabled:
        return
    if not rule.tiles:
        yield tr("It has no tile. Pick one.")
    if unknown := (rule.pattern.values | {rule.outside}) - {0, NEAREST, NO_MATCH, *numbers}:
        yield tr("It asks for value {number}, which the rule set does not have.", number=min(unknown))
    if missing := next((code for code in rule.codes() if not _has_picture(code, tilesets)), 0):
        yield tr("Tile {tile} is in none of the tilesets. Pick another.", tile=write_token(missing))
    if first := next((n for n, other in enumerate(earlier, 1) if other.hides(rule)), 0):
        yield tr("It never matches, because rule {n} takes all its cells. Move it above that one.", n=first)


def _has_picture(code: int, tilesets: Sequence[OpenTileset | None]) -> bool:
    index, number = split_code(code)
    opened = tilesets[index] if index < len(tilesets) else None
    return bool(opened and opened.picture(number))
