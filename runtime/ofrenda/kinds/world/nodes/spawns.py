"""Where enemies come from."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

from ofrenda.diagnostics import Diagnostic
from ofrenda.i18n import N_, tr, trn
from ofrenda.kinds.world.behaviours.table import BEHAVIOURS, Behaviour
from ofrenda.kinds.world.model.events import SpawnCleared
from ofrenda.kinds.world.model.obstacles import Vector
from ofrenda.kinds.world.model.progress import Progress
from ofrenda.kinds.world.nodes.appearance import RED, YELLOW, Circle, Gizmo, PaletteEntry
from ofrenda.kinds.world.nodes.base import Area
from ofrenda.kinds.world.nodes.fight import Fight
from ofrenda.kinds.world.nodes.palette import BASICS_GROUP
from ofrenda.kinds.world.nodes.paths import Path
from ofrenda.kinds.world.nodes.play import WorldInPlay
from ofrenda.kinds.world.nodes.proof import NEVER, ProofResult, ProofRules, Reason
from ofrenda.kinds.world.nodes.rehearsal import Move
from ofrenda.kinds.world.tables import MONSTERS, Monster
from ofrenda.rules.state_reader import StateReader
from ofrenda.scene.coverage import CoveragePoint
from ofrenda.scene.links import NodeRef
from ofrenda.scene.node import Node
from ofrenda.scene.project import Project
from ofrenda.scene.properties import Choice, Integer, Number, Size
from ofrenda.scene.tables import RowId, Table

TRIGGERS = {"start": N_("At once"), "enter": N_("When the hero enters its area"), "signal": N_("On a signal")}

_MOST_DROPS = 1000
"""The search for soft locks counts the drops of this many enemies of a spawn."""


def _radius_circle(tiles: float, label: str, color: str, *, dashed: bool = False) -> Circle:
    number = f"{tiles:.1f}".removesuffix(".0")
    return Circle(tiles, f"{label}: {number} {tr('tile') if number == '1' else tr('tiles')}", color, dashed)


def _attack_reach(monster: Monster, behaviour: Behaviour | None) -> float:
    """In tiles: from how far its longest attack begins. None begins before it has noticed the hero."""
    if not behaviour or behaviour.only_chases:
        return monster.reach
    reaches = [state.reach(monster.reach) for state in behaviour.states if state.attack != "none"]
    return min(max(reaches, default=0), monster.notice_radius)


class EnemySpawn(Area):
    """An area in which waves of one kind of enemy appear."""

    summary = N_("Puts enemies of one kind into the world.")
    icon = "skull"
    is_rehearsed = True
    step_words = N_("Step on {name}")
    assumption = N_("Every fight can be won, and every drop falls where its spawn stands.")
    palette_rank = 11
    coverage = (CoveragePoint(N_("Spawns cleared"), (SpawnCleared.type,)),)
    emits: ClassVar[Mapping[str, str]] = {
        "started": N_("Started"),
        "cleared": N_("Cleared"),
        "phase_began": N_("Phase began"),
    }
    accepts: ClassVar[Mapping[str, str]] = {"start": N_("Send its enemies")}
    natural_side = 3
    is_unseen = True

    size = Size(
        N_("Size"), N_("The area in which enemies stand; 0 means three tiles."), (0, 0), 0, 4096, unit=N_("px")
    ).if_empty(N_("3 tiles"))
    monster = RowId(N_("Monster"), N_("The kind of enemy."), "calaca", MONSTERS)
    behaviour = RowId(
        N_("Other behaviour"), N_("Its enemies follow this one, and not the monster's."), "", BEHAVIOURS
    ).if_empty(N_("The monster’s"))
    path = NodeRef(
        N_("Patrol path"), N_("What its enemies walk along, if they patrol."), lambda node: isinstance(node, Path)
    )
    count = Integer(N_("Count"), N_("How many enemies each wave has."), 1, 1, 5000)
    trigger = Choice(N_("Trigger"), N_("When the first wave comes."), "start", TRIGGERS)
    waves = Integer(N_("Waves"), N_("Each comes when the one before is dead."), 1, 1, 1000)
    wave_delay = Number(N_("Wave delay"), N_("The pause between waves."), 1.5, 0, 3600, unit=N_("s")).only_if(
        lambda spawn: spawn.waves > 1
    )
    respawn = Number(
        N_("Respawn"), N_("How long after it is cleared it starts again; 0: never."), 0, 0, 3600, unit=N_("s")
    ).if_empty(N_("Never"))

    def behaviour_in(self, project: Project) -> Behaviour | None:
        """The one that its enemies follow."""
        monster = project.table(MONSTERS).get(self.monster)
        return project.table(BEHAVIOURS).get(self.behaviour or (monster.behaviour if monster else ""))

    @property
    def _path_node(self) -> Path | None:
        node = self.scene.node(self.path) if self.path else None
        return node if isinstance(node, Path) else None

    @property
    def route(self) -> tuple[Vector, ...]:
        """The points of its path, in the order of a patrol."""
        return path.lap if (path := self._path_node) else ()

    def perform(self, action: str, level: WorldInPlay) -> None:
        level.start_spawn(self)

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        yield from super().warnings(project)
        if self.trigger == "signal" and not self.receives("start"):
            message = tr(
                "{name} waits for a signal, and none is sent. Connect one, or change its trigger.", name=self.name
            )
            yield Diagnostic(message, "trigger", code="never-started")
        if behaviour := self.behaviour_in(project):
            yield from self._misfits(behaviour)

    def _misfits(self, behaviour: Behaviour) -> Iterator[Diagnostic]:
        """What it asks of its enemies that `behaviour` does not do."""
        signals, name = {link.signal for link in self.links}, self.name
        if self._path_node and not behaviour.patrols:
            message = tr("{name} has a path, but its enemies never patrol. Choose another behaviour.", name=name)
            yield Diagnostic(message, "path", code="unused-path")
        if "phase_began" in signals and not any(state.phase for state in behaviour.states):
            message = tr("{name} never sends `phase_began`, as its behaviour has no phases.", name=name)
            yield Diagnostic(message, "links", code="never-sent")
        if "cleared" in signals and not behaviour.can_be_harmed:
            message = tr("{name} is never cleared, as its enemies are always shielded.", name=name)
            yield Diagnostic(message, "links", code="never-sent")

    @property
    def reacts_to_hero(self) -> bool:
        return self.trigger == "enter"

    @property
    def enemy_count(self) -> int:
        return self.count

    @classmethod
    def palette_entries(cls, project: Project) -> Iterator[PaletteEntry]:
        for id, monster in project.table(MONSTERS).items():
            title = tr("Spawn: {monster}", monster=monster.title)
            yield PaletteEntry(tr(BASICS_GROUP), title, monster.picture(project), monster.title, {"monster": id})

    def gizmo(self, project: Project) -> Gizmo:
        """Its area means nothing while it holds one enemy that comes at once."""
        gizmo = Gizmo(
            self._caption(),
            area_color=RED if self.count > 1 or self.trigger == "enter" else "",
            picture=f"monsters/{self.monster}",
            is_faint=self.trigger != "start",
        )
        if not (monster := project.table(MONSTERS).get(self.monster)):
            return gizmo
        behaviour, path = self.behaviour_in(project), self._path_node
        circles = [_radius_circle(monster.notice_radius, tr("Notices"), YELLOW, dashed=True)]
        if reach := _attack_reach(monster, behaviour):  # first, or it would hide a dashed circle of the same radius
            circles.insert(0, _radius_circle(reach, tr("Attacks"), RED))
        if path and behaviour and behaviour.patrols:
            gizmo = gizmo._replace(routes=[path.route(YELLOW)._replace(reach=monster.notice_radius)])
        return gizmo._replace(picture=monster.picture(project), picture_scale=monster.size, circles=circles)

    def shown_row(self, project: Project) -> tuple[Table[Any], str]:
        return MONSTERS, self.monster

    def _caption(self) -> str:
        parts = []
        if self.count > 1:
            parts.append(f"×{self.count}")
        if self.waves > 1:
            parts.append(trn("{n} wave", "{n} waves", self.waves))
        if self.respawn:
            parts.append("∞")
        return " · ".join(parts)

    def add_proof_rules(self, proof: ProofRules) -> None:
        started, cleared = proof.sends(self, "started"), proof.sends(self, "cleared")
        proof.rule(started, proof.told(self, "start"))
        if self.trigger != "signal":
            proof.rule(started, proof.near(self) if self.trigger == "enter" else proof.entered(self))
        drops = self._drops(proof.project)
        if self.links or drops:
            # Enemies are taken to have the hero's body, so they meet only where one could walk to the other.
            for meeting in proof.walks_to(self) or [NEVER]:
                proof.rule(cleared, started, meeting)
            proof.give(self, drops, cleared)
            proof.rule(proof.sends(self, "phase_began"), cleared)

    def why_stuck(self, proof: ProofResult) -> Reason:
        if self.trigger == "signal" and not proof.holds(proof.sends(self, "started")):
            return proof.waits_for(self, "start")
        return proof.why_far(self)

    def _drops(self, project: Project, least_chance: int = 0) -> list[str]:
        """Those of one enemy."""
        monster = project.table(MONSTERS).get(self.monster)
        return [loot.item for loot in monster.drops if loot.chance >= least_chance] if monster else []

    def moves(self, project: Project) -> Iterator[Move]:
        behaviour = self.behaviour_in(project)
        phases = sum(bool(state.phase) for state in behaviour.states) if behaviour else 0
        enemies = min(self.count * self.waves, _MOST_DROPS)
        drops, sure_drops = self._drops(project) * enemies, self._drops(project, least_chance=100) * enemies
        return Fight(self, self.full_name, phases, drops, sure_drops, bool(self.respawn)).moves()

    def rehearsed_values(self, progress: Progress, enemies: StateReader) -> Iterator[tuple[Node, str, int]]:
        wave, is_waiting = enemies.table("waves").count(self.id), self.id in enemies.table("waits")
        yield self, "started", bool(wave)
        yield self, "fighting", self.id in enemies.table("alive") or (is_waiting and wave < self.waves)
        yield self, "resting", is_waiting and wave == self.waves
        yield self, "heaps", any(drop.text("spawn") == self.id for drop in enemies.tables("drops"))

    def rehearse_arrival(self, level: WorldInPlay) -> None:
        if self.trigger == "start":
            self.rehearse_presence(level)

    def rehearse_presence(self, level: WorldInPlay) -> None:
        if not level.progress.get(self, "started"):
            level.start_spawn(self)
