"""Monsters that follow behaviours: how they move, attack, change state, and what they leave."""

import json
import math
import random
from pathlib import Path

import pytest

from ofrenda.kinds.world.behaviours.table import BEHAVIOURS
from ofrenda.kinds.world.model.outlines import rotated
from ofrenda.kinds.world.tables import MONSTERS
from ofrenda.replay.checking import Replay
from ofrenda.replay.data import ReplayData
from ofrenda.replay.project_copy import with_file_tracking
from ofrenda.replay.recording import Recorder
from ofrenda.rules.actions import Press, Release
from ofrenda.rules.travel import Arrival
from ofrenda_editor.analysis.checks import project_problems
from tests.game.support import play
from tests.support import SCENE, of_type, problems, project_of, start
from tests.world.support import FIELD, at, hold, node, scene, spawn, tap, types, wait, world

TOUGH = "[xochitl]\nhealth = 100000"
ARCHER, GUARD, BULL, IDOL, KING = (
    "calaca_flechadora",
    "guardia_de_ronda",
    "torito_bravo",
    "idolo_de_piedra",
    "rey_del_mictlan",
)


def until(level, type, most=900):
    for _ in range(most):
        if found := of_type(level.tick([]), type):
            return found
    raise AssertionError(f"no {type}")


def tiles_from_hero(level):
    return math.dist(level.enemies[0].position, level.player.position) / 32


def wound(level, damage):
    level.report(*level.enemies[0].take_hit(level.player, damage, 1))
    level.enemy_manager.remove_dead(level)
    return wait(level, 1)


def cells_visited(level, ticks):
    cells = []
    for _ in range(ticks):
        level.tick([])
        if [cell := tuple(int(n // 32) for n in level.enemies[0].position)] != cells[-1:]:
            cells.append(cell)
    return cells


def test_a_wanderer_roams_near_its_spawn():
    cells = cells_visited(world(FIELD, at(0), spawn(at(12, 12), monster="alacran_errante")), 1200)
    assert len(set(cells)) > 5
    assert max(math.dist(cell, (12, 12)) for cell in cells) < 4


@pytest.mark.parametrize(("loop", "order"), [(True, "abcabc"), (False, "abcbab")])
def test_a_patrol_walks_its_path_round_or_there_and_back(loop, order):
    corners = {(10, 10): "a", (13, 10): "b", (13, 13): "c"}
    path = node("path", "Path", at(10, 10), points=[[96, 0], [96, 96]], loop=loop)
    level = world(FIELD, at(0), path, spawn(at(10, 10), monster=GUARD, path="path"))
    assert "".join(corners.get(cell, "") for cell in cells_visited(level, 800)).startswith(order)


def test_a_patrol_goes_round_a_wall_and_passes_over_a_point_that_is_shut_in():
    walls = "..............#. ..........#...## ................"
    path = node("path", "Path", at(8, 1), points=[[128, 0], [224, -32]], loop=True)
    cells = cells_visited(world(walls, at(0), path, spawn(at(8, 1), monster=GUARD, path="path")), 1200)
    assert cells.count((12, 1)) > 1 < cells.count((8, 1))


def test_an_archer_backs_off_warns_and_shoots():
    level = world(FIELD, at(5, 5), spawn(at(7, 5), monster=ARCHER), heroes=TOUGH)
    events = wait(level, 300)
    fight = [type for type in types(events) if type in ("attack_warned", "projectile_fired", "hero_hurt")]
    assert fight[:3] == ["attack_warned", "projectile_fired", "hero_hurt"]
    assert of_type(events, "hero_hurt")[0].damage == 10
    assert 3 < tiles_from_hero(level) < 5


def test_the_aim_is_fixed_at_the_warning_so_a_shot_can_be_dodged_and_a_wall_stops_it():
    level = world("........ " * 4, at(1), spawn(at(6), monster=IDOL))
    until(level, "attack_warned")
    events = hold(level, 30, "down") + wait(level, 95)
    assert of_type(events, "projectile_fired")[0].direction == (-1, 0)
    assert "projectile_stopped" in types(events)
    assert "hero_hurt" not in types(events)


def test_a_turret_sleeps_while_a_wall_hides_the_hero():
    level = world("...#...", at(0), spawn(at(6), monster=IDOL))
    assert (wait(level, 200), level.enemies[0].state.name) == ([], "sleep")


@pytest.mark.parametrize(("can", "result"), [("true", "projectile_parried"), ("false", "hero_hurt")])
def test_a_blow_destroys_a_projectile_that_can_be_parried(can, result):
    level = world(". " * 8, at(0), spawn(at(0, 6), monster=IDOL), projectiles=f"[fireball]\ncan_be_parried = {can}")
    until(level, "projectile_fired")
    while level.enemy_manager.projectiles[0].y > 60:
        level.tick([])
    assert {"projectile_parried", "hero_hurt"} & set(types(tap(level, "attack") + wait(level, 20))) == {result}


def test_a_ring_is_evenly_spread_and_a_fixed_aim_ignores_where_the_hero_is():
    trap = '[trap]\nstates = [{ name = "a", attack = "shoot", aim = "up", count = 4, spread = 360 }]'
    level = world(FIELD, at(3, 4), spawn(at(5, 5), behaviour="trap"), behaviours=trap)
    directions = [event.direction for event in until(level, "projectile_fired")]
    assert directions == [pytest.approx(way, abs=1e-9) for way in ((0, -1), (1, 0), (0, 1), (-1, 0))]


def test_turning_agrees_with_trigonometry():
    for degrees in range(-360, 361, 7):
        angle = math.radians(degrees)
        assert rotated((1, 0), degrees) == pytest.approx((math.cos(angle), math.sin(angle)), abs=1e-12)


def test_a_charger_hurts_a_hero_who_stays_and_is_dazed_by_the_wall_behind_one_who_does_not():
    stays, dodges = (world("........ " * 5, at(1, 1), spawn(at(5, 1), monster=BULL)) for _ in range(2))
    assert until(stays, "hero_hurt")[0].damage == 18
    until(dodges, "attack_warned")
    events = hold(dodges, 30, "down") + wait(dodges, 90)
    assert "enemy_crashed" in types(events)
    assert ("hero_hurt" in types(events), dodges.enemies[0].state.name) == (False, "dazed")


@pytest.mark.parametrize(("monster", "shoots"), [(ARCHER, False), (IDOL, True)])
def test_a_blow_interrupts_an_attack_unless_the_behaviour_is_steady(monster, shoots):
    level = world(FIELD, at(5, 5), spawn(at(9, 5), monster=monster))
    until(level, "attack_warned")
    assert ("projectile_fired" in types(wound(level, 1) + wait(level, 40))) == shoots


def boss_fight():
    boss = spawn(at(9, 9), monster=KING, on=["phase_began gate open"])
    return world(FIELD, at(5, 5), boss, node("gate", "Gate", at(0), signal_only=True), heroes=TOUGH)


def test_a_boss_begins_each_phase_once_sends_its_signal_and_is_safe_behind_its_shield():
    level = boss_fight()
    boss = level.enemies[0]
    assert "phase_began" not in types(wound(level, 200))
    events = wound(level, 10)
    assert (of_type(events, "phase_began")[0].phase, boss.state.name) == (2, "ring")
    assert "gate_opened" in types(events)
    assert (types(wound(level, 100))[0], boss.health) == ("blow_blocked", 390)
    while boss.state.shielded:
        level.tick([])
    assert [event.phase for event in of_type(wound(level, 200) + wait(level, 300), "phase_began")] == [3]


def test_a_boss_that_dies_of_one_blow_still_sends_the_signal_of_its_phases():
    assert "gate_opened" in types(wound(boss_fight(), 600))


def test_a_large_monster_is_hit_from_farther_and_fits_no_narrow_gap():
    def is_hit(size):
        level = world(FIELD, at(5, 5), spawn(at(5, 7)), monsters=f"[calaca]\nspeed = 0\nsize = {size}")
        return "enemy_hit" in types(tap(level, "attack"))

    def gets_through(size):
        level = world("...#... ....... ...#...", at(1, 1), spawn(at(5, 1)), monsters=f"[calaca]\nsize = {size}")
        wait(level, 200)
        return level.enemies[0].x < 96

    assert (is_hit(1), is_hit(3), gets_through(1.5), gets_through(2)) == (False, True, True, False)


def test_a_drop_lies_until_it_is_picked_up_even_if_the_party_leaves():
    text, drops = scene("......", at(0), spawn(at(4))), '[calaca]\ndrops = [{ item = "llave_oro" }]'
    level = start(text, monsters=drops)
    assert of_type(wound(level, 30), "item_dropped")[0].item == "llave_oro"
    root = level.nodes["spawn"].root
    back = type(level)(root, level.project, 0, Arrival(memory=json.loads(json.dumps(level.persistent_state()))))
    assert types(hold(back, 70, "right")) == ["drop_collected"]
    assert (back.state()["specials"], back.enemy_manager.drops.lying) == ({"llave_oro": 1}, [])


def test_a_dropped_counter_meets_the_condition_on_which_another_monster_wakes():
    wakes = '{ name = "a", transitions = [{ to = "b", when = "coins >= 5" }] }, { name = "b", final = true }'
    level = world(
        "......",
        at(0),
        spawn(at(2)),
        spawn(at(5), "miser", behaviour="miser"),
        monsters='[calaca]\ndrops = [{ item = "variables/coins:5" }]',
        behaviours=f"[miser]\nstates = [{wakes}]",
        variables="[coins]",
    )
    wound(level, 30)
    wait(level, 30)
    assert level.enemies[0].state.name == "a"
    hold(level, 40, "right")
    assert (level.state()["variables"], level.enemies[0].state.name) == ({"coins": 5}, "b")


def test_drops_come_about_as_often_as_their_chance_says():
    level = world(FIELD, at(0), spawn(at(15, 15), count=400), monsters="[calaca]\ndrops = [{ chance = 25 }]")
    for enemy in level.enemies:
        enemy.health = 0
    level.enemy_manager.remove_dead(level)
    assert 75 < len(level.enemy_manager.drops.lying) < 125


MENAGERIE = scene(
    " ".join("".join(".#"[x % 5 == y % 4 == 2] for x in range(60)) for y in range(12)),
    at(5, 5),
    node("path", "Path", at(9, 1), points=[[200, 0], [200, 260]]),
    spawn(at(9, 1), "guard", monster=GUARD, path="path", count=2),
    spawn(at(38, 5), "far", monster="alacran_errante", count=3),
    *(spawn(at(3 + n, 8), id, monster=id, respawn=1) for n, id in enumerate(["calaca", ARCHER, BULL, IDOL, KING])),
)
WEAK = "".join(
    f'[{id}]\nhealth = 60\ndrops = [{{ item = "atole", chance = 80 }}]\n' for id in ("calaca", ARCHER, BULL, KING)
)


@pytest.mark.parametrize("seed", range(2))
def test_saving_and_loading_or_copying_in_the_middle_of_a_fight_changes_nothing(seed):
    def begin():
        return start(MENAGERIE, seed, heroes=TOUGH, monsters=WEAK)

    rng, level, seen = random.Random(seed), begin(), set()
    copied = level.copy()
    for tick in range(1500):
        if tick % 53 == 0:
            assert copied.hash() == level.hash()
            loaded, copied = begin(), copied.copy()
            loaded.load_state(json.loads(json.dumps(level.full_state(), sort_keys=True)))
        inputs = [rng.choice([Press, Release])(rng.choice(["up", "down", "left", "right", "attack"]))]
        events = level.tick(inputs)
        assert loaded.tick(inputs) == events == copied.tick(inputs)
        if tick % 53 in (0, 52):
            assert loaded.hash() == level.hash()
        seen.update(types(events))
    assert {"projectile_fired", "ground_slammed", "item_dropped", "phase_began"} <= seen


def test_a_recorded_fight_replays_without_its_project(tmp_path):
    project = with_file_tracking(project_of(MENAGERIE, heroes=TOUGH, monsters=WEAK, projectiles="[arrow]\nspeed = 3"))
    recorder = Recorder(project, ReplayData(SCENE, 1))
    play(recorder, "0 press attack", 400)
    (file := tmp_path / "fight.replay.toml").write_bytes(recorder.to_bytes())
    result = Replay(file).run()
    assert (result.problems, result.final_run.hash()) == ([], recorder.run.hash())
    assert "projectile_fired" in [event["type"] for event in result.events]


def test_a_saved_game_plays_on_after_its_behaviours_paths_and_drops_were_edited():
    level = start(MENAGERIE, heroes=TOUGH, monsters=WEAK)
    until(level, "projectile_fired")
    simpler = "".join(f'[{id}]\nstates = [{{ name = "x", move = "flee" }}]\n' for id in ("archer", "boss", "chase"))
    edited = start(MENAGERIE.replace("[[200, 0], [200, 260]]", "[]"), heroes=TOUGH, behaviours=simpler)
    edited.load_state(level.full_state())
    wait(edited, 120)
    assert {enemy.state.name for enemy in edited.enemies if enemy.spawn in ("calaca", ARCHER, KING)} == {"x"}


def test_the_built_in_rows_have_no_problems():
    project = project_of(scene("..", at(0)))
    rows = [(table, row) for table in (BEHAVIOURS, MONSTERS) for row in project.table(table).values()]
    assert [problem for table, row in rows for problem in row.diagnostics(project, table.path)] == []


@pytest.mark.parametrize(
    ("second", "severity", "words"),
    [
        ('name = "b"', "warning", "`mine`, state `b`: It has no way out."),
        ('name = "b", transitions = [{ to = "b" }]', "warning", "It has no way out."),
        ('name = "b", final = true, transitions = [{ on = "crashed", to = "a" }]', "warning", "never happens in it"),
        ('name = "b", transitions = [{ to = "aa" }]', "error", "`to` names `aa`, which is not a state."),
        ('name = "b", final = true, attack = "shoot", warning = 0.1', "warning", "too short to react to"),
        ('name = "b", final = true, attack = "shoot", projectile = "arow"', "error", "Did you mean `arrow`?"),
        ('name = "b", final = true, mvoe = "flee"', "warning", "Did you mean `move`?"),
        ('name = "b", transitions = [{ to = "a", when = "alarm >" }]', "error", "`when` has a mistake"),
        ('name = "b", move = "fly"', "error", "`move` must be one of"),
        ('name = "b", transitions = [7]', "error", "`transitions` must be a list of tables"),
    ],
)
def test_a_mistake_in_a_state_is_named_with_its_line(second, severity, words):
    first = '{ name = "a", transitions = [{ to = "b" }] }'
    project = project_of(scene("..", at(0)), behaviours=f"[mine]\nstates = [\n  {first},\n  {{ {second} }},\n]")
    (problem,) = [each for each in project_problems(project) if each.file.endswith("behaviours.toml")]
    assert (problem.line, problem.severity) == (5, severity)
    assert words in problem.message


@pytest.mark.parametrize(
    ("tables", "words"),
    [
        ({"behaviours": "[chase]\nstates = []"}, "`chase` has no states."),
        ({"behaviours": '[x]\nstates = [{ name = "a", final = true }, { name = "b", final = true }]'}, "Nothing leads"),
        ({"behaviours": '[x]\nstates = [{ name = "a", final = true }, { name = "a", final = true }]'}, "An earlier"),
        ({"monsters": '[calaca]\nbehaviour = "archr"'}, "Did you mean `archer`?"),
        ({"monsters": '[calaca]\ndrops = [{ item = "atol" }]'}, "Did you mean `atole`?"),
        ({"monsters": "[calaca]\nsize = 0"}, "`size` must be a number from 0.25 to 6"),
    ],
)
def test_a_mistake_in_a_table_is_named(tables, words):
    problems = project_problems(project_of(scene("..", at(0)), **tables))
    found = [each for each in problems if Path(each.file).parent.name == "data"]
    assert [(each.line, words in each.message) for each in found] == [(3, True)]


@pytest.mark.parametrize(
    ("points", "properties", "words"),
    [
        ([], {}, "has only its start"),
        ([[96, 0]], {}, "Point 1 of path is in a wall"),
        ([[32, 0]], {"path": "path"}, "its enemies never patrol"),
        ([[32, 0]], {"path": "start"}, "start"),
        ([[32, 0]], {"path": "nowhere"}, "nowhere"),
        ([[32, 0]], {"on": ["phase_began spawn start"]}, "has no phases"),
        ([[32, 0]], {"on": ["cleared spawn start"], "behaviour": "wall"}, "always shielded"),
    ],
)
def test_a_path_or_a_signal_that_cannot_work_is_a_problem(points, properties, words):
    text = scene("....#", at(0), node("path", "Path", at(1), points=points), spawn(at(2), **properties))
    (problem,) = problems(text, behaviours='[wall]\nstates = [{ name = "a", shielded = true }]')
    assert words in problem.message
