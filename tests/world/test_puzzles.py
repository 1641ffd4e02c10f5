"""Rules, timers, levers, plates, blocks, breakables and hazards."""

import pytest

from ofrenda.rules.actions import SetVariable
from ofrenda.rules.travel import Arrival
from tests.support import SCENE, problems, start
from tests.world.support import at, chest, hold, node, proof_messages, reloaded, scene, sets, tap, types, wait, world

TABLES = {"variables": "[n]\n[m]", "weapons": "[lanza]\nstarts = false"}
DOOR = node("door", "Gate", at(6), signal_only=True)


def is_open(level):
    return level.nodes["door"].is_open(level.progress)


def test_three_levers_open_the_door_and_one_turned_back_shuts_it():
    counts = [sets("switched_on", "n", "n + 1"), sets("switched_off", "n", "n - 1")]
    levers = [node(f"lever{x}", "Lever", at(x, 1), links=counts) for x in (0, 2, 4)]
    rule = node("rule", "Rule", when="n == 3", on=["met door open", "unmet door close"])
    level = world("....... .......", at(0), *levers, rule, DOOR, **TABLES)
    for _ in range(2):
        tap(level, "interact")
        hold(level, 25, "right")
    assert not is_open(level)
    assert types(tap(level, "interact")) == ["lever_switched", "variable_set", "rule_met", "gate_opened"]
    assert wait(level, 3) == []
    assert types(tap(level, "interact"))[-2:] == ["rule_unmet", "gate_closed"]


def test_a_lever_that_works_once_is_turned_back_only_by_a_timer():
    lever = node("lever", "Lever", at(1), once=True, on=["switched_on timer start"])
    text = scene("..", at(0), lever, node("timer", "Timer", seconds=0.5, on=["ended lever switch_off"]))
    level = start(text)
    assert types(tap(level, "interact", "interact")) == ["lever_switched", "timer_started"]
    level = reloaded(level, text)
    assert wait(level, 28) == []
    assert types(wait(level, 1)) == ["timer_ended", "lever_switched"]


def test_a_repeating_timer_works_spikes_which_hurt_only_while_they_are_out():
    timer = node("timer", "Timer", seconds=1, starts_running=True, repeats=True, on=["ended spikes toggle"])
    level = world("..", at(0), timer, node("spikes", "Hazard", at(0), starts_on=False, damage=7, knockback=0))
    hurts = [types(wait(level, 60)).count("hero_hurt") for _ in range(4)]
    assert (hurts, level.player.hero.stats.health - level.player.hero.health) == ([0, 2, 0, 2], 28)


def test_spikes_can_fell_the_hero():
    level = world("..", at(0), node("spikes", "Hazard", at(1), damage=1000))
    assert (types(hold(level, 20, "right")), level.outcome) == (["hero_hurt", "lost"], "lost")


def test_a_plate_feels_the_hero_unless_it_needs_a_block():
    plates = node("light", "Plate", at(1)), node("heavy", "Plate", at(2), blocks_only=True)
    level = world(".....", at(0), *plates, node("stays", "Plate", at(3), once=True))
    happened = [(event.type, event.node) for event in hold(level, 60, "right")]
    assert happened == [("plate_pressed", "light"), ("plate_released", "light"), ("plate_pressed", "stays")]


def block_room(column):
    plate = node("plate", "Plate", at(column), blocks_only=True, on=["pressed door open", "released door close"])
    return scene("....#..", at(0), node("block", "Block", at(1)), plate, DOOR)


def test_a_block_is_pushed_onto_a_plate_stops_at_the_wall_and_is_saved():
    level = start(block_room(3))
    before = level.copy()
    assert types(hold(level, 120, "right")) == ["block_pushed", "block_pushed", "plate_pressed", "gate_opened"]
    again = reloaded(level, block_room(3))
    assert (wait(again, 2), is_open(again)) == ([], True)
    assert [each.obstacles.is_blocked(at(3)) for each in (before, level, again)] == [False, True, True]


@pytest.mark.parametrize(("plate", "column"), [(3, 3), (5, 1)])
def test_a_block_is_back_when_the_hero_returns_unless_it_is_on_a_plate(plate, column):
    level = start(block_room(plate))
    hold(level, 120, "right")
    again = level.project.load_scene(SCENE).root.enter(level.project, 0, Arrival(memory=level.persistent_state()))
    assert [x for x in range(4) if again.obstacles.is_blocked(at(x))] == [column]


@pytest.mark.parametrize("beyond", [node("b", "Block", at(2)), node("e", "Exit", at(2)), chest(at(2))])
def test_a_block_is_not_pushed_into_a_solid_or_onto_an_exit(beyond):
    assert hold(world(".....", at(0), node("block", "Block", at(1)), beyond), 40, "right") == []


def test_a_wall_breaks_after_enough_blows_of_the_right_weapon():
    wall = node("wall", "Breakable", at(1), hits=2, broken_by="weapons/lanza", on=["broken door open"])
    level = world(".......", at(0), wall, DOOR, **TABLES)
    hold(level, 5, "right")
    assert set(types(hold(level, 90, "attack"))) == {"hero_attacked"}
    level.party.add_item("weapons/lanza")
    happened = [type for type in types(hold(level, 200, "attack")) if type != "hero_attacked"]
    assert (happened, level.obstacles.is_blocked(at(1))) == (["object_hit", "object_broken", "gate_opened"], False)


def rule(id, when, *links):
    return node(id, "Rule", when=when, links=list(links))


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ([rule("a", "n == 5", sets("met", "n", "1"), sets("unmet", "n", "5"))], "n = 5: a → a."),
        (
            [
                rule("a", "n == 5", sets("met", "m", "1"), sets("unmet", "m", "0")),
                rule("b", "m == 1", sets("met", "n", "6"), sets("unmet", "n", "5")),
            ],
            "n = 5, m = 0: a → b → a.",
        ),
        (
            [
                node("a", "Rule", when="n > 4", on=["met lever switch_on", "unmet lever switch_off"]),
                node("lever", "Lever", at(1), links=[sets("switched_on", "n", "0"), sets("switched_off", "n", "5")]),
            ],
            "n = 5: a → a.",
        ),
    ],
)
def test_a_loop_of_rules_is_a_problem_and_play_goes_on(rules, words):
    text = scene("..", at(0), *rules)
    level = start(text, **TABLES)
    level.tick([SetVariable("n", 5)])
    wait(level, 5)
    assert "variable_set" in types(wait(level, 1))
    assert [words in problem.message for problem in problems(text, **TABLES)] == [True]


def test_the_stages_of_a_quest_are_no_loop():
    stages = [rule(f"r{n}", f"n == {n}", sets("met", "n", "n + 1")) for n in range(5)]
    assert problems(scene("..", at(0), *stages, rule("life", "m >= 10", sets("met", "m", "m - 10"))), **TABLES) == []


@pytest.mark.parametrize(
    ("nodes", "reason"),
    [
        ([node("b", "Block", at(2)), node("p", "Plate", at(3), on=["pressed door open"])], ""),
        ([node("b", "Block", at(8)), node("p", "Plate", at(8), on=["pressed door open"])], ""),
        ([node("p", "Plate", at(8), on=["pressed door open"])], "p is walled off"),
        ([node("w", "Breakable", at(2)), node("l", "Lever", at(0), on=["switched_on door open"])], ""),
        (
            [node("w", "Breakable", at(0), broken_by="weapons/lanza", on=["broken door open"])],
            "Nothing in the game gives",
        ),
        (
            [
                node("w", "Breakable", at(0), broken_by="weapons/lanza", on=["broken door open"]),
                node("p", "Pickup", at(2), item="weapons/lanza"),
            ],
            "",
        ),
        ([node("h", "Hazard", at(3)), node("t", "Timer", starts_running=True, on=["ended door open"])], ""),
        ([node("t", "Timer", on=["ended door open"])], "a signal that nothing sends"),
        ([node("r", "Rule", when="n > 0", on=["met door open"])], "Nothing in the game changes `n`."),
    ],
)
def test_the_proof_follows_each_part_of_a_puzzle(nodes, reason):
    found = proof_messages(scene(".......#.", at(1), DOOR, *nodes), **TABLES)
    assert [reason in message for message in found.values()] == ([True] if reason else [])
