"""The nodes that take part in a world's play."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from ofrenda.i18n import N_, tr
from ofrenda.items.tables import ITEMS
from ofrenda.rules.chance import Chance
from ofrenda.scene.node import node_type
from ofrenda.scene.project import Project
from ofrenda.scene.properties import Integer, ListOf, Number, Size
from ofrenda.scene.record import Finding
from ofrenda.scene.references import RowId
from ofrenda.world.base import Thing
from ofrenda.world.entities import Enemy
from ofrenda.world.fixtures import ChestFixture, Fixture, GateFixture
from ofrenda.world.obstacles import Box, Obstacles
from ofrenda.world.tables import MONSTERS

LARGEST_GATE = 128


@node_type
class PlayerStart(Thing):
    summary = N_("Where the hero begins.")
    icon = "flag-variant"

    def warnings(self, project: Project) -> Iterator[Finding]:
        if self is not self.scene.shared(PlayerStart, lambda: self.root.find_all(PlayerStart)[0]):
            yield Finding(tr("Only the first PlayerStart counts. Delete this one, or the other."))
        elif message := self.misplacement(project):
            yield Finding(message, "position", "error")
        elif any(n.box.nearest_to(self.origin) == self.origin for n in self.root.walk() if isinstance(n, FixtureNode)):
            yield Finding(tr("{name} is inside a chest or a gate. Move it.", name=self.name), "position")


@node_type
class EnemySpawn(Thing):
    summary = N_("Puts enemies of one kind into the world.")
    icon = "skull"

    monster = RowId(N_("Monster"), N_("The kind of enemy."), "calaca", MONSTERS)
    count = Integer(N_("Count"), N_("How many enemies."), 1, 1, 5000)
    spread = Number(N_("Spread"), N_("How far from here all but the first may stand."), 1.5, 0, 256, unit=N_("tiles"))

    def enemies(self, project: Project, obstacles: Obstacles, chance: Chance) -> Iterator[Enemy]:
        reach = int(self.spread * obstacles.tile)
        for index in range(self.count):
            enemy = Enemy(self.origin, obstacles.tile, project.table(MONSTERS)[self.monster])
            if index:
                # It walks to its place, so it never lands in or beyond a wall.
                dx, dy = (draw - reach for draw in chance.many_below(2 * reach + 1, 2))
                enemy.collide(obstacles, dx, dy)
            yield enemy


class FixtureNode(Thing, ABC):
    @abstractmethod
    def fixture(self) -> Fixture: ...


@node_type
class Chest(FixtureNode):
    summary = N_("Holds items, and may need a key.")
    icon = "treasure-chest"

    key = RowId(N_("Key"), N_("The item that opens it. The party keeps it."), "", ITEMS, lambda item: item.is_special)
    contents = ListOf(RowId(N_("Contents"), N_("The items inside."), "pan_de_muerto", ITEMS))

    def fixture(self) -> Fixture:
        return ChestFixture(self.id, self.box, self.key, self.contents)

    def warnings(self, project: Project) -> Iterator[Finding]:
        yield from super().warnings(project)
        if not self.contents:
            yield Finding(tr("{name} is empty. Add an item to its contents.", name=self.name), "contents")


@node_type
class Gate(FixtureNode):
    summary = N_("Bars the way until a party that may pass opens it.")
    icon = "gate"

    requires = RowId(
        N_("Requires"), N_("The item that opens it. The party keeps it."), "", ITEMS, lambda i: i.is_special
    )
    size = Size(N_("Size"), N_("Its width and height; 0 means one tile."), (0, 0), 0, 4096, unit=N_("px"))

    @property
    def box(self) -> Box:
        tile = self.world.tile_size
        return Box.around(self.origin, self.size[0] or tile, self.size[1] or tile)

    def fixture(self) -> Fixture:
        return GateFixture(self.id, self.box, self.requires)

    def warnings(self, project: Project) -> Iterator[Finding]:
        yield from super().warnings(project)
        if max(self.size) > LARGEST_GATE * self.world.tile_size:
            message = tr("The gate is larger than the limit of {limit} tiles a side. Shrink it.", limit=LARGEST_GATE)
            yield Finding(message, "size", "error")
