"""Random boards with walls, solid holes, gravity and conveyors."""

from tests.board import naive
from tests.board.support import layer, text
from tests.support import board_text

ARROWS = {"v": (0, 1), "^": (0, -1), ">": (1, 0), "<": (-1, 0)}
GRAVITY = {"down": "v", "up": "^", "right": ">", "left": "<"}


def conveyors(grid, wraps=False):
    return layer("ConveyorLayer", grid) + ("wraps = true\n" if wraps else "")


def _ring(rng, width, height):
    left, top = rng.randrange(width - 1), rng.randrange(height - 1)
    right, bottom = rng.randrange(left + 1, width), rng.randrange(top + 1, height)
    return (
        {(x, top): ">" for x in range(left, right)}
        | {(right, y): "v" for y in range(top, bottom)}
        | {(x + 1, bottom): "<" for x in range(left, right)}
        | {(left, y + 1): "^" for y in range(top, bottom)}
    )


def random_spawners(rng, cells, width, height):
    """(their nodes, the naive engine's `Spawner`s), on some of `cells`. They may share cells."""
    nodes, spawners = "", []
    for number in range(rng.randint(1, 3)):
        marked = set(rng.sample(cells, len(cells) // 2))
        pieces = rng.sample(["$", "p", "r", "@", "g|", ".-", ".*"], rng.randint(1, 2))
        choices = {"every": (0, 1, 3, 4), "first": (0, 1, 6), "rate": (20, 60), "cap": (0, 1, 3), "total": (0, 0, 3)}
        keys = {key: rng.choice(values) for key, values in choices.items()}
        grid = text(["x" if (x, y) in marked else "." for x in range(width)] for y in range(height))
        nodes += layer("Spawner", grid, f"maker{number}", piece=pieces[0], alternatives=" ".join(pieces[1:]), **keys)
        spawners.append(naive.Spawner(marked, pieces, **keys))
    return nodes, spawners


def random_flow_board(rng, **properties):
    """(its text, the naive engine's `Flow`). Its gravity may loop, and its conveyors may lead nowhere."""
    width, height = rng.randint(4, 8), rng.randint(4, 8)
    cells = [(x, y) for y in range(height) for x in range(width)]

    def scatter(tokens, shares):
        share = rng.choice(shares)
        return {cell: rng.choice(tokens) for cell in cells if rng.random() < share}

    def grid(marks):
        return text([marks.get((x, y), ".") for x in range(width)] for y in range(height))

    def arrows(marks):
        return {cell: ARROWS[mark] for cell, mark in marks.items() if pieces.get(cell) not in ("#", "%")}

    pieces = scatter([*"##%%_$@", "r-", ".|", ".*"], (0.03, 0.2))
    walls = scatter(["r", "b", "rb"], (0, 0.1, 0.2))
    patch, column = rng.choice("v^<>"), rng.randrange(width)
    gravity = rng.choice([{}, {}, _ring(rng, width, height), {cell: patch for cell in cells if cell[0] >= column}])
    gravity = gravity | scatter("v^<>", (0, 0.1, 0.3))
    row = rng.randrange(height)
    belts = rng.choice([{}, _ring(rng, width, height), {(x, row): ">" for x in range(width)}])
    belts = scatter("v^<>", (0, 0, 0.4)) | belts
    direction, wraps = rng.choice(list(GRAVITY)), rng.random() < 0.7
    nodes = [
        layer("WallLayer", grid(walls)),
        layer("GravityLayer", grid(gravity)),
        conveyors(grid(belts), wraps),
        layer("BlockerLayer", grid(scatter(["1", "2", "s1", "coconut", "coconut"], (0, 0, 0.1)))),
        layer("LockLayer", grid(scatter("x", (0, 0, 0.1)))),
        layer("ExitLayer", grid(scatter("x", (0, 0.2)))),
        layer("PortalLayer", grid(scatter("AaBb", (0, 0, 0.2)))),
        layer("Spawner", grid(scatter("x", (0, 0.08))), piece="."),
    ]
    sides = {"r": (1, 0), "b": (0, 1)}
    flow = naive.Flow(
        gravity=ARROWS[GRAVITY[direction]],
        own_gravity=arrows(gravity),
        solid_holes={cell for cell, token in pieces.items() if token == "%"},
        walls={frozenset({(x, y), (x + sides[s][0], y + sides[s][1])}) for (x, y), m in walls.items() for s in m},
        conveyors=arrows(belts),
        wraps=wraps,
    )
    refill = rng.random() < 0.85
    return board_text(grid(pieces), "".join(nodes), gravity=f'"{direction}"', refill=refill, **properties), flow
