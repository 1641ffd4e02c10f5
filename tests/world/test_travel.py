"""Exits, altars, retries and saved games."""

import json
import random

import pytest

from ofrenda.game.run import Leave, Retry, Run
from ofrenda.kinds.board.rules.inputs import Swap
from ofrenda.rules.actions import Press, Release
from tests.support import ONE_SWAP, SCENE, board_text, of_type, start
from tests.world.support import at, chest, game, hold, node, scene, spawn, tap, types, wait
from tests.world.test_signals import TALK

BOARD = board_text(ONE_SWAP, node("goal", "ScoreGoal", score=10))


def two_worlds(*in_crypt):
    town = scene(
        ".....",
        at(1),
        chest(at(0), contents=["exp_ranuras_1", "atole"]),
        node("down", "Exit", at(3), to="crypt.scene.toml", arrival="up"),
    )
    crypt = scene("......", at(5), node("up", "Exit", at(1), to=SCENE, arrival="down"), *in_crypt, items=["llave_oro"])
    return Run(game(town, crypt=crypt), SCENE, 0)


def test_the_party_and_opened_chests_last_from_world_to_world():
    run = two_worlds()
    tap(run, "interact", "next_weapon")
    hold(run, 40, "right")
    assert (run.scene, run.state()["position"], run.state()["weapon"]) == ("crypt.scene.toml", at(1), "lanza")
    assert (run.state()["specials"], run.level.party.leader.carried) == ({"exp_ranuras_1": 1}, ["atole"])
    hold(run, 15, "right")
    hold(run, 15, "left")
    assert (run.scene, run.state()["position"]) == (SCENE, at(3))
    hold(run, 60, "left")
    assert tap(run, "interact") == []


def test_an_exit_may_need_an_item_and_one_with_no_scene_wins():
    level = start(scene("....", at(0), node("a", "Exit", at(1), requires="pase_mictlan"), node("b", "Exit", at(3))))
    assert types(hold(level, 60, "right")) == ["exit_locked", "won"]
    assert level.outcome == "won"


def test_a_retry_begins_the_world_again_with_the_party_that_came_in_rested():
    run = two_worlds(spawn(at(4), monster="alebrije"))
    tap(run, "interact")
    run.level.player.hero.health = 30
    hold(run, 40, "right")
    assert (types(wait(run, 400))[-1], run.outcome) == ("lost", "lost")
    run.tick([Retry()])
    state = run.state()
    assert (run.outcome, state["health"], state["position"], state["specials"]) == (
        "playing",
        100,
        at(1),
        {"exp_ranuras_1": 1},
    )


def fall_and_retry(run):
    run.level.player.hero.health = 0
    run.tick([Retry()])


def at_an_altar(*more, on=()):
    altar = node("altar", "Altar", at(3), to="board.scene.toml", reward=["llave_plata"], on=on)
    run = Run(game(scene(".... ....", at(0), altar, *more), board=BOARD), SCENE, 0)
    hold(run, 40, "right")
    tap(run, "interact")
    run.tick([Swap((2, 3), (2, 4))])
    run.tick([Leave()])
    return run


def test_every_retry_after_an_altar_is_won_begins_beside_it_with_its_reward():
    run = at_an_altar()
    beside = run.state()["position"]
    for _ in range(2):
        hold(run, 30, "left")
        fall_and_retry(run)
        assert [run.state()[key] for key in ("position", "specials", "health")] == [beside, {"llave_plata": 1}, 100]


def test_a_party_that_has_not_fallen_starts_the_world_over():
    run = at_an_altar()
    fall_and_retry(run)
    run.tick([Retry()])
    assert (run.state()["position"], run.state()["specials"]) == (at(0), {})


def test_an_altars_prompt_says_that_it_is_won():
    run = at_an_altar()
    assert run.level.nodes["altar"].prompt_caption(run.level.progress, run.project) == "Already won"


def test_the_talk_that_follows_an_altar_is_kept_with_it():
    lines = (
        node("hi", "Line", parent="abuela", text="Toma."),
        node("gift", "Line", parent="abuela", gives=["llave_oro"]),
    )
    run = at_an_altar(node("abuela", "Character", at(0, 1)), *lines, on=["won abuela talk"])
    tap(run, "interact", "interact")
    fall_and_retry(run)
    assert run.state()["specials"] == {"llave_plata": 1, "llave_oro": 1}


@pytest.mark.parametrize(("on", "kept"), [([], {"llave_oro": 1}), (["opened gate close"], {})])
def test_a_retry_keeps_an_opened_chest_unless_it_shut_a_gate(on, kept):
    gate = node("gate", "Gate", at(3), starts_open=True)
    run = Run(game(scene("....", at(1), chest(at(0), contents=["llave_oro"], on=on), gate)), SCENE, 0)
    tap(run, "interact")
    fall_and_retry(run)
    assert run.state()["specials"] == kept
    assert bool(tap(run, "interact")) != bool(kept)


def test_a_saved_game_keeps_the_checkpoint():
    text = scene("......", at(1), chest(at(0), contents=["llave_oro"]))
    level, loaded = start(text), start(text)
    tap(level, "interact")
    hold(level, 30, "right")
    loaded.load_state(json.loads(json.dumps(level.full_state())))
    loaded.player.hero.health = level.player.hero.health = 0
    assert loaded.retry_arrival() == level.retry_arrival()
    assert loaded.retry_arrival().memory["position"] == at(1)


def test_an_exit_that_wins_has_the_last_words():
    level = start(scene("...", at(0), node("end", "Exit", at(2), message="Y amaneció.")))
    hold(level, 60, "right")
    assert (level.outcome, level.win_message) == ("won", "Y amaneció.")


def test_an_altar_rewards_the_first_win_only():
    altar = node(
        "altar", "Altar", at(1), to="board.scene.toml", reward=["llave_plata"], experience=5, on=["won gate open"]
    )
    run = Run(game(scene("...", at(0), altar, node("gate", "Gate", at(2))), board=BOARD), SCENE, 0)
    outcomes = []
    for swaps in ([], [Swap((2, 3), (2, 4))], [Swap((2, 3), (2, 4))]):
        tap(run, "interact")
        run.tick(swaps)
        outcomes.append(types(run.tick([Leave()]))[1:])
    assert outcomes == [[], ["altar_won", "item_found", "gate_opened"], []]
    assert (run.state()["specials"], run.state()["experience"]) == ({"llave_plata": 1}, 5)


BUSY = scene(
    "...... ..#... ......",
    at(0),
    *TALK,
    spawn(at(4, 1), count=3, waves=2, respawn=1, on=["cleared gate open"]),
    spawn(at(1, 2), "late", trigger="enter", monster="murcielago"),
    node("gate", "Gate", at(3, 2), on=["opened box appear"]),
    chest(at(0, 2), "box", present=False, contents=["atole"] * 30),
    node("bread", "Pickup", at(0, 1)),
    node("step", "Trigger", at(1, 1), once=False, on=["left gate close"]),
    items=["pase_mictlan", "atole", "calaverita"],
)
TOUGH = "[xochitl]\nhealth = 9999\n[mateo]\nhealth = 9999\n[itzel]\nhealth = 9999"


# In a fixed order, so that each seed plays the same game however the buttons are registered.
BUTTONS = (
    *("up", "down", "left", "right", "attack", "magic", "next_weapon", "next_spell", "interact", "inventory"),
    *("next_hero", "upgrades", "details", "give", "back"),
    *("back", "interact") * 3,
)


@pytest.mark.parametrize("seed", range(3))
def test_saving_and_loading_or_copying_at_any_tick_changes_nothing(seed):
    rng, level = random.Random(seed), start(BUSY, seed, heroes=TOUGH)
    loaded, copied, seen = start(BUSY, seed, heroes=TOUGH), level.copy(), set()
    for tick in range(2500):
        if tick % 41 == 0:
            loaded, copied = start(BUSY, seed, heroes=TOUGH), copied.copy()
            loaded.load_state(json.loads(json.dumps(level.full_state(), sort_keys=True)))
            assert (loaded.hash(), loaded.state()) == (level.hash(), level.state()) == (copied.hash(), copied.state())
        inputs = [rng.choice([Press, Release])(rng.choice(BUTTONS))]
        events = level.tick(inputs)
        assert loaded.tick(inputs) == events == copied.tick(inputs)
        seen.update(types(events))
    assert {"enemy_died", "hero_hurt", "line_said", "hero_changed", "spell_cast"} <= seen


def test_a_damaged_save_is_refused_or_plays_on():
    level = start(BUSY)
    hold(level, 60, "down", "attack")
    tap(level, "inventory", "interact")

    def damaged(value):
        yield from (None, "?", -1, 10**30, float("nan"), [[]], {"?": 7}, 900)
        for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
            for wrong in damaged(value[key]):
                clone = value.copy()
                clone[key] = wrong
                yield clone

    refused = 0
    for saved in damaged(level.full_state()):
        other = level.copy()
        try:
            other.load_state(saved)
        except ValueError:
            refused += 1
        else:
            tap(other, "interact", "right", "inventory", "attack")
    assert refused > 100


def test_a_save_outlives_edits_to_its_world():
    level = start(scene("....", at(0), chest(at(3), contents=["llave_oro"]), spawn(at(0), "old", trigger="enter")))
    hold(level, 40, "right")
    assert of_type(tap(level, "interact"), "chest_opened")
    edited = start(scene("..#.", at(0), chest(at(3)), spawn(at(3), "new", monster="anima")))
    edited.load_state(level.full_state())
    assert (edited.player.position, edited.state()["specials"]) == ((16, 16), {"llave_oro": 1})
    assert [enemy.monster.id for enemy in edited.enemies] == ["anima"]
