"""The warnings about a board as a whole. Layers and goals have warnings of their own."""

from collections.abc import Iterator
from itertools import takewhile

from ofrenda.diagnostics import Diagnostic
from ofrenda.i18n import tr, trn
from ofrenda.kinds.board.model.bits import NO_CELLS, Bits
from ofrenda.kinds.board.model.board import Board
from ofrenda.kinds.board.rules.boosting import boost
from ofrenda.kinds.board.rules.engine import BoardEngine
from ofrenda.kinds.board.rules.events import Matched, match_event
from ofrenda.kinds.board.rules.gravity import FallRound, held_cells
from ofrenda.kinds.board.rules.log import BoardLog, ShuffleStep
from ofrenda.kinds.board.rules.setup import BoardRules, TutorialHint
from ofrenda.kinds.board.rules.tutorial import booster_lesson, forced_move
from ofrenda.kinds.board.tables import pattern_title
from ofrenda.scene.cell_list import list_cells
from ofrenda.scene.grids import format_cell
from ofrenda.scene.project import Project

_MATCHES_WARNED_OF = 10
_TUTORIAL_SEEDS = 4


def painted_matches(rules: BoardRules) -> list[Matched]:
    """The matches among the painted pieces, in reading order."""
    matches = sorted(rules.matcher.matches(rules.painted), key=lambda match: match.cells & -match.cells)
    return [match_event(match, rules) for match in matches]


def refilled_cells(rules: BoardRules, board: Board, log: list[FallRound] | None = None) -> Bits:
    """The cells that new pieces would fall, slide or be carried to, if `board` lost all its movable pieces."""
    belts = rules.conveyors.running(held_cells(board)) if rules.conveyors else []
    return rules.gravity.reachable_cells(board, [belt.mask for belt in belts], log)


def unreachable_cells(rules: BoardRules) -> Bits:
    """The cells that no new piece can reach, with the blockers or without. None on a board that takes no new ones."""
    geometry, gravity = rules.painted.geometry, rules.gravity
    if not gravity.sources:
        return NO_CELLS
    unreachable = geometry.cells & ~refilled_cells(rules, Board(geometry))
    return unreachable and unreachable & ~refilled_cells(rules, rules.painted)


def board_warnings(rules: BoardRules, project: Project) -> Iterator[Diagnostic]:
    if not rules.goals:
        yield Diagnostic(
            tr("The board has no goal, so it cannot be won. Add one in the strip above it."), code="no-goal"
        )
    matches = painted_matches(rules)
    for match in matches[:_MATCHES_WARNED_OF]:
        message = tr(
            "{pattern} at {cell} resolves before the first move, for no score. Change one of its pieces.",
            pattern=pattern_title(match.pattern, project),
            cell=format_cell(match.at or match.cells[0]),
        )
        yield Diagnostic(message, "grid", row=match.cells[0][1], code="match-at-start")
    if others := matches[_MATCHES_WARNED_OF:]:
        message = trn(
            "{n} more match resolves before the first move, at {cells}.",
            "{n} more matches resolve before the first move, at {cells}.",
            len(others),
            cells=list_cells([match.at or match.cells[0] for match in others]),
        )
        yield Diagnostic(message, "grid", row=others[0].cells[0][1], code="match-at-start")
    if unreachable := rules.painted.geometry.cells_of(unreachable_cells(rules)):
        message = trn(
            "No new piece can reach {n} cell, at {cells}. Lead a portal there, or paint a spawner.",
            "No new piece can reach {n} cells, at {cells}. Lead a portal there, or paint a spawner.",
            len(unreachable),
            cells=list_cells(unreachable),
        )
        yield Diagnostic(message, "grid", row=unreachable[0][1], code="unfilled-cell")
    if list(rules.star_scores) != sorted(rules.star_scores):
        yield Diagnostic(
            tr("Each star should need at least the score of the one before."), "three_stars", code="star-order"
        )
    if not rules.exits and rules.painted.offerings:
        yield Diagnostic(tr("The board has offerings but no exit. Paint one."), "grid", code="no-offering-exit")
    yield from _no_opening_move(rules)
    yield from _broken_tutorial(rules)


def _no_opening_move(rules: BoardRules) -> Iterator[Diagnostic]:
    log: BoardLog = []
    engine = BoardEngine(rules, 0, log)
    if engine.loss == "never_rests":
        yield Diagnostic(
            tr("The board never comes to rest. Use more colours, or a larger pattern."), "grid", code="never-rests"
        )
    elif engine.loss:
        yield Diagnostic(
            tr("No legal swap: the board is lost at once. Paint a swap, or open up more cells."),
            "grid",
            code="no-legal-swap",
        )
    elif isinstance(log[-1], ShuffleStep):
        yield Diagnostic(
            tr("No legal swap: the board is shuffled at once. Paint a swap, or add random cells."),
            "grid",
            code="shuffled-at-start",
        )


def _broken_tutorial(rules: BoardRules) -> Iterator[Diagnostic]:
    """Play the forced moves and boosters, as far as they follow one another."""
    steps = list(takewhile(lambda step: step.swap or step.booster, rules.tutorial_hints))
    if not steps:
        return
    for seed in range(_TUTORIAL_SEEDS if rules.seed is None else 1):
        engine = BoardEngine(rules, seed)
        for number, step in enumerate(steps, 1):
            if engine.outcome != "playing":
                break
            if lesson := booster_lesson(engine):
                boost(engine, lesson.booster, lesson.example)
            elif cells := forced_move(engine):
                first = cells & -cells
                engine.play(first, cells ^ first or first)
            else:
                yield _impossible_step(number, step)
                return


def _impossible_step(number: int, step: TutorialHint) -> Diagnostic:
    if step.booster:
        message = tr(
            "The booster of tutorial step {n} cannot always be used by then. Mark other cells, or paint their pieces.",
            n=number,
        )
    else:
        message = tr(
            "The forced swap of tutorial step {n} is not always legal by then. "
            "Paint its pieces, script the refills, or fix the seed.",
            n=number,
        )
    return Diagnostic(message, "seed", code="tutorial-swap")
