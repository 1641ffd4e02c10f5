"""Where particular new pieces come from: a column's scripted refills, and spawners."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ofrenda.kinds.board.model.bits import Bits, iter_bits, union
from ofrenda.kinds.board.model.board import Board
from ofrenda.kinds.board.model.tokens import Piece
from ofrenda.kinds.board.rules.gravity import Gravity
from ofrenda.rules.rng import Rng


class Offer(NamedTuple):
    """What a source answers when a piece is about to enter."""

    piece: Piece | None
    """None is a random piece."""
    counts: bool
    """Whether the source's count goes up."""
    is_final: bool
    """If not, the next source is asked."""


_PASS = Offer(None, counts=False, is_final=False)
_COUNT_AND_PASS = Offer(None, counts=True, is_final=False)


class RefillScript(NamedTuple):
    """A source of pieces: a fixed list, for one column or row."""

    sources: Bits
    pieces: tuple[Piece | None, ...]
    """None is a random piece."""

    def offer(self, count: int, board: Board, rng: Rng) -> Offer:
        return Offer(self.pieces[count], counts=True, is_final=True) if count < len(self.pieces) else _PASS

    def max_count(self, is_wanted: Callable[[Piece], bool]) -> float:
        """How many such pieces it can ever give."""
        return sum(is_wanted(piece) for piece in self.pieces if piece)


class SpawnRule(NamedTuple):
    """A source of pieces: by chance or at every Nth piece, and within limits.

    By chance, its count is of the pieces that it has made. Otherwise it is of all that have entered.
    """

    sources: Bits
    pieces: tuple[Piece, ...]
    """Each time, it makes one of these."""
    rate: int
    every: int
    """If not 0, this takes the place of `rate`."""
    first: int
    """With `every`, the number of the first piece that it makes, from 1."""
    cap: int
    total: int

    def offer(self, count: int, board: Board, rng: Rng) -> Offer:
        made = count
        if self.every:
            made, since_due = divmod(count + 1 - self.first, self.every)
            if made < 0 or since_due:
                return _COUNT_AND_PASS
        if self.total and made >= self.total:
            return _PASS
        if self.cap and union(map(board.cells_of, self.pieces)).bit_count() >= self.cap:
            return _PASS  # one that is due waits for room
        if not self.every and rng.below(100) >= self.rate:
            return _PASS
        choice = rng.below(len(self.pieces)) if len(self.pieces) > 1 else 0
        return Offer(self.pieces[choice], counts=True, is_final=True)

    def max_count(self, is_wanted: Callable[[Piece], bool]) -> float:
        return (self.total or math.inf) if any(map(is_wanted, self.pieces)) else 0


PieceSource = RefillScript | SpawnRule


def fill_from_sources(
    piece_sources: Sequence[PieceSource], given: list[int], gravity: Gravity, board: Board, gaps: Bits, rng: Rng
) -> Bits:
    """Fill each gap from the first of `piece_sources` that has a piece for it. `given` holds each one's count.

    Returns the gaps that still need a colour: those left empty, and those given a special of a random colour.
    """
    uncolored = gaps
    for source in iter_bits(gaps & gravity.sources & union(piece_source.sources for piece_source in piece_sources)):
        for cell in gravity.fed_by(source, gaps):
            for index, piece_source in enumerate(piece_sources):
                if not piece_source.sources & source:
                    continue
                piece, counts, is_final = piece_source.offer(given[index], board, rng)
                if counts:
                    given[index] += 1
                if piece:
                    board.put(cell, piece)
                if piece and not piece.has_random_color:
                    uncolored ^= cell
                if is_final:
                    break
    return uncolored
