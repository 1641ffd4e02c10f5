"""Using a booster. It is no move, so nothing that happens after a move happens after it."""

from ofrenda.kinds.board.booster_table import BoosterRow
from ofrenda.kinds.board.model.bits import NO_CELLS, Bits, union
from ofrenda.kinds.board.model.tokens import Piece
from ofrenda.kinds.board.rules.booster_targets import Targets, booster_area, has_effect
from ofrenda.kinds.board.rules.cascade import resolve
from ofrenda.kinds.board.rules.chain import ChainReaction
from ofrenda.kinds.board.rules.log import BoardLog
from ofrenda.kinds.board.rules.outcome import decide_outcome, goals_met, shuffle
from ofrenda.kinds.board.rules.state import BoardState
from ofrenda.kinds.board.rules.tutorial import booster_lesson, forced_move


def is_allowed(state: BoardState, booster: BoosterRow) -> bool:
    """Whether the tutorial allows `booster` now."""
    lesson = booster_lesson(state)
    return booster is lesson.booster if lesson else not forced_move(state)


def can_boost(state: BoardState, booster: BoosterRow, targets: Targets) -> bool:
    """Whether the board and its tutorial allow it. Whether the player has one is the level's business."""
    lesson = booster_lesson(state)
    if lesson and union(targets) & ~lesson.cells:
        return False
    return is_allowed(state, booster) and has_effect(state, booster, targets)


def boost(state: BoardState, booster: BoosterRow, targets: Targets, log: BoardLog | None = None) -> None:
    """Use `booster`, which `can_boost` must allow, and play out what follows."""
    if booster_lesson(state):
        state.booster_lessons_done += 1
    chain, touched = None, NO_CELLS
    match booster.action:
        case "hit":
            chain = ChainReaction(state.board, state.rules, state.tally)
            chain.strike(booster_area(booster, state.board, targets[0]))
        case "swap":
            state.board.swap(*targets)
            chain = ChainReaction(state.board, state.rules, state.tally)
            chain.fire_swap(targets[1], targets[0])
            touched = union(targets)
        case "special":
            piece = special_made(state, booster, targets[0])
            state.board.remove(targets[0])
            state.board.put(targets[0], piece)
        case "shuffle":
            shuffle(state, log)
        case "extend":
            state.extend(booster.seconds if state.rules.time_limit else booster.moves)
    if resolve(state, chain, touched, log):
        decide_outcome(state, goals_met(state), log)


def special_made(state: BoardState, booster: BoosterRow, at: Bits) -> Piece:
    """What a booster that makes a special turns the piece at `at` into."""
    piece = state.rules.specials.create(booster.makes, state.board.color_at(at) or 0)
    assert piece
    return piece


def play_booster_lessons(state: BoardState) -> list[tuple[BoosterRow, Targets]]:
    """Do as a bot does: use each booster that the tutorial lends now, on the first cells that it allows."""
    used = []
    while lesson := booster_lesson(state):
        used.append((lesson.booster, lesson.example))
        boost(state, lesson.booster, lesson.example)
    return used
