"""Things that break."""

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
from ofrenda.kinds.world.nodes.palette import puzzle_entry
from ofrenda.kinds.world.nodes.pictured import PicturedArea, look_in
from ofrenda.kinds.world.nodes.play import WorldInPlay
from ofrenda.kinds.world.nodes.proof import NEVER, ProofResult, ProofRules, Reason
from ofrenda.kinds.world.nodes.rehearsal import Blow, Move
from ofrenda.scene.coverage import CoveragePoint
from ofrenda.scene.project import Project
from ofrenda.scene.properties import Integer


class Breakable(PicturedArea):
    """A solid that blows or flames break."""

    summary = N_("Bars the way until the hero breaks it. It may take a certain weapon or spell.")
    icon = "hammer"
    is_rehearsed = True
    can_open = True
    is_used_from_beside = True
    picture_key = "look"
    palette_rank = 53
    coverage = (CoveragePoint(N_("Objects broken"), (events.ObjectBroken.type,)),)
    emits: ClassVar[Mapping[str, str]] = {"broken": N_("Broken")}

    look = look_in("breakables", "pot")
    hits = Integer(N_("Hits"), N_("How many blows or flames break it."), 1, 1, 1000)
    broken_by = GiftId(
        N_("Broken by"),
        N_("The only weapon or spell that harms it. Empty: any."),
        "",
        lambda row: isinstance(row, Weapon) or (isinstance(row, Spell) and row.effect != "heal"),
    ).if_empty(N_("Any weapon or spell"))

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
        yield puzzle_entry(tr("Clay pot"), cls.look.default)
        wall = "breakables/cracked_wall"
        yield puzzle_entry(tr("Cracked wall"), wall)._replace(values={"look": wall})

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
                if starts:
                    owned.append(blow)
        return kept

    def gifts_read(self, project: Project) -> Iterator[str]:
        return iter(self.blows(project))

    def moves(self, project: Project) -> Iterator[Move]:
        for means in self.blows(project):
            yield Move("strike", tr("Break {name}", name=self.full_name), partial(self._break, means), means=means)

    def _break(self, means: str, level: WorldInPlay) -> None:
        while self.is_present(level.progress) and level.party.owns(Gift.parse(means)):
            self.struck(means, level)
