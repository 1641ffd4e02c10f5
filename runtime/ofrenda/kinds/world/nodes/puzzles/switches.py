"""What is switched on and off: levers and hazards."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import ClassVar

from ofrenda.i18n import N_, tr
from ofrenda.kinds.world.model import logic_events as events
from ofrenda.kinds.world.model.progress import Progress
from ofrenda.kinds.world.nodes.appearance import PaletteEntry
from ofrenda.kinds.world.nodes.base import Interactable, LockableObject, special_item
from ofrenda.kinds.world.nodes.palette import puzzle_entry
from ofrenda.kinds.world.nodes.pictured import Pictured, PicturedArea, in_state, prop_look
from ofrenda.kinds.world.nodes.play import WorldInPlay
from ofrenda.scene.coverage import CoveragePoint
from ofrenda.scene.project import Project
from ofrenda.scene.properties import Flag, Integer, Number

_SWITCHING = {"switch_on": N_("Switch on"), "switch_off": N_("Switch off"), "toggle": N_("Switch over")}


def _is_on_after(action: str, is_on: bool) -> bool:
    return {"switch_on": True, "switch_off": False, "toggle": not is_on}.get(action, is_on)


class Lever(LockableObject, Pictured):
    """A switch that the hero turns on and off."""

    summary = N_("A switch that the hero turns on and off.")
    icon = "toggle-switch-variant"
    is_rehearsed = True
    only_signals = True
    step_words = N_("Pull {name}")
    palette_rank = 50
    coverage = (CoveragePoint(N_("Levers turned"), (events.LeverSwitched.type,)),)
    emits: ClassVar[Mapping[str, str]] = {"switched_on": N_("Switched on"), "switched_off": N_("Switched off")}
    accepts: ClassVar[Mapping[str, str]] = {**_SWITCHING, **Interactable.accepts}
    verb = N_("Pull")

    requires = special_item(N_("Requires"), N_("The item without which it does not move. The party keeps it."))
    starts_on = Flag(N_("Starts on"), N_("Whether it is on from the start."), False)
    once = Flag(N_("Once"), N_("The hero cannot turn it back; a signal can."), False)
    look = prop_look("lever")
    on_look = prop_look(
        "lever",
        N_("Look when on"),
        N_("Empty: the built-in one that goes with its look, or else that look."),
        is_optional=True,
    )

    @property
    def needs(self) -> str:
        return self.requires

    def is_on(self, progress: Progress) -> bool:
        return progress.get(self, "on", self.starts_on)

    def present_state_words(self, level: WorldInPlay) -> str:
        return tr("switched on") if self.is_on(level.progress) else tr("switched off")

    def responds(self, level: WorldInPlay) -> bool:
        return not self.once or self.is_on(level.progress) == self.starts_on

    def interact(self, level: WorldInPlay) -> None:
        if self.check_needs(level):
            self.perform("toggle", level)

    def perform(self, action: str, level: WorldInPlay) -> None:
        super().perform(action, level)
        is_on = _is_on_after(action, self.is_on(level.progress))
        if level.mark(self, "on", is_on, self.starts_on):
            level.report(events.LeverSwitched(self.id, is_on))
            level.emit(self, "switched_on" if is_on else "switched_off")

    def signal_after(self, action: str) -> str:
        return {"switch_on": "switched_on", "switch_off": "switched_off"}.get(action, "")

    @classmethod
    def palette_entries(cls, project: Project) -> Iterator[PaletteEntry]:
        yield puzzle_entry(tr("Lever"), "props/lever")

    def picture(self, progress: Progress) -> str:
        if self.is_on(progress):
            return self.on_look or in_state(self.look, "on", self.look)
        return self.look


class Hazard(PicturedArea):
    """Ground that hurts the hero."""

    summary = N_("Spikes that hurt the hero who stands on them. Signals switch them on and off.")
    icon = "alert-rhombus"
    is_rehearsed = True
    assumption = N_("Every hazard can be survived.")
    is_flat = True
    is_harmful = True
    palette_rank = 54
    accepts: ClassVar[Mapping[str, str]] = {**_SWITCHING, **Interactable.accepts}

    damage = Integer(
        N_("Damage"), N_("The health that it takes, each time that the hero can be hurt."), 10, 1, 1_000_000
    )
    knockback = Number(N_("Knockback"), N_("How far it throws the hero back."), 1, 0, 100, unit=N_("tiles"))
    starts_on = Flag(N_("Starts on"), N_("Whether it is on from the start."), True)
    look = prop_look("spikes")
    off_look = prop_look(
        "spikes",
        N_("Look when off"),
        N_("Empty: the built-in one that goes with its look, or else nothing."),
        is_optional=True,
    )

    def is_on(self, progress: Progress) -> bool:
        return progress.get(self, "on", self.starts_on)

    def present_state_words(self, level: WorldInPlay) -> str:
        return tr("switched on") if self.is_on(level.progress) else tr("switched off")

    def stood_on(self, level: WorldInPlay) -> None:
        if self.is_on(level.progress):
            level.hurt_hero(self.damage, self.knockback)

    def perform(self, action: str, level: WorldInPlay) -> None:
        super().perform(action, level)
        level.mark(self, "on", _is_on_after(action, self.is_on(level.progress)), self.starts_on)

    @classmethod
    def palette_entries(cls, project: Project) -> Iterator[PaletteEntry]:
        yield puzzle_entry(tr("Spikes"), "props/spikes")

    def picture(self, progress: Progress) -> str:
        if self.is_on(progress):
            return self.look
        return self.off_look or in_state(self.look, "off", "")
