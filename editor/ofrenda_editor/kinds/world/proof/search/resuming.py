"""A real run as a state of the search, so that a route can be found from the middle of a game."""

from collections import Counter

from ofrenda.game.run import Run
from ofrenda.kinds.world.items.gifts import Gift
from ofrenda.kinds.world.items.party import Party
from ofrenda.kinds.world.items.tables import ITEMS
from ofrenda.kinds.world.model.progress import Progress
from ofrenda.kinds.world.rules.level import WorldLevel
from ofrenda.rules.state_reader import StateReader
from ofrenda.scene.node import Node
from ofrenda_editor.kinds.world.proof.search.game import Game, Place
from ofrenda_editor.kinds.world.proof.search.memory import Slot


def state_of(run: Run, game: Game) -> tuple[Place, dict[Slot, int]] | None:
    """The run must be in a world, and in no talk. None if the hero is where the search does not go."""
    level = run.level
    assert isinstance(level, WorldLevel)
    if run.scene not in game.zones or (zone := game.zones[run.scene].at(level.player.position)) is None:
        return None
    values = {slot: _held(Gift.parse(str(slot.owner)), level.party) for slot in game.party.slots}
    for path, survey in game.surveys.items():
        kept = level.persistent_state() if path == run.scene else run.memories.get(survey.world.scene.key, {})
        memory = StateReader(kept)
        progress, own = Progress.load(memory.table("nodes"), level.party.items), Counter[tuple[Node, str]]()
        for actor in survey.nodes.values():
            for node, name, value in actor.rehearsed_values(progress, memory.table("horde")):
                own[node, name] += value
        for node, slot in game.progress.slots_by_node(path):
            values[slot] = own.get((node, slot.name), _marked(node, slot, progress))
    return Place(run.scene, zone), {slot: min(value, slot.high) for slot, value in values.items()}


def _held(gift: Gift, party: Party) -> int:
    if gift.is_counter:
        return party.variables[gift.id]
    return party.item_count(gift.id) if gift.table is ITEMS else party.owns(gift)


def _marked(node: Node, slot: Slot, progress: Progress) -> int:
    if slot.name == "counting":
        return bool(progress.countdown(node))
    return progress.number(node, slot.name) if slot.high > 1 else progress.get(node, slot.name, bool(slot.first))
