"""The monkey: inputs at random, in each scene that the bot came to, in search of crashes and of ways through walls."""

from collections.abc import Iterator
from contextlib import suppress

from ofrenda.game.run import Leave, Retry, Run
from ofrenda.i18n import tr
from ofrenda.level_kind import kind_of
from ofrenda.rules.actions import Action, Press, Release, SetVariable
from ofrenda.rules.buttons import DIRECTIONS, SHARED_BUTTONS
from ofrenda.rules.level import TICKS_PER_SECOND, LevelNode
from ofrenda.rules.rng import Rng
from ofrenda.scene.scene import scene_stem
from ofrenda_editor.analysis.explore.findings import StuckError
from ofrenda_editor.analysis.explore.pilot import pilot_for
from ofrenda_editor.analysis.explore.playthrough import Playthrough

_SPREE_TICKS = 20 * TICKS_PER_SECOND
"""It begins anew this often, so that little comes before what it finds."""
_MEAN_PAUSE = 8
"""In ticks, between inputs."""


class Monkey:
    """Plays at random. The seed decides all that it does."""

    def __init__(self, play: Playthrough, seed: int) -> None:
        self._play, self._rng = play, Rng(seed)

    def roam(self, ticks: int) -> None:
        """For that long in each scene, shared among the moments at which the bot stood there."""
        play, scenes = self._play, {scene: list(moments) for scene, moments in self._play.stops.items()}
        for index, (scene, moments) in enumerate(scenes.items()):
            play.on_progress(tr("The monkey is in {scene}", scene=scene_stem(scene)), index / len(scenes))
            self._rng.shuffle(moments)
            spree = min(_SPREE_TICKS, max(ticks // len(moments), _SPREE_TICKS // 4))
            for number, done in enumerate(range(0, ticks, spree)):
                with play.aside(moments[number % len(moments)]), suppress(StuckError):
                    self._spree(min(spree, ticks - done))

    def _spree(self, ticks: int) -> None:
        play = self._play
        for _ in range(ticks):
            check = pilot_for(play).watch()
            play.tick(*(() if self._rng.below(_MEAN_PAUSE) else self._inputs(play.run)))
            check()

    def _inputs(self, run: Run) -> Iterator[Action]:
        below = self._rng.below
        if run.level.outcome != "playing" or not below(200):
            yield Leave() if run.is_visiting and below(2) else Retry()
        elif actions := [action for action in run.node.actions if action not in (Release, SetVariable)]:
            action = actions[below(len(actions))]
            yield from self._buttons(run.node) if action is Press else self._move(action, run.node)

    def _buttons(self, node: LevelNode) -> Iterator[Action]:
        """Directions are held, and the other buttons tapped."""
        below = self._rng.below
        buttons = [*DIRECTIONS] if below(3) else [*SHARED_BUTTONS, *kind_of(node).buttons]
        button = buttons[below(len(buttons))]
        if button not in DIRECTIONS or below(2):
            yield Press(button)
            if button in DIRECTIONS:
                return
        if Release in node.actions:
            yield Release(button)

    def _move(self, action: type[Action], node: LevelNode) -> Iterator[Action]:
        """With the first of the usual forms of argument that it reads."""
        below, (columns, rows) = self._rng.below, node.extent
        x, y, (dx, dy) = below(columns), below(rows), [*DIRECTIONS.values()][below(4)]
        number = below(181) - 90 if below(2) else below(30)
        for arguments in ("", str(number), f"{x},{y}", f"{x},{y} {abs(x + dx)},{abs(y + dy)}"):
            with suppress(ValueError):
                yield action.parse(arguments)
                return
