"""Whether a booster can be used, and where. One that would change nothing is refused, so that it is not wasted."""

from collections.abc import Iterator

from ofrenda.kinds.board.booster_table import BoosterRow
from ofrenda.kinds.board.model.bits import Bits, iter_bits
from ofrenda.kinds.board.model.board import Board
from ofrenda.kinds.board.rules.seeking import blastable
from ofrenda.kinds.board.rules.state import BoardState

Targets = tuple[Bits, ...]
"""The cells that the player has chosen for a booster, in order."""


def booster_area(booster: BoosterRow, board: Board, at: Bits) -> Bits:
    """The cells that a booster which hits would hit from `at`."""
    return booster.own_power().area(board, at, board.color_at(at)) | at


def has_effect(state: BoardState, booster: BoosterRow, targets: Targets) -> bool:
    board, rules = state.board, state.rules
    if len(targets) != booster.cells_needed or not all(cell & board.geometry.cells for cell in targets):
        return False
    if booster.action == "extend":
        amount = booster.seconds if rules.time_limit else booster.moves
        return amount > 0 and (state.outcome == "playing" or state.has_run_out)
    if state.outcome != "playing":
        return False
    match booster.action:
        case "hit":
            return bool(booster_area(booster, board, targets[0]) & blastable(board))
        case "special":
            return bool(targets[0] & board.plain) and booster.makes in rules.specials
        case "swap":
            return _can_exchange(board, *targets)
    return rules.dealer.shuffle(board, state.rng.copy()) is not None


def _can_exchange(board: Board, one: Bits, other: Bits) -> bool:
    both = one | other
    are_alike = both & board.plain == both and board.color_at(one) == board.color_at(other)
    are_neighbours = board.geometry.neighbours(one) & other and not board.geometry.is_walled(one, other)
    return bool(are_neighbours) and both & board.movable == both and not are_alike


def possible_targets(state: BoardState, booster: BoosterRow, within: Bits) -> Iterator[Targets]:
    """Each way to use `booster` on the cells `within`, in reading order."""
    choices: list[Targets] = [()]
    if booster.cells_needed == 1:
        choices = [(cell,) for cell in iter_bits(within)]
    elif booster.cells_needed == 2:
        beside = state.board.geometry.neighbours
        choices = [(cell, other) for cell in iter_bits(within) for other in iter_bits(beside(cell) & within)]
    return (targets for targets in choices if has_effect(state, booster, targets))
