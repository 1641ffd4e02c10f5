"""Random tables of blockers, and boards that are painted with them."""

from ofrenda.scene.toml_writer import to_toml
from tests.board.support import layer, text
from tests.support import board_text

SITS = ("cell", "cell", "piece", "piece", "over", "under", "under", "buried")


def random_blocker_table(rng):
    """Rows that may be unharmable, or give each other for ever. No key is used where it cannot apply."""
    ids = [f"k{number}" for number in range(rng.randint(3, 7))]
    return {id: _random_row(rng, ids) for id in ids}


def _random_row(rng, ids):
    sits = rng.choice(SITS)
    choices = {
        "layers": (0.6, rng.choice([1, 2, 2, 3, 9])),
        "size": (0 if sits == "piece" else 0.3, rng.choice([[2, 2], [1, 2], [3, 1]])),
        "harmed_by": (0.5, rng.sample(["beside", "on", "blast"], rng.choice([0, 1, 2, 2, 3]))),
        "color": (0.2, rng.choice("roy")),
        "endless": (0.1, True),
        "grows": (0.2, "unharmed"),
        "countdown": (0.15, rng.randint(2, 9)),
        "gives_when": (0.4, "hit"),
        "gives_pieces": (0.25, " ".join(rng.choices(["r", "o", ".", ".", "g-", ".*", "@", "$"], k=rng.randint(1, 3)))),
        "gives_blocker": (0.25, rng.choice([*ids, "clay", "lock"])),
        "gives_count": (0.2, rng.randint(1, 3)),
        "counts_for": (0.5, rng.choice([*ids, "r", "offering"])),
    }
    row = {"sits": sits} | {key: value for key, (chance, value) in choices.items() if rng.random() < chance}
    if sits == "under" and "size" not in row and rng.random() < 0.4:
        row["grows"] = "cleared"
    return row


def table_text(table):
    return "".join(
        f"[{id}]\n" + "".join(f"{key} = {to_toml(value)}\n" for key, value in row.items()) for id, row in table.items()
    )


def random_blocker_board(rng, table, nodes="", *, is_valid=True, **properties):
    """Unless it `is_valid`, large blockers may overlap, or lie over holes and edges."""
    width, height = rng.randint(5, 8), rng.randint(5, 8)
    tokens = [*"##_$@", "r-", "o|", "y*", "g+"]
    pieces = [[rng.choice(tokens) if rng.random() < 0.12 else "." for _ in range(width)] for _ in range(height)]
    cells = {(x, y) for y, row in enumerate(pieces) for x, token in enumerate(row) if token != "#"}

    def painted(sits, share):
        grid, free = [["."] * width for _ in range(height)], set(cells)
        ids = [id for id, row in table.items() if row["sits"] in sits]
        for x, y in rng.sample(sorted(cells), int(share * len(cells)) if ids else 0):
            id = rng.choice(ids)
            columns, rows = table[id].get("size", (1, 1))
            area = {(x + dx, y + dy) for dx in range(columns) for dy in range(rows)}
            if area <= free or not is_valid:
                free -= area
                grid[y][x] = id + rng.choice(["", "", ":1", ":2"])
        return text(grid)

    layers = [
        layer("BlockerLayer", painted(("cell", "piece"), 0.15)),
        layer("LockLayer", painted(("over",), 0.12)),
        layer("UnderlayLayer", painted(("under",), 0.5)),
        layer("UnderlayLayer", painted(("buried",), 0.15), id="buried"),
        layer("ExitLayer", text([["."] * width] * (height - 1) + [["x"] * width])),
    ]
    if rng.random() < 0.25:
        belt = [["."] * width for _ in range(height)]
        belt[rng.randrange(height)] = [">"] * width
        layers.append(layer("ConveyorLayer", text(belt)).replace("grid", "wraps = true\ngrid"))
    return board_text(text(pieces), "".join(layers) + nodes, **properties)
