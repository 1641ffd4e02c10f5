"""Blocks, and the plates that they hold down."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import partial
from typing import ClassVar

from ofrenda.i18n import N_, tr
from ofrenda.kinds.world.model import logic_events as events
from ofrenda.kinds.world.model.progress import Progress
from ofrenda.kinds.world.nodes.appearance import PaletteEntry
from ofrenda.kinds.world.nodes.base import Interactable
from ofrenda.kinds.world.nodes.palette import puzzle_entry
from ofrenda.kinds.world.nodes.pictured import Pictured, in_state, look_in, prop_look
from ofrenda.kinds.world.nodes.play import WorldInPlay
from ofrenda.kinds.world.nodes.proof import ProofRules
from ofrenda.kinds.world.nodes.rehearsal import Move
from ofrenda.rules.state_reader import StateReader
from ofrenda.scene.coverage import CoveragePoint
from ofrenda.scene.grids import Cell
from ofrenda.scene.node import Node
from ofrenda.scene.project import Project
from ofrenda.scene.properties import Flag


class Plate(Pictured):
    """A plate in the floor, which the hero or a block holds down."""

    summary = N_("A plate in the floor that feels the hero, or a block.")
    icon = "square-circle"
    is_rehearsed = True
    only_signals = True
    step_words = N_("Step on {name}")
    is_flat = True
    is_sensor = True
    palette_rank = 51
    coverage = (CoveragePoint(N_("Plates pressed"), (events.PlatePressed.type,)),)
    emits: ClassVar[Mapping[str, str]] = {"pressed": N_("Pressed"), "released": N_("Released")}

    blocks_only = Flag(N_("Blocks only"), N_("The hero is too light to press it."), False)
    once = Flag(N_("Once"), N_("Once it is pressed, it stays down."), False)
    look = prop_look("plate")
    down_look = prop_look(
        "plate",
        N_("Look when down"),
        N_("Empty: the built-in one that goes with its look, or else that look."),
        is_optional=True,
    )

    def is_down(self, progress: Progress) -> bool:
        return progress.get(self, "down")

    def present_state_words(self, level: WorldInPlay) -> str:
        return tr("pressed") if self.is_down(level.progress) else tr("released")

    def sense(self, level: WorldInPlay) -> bool:
        was_down = self.is_down(level.progress)
        is_held = (not self.blocks_only and level.is_underfoot(self)) or level.is_under_block(self)
        is_down = (self.once and was_down) or (is_held and self.is_present(level.progress))
        signal = "pressed" if is_down else "released"
        if is_down == was_down or level.has_sent(self, signal):
            return False
        level.progress.set(self, "down", is_down)
        level.report(events.PlatePressed(self.id) if is_down else events.PlateReleased(self.id))
        level.emit(self, signal)
        return True

    @classmethod
    def palette_entries(cls, project: Project) -> Iterator[PaletteEntry]:
        yield puzzle_entry(tr("Plate"), "props/plate")

    def picture(self, progress: Progress) -> str:
        if self.is_down(progress):
            return self.down_look or in_state(self.look, "down", self.look)
        return self.look

    def add_proof_rules(self, proof: ProofRules) -> None:
        """Wherever the hero gets, a block is taken to get too."""
        starts_down = any(block.box.holds(self.origin) for block in self.root.find_all(Block))
        for signal in self.emits:
            proof.rule(proof.sends(self, signal), proof.present(self) if starts_down else proof.used(self))

    def moves(self, project: Project) -> Iterator[Move]:
        if self.root.find_all(Block):
            yield Move("load", tr("Push a block onto {name}", name=self.full_name), partial(self._load, True))
            yield Move("unload", tr("Push the block off {name}", name=self.full_name), partial(self._load, False))

    def _load(self, is_loaded: bool, level: WorldInPlay) -> None:
        """The search keeps no block's place, only how many are loose in the world."""
        progress = level.progress
        if progress.get(self, "loaded") != is_loaded and (not is_loaded or progress.number(self.root, "loose")):
            progress.set(self, "loaded", is_loaded)
            progress.set_number(self.root, "loose", progress.number(self.root, "loose") + (-1 if is_loaded else 1))


class Block(Pictured):
    """A solid that the hero pushes, a tile at a time."""

    summary = N_("The hero pushes it a tile at a time, by walking into it.")
    coverage = (CoveragePoint(N_("Blocks pushed"), (events.BlockPushed.type,)),)
    icon = "cube-outline"
    is_rehearsed = True
    assumption = N_(
        "A block within reach can be pushed out of the way, or onto any plate of its world, and never jams."
    )
    can_open = True
    is_movable = True
    is_used_from_beside = True
    picture_key = "look"
    palette_rank = 52
    accepts: ClassVar[Mapping[str, str]] = {"reset": N_("Go back"), **Interactable.accepts}

    look = look_in("blocks", "stone")
    returns = Flag(
        N_("Returns"), N_("It is back in its place when the hero comes in again, unless it is on a plate."), True
    )

    def is_solid(self, progress: Progress) -> bool:
        return True

    def pushed(self, direction: Cell, level: WorldInPlay) -> None:
        (across, down), before = self.offset(level.progress), self._centre(level.progress)
        level.move(self, across + direction[0], down + direction[1])
        level.report(events.BlockPushed(self.id, before, self._centre(level.progress)))

    def perform(self, action: str, level: WorldInPlay) -> None:
        super().perform(action, level)
        if action == "reset" and any(self.offset(level.progress)):
            level.move(self, 0, 0)
            level.report(events.BlockReturned(self.id))

    def hero_arrived(self, level: WorldInPlay) -> None:
        if self.returns and any(self.offset(level.progress)):
            centre = self._centre(level.progress)
            if not any(plate.box.holds(centre) for plate in self.root.find_all(Plate)):
                level.move(self, 0, 0)

    def _centre(self, progress: Progress) -> tuple[float, float]:
        (x, y), (across, down), tile = self.origin, self.offset(progress), self.world.tile_size
        return x + across * tile, y + down * tile

    @classmethod
    def palette_entries(cls, project: Project) -> Iterator[PaletteEntry]:
        yield puzzle_entry(tr("Block"), cls.look.default)

    def picture(self, progress: Progress) -> str:
        return self.look

    def bars_way(self, progress: Progress) -> bool:
        return self.blocks(progress) and not progress.get(self, "loose")

    def moves(self, project: Project) -> Iterator[Move]:
        yield Move(
            "push", tr("Push {name}", name=self.full_name), partial(self._loosen, len(self.root.find_all(Plate)))
        )

    def rehearsed_values(self, progress: Progress, enemies: StateReader) -> Iterator[tuple[Node, str, int]]:
        if any(self.offset(progress)):
            plates, centre = self.root.find_all(Plate), self._centre(progress)
            plate = next((plate for plate in plates if plate.box.holds(centre)), None)
            yield self, "loose", True
            yield (plate, "loaded", True) if plate else (self.root, "loose", bool(plates))

    def _loosen(self, plates: int, level: WorldInPlay) -> None:
        progress = level.progress
        if self.bars_way(progress):
            progress.set(self, "loose", True)
            if plates:
                progress.set_number(self.root, "loose", min(progress.number(self.root, "loose") + 1, plates))
