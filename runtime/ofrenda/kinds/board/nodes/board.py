"""The root node of a board, which gathers its layers and goals into rules."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Self

import numpy as np

from ofrenda.diagnostics import Diagnostic
from ofrenda.i18n import N_, tr, trn
from ofrenda.kinds.board.blocker_table import BLOCKERS, blocker_kinds
from ofrenda.kinds.board.booster_table import BOOSTERS
from ofrenda.kinds.board.matching.matcher import MatcherCache
from ofrenda.kinds.board.model.bits import NO_CELLS, Bits, iter_bits, union
from ofrenda.kinds.board.model.board import Board
from ofrenda.kinds.board.model.directions import BY_NAME
from ofrenda.kinds.board.model.tokens import COPAL, RANDOM, Piece, PieceGrid, Weights, parse_piece, random_grid
from ofrenda.kinds.board.nodes.base import BoardChild, BoardDraft
from ofrenda.kinds.board.nodes.blocker_layout import put_blockers
from ofrenda.kinds.board.nodes.checks import board_warnings, painted_matches
from ofrenda.kinds.board.nodes.coverage import board_points
from ofrenda.kinds.board.nodes.goals import GoalNode, ScoreGoal
from ofrenda.kinds.board.rules.conveyors import Conveyors
from ofrenda.kinds.board.rules.dealer import Dealer
from ofrenda.kinds.board.rules.gravity_cache import GravityCache
from ofrenda.kinds.board.rules.inputs import Boost, Swap, Tap
from ofrenda.kinds.board.rules.level import BoardLevel
from ofrenda.kinds.board.rules.setup import SECONDS_A_MOVE, BoardRules, Scoring
from ofrenda.kinds.board.rules.specials import SpecialFactory
from ofrenda.kinds.board.rules.supply import PieceSource
from ofrenda.kinds.board.tables import COMBINATIONS, PATTERNS, SPECIALS
from ofrenda.rules.boosters import booster_counts
from ofrenda.rules.level import RatedLevelNode
from ofrenda.rules.second_chances import PlayOn, SecondChances
from ofrenda.rules.travel import Arrival
from ofrenda.scene.coverage import CoveragePoint
from ofrenda.scene.grids import format_cell, window
from ofrenda.scene.node import Change
from ofrenda.scene.project import Project
from ofrenda.scene.properties import Choice, Flag, Integer, ListOf
from ofrenda.scene.tables import RowId
from ofrenda.theme.table import SoundName

_SCORE = N_("Score")
_STARS = N_("Stars")
_GRAVITY = {"down": N_("Down"), "up": N_("Up"), "left": N_("Left"), "right": N_("Right")}


def _star(label: str) -> Integer:
    return Integer(label, N_("The score with which a win earns this star."), 0, 0, 1_000_000_000, section=_STARS)


def _specials(project: Project) -> SpecialFactory:
    return project.remember(
        SpecialFactory, lambda: SpecialFactory(project.table(SPECIALS).values(), project.table(COMBINATIONS).values())
    )


def _matchers(project: Project) -> MatcherCache:
    return project.remember(
        MatcherCache, lambda: MatcherCache(project.table(PATTERNS).values(), _specials(project).fired_by_swap)
    )


def _usable(piece_sources: list[PieceSource], specials: SpecialFactory) -> tuple[PieceSource, ...]:
    """Leaves out any that names an unknown special, which its node reports as an error."""
    return tuple(
        piece_source
        for piece_source in piece_sources
        if all(piece.special in specials for piece in piece_source.pieces if piece and piece.special)
    )


class MatchBoard(RatedLevelNode):
    """The root node of a match-3 level."""

    summary = N_("A match-3 board.")
    icon = "view-grid"
    kind_name = N_("Board")
    actions = (Swap, Tap, Boost, PlayOn)
    extent_limits = (PieceGrid.smallest, PieceGrid.largest)

    moves = Integer(N_("Moves"), N_("How many swaps the player has."), 20, 1, 1_000_000).only_if(
        lambda board: not board.time_limit
    )
    time_limit = Integer(
        N_("Time limit"),
        N_("How long the player has, in place of a number of moves. 0: the board is not timed."),
        0,
        0,
        3600,
        N_("No limit"),
        unit=N_("s"),
    )
    colors = Integer(N_("Colours"), N_("Random cells and refills deal the first this many colours."), 5, 3, 6)
    refill = Flag(N_("Refill"), N_("Whether new pieces enter at the edge that pieces fall from."), True)
    gravity = Choice(N_("Gravity"), N_("The way that pieces fall, where a cell has none of its own."), "down", _GRAVITY)
    weights = Weights(N_("Weights"), N_("How often each colour is dealt, against the others. 0: never."))
    patterns_off = ListOf(
        RowId(
            N_("Patterns off"),
            N_("Patterns that this board does not match, so that they make no special."),
            "",
            PATTERNS,
        )
    )
    boosters = booster_counts(N_("What the player has on this board, at each attempt, besides any that were kept."))
    seed = Integer(N_("Seed"), N_("Fixes the deal and the refills of every run."), -1, -1, 2**31 - 1, N_("Random"))
    hint_seconds = Integer(
        N_("Hint after"), N_("How long a pause brings a hint."), 5, 0, 600, N_("Never"), unit=N_("s")
    )
    music = SoundName(
        N_("Music"), N_("What is heard here: a built-in sound, or one that the theme adds."), "board/music"
    )
    one_star = _star(N_("One star"))
    two_stars = _star(N_("Two stars"))
    three_stars = _star(N_("Three stars"))
    finale = Flag(N_("Finale"), N_("Whether a win turns spare moves into points and candles."), False, section=_STARS)
    piece_score = Integer(N_("Per piece"), N_("Points for each piece removed."), 10, 0, 100_000, section=_SCORE)
    max_multiplier = Integer(
        N_("Top multiplier"),
        N_("The multiplier grows by one each step of a move, up to this."),
        10,
        1,
        100,
        section=_SCORE,
    )
    chain_bonus = Integer(
        N_("Chain bonus"),
        N_("When n ≥ 2 specials fire in one step, this times 2ⁿ is added."),
        50,
        0,
        100_000,
        section=_SCORE,
    )
    max_chain = Integer(N_("Top chain"), N_("The largest n that the chain bonus counts."), 6, 2, 20, section=_SCORE)
    layer_score = Integer(
        N_("Per layer"), N_("Points for each layer of blocker, lock or underlay."), 20, 0, 100_000, section=_SCORE
    )
    offering_score = Integer(N_("Per offering"), N_("Points for each one delivered."), 200, 0, 100_000, section=_SCORE)
    move_score = Integer(N_("Per spare move"), N_("Points for each, in the finale."), 60, 0, 100_000, section=_SCORE)
    grid = PieceGrid(N_("Grid"), N_("The pieces, one row a line."), random_grid(0, 0))

    @classmethod
    def starter(cls) -> Self:
        board = cls.create(grid=random_grid(9, 9), finale=True)
        board.add(ScoreGoal.create(tr("Goal")))
        return board

    @property
    def extent(self) -> tuple[int, int]:
        return self.grid.shape[1], self.grid.shape[0]

    @property
    def move_budget(self) -> int:
        """Its moves; or if it is timed, those that its time is worth."""
        return max(1, self.time_limit // SECONDS_A_MOVE) if self.time_limit else self.moves

    def resized(self, left: int, top: int, width: int, height: int) -> list[Change]:
        parts = [change for part in self.find_all(BoardChild) for change in part.resized(left, top, width, height)]
        return [Change(self, "grid", window(self.grid, left, top, width, height, RANDOM)), *parts]

    def load_errors(self) -> Iterator[Diagnostic]:
        if not self.grid.size:
            yield Diagnostic(tr("The board has no `grid`. The file may be cut off."), "grid", "error", code="no-grid")

    def rules(self, project: Project) -> BoardRules:
        specials = _specials(project)
        painted, random_cells = self._painted(specials)
        geometry, weights = painted.geometry, self.weights[: self.colors]
        matcher = _matchers(project).for_shape(geometry, self.patterns_off)
        draft = BoardDraft(geometry, blocker_kinds(project))
        for child in self.find_all(BoardChild):
            child.add_to_draft(draft)
        random_cells = put_blockers(draft.blockers, draft.blocker_kinds, painted, random_cells)
        rules = BoardRules(
            painted=painted,
            random_cells=random_cells,
            moves=self.move_budget,
            time_limit=self.time_limit,
            seed=self.seed if self.seed >= 0 else None,
            goals=(),
            scoring=Scoring(
                piece=self.piece_score,
                max_multiplier=self.max_multiplier,
                chain_bonus=self.chain_bonus,
                max_chain=self.max_chain,
                layer=self.layer_score,
                offering=self.offering_score,
                spare_move=self.move_score,
            ),
            star_scores=(self.one_star, self.two_stars, self.three_stars),
            finale=self.finale,
            exits=draft.exits,
            spawners=draft.spawners,
            piece_sources=_usable([*draft.refill_scripts, *draft.spawn_rules], specials),
            tutorial_hints=tuple(draft.tutorial_hints),
            matcher=matcher,
            gravity=project.remember(GravityCache, GravityCache).gravity(
                geometry, BY_NAME[self.gravity], draft.gravity, draft.portals, self.refill, draft.spawners
            ),
            conveyors=Conveyors(geometry, draft.conveyors, draft.wrapping) if draft.conveyors else None,
            dealer=Dealer(matcher, weights if any(weights) else (1,) * self.colors),
            specials=specials,
            blocker_names={id: row.name for id, row in project.table(BLOCKERS).items()},
            boosters=project.table(BOOSTERS),
            granted_boosters=self.boosters,
        )
        return replace(
            rules,
            goals=tuple(node.captioned_goal(rules, project) for node in self.walk() if isinstance(node, GoalNode)),
        )

    def cached_rules(self, project: Project) -> BoardRules:
        """The rules, made once and shared by all the warnings of one check."""
        return self.scene.shared(BoardRules, lambda: self.rules(project))

    def _painted(self, specials: SpecialFactory) -> tuple[Board, Bits]:
        """The painted pieces, and the cells that are to be dealt."""
        board, random_cells = Board.from_tokens(self.grid.tolist())
        # `warnings` reports an unknown special; a preview meanwhile takes it for a plain piece.
        for bit in iter_bits(union(cells for id, cells in board.specials.items() if id not in specials)):
            plain = Piece(board.color_at(bit) or 0)
            board.remove(bit)
            board.put(bit, plain)
        specials.drop_colors(board)
        random_cells &= ~union(board.specials.get(id, NO_CELLS) for id in specials.colorless)
        return board, random_cells

    def start(self, project: Project, seed: int) -> BoardLevel:
        return BoardLevel(self.rules(project), seed, SecondChances.of(project))

    def enter(self, project: Project, seed: int, arrival: Arrival) -> BoardLevel:
        level = self.start(project, seed)
        level.add_stock(arrival.boosters)
        return level

    def mechanics(self, project: Project) -> list[str]:
        options = {
            N_("Time limit"): self.time_limit,
            N_("Gravity"): self.gravity != "down",
            N_("No refill"): not self.refill,
        }
        painted = {piece.special for piece in map(parse_piece, set(self.grid.flat)) if piece}
        return [
            *(tr(name) for name, is_used in options.items() if is_used),
            *(row.title for id, row in project.table(SPECIALS).items() if id in painted),
            *(row.title for id, row in project.table(BOOSTERS).items() if self.boosters.get(id)),
        ]

    def coverage_points(self, project: Project) -> list[CoveragePoint]:
        return [*self.coverage, *board_points(self.rules(project), self.patterns_off, project)]

    def describe(self, project: Project) -> dict[str, Any]:
        rules = self.rules(project)
        return {
            "matches": [{"pattern": m.pattern, "cells": m.cells, "at": m.at} for m in painted_matches(rules)],
            "swaps": rules.matcher.swaps_as_painted(rules.painted).cells(rules.painted.geometry),
        }

    def describe_in_words(self, project: Project) -> list[str]:
        facts = self.describe(project)
        lines = [f"{m['pattern']}: {' '.join(map(format_cell, m['cells']))}" for m in facts["matches"]]
        count = len(facts["swaps"])
        return [
            *lines,
            trn("{n} legal swap among the painted pieces", "{n} legal swaps among the painted pieces", count),
        ]

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        yield from self._unknown_specials(project)
        if not any(self.weights[: self.colors]):
            yield Diagnostic(
                tr("Every colour that is dealt has a weight of 0. Raise some."), "weights", "error", code="no-colors"
            )
        yield from self._runs_turned_off(project)
        yield from self._idle_boosters(project)
        yield from board_warnings(self.cached_rules(project), project)

    def _runs_turned_off(self, project: Project) -> Iterator[Diagnostic]:
        for id in self.patterns_off:
            row = project.table(PATTERNS).get(id)
            if row and row.is_run_of_three and not row.makes:
                message = tr(
                    "Three in a line always match, so turning `{id}` off changes nothing. Remove it from the list.",
                    id=id,
                )
                yield Diagnostic(message, "patterns_off", code="pattern-always-on")

    def _idle_boosters(self, project: Project) -> Iterator[Diagnostic]:
        key = "seconds" if self.time_limit else "moves"
        for id, row in project.table(BOOSTERS).items():
            if self.boosters.get(id) and row.action == "extend" and not getattr(row, key):
                message = tr(
                    "The booster `{id}` adds nothing on this board. Raise its `{key}` in {file}, or grant another.",
                    id=id,
                    key=key,
                    file=BOOSTERS.path,
                )
                yield Diagnostic(message, "boosters", code="useless-booster")

    def _unknown_specials(self, project: Project) -> Iterator[Diagnostic]:
        for (row, column), token in np.ndenumerate(self.grid):
            piece = parse_piece(token)
            if piece and piece.special and piece.special not in project.table(SPECIALS):
                message = tr(
                    "Unknown special `{id}` at {cell}. Paint over it, or add it to {file}.",
                    id=piece.special,
                    cell=format_cell((column, row)),
                    file=SPECIALS.path,
                )
                yield Diagnostic(message, "grid", "error", row, code="unknown-special")
            elif piece and piece.special and token[0] == COPAL and piece.special not in _specials(project).colorless:
                message = tr(
                    "The special `{id}` at {cell} has no colour, so no match can fire it. Paint it in a colour.",
                    id=piece.special,
                    cell=format_cell((column, row)),
                )
                yield Diagnostic(message, "grid", row=row, code="colorless-special")
