"""The changes that the panel makes to a rule set. Each returns the place that is then to be selected."""

from typing import Any, NamedTuple

import numpy as np

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr
from ofrenda.kinds.world.autotile.patterns import MAX_VALUE, CellTest, Pattern
from ofrenda.kinds.world.autotile.rule_sets import RuleSet
from ofrenda.kinds.world.autotile.rules import MAX_SEED, PaintValue, RuleGroup, TileRule
from ofrenda.kinds.world.tiles.codes import GREYBOX, with_tilesets_at
from ofrenda.scene.record import Record

_SEED_STEP = 10
"""A rule also rolls with the few seeds after its own."""


class Place(NamedTuple):
    """An entry of a rule set, by the key of its list and its row there. With no key, the rule set itself."""

    key: str = ""
    row: int = 0

    def exists_in(self, rule_set: RuleSet) -> bool:
        return not self.key or self.row < len(getattr(rule_set, self.key))

    def record_in(self, rule_set: RuleSet) -> Record:
        record: Record = getattr(rule_set, self.key)[self.row] if self.key else rule_set
        return record


def _splice(rule_set: RuleSet, place: Place, removed: int, *added: Record) -> Place:
    entries = getattr(rule_set, place.key)
    rule_set.put(place.key, (*entries[: place.row], *added, *entries[place.row + removed :]))
    return place


def change(rule_set: RuleSet, place: Place, key: str, value: Any) -> Place:
    if place.key:
        return _splice(rule_set, place, 1, getattr(rule_set, place.key)[place.row].replaced(**{key: value}))
    if key == "tilesets" and len(value) < len(rule_set.tilesets):  # its tiles go with it
        places = [value.index(name) if name in value else None for name in rule_set.tilesets]
        rule_set.recode_tiles(lambda code: with_tilesets_at(np.array([code], np.uint32), places).item())
    rule_set.put(key, value)
    return place


def add_value(rule_set: RuleSet, **values: Any) -> Place:
    """Not with the number of a deleted one, if that can be helped: cells may still hold it."""
    taken = {value.number for value in rule_set.palette}
    numbers = (*range(max(taken, default=0) + 1, MAX_VALUE + 1), *range(1, MAX_VALUE + 1))
    if not (number := next((number for number in numbers if number not in taken), 0)):
        raise OfrendaError.at(tr("Values"), tr("A rule set has at most {limit} values.", limit=MAX_VALUE))
    value = PaintValue(number=number, color=GREYBOX[(number - 1) % len(GREYBOX)], **values)
    return _splice(rule_set, Place("palette", len(taken)), 0, value)


def add_group(rule_set: RuleSet, name: str, rules: list[TileRule] | None = None) -> Place:
    """At the top, where no other group's rules take its cells."""
    taken = {group.id for group in rule_set.groups} | {rule.group for rule in rule_set.rules}
    id = next(id for n in range(len(taken) + 1) if (id := f"group-{len(taken) + n + 1}") not in taken)
    for row, rule in enumerate(rules or ()):
        _splice(rule_set, Place("rules", row), 0, rule.replaced(group=id, seed=_new_seed(rule_set)))
    return _splice(rule_set, Place("groups"), 0, RuleGroup(id=id, name=name))


def add_rule(rule_set: RuleSet, near: Place, middle: CellTest) -> Place:
    """Above the rule `near`, or at the top of the group `near` or of the first."""
    if not rule_set.groups:
        add_group(rule_set, tr("Rules"))
    if near.key != "rules":
        near = near if near.key == "groups" else Place("groups")
    group, row = _insertion_point(rule_set, near, is_after=False)
    rule = TileRule(group=group, pattern=Pattern.of({(0, 0): middle}, 3), seed=_new_seed(rule_set))
    return _splice(rule_set, Place("rules", row), 0, rule)


def duplicate(rule_set: RuleSet, place: Place) -> Place:
    if place.key == "groups":
        group = rule_set.groups[place.row]
        return add_group(rule_set, tr("{name} copy", name=group.title), rule_set.rules_in(group))
    return _splice(rule_set, place, 0, rule_set.rules[place.row].replaced(seed=_new_seed(rule_set)))


def delete(rule_set: RuleSet, place: Place) -> Place:
    """A group takes its rules with it."""
    if place.key == "groups":
        rule_set.rules = tuple(rule for rule in rule_set.rules if rule.group != rule_set.groups[place.row].id)
    _splice(rule_set, place, 1)
    return place._replace(row=max(place.row - 1, 0)) if not place.exists_in(rule_set) else place


def move(rule_set: RuleSet, place: Place, target: Place, *, is_after: bool) -> Place:
    """To just before or after `target`. A rule that is moved to a group goes to its top, or to its end."""
    entry, row = getattr(rule_set, place.key)[place.row], target.row + is_after
    if place.key == "rules" and target.key in ("rules", "groups"):
        group, row = _insertion_point(rule_set, target, is_after=is_after)
        entry = entry.replaced(group=group)
    elif place.key != target.key:
        return place
    _splice(rule_set, place, 1)
    return _splice(rule_set, place._replace(row=row - (row > place.row)), 0, entry)


def step(rule_set: RuleSet, place: Place, by: int) -> Place:
    """One up or down. A rule passes from the end of its group into the next."""
    if place.key != "rules":
        is_room = 0 <= place.row + by < len(getattr(rule_set, place.key))
        return move(rule_set, place, place._replace(row=place.row + by), is_after=by > 0) if is_room else place
    own, ids = rule_set.rules[place.row].group, [group.id for group in rule_set.groups]
    rows = _rows_of(rule_set, own)
    if 0 <= (index := rows.index(place.row) + by) < len(rows):
        return move(rule_set, place, Place("rules", rows[index]), is_after=by > 0)
    if own in ids and 0 <= (index := ids.index(own) + by) < len(ids):
        return move(rule_set, place, Place("groups", index), is_after=by < 0)
    return place


def _rows_of(rule_set: RuleSet, group: str) -> list[int]:
    return [row for row, rule in enumerate(rule_set.rules) if rule.group == group]


def _insertion_point(rule_set: RuleSet, target: Place, *, is_after: bool) -> tuple[str, int]:
    """The group and the row of a rule that is put beside a rule, or at an end of a group."""
    if target.key == "rules":
        return rule_set.rules[target.row].group, target.row + is_after
    group = rule_set.groups[target.row].id
    rows = _rows_of(rule_set, group)
    if not rows:
        return group, len(rule_set.rules)
    return group, rows[-1] + 1 if is_after else rows[0]


def _new_seed(rule_set: RuleSet) -> int:
    return (max((rule.seed for rule in rule_set.rules), default=0) + _SEED_STEP) % (MAX_SEED + 1)
