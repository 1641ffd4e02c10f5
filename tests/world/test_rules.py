import math
import random

import pytest

from ofrenda.rules.actions import Press, Release
from tests.support import SCENE, node_text, of_type, problems, project_of, world_text
from tests.world.support import FIELD, at, chest, hold, scene, spawn, world


@pytest.mark.parametrize("buttons", [["left"], ["down"], ["right", "up"], ["left", "down"]])
def test_speed_is_the_same_in_every_direction(buttons):
    level = world(FIELD, at(10, 10))
    hold(level, 20, *buttons)
    assert math.dist(level.player.position, at(10, 10)) == pytest.approx(50)


def test_the_hero_slides_along_a_wall_and_stops_at_the_edge():
    level = world(".#. .#. .#.", at(0, 0))
    hold(level, 100, "right", "down")
    assert level.player.position == pytest.approx((22, 86))


def test_a_step_looks_only_at_the_obstacles_round_it():
    level = world(FIELD, at(1, 1), chest(at(2, 1), "near"), chest(at(9, 9), "far"))
    assert level.obstacles.near(*level.player.position) == (level.nodes["near"].box,)


def test_the_hero_fits_a_gap_of_one_tile():
    level = world(".#. ... .#.", at(0, 1))
    hold(level, 60, "right")
    assert level.player.position == (86, 48)


@pytest.mark.parametrize("seed", range(10))
def test_no_speed_or_knockback_carries_anything_into_a_wall_or_a_chest(seed):
    rng = random.Random(seed)
    level = world(
        "....#... .#..#... ....#... ..#.#...",
        at(0, 0),
        spawn(at(3, 1), count=4, size=[576, 576]),
        chest(at(0, 3)),
        heroes="[xochitl]\nspeed = 100\nhealth = 100000",
        monsters="[calaca]\nknockback = 100\nhealth = 100000\nspeed = 60",
        weapons="[machete]\nknockback = 100",
    )
    for _ in range(300):
        level.tick([rng.choice([Press, Release])(rng.choice(["left", "right", "up", "down", "attack"]))])
        for box in (entity.box for entity in [level.player, *level.enemies]):
            corners = [(x, y) for x in (box.left + 1e-3, box.right - 1e-3) for y in (box.top + 1e-3, box.bottom - 1e-3)]
            assert not any(map(level.obstacles.is_blocked, corners))
            assert box.right <= 128 + 1e-6


@pytest.mark.parametrize(("column", "status"), [(6, "idle"), (5, "move"), (0.8, "attack")])
def test_an_enemys_state_follows_its_distance(column, status):
    level = world(FIELD, at(0, 0), spawn(at(column, 0)))
    level.tick([])
    assert level.enemies[0].status == status


def test_an_enemy_chases_hurts_once_a_cooldown_and_wins_in_the_end():
    level = world("......", at(0, 0), spawn(at(4, 0)))
    hurt = [tick for tick in range(1000) if of_type(level.tick([]), "hero_hurt")]
    assert hurt[1] - hurt[0] == 60
    assert (len(hurt), level.state()["health"], level.outcome) == (13, 0, "lost")


def test_a_hurt_hero_flickers_and_cannot_be_hurt_again_at_once():
    level = world("......", at(0, 0), spawn(at(0.5, 0), count=3, size=[1, 1]))
    assert len(of_type(hold(level, 5), "hero_hurt")) == 1
    assert level.player.wave_value() < 0.5


def test_the_starting_weapon_beats_a_calaca_for_experience_once():
    level = world(". . . . . .", at(0, 0), spawn(at(0, 3)))
    events = hold(level, 300, "attack")
    assert [event.damage for event in of_type(events, "enemy_hit")] == [20, 20]
    assert [event.monster for event in of_type(events, "enemy_died")] == ["calaca"]
    assert (level.state()["experience"], level.enemies) == (10, [])


def test_nobody_strikes_through_a_wall():
    reach = {"weapons": "[machete]\nreach = 5", "monsters": "[calaca]\nattack_radius = 5"}
    events = hold(world(". # .", at(0, 0), spawn(at(0, 2)), **reach), 100, "attack")
    assert {event.type for event in events} == {"hero_attacked"}


def test_a_chest_needs_its_key_opens_once_and_leaves_the_key():
    level = world(
        ".....",
        at(2, 0),
        chest(at(3, 0), "locked", key="llave_plata", contents=["exp_ranuras_1", "exp_ranuras_1"]),
        chest(at(0, 0), "plain", contents=["llave_plata"]),
    )
    assert [(e.type, e.node, e.needs) for e in hold(level, 1, "interact")] == [
        ("chest_locked", "locked", "llave_plata")
    ]
    for way in ("left", "right"):
        hold(level, 30, way)
        assert len(of_type(hold(level, 1, "interact"), "chest_opened")) == 1
    assert hold(level, 1, "interact") == []
    assert level.state()["specials"] == {"llave_plata": 1, "exp_ranuras_1": 2}
    assert [hero["slots"] for hero in level.state()["heroes"]] == [10, 10, 10]
    assert level.player.x == 86  # the chest is solid


def test_loot_that_fits_nobody_stays_in_the_chest():
    level = world("..", at(0, 0), chest(at(1, 0), contents=["pan_de_muerto"] * 20))
    assert len(of_type(hold(level, 1, "interact"), "item_found")) == 18
    assert [event.type for event in hold(level, 1, "interact")] == ["no_room", "no_room"]


@pytest.mark.parametrize(("walls", "hero"), [("....", [16, 16]), (".#..", [32, 16])])
def test_a_chest_out_of_reach_or_behind_a_wall_does_not_answer(walls, hero):
    assert hold(world(walls, [hero[0] - 0.001, 16], chest([79.9, 16])), 1, "interact") == []


def test_a_gate_bars_the_way_until_the_party_may_pass():
    gate = node_text("gate", "Gate", position=at(3, 0), requires="pase_mictlan")
    level = world(".....", at(2, 0), gate, chest(at(0, 0), contents=["pase_mictlan"]))
    hold(level, 40, "right")
    assert (level.player.x, hold(level, 1, "interact")[0].type) == (86, "gate_locked")
    for way in ("left", "right", "right"):
        hold(level, 40, way)
        hold(level, 1, "interact")
    assert level.player.x == 150


def test_a_tilesets_solid_tiles_block_on_any_layer():
    layer = node_text("art", "TileLayer", tilesets=["builtin:pueblo"], tiles="1 25 9h 1")
    level = world("....", at(0, 0), layer)
    hold(level, 60, "right")
    assert level.player.x == 54


def test_a_copy_plays_on_alike_and_names_do_not_change_the_hash():
    level = world(FIELD, at(0, 0), spawn(at(3, 3), count=5))
    hold(level, 30, "right")
    clone = level.copy()
    assert hold(clone, 90, "attack") == hold(level, 90, "attack") != []
    renamed = world(FIELD, at(0, 0), spawn(at(3, 3), count=5, name="Other"), monsters="[calaca]\nname = 'X'")
    hold(renamed, 30, "right")
    hold(renamed, 90, "attack")
    assert level.hash() == clone.hash() == renamed.hash()


@pytest.mark.parametrize(
    ("node", "severity", "words"),
    [
        (node_text("n", "PlayerStart", position=at(1, 0)), "error", "inside a wall"),
        (node_text("n", "EnemySpawn", position=at(9, 0)), "warning", "outside the world"),
        (node_text("n", "EnemySpawn", monster="dragon"), "error", "cannot be `dragon`"),
        (node_text("n", "Chest", contents=["sword"]), "error", "cannot be `sword`"),
        (node_text("n", "Chest"), "warning", "is empty"),
        (node_text("n", "Pickup", item="sword"), "error", "cannot be `sword`"),
        (node_text("n", "Exit", to="gone.scene.toml"), "error", "is missing"),
        (node_text("n", "Exit", to="level.scene.toml", arrival="door"), "error", "no exit or marker `door`"),
        (node_text("n", "Altar"), "warning", "opens no level"),
        (node_text("n", "Altar", to="level.scene.toml"), "error", "cannot open a world"),
        (node_text("n", "Trigger"), "warning", "does nothing"),
        (node_text("n", "EnemySpawn", trigger="signal"), "warning", "none is sent"),
        (node_text("n", "Character"), "warning", "nothing to say"),
        (node_text("n", "Line", text="Hi"), "warning", "belongs under a character"),
        (node_text("n", "Decoration", look="decorations/candle"), "error", "Did you mean `decorations/candles`"),
        (node_text("n", "TileLayer", tilesets=["gone.tileset.toml"]), "error", "is missing"),
        (node_text("n", "TileLayer", tilesets=["../../x.tileset.toml"]), "error", "outside the project"),
        (node_text("n", "TileLayer", tilesets=["builtin:pueblo"], tiles="33 34"), "warning", "tilesets: 0,0; 1,0."),
    ],
)
def test_nodes_report_their_problems(node, severity, words):
    assert [(p.severity, p.node) for p in problems(world_text(".#", node)) if words in p.message] == [(severity, "n")]


@pytest.mark.parametrize(
    ("walls", "hero", "way", "nodes"),
    [(".#.", 28, "right", ""), ("...", 4, "left", ""), ("...", 28, "right", node_text("g", "Gate", position=at(1, 0)))],
)
def test_a_body_placed_partly_in_an_obstacle_goes_no_deeper(walls, hero, way, nodes):
    level = world(walls, [hero, 16], nodes)
    hold(level, 40, way)
    assert level.player.x == hero


def test_a_chest_cannot_be_opened_between_two_walls_that_meet_at_a_corner():
    level = world(".# #.", at(0, 0), chest(at(1, 1)))
    hold(level, 10, "right", "down")
    assert hold(level, 1, "interact") == []


@pytest.mark.parametrize(("off_centre", "passes"), [(-15, True), (15, True), (-17, False), (17, False)])
def test_a_hero_whose_centre_is_before_a_doorway_edges_into_it(off_centre, passes):
    for walls, start_at, button, axis in (
        (".#. ... .#.", [16, 48 + off_centre], "right", 0),
        ("... #.# ...", [48 + off_centre, 80], "up", 1),
    ):
        level = world(walls, start_at)
        hold(level, 60, button)
        assert (abs(level.player.position[axis] - start_at[axis]) > 64) == passes
        assert passes or level.player.position[1 - axis] == start_at[1 - axis]


def test_a_solid_thing_on_the_start_is_a_warning():
    project = project_of(scene("..", at(0), chest(at(0), contents=["atole"])))
    (diagnostic,) = project.load_scene(SCENE).node("chest").warnings(project)
    assert diagnostic.message == "start is inside chest. Move it."
