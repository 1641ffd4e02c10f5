"""The means by which a board's animation is laid out: lifting pieces, moving them, and showing effects on cells."""

from collections.abc import Mapping, Sequence

from ofrenda.kinds.board.effect_table import EffectRow
from ofrenda.kinds.board.model.board import Board
from ofrenda.kinds.board.model.tokens import EMPTY
from ofrenda.kinds.board.rules.setup import BoardRules
from ofrenda.kinds.board.view import motions
from ofrenda.kinds.board.view.banner import Banner
from ofrenda.kinds.board.view.lights import Strike
from ofrenda.kinds.board.view.motions import Motion, Point, Style
from ofrenda.kinds.board.view.pieces import Sprite, piece_color
from ofrenda.kinds.board.view.track import AnimationTrack, HudState, Phase, Step
from ofrenda.scene.grids import Cell
from ofrenda.scene.project import Project


class PieceAnimation(AnimationTrack):
    """A track that knows where the pieces stand at its end, and can be extended with their motions."""

    def __init__(self, board: Board, rules: BoardRules, hud_state: HudState, project: Project) -> None:
        super().__init__(board, rules, hud_state, project)
        self._pieces = self._phases[-1].still.copy()
        self._strength = 1.0

    def _update_hud(self, time: float, **changes: int | tuple[int, ...]) -> None:
        self._hud_states.append((time, self._hud_states[-1][1]._replace(**changes)))  # type: ignore[arg-type]

    def _play(self, moving: list[Motion], landed: Mapping[Cell, str], caption: str = "", at_least: float = 0) -> None:
        """Add a phase in which `moving` play among the pieces that are left, and end as `landed`.

        It lasts until they end, and `at_least` so many seconds.
        """
        began = self.rest
        self._phases.append(Phase(began, self._pieces.copy(), moving))
        self.rest = max([began + at_least, *(motion.end for motion in moving)])
        self._pieces |= landed
        self._phases.append(Phase(self.rest, self._pieces.copy(), []))
        if caption:
            self.steps.append(Step(began, self.rest, caption))

    def _lift(self, cell: Cell, target: Point, start: float, seconds: float, style: Style) -> Motion:
        return Motion(Sprite(self._pieces.pop(cell), *cell), target, start, seconds, style)

    def _rearrange(self, moves: Sequence[tuple[Cell, Cell]], seconds: float, caption: str) -> None:
        landed = {end: self._pieces[start] for start, end in moves}
        self._play([self._lift(*move, self.rest, seconds, motions.slide) for move in reversed(moves)], landed, caption)

    def _announce(self, text: str, time: float) -> None:
        self._banners.append(Banner(time, text))

    def _strike(self, effect_row: EffectRow, at: Cell, reached: Mapping[Cell, float], token: str) -> Strike:
        time = min(reached.values(), default=self.rest)
        return Strike(at, time, reached, effect_row.colors or (piece_color(token),), effect_row.seconds, self._strength)

    def _show_at(self, id: str, cells: Mapping[Cell, float], tokens: Mapping[Cell, str], semitones: float = 0) -> None:
        """The effect `id` on each of `cells`, at its time and in the colour of its piece."""
        effect_row = self.effect_row(id)
        if strikes := [
            self._strike(effect_row, cell, {cell: time}, tokens.get(cell, EMPTY)) for cell, time in cells.items()
        ]:
            self.show(effect_row, strikes, semitones)
