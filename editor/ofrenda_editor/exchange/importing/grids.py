"""Boards from tables of letters, and bubble fields from Frozen Bubble's level sets."""

import re
from collections import Counter
from itertools import groupby

import numpy as np

from ofrenda.diagnostics import OfrendaError, excerpt
from ofrenda.i18n import tr, trn
from ofrenda.kinds.board.model.tokens import CELL_NAMES, COLORS, HOLE, OFFERING, RANDOM, Piece, PieceGrid, valid_token
from ofrenda.kinds.board.nodes.board import MatchBoard
from ofrenda.kinds.board.nodes.goals import ScoreGoal
from ofrenda.kinds.board.tables import SPECIALS, token_title
from ofrenda.kinds.bubbles import tokens as bubbles
from ofrenda.kinds.bubbles.nodes import BubbleField
from ofrenda.scene.project import Project
from ofrenda.scene.properties import BadValue
from ofrenda_editor.exchange.importing.draft import Draft, stable_id
from ofrenda_editor.exchange.importing.sheets import Sheet

_OWN_SHARE = 0.8
"""If this much of a table is Ofrenda's own tokens, the rest are slips and not another game's letters."""
_HOLE_LETTERS = ("e", "#", "-", "")
_LONGEST_LETTER = 3
_FROZEN_ROW = re.compile(r"\s*(?:[0-7-]\s+){6,7}[0-7-]\s*")
_FROZEN_DEPTH = 13
_MOST_LEVELS = 10_000


def read_board(sheet: Sheet, draft: Draft) -> MatchBoard:
    rows = [[cell.removeprefix("'") for cell in row] for row in sheet.rectangle()]
    width = len(rows[0]) if rows else 0
    if not PieceGrid.smallest <= min(width, len(rows)) <= max(width, len(rows)) <= PieceGrid.largest:
        message = tr("The table is {width}×{height}. A board is from 3×3 to 20×20.", width=width, height=len(rows))
        raise OfrendaError.at(sheet.label, message)
    counts = Counter(cell for row in rows for cell in row)
    is_own = sum(count for cell, count in counts.items() if valid_token(cell)) >= _OWN_SHARE * (
        counts.total() - counts[""]
    )
    # A legend that was saved for another game does not apply to a board of nothing but Ofrenda's tokens.
    chosen = draft.options.mapping if all(valid_token(cell) for cell in counts if cell) else draft.mapping
    legend = {}
    for cell, count in counts.items():
        subject = f"letter:{cell}" if f"letter:{cell}" in chosen else f"letter:{cell.lower()}"
        guess = (valid_token(cell) or ("" if cell else HOLE)) if is_own else _guess(cell.lower())
        legend[cell] = token = valid_token(chosen.get(subject, guess))
        draft.record(subject, token, count)
        if not token and subject in chosen:
            raise OfrendaError.at(
                sheet.label, tr("`{cell}`, in the legend, is no board token.", cell=excerpt(chosen[subject]))
            )
        if not token:
            row = next(row for row in sheet.rows if cell in row.cells or f"'{cell}" in row.cells)
            raise sheet.error(
                row, tr("`{cell}` is no board token. Correct it, or give it one in the legend.", cell=excerpt(cell))
            )
        if subject not in chosen and not (is_own and cell):
            message = trn(
                "`{cell}` ({n} cell) was guessed to be `{token}`.",
                "`{cell}` ({n} cells) was guessed to be `{token}`.",
                count,
                cell=excerpt(cell),
                token=token,
            )
            draft.note(sheet.label, message)
    board = MatchBoard(grid=np.array([[legend[cell] for cell in row] for row in rows], dtype=object))
    board.add(ScoreGoal(stable_id("goal", sheet.label.rpartition("/")[2]), tr("Goal")))
    return board


def legend_targets(project: Project) -> dict[str, str]:
    specials = [Piece(color, id).token for id in project.table(SPECIALS) for color in range(len(COLORS))]
    return {token: token_title(token, project) for token in (*CELL_NAMES, *COLORS, OFFERING, *specials)}


def _guess(letter: str) -> str:
    """A word is no letter, but a remark that has strayed into the table; it gets no guess."""
    return HOLE if letter in _HOLE_LETTERS else RANDOM if len(letter) <= _LONGEST_LETTER else ""


def is_frozen_bubble(text: str) -> bool:
    first = [line for line in text[:2000].split("\n") if line.strip()][:2]
    return [len(line.split()) for line in first if _FROZEN_ROW.fullmatch(line)] == [8, 7]


def read_frozen_bubble(text: str, label: str) -> list[BubbleField]:
    """Blank lines part the levels. Each is won by clearing it, and gets no new rows."""
    letters = {"-": bubbles.EMPTY} | {str(number): color for number, color in enumerate(bubbles.COLORS)}
    fields: list[BubbleField] = []
    for has_text, group in groupby(enumerate(text.split("\n"), 1), key=lambda line: bool(line[1].strip())):
        if not has_text:
            continue
        lines = list(group)
        for number, line in lines:
            if unknown := [word for word in line.split() if word not in letters]:
                raise OfrendaError.at(
                    label, tr("`{cell}` is neither `-` nor a colour from 0 to 7.", cell=excerpt(unknown[0])), number
                )
        try:
            grid = BubbleField.grid.read(
                "\n".join(" ".join(letters[word] for word in line.split()) for _, line in lines)
            )
        except BadValue as bad:
            raise OfrendaError.at(label, bad.message, lines[bad.row or 0][0]) from None
        depth = min(max(_FROZEN_DEPTH, len(grid) + 3), bubbles.HexGrid.largest)
        fields.append(BubbleField(grid=grid, rows=depth, colors=len(bubbles.COLORS), row_seconds=0, gems_to_win=0))
        if len(fields) > _MOST_LEVELS:
            raise OfrendaError.at(label, tr("The set has more levels than the limit of {limit}.", limit=_MOST_LEVELS))
    return fields
