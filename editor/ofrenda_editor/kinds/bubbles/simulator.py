"""Playtests of a bubble field, whose moves are shots. Bots play on past the limit, so one batch rates every limit."""

import math
from collections.abc import Callable, Iterable
from random import Random

from ofrenda.i18n import tr, trn
from ofrenda.kinds.bubbles.bots import BUBBLE_BOTS
from ofrenda.kinds.bubbles.events import BubblesRemoved
from ofrenda.kinds.bubbles.level import BubbleLevel, Shoot, Switch
from ofrenda.kinds.bubbles.nodes import BubbleField
from ofrenda.kinds.bubbles.setup import BubbleRules
from ofrenda.kinds.bubbles.tokens import RANDOM
from ofrenda.kinds.bubbles.turn import BotMemory, BubbleTurn, Shot
from ofrenda.rules.actions import Action
from ofrenda.rules.level import TICKS_PER_SECOND, to_ticks
from ofrenda.scene.grids import Cell
from ofrenda.scene.project import Project
from ofrenda_editor.analysis.playtest.adjustments import Dial, Edit, Tunable, TuningLimits
from ofrenda_editor.analysis.playtest.histograms import Histogram, binned, named
from ofrenda_editor.analysis.playtest.results import Results, rounded_down
from ofrenda_editor.analysis.playtest.simulator import Inputs, PlaytestOptions, SeededRun, Simulator
from ofrenda_editor.kinds.bubbles.dials import field_edits, pace_dial

MAX_SHOTS = 400
"""A run in a field with no limit is given up after this many."""
NEAREST_HORIZON, FARTHEST_HORIZON = 40, 1000

_NEAR = 10
_NO_LIMIT = 10**9
_LONGEST_SKIP = 60 * TICKS_PER_SECOND


class BotGame:
    """One game of a bot at a field."""

    def __init__(
        self, rules: BubbleRules, seed: int, choose: Callable[[BubbleTurn], Shot], memory: BotMemory | None
    ) -> None:
        self.level = BubbleLevel(rules, seed)
        self.turn = BubbleTurn(self.level, Random(seed).random, memory)
        self.inputs: Inputs = []
        self.cleared: list[Cell] = []
        self.tick = self.shots_fired = 0
        self.limit_needed = 0
        """The lowest limit that would have allowed its shots so far. It is below their count if it gained some."""
        self._choose = choose

    def play_until(self, limit: int) -> None:
        """Until the level ends, or would have with that limit."""
        level = self.level
        while level.outcome == "playing" and level.shots_spent < limit:
            shot = self._choose(self.turn)
            self._wait(to_ticks(shot.seconds))
            if level.outcome == "playing":
                self._shoot(shot)

    def _wait(self, ticks: int) -> None:
        end = self.tick + ticks
        self.tick += self.level.skip(ticks)
        while self.tick < end and self.level.outcome == "playing":
            self.level.tick(())
            self.tick += 1 + self.level.skip(end - self.tick - 1)

    def _shoot(self, shot: Shot) -> None:
        level = self.level
        actions: list[Action] = [Switch()] if shot.switch else []
        actions.append(Shoot(round(shot.degrees, 1)))
        self.inputs += [(self.tick, action) for action in actions]
        self.shots_fired += 1
        self.limit_needed = max(self.limit_needed, level.shots_spent + 1)
        events = level.tick(actions)
        self.tick += 1
        while level.is_busy:
            self.tick += level.skip(_LONGEST_SKIP) + 1
            events += level.tick(())
        self.cleared += [cell for event in events if isinstance(event, BubblesRemoved) for cell, _ in event.bubbles]


class BubbleSimulator(Simulator):
    """Plays a bubble field with a bot, for playtests."""

    bots = BUBBLE_BOTS

    def __init__(self, node: BubbleField, project: Project, options: PlaytestOptions) -> None:
        self._rules = node.rules(project)._replace(shots=_NO_LIMIT if options.limit else 0)
        self._choose = self.bots[options.bot].chooser(project.settings)
        self._options = options
        is_dealt = any(token[0] == RANDOM for token in self._rules.painted.cells_by_token)
        self._memory: BotMemory | None = None if is_dealt else {}
        """Only the runs of a painted field meet the same positions again."""
        self._last_shot = min(options.limit or options.horizon, options.horizon)

    @staticmethod
    def move_limits(node: BubbleField) -> tuple[int, int]:
        if not node.shots:
            return 0, MAX_SHOTS
        return node.shots, min(max(NEAREST_HORIZON, 20 * math.ceil(node.shots * 1.5 / 20)), FARTHEST_HORIZON)

    @staticmethod
    def tunables(node: BubbleField, project: Project) -> dict[str, list[Tunable]]:
        goals = zip(node.goal_nodes, node.rules(project).goals, strict=True)
        counts = [Tunable(each, "count", goal.title) for each, goal in goals if "count" in each.properties]
        gems = [Tunable(node, "gems_to_win", tr("Gems"))] if node.gems_to_win or not node.goal_nodes else []
        return {
            "moves": [Tunable(node, "shots")],
            "colors": [Tunable(node, "colors")],
            "goals": gems + counts,
            "stars": [Tunable(node, key) for key in ("one_star", "two_stars", "three_stars")],
        }

    @staticmethod
    def moves_in_words(count: int) -> str:
        return trn("{n} shot", "{n} shots", count)

    @classmethod
    def dials(cls, node: BubbleField, project: Project, limits: TuningLimits) -> list[Dial]:
        return [*super().dials(node, project, limits), pace_dial(node, limits.supply)]

    @classmethod
    def trial_edits(cls, node: BubbleField, project: Project) -> list[Edit]:
        return [*super().trial_edits(node, project), *field_edits(node)]

    def histograms(self, results: Results) -> list[Histogram]:
        rules, limit, wins = self._rules, self._options.limit, results.of("won_at")
        histograms = []
        if rules.is_puzzle:
            histograms.append(binned(tr("Score of the wins"), results.of("score")))
        if limit:
            lacking = {shot - limit: bar for shot, bar in wins.items() if limit < shot <= limit + _NEAR}
            histograms.append(binned(tr("Near misses: shots short"), lacking))
        histograms += [binned(tr("Seconds to win"), results.of("seconds")), binned(tr("Shots to win"), wins)]
        if rules.has_gems:
            histograms.append(binned(tr("Gems collected in a loss"), results.of("gems")))
        if rules.goals:
            titles = {index: goal.title for index, goal in enumerate(rules.goals)}
            histograms.append(named(tr("Goal that was missed"), results.of("missed"), titles))
        return histograms

    def play(self, runs: Iterable[SeededRun]) -> Results:
        results = Results()
        for run in runs:
            game = BotGame(self._rules, run.seed, self._choose, self._memory)
            game.play_until(self._last_shot)
            self._note_ending(game, run.number, results)
            if self._options.detailed:
                self._note_details(game, run.number, results)
            game.play_until(self._options.horizon)
            if game.level.outcome == "won":
                results.note("won_at", game.limit_needed, run.number)
            results.runs += 1
            results.moves_played += game.shots_fired
        return results

    def inputs(self, run: SeededRun) -> Inputs:
        game = BotGame(self._rules, run.seed, self._choose, self._memory)
        game.play_until(self._last_shot)
        return game.inputs

    def _note_ending(self, game: BotGame, run: int, results: Results) -> None:
        level = game.level
        if level.outcome != "playing":
            results.note("ending", level.loss or "won", run)
        elif level.shots_spent >= self._options.limit > 0:
            results.note("ending", "out_of_moves", run)
        else:
            results.note("ending", "given_up", run)
            results.note("fault", "given_up", run)

    def _note_details(self, game: BotGame, run: int, results: Results) -> None:
        """Record the statistics of a run at the point where a player's would end."""
        level, limit = game.level, self._options.limit
        results.cleared.update(game.cleared)
        if level.outcome == "won":
            results.note("seconds", game.tick // TICKS_PER_SECOND, run)
            if self._rules.is_puzzle:
                spare_shots = limit - level.shots_spent if limit else 0
                results.note("score", rounded_down(self._rules.scoring.final(level.points, spare_shots), 3), run)
            return
        results.note("gems", level.gems, run)
        standing = sum(cells for cells, _ in game.turn.gems())
        for index, (goal, progress) in enumerate(zip(level.goals, level.progress(), strict=True)):
            if progress < goal.target:
                results.note("missed", index, run)
                standing |= goal.cells(level.field)
        results.standing.update(level.field.layout.cells_of(standing))
