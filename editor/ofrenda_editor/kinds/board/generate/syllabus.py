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


def syllabus(recipe: Recipe, count: int, rng: Random, targets: Sequence[float] = ()) -> list[list[Mechanic]]:
    """A mechanic that is brought in has a board to itself, and is on the next one too. The least used come first."""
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
            known += debut
            boards.append(debut[:1])
            continue
        most = min(recipe.most_mechanics, 2 + 3 * place // count) if recipe.is_gradual else recipe.most_mechanics
        wanted = max(rng.randint(min(recipe.fewest_mechanics, most), most), min(most, 2) * (rng.random() < 0.8))
        latest = debuts.get(place - 1, [])[:1]
        order = sorted(known, key=lambda each: (each not in latest, uses[each] + 2 * rng.random()))
        boards.append(_compatible(order)[:wanted])
        uses.update(boards[-1])
    return boards


def _debut_places(debuts: int, first: int, count: int, targets: Sequence[float]) -> list[int]:
    """Evenly spread. If there is room, none is on a board that is harder than both its neighbours."""
    spacing = max(1.0, (count * _TEACHING - first) / max(debuts, 1))
    even = [first + int(index * spacing) for index in range(debuts)]
    hardest = {at for at in range(1, len(targets) - 1) if targets[at - 1] > targets[at] < targets[at + 1]}
    places, earliest = [], first
    for planned in even:
        place = max(planned, earliest)
        places.append(place + (place in hardest))
        earliest = places[-1] + min(2, int(spacing))
    return places if earliest <= count else even


def _compatible(mechanics: list[Mechanic]) -> list[Mechanic]:
    """Without those that do not go with one before them."""
    kept: list[Mechanic] = []
    for mechanic in mechanics:
        if not any(mechanic.spoils(other) or other.spoils(mechanic) for other in kept):
            kept.append(mechanic)
    return kept
