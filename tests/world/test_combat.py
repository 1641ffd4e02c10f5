import random

import pytest

from ofrenda.audio.library import SOUNDS
from ofrenda.kinds.world.arms import SPELLS, WEAPONS
from ofrenda.kinds.world.cues import cues_for
from ofrenda.kinds.world.rules.enemy import Enemy
from ofrenda.kinds.world.tables import MONSTERS
from ofrenda.rules.actions import Press, Release
from tests.support import of_type, project_of
from tests.world.support import FIELD, at, hold, node, spawn, tap, types, wait, world

DUMMY = "[calaca]\nhealth = 1000\nnotice_radius = 0"


def test_q_goes_round_five_weapons_and_each_adds_its_damage_to_the_heros():
    damages = {}
    for turns in range(6):
        level = world(". . . . .", at(0, 0), spawn(at(0, 1)), monsters=DUMMY)
        for _ in range(turns):
            hold(level, 15, "next_weapon")
        damages[level.state()["weapon"]] = of_type(tap(level, "attack"), "enemy_hit")[0].damage
    assert damages == {"machete": 20, "lanza": 24, "macuahuitl": 40, "obsidiana": 16, "reata": 12}


@pytest.mark.parametrize("button", ["next_weapon", "next_spell", "next_hero"])
def test_switching_has_a_cooldown(button):
    level = world(".", at(0))
    assert [tick for tick in range(30) if tap(level, button)] == [0, 12, 24]


def test_blows_come_once_a_cooldown():
    assert len(of_type(hold(world(".", at(0)), 64, "attack"), "hero_attacked")) == 4


def test_a_flame_costs_energy_and_burns_a_line_up_to_the_first_wall():
    foes = (spawn(at(0, row), f"s{row}") for row in (1, 2, 4))
    level = world(".. .. .. #. ..", at(0, 0), *foes, spawn(at(1, 2), "aside"), monsters=DUMMY)
    events = tap(level, "magic")
    assert [(hit.damage, hit.at[1]) for hit in of_type(events, "enemy_hit")] == [(30, 48), (30, 80)]
    assert of_type(events, "spell_cast")[0].to[1] < 96
    assert level.state()["energy"] == 40


def test_heal_restores_the_heros_magic_plus_its_own_strength_and_no_more_than_was_lost():
    level = world(".", at(0))
    level.player.hero.health = 70
    hold(level, 15, "next_spell")
    assert [event.amount for event in of_type(hold(level, 40, "magic"), "hero_healed")] == [24, 6]


def test_a_spell_without_enough_energy_does_nothing():
    level = world(". .", at(0), spawn(at(0, 1)), monsters=DUMMY, heroes="[xochitl]\nenergy = 19")
    assert types(hold(level, 10, "magic")) == ["no_energy"]
    assert (level.state()["energy"], level.enemies[0].health, level.player.status) == (19, 1000, "idle")


def test_energy_is_each_heros_own_and_returns_faster_with_more_magic():
    level = world(".", at(0))
    for hero in level.party.heroes:
        hero.energy = 0
    wait(level, 60)
    assert [hero.energy for hero in level.party.heroes] == pytest.approx([2, 1, 4])
    tap(level, "next_hero")
    assert (level.state()["hero"], level.state()["health"]) == ("mateo", 120)


def test_a_hit_throws_an_enemy_back_and_it_flickers_unhurt_for_a_moment():
    level = world(". . . . .", at(0, 0), spawn(at(0, 1)), monsters=DUMMY, weapons="[machete]\nreach = 4")
    assert len(of_type(hold(level, 4, "attack"), "enemy_hit")) == 1
    assert level.enemies[0].wave_value() < 0.5
    assert of_type(wait(level, 20), "enemy_hit") == []
    assert (level.enemies[0].y, level.enemies[0].wave_value()) == (80, 1)


@pytest.mark.parametrize(
    ("walls", "fence"),
    [
        (".#. .#. .#. ...", ""),
        (".#... .#.#. ...#.", ""),
        ("... ... ... ...", node("fence", "Decoration", [48, 48], solid=True, size=[4, 96])),
    ],
)
def test_an_enemy_finds_its_way_round_walls(walls, fence):
    level = world(walls, at(0, 0), spawn(at(2, 0)), fence)
    assert "hero_hurt" in types(wait(level, 300))


def test_an_enemy_takes_a_way_as_soon_as_a_gate_opens_it():
    level = world(".#. .#. ...", at(0, 2), spawn(at(2, 0)), node("gate", "Gate", at(1, 2)))
    assert "hero_hurt" not in types(wait(level, 200))
    tap(level, "interact")
    assert "hero_hurt" in types(wait(level, 200))


def test_a_far_enemy_does_not_measure_its_distance_until_the_hero_could_be_near(monkeypatch):
    level, thoughts, think = world(FIELD, at(0), spawn(at(15))), [], Enemy.think
    monkeypatch.setattr(Enemy, "think", lambda *arguments: thoughts.append(1) or think(*arguments))
    wait(level, 100)
    hold(level, 120, "right")
    assert (len(thoughts), level.enemies[0].status) == (1, "idle")
    hold(level, 10, "right")
    assert level.enemies[0].status == "move"


def test_sleeping_changes_nothing():
    rng = random.Random(1)
    level = world(FIELD, at(10, 10), spawn(at(10, 3), count=30, size=[600, 200]), heroes="[xochitl]\nhealth = 9999")
    sleepless = level.copy()
    for _ in range(900):
        inputs = [rng.choice([Press, Release])(rng.choice(["left", "right", "up", "up", "attack", "magic"]))]
        for enemy in sleepless.enemies:
            enemy.wakes_at = 0
        assert level.tick(inputs) == sleepless.tick(inputs)
    assert level.hash() == sleepless.hash()
    assert level.party.experience


def test_a_new_monster_needs_only_a_row():
    row = "[nahual]\nhealth = 5\nexperience = 7\nlook = 'monsters/alebrije'"
    level = world(". .", at(0), spawn(at(0, 1), monster="nahual"), monsters=row)
    assert [(e.monster, e.experience) for e in of_type(tap(level, "attack"), "enemy_died")] == [("nahual", 7)]


def test_a_new_weapon_and_a_new_spell_need_only_a_row():
    rows = {"weapons": "[hacha]\ndamage = 31", "spells": "[rayo]\nstrength = 41", "monsters": DUMMY}
    for button, damage in (("attack", 10 + 31), ("magic", 4 + 41)):
        level = world(". . .", at(0), spawn(at(0, 1)), **rows)
        level.party.weapon, level.party.spell = "hacha", "rayo"
        assert [hit.damage for hit in of_type(tap(level, button), "enemy_hit")] == [damage]


def test_attack_hit_and_death_each_have_a_sound_at_its_own_volume():
    row = "[calaca]\nattack_volume = 0.1\nhit_volume = 0.2\ndeath_volume = 0.3"
    level = world(". . .", at(0), spawn(at(0, 0.5)), monsters=row)
    cues = cues_for(wait(level, 30) + hold(level, 200, "attack"), project_of("", monsters=row))
    assert cues == {
        "monster/rattle": 0.1,
        "monster/hit": 0.2,
        "monster/crumble": 0.3,
        "weapon/slash": 0.7,
        "hero/hurt": 1,
    }
    assert all(abs(SOUNDS[name]()).max() > 0.05 for name in cues)


def test_every_built_in_row_is_sound():
    project = project_of("")
    rows = [row for table in (MONSTERS, WEAPONS, SPELLS) for row in project.table(table).values()]
    assert [diagnostic for row in rows for diagnostic in row.diagnostics(project, "")] == []
