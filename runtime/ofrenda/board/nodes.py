"""The node types of a board."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any, Self

import numpy as np

from ofrenda.board.bits import Geometry, each, union
from ofrenda.board.board import Board
from ofrenda.board.dealer import Dealer
from ofrenda.board.engine import BoardRules, Engine, Log, Scoring, Shuffle
from ofrenda.board.events import Matched, matched
from ofrenda.board.goals import Collect, Goal, ReachScore
from ofrenda.board.gravity import Gravity
from ofrenda.board.level import BoardLevel, Swap
from ofrenda.board.matcher import Matcher
from ofrenda.board.specials import SpecialFactory
from ofrenda.board.tables import COMBINATIONS, PATTERNS, SPECIALS
from ofrenda.board.tokens import COLORS, PIECE_NAMES, RANDOM, Piece, PieceGrid, piece_of, random_grid
from ofrenda.i18n import N_, tr, trn
from ofrenda.rules.level import LevelNode
from ofrenda.scene.grids import spell_cell, window
from ofrenda.scene.node import Change, Node, node_type
from ofrenda.scene.project import Project
from ofrenda.scene.properties import Choice, Flag, Integer
from ofrenda.scene.record import Finding

_SCORE = N_("Score")
_MATCHES_WARNED_OF = 10


@node_type
class MatchBoard(LevelNode):
    summary = N_("A match-3 board.")
    icon = "view-grid"
    kind_name = N_("Board")
    actions = (Swap,)
    extent_limits = (PieceGrid.smallest, PieceGrid.largest)

    moves = Integer(N_("Moves"), N_("How many swaps the player has."), 20, 1, 1_000_000)
    colors = Integer(N_("Colours"), N_("Random cells and refills deal the first this many colours."), 5, 3, 6)
    refill = Flag(N_("Refill"), N_("Whether new pieces enter from above."), True)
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
        N_("Chain bonus"), N_("A step in which n ≥ 2 specials fire adds this times 2ⁿ."), 50, 0, 100_000, section=_SCORE
    )
    max_chain = Integer(N_("Top chain"), N_("The largest n that the chain bonus counts."), 6, 2, 20, section=_SCORE)
    grid = PieceGrid(N_("Grid"), N_("The pieces, one row a line."), random_grid(0, 0))

    @classmethod
    def starter(cls) -> Self:
        board = cls.create(grid=random_grid(9, 9))
        board.add(ScoreGoal.create(tr("Goal")))
        return board

    @property
    def extent(self) -> tuple[int, int]:
        return self.grid.shape[1], self.grid.shape[0]

    def resized(self, left: int, top: int, width: int, height: int) -> list[Change]:
        return [Change(self, "grid", window(self.grid, left, top, width, height, RANDOM))]

    def faults(self) -> Iterator[Finding]:
        if not self.grid.size:
            yield Finding(tr("The board has no `grid`. The file may be cut off."), "grid", "error")

    def rules(self, project: Project) -> BoardRules:
        painted, random_cells = Board.painted(self.grid.tolist())
        size = self.extent
        matcher = project.remember((Matcher, size), lambda: Matcher(project.table(PATTERNS).values(), Geometry(*size)))
        specials = project.remember(
            SpecialFactory,
            lambda: SpecialFactory(project.table(SPECIALS).values(), project.table(COMBINATIONS).values()),
        )
        # `warnings` reports an unknown special; a preview meanwhile takes it for a plain piece.
        for bit in each(union(cells for id, cells in painted.specials.items() if id not in specials)):
            plain = Piece(painted.color_at(bit))
            painted.remove(bit)
            painted.put(bit, plain)
        return BoardRules(
            painted=painted,
            random_cells=random_cells,
            moves=self.moves,
            refill=self.refill,
            goals=tuple(node.goal() for node in self.walk() if isinstance(node, GoalNode)),
            scoring=Scoring(self.piece_score, self.max_multiplier, self.chain_bonus, self.max_chain),
            matcher=matcher,
            gravity=Gravity(painted.geometry),
            dealer=Dealer(matcher, self.colors),
            specials=specials,
        )

    def start(self, project: Project, seed: int) -> BoardLevel:
        return BoardLevel(self.rules(project), seed)

    def describe(self, project: Project) -> dict[str, Any]:
        rules = self.rules(project)
        return {
            "matches": [{"pattern": m.pattern, "cells": m.cells, "at": m.at} for m in painted_matches(rules)],
            "swaps": rules.matcher.swaps_as_painted(rules.painted).cells(rules.painted.geometry),
        }

    def describe_in_words(self, project: Project) -> list[str]:
        facts = self.describe(project)
        lines = [f"{m['pattern']}: {' '.join(map(spell_cell, m['cells']))}" for m in facts["matches"]]
        count = len(facts["swaps"])
        return [
            *lines,
            trn("{n} legal swap among the painted pieces", "{n} legal swaps among the painted pieces", count),
        ]

    def warnings(self, project: Project) -> Iterator[Finding]:
        yield from self._unknown_specials(project)
        rules = self.rules(project)
        if not rules.goals:
            yield Finding(tr("The board has no goal, so it cannot be won. Add a CollectGoal or a ScoreGoal."))
        matches = painted_matches(rules)
        for match in matches[:_MATCHES_WARNED_OF]:
            message = tr(
                "{pattern} at {cell} resolves before the first move, for no score. Change one of its pieces.",
                pattern=pattern_title(match.pattern, project),
                cell=spell_cell(match.at or match.cells[0]),
            )
            yield Finding(message, "grid", row=match.cells[0][1])
        yield from self._dead_start(rules)

    def _unknown_specials(self, project: Project) -> Iterator[Finding]:
        for (row, column), token in np.ndenumerate(self.grid):
            piece = piece_of(token)
            if piece and piece.special and piece.special not in project.table(SPECIALS):
                message = tr(
                    "Unknown special `{id}` at {cell}. Paint over it, or add it to {file}.",
                    id=piece.special,
                    cell=spell_cell((column, row)),
                    file=SPECIALS.path,
                )
                yield Finding(message, "grid", "error", row)

    def _dead_start(self, rules: BoardRules) -> Iterator[Finding]:
        log: Log = []
        engine = Engine(rules, 0, log)
        if engine.loss == "never_rests":
            yield Finding(tr("The board never comes to rest. Use more colours, or a larger pattern."), "grid")
        elif engine.loss:
            yield Finding(tr("No legal swap: the board is lost at once. Paint a swap, or open up more cells."), "grid")
        elif isinstance(log[-1], Shuffle):
            yield Finding(
                tr("No legal swap: the board is shuffled at once. Paint a swap, or add random cells."), "grid"
            )


def painted_matches(rules: BoardRules) -> list[Matched]:
    """The matches among the painted pieces, in reading order."""
    matches = sorted(rules.matcher.matches(rules.painted), key=lambda match: match.cells & -match.cells)
    return [matched(match, rules) for match in matches]


def pattern_title(id: str, project: Project) -> str:
    pattern = project.table(PATTERNS).get(id)
    return pattern.title if pattern else tr("Match")


class GoalNode(Node, ABC):
    root_type = "MatchBoard"

    @abstractmethod
    def goal(self) -> Goal: ...


@node_type
class CollectGoal(GoalNode):
    summary = N_("Asks the player to remove a number of pieces of one colour.")
    icon = "basket"

    piece = Choice(N_("Piece"), N_("The colour to collect. Specials of that colour count."), "r", PIECE_NAMES, "pieces")
    count = Integer(N_("Count"), N_("How many to collect."), 20, 1, 1_000_000)

    def goal(self) -> Goal:
        return Collect(self.count, COLORS.index(self.piece))

    def warnings(self, project: Project) -> Iterator[Finding]:
        board = self.root
        assert isinstance(board, MatchBoard)
        dealt = self.piece in COLORS[: board.colors]
        if dealt and board.refill:
            return
        supply = sum(token[0] == self.piece or (dealt and token == RANDOM) for token in board.grid.flat)
        if supply < self.count:
            message = tr(
                "The goal asks for {count} of {piece}, but the board can give {supply} at most. "
                "Lower the count, paint more, or let refills deal that colour.",
                count=self.count,
                piece=tr(PIECE_NAMES[self.piece]),
                supply=supply,
            )
            yield Finding(message, "count")


@node_type
class ScoreGoal(GoalNode):
    summary = N_("Asks the player to reach a score.")
    icon = "trophy"

    score = Integer(N_("Score"), N_("The score to reach."), 1000, 1, 1_000_000_000)

    def goal(self) -> Goal:
        return ReachScore(self.score)
