"""Turns the `level.xml` of the match-3 game Juicy Match into a project. docs/converting.md compares the rules."""

import argparse
import sys
from pathlib import Path

from defusedxml import ElementTree

from tools.convert.juicy_match_tables import LESSONS, TABLES
from tools.convert.project import ConversionError, Level, grid, write_project

NOTHING = "e"

_FRUIT = {"h": "r", "s": "o", "l": "y", "o": "g"}
_SPECIALS = {"R": ".-", "C": ".|", "E": ".*", "I": "@"}
_PIES = {"6": "pie:1", "7": "pie:2", "8": "pie:3", "9": "pie:4"}
_BLOCKERS = {"c": "cookie", "d": "candy", "1": "cake:1", "2": "cake:2", "3": "cake:3"}
_PIECES = {
    "n": ".",
    "w": "_",
    "e": "%",
    "p": "#",
    "x": "$",
    **_FRUIT,
    **_SPECIALS,
    **dict.fromkeys([*_BLOCKERS, *_PIES, "0"], "."),
}
_SHELLS = {"V": "tall_shell", "H": "wide_shell", "M": "small_shell", "L": "large_shell"}
_GENERATORS = {
    "R": {"piece": ".-"},
    "C": {"piece": ".|"},
    "E": {"piece": ".*"},
    "M": {"piece": ".-", "alternatives": ".|"},
}
_GOALS = {
    "cherry": {"type": "CollectGoal", "piece": _FRUIT["h"]},
    "strawberry": {"type": "CollectGoal", "piece": _FRUIT["s"]},
    "lemon": {"type": "CollectGoal", "piece": _FRUIT["l"]},
    "starfish": {"type": "OfferingGoal"},
    **{
        kind: {"type": "BlockerGoal", "kind": kind}
        for kind in ("cookie", "candy", "cake", "pie", "ice", "honey", "shell", "lock")
    },
}
_BOOSTERS = ("hammer", "bomb", "glove")
_FIVE_FRUITS = {"r": 93, "o": 93, "y": 93, "g": 93, "b": 28}
"""The fifth fruit is 7 % of those dealt."""


class SourceLevel:
    """One `<levelN>` element. Each of its layers is a string with a letter for every cell."""

    def __init__(self, element):
        self.name = element.tag
        self._fields = {child.tag: (child.text or "").strip() for child in element}
        self.width, self.height = self.number("column"), self.number("row")

    def fail(self, tag, cause):
        raise ConversionError(f"<{self.name}>, <{tag}>: {cause}")

    def words(self, tag):
        return self._fields.get(tag, "").split()

    def numbers(self, tag):
        words = self.words(tag)
        if not words or not all(word.isdecimal() for word in words):
            self.fail(tag, "It must hold whole numbers.")
        return [int(word) for word in words]

    def number(self, tag):
        return self.numbers(tag)[0]

    def letters(self, tag):
        """The letter of each cell, by its column and row. Empty if the level has no such layer."""
        letters = "".join(self.words(tag))
        if (letters or tag == "tile") and len(letters) != self.width * self.height:
            self.fail(tag, f"It has {len(letters)} letters for {self.width}×{self.height} cells.")
        return {(index % self.width, index // self.width): letter for index, letter in enumerate(letters)}

    def marks(self, tag):
        return {cell: letter for cell, letter in self.letters(tag).items() if letter != NOTHING}

    def look_up(self, tag, key, meanings):
        if key not in meanings:
            self.fail(tag, f"`{key}` is unknown. It may be one of: {' '.join(meanings)}.")
        return meanings[key]

    def translate(self, tag, letters, meanings):
        return {cell: self.look_up(tag, letter, meanings) for cell, letter in letters.items()}

    def grid(self, tokens):
        return grid([[tokens.get((x, y), ".") for x in range(self.width)] for y in range(self.height)])


def convert_level(source, number):
    colors = source.number("fruit_count")
    root = {"type": "MatchBoard", "moves": source.number("move"), "colors": colors, "finale": True}
    root["boosters"] = {"extra_moves": 1}
    if colors == len(_FIVE_FRUITS):
        root["weights"] = _FIVE_FRUITS
    root["grid"] = source.grid(source.translate("tile", source.letters("tile"), _PIECES))
    return Level(number, root, _layers(source) | _generators(source) | _tutorial(source) | _goals(source))


def _layers(source):
    honey = [cell for cell, letter in source.marks("hone").items() if letter.isupper()]
    layers = (
        ("Shells", "UnderlayLayer", source.translate("shel", source.marks("shel"), _SHELLS)),
        ("Sand", "UnderlayLayer", _underlay(source.marks("sand"), "sand")),
        ("Ice", "UnderlayLayer", _underlay(source.marks("ices"), "ice")),
        ("Honey", "UnderlayLayer", dict.fromkeys(honey, "honey")),
        ("Blockers", "BlockerLayer", _blockers(source)),
        ("Locks", "LockLayer", dict.fromkeys(source.marks("lock"), "x")),
        ("Exits", "ExitLayer", dict.fromkeys(source.marks("entr"), "x")),
    )
    return {
        name.lower(): {"type": type, "name": name, "grid": source.grid(marks)} for name, type, marks in layers if marks
    }


def _underlay(marks, blocker):
    """The letter only chooses the picture of an edge. Upper case is two layers deep."""
    return {cell: f"{blocker}:{2 if letter.isupper() else 1}" for cell, letter in marks.items()}


def _blockers(source):
    """The source marks a pie at its bottom right cell."""
    marks = {}
    for (x, y), letter in source.letters("tile").items():
        if letter in _BLOCKERS:
            marks[x, y] = _BLOCKERS[letter]
        elif letter in _PIES and x and y:
            marks[x - 1, y - 1] = _PIES[letter]
        elif letter in _PIES:
            source.fail("tile", f"The pie at {x},{y} has no room above it and to its left.")
    return marks


def _generators(source):
    """Generators of one kind share a count: the third piece that enters is a special, and then every twelfth."""
    marks, nodes = source.marks("gene"), {}
    for kind in sorted(set(marks.values())):
        cells = {cell: "x" for cell, letter in marks.items() if letter == kind}
        nodes[f"generator-{kind.lower()}"] = {
            "type": "Spawner",
            **source.look_up("gene", kind, _GENERATORS),
            "every": 12,
            "first": 3,
            "cap": 0,
            "grid": source.grid(cells),
        }
    return nodes


def _tutorial(source):
    """The source lists the cells that are dimmed, so those that it leaves out are lit."""
    if not source.words("tutorial_type"):
        return {}
    topic, tiles = source.words("tutorial_type")[0], source.letters("tile")
    english, spanish = source.look_up("tutorial_type", topic, LESSONS)
    lit = [cell for cell, letter in source.letters("tuto").items() if letter == NOTHING and tiles[cell] not in "ep"]
    step = {"type": "TutorialStep", "text": {"en": english, "es": spanish}}
    if topic in _BOOSTERS:
        step["booster"] = topic
    return {"lesson": step | {"grid": source.grid(dict.fromkeys(lit, "x"))}}


def _goals(source):
    targets, counts = source.words("target_type"), source.numbers("target_count")
    if len(targets) != len(counts):
        source.fail("target_count", f"It has {len(counts)} counts for {len(targets)} targets.")
    return {
        f"goal-{target}": source.look_up("target_type", target, _GOALS) | {"name": target.capitalize(), "count": count}
        for target, count in zip(targets, counts, strict=True)
    }


def convert(file, folder):
    try:
        elements = ElementTree.parse(file).getroot()
        levels = [convert_level(SourceLevel(element), number) for number, element in enumerate(elements, 1)]
    except (OSError, ElementTree.ParseError, ConversionError) as error:
        raise ConversionError(f"{file}: {error}") from error
    write_project(folder, "Juicy Match", levels, TABLES)
    return levels


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path, help="level.xml")
    parser.add_argument("project", type=Path, help="a new folder")
    arguments = parser.parse_args()
    try:
        print(f"{len(convert(arguments.source, arguments.project))} levels written to {arguments.project}")
    except ConversionError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
