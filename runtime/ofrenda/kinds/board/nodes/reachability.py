"""What play on a board could ever achieve, given endless moves and the luckiest refills.

Every doubt is settled in the player's favour, so whatever this rules out is truly impossible.
"""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

from ofrenda.kinds.board.booster_table import BoosterRow
from ofrenda.kinds.board.detectors import DETECTORS
from ofrenda.kinds.board.model.bits import NO_CELLS, Bits, Geometry, iter_bits, shifted, union
from ofrenda.kinds.board.model.board import Board
from ofrenda.kinds.board.model.cell_layers import CellLayers
from ofrenda.kinds.board.powers import Power
from ofrenda.kinds.board.rules.setup import BoardRules
from ofrenda.kinds.board.tables import PatternRow


class Reachability(NamedTuple):
    """What play on a board could ever remove, and make."""

    permanent: CellLayers
    """The blockers that nothing can remove."""
    made: set[str]
    """The specials that play can make, beyond those that are painted, spawned or given."""
    cleared: Bits
    """The cells that a match or a blast can reach."""
    given: set[str]
    """The specials that are painted, spawned or given."""


def reachability(rules: BoardRules, patterns: Iterable[PatternRow]) -> Reachability:
    """Each blocker that can fall lets pieces further in, so this goes round until no more can."""
    painted, geometry = rules.painted, rules.painted.geometry
    permanent = painted.cell_layers.copy() if painted.cell_layers else CellLayers(geometry)
    makers = [row for row in patterns if row.is_usable and row.makes in rules.specials]
    fed = [piece for piece_source in rules.piece_sources for piece in piece_source.pieces]
    fed += [piece for gift, _ in rules.gifts() for piece in gift.pieces]
    given = {*painted.specials, *(piece.special for piece in fed if piece and piece.special)}
    boosters = _boosters_at_hand(rules)
    boosted = {booster.makes for booster in boosters if booster.action == "special"}
    blasted = geometry.cells if any(booster.action == "hit" for booster in boosters) else NO_CELLS
    while True:
        occupied = _ever_occupied(rules, permanent)
        matched = rules.matcher.matched(occupied)
        room = Geometry(geometry.width, geometry.height, geometry.cells_of(geometry.rectangle & ~matched))
        made = boosted | {row.makes for row in makers if DETECTORS[row.detector](row, room).fits()}
        # A special fires on a tap, in a match, in a swap with its neighbour, or when a blast strikes it.
        firing = occupied & ~permanent.locked
        if rules.specials.fired_by_tap.isdisjoint(given | made):
            firing &= matched | geometry.neighbours(occupied) | blasted
        if firing and rules.specials.any_seeks(given | made):
            blasted = geometry.cells
        before, blasted = blasted, blasted | _blasted(_powers(rules, given | made), firing, occupied, geometry)
        any_removed = _remove_reachable(rules, permanent, matched, blasted)
        if not any_removed and blasted == before:
            return Reachability(permanent, made | _converted_to(rules, given | made), matched | blasted, given)


def _boosters_at_hand(rules: BoardRules) -> list[BoosterRow]:
    """Those that the board grants or lends. A player's stock cannot be counted on."""
    ids = {id for id, count in rules.granted_boosters.items() if count}
    ids |= {step.booster for step in rules.tutorial_hints}
    return [booster for id, booster in rules.boosters.items() if id in ids and booster.makes in rules.specials]


def _remove_reachable(rules: BoardRules, cell_layers: CellLayers, matched: Bits, blasted: Bits) -> bool:
    """Remove the blockers that enough such matches and blasts would. Returns whether there were any."""
    geometry, any_removed = cell_layers.geometry, False
    for blockers in cell_layers.sets.values():
        kind = blockers.kind
        harming = matched if kind.color is None or rules.has_color(kind.color) else NO_CELLS
        reach = blasted if kind.harmed_by_blast else NO_CELLS
        if kind.harmed_on:
            reach |= harming
        if kind.harmed_beside:
            reach |= geometry.neighbours(harming)
        if kind.sits == "piece" and reach:  # it may come to any place
            reach = geometry.cells
        if kind.sits == "under":  # a blocker that falls may leave it bare
            exposed = blockers.cells & ~(cell_layers.blocked | cell_layers.locked)
        else:
            exposed = cell_layers.exposed(blockers)
        if kind.sits == "buried":
            gone = blockers.corners & ~blockers.reaching(cell_layers.underlay)
        else:
            gone = blockers.corners & blockers.reaching(reach & exposed)
        if gone and kind.can_be_removed:
            blockers.remove(gone)
            any_removed = True
    cell_layers.refresh()
    return any_removed


def _ever_occupied(rules: BoardRules, cell_layers: CellLayers) -> Bits:
    """The cells that hold a piece, or that one can enter, fall, slide or be carried to while `cell_layers` stands."""
    gravity, geometry = rules.gravity, rules.painted.geometry
    belts = [belt.mask for belt in rules.conveyors.belts] if rules.conveyors else []
    free = geometry.cells & ~cell_layers.blocked
    if rules.max_given(lambda piece: True) or any(gift.blocker for gift, _ in rules.gifts()):
        return free  # a gift may go to any cell
    occupied = fresh = (rules.painted.filled | rules.random_cells | gravity.sources) & free
    while moving := fresh & ~cell_layers.locked:
        fallen = union(gravity.next_cell.get(cell, NO_CELLS) for cell in iter_bits(moving))
        slid = union(shifted(moving & cells, distance) for distance, cells in gravity.slides)
        conveyed = union(cells for cells in belts if cells & moving)
        fresh = (fallen | slid | conveyed) & free & ~occupied
        occupied |= fresh
    return occupied


def _pairs(rules: BoardRules, ids: set[str]) -> Iterator[tuple[str, Power]]:
    """The first of each pair of those specials that has a power of its own, and that power."""
    factory = rules.specials
    for first, second in product(map(factory.special, sorted(ids)), repeat=2):
        if (combination := factory.combination(first, second)) and (power := factory.combination_power(combination)):
            yield first.id, power


def _powers(rules: BoardRules, ids: set[str]) -> set[Power]:
    return {*(rules.specials.special(id).power for id in ids), *(power for _, power in _pairs(rules, ids))}


def _converted_to(rules: BoardRules, ids: set[str]) -> set[str]:
    return {id for id, power in _pairs(rules, ids) if power.converts}


def _blasted(powers: set[Power], firing: Bits, occupied: Bits, geometry: Geometry) -> Bits:
    """All that `powers` can hit from `firing`. A plug-in's may depend on anything, so it can hit anything."""
    board = Board(geometry)
    board.filled = board.stack = occupied  # all of one colour
    blasted = firing if powers else NO_CELLS
    for at, power in product(iter_bits(firing), powers):
        blasted |= power.area(board, at, 0) if power.is_traceable else geometry.cells
        if blasted == geometry.cells:
            break
    return blasted
