"""Which mechanics each board of a set has."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from ofrenda_editor.kinds.board.generate.mechanic import Mechanic
from ofrenda_editor.kinds.board.generate.recipe import Recipe

_TEACHING = 0.8
"""The share of a campaign within which every mechanic is brought in."""
_PLAIN = 0.04
"""The share that comes before the first."""
_COMPANIONS = 2
"""So many of the first mechanics may share the board on which a slight one is brought in."""


def syllabus(recipe: Recipe, count: int, rng: Random, targets: Sequence[float] = ()) -> list[list[Mechanic]]:
    """A mechanic that is brought in has a board to itself, and is on the next one too. The least used come first.

    No board is left to slight mechanics alone: one that is brought in shares its board with a well known one.
    """
    new = [each for each in recipe.mechanics if recipe.is_gradual and each.id not in recipe.known]
    known = [each for each in recipe.mechanics if each not in new]
    families: dict[str, list[Mechanic]] = {}
    for mechanic in new:
        families.setdefault(mechanic.family or mechanic.id, []).append(mechanic)
    first = 0 if known else round(count * _PLAIN)
    debuts = dict(zip(_debut_places(len(families), first, count, targets), families.values(), strict=True))
    uses: Counter[Mechanic] = Counter()
    boards: list[list[Mechanic]] = []
    for place in range(count):
        if debut := debuts.get(place):
            uses.update(dict.fromkeys(debut, min((uses[each] for each in known), default=0)))
            plain = _fillers(debut[:1], known)[:_COMPANIONS]
            boards.append(_filled(debut[:1], rng.sample(plain, len(plain)), recipe.most_mechanics))
            known += debut
            continue
        most = min(recipe.most_mechanics, 2 + 3 * place // count) if recipe.is_gradual else recipe.most_mechanics
        wanted = rng.randint(min(recipe.fewest_mechanics, most), most)
        if rng.random() < 0.8:  # most boards have at least two
            wanted = max(wanted, min(most, 2))
        latest = debuts.get(place - 1, [])[:1]
        order = sorted(known, key=lambda each: (each not in latest, uses[each] + 2 * rng.random()))
        boards.append(_filled(_compatible(order)[:wanted], order, most))
        uses.update(boards[-1])
    return boards


def _debut_places(debuts: int, first: int, count: int, targets: Sequence[float]) -> list[int]:
    """Evenly spread. If there is room, none is on a board that is harder than both its neighbours."""
    spacing = max(1.0, (count * _TEACHING - first) / max(debuts, 1))
    even = [first + int(index * spacing) for index in range(debuts)]
    hardest = {at for at in range(1, len(targets) - 1) if targets[at] < min(targets[at - 1], targets[at + 1])}
    places, earliest = [], first
    for planned in even:
        place = max(planned, earliest)
        places.append(place + 1 if place in hardest else place)
        earliest = places[-1] + min(2, int(spacing))
    return places if earliest <= count else even


def _filled(chosen: list[Mechanic], others: list[Mechanic], most: int) -> list[Mechanic]:
    """If all are slight, the first of `others` that is not joins them. It comes second: the last may be left out."""
    if not chosen or most < 2 or not all(each.is_slight for each in chosen):
        return chosen
    return [chosen[0], *_fillers(chosen, others)[:1], *chosen[1:]][:most]


def _fillers(chosen: list[Mechanic], others: list[Mechanic]) -> list[Mechanic]:
    return [each for each in others if not each.is_slight and each in _compatible([*chosen, each])]


def _compatible(mechanics: list[Mechanic]) -> list[Mechanic]:
    """Without those that do not go with one before them."""
    kept: list[Mechanic] = []
    for mechanic in mechanics:
        if not any(mechanic.spoils(other) or other.spoils(mechanic) for other in kept):
            kept.append(mechanic)
    return kept
