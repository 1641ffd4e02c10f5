"""Sets of states, as binary decision diagrams: parts that are independent add to a set's size, and do not multiply."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping

from oxidd.bcdd import BCDDFunction, BCDDManager
from oxidd.util import BooleanOperator

from ofrenda.i18n import tr
from ofrenda_editor.kinds.world.proof.search.counts import Reading
from ofrenda_editor.kinds.world.proof.search.memory import OutOfBoundsError, Slot, Write

States = BCDDFunction

MOST_BITS = 4096
MOST_NODES = 5_000_000
MOST_OPERATIONS = 2_000_000

_WIDEST_SPAN = 255
_MEASURED_EVERY, _NODES_AN_OPERATION = 61, 250
_CACHE = 1 << 20
_AND = BooleanOperator.AND


def _code(slot: Slot, value: int) -> int:
    """Its bits are all 0 for the slot's first value."""
    return (value - slot.low) ^ (slot.first - slot.low)


class Space:
    """All the states of a game.

    A slot gets each of its bits only when play first sets it, so what never changes costs nothing. A bit is two
    variables side by side: its value now, and after a change. The newest are at the top of every diagram, where a
    change is cheapest, as the search is mostly busy with what it has just found.
    """

    def __init__(self) -> None:
        self._manager = BCDDManager(2 * MOST_NODES, _CACHE, 1)
        self._manager.add_vars(2 * MOST_BITS)
        self.all, self.none = self._manager.true(), self._manager.false()
        self._bits: dict[Slot, dict[int, int]] = defaultdict(dict)
        """Of each slot: the variable of each bit that it has, by the bit's weight."""
        self._variables: list[int] = []
        self._spans: dict[Hashable, tuple[States, States]] = {}
        self._unset: dict[int, States] = {}
        self._unmeasured = 0
        self.allow()

    @property
    def age(self) -> int:
        """How many bits there are so far."""
        return len(self._variables)

    def unset_since(self, age: int) -> States:
        """A set that was made at that age says nothing of later bits. It means them to be 0, as they are here."""
        if age not in self._unset:
            self._unset[age] = self._all_of(map(self._manager.not_var, self._variables[age:]))
        return self._unset[age]

    def _all_of(self, parts: Iterable[States]) -> States:
        whole = self.all
        for part in parts:
            whole &= part
        return whole

    def make_room(self, slot: Slot, value: int) -> bool:
        """Returns whether the slot needed more bits to hold that value."""
        if not slot.low <= value <= slot.high:
            raise OutOfBoundsError(tr("a node counts past {limit}", limit=slot.high))
        code, bits, age = _code(slot, value), self._bits[slot], self.age
        for weight in (1 << index for index in range(code.bit_length())):
            if code & weight and weight not in bits:
                if self.age == MOST_BITS:
                    raise too_many_states()
                bits[weight] = 2 * (MOST_BITS - 1 - self.age)
                self._variables.append(bits[weight])
                self._unset.clear()
        return self.age > age

    def variables(self, slots: Iterable[Slot]) -> frozenset[int]:
        return frozenset(variable for slot in slots for variable in self._bits[slot].values())

    def where(self, values: Mapping[Slot, int], *, after: bool = False) -> States:
        literals = self._manager.not_var, self._manager.var
        return self._all_of(
            literals[bool(_code(slot, value) & weight)](variable + after)
            for slot, value in values.items()
            for weight, variable in self._bits[slot].items()
        )

    def span(self, slot: Slot, reading: Reading, write: Write | None) -> tuple[States, States]:
        """The values that a reading stands for, and that the slot has bits for; and each with the one after it."""
        more = write.value - reading.value if write and write.is_relative else 0
        low, high = max(reading.low, reading.value - _WIDEST_SPAN), min(reading.high, reading.value + _WIDEST_SPAN)
        unused = ~sum(self._bits[slot])
        if (key := (slot, low, high, more, unused)) not in self._spans:
            now = pairs = self.none
            for value in range(low, high + 1):
                if not (_code(slot, value) | _code(slot, value + more)) & unused:
                    now |= (one := self.where({slot: value}))
                    pairs |= one & self.where({slot: value + more} if more else {}, after=True)
            self._spans[key] = now, pairs
        return self._spans[key]

    def frame(self, variables: Iterable[int]) -> tuple[States, States, States]:
        """Those bits now; the same after a change; and that the two agree."""
        now, after = ([self._manager.var(each + shift) for each in variables] for shift in (0, 1))
        return self._all_of(now), self._all_of(after), self._all_of(map(States.equiv, now, after))

    def reader(self, states: States) -> Callable[[Slot], int]:
        """What gives each slot's value in some one of `states`."""
        values = states.pick_cube() or []

        def read(slot: Slot) -> int:
            code = sum(weight for weight, variable in self._bits[slot].items() if values[variable])
            return (code ^ (slot.first - slot.low)) + slot.low

        return read

    def allow(self, share: float = 1) -> None:
        """Begin another task, which may take that share of the bounds."""
        if self._manager.approx_num_inner_nodes() > MOST_NODES // 2:
            self._manager.gc()
        self._operations_left = share * MOST_OPERATIONS
        self._node_limit = min(self._manager.approx_num_inner_nodes() + share * MOST_NODES, MOST_NODES)

    def spend_on(self, states: States) -> None:
        """An operation on a large set counts as many. Measuring one takes as long, so only some are measured."""
        self._unmeasured = (self._unmeasured + 1) % _MEASURED_EVERY
        self.spend(1 if self._unmeasured else 1 + states.node_count() * _MEASURED_EVERY // _NODES_AN_OPERATION)

    def spend(self, operations: int) -> None:
        self._operations_left -= operations
        if self._operations_left < 0 or self._manager.approx_num_inner_nodes() > self._node_limit:
            raise too_many_states()


def too_many_states() -> OutOfBoundsError:
    return OutOfBoundsError(tr("too many things depend on each other"))


class Change:
    """What one move does, in the cases in which it writes the same `variables`."""

    def __init__(self, space: Space, variables: frozenset[int]) -> None:
        self._space, self._writes = space, bool(variables)
        self._now, self._after, self._same = space.frame(variables)
        self.cases = space.none
        """Each is a state now, as far as it matters, and the values of the `variables` after."""

    def after(self, states: States) -> States:
        self._space.spend_on(states)
        if not self._writes:
            return states & self.cases
        return states.apply_exists(_AND, self.cases, self._now).apply_exists(_AND, self._same, self._after)

    def before(self, states: States) -> States:
        if not self._writes:
            return self.after(states)
        self._space.spend_on(states)
        return states.apply_exists(_AND, self._same, self._now).apply_exists(_AND, self.cases, self._after)
