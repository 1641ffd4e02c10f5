"""Spawners that make particular pieces."""

from dataclasses import dataclass

from tests.board.naive.model import color, kind


@dataclass
class Spawner:
    """It has the keys of its node, all in tokens and cells."""

    cells: set
    pieces: list
    every: int
    first: int
    rate: int
    cap: int
    total: int
    count: int = 0
    """With `every`, the pieces that have entered; otherwise those that it has made."""

    def make(self, board, below):
        """The token of the piece that enters now, or None if it leaves that to others."""
        due = range(self.first or self.every, self.count + 2, self.every) if self.every else None
        if due is not None and self.count + 1 not in due:
            self.count += 1
            return None
        made = self.count if due is None else len(due) - 1
        standing = sum(any(_is_like(token, piece) for piece in self.pieces) for token in board.values())
        if 0 < self.total <= made or 0 < self.cap <= standing or (due is None and below(100) >= self.rate):
            return None
        self.count += 1
        return self.pieces[below(len(self.pieces))] if len(self.pieces) > 1 else self.pieces[0]


def _is_like(token, piece):
    if kind(piece):
        return kind(token) == kind(piece)
    return token == "$" if piece == "$" else color(token) == piece


def spawn(board, entering, spawners, below):
    """`entering` lists each source and a gap that it fills, in order. A gap that gets no piece stays as it is."""
    for source, gap in entering:
        made = (spawner.make(board, below) for spawner in spawners if source in spawner.cells)
        board[gap] = next(filter(None, made), "_")
