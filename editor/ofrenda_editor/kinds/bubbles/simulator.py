"""Bots at a bubble field. Its moves are shots, and it has no limit on them: the rows that push in end a run."""

from collections.abc import Iterable
from random import Random

from ofrenda.i18n import tr
from ofrenda.kinds.bubbles.bots import BUBBLE_BOTS
from ofrenda.kinds.bubbles.events import BubblesRemoved
from ofrenda.kinds.bubbles.level import BubbleLevel, Shoot, Switch
from ofrenda.kinds.bubbles.nodes import BubbleField
from ofrenda.kinds.bubbles.turn import BubbleTurn
from ofrenda.rules.actions import Action
from ofrenda.rules.level import TICKS_PER_SECOND, to_ticks
from ofrenda.scene.project import Project
from ofrenda_editor.analysis.playtest.histograms import Histogram, binned
from ofrenda_editor.analysis.playtest.results import Results
from ofrenda_editor.analysis.playtest.simulator import Inputs, PlaytestOptions, SeededRun, Simulator, Tunable

MAX_SHOTS = 400


class BubbleSimulator(Simulator):
    """Plays a bubble field with a bot, for playtests."""

    bots = BUBBLE_BOTS

    def __init__(self, node: BubbleField, project: Project, options: PlaytestOptions) -> None:
        self._rules = node.rules()
        self._choose = self.bots[options.bot].choose
        self._options = options

    @staticmethod
    def move_limits(node: BubbleField) -> tuple[int, int]:
        return 0, MAX_SHOTS

    @staticmethod
    def tunables(node: BubbleField, project: Project) -> dict[str, list[Tunable]]:
        return {"colors": [Tunable(node, "colors")], "goals": [Tunable(node, "gems_to_win", tr("Gems"))]}

    def histograms(self, results: Results) -> list[Histogram]:
        return [
            binned(tr("Seconds to win"), results.of("seconds")),
            binned(tr("Shots to win"), results.of("won_at")),
            binned(tr("Gems collected in a loss"), results.of("gems")),
        ]

    def play(self, runs: Iterable[SeededRun]) -> Results:
        results = Results()
        for run in runs:
            self._play(run, results)
        return results

    def inputs(self, run: SeededRun) -> Inputs:
        return self._play(run, Results())

    def _play(self, run: SeededRun, results: Results) -> Inputs:
        level = BubbleLevel(self._rules, run.seed)
        turn = BubbleTurn(level, Random(run.seed).random)
        inputs: Inputs = []
        tick = shots = 0
        while level.outcome == "playing" and shots < self._options.horizon:
            shot = self._choose(turn)
            aimed = tick + to_ticks(shot.seconds)
            while tick < aimed and level.outcome == "playing":
                tick += level.skip(aimed - tick - 1) + 1
                level.tick(())
            if level.outcome != "playing":
                break
            actions: list[Action] = [Switch()] if shot.switch else []
            actions.append(Shoot(round(shot.degrees, 1)))
            inputs += [(tick, action) for action in actions]
            shots += 1
            while actions or level.is_busy:
                if not actions:
                    tick += level.skip(TICKS_PER_SECOND)
                for event in level.tick(actions):
                    if self._options.detailed and isinstance(event, BubblesRemoved):
                        results.cleared.update(cell for cell, _ in event.bubbles)
                tick += 1
                actions = []

        results.runs += 1
        results.moves_played += shots
        ending = {"won": "won", "lost": "line_crossed", "playing": "given_up"}[level.outcome]
        results.note("ending", ending, run.number)
        if level.outcome == "playing":
            results.note("fault", ending, run.number)
        elif level.outcome == "won":
            results.note("won_at", shots, run.number)
        if self._options.detailed and level.outcome == "won":
            results.note("seconds", tick // TICKS_PER_SECOND, run.number)
        elif self._options.detailed:
            results.note("gems", level.gems, run.number)
            results.standing.update(cell for cell in level.field.bubbles if turn.worth(cell))
        return inputs
