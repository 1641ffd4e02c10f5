"""What a tutorial's step allows. A step that asks for what cannot be done leaves the player free, and not stuck."""

from typing import NamedTuple

from ofrenda.kinds.board.booster_table import BoosterRow
from ofrenda.kinds.board.matching.matcher import LegalSwaps
from ofrenda.kinds.board.model.bits import NO_CELLS, Bits
from ofrenda.kinds.board.rules.booster_targets import Targets, possible_targets
from ofrenda.kinds.board.rules.state import BoardState


class BoosterLesson(NamedTuple):
    """A booster that the present step lends to the player, who must use it to go on."""

    booster: BoosterRow
    cells: Bits
    """Where it may be used."""
    example: Targets
    """One way to use it."""


def booster_lesson(state: BoardState) -> BoosterLesson | None:
    step = state.tutorial_hint if state.outcome == "playing" else None
    if not step or step.booster not in state.rules.boosters:
        return None
    booster, cells = state.rules.boosters[step.booster], step.swap or state.board.geometry.cells
    example = next(possible_targets(state, booster, cells), None)
    return None if example is None else BoosterLesson(booster, cells, example)


def forced_move(state: BoardState) -> Bits:
    """Both cells of the only swap that the present step allows, or the one cell of its tap; else none."""
    step = state.tutorial_hint if state.outcome == "playing" else None
    if not step or not step.swap or step.booster:
        return NO_CELLS
    first = step.swap & -step.swap
    is_legal = first & state.taps if first == step.swap else state.can_swap(first, step.swap ^ first)
    return step.swap if is_legal else NO_CELLS


def restrict_moves(state: BoardState) -> None:
    """Take from the legal moves all that the present step does not allow."""
    if booster_lesson(state):
        state.swaps, state.taps = LegalSwaps(NO_CELLS, NO_CELLS), NO_CELLS
    elif cells := forced_move(state):
        first, stride = cells & -cells, state.board.geometry.stride
        state.swaps = LegalSwaps(first & cells >> 1, first & cells >> stride)
        state.taps = first if first == cells else NO_CELLS
