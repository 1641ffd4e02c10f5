"""The objectives of the world in play, and of every world that the party has been in."""

from collections.abc import Iterator

from ofrenda.kinds.world.items.party import Party
from ofrenda.kinds.world.model.obstacles import Obstacles
from ofrenda.kinds.world.nodes.base import Interactable
from ofrenda.kinds.world.nodes.objective import Objective
from ofrenda.kinds.world.nodes.play import WorldInPlay
from ofrenda.kinds.world.nodes.world_base import WorldBase
from ofrenda.scene.project import Project, scene_with_key


class Objectives:
    """Finds the objectives, and moves them on. It holds no state: the party does."""

    def __init__(self, world: WorldBase, project: Project) -> None:
        self._project, self._key = project, world.scene.key
        self._own = world.find_all(Objective)
        self._with_targets = [
            (each, target) for each in self._own if each.done_at_target and (target := each.target_node)
        ]

    def of_world(self, key: str) -> list[Objective]:
        """In the order of its tree. A world that the project no longer has, has none."""
        if key == self._key:
            return self._own

        def find() -> list[Objective]:
            scene = scene_with_key(key, self._project)
            return scene.root.find_all(Objective) if scene else []

        return self._project.remember((Objectives, key), find)

    def _unfinished(self, party: Party) -> Iterator[Objective]:
        """This world's first. No world whose objectives are all done is loaded for it."""
        yield from self._own
        for key, states in sorted(party.objectives.items()):
            if key != self._key and any(state in ("waiting", "open") for state in states.values()):
                yield from self.of_world(key)

    def open(self, party: Party) -> list[Objective]:
        """The current one first."""
        found = (each for each in self._unfinished(party) if each.state_in(party) == "open")
        return sorted(found, key=lambda each: each.optional)

    def current(self, party: Party) -> Objective | None:
        return next(iter(self.open(party)), None)

    def done(self, party: Party) -> list[Objective]:
        return [each for key in party.objectives for each in self.of_world(key) if each.state_in(party) == "done"]

    def complete_reached(self, level: WorldInPlay, obstacles: Obstacles) -> None:
        """Completes those whose target the hero has got to."""
        for objective, target in self._with_targets:
            if objective.state_in(level.party) != "open" or not obstacles.is_in_reach(level.hero_position, target.box):
                continue
            if not isinstance(target, Interactable) or (
                target.is_present(level.progress) and target.is_unlocked(level.party)
            ):
                objective.perform("complete", level)

    def advance(self, level: WorldInPlay) -> None:
        """One that is done may let the next begin, and be done, in the same tick."""
        while any(each.advance(level) for each in self._unfinished(level.party)):
            pass
