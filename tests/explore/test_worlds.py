"""The bot wins worlds through a player's inputs."""

import pytest

from ofrenda_editor.kinds.world.pilot.guide import Guide
from tests.explore.support import EASY_BOARD, HALL, ending, explore, nodes_of, replayed, room, win
from tests.support import SCENE, of_type
from tests.world.support import at, chest, game, node, placed, sets, spawn
from tests.world.test_collision_shapes import project_with

COUNTERS = {"variables": "[keys]\n[code]"}


def bars(**properties):
    return node("bars", "Gate", at(6, 2), signal_only=True, **properties)


def key_door(id, position):
    return node(id, "Gate", position, when="keys > 0", links=[sets("opened", "keys", "keys - 1")])


def test_it_plays_an_altar_for_a_key_and_takes_all_that_lies_beside_the_way():
    run, events = win(
        node("altar", "Altar", at(3, 0), to="board.scene.toml", reward=["llave_plata"]),
        node("gate", "Gate", at(6, 2), requires="llave_plata"),
        chest(at(9, 0), contents=["llave_oro"]),
        chest(at(0, 4), "behind", key="llave_oro", contents=["llave_diamante"]),
        spawn(at(9, 4)),
        ending(),
        others={"board": EASY_BOARD},
    )
    assert list(run.level.party.specials) == ["llave_plata", "llave_oro", "llave_diamante"]
    assert nodes_of(events, "spawn_cleared") == ["spawn"]


def test_it_pulls_levers_in_the_only_order_that_works():
    def lever(id, column, digit):
        steps = [sets("switched_on", "code", f"code * 4 + {digit}")]
        return node(id, "Lever", at(column, 0), once=True, links=steps)

    rule = node("rule", "Rule", at(0), when="code == 54", on=["met bars open"])
    project = game(room(lever("a", 1, 1), lever("b", 3, 2), lever("c", 5, 3), rule, bars(), ending()), tables=COUNTERS)
    assert nodes_of(replayed(project, explore(project)[0])[1], "lever_switched") == ["c", "a", "b"]


def test_it_crosses_joined_edges_and_comes_back():
    east = placed(room(chest(at(9, 0), contents=["llave_oro"])), 12 * 32, 0)
    project = game(placed(room(ending(at(0, 0), requires="llave_oro")), 0, 0), east=east)
    run, events = replayed(project, explore(project)[0])
    assert ([event.scene for event in of_type(events, "departed")], run.outcome) == (["east.scene.toml", SCENE], "won")


def test_it_solves_a_puzzle_of_two_blocks_in_which_the_nearest_plate_is_a_trap():
    def plate(id, position):
        links = [sets("pressed", "code", "code + 1"), sets("released", "code", "code - 1")]
        return node(id, "Plate", position, blocks_only=True, links=links)

    _, events = win(
        node("one", "Block", at(2, 1)),
        node("two", "Block", at(2, 3)),
        plate("mouth", at(4, 0)),
        plate("deep", at(5, 0)),
        node("rule", "Rule", at(0), when="code == 2", on=["met bars open", "unmet bars close"]),
        bars(),
        ending(),
        walls="......#..... .....##..... ............ ......#..... ......#.....",
        tables=COUNTERS,
    )
    assert nodes_of(events, "plate_pressed")[-2:] == ["deep", "mouth"]


def test_it_clears_its_own_way_of_a_block_a_pot_and_a_plain_gate():
    nodes = node("block", "Block", at(2, 1)), node("gate", "Gate", at(7, 1)), node("pot", "Breakable", at(8, 1), hits=3)
    _, events = win(*nodes, ending(at(9, 1)), walls="########## .......... ###...####", hero=at(0, 1))
    assert (nodes_of(events, "object_broken"), nodes_of(events, "gate_opened")) == (["pot"], ["gate"])


def test_it_breaks_a_wall_with_the_only_spell_that_can():
    tables = {"spells": "[blast]\nstarts = false"}
    wall = node("wall", "Breakable", at(6, 2), broken_by="spells/blast")
    _, events = win(wall, chest(at(0, 0), contents=["spells/blast"]), ending(), tables=tables)
    assert [event.spell for event in of_type(events, "spell_cast")] == ["blast"]


def test_it_walks_round_spikes_and_waits_for_those_that_it_cannot():
    _, events = win(
        node("patch", "Hazard", at(3, 2), size=[32, 96], damage=1),
        node("doorway", "Hazard", at(6, 2), damage=500),
        node("timer", "Timer", at(0), seconds=3, starts_running=True, repeats=True, on=["ended doorway toggle"]),
        ending(),
    )
    assert of_type(events, "hero_hurt") == []


def test_it_finds_a_new_route_when_a_timed_gate_has_shut_behind_it():
    _, events = win(
        node("plate", "Plate", at(4, 2), on=["pressed bars open", "pressed timer start"]),
        node("timer", "Timer", at(0), seconds=1, on=["ended bars close"]),
        bars(),
        node("inner", "Lever", at(11, 0), on=["switched_on bars open"]),
        chest(at(11, 4), contents=["llave_oro"]),
        ending(at(0, 0), requires="llave_oro"),
    )
    assert nodes_of(events, "lever_switched") == ["inner"]


def test_it_chooses_the_replies_that_lead_on():
    def speech(id, type, parent, **properties):
        return node(id, type, parent=parent, text=id, **properties)

    project = game(
        room(
            node("guard", "Character", at(4, 0)),
            speech("riddle", "Line", "guard", once=True),
            *(speech(id, "Reply", "riddle") for id in ("red", "green")),
            speech("blue", "Reply", "riddle", on=["chosen bars open"]),
            bars(),
            ending(),
        )
    )
    won, *locks = explore(project)
    assert nodes_of(replayed(project, won)[1], "reply_chosen") == ["blue"]
    assert {(lock.kind, lock.node) for lock in locks} == {("soft-lock", "red"), ("soft-lock", "green")}


@pytest.mark.parametrize(
    ("behaviour", "count", "health"), [("archer", 3, 60), ("charger", 2, 100), ("boss", 1, 300)], ids=str
)
def test_it_wins_fights_that_a_few_blows_would_end_with_no_way_to_heal(behaviour, count, health):
    monster = f'[foe]\nbehaviour = "{behaviour}"\nhealth = {health}\ndamage = 40\nnotice_radius = 12\n'
    tables = COUNTERS | {"monsters": f'{monster}drops = [{{ item = "variables/keys" }}]', "spells": "builtin = []"}
    foes = spawn(at(8, 2), monster="foe", count=count)
    run, _ = win(foes, ending(when=f"keys == {count}"), walls=HALL, tables=tables)
    assert run.level.enemies == []


def test_it_spends_its_only_key_on_the_right_door_and_then_plays_into_the_soft_lock():
    nodes = chest(at(0, 0), contents=["variables/keys"]), key_door("closet", at(2, 3)), key_door("door", at(6, 2))
    project = game(room(*nodes, ending()), tables=COUNTERS)
    won, lock = explore(project)
    assert (won.kind, lock.kind, lock.node) == ("win", "soft-lock", "closet")
    assert lock.message == "After “Open closet”, at level/closet, the ending can no longer be reached."
    run, events = replayed(project, lock)
    assert (nodes_of(events, "gate_opened"), run.state()["variables"]["keys"]) == (["closet"], 0)


def test_it_wins_with_no_route_when_the_search_cannot_be_made(monkeypatch):
    monkeypatch.setattr(Guide, "_bare", None)
    cellar = room(chest(at(9, 0), contents=["llave_oro"]), node("up", "Exit", at(0, 0), to=SCENE, arrival="down"))
    run, _ = win(
        node("down", "Exit", at(0, 0), to="cellar.scene.toml", arrival="up"),
        node("block", "Block", at(3, 1)),
        node("plate", "Plate", at(5, 1), blocks_only=True, on=["pressed bars open"]),
        bars(),
        ending(requires="llave_oro"),
        others={"cellar": cellar},
    )
    assert run.level.party.specials == {"llave_oro": 1}


@pytest.mark.parametrize("gap", [10, 11])
def test_it_gets_through_a_gap_between_collision_shapes_that_the_hero_only_just_fits(gap):
    shapes = [[[0, 7, 16, 2]], [[0, 7, 1, 2], [1 + gap, 7, 15 - gap, 2]]]
    project = project_with(shapes, "0 0 0/1 2 1/0 0 0", node("start", "PlayerStart", at(2)), ending(at(0, 2)))
    assert replayed(project, explore(project)[0])[0].outcome == "won"


def test_it_runs_past_an_enemy_whose_death_would_shut_the_way():
    guard = spawn(at(3, 0), on=["cleared bars close"])
    nodes = guard, node("bars", "Gate", at(8, 0), signal_only=True, starts_open=True), ending(at(11, 0))
    project = game(room(*nodes, walls="." * 12, hero=at(0)), tables={"monsters": "[calaca]\nspeed = 0"})
    won = explore(project)[0]
    assert (won.kind, nodes_of(replayed(project, won)[1], "spawn_cleared")) == ("win", [])
