"""What variables, trades and the parts of puzzles report. `node` is a node's id."""

from ofrenda.i18n import N_
from ofrenda.kinds.world.model.obstacles import Vector
from ofrenda.rules.events import Event


class VariableSet(Event):
    """A link, a line of dialogue or an input changed a variable."""

    type = "variable_set"
    label = N_("Variable set")
    variable: str
    value: int


class ItemTaken(Event):
    """The party handed an item, or an amount of a counter, to a character."""

    type = "item_taken"
    label = N_("Item taken")
    node: str
    item: str


class RuleMet(Event):
    """A rule's condition came to hold."""

    type = "rule_met"
    label = N_("Rule met")
    node: str


class RuleUnmet(Event):
    """A rule's condition ceased to hold."""

    type = "rule_unmet"
    label = N_("Rule unmet")
    node: str


class LeverSwitched(Event):
    """A lever was turned."""

    type = "lever_switched"
    label = N_("Lever switched")
    node: str
    on: bool


class PlatePressed(Event):
    """The hero or a block came onto a plate."""

    type = "plate_pressed"
    label = N_("Plate pressed")
    node: str


class PlateReleased(Event):
    """Nothing holds a plate down any longer."""

    type = "plate_released"
    label = N_("Plate released")
    node: str


class BlockPushed(Event):
    """The hero pushed a block one tile, from `at`."""

    type = "block_pushed"
    label = N_("Block pushed")
    node: str
    at: Vector
    to: Vector


class BlockReturned(Event):
    """A signal put a block back in its place."""

    type = "block_returned"
    label = N_("Block returned")
    node: str


class ObjectHit(Event):
    """A blow or a flame struck a breakable object, which still stands."""

    type = "object_hit"
    label = N_("Object hit")
    node: str


class ObjectBroken(Event):
    """A breakable object broke."""

    type = "object_broken"
    label = N_("Object broken")
    node: str


class TimerStarted(Event):
    """A timer began to count down."""

    type = "timer_started"
    label = N_("Timer started")
    node: str


class TimerEnded(Event):
    """A timer ran out."""

    type = "timer_ended"
    label = N_("Timer ended")
    node: str


class ObjectiveBegan(Event):
    """An objective began. It is a node of the scene whose `key` is `world`, which may not be the one in play."""

    type = "objective_began"
    label = N_("Objective began")
    node: str
    world: str


class ObjectiveDone(Event):
    """An objective was done. Its fields are those of `ObjectiveBegan`."""

    type = "objective_done"
    label = N_("Objective done")
    node: str
    world: str
