"""Small boards, each with one move that shows what a blocker does. The Data panel plays them in turn."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ofrenda.i18n import tr, trn
from ofrenda.kinds.board.blocker_table import blocker_kinds
from ofrenda.kinds.board.model.blocker_kind import BlockerKind
from ofrenda.kinds.board.model.tokens import COLORS, Piece
from ofrenda.kinds.board.nodes.blocker_layers import CoverLayer, UnderlayLayer, layer_type_for
from ofrenda.kinds.board.nodes.board import MatchBoard
from ofrenda.kinds.board.nodes.layers import NO_MARK
from ofrenda.kinds.board.rules.blocker_events import Broken, CountedDown, Gave, Grew, Spread, Uncovered
from ofrenda.kinds.board.rules.events import Cleared, Fell, Shuffled
from ofrenda.kinds.board.rules.inputs import Swap
from ofrenda.kinds.board.rules.level import BoardLevel
from ofrenda.rules.events import Event, Lost, Won
from ofrenda.scene.grids import Cell
from ofrenda.scene.project import Project

_MARGIN = 2
"""The cells on each side of the blocker."""
_SEEDS = 12
_MOST_HITS = 4


class Demo(NamedTuple):
    """A board before its move, that move, what the move does, and a few words on that."""

    before: BoardLevel
    swap: Swap
    events: list[Event]
    caption: str


class _Move(NamedTuple):
    """A swap, and the pieces that make it a match."""

    pieces: dict[Cell, str]
    swap: Swap
    words: str


def demos_of(kind: BlockerKind, project: Project) -> list[Demo]:
    """A move that leaves it alone, if it then does anything; and a move for each hit, or for the first and the last."""
    board = _DemoBoard(kind, project)
    demos = []
    hits = board.hits()
    if kind.sits == "piece" or kind.grows == "unharmed" or kind.countdown or not hits:
        demos.append(board.demo(board.distant_match(), kind.layers))
    if hits:
        all_layers = [kind.layers] if kind.is_endless else list(range(kind.layers, 0, -1))
        shown = [all_layers[0], *all_layers[1:][-(_MOST_HITS - 1) :]]
        demos += [board.demo(hits[index % len(hits)], layers) for index, layers in enumerate(shown)]
        demos += [board.demo(hit, shown[-1]) for hit in hits[len(shown) :]]
    return demos


class _DemoBoard:
    """A square board with the blocker in its middle, among pieces that match nothing."""

    def __init__(self, kind: BlockerKind, project: Project) -> None:
        self._kind = kind
        self._project = project
        width, height = kind.size
        self._side = max(width, height) + 2 * _MARGIN
        self._left, self._top = (self._side - width) // 2, (self._side - height) // 2
        self._bottom = self._top + height - 1
        self._color = COLORS[kind.color or 0]

    def _match(self, row: int, words: str, source_row: int, first: str = "") -> _Move:
        """A run of three along `row`, from just left of the blocker. A piece from `source_row` completes it."""
        x, color = self._left - 1, self._color
        pieces = {(x, source_row): color, (x + 1, row): first or color, (x + 2, row): color}
        return _Move(pieces, Swap((x, source_row), (x, row)), words)

    def distant_match(self) -> _Move:
        return self._match(self._side - 1, tr("A match elsewhere"), self._side - 2)

    def hits(self) -> list[_Move]:
        kind, below = self._kind, self._bottom + 1
        moves = []
        if kind.harmed_on or kind.sits == "buried" or kind.grows == "cleared":
            moves.append(self._match(self._bottom, tr("A match on it"), below))
        if kind.harmed_beside and kind.sits == "piece":
            x, y = self._left, self._top
            pieces = dict.fromkeys([(x - 1, y), (x, y - 1), (x, y + 1)], self._color)
            moves.append(_Move(pieces, Swap((x - 1, y), (x, y)), tr("A swap, and a match beside it")))
        elif kind.harmed_beside:
            moves.append(self._match(below, tr("A match beside it"), below + 1))
        if kind.harmed_by_blast:
            candle = Piece(COLORS.index(self._color), "striped_vertical").token
            moves.append(self._match(self._side - 1, tr("A blast"), self._side - 2, candle))
        return moves

    def demo(self, move: _Move, layers: int) -> Demo:
        """With the first seed whose new pieces match nothing, as a cascade would distract."""
        rules = self._board(move, layers).rules(self._project)
        for seed in range(_SEEDS):
            before = BoardLevel(rules, seed)
            events = [each for each in before.copy().tick([move.swap]) if not isinstance(each, Shuffled | Won | Lost)]
            if sum(isinstance(event, Cleared) for event in events) <= 1:
                break
        outcome = ", ".join(dict.fromkeys(self._outcomes(events))) or tr("it stays as it is")
        return Demo(before, move.swap, events, f"{move.words}: {outcome}")

    def _board(self, move: _Move, layers: int) -> MatchBoard:
        quiet, cells = COLORS.replace(self._color, ""), range(self._side)
        grid = np.array([[quiet[(x + 2 * y) % len(quiet)] for x in cells] for y in cells], dtype=object)
        for (x, y), token in move.pieces.items():
            grid[y, x] = token
        board = MatchBoard(grid=grid, colors=len(COLORS))
        layer_type = layer_type_for(self._kind.sits)
        board.add(self._layer(layer_type, (self._left, self._top), layer_type.mark_for(self._kind.id, layers)))
        if self._kind.sits == "buried" and (cover := self._cover()):
            board.add(self._layer(UnderlayLayer, (self._left, self._bottom), UnderlayLayer.mark_for(cover, 1)))
        return board

    def _layer(self, layer_type: type[CoverLayer], cell: Cell, mark: str) -> CoverLayer:
        grid = np.full((self._side, self._side), NO_MARK, dtype=object)
        grid[cell[::-1]] = mark
        return layer_type(grid=grid)

    def _cover(self) -> str:
        """An underlay that any match on it clears."""
        for kind in blocker_kinds(self._project).values():
            is_plain = kind.size == (1, 1) and kind.color is None and not kind.is_endless
            if kind.sits == "under" and kind.harmed_on and is_plain:
                return kind.id
        return ""

    def _outcomes(self, events: list[Event]) -> Iterator[str]:
        id, is_standing = self._kind.id, True
        for event in events:
            match event:
                case Broken(kind=kind, layers_left=left) if kind == id:
                    is_standing = left > 0
                    if self._kind.is_endless:
                        yield tr("it is hit")
                    else:
                        yield trn("{n} layer is left", "{n} layers are left", left) if left else tr("it breaks")
                case Fell() if is_standing and any(start == (self._left, self._top) for start, _ in event.moves):
                    if self._kind.sits == "piece" and not any(isinstance(each, Broken) for each in events):
                        yield tr("it falls")
                case Spread(kind=kind) | Grew(kind=kind) if kind == id:
                    yield tr("it spreads")
                case Uncovered():
                    yield tr("it is collected")
                case Gave():
                    yield tr("it gives")
                case CountedDown(kind=kind) if kind == id:
                    yield tr("it counts down")
