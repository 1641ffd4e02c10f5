"""The parts of a puzzle that the player sees: levers, plates, blocks, things that break, and hazards."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import partial
from typing import ClassVar

from ofrenda.i18n import N_, tr
from ofrenda.kinds.world.arms import FLAME_WIDTH, SPELLS, WEAPONS, Spell, Weapon
from ofrenda.kinds.world.items.gifts import Gift, GiftId
from ofrenda.kinds.world.model import logic_events as events
from ofrenda.kinds.world.model.progress import Progress
from ofrenda.kinds.world.nodes.appearance import Gizmo, PaletteEntry
from ofrenda.kinds.world.nodes.base import Interactable, LockableObject, special_item
from ofrenda.kinds.world.nodes.pictured import Pictured, PicturedArea, in_state, look_in, prop_look
from ofrenda.kinds.world.nodes.play import WorldInPlay
from ofrenda.kinds.world.nodes.proof import NEVER, ProofResult, ProofRules, Reason
from ofrenda.kinds.world.nodes.rehearsal import Blow, Move
from ofrenda.scene.grids import Cell
from ofrenda.scene.project import Project
from ofrenda.scene.properties import Flag, Integer, Number

PUZZLES_GROUP = N_("Puzzles")

_SWITCHING = {"switch_on": N_("Switch on"), "switch_off": N_("Switch off"), "toggle": N_("Switch over")}


def _entry(title: str, picture: str) -> PaletteEntry:
    return PaletteEntry(tr(PUZZLES_GROUP), title, picture)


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
        yield _entry(tr("Lever"), "props/lever")

    def picture(self, progress: Progress) -> str:
        return self.on_look or in_state(self.look, "on", self.look) if self.is_on(progress) else self.look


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
        yield _entry(tr("Plate"), "props/plate")

    def picture(self, progress: Progress) -> str:
        return self.down_look or in_state(self.look, "down", self.look) if self.is_down(progress) else self.look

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
        yield _entry(tr("Block"), cls.look.default)

    def picture(self, progress: Progress) -> str:
        return self.look

    def bars_way(self, progress: Progress) -> bool:
        return self.blocks(progress) and not progress.get(self, "loose")

    def moves(self, project: Project) -> Iterator[Move]:
        yield Move(
            "push", tr("Push {name}", name=self.full_name), partial(self._loosen, len(self.root.find_all(Plate)))
        )

    def _loosen(self, plates: int, level: WorldInPlay) -> None:
        progress = level.progress
        if self.bars_way(progress):
            progress.set(self, "loose", True)
            if plates:
                progress.set_number(self.root, "loose", min(progress.number(self.root, "loose") + 1, plates))


class Breakable(PicturedArea):
    """A solid that blows or flames break."""

    summary = N_("Bars the way until the hero breaks it. It may take a certain weapon or spell.")
    icon = "hammer"
    is_rehearsed = True
    can_open = True
    is_used_from_beside = True
    picture_key = "look"
    palette_rank = 53
    emits: ClassVar[Mapping[str, str]] = {"broken": N_("Broken")}

    look = look_in("breakables", "pot")
    hits = Integer(N_("Hits"), N_("How many blows or flames break it."), 1, 1, 1000)
    broken_by = GiftId(
        N_("Broken by"),
        N_("The only weapon or spell that harms it. Empty: any."),
        "",
        lambda row: isinstance(row, Weapon) or (isinstance(row, Spell) and row.effect != "heal"),
    )

    def is_solid(self, progress: Progress) -> bool:
        return True

    def struck(self, means: str, level: WorldInPlay) -> None:
        if not self.is_present(level.progress) or self.broken_by not in ("", means):
            return
        hits = level.progress.number(self, "hits") + 1
        level.progress.set_number(self, "hits", hits if hits < self.hits else 0)
        if hits < self.hits:
            level.report(events.ObjectHit(self.id))
        else:
            level.mark(self, "present", False, self.present)
            level.report(events.ObjectBroken(self.id))
            level.emit(self, "broken")

    @classmethod
    def palette_entries(cls, project: Project) -> Iterator[PaletteEntry]:
        yield _entry(tr("Clay pot"), cls.look.default)
        wall = "breakables/cracked_wall"
        yield _entry(tr("Cracked wall"), wall)._replace(values={"look": wall})

    def picture(self, progress: Progress) -> str:
        return self.look

    def gizmo(self, project: Project) -> Gizmo:
        return Gizmo(needs_badge=self.broken_by and Gift.parse(self.broken_by).picture(project))

    def add_proof_rules(self, proof: ProofRules) -> None:
        for means in self.blows(proof.project):
            proof.rule(proof.used(self), proof.present(self), proof.strikes(self, means), proof.has(means))
        proof.rule(proof.used(self), NEVER)  # though nothing can strike it

    def why_refused(self, proof: ProofResult) -> Reason | None:
        in_reach = (means for means in self.blows(proof.project) if proof.holds(proof.strikes(self, means)))
        return proof.lacks(next(in_reach, self.broken_by))

    def blows(self, project: Project) -> Mapping[str, Blow]:
        """Those that reach no further than one that the party starts with are left out."""
        arms: list[tuple[str, Blow, bool]] = [
            *((f"weapons/{id}", Blow(row.reach, row.width), row.starts) for id, row in project.table(WEAPONS).items()),
            *(
                (f"spells/{id}", Blow(row.reach, FLAME_WIDTH), row.starts)
                for id, row in project.table(SPELLS).items()
                if row.effect != "heal"
            ),
        ]
        kept: dict[str, Blow] = {}
        owned: list[Blow] = []
        for means, blow, starts in sorted(arms, key=lambda arm: (arm[2], arm[1]), reverse=True):
            is_outdone = any(other.reach >= blow.reach and other.width >= blow.width for other in owned)
            if self.broken_by in ("", means) and not is_outdone:
                kept[means] = blow
                owned += [blow] * starts
        return kept

    def gifts_read(self, project: Project) -> Iterator[str]:
        return iter(self.blows(project))

    def moves(self, project: Project) -> Iterator[Move]:
        for means in self.blows(project):
            yield Move("strike", tr("Break {name}", name=self.full_name), partial(self._break, means), means=means)

    def _break(self, means: str, level: WorldInPlay) -> None:
        while self.is_present(level.progress) and level.party.owns(Gift.parse(means)):
            self.struck(means, level)


class Hazard(PicturedArea):
    """Ground that hurts the hero."""

    summary = N_("Spikes that hurt the hero who stands on them. Signals switch them on and off.")
    icon = "alert-rhombus"
    is_rehearsed = True
    assumption = N_("Every hazard can be survived.")
    is_flat = True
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

    def stood_on(self, level: WorldInPlay) -> None:
        if self.is_on(level.progress):
            level.hurt_hero(self.damage, self.knockback)

    def perform(self, action: str, level: WorldInPlay) -> None:
        super().perform(action, level)
        level.mark(self, "on", _is_on_after(action, self.is_on(level.progress)), self.starts_on)

    @classmethod
    def palette_entries(cls, project: Project) -> Iterator[PaletteEntry]:
        yield _entry(tr("Spikes"), "props/spikes")

    def picture(self, progress: Progress) -> str:
        return self.look if self.is_on(progress) else self.off_look or in_state(self.look, "off", "")
