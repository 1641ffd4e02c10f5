"""Importing boards from tables of letters, from masks and from JSON."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any, ClassVar

import numpy as np

from ofrenda.diagnostics import OfrendaError, excerpt
from ofrenda.i18n import N_, tr, trn
from ofrenda.kinds.board.model.tokens import (
    CELL_NAMES,
    COLORS,
    HOLE,
    OFFERING,
    RANDOM,
    PieceGrid,
    normalize_token,
)
from ofrenda.kinds.board.nodes.board import MatchBoard
from ofrenda.kinds.board.nodes.goals import ScoreGoal
from ofrenda.kinds.board.tables import SPECIALS, token_title
from ofrenda.scene.project import Project
from ofrenda_editor.exchange.importing.base import Importer
from ofrenda_editor.exchange.importing.draft import Draft, safe_name, stable_id
from ofrenda_editor.exchange.importing.sheets import Sheet
from ofrenda_editor.exchange.importing.unread import UnreadFields
from ofrenda_editor.kinds.board.exchange import json_levels
from ofrenda_editor.kinds.board.exchange.formats import BOARD_SHEET

_OWN_SHARE = 0.8
"""If this much of a table is Ofrenda's own tokens, the rest are typing mistakes and not another game's letters."""
_HOLE_LETTERS = ("e", "#", "-", "-1", "")
_LONGEST_LETTER = 3
_MASK = {"0": HOLE, "1": RANDOM}


class BoardImporter(Importer):
    """Imports a grid as a board, through a legend that gives a token for each letter."""

    subjects: ClassVar[Mapping[str, str]] = {"letter": N_("Cells with “{name}”")}

    @classmethod
    def targets(cls, subject: str, project: Project) -> dict[str, str]:
        specials = [token for row in project.table(SPECIALS).values() for token in row.tokens]
        return {token: token_title(token, project) for token in (*CELL_NAMES, *COLORS, OFFERING, *specials)}

    def add_json(self, path: Path, data: Any) -> bool:
        source = json_levels.as_object(data, path)
        levels = json_levels.levels_in(source, is_certain=self.draft.options.kind == BOARD_SHEET)
        for number, level in enumerate(levels, 1):
            board = read_board(json_levels.grid_of(level), self.draft)
            json_levels.apply_settings(level, board)
            if level is source:
                self.draft.add_scene("boards", path.stem, board)
            else:
                self.draft.add_scene(f"boards/{safe_name(path.stem)}", f"{number:03}", board)
        if levels:
            UnreadFields(harmless=json_levels.NUMBERING).report(source, self.draft)
        return bool(levels)

    def guess_sheet_type(self, sheet: Sheet) -> str:
        return BOARD_SHEET

    def add_sheet(self, path: Path, sheet: Sheet, sheet_type: str) -> bool:
        if sheet_type != BOARD_SHEET:
            return False
        self.draft.add_scene("boards", path.stem, read_board(sheet, self.draft))
        return True


def read_board(sheet: Sheet, draft: Draft) -> MatchBoard:
    rows = [[cell.removeprefix("'") for cell in row] for row in sheet.rectangle()]
    width = len(rows[0]) if rows else 0
    if not PieceGrid.smallest <= min(width, len(rows)) <= max(width, len(rows)) <= PieceGrid.largest:
        message = tr("The table is {width}×{height}. A board is from 3×3 to 20×20.", width=width, height=len(rows))
        raise OfrendaError.at(sheet.label, message)
    counts = Counter(cell for row in rows for cell in row)
    is_own = sum(count for cell, count in counts.items() if normalize_token(cell)) >= _OWN_SHARE * (
        counts.total() - counts[""]
    )
    # A legend that was saved for another game does not apply to a board of nothing but Ofrenda's tokens.
    chosen = draft.options.mapping if all(normalize_token(cell) for cell in counts if cell) else draft.mapping
    known = _MASK if _is_mask(counts) else {}
    legend = {}
    for cell, count in counts.items():
        subject = f"letter:{cell}" if f"letter:{cell}" in chosen else f"letter:{cell.lower()}"
        guess = (normalize_token(cell) or ("" if cell else HOLE)) if is_own else _guess(cell.lower())
        legend[cell] = token = normalize_token(chosen.get(subject, known.get(cell, guess)))
        draft.count_subject(subject, token, count)
        if not token and subject in chosen:
            raise OfrendaError.at(
                sheet.label, tr("`{cell}`, in the legend, is no board token.", cell=excerpt(chosen[subject]))
            )
        if not token:
            row = next(row for row in sheet.rows if cell in row.cells or f"'{cell}" in row.cells)
            raise sheet.error(
                row, tr("`{cell}` is no board token. Correct it, or give it one in the legend.", cell=excerpt(cell))
            )
        if subject not in chosen and not (is_own and cell) and cell not in known:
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


def _is_mask(counts: Counter[str]) -> bool:
    """Whether a table is 0 and 1, but for a stray word or two."""
    numbers = {cell for cell in counts if cell.isdigit()}
    is_most = counts["0"] + counts["1"] >= _OWN_SHARE * (counts.total() - counts[""])
    return "1" in numbers and numbers <= _MASK.keys() and is_most


def _guess(letter: str) -> str:
    """A whole word is probably a remark that has strayed into the table, so it gets no guess."""
    if letter in _HOLE_LETTERS:
        return HOLE
    return RANDOM if len(letter) <= _LONGEST_LETTER else ""
