"""Where particular new pieces come from: a column's scripted refills, and spawners."""

from collections.abc import Sequence
from typing import NamedTuple

from ofrenda.kinds.board.model.bits import Bits, iter_bits, union
from ofrenda.kinds.board.model.board import Board
from ofrenda.kinds.board.model.tokens import Piece
from ofrenda.kinds.board.rules.gravity import Gravity
from ofrenda.rules.rng import Rng


class RefillScript(NamedTuple):
    """A source of pieces: a fixed list, for one column."""

    sources: Bits
    pieces: tuple[Piece | None, ...]
    """None is a random piece."""

    def next_piece(self, given: int, board: Board, rng: Rng) -> tuple[Piece | None, bool]:
        """The next piece, if it is a particular one, and whether that counts as given."""
        return (self.pieces[given], True) if given < len(self.pieces) else (None, False)

    def max_count(self, piece: Piece) -> float:
        """How many of `piece` it can ever give."""
        return self.pieces.count(piece)


class SpawnRule(NamedTuple):
    """A source of pieces: one kind, by chance and within limits."""

    sources: Bits
    piece: Piece
    rate: int
    cap: int
    total: int

    @property
    def pieces(self) -> tuple[Piece]:
        return (self.piece,)

    def next_piece(self, given: int, board: Board, rng: Rng) -> tuple[Piece | None, bool]:
        if self.total and given >= self.total:
            return None, False
        if self.cap and board.cells_of(self.piece).bit_count() >= self.cap:
            return None, False
        return (self.piece, True) if rng.below(100) < self.rate else (None, False)

    def max_count(self, piece: Piece) -> float:
        return (self.total or float("inf")) if piece == self.piece else 0


PieceSource = RefillScript | SpawnRule


def fill_from_sources(
    piece_sources: Sequence[PieceSource], given: list[int], gravity: Gravity, board: Board, gaps: Bits, rng: Rng
) -> None:
    """Fill each gap from the first of `piece_sources` that has a piece for it. `given` counts each one's pieces."""
    for source in iter_bits(gaps & gravity.sources & union(piece_source.sources for piece_source in piece_sources)):
        for cell in gravity.fed_by(source, gaps):
            for index, piece_source in enumerate(piece_sources):
                piece, counts = (
                    piece_source.next_piece(given[index], board, rng)
                    if piece_source.sources & source
                    else (None, False)
                )
                if piece:
                    board.put(cell, piece)
                if counts:
                    given[index] += 1
                    break
