"""What the names and the custom properties in a foreign map say that its things are."""

import re
from collections.abc import Mapping
from typing import Any

from ofrenda.scene.node import Node
from ofrenda_editor.exchange.importing.rows import without_accents

KEEP = "keep"
WALL = "wall"
START = "start"
CLASS = "class"
"""The custom property that holds the class of a layer."""

_COLLISION = r"collisions?|colliders?|collidables?|collides?|colision(es)?"
_TARGETS = {
    START: r"player|hero|start|jugador|heroe|inicio",
    WALL: rf"{_COLLISION}|walls?|solids?|blocks?|blocked|blocking|obstacles?|boundary|boundaries|impassable"
    r"|staticbody|muros?|pared(es)?|obstaculos?|solidos?",
    "chest": r"chests?|treasure|cofres?",
    "gate": r"gate|reja",
    "spawn:calaca": r"enemy|enemies|monsters?|mobs?|zombies?|spawn(er|point)?|skeleton|enemigos?|monstruos?",
}
_NOT_WALLS = re.compile(rf"\b((no|non|not|sin|without|behind) ({_TARGETS[WALL]})|walls? (deco\w*|decals?))\b")

_BLOCKS = re.compile(
    rf"(is|has|ge)?({_COLLISION}|solid|solidcollision|block|blocks|blocked|blocking|wall|obstacle|impassable)"
)
_LETS_THROUGH = re.compile(r"(is)?(walkable|passable)")
_NEVER_BLOCKS = re.compile(r"(is)?(sensor|nocollide|nocollision)")
_BODY_TYPE = re.compile(r"bodytype|collisiontype|godotnodetype")
_FIXED_BODY = re.compile(r"fixed|static(body(2d)?)?")
_ONE_WAY = re.compile(r"oneway(collision)?|(ge)?collides?(up|down|left|right|top|bottom)|(enter|exit)from")
_FLAGS = dict.fromkeys(("true", "1", "yes", ""), True) | dict.fromkeys(("false", "0", "no"), False)
"""A property with no value counts as set: some engines only ask whether it is there."""


def _words(name: str) -> list[str]:
    """Without their accents, and without those that only say what is no wall, as in No Collision."""
    letters = without_accents(name)
    return _NOT_WALLS.sub("", re.sub(r"(?<=[a-z])(?=[A-Z])|[^A-Za-z]+", " ", letters).lower()).split()


def _plain(text: object) -> str:
    return re.sub(r"[\s_-]", "", str(text).lower())


def has_word(pattern: str, name: str) -> bool:
    return any(re.fullmatch(pattern, word) for word in _words(name))


def guess_target(name: str) -> str:
    if _FIXED_BODY.fullmatch(_plain(name)) and "body" in name.lower():
        return WALL
    return next((target for target, pattern in _TARGETS.items() if has_word(pattern, name)), KEEP)


def is_named_for_walls(layer: Node) -> bool:
    """By its name, its class or a group's. A group that is only called Walls may hold their shadows too."""
    groups = [group for group in layer.ancestors() if group.parent]
    names = [layer.name, *(str(each.custom.get(CLASS, "")) for each in (layer, *groups))]
    is_in_collisions = any(has_word(_COLLISION, group.name) for group in groups)
    return is_in_collisions or any(has_word(_TARGETS[WALL], name) or guess_target(name) == WALL for name in names)


def is_picture_of_walls(name: str) -> bool:
    """Whether a layer's name says that it shows only the tops or the shadows of walls."""
    return has_word("tops?|shadows?", name)


def is_only_described(name: str) -> bool:
    """Whether what it suggests only describes some other thing, as in Player House or Gate Post."""
    words = _words(name)
    return len(words) > 1 and guess_target(words[-1]) == KEEP


def is_only_spawn(name: str) -> bool:
    """Whether it names a place where something appears, and does not say what."""
    return bool(re.fullmatch(r"(re)?spawn(point|location|position|pos)?", "".join(_words(name))))


def said_to_block(custom: Mapping[str, Any]) -> tuple[str, bool] | None:
    """The property that says whether its owner blocks the way, in the words of any engine; and what it says."""
    said = None
    members = (member for value in custom.values() if isinstance(value, dict) for member in value.items())
    for key, value in (*custom.items(), *members):
        name, flag = _plain(key), _FLAGS.get(_plain(value))
        if _NEVER_BLOCKS.fullmatch(name) and flag:
            return key, False
        if _BODY_TYPE.fullmatch(name) and _FIXED_BODY.fullmatch(_plain(value)):
            flag = True
        elif _LETS_THROUGH.fullmatch(name) and flag is not None:
            flag = not flag
        elif not _BLOCKS.fullmatch(name):
            continue
        if flag is not None and not (said and said[1]):
            said = key, flag
    return said


def blocks(custom: Mapping[str, Any]) -> bool | None:
    """None if no property says."""
    return said[1] if (said := said_to_block(custom)) else None


def blocks_by_property(node: Node) -> bool | None:
    """What its own properties say, or else those of the nearest layer or group that it is in."""
    said = (blocks(each.custom) for each in (node, *node.ancestors()) if each.parent)
    return next((flag for flag in said if flag is not None), None)


def is_one_way(key: str, value: object) -> bool:
    """Whether a property makes its owner block from some sides only."""
    return bool(_ONE_WAY.fullmatch(_plain(key))) and value is not False
