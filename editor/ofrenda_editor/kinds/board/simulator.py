"""Playtests of a board. Bots play on past the move limit, so one batch gives the win rate for every limit."""

import math
from collections import Counter, deque
from collections.abc import Iterable
from dataclasses import replace
from random import Random

import numpy as np

from ofrenda.i18n import tr
from ofrenda.kinds.board.booster_table import BOOSTERS
from ofrenda.kinds.board.bots import BOARD_BOTS
from ofrenda.kinds.board.model.bits import Bits, union
from ofrenda.kinds.board.nodes.board import MatchBoard
from ofrenda.kinds.board.nodes.goals import GoalNode
from ofrenda.kinds.board.rules.boosting import play_booster_lessons
from ofrenda.kinds.board.rules.engine import BoardEngine
from ofrenda.kinds.board.rules.inputs import Boost, move_input
from ofrenda.kinds.board.rules.log import RunStats
from ofrenda.kinds.board.rules.setup import SECONDS_A_MOVE, BoardRules
from ofrenda.kinds.board.tables import SPECIALS
from ofrenda.kinds.board.turn import BoardTurn, Move
from ofrenda.rules.level import TICKS_PER_SECOND
from ofrenda.scene.grids import Cell
from ofrenda.scene.project import Project
from ofrenda_editor.analysis.playtest.adjustments import Dial, Edit, Tunable, TuningLimits
from ofrenda_editor.analysis.playtest.histograms import Histogram, binned, named
from ofrenda_editor.analysis.playtest.results import Results, rounded_down
from ofrenda_editor.analysis.playtest.simulator import Inputs, PlaytestOptions, SeededRun, Simulator
from ofrenda_editor.kinds.board.booster_bot import spend_booster
from ofrenda_editor.kinds.board.dials import board_edits, weight_dial

NEAREST_HORIZON, FARTHEST_HORIZON = 60, 1000
MAX_ENDLESS_MOVES = 3
"""A run is given up once this many of its cascades have had to be cut short."""

_NEAR = 10
_NO_LIMIT = 10**9
_TICKS_A_MOVE = 90
"""In a bot's replay. On a timed board a move takes `SECONDS_A_MOVE` instead."""


def _extensions(rules: BoardRules, options: PlaytestOptions) -> list[tuple[str, int]]:
    """Each booster that bots have and that adds moves or time, with the moves that it is worth."""
    found = []
    owned = Counter(rules.granted_boosters if options.extra_moves else {})
    if options.booster:
        owned[options.booster] += 1
    for id, count in owned.items():
        booster = rules.boosters[id]
        moves = booster.seconds // SECONDS_A_MOVE if rules.time_limit else booster.moves
        if booster.action == "extend" and moves:
            found += [(id, moves)] * count
    return found


class BoardSimulator(Simulator):
    """Plays a board with a bot, for playtests."""

    has_extra_moves = True
    bots = BOARD_BOTS

    def __init__(self, node: MatchBoard, project: Project, options: PlaytestOptions) -> None:
        rules = node.rules(project)
        self._rules = replace(rules, moves=_NO_LIMIT, time_limit=0)
        self._ticks_a_move = SECONDS_A_MOVE * TICKS_PER_SECOND if rules.time_limit else _TICKS_A_MOVE
        self._first_tick = TICKS_PER_SECOND // 2 if rules.time_limit else _TICKS_A_MOVE
        self._extensions = _extensions(rules, options)
        lent = rules.boosters.get(options.booster)
        self._lent = lent if lent and lent.action != "extend" else None
        self._extra = min(sum(moves for _, moves in self._extensions), FARTHEST_HORIZON)
        """The moves that a bot has beyond any limit."""
        self._choose = self.bots[options.bot].chooser(project.settings)
        self._options = options
        self._specials = {id: row.title for id, row in project.table(SPECIALS).items()}
        if rules.time_limit:
            self.caveat = tr(
                "The board is timed. Bots take {seconds} s for each move, so they have {moves} moves.",
                seconds=SECONDS_A_MOVE,
                moves=rules.moves,
            )
        elif rules.seed is not None:
            self.caveat = tr(
                "The seed is fixed, so runs differ only by the bot's choices. Casual varies more than Greedy."
            )

    @staticmethod
    def move_limits(node: MatchBoard) -> tuple[int, int]:
        moves = node.move_budget
        return moves, min(max(NEAREST_HORIZON, 20 * math.ceil(moves * 1.5 / 20)), FARTHEST_HORIZON)

    @staticmethod
    def tunables(node: MatchBoard, project: Project) -> dict[str, list[Tunable]]:
        goals = zip((n for n in node.walk() if isinstance(n, GoalNode)), node.rules(project).goals, strict=True)
        return {
            "moves": [
                Tunable(node, "time_limit", tr("s"), SECONDS_A_MOVE) if node.time_limit else Tunable(node, "moves")
            ],
            "colors": [Tunable(node, "colors")],
            "goals": [
                Tunable(n, key, goal.title) for n, goal in goals for key in ("count", "score") if key in n.properties
            ],
            "stars": [Tunable(node, key) for key in ("one_star", "two_stars", "three_stars")],
        }

    @classmethod
    def dials(cls, node: MatchBoard, project: Project, limits: TuningLimits) -> list[Dial]:
        return [*super().dials(node, project, limits), weight_dial(node, limits.supply)]

    @classmethod
    def trial_edits(cls, node: MatchBoard, project: Project) -> list[Edit]:
        return [*super().trial_edits(node, project), *board_edits(node, project)]

    @staticmethod
    def boosters(node: MatchBoard, project: Project) -> dict[str, str]:
        return {id: row.title for id, row in project.table(BOOSTERS).items()}

    def histograms(self, results: Results) -> list[Histogram]:
        limit, wins = self._options.limit, results.of("won_at").items()
        left = {limit - move: bar for move, bar in wins if move <= limit}
        lacking = {move - limit: bar for move, bar in wins if limit < move <= limit + _NEAR}
        goals = {index: goal.title for index, goal in enumerate(self._rules.goals)}
        return [
            binned(tr("Score of the wins"), results.of("score")),
            binned(tr("Moves left at a win"), left),
            binned(tr("Near misses: moves short"), lacking),
            binned(tr("Shuffles in a run"), results.of("shuffles")),
            named(tr("Specials made in a run"), results.of("made"), self._specials, results.runs),
            named(tr("Specials fired in a run"), results.of("fired"), self._specials, results.runs),
            named(tr("Goal that was missed"), results.of("missed"), goals),
        ]

    def play(self, runs: Iterable[SeededRun]) -> Results:
        results, options = Results(), self._options
        limit, horizon, detailed = options.limit + self._extra, options.horizon + self._extra, options.detailed
        cleared: list[Bits] = []
        for run in runs:
            engine, turn = self._begin(run)
            stats = engine.stats = RunStats(cleared) if detailed else None
            if self._lent:
                self._play_until(min(limit, horizon) - 1, engine, turn)
                spend_booster(engine, self._lent, turn.random)
            self._play_until(min(limit, horizon), engine, turn)
            ending = "won" if engine.outcome == "won" else engine.loss or "out_of_moves"
            results.note("ending", ending, run.number)
            if fault := self._fault(engine):
                results.note("fault", fault, run.number)
            if stats:
                engine.stats = None
                self._record_stats(engine, stats, run.number, results)
            self._play_until(horizon, engine, turn)
            if engine.outcome == "won":
                results.note("won_at", self._limit_needed(engine.moves_made), run.number)
            results.runs += 1
            results.moves_played += engine.moves_made
        results.cleared = self._count(cleared)
        return results

    def inputs(self, run: SeededRun) -> Inputs:
        engine, turn = self._begin(run)
        cell = engine.board.geometry.cell
        limit, extensions = self._options.limit, deque(self._extensions)
        inputs: Inputs = []
        made = 0
        for step in self._play_until(min(limit, self._options.horizon) + self._extra, engine, turn):
            tick = self._first_tick + made * self._ticks_a_move
            if isinstance(step, Boost):
                inputs.append((tick, step))
                continue
            if made == limit:
                id, moves = extensions.popleft()
                inputs.append((tick, Boost(id)))
                limit += moves
            inputs.append((tick, move_input(cell(step[0]), cell(step[1]))))
            made += 1
        return inputs

    def _limit_needed(self, moves_made: int) -> int:
        """The least limit with which a run of that many moves is won."""
        return max(moves_made - self._extra, min(moves_made, 1))

    def _begin(self, run: SeededRun) -> tuple[BoardEngine, BoardTurn]:
        engine = BoardEngine(self._rules, run.seed)
        return engine, BoardTurn(engine, Random(run.seed).random)

    def _play_until(self, last: int, engine: BoardEngine, turn: BoardTurn) -> list[Move | Boost]:
        """Returns the bot's moves, and among them the boosters that a tutorial had it use."""
        choose, swap, has_tutorial = self._choose, engine.swap, bool(self._rules.tutorial_hints)
        moves: list[Move | Boost] = [*self._follow_lessons(engine)]
        for _ in range(last - engine.moves_made):
            if engine.outcome != "playing" or engine.cascades_cut_short >= MAX_ENDLESS_MOVES:
                break
            start, end = move = choose(turn)
            if not (engine.tap(start) if start == end else swap(start, end)):
                raise ValueError(tr("The bot `{bot}` chose a move that is not legal.", bot=self._options.bot))
            moves.append(move)
            if has_tutorial and engine.moves_made < last:
                moves += self._follow_lessons(engine)
        return moves

    def _follow_lessons(self, engine: BoardEngine) -> list[Boost]:
        cell = engine.board.geometry.cell
        return [Boost(booster.id, tuple(map(cell, targets))) for booster, targets in play_booster_lessons(engine)]

    def _fault(self, engine: BoardEngine) -> str | None:
        if engine.cascades_cut_short:
            return "never_rests"
        if engine.loss == "countdown":
            return None
        if engine.loss or not self._rules.goals:
            return engine.loss or "no_goal"
        return "given_up" if engine.outcome == "playing" and engine.moves_made < self._options.limit else None

    def _record_stats(self, engine: BoardEngine, stats: RunStats, run: int, results: Results) -> None:
        """Record the statistics of a run at the point where a player's would end."""
        results.note("shuffles", stats.shuffles, run)
        for special, times in stats.made.items():
            results.note("made", special, run, times)
        for special, times in engine.tally.fired.items():
            if times:
                results.note("fired", special, run, times)
        if engine.outcome == "won":
            finished = engine.copy()
            finished.moves_left = self._options.limit - engine.moves_made  # none, after extra moves
            finished.finale()
            results.note("score", rounded_down(finished.tally.score, 3), run)
            return
        missed = {n: goal for n, goal in enumerate(self._rules.goals) if goal.progress(engine.tally) < goal.target}
        for index in missed:
            results.note("missed", index, run)
        standing = union(goal.cells(engine.board) for goal in missed.values() if goal.maps_cells_left)
        results.standing.update(engine.board.geometry.cells_of(standing))

    def _count(self, sets: list[Bits]) -> Counter[Cell]:
        """For each cell, how many of `sets` hold it."""
        geometry = self._rules.painted.geometry
        size = geometry.stride * geometry.height // 8 + 1
        packed = np.frombuffer(b"".join(cells.to_bytes(size, "little") for cells in sets), np.uint8)
        totals = np.unpackbits(packed.reshape(-1, size), axis=1, bitorder="little").sum(axis=0).tolist()
        return Counter({geometry.cell(Bits(1 << bit)): total for bit, total in enumerate(totals) if total})
