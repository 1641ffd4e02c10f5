"""The cascade phase of a turn: match, fire, clear and fall, step after step until the board is at rest."""

from dataclasses import replace

from ofrenda.kinds.board.matching.matcher import Match, MatchSet
from ofrenda.kinds.board.model.bits import NO_CELLS, Bits
from ofrenda.kinds.board.rules.chain import Blast, ChainReaction
from ofrenda.kinds.board.rules.damage import Givers, damage, loosen_locks
from ofrenda.kinds.board.rules.gifts import GiftRound
from ofrenda.kinds.board.rules.gravity import RefillFunction
from ofrenda.kinds.board.rules.log import BoardLog, CascadeStep
from ofrenda.kinds.board.rules.state import BoardState
from ofrenda.rules.events import Event

CUT_SHORT_AFTER_STEPS = 100
"""Past this step of a cascade, refills avoid matches and blockers give only counts, so that it ends."""
MAX_STEPS = 200

_STEPS = range(1, MAX_STEPS + 1)
_NO_MATCHES = MatchSet()


def resolve(
    state: BoardState, chain: ChainReaction | None, touched: Bits, log: BoardLog | None, is_scored: bool = True
) -> bool:
    """Play cascade steps until the board is at rest; False if it never is.

    The opening deal settles with `is_scored` off: it scores nothing, and breaks only locks.
    """
    return cascade(state, state.rules.matcher.find(state.board, touched), chain, log, is_scored)


def cascade(
    state: BoardState,
    matches: MatchSet | None,
    chain: ChainReaction | None,
    log: BoardLog | None,
    is_scored: bool = True,
) -> bool:
    """As `resolve`, given the matches that are on the board."""
    matcher, board = state.rules.matcher, state.board
    exits = state.rules.exits if is_scored else NO_CELLS
    for number in _STEPS:
        _step(state, number, matches or _NO_MATCHES, chain, log, is_scored)
        chain, matches = None, matcher.find(board)
        if not (matches or (exits and exits & board.offerings & board.movable)):
            if number > CUT_SHORT_AFTER_STEPS:
                state.cascades_cut_short += 1
            return True
    state.lose("never_rests")
    return False


def fire_specials(state: BoardState, specials: Bits, log: BoardLog | None) -> bool:
    """Set off `specials`, and resolve the cascade; False if the board never comes to rest."""
    chain = ChainReaction(state.board, state.rules, state.tally)
    chain.run(specials)
    return resolve(state, chain, NO_CELLS, log)


def _step(
    state: BoardState,
    number: int,
    matches: MatchSet,
    chain: ChainReaction | None,
    log: BoardLog | None,
    is_scored: bool,
) -> None:
    rules, board, tally = state.rules, state.board, state.tally
    scoring, hit = rules.scoring, matches.cells
    multiplier = number if number < scoring.max_multiplier else scoring.max_multiplier
    events: list[Event] | None = None if log is None else []
    cell_layers = board.cell_layers
    if chain or rules.exits or hit & board.all_specials or not is_scored or (cell_layers and hit & cell_layers.locked):
        matches, hit, delivered, blasts, givers = _clear(state, matches, chain, multiplier, is_scored, events)
    else:  # only plain pieces go, as in most steps
        delivered, blasts, givers = NO_CELLS, [], None
        board.filled ^= hit
        board.stack ^= matches.stack
        for match in matches.items:
            tally.collected[match.color] += match.size
            tally.score += scoring.piece * match.size * multiplier
        if cell_layers:
            givers = damage(state, cell_layers, matches, None, hit, events)
    if matches.with_specials:
        _make_specials(state, matches.with_specials)
    if givers and cell_layers:
        GiftRound(state, cell_layers, events, only_counts=number > CUT_SHORT_AFTER_STEPS).give(givers)
    if state.stats:
        state.stats.cleared.append(hit)

    supply: RefillFunction = state.feed if rules.piece_sources else rules.dealer.refill
    if number > CUT_SHORT_AFTER_STEPS:
        supply = rules.dealer.fill_without_matches
    if log is None:
        rules.gravity.settle(board, supply, state.rng)
    else:
        step = CascadeStep(
            multiplier, matches.items, blasts, hit, delivered, events or [], board.copy(), [], tally.copy()
        )
        rules.gravity.settle(board, supply, state.rng, step.rounds)
        log.append(step)


def _clear(
    state: BoardState,
    matches: MatchSet,
    chain: ChainReaction | None,
    multiplier: int,
    is_scored: bool,
    events: list[Event] | None,
) -> tuple[MatchSet, Bits, Bits, list[Blast], Givers | None]:
    """Fire, damage, score and remove. `events` gains what happens to blockers.

    Returns the matches after locks, the removed pieces, the delivered ones, the blasts, and the blockers that give.
    """
    givers = None
    rules, board, tally = state.rules, state.board, state.tally
    hit = matched = matches.cells
    blasts: list[Blast] = []
    if chain or matched & board.all_specials:
        chain = chain or ChainReaction(board, rules, tally)
        chain.run(matched)
        hit, blasts = (matched | chain.hit) & board.filled & ~board.inert, chain.blasts
    delivered = NO_CELLS
    if rules.exits and is_scored and (delivered := rules.exits & board.offerings & board.movable):
        tally.counts["offering"] += delivered.bit_count()
        tally.score += rules.scoring.offering * delivered.bit_count()
    if cell_layers := board.cell_layers:
        if hit & cell_layers.locked:
            matches = MatchSet.of(
                (_move_special_off_lock(match, cell_layers.locked) for match in matches.items), matches.stack
            )
            hit &= ~cell_layers.locked
        if is_scored:
            givers = damage(state, cell_layers, matches, chain, hit, events)
        else:
            loosen_locks(state, cell_layers, matched | (chain.hit if chain else NO_CELLS), events)
    if is_scored:
        tally.score += rules.scoring.points(hit.bit_count(), multiplier, len(blasts))
        for blast in blasts:
            tally.fired[blast.special.id] += 1
    board.remove(hit | delivered, tally.collected if is_scored else None)
    return matches, hit, delivered, blasts, givers


def _make_specials(state: BoardState, matches: tuple[Match, ...]) -> None:
    for match in matches:
        if piece := state.rules.specials.create(match.makes, match.color):
            state.board.put(match.at, piece)
            if state.stats:
                state.stats.made[match.makes] += 1


def _move_special_off_lock(match: Match, locked: Bits) -> Match:
    """A locked piece outlives its match, so a special due in its cell appears in the match's first free one."""
    if not match.at & locked:
        return match
    free = match.cells & ~locked
    return replace(match, at=free & -free) if free else replace(match, makes="")
