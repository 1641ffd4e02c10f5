"""Boards with layers, as text."""

from tests.support import board_text, node_text


def text(grid):
    return "\n".join(map(" ".join, grid))


def layer(type, grid, id="", **properties):
    return node_text(id or type, type, **properties) + f"grid = '''\n{grid.strip()}\n'''\n"


def random_layered_board(rng, **properties):
    """A random board with every kind of layer. Its portals may be unpaired, or loop."""
    width, height = rng.randint(4, 9), rng.randint(4, 9)

    def grid(tokens, shares):
        share = rng.choice(shares)
        return text([rng.choice(tokens) if rng.random() < share else "." for _ in range(width)] for _ in range(height))

    nodes = [
        layer("BlockerLayer", grid(["1", "2", "3", "s1", "s2", "s3", "w", "w"], (0, 0.1, 0.25))),
        layer("LockLayer", grid("x", (0, 0.15))),
        layer("UnderlayLayer", grid("12", (0, 0.5))),
        layer("ExitLayer", grid("x", (0, 0.2))),
        layer("PortalLayer", grid("AaBb", (0, 0.15, 0.3))),
        layer("Spawner", grid("x", (0, 0, 0.08)), piece="."),
    ]
    pieces = grid([*"##_$$@", "r-", "o|", "y*", "g+"], (0.05, 0.3))
    return board_text(pieces, "".join(nodes), refill=rng.random() < 0.8, **properties)
