"""What the editor shows over a board after each stroke. It is the engine's own answer, on a copy."""

from dataclasses import dataclass
from functools import cached_property

from ofrenda.i18n import tr, trn
from ofrenda.kinds.board.model.bits import NO_CELLS, Bits
from ofrenda.kinds.board.model.board import Board
from ofrenda.kinds.board.model.tokens import COLORS, RANDOM
from ofrenda.kinds.board.nodes.board import MatchBoard
from ofrenda.kinds.board.nodes.checks import painted_matches, unreachable_cells
from ofrenda.kinds.board.rules.chain import ChainReaction
from ofrenda.kinds.board.rules.engine import BoardEngine
from ofrenda.kinds.board.rules.events import Matched
from ofrenda.kinds.board.rules.goals import Tally
from ofrenda.kinds.board.rules.log import BoardLog, ShuffleStep
from ofrenda.kinds.board.rules.setup import BoardRules
from ofrenda.kinds.board.tables import PATTERNS, SPECIALS, pattern_title
from ofrenda.scene.grids import Cell
from ofrenda.scene.project import Project
from ofrenda_editor.kinds.board.flow import Flow, flow_of


@dataclass(frozen=True)
class MatchPreview:
    """A match among the painted pieces, with its labels."""

    match: Matched
    name: str
    ghost: str | None
    """The token of the special that it would make."""
    ghost_name: str | None


@dataclass(frozen=True)
class Reach:
    """All that one special would hit if it fired now."""

    fired: set[Cell]
    waves: dict[Cell, int]
    """The wave that first hits each cell; for a special, the wave in which it fires."""
    caption: str
    struck: list[Cell]
    """The top left cells of the blockers that would lose a layer."""


class BoardPreview:
    """What the editor works out about a board: its deal, matches, legal swaps and unfilled cells."""

    def __init__(self, node: MatchBoard, project: Project, seed: int) -> None:
        self._project = project
        self._seed = seed
        self.rules = rules = node.rules(project)
        self.dealt = rules.deal(rules.rng(seed))
        self.painted: list[list[str]] = node.grid.tolist()
        self.matches = [self._preview(match) for match in painted_matches(rules)]
        self.unreachable = self.dealt.geometry.cells_of(unreachable_cells(rules))
        self.swaps = rules.matcher.swaps_as_painted(self.dealt)

    @cached_property
    def flow(self) -> Flow:
        return flow_of(self.rules)

    @cached_property
    def cells(self) -> list[tuple[Cell, str, str]]:
        """Each cell, with its token as painted and as dealt. A painted piece that is in place needs no look-up."""
        board = self.dealt
        holding = board.filled & ~(board.cell_layers.loose if board.cell_layers else NO_CELLS)
        cells = []
        for y, row in enumerate(self.painted):
            for x, token in enumerate(row):
                is_as_painted = token[0] != RANDOM and holding & board.geometry.bit((x, y))
                cells.append(((x, y), token, token if is_as_painted else self.token_at((x, y))))
        return cells

    def token_at(self, cell: Cell) -> str:
        """What is in `cell` once the random cells are dealt."""
        return self.dealt.token_at(self.dealt.geometry.bit(cell))

    @property
    def swap_count(self) -> int:
        return self.swaps.across.bit_count() + self.swaps.down.bit_count()

    def notice(self) -> str:
        """What becomes of a board with no legal swap; empty if it has one."""
        if self.swaps or self.rules.specials.tappable(self.dealt):
            return ""
        log: BoardLog = []
        if BoardEngine(self.rules, self._seed, log).loss:
            return tr("No legal swap: this board is lost before the first move")
        if isinstance(log[-1], ShuffleStep):
            return tr("No legal swap: this board is shuffled before the first move")
        return tr("No legal swap until the board has settled")

    def _preview(self, match: Matched) -> MatchPreview:
        name = pattern_title(match.pattern, self._project)
        makes = self._project.table(PATTERNS)[match.pattern].makes if match.at else ""
        if piece := self.rules.specials.create(makes, COLORS.index(match.color)):
            return MatchPreview(match, name, piece.token, self._project.table(SPECIALS)[makes].title)
        return MatchPreview(match, name, None, None)


def reach_of(cell: Cell, board: Board, rules: BoardRules, project: Project, tally: Tally | None = None) -> Reach | None:
    """None if `cell` holds no special. `tally` is the progress so far, which decides where a seeker flies."""
    if not board.geometry.contains(cell) or not board.geometry.bit(cell) & board.all_specials & board.movable:
        return None
    chain = ChainReaction(board, rules, tally or Tally())
    chain.run(board.geometry.bit(cell))
    geometry, blasts = board.geometry, chain.blasts
    fired = {geometry.cell(blast.at): blast.wave for blast in blasts}
    waves: dict[Cell, int] = {}
    seen = NO_CELLS
    for blast in blasts:
        waves |= dict.fromkeys(geometry.cells_of(blast.cells & ~seen), blast.wave)
        seen |= blast.cells
    name = project.table(SPECIALS)[blasts[0].special.id].title
    caption = trn(
        "{name} hits {n} piece",
        "{name} hits {n} pieces",
        (chain.hit & board.filled & ~board.inert).bit_count(),
        name=name,
    )
    if len(blasts) > 1:
        caption += " · " + trn("sets off {n} more special", "sets off {n} more specials", len(blasts) - 1)
    if struck := _struck(board, chain.hit):
        caption += " · " + trn("{n} blocker", "{n} blockers", len(struck))
    return Reach(set(fired), waves | fired, caption, struck)


def _struck(board: Board, blasted: Bits) -> list[Cell]:
    hits = board.cell_layers.struck(NO_CELLS, NO_CELLS, blasted) if board.cell_layers else []
    return [cell for each, corners in hits if not each.kind.is_endless for cell in board.geometry.cells_of(corners)]
