import pytest

from ofrenda.kinds.world.items import effects
from ofrenda.kinds.world.items.effects import SpecialEffect, special_effect
from ofrenda.kinds.world.view.item_card import details_of, effect_of
from tests.support import start
from tests.world.support import at, chest, hold, node, scene, spawn, tap, types, world

TO_SPECIALS = ("inventory", "down", "down", "down")


def slots(level):
    return [hero["slots"] for hero in level.state()["heroes"]]


def carried(level):
    return [hero.carried for hero in level.party.heroes]


def test_an_effect_is_value_times_count_and_checking_again_never_adds_it_twice():
    level = world(".", at(0), items=["exp_ranuras_1"] * 2)
    tap(level, *["inventory"] * 6)
    assert slots(level) == [10, 10, 10]
    assert carried(level) == [[], [], []]


def test_loading_a_game_brings_the_effect_back_once():
    saved = world(".", at(0), items=["exp_ranuras_1"] * 2).full_state()
    for level in (world(".", at(0)), world(".", at(0), items=["exp_ranuras_1"])):
        level.load_state(saved)
        assert slots(level) == [10, 10, 10]


def test_a_hero_who_joins_later_has_the_effect_too():
    talk = node("ana", "Character", at(1)) + node("hi", "Line", parent="ana", text="Hi", joins="ana")
    level = world("..", at(0), talk, items=["exp_ranuras_1"], heroes="[ana]\nstarts = false\nslots = 1")
    assert "hero_joined" in types(tap(level, "interact", "interact"))
    assert "hero_joined" not in types(tap(level, "interact", "interact"))
    assert slots(level) == [8, 8, 8, 3]


def test_the_cursor_moves_over_specials_enter_does_nothing_and_d_shows_details():
    level = world(".", at(0), items=["llave_oro", "exp_ranuras_1", "exp_ranuras_1"])
    tap(level, *TO_SPECIALS, "right")
    item, before = level.inventory.item(level.party), level.hash()
    assert effect_of(item, level.party) == "+4 slots for every hero"
    assert tap(level, "interact", "give") == []
    assert level.hash() == before
    tap(level, "details")
    assert level.inventory.details
    assert "2 each × 2 = 4" in details_of(item, level.party)
    tap(level, "back", "back")
    assert level.inventory is None


def test_an_ordinary_item_is_used_up_unless_it_would_do_no_good():
    level = world(".", at(0), items=["pan_de_muerto"])
    assert types(tap(level, "inventory", "interact", "interact")) == ["inventory_refused"]
    level.player.hero.health = 10
    assert types(tap(level, "interact", "interact")) == ["item_used"]
    assert (level.state()["health"], carried(level)) == (50, [[], [], []])


def test_an_item_is_handed_over_only_to_a_hero_with_room():
    level = world(".", at(0), items=["atole"], heroes="[mateo]\nslots = 0")
    assert tap(level, "inventory", "interact", "down", "interact")[0].reason == "no_room"
    tap(level, "give", "down", "interact")
    assert carried(level) == [[], [], ["atole"]]


def test_experience_buys_stats_at_a_rising_price():
    level = world(".", at(0))
    level.party.experience = 130
    events = tap(level, "upgrades", "right", "right", *["interact"] * 3)
    assert types(events) == ["upgraded", "upgraded", "inventory_refused"]
    assert (level.party.experience, level.player.weapon_damage) == (10, 26)
    assert level.party.hero("mateo").stats.attack == 12


def test_the_world_stands_still_while_the_inventory_is_open():
    level = world("...", at(0), spawn(at(2)))
    tap(level, "inventory")
    assert hold(level, 200, "right", "attack") == []
    assert (level.player.x, level.enemies[0].x) == (16, 80)


def test_a_pickup_that_fits_nobody_stays_on_the_ground():
    level = world(
        "....",
        at(0),
        node("a", "Pickup", at(1), item="atole"),
        node("k", "Pickup", at(2), item="exp_ranuras_1"),
        items=["atole"] * 18,
    )
    assert types(hold(level, 40, "right")) == ["no_room", "item_found"]
    assert [event.item for event in hold(level, 40, "left") + hold(level, 40, "right")] == ["atole"]


def test_an_expander_in_a_chest_makes_room_for_the_rest_of_it():
    level = world("..", at(0), chest(at(1), contents=["atole"] * 24 + ["exp_ranuras_1"]))
    tap(level, "interact")
    assert carried(level) == [["atole"] * 8] * 3


@pytest.fixture
def vigour():
    @special_effect("vigour")
    class Vigour(SpecialEffect):
        label = "More health"

        def apply(self, stats, total):
            return stats._replace(health=stats.health + total)

    yield
    del effects.SPECIAL_EFFECTS["vigour"]


def test_a_new_kind_of_effect_is_registered_without_touching_the_others(vigour):

    text = scene(".", at(0), items=["milagro"] * 3 + ["exp_ranuras_1"])
    level = start(text, items="[milagro]\neffect = 'vigour'\nvalue = 5")
    assert [(hero.stats.health, hero.stats.slots) for hero in level.party.heroes] == [(115, 8), (135, 8), (95, 8)]
