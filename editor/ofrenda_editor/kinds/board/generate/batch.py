"""A set of boards that is being generated in the background, and what the designer has decided about each."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from PySide6.QtCore import QObject, Signal

from ofrenda.kinds.board.nodes.board import MatchBoard
from ofrenda.scene.project import Project
from ofrenda.scene.scene import Scene
from ofrenda_editor.analysis.playtest.designer import Order
from ofrenda_editor.analysis.playtest.generation import Commission, Generation
from ofrenda_editor.analysis.playtest.study import StudyRun
from ofrenda_editor.kinds.board.generate.designer import BoardDesigner
from ofrenda_editor.kinds.board.generate.recipe import Recipe
from ofrenda_editor.panels.playtest.service import PlaytestService
from ofrenda_editor.panels.playtest.studies import StudyQueue

_SEED_STRIDE = 2**32
"""A board that is varied or replaced gets a seed beyond those that can be typed."""


@dataclass
class Card:
    """One board of a batch, and whether the designer keeps it."""

    commission: Commission
    is_kept: bool = False
    earlier: "Card | None" = None
    """What it was before it was varied or replaced, for as long as that may fail."""

    @property
    def board(self) -> MatchBoard | None:
        root = self.commission.scene and self.commission.scene.root
        return root if isinstance(root, MatchBoard) else None

    @property
    def can_be_kept(self) -> bool:
        return self.commission.is_done and self.commission.tuned is not None


class Batch(QObject):
    """Generates a card for each order. Those that meet their targets are kept, until the designer says otherwise."""

    changed = Signal(int)
    """The place of a card."""
    refused = Signal(str)
    """Why a card has gone back to what it was."""

    def __init__(
        self, recipe: Recipe, project: Project, orders: list[Order], seed: int, bot: str, service: PlaytestService
    ) -> None:
        super().__init__(service)
        self.project, self.bot = project, bot
        self._recipe, self._seed, self._service = recipe, seed, service
        self._queues: list[StudyQueue] = []
        self._targets = [order.target for order in orders]
        designer = BoardDesigner(recipe, project, len(orders), seed, targets=self._targets)
        generation = Generation(designer, project, dict(enumerate(orders)), seed, bot)
        self.cards = [Card(commission) for commission in generation.commissions.values()]
        self._run(generation)

    @property
    def done_count(self) -> int:
        return sum(card.commission.is_done for card in self.cards)

    @property
    def kept(self) -> list[Scene]:
        return [scene for card in self.cards if card.is_kept and (scene := card.commission.scene)]

    def set_kept(self, places: Iterable[int], is_kept: bool) -> None:
        for place in places:
            self.cards[place].is_kept = is_kept and self.cards[place].can_be_kept
            self.changed.emit(place)

    def vary(self, places: Iterable[int]) -> None:
        """Other shapes of the same mechanics, on the same outline."""
        for place in places:
            if (board := self.cards[place].board) and self.cards[place].commission.is_done:
                like = Recipe.like(board, self.project, self._recipe.pins)
                self._redo([place], replace(like, moves=self._recipe.moves, keeps_outline=bool(like.mechanics)))

    def replace(self, places: Iterable[int]) -> None:
        self._redo([place for place in places if self.cards[place].commission.is_done], self._recipe)

    def stop(self, why: str) -> None:
        for queue in self._queues:
            queue.blockSignals(True)
            queue.cancel()
        for place, card in enumerate(self.cards):
            if not card.commission.is_done:
                card.commission.give_up(why)
                self._settle(place)

    def _redo(self, places: list[int], recipe: Recipe) -> None:
        others = [card.board for card in self.cards if card.board and card.board is not recipe.example]
        designer = BoardDesigner(recipe, self.project, len(self.cards), self._seed, others, self._targets)
        orders = {place: self.cards[place].commission.order for place in places}
        generation = Generation(designer, self.project, orders, self._seed + _SEED_STRIDE * len(self._queues), self.bot)
        for place, commission in generation.commissions.items():
            self.cards[place] = Card(commission, earlier=self.cards[place])
            self.changed.emit(place)
        self._run(generation)

    def _run(self, generation: Generation) -> None:
        self._queues.append(queue := StudyQueue(self._service, self))
        waves = generation.waves()

        def start_wave() -> None:
            if wave := next(waves, None):
                queue.start({str(place): study for place, study in wave.items()})

        queue.progressed.connect(self._follow)
        queue.finished.connect(start_wave)
        start_wave()

    def _follow(self, name: str, run: StudyRun[Commission]) -> None:
        place = int(name)
        if run.failure:
            self.cards[place].commission.give_up(run.failure)
        if self.cards[place].commission.is_done:
            self._settle(place)
        else:
            self.changed.emit(place)

    def _settle(self, place: int) -> None:
        card = self.cards[place]
        card.is_kept, earlier, card.earlier = card.commission.is_met, card.earlier, None
        is_refused = earlier and earlier.can_be_kept and not card.is_kept
        if earlier and is_refused:
            self.cards[place] = earlier
        self.changed.emit(place)
        if is_refused:
            self.refused.emit(card.commission.outcome_text())
