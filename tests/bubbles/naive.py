"""A bubble field that is played cell by cell, from the manual's rules, for the engine to be compared with.

It knows no bits, masks or tokens' parser. It is given the deal, and draws the same random numbers after that.
"""

import math
from collections import Counter
from dataclasses import dataclass

COLORS = "roygbpwk"
ROW = math.sqrt(3) / 2
DEFAULTS = {
    "sits": "cell",
    "wild": False,
    "shape": "one",
    "layers": 1,
    "harmed_by": [],
    "absorbs": False,
    "floats": False,
    "blast": "none",
    "radius": 1,
    "extra_shots": 0,
    "points": 0,
    "family": "",
    "worth": 1,
}


@dataclass(eq=False)
class Thing:
    """One bubble, plain or special, and every cell that it fills."""

    cells: list
    color: str = ""
    id: str = ""
    layers: int = 0
    gem: str = ""

    @property
    def centre(self):
        return self.cells[0]


class NaiveField:
    def __init__(self, tokens, table, settings, goals, rng):
        """`tokens` is the dealt grid; `goals` are (type, subject, count), where a count of 0 is all."""
        self.table = {id: DEFAULTS | row for id, row in table.items()}
        self.settings, self.rng = settings, rng
        self.width, self.depth = len(tokens[0]), settings["rows"]
        self.all_cells = [(x, y) for y in range(self.depth + 1) for x in range(self.width - y % 2)]
        self.near = {
            cell: {other for other in self.all_cells if math.dist(self.position(other), self.position(cell)) < 1.01}
            for cell in self.all_cells
        }
        painted = [(token, (x, y)) for y, row in enumerate(tokens) for x, token in enumerate(row)]
        self.things = [self.thing(token, cell) for token, cell in painted if token not in ("_", "+")]
        self.things = self.hanging()
        self.top_at_start = [cell for cell in self.all_cells if cell[1] == 0 and self.at(cell)]
        self.removed = Counter()
        self.goals = [(kind, subject, count or max(1, self.held(kind, subject))) for kind, subject, count in goals]
        self.shots_left, self.points, self.gems = settings["shots"], 0, 0
        self.queue = settings["queue"].split()
        self.hand = []
        self.outcome = self.ending()
        if self.outcome == "playing":
            self.hand = [self.deal(), self.deal()]

    # Geometry, by distance alone.

    def position(self, cell):
        return cell[0] + 0.5 + cell[1] % 2 / 2, 0.5 + cell[1] * ROW

    def around(self, cells):
        return set().union(*(self.near[cell] for cell in cells))

    def at(self, cell):
        return next((thing for thing in self.things if cell in thing.cells), None)

    def touching(self, cells):
        near = self.around(cells)
        return [thing for thing in self.things if near.intersection(thing.cells)]

    def lowest(self):
        return max((y for thing in self.things for _, y in thing.cells), default=-1)

    def landing(self, degrees):
        """Bounces are unfolded: the shot flies straight on, through mirror images of the field."""
        seen = min(self.settings["visible_rows"] or self.depth, self.depth)
        rows = min(max(self.lowest() + 1 + seen // 4, seen), self.depth)
        start, span = complex(self.width / 2, 0.5 + (rows + 1.5) * ROW), self.width - 1
        way = complex(math.sin(math.radians(degrees)), -math.cos(math.radians(degrees)))
        flown = (0.5 - start.imag) / way.imag
        images = int(abs(flown * way.real) / span) + 2
        for x, y in (self.position(cell) for thing in self.things for cell in thing.cells):
            for image in range(-images, images + 1):
                mirrored = 0.5 + image * span + (span - (x - 0.5) if image % 2 else x - 0.5)
                offset = (complex(mirrored, y) - start) / way
                if abs(offset.imag) < 0.86:
                    flown = min(flown, offset.real - math.sqrt(0.86**2 - offset.imag**2))
        stop = start + way * flown
        image, rest = divmod(stop.real - 0.5, span)
        point = 0.5 + (span - rest if image % 2 else rest), stop.imag
        nearest = min(math.dist(self.position(cell), point) for cell in self.all_cells)
        return [cell for cell in self.all_cells if math.dist(self.position(cell), point) < nearest + 1e-6]

    # Bubbles.

    def thing(self, token, cell):
        if token == "x":
            token = "@:stone"
        if ":" not in token:
            return Thing([cell], token[0], gem=token[1:])
        color, id, *layers = token.split(":")
        row = self.table[id]
        shape = row["shape"] if row["sits"] == "cell" and not row["wild"] else "one"
        beside = self.around([cell]) - {cell}
        others = {"one": [], "wide": [other for other in beside if other[1] == cell[1]], "large": beside}
        return Thing([cell, *others[shape]], color.strip("@"), id, int(layers[0]) if layers else row["layers"])

    def row(self, thing):
        return self.table[thing.id] if thing.id else DEFAULTS | {"sits": "plain"}

    def is_wild(self, thing):
        return self.row(thing)["sits"] == "cell" and self.row(thing)["wild"]

    def pops(self, thing):
        return self.row(thing)["sits"] in ("plain", "inside") or self.is_wild(thing)

    def is_harmed(self, thing, harm):
        return not self.pops(thing) and harm in self.row(thing)["harmed_by"]

    def hanging(self):
        held = [thing for thing in self.things if self.row(thing)["floats"] or any(y == 0 for _, y in thing.cells)]
        for thing in held:
            held += [other for other in self.touching(thing.cells) if other not in held]
        return held

    def match(self, shot):
        matched = set()
        for color in COLORS if self.is_wild(shot) else shot.color:
            group = [shot]
            for thing in group:
                near = self.touching(thing.cells)
                group += [t for t in near if t not in group and self.pops(t) and (t.color == color or self.is_wild(t))]
            if len(group) >= 3:
                matched.update(group)
        return matched

    def blast(self, thing, shot):
        row = self.row(thing)
        if row["blast"] == "row":
            return [other for other in self.things if any(y == thing.centre[1] for _, y in other.cells)]
        if row["blast"] == "color":
            commonest = max(COLORS, key=lambda color: sum(other.color == color for other in self.things))
            return [other for other in self.things if other.color == (thing.color or shot.color or commonest)]
        cells = thing.cells
        for _ in range(row["radius"] - 1):
            cells = self.around(cells)
        return self.touching(cells)

    # A turn.

    def shoot(self, cell):
        """The loaded bubble sticks in `cell`."""
        shot = self.thing(self.hand[0][0], cell)
        self.hand = [self.hand[1], self.deal()]
        self.shots_left -= 1
        self.things.append(shot)
        popped = self.match(shot)
        hit = {thing for thing in self.touching([cell]) if self.is_harmed(thing, "shot")}
        is_absorbed = self.pops(shot) and any(self.row(thing)["absorbs"] for thing in hit)
        hit |= {t for t in self.touching([each.centre for each in popped]) if self.is_harmed(t, "beside")}
        if is_absorbed:
            popped.add(shot)
        fired = set()
        while due := [
            thing
            for thing in self.things
            if self.row(thing)["blast"] != "none"
            and thing not in fired
            and (thing in popped or (thing in hit and thing.layers == 1))
        ]:
            fired.add(due[-1])  # not the engine's order, which must make no difference
            for thing in self.blast(due[-1], shot):
                if self.pops(thing):
                    popped.add(thing)
                elif self.is_harmed(thing, "blast"):
                    hit.add(thing)
        for thing in popped:
            self.remove(thing, "popped")
        for thing in hit:
            thing.layers -= 1
            if not thing.layers and thing.color:
                self.collect(thing, "popped")
                thing.id = ""
            elif not thing.layers:
                self.remove(thing, "popped")
        for thing in set(self.things) - set(self.hanging()):
            self.remove(thing, "dropped")
        self.outcome = self.ending()
        if self.outcome == "playing":
            for place, (token, is_scripted) in enumerate(self.hand):
                if not is_scripted and token not in self.colors():
                    self.hand[place] = self.random_color(), False

    def remove(self, thing, how):
        self.things.remove(thing)
        if thing.color:
            self.removed[how, thing.color] += 1
            self.points += 10 if how == "popped" else 20
        if thing.gem:
            self.gems += int(thing.gem)
            self.points += 100 * int(thing.gem)
        if thing.id:
            self.collect(thing, how)

    def collect(self, thing, how):
        self.removed[how, "special", thing.id] += 1
        self.points += self.row(thing)["points"]
        self.shots_left += self.row(thing)["extra_shots"]

    def colors(self):
        present = [color for color in COLORS if any(thing.color == color for thing in self.things)]
        return present or list(COLORS[: self.settings["colors"]])

    def random_color(self):
        return self.colors()[self.rng.below(len(self.colors()))]

    def deal(self):
        token = self.queue.pop(0) if self.queue else "."
        return (self.random_color(), False) if token == "." else (token, True)

    # Goals.

    def worth(self, id, subject):
        def family(id):
            return self.table[id]["family"] or id

        return self.table[id]["worth"] if id and family(id) == family(subject) else 0

    def held(self, kind, subject):
        if kind == "CeilingGoal":
            return len(self.top_at_start)
        return sum(self.worth(thing.id, subject) if subject else bool(thing.color) for thing in self.things)

    def progress(self, kind, subject, count):
        if kind == "ClearGoal":
            return count - self.held(kind, "")
        if kind == "CeilingGoal":
            return sum(not self.at(cell) for cell in self.top_at_start)
        ways = ["dropped"] if kind == "DropGoal" else ["dropped", "popped"]
        if kind == "PopGoal" or not subject:
            colors = COLORS if subject in ("", "any") else subject
            return sum(self.removed[how, color] for how in ways for color in colors)
        return sum(self.removed[how, "special", id] * self.worth(id, subject) for how in ways for id in self.table)

    def ending(self):
        if all(self.progress(*goal) >= goal[2] for goal in self.goals):
            return "won"
        return "lost" if self.lowest() >= self.depth or not self.shots_left else "playing"

    def state(self):
        """In the form of `describe` in the tests."""
        cells = {}
        for thing in self.things:
            layers = thing.layers if thing.id and not self.pops(thing) else 0
            cells |= dict.fromkeys(thing.cells, "+") | {thing.centre: (thing.color, thing.gem, thing.id, layers)}
        return {
            "cells": cells,
            "goals": [self.progress(*goal) for goal in self.goals],
            "outcome": self.outcome,
            "shots_left": self.shots_left,
            "gems": self.gems,
            "score": self.points + (100 * self.shots_left if self.outcome == "won" else 0),
            "hand": [token for token, _ in self.hand],
        }
