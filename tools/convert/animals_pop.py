"""Converts the levels of the game Animals Pop into a project of bubble fields.

    python -m tools.convert.animals_pop SOURCE OUT

SOURCE is the game's `data.xml`, or the folder that holds it. docs/converting.md says which rules differ.
"""

import argparse
import re
import sys
from pathlib import Path
from xml.etree.ElementTree import ParseError

from defusedxml import DefusedXmlException, ElementTree

from ofrenda.kinds.bubbles.layout import hex_layout
from ofrenda.kinds.bubbles.tokens import HexGrid
from tools.convert.project import ConversionError, Level, grid, write_project

WIDTH = 11
COLORS = "rygb"
FILLER = "+"
"""A cell of a large thing, other than its centre."""
TOKENS = {
    "0": "_",
    FILLER: "_",
    "x": "@:nut",
    "X": "@:nut_pile",
    "o": "@:wood",
    "O": "@:beam",
    **{color: color for color in COLORS},
    **{color.upper(): f"{color}:locked" for color in COLORS},
}
BUBBLES = {
    "nut": {"name": {"en": "Nut", "es": "Nuez"}, "picture": "bubbles/bread"},
    "nut_pile": {
        "name": {"en": "Pile of nuts", "es": "Montón de nueces"},
        "shape": "large",
        "family": "nut",
        "worth": 5,
        "points": 60,  # the original scores its six outer cells as bubbles
        "picture": "bubbles/basket",
    },
    "wood": {
        "name": {"en": "Wood", "es": "Madera"},
        "harmed_by": ["shot"],
        "absorbs": True,
        "picture": "bubbles/crate",
        "tint": "#c98a4b",
    },
    "beam": {
        "name": {"en": "Beam", "es": "Viga"},
        "shape": "wide",
        "layers": 2,
        "harmed_by": ["shot"],
        "absorbs": True,
        "picture": "bubbles/log",
        "tint": "#9c6234",
    },
    "locked": {
        "name": {"en": "Locked bubble", "es": "Burbuja cerrada"},
        "sits": "over",
        "harmed_by": ["shot", "beside"],
        "hides_color": True,
        "picture": "bubbles/smoke",
        "sound": "bubble/puff",
    },
}

_VISIBLE_ROWS = 14
"""With these the field shows 11 rows of bubbles, as the original does."""
_SPARE_ROWS = 8
"""The original has no line that loses, so there is ample room below."""
_POINTS, _SPARE_SHOT_POINTS = 10, 30
_STAR_POINTS_A_SHOT = (11.2, 28.8, 40)


def read_levels(source):
    file = source / "data.xml" if source.is_dir() else source
    try:
        root = ElementTree.parse(file).getroot()
    except (OSError, ParseError, DefusedXmlException) as error:
        raise ConversionError(f"{file}: {error}") from None
    levels = {}
    for element in root:
        try:
            if not (found := re.fullmatch(r"level([0-9]{1,4})", element.tag)) or int(found[1]) in levels:
                raise ConversionError("Each level is an element such as <level1>, with a number of its own.")
            levels[int(found[1])] = _level(int(found[1]), element)
        except ConversionError as error:
            raise ConversionError(f"{file}: <{element.tag}>: {error}") from None
    if not levels:
        raise ConversionError(f"{file}: It holds no level.")
    return [levels[number] for number in sorted(levels)]


def _text(element, tag):
    """Without any white space, which the original ignores too."""
    if not (text := "".join((element.findtext(tag) or "").split())):
        raise ConversionError(f"<{tag}> is missing or empty.")
    return text


def _level(number, element):
    marks, queue = _rows(_text(element, "bubble")), _text(element, "player")
    if unknown := sorted(set(queue) - set(COLORS)):
        raise ConversionError(f"<player> holds the unknown colour `{unknown[0]}`.")
    _check_fillers(marks)
    one_star, two_stars, three_stars = (round(points * len(queue)) for points in _STAR_POINTS_A_SHOT)
    root = {
        "type": "BubbleField",
        "rows": min(max(len(marks) + _SPARE_ROWS, _VISIBLE_ROWS), HexGrid.largest),
        "visible_rows": _VISIBLE_ROWS,
        "shots": len(queue),
        "queue": " ".join(queue),
        "row_seconds": 0,
        "gems_to_win": 0,
        "one_star": one_star,
        "two_stars": two_stars,
        "three_stars": three_stars,
        "pop_score": _POINTS,
        "drop_score": _POINTS,
        "shot_score": _SPARE_SHOT_POINTS,
        "grid": grid([[TOKENS[mark] for mark in row] for row in marks]),
    }
    return Level(number, root, {"goal": _goal(element, marks)})


def _rows(text):
    """The original's odd rows are as long as the others, but their last cell is off the screen."""
    if unknown := sorted(set(text) - set(TOKENS)):
        raise ConversionError(f"<bubble> holds the unknown mark `{unknown[0]}`.")
    if len(text) % WIDTH or len(text) > WIDTH * HexGrid.largest:
        raise ConversionError(f"<bubble> has {len(text)} marks, and not up to {HexGrid.largest} rows of {WIDTH}.")
    rows = [text[start : start + WIDTH] for start in range(0, len(text), WIDTH)]
    for y in range(1, len(rows), 2):
        if rows[y][-1] != "0":
            raise ConversionError(f"Row {y} of <bubble> is an odd one, so its last mark must be `0`.")
    return [row[: WIDTH - y % 2] for y, row in enumerate(rows)]


def _check_fillers(marks):
    """A field has no mark for the outer cells of a large bubble, so they must be just where its shape puts them."""
    layout = hex_layout(WIDTH, len(marks), False)
    cells = {(x, y): mark for y, row in enumerate(marks) for x, mark in enumerate(row)}
    expected = set()
    for (x, y), mark in cells.items():
        if mark == "X":
            expected.update(layout.neighbours((x, y)))
        elif mark == "O":
            expected.update([(x - 1, y), (x + 1, y)])
    if wrong := sorted(expected ^ {cell for cell, mark in cells.items() if mark == FILLER}):
        raise ConversionError("The `{}` marks do not fit their `X` or `O`, at {},{}.".format(FILLER, *wrong[0]))


def _goal(element, marks):
    kind, target = _text(element, "level_type"), _text(element, "target")
    if not re.fullmatch(r"[1-9][0-9]{0,5}", target):
        raise ConversionError(f"<target> is `{target}`, and not a count.")
    if kind == "collect":
        return {"type": "FreeGoal", "bubble": "nut", "count": int(target)}
    if kind != "pop":
        raise ConversionError(f"<level_type> is `{kind}`, and neither `pop` nor `collect`.")
    # The original counts down from the target, and up for each shot that sticks, so it asks for an empty field.
    bubbles = sum(mark.lower() in COLORS for row in marks for mark in row)
    if int(target) != bubbles:
        raise ConversionError(f"<target> is {target}, but a `pop` level must ask for all its {bubbles} bubbles.")
    return {"type": "ClearGoal"}


def convert(source, out):
    """Returns the number of levels."""
    levels = read_levels(source)
    write_project(out, "Animals Pop", levels, {"bubbles": BUBBLES})
    return len(levels)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("source", type=Path)
    parser.add_argument("out", type=Path)
    arguments = parser.parse_args()
    try:
        print(f"Wrote {convert(arguments.source, arguments.out)} levels to {arguments.out}")
    except (ConversionError, OSError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
