"""A large game for the proof: 30 worlds, 46 locks and 20 variables, in which much can be done in any order, or undone.

A road of six worlds has a dungeon of four beside each. A dungeon has small keys of its own, an optional door, levers
that hold one gate open and shut another, and a boss who shuts the hero in. A shop sells a bomb for the coins that lie
about, a quest runs along the road, and half way there is a drop with no way back.
"""

from tests.world.support import at, chest, game, node, scene, sets, spawn

DUNGEONS = 6
_ROWS = ["".join("#" if x in (9, 19) and y != 5 else "." for x in range(29)) for y in range(11)]
_HALLS = " ".join(_ROWS)
"""Three halls in a row, with a doorway at 9,5 and at 19,5."""


def _world(*nodes):
    return scene(_HALLS, at(2, 5), *nodes)


def _exit(id, position, to, arrival):
    return node(id, "Exit", position, to=f"{to}.scene.toml", arrival=arrival)


def _road(number):
    return "level" if number == 0 else f"road{number}"


def _small_door(id, column, keys):
    return node(id, "Gate", at(column, 5), when=f"{keys} > 0", links=[sets("opened", keys, f"{keys} - 1")])


def _coins(position):
    return node("coins", "Pickup", position, item="variables/coins:2")


def _dungeon(n, keys, has_spare_key):
    levers, rooms = f"levers{n}", [f"d{n}{letter}" for letter in "abcd"]
    key = {"contents": [f"variables/{keys}"]}

    def lever(id, position):
        links = [sets("switched_on", levers, f"{levers} + 1"), sets("switched_off", levers, f"{levers} - 1")]
        return node(id, "Lever", position, links=links)

    entrance = _world(
        _exit("out", at(0, 0), _road(n), "dungeon"),
        chest(at(4, 2), "key", **key),
        _small_door("door", 9, keys),
        chest(at(14, 2), "key2", **key),
        _exit("side", at(14, 10), rooms[1], "back"),
        _small_door("door2", 19, keys),
        _exit("on", at(28, 5), rooms[2], "back"),
    )
    side = _world(
        _exit("back", at(0, 0), rooms[0], "side"),
        lever("lever", at(4, 2)),
        chest(at(4, 8), "key", **(key if has_spare_key else {"contents": ["atole"]})),
        _small_door("vault", 9, keys),
        _coins(at(14, 2)),
        chest(at(24, 2), "treasure", contents=["atole"]),
    )
    puzzle = _world(
        _exit("back", at(0, 0), rooms[0], "on"),
        lever("lever", at(4, 2)),
        lever("lever2", at(4, 8)),
        node("rule", "Rule", at(6, 0), when=f"{levers} == 2", on=["met bars open", "unmet bars close"]),
        node("bars", "Gate", at(9, 5), signal_only=True),
        node("pot", "Breakable", at(12, 2)),
        node("plate", "Plate", at(14, 8), on=["pressed timer start", "pressed timed open"]),
        node("timer", "Timer", at(16, 0), on=["ended timed close"]),
        node("timed", "Gate", at(19, 5), signal_only=True),
        node("inner", "Lever", at(22, 2), on=["switched_on timed open", "switched_off timed open"]),
        _exit("on", at(28, 5), rooms[3], "back"),
    )
    lair = _world(
        _exit("back", at(0, 0), rooms[2], "on"),
        node("trap", "Gate", at(9, 5), signal_only=True, starts_open=True),
        node("step", "Trigger", at(12, 5), size=[32, 352], on=["entered trap close", "entered boss start"]),
        spawn(at(16, 5), "boss", trigger="signal", on=["cleared trap open", "cleared prize appear"]),
        chest(at(24, 5), "prize", present=False, contents=[f"variables/seal{n}"]),
    )
    return dict(zip(rooms, (entrance, side, puzzle, lair), strict=True))


def _road_world(n):
    is_last, is_after_drop = n == DUNGEONS - 1, n == DUNGEONS // 2
    nodes = [
        node("back", "Marker", at(0, 5)) if n == 0 or is_after_drop else _exit("back", at(0, 5), _road(n - 1), "on"),
        _exit("dungeon", at(4, 0), f"d{n}a", "out"),
        _coins(at(6, 8)),
        node("elder", "Character", at(2, 9)),
        node(
            "thanks",
            "Line",
            parent="elder",
            text="Thanks",
            when=f"seal{n} > 0 and quest == {n}",
            sets={"quest": "quest + 1"},
        ),
        node("gate", "Gate", at(9, 5), when=f"quest > {n}"),
        node("on", "Exit", at(28, 5)) if is_last else _exit("on", at(28, 5), _road(n + 1), "back"),
    ]
    if n >= DUNGEONS - 4:
        nodes += [
            node("shop", "Character", at(14, 9)),
            node("offer", "Line", parent="shop", text="Toll"),
            node(
                "pay",
                "Reply",
                parent="offer",
                text="Pay",
                once=True,
                takes=["variables/coins:2"],
                on=["chosen toll open"],
            ),
            node("no", "Reply", parent="offer", text="No"),
            node("toll", "Gate", at(19, 5), signal_only=True),
        ]
    return _world(*nodes)


def dungeons(short_of_a_key=None, shared_keys=False):
    """In the dungeon whose number is `short_of_a_key`, the optional door can take the key that the way on needs."""
    worlds = {_road(n): _road_world(n) for n in range(DUNGEONS)}
    keys = ["keys" if shared_keys else f"keys{n}" for n in range(DUNGEONS)]
    for n in range(DUNGEONS):
        worlds |= _dungeon(n, keys[n], n != short_of_a_key)
    names = [
        "coins",
        "quest",
        *dict.fromkeys(keys),
        *(f"{name}{n}" for name in ("levers", "seal") for n in range(DUNGEONS)),
    ]
    return game(worlds.pop("level"), tables={"variables": "".join(f"[{name}]\n" for name in names)}, **worlds)
