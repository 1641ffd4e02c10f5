"""Variables, conditions, gifts and trade."""

import pytest

from ofrenda.diagnostics import OfrendaError
from ofrenda.kinds.world.view.messages import message_for
from ofrenda.rules.actions import SetVariable
from ofrenda.rules.hashing import state_hash
from ofrenda.rules.travel import Arrival
from tests.support import SCENE, problems, start
from tests.world.support import at, chest, hold, node, proof_messages, reloaded, scene, sets, tap, types, world

VARIABLES = "[keys]\n[coins]\nname = 'Coins'\nstart = 3\nlow = -5\nhigh = 20\nshown = true\n[quest]"
TABLES = {"variables": VARIABLES, "weapons": "[lanza]\nstarts = false", "spells": "[flame]\nstarts = false"}


def door(position, id="door"):
    return node(id, "Gate", position, when="keys > 0", links=[sets("opened", "keys", "keys - 1")])


def test_a_small_key_opens_one_door_and_is_spent():
    key = node("key", "Pickup", at(0), item="variables/keys")
    level = world("......", at(1), key, door(at(2)), door(at(4), "second"), **TABLES)
    refused = tap(level, "interact")
    assert (types(refused), message_for(refused, level)) == (["gate_locked"], "It is locked for now.")
    hold(level, 20, "left")
    assert level.state()["variables"] == {"keys": 1, "coins": 3, "quest": 0}
    hold(level, 30, "right")
    assert types(tap(level, "interact")) == ["gate_opened", "variable_set"]
    hold(level, 40, "right")
    assert types(tap(level, "interact")) == ["gate_locked"]


def test_a_chest_and_an_exit_wait_for_their_conditions_and_say_why():
    locked = chest(at(0), when="quest == 1 and has(atole)", refusal="Not yet.")
    level = world("...", at(1), locked, node("out", "Exit", at(2), when="quest > 1"), items=["atole"], **TABLES)
    assert message_for(tap(level, "interact"), level) == "Not yet."
    level.tick([SetVariable("quest", 1)])
    assert "chest_opened" in types(tap(level, "interact"))
    assert "exit_locked" in types(hold(level, 12, "right"))
    hold(level, 12, "left")
    level.tick([SetVariable("quest", 2)])
    assert "won" in types(hold(level, 20, "right"))


def test_links_go_in_order_and_values_are_clamped():
    links = [
        sets("opened", "coins", "coins * 100"),
        sets("opened", "keys", "coins", when="coins == 20"),
        sets("opened", "quest", "1", when="coins == 3"),
        sets("opened", "coins", "-coins"),
    ]
    level = world("..", at(0), chest(at(1), links=links), **TABLES)
    tap(level, "interact")
    assert level.party.variables == {"keys": 20, "coins": -5, "quest": 0}


@pytest.mark.parametrize("coins", [0, -4])
def test_variables_are_copied_hashed_saved_and_carried_to_the_next_world(coins):
    text = scene("..", at(0))
    level = start(text, **TABLES)
    before = level.copy()
    level.tick([SetVariable("coins", coins), SetVariable("unknown", 1)])
    assert before.party.variables["coins"] == 3
    assert state_hash(before.full_state()) != state_hash(level.full_state())
    assert reloaded(level, text, **TABLES).full_state() == level.full_state()
    assert reloaded(level, text, variables="[coins]\nlow = 1\n[new]\nstart = 7").party.variables == {
        "coins": 1,
        "new": 7,
    }
    beyond = level.project.load_scene(SCENE).root.enter(level.project, 0, Arrival(party=level.party_state()))
    assert beyond.party.variables["coins"] == coins


def test_a_chest_gives_a_weapon_a_spell_and_coins():
    gifts = ["weapons/lanza", "spells/flame", "variables/coins:5", "variables/coins:2"]
    text = scene("..", at(0), chest(at(1), contents=gifts))
    level = start(text, **TABLES)
    assert ("lanza" in level.player.weapons, level.player.spells) == (False, ["heal"])
    assert "Coins x7" in message_for(tap(level, "interact"), level)
    state = reloaded(level, text, **TABLES).state()
    assert (state["weapon"], state["spell"], state["variables"]["coins"]) == ("lanza", "flame", 10)


def test_a_party_with_no_weapon_cannot_attack():
    weapons = "".join(f"[{id}]\nstarts = false\n" for id in world("..", at(0)).player.weapons)
    level = world("..", at(0), weapons=weapons)
    assert (tap(level, "attack", "next_weapon"), level.state()["weapon"]) == ([], "")


def speech(id, type, parent, **properties):
    return node(id, type, parent=parent, text=id, **properties)


def test_a_character_sells_until_the_party_cannot_pay_or_gain():
    shop = [
        node("seller", "Character", at(1)),
        speech("offer", "Line", "seller"),
        speech("drink", "Reply", "offer", takes=["variables/keys:2"], gives=["atole"], next="offer"),
        speech("spear", "Reply", "offer", takes=["atole"], gives=["weapons/lanza"], next="offer"),
        speech("secret", "Reply", "offer", when="quest > 0"),
        speech("bye", "Reply", "offer"),
    ]
    level = world("..", at(0), *shop, items=["variables/keys:5"], **TABLES)
    tap(level, "interact", "interact", "interact")
    assert (level.party.variables["keys"], level.party.item_count("atole")) == (1, 2)
    assert message_for(tap(level, "interact"), level) == "You need: keys x2"
    assert "item_taken" in types(tap(level, "down", "interact"))
    assert types(tap(level, "down", "interact")) == ["no_room"]
    assert (level.party.item_count("atole"), level.player.weapon.id) == (1, "lanza")
    assert [reply.id for reply in level.talk.replies(level)] == ["drink", "spear", "bye"]


def test_a_quest_is_told_with_lines_that_set_end_and_are_said_once():
    lines = [
        node("elder", "Character", at(1)),
        speech("hello", "Line", "elder", once=True, sets={"quest": 1}, ends=True),
        speech("thanks", "Line", "elder", when="quest == 1", takes=["atole"], sets={"quest": "quest + 1"}, ends=True),
        speech("weather", "Line", "elder"),
    ]
    level = world("..", at(0), *lines, items=["atole", "atole"], **TABLES)
    said = [event.node for event in tap(level, *["interact"] * 6) if event.type == "line_said"]
    assert (said, level.party.variables["quest"], level.party.item_count("atole")) == (
        ["hello", "thanks", "weather"],
        2,
        1,
    )


@pytest.mark.parametrize(
    ("properties", "message"),
    [
        ({"when": "keys = 1"}, "`when` has a mistake at character 6 of `keys = 1`. Write `==`"),
        ({"when": "kees > 1"}, "Unknown name `kees`. Did you mean `keys`?"),
        ({"links": [sets("opened", "kees", "1")]}, "There is no variable `kees` to set."),
        ({"links": [sets("opened", "keys", "")]}, "`to` has a mistake"),
        ({"links": [sets("opened", "keys", "1", when="has(x)")]}, "Unknown name `x`"),
        ({"contents": ["lanza"]}, "Did you mean `weapons/lanza`?"),
        ({"contents": ["variables/coins:0"]}, "cannot be `variables/coins:0`"),
    ],
)
def test_a_mistake_is_an_error_at_its_line_and_the_level_does_not_start(properties, message):
    text = scene("..", at(0), chest(at(1), **properties))
    (problem,) = problems(text, **TABLES)
    assert message in problem.message
    assert (problem.is_error, text.splitlines()[problem.line - 1].split()[0]) == (True, *properties)
    with pytest.raises(OfrendaError):
        start(text, **TABLES)


def proof_of(*nodes):
    return proof_messages(scene("......", at(1), *nodes), **TABLES)


@pytest.mark.parametrize(
    ("when", "source"),
    [
        ("coins == 3 and not has(llave_oro)", ""),
        ("keys > 0 or coins > 1", ""),
        ("keys > 50", chest(at(0), contents=["variables/keys:2"])),
        ("not (coins > 0 or keys)", chest(at(0), links=[sets("opened", "coins", "0")])),
        ("count(atole) > 1", chest(at(0), contents=["atole"])),
        ("quest", node("c", "Character", at(0)) + speech("l", "Line", "c", sets={"quest": 1})),
        ("coins < 3", node("c", "Character", at(0)) + speech("l", "Line", "c", takes=["variables/coins"])),
        ("quest", node("r", "Rule", when="coins > 1", links=[sets("met", "quest", "1")])),
        ("keys >", ""),
    ],
)
def test_the_proof_passes_a_condition_that_may_hold(when, source):
    assert proof_of(source, node("door", "Gate", at(2), when=when), node("out", "Exit", at(5))) == {}


def test_the_proof_explains_a_condition_that_never_holds():
    assert (
        "waits for `keys > 0`, which never holds. Nothing in the game changes `keys`."
        in proof_of(node("door", "Gate", at(2), when="keys > 0"))["door"]
    )
    behind = proof_of(node("door", "Gate", at(2), when="keys"), chest(at(4), contents=["variables/keys:2"]))["door"]
    assert "`keys` is changed by" in behind
    assert "chest, which lies behind" in behind
    link = {"on": "opened", "node": "door", "do": "open", "when": "has(atole)"}
    sealed = proof_of(node("door", "Gate", at(2), signal_only=True), chest(at(0), links=[link]))["door"]
    assert "Nothing in the game gives Atole." in sealed


def test_an_enemy_drops_a_small_key_and_the_proof_counts_it():
    tables = TABLES | {"monsters": '[calaca]\nhealth = 1\ndrops = [{ item = "variables/keys:2" }]'}
    text = scene("......", at(0), node("spawn", "EnemySpawn", at(2)), door(at(4)))
    level = start(text, **tables)
    hold(level, 2, "right")
    hold(level, 90, "attack")
    hold(level, 40, "right")
    assert (level.party.variables["keys"], proof_messages(text, **tables)) == (2, {})
