"""The goals that count blockers."""

import math
from abc import abstractmethod
from collections.abc import Iterator
from typing import Any

from ofrenda.diagnostics import Diagnostic
from ofrenda.i18n import N_, Words, tr, trn
from ofrenda.kinds.board.blocker_table import ANY, BLOCKERS, BlockerId, blocker_kinds
from ofrenda.kinds.board.model.bits import Bits
from ofrenda.kinds.board.model.blocker_kind import IN_PLACE_OF_PIECES, gift_chain
from ofrenda.kinds.board.model.cell_layers import CellLayers
from ofrenda.kinds.board.nodes.goals import CountedGoal
from ofrenda.kinds.board.rules.goals import Goal, RemoveObjective, SpreadObjective
from ofrenda.kinds.board.rules.setup import BoardRules
from ofrenda.scene.cell_list import list_cells
from ofrenda.scene.counts import ALL, CountOrAll
from ofrenda.scene.project import Project
from ofrenda.scene.project_files import ProjectFiles
from ofrenda.scene.tables import Row


def _painted(rules: BoardRules) -> CellLayers:
    return rules.painted.cell_layers or CellLayers(rules.painted.geometry)


class LayerGoal(CountedGoal):
    """The base class of goals that ask for blockers to be removed, or for underlay to be spread."""

    all_needs_limited_supply = False

    def mechanics(self, project: Project) -> list[str]:
        """The layers name what it asks for."""
        return []

    @abstractmethod
    def ids(self, project: Project) -> tuple[str, ...]:
        """The rows of the blockers table that it counts."""

    @abstractmethod
    def things(self, project: Project) -> str:
        """What it calls them."""

    @abstractmethod
    def caption(self, rules: BoardRules, project: Project) -> Words:
        """What the player sees them called, if `things` is a designer's word."""

    def asks_to_spread(self, project: Project) -> bool:
        ids, kinds = self.ids(project), blocker_kinds(project)
        return bool(ids) and all(kinds[id].is_for_spreading for id in ids)

    def goal(self, rules: BoardRules, project: Project) -> Goal:
        ids, painted, title = self.ids(project), _painted(rules), self.things(project)
        shown = next((id for id in ids if painted.cells_of((id,))), ids[0] if ids else "")
        picture = f"{BLOCKERS.name}/{shown}"
        if self.asks_to_spread(project):
            return SpreadObjective(self.target(self._cells_to_cover(rules, project)), title, picture, ids)
        counts, caption = painted.total_counts(), self.caption(rules, project)
        givers = tuple(id for id in painted.kinds if id not in ids and _leads_to(id, ids, painted))
        return RemoveObjective(
            self.target(sum(counts[id] for id in ids)), title, picture, ids, self.count == ALL, givers, caption=caption
        )

    def _cells_to_cover(self, rules: BoardRules, project: Project) -> int:
        painted = _painted(rules)
        spreading = [painted.sets[id] for id in self.ids(project) if id in painted.sets]
        return sum((painted.geometry.cells & ~blockers.cells).bit_count() for blockers in spreading)

    def max_available(self, rules: BoardRules, project: Project) -> float:
        ids, painted = self.ids(project), _painted(rules)
        permanent = self.reachability(rules, project).permanent
        if self.asks_to_spread(project):
            out_of_reach = self._out_of_reach(rules, project).bit_count()
            return max(self._cells_to_cover(rules, project) - out_of_reach, 0)
        supply: float = 0
        for id in ids:
            if blockers := painted.sets.get(id):
                if blockers.kind.grows != "never" and blockers.kind.can_be_removed and self.count != ALL:
                    return math.inf
                supply += blockers.corners.bit_count() - permanent.sets[id].corners.bit_count()
        for gift, times in painted.gifts():
            each = (gift.blocker in ids) + (gift.amount if gift.counts_for in ids else 0)
            supply += times * each if each else 0
        return supply

    def _out_of_reach(self, rules: BoardRules, project: Project) -> Bits:
        ids, painted, reachability = self.ids(project), _painted(rules), self.reachability(rules, project)
        if self.asks_to_spread(project):
            sources = painted.cells_of(ids)
            return sources and painted.geometry.cells & ~sources & ~reachability.cleared
        return reachability.permanent.cells_of(id for id in ids if not blocker_kinds(project)[id].is_endless)

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        rules = self.cached_rules(project)
        goal, supply = self.goal(rules, project), self.max_available(rules, project)
        cells = rules.painted.geometry.cells_of(self._out_of_reach(rules, project))
        if cells and supply < goal.target:
            message = trn(
                "The goal cannot be met: no match or power can ever clear {n} cell, at {cells}. "
                "Open a way to it, paint a special, or ask for fewer.",
                "The goal cannot be met: no match or power can ever clear {n} cells, at {cells}. "
                "Open a way to them, paint a special, or ask for fewer.",
                len(cells),
                cells=list_cells(cells),
            )
            yield Diagnostic(message, "count", code="impossible-goal")
        elif (
            self.count == ALL
            and supply == math.inf
            and not any(map(_painted(rules).total_counts().get, self.ids(project)))
        ):
            message = tr("The board never runs out of {things}. Give the goal a number.", things=goal.title)
            yield Diagnostic(message, "count", code="endless-goal")
        else:
            yield from super().warnings(project)


def _leads_to(giver: str, ids: tuple[str, ...], cell_layers: CellLayers) -> bool:
    """Whether hitting `giver` brings any of `ids`, or a count for them."""
    return any(
        kind.id in ids or (kind.gift and kind.gift.amount and kind.gift.counts_for in ids)
        for kind in gift_chain(giver, cell_layers.kinds)
    )


class UnderlayGoal(LayerGoal):
    """A goal: clear underlay."""

    summary = N_("Asks the player to clear cells of their underlay, of any kind that can be cleared.")
    icon = "broom"

    count = CountOrAll(N_("How many cells to clear of every layer."))

    def ids(self, project: Project) -> tuple[str, ...]:
        return tuple(id for id, kind in blocker_kinds(project).items() if kind.sits == "under" and kind.can_be_removed)

    def things(self, project: Project) -> str:
        return tr("Underlay")

    def caption(self, rules: BoardRules, project: Project) -> Words:
        painted = [id for id in self.ids(project) if _painted(rules).cells_of((id,))]
        return project.table(BLOCKERS)[painted[0]].title if len(painted) == 1 else tr("Floor to clear")


class BlockerChoice(BlockerId):
    """A property that holds the id of a blocker, the name of a family of them, or `any`."""

    options = (ANY, "clay", "stone", "web", "lock")
    """The words that the first release took, in either case."""

    def read(self, raw: Any) -> str:
        word = super().read(raw).strip()
        return word.lower() if word.lower() in self.options else word

    def choices(self, project: ProjectFiles) -> list[Row]:
        rows = BLOCKERS.load(project).rows
        families = dict.fromkeys(row.family for row in rows.values() if row.family and row.family not in rows)
        return [
            Row(ANY, name=tr("Blockers")),
            *rows.values(),
            *(Row(name, name=_family_title(name)) for name in families),
        ]


def _family_title(family: str) -> str:
    """Players read it beside the goal."""
    return tr("Relics") if family == "relic" else family.replace("_", " ").capitalize()


class BlockerGoal(LayerGoal):
    """A goal: remove blockers of one kind or one family, or spread underlay that cannot be cleared."""

    summary = N_("Asks the player to break blockers, open locks, collect buried objects, or spread underlay.")
    icon = "hammer"

    kind = BlockerChoice(
        N_("Kind"), N_("A blocker, or a family of them. `any` is all that take the place of pieces."), ANY
    )
    count = CountOrAll(
        N_("How many to remove wholly; all: until none is left. Of underlay that only spreads, how many more cells.")
    )

    def ids(self, project: Project) -> tuple[str, ...]:
        kinds = blocker_kinds(project).values()
        if self.kind == ANY:
            return tuple(kind.id for kind in kinds if kind.sits in IN_PLACE_OF_PIECES and not kind.is_endless)
        return tuple(kind.id for kind in kinds if self.kind in (kind.id, kind.family or kind.id))

    def things(self, project: Project) -> str:
        return next((row.title for row in BlockerGoal.kind.choices(project) if row.id == self.kind), self.kind)

    def caption(self, rules: BoardRules, project: Project) -> Words:
        return tr("Obstacles") if self.kind == ANY else ""
