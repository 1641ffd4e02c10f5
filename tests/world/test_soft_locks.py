"""The search of every state, and the warnings that come with it."""

import json
from collections import Counter

import pytest
from click.testing import CliRunner

from ofrenda.kinds.world.nodes.base import RequiredObject
from ofrenda.scene.node import NODE_TYPES
from ofrenda_editor.cli import main
from ofrenda_editor.cli.steps import step_lines
from ofrenda_editor.kinds.world.proof.findings import examine
from ofrenda_editor.kinds.world.proof.prover import Prover
from ofrenda_editor.kinds.world.proof.search import states
from ofrenda_editor.kinds.world.proof.search.agenda import Agenda, WorldTree
from ofrenda_editor.kinds.world.proof.search.game import Place
from tests.support import ONE_SWAP, SCENE, board_text, start
from tests.world import brute_force
from tests.world.dungeons import dungeons
from tests.world.support import at, chest, game, hold, node, placed, scene, sets, spawn

TABLES = {"variables": "[keys]\n[coins]\nshown = true"}
HALL = ".#.#.#.#.#.#. ............."
"""A corridor, with a niche above each even column."""
KEY, GOLD = {"contents": ["variables/keys"]}, {"contents": ["llave_oro"]}
END = node("end", "Exit", at(12, 1))


def hall(*nodes):
    return scene(HALL, at(4, 1), *nodes)


def door(id, column):
    return node(id, "Gate", at(column, 1), when="keys > 0", links=[sets("opened", "keys", "keys - 1")])


def findings_of(project):
    prover = Prover(project)
    prover.prove()
    return examine(prover.games)


def examined(first, tables=TABLES, **others):
    return findings_of(game(first, tables=tables, **others))


def problems(findings):
    return [problem for found in findings.problems.values() for problem in found]


def codes(findings):
    return {problem.node: problem.code for problem in problems(findings)}


def routes(findings):
    return {p.node: [step.words for step in p.steps] for p in problems(findings) if p.code == "soft-lock"}


def standings(findings):
    return {card.node or card.scene: card.standing for card in findings.unlocks.cards if card.standing}


WRONG_DOOR = hall(chest(at(4), **KEY), door("side", 1), door("main", 9), END)


def test_the_only_key_spent_on_the_wrong_door_is_a_soft_lock_and_a_spare_key_mends_it():
    found = examined(WRONG_DOOR)
    assert routes(found) == {"side": ["Open chest", "Open side"]}
    assert not found.is_good
    assert examined(WRONG_DOOR + chest(at(0), "spare", **KEY)).is_good


def test_the_steps_are_the_fewest():
    levers = [
        node(f"l{n}", "Lever", at(n), once=True, links=[sets("switched_on", "coins", "coins + 1")]) for n in (2, 4)
    ]
    long_way = node("rule", "Rule", at(0), when="coins == 2", on=["met gate close"])
    short_way = chest(at(6), on=["opened gate close"])
    gate = node("gate", "Gate", at(9, 1), signal_only=True, starts_open=True)
    assert routes(examined(hall(*levers, long_way, short_way, gate, END))) == {
        "l2": ["Pull l4", "Pull l2"],
        "l4": ["Pull l2", "Pull l4"],
        "chest": ["Open chest"],
    }


@pytest.mark.parametrize(("column", "row", "is_lost"), [(2, 1, True), (6, 0, True), (6, 1, False)])
def test_a_key_can_be_left_behind_a_one_way_exit_unless_it_lies_in_the_way(column, row, is_lost):
    top = hall(
        node("key", "Pickup", at(column, row), item="llave_oro"), node("drop", "Exit", at(9, 1), to="pit.scene.toml")
    )
    found = examined(top, pit=hall(node("gate", "Gate", at(9, 1), requires="llave_oro"), END))
    assert routes(found) == ({"drop": ["Go through drop"]} if is_lost else {})


def test_a_gate_that_shuts_just_behind_the_hero_keeps_them_from_what_they_left():
    nodes = (
        chest(at(2), **GOLD),
        node("trap", "Gate", at(5, 1), starts_open=True, signal_only=True),
        node("step", "Trigger", at(6, 1), on=["entered trap close"]),
        node("gate", "Gate", at(9, 1), requires="llave_oro"),
    )
    assert routes(examined(hall(*nodes, END))) == {"step": ["Step on step"]}


def test_triggers_side_by_side_cannot_be_passed_along_their_seam():
    triggers = (node(f"t{row}", "Trigger", at(2, row), links=[sets("entered", "keys", "1")]) for row in (0, 1))
    top = scene("..... .....", at(0), *triggers, node("drop", "Exit", at(4), to="pit.scene.toml"))
    assert examined(top, pit=hall(door("main", 9), END)).is_good


SHOP = (
    node("ana", "Character", at(6)),
    node("hi", "Line", parent="ana", text="Hi"),
    node("key", "Reply", parent="hi", text="Key", takes=["variables/coins:3"], gives=["variables/keys"]),
    node("bread", "Reply", parent="hi", text="Bread", takes=["variables/coins:2"], gives=["atole"]),
    node("no", "Reply", parent="hi", text="No"),
    chest(at(4), contents=["variables/coins:4"]),
    door("main", 9),
    END,
)


@pytest.mark.parametrize(("respawn", "expected"), [(0, {"bread"}), (5, set())])
def test_coins_spent_on_the_wrong_ware_lose_the_game_unless_enemies_bring_more(respawn, expected):
    tables = {
        "variables": "[keys]\nhigh = 2\n[coins]\nhigh = 9",
        "monsters": '[calaca]\ndrops = [{ item = "variables/coins" }]',
    }
    found = examined(hall(*SHOP, spawn(at(0), respawn=respawn)), tables)
    assert set(routes(found)) == expected
    assert "Every fight can be won, and every drop falls where its spawn stands." in found.assumptions


def test_an_item_that_a_quest_needs_can_be_sold_to_someone_else():
    def buyer(id, column, **more):
        return node(id, "Character", at(column)) + node(
            f"{id}_says", "Line", parent=id, text="Mine", takes=["atole"], **more
        )

    gate = node("gate", "Gate", at(9, 1), signal_only=True)
    found = examined(
        hall(chest(at(4), contents=["atole"]), buyer("thief", 2), buyer("guard", 6, on=["said gate open"]), gate, END)
    )
    assert routes(found) == {"thief": ["Open chest", "Talk to thief"]}
    assert "does not use it up" in found.assumptions[-1]


def test_a_timed_gate_can_shut_the_hero_in_a_side_room():
    nodes = (
        node("plate", "Plate", at(4), on=["pressed gate open", "pressed timer start"]),
        node("timer", "Timer", at(6), on=["ended gate close"]),
        node("gate", "Gate", at(1, 1), signal_only=True),
    )
    steps = ["Step on plate", "Step off plate", "Go through gate", "Wait for timer"]
    assert routes(examined(hall(*nodes, END))) == {"timer": steps}


@pytest.mark.parametrize(("chance", "respawn", "is_lost"), [(50, 0, True), (50, 5, False), (100, 0, False)])
def test_a_key_that_is_dropped_by_chance_may_never_come_unless_the_enemies_come_back(chance, respawn, is_lost):
    tables = TABLES | {"monsters": f'[calaca]\ndrops = [{{ item = "variables/keys", chance = {chance} }}]'}
    found = examined(hall(spawn(at(0), respawn=respawn), door("main", 9), END), tables)
    assert routes(found) == ({"spawn": ["Defeat spawn", "Have no luck with what spawn drops"]} if is_lost else {})


@pytest.mark.parametrize("spends", [[], [sets("opened", "keys", "0")]])
@pytest.mark.parametrize(("price", "expected"), [(1, {}), (2, {"rich": "never-reached"})])
def test_a_chest_that_asks_for_more_than_there_is_gets_a_warning_though_the_ending_is_safe(price, spends, expected):
    rich = chest(at(6), "rich", when=f"keys >= {price}", contents=["atole"], links=spends)
    found = examined(hall(chest(at(4), **KEY), rich, door("side", 1) if spends else "", END))
    assert (codes(found), found.is_good) == (expected, True)


@pytest.mark.parametrize(
    ("goal", "expected"), [(node("goal", "ScoreGoal", score=10), {"altar": "never-reached"}), ("", {})]
)
def test_an_altar_that_is_never_won_is_put_down_to_its_condition_only_if_its_board_can_be_won(goal, expected):
    altar = node("altar", "Altar", at(6), to="board.scene.toml", when="keys > 1")
    assert codes(examined(hall(chest(at(4), **KEY), altar, END), board=board_text(ONE_SWAP, goal))) == expected


def test_an_ending_that_stays_locked_is_named():
    end = node("end", "Exit", at(12, 1), when="keys > 0")
    assert codes(examined(hall(chest(at(4), **KEY), door("main", 9), end))) == {"end": "unwinnable"}


def test_check_lists_steps_that_are_done_over_and_over_once():
    (problem,) = problems(examined(hall(*SHOP).replace("coins:4", "coins:12")))
    assert list(step_lines(problem.steps)) == [
        "1. level: Open chest",
        "2. level: Talk to ana",
        "3. level: Answer: bread",
        "4-11. Go back to step 2, 4 more times",
    ]


@pytest.mark.parametrize(("column", "is_passed"), [(8, True), (7, False)])
def test_a_gate_that_shuts_as_its_plate_is_left_is_passed_only_from_a_plate_right_beside_it(column, is_passed):
    plate = node("plate", "Plate", at(column, 1), on=["pressed gate open", "released gate close"])
    text = hall(plate, node("gate", "Gate", at(9, 1), signal_only=True), END)
    hold(level := start(text), 200, "right")
    assert (level.outcome == "won") == is_passed == ("unwinnable" not in codes(examined(text)).values())


@pytest.mark.parametrize(("blocks", "expected"), [(1, {"gate": "unwinnable"}), (2, {})])
def test_each_plate_takes_a_block_of_its_own(blocks, expected):
    counting = [sets("pressed", "coins", "coins + 1"), sets("released", "coins", "coins - 1")]
    plates = [node(f"p{n}", "Plate", at(n), blocks_only=True, links=counting) for n in (0, 2)]
    stones = [node(f"b{n}", "Block", at(n)) for n in (4, 6)[:blocks]]
    found = examined(hall(*plates, *stones, node("gate", "Gate", at(9, 1), when="coins == 2"), END))
    assert codes(found) == expected
    assert "never jams" in found.assumptions[0]


def test_too_few_keys_are_found_on_the_way_and_off_it():
    assert codes(examined(hall(chest(at(4), **KEY), door("a", 7), door("b", 9), END))) == {"b": "unwinnable"}
    vault = chest(at(0), "vault", contents=["atole"])
    found = examined(hall(chest(at(4), **KEY), door("a", 3), door("b", 1), vault, END))
    assert (codes(found), standings(found)["vault"]) == ({"vault": "never-reached"}, "unreached")


def test_worlds_that_touch_are_searched_across_their_edges():
    west = placed(scene(".#.#. .....", at(4, 1), chest(at(4), **KEY), door("side", 1)), 0, 0)
    east = placed(scene("##### .....", at(0, 1), door("main", 2), node("end", "Exit", at(4, 1))), 160, 0)
    assert set(routes(examined(west, east=east))) == {"side"}


def test_levels_and_chests_are_needed_or_optional_and_arrows_say_what_they_carry():
    town = hall(
        node("altar", "Altar", at(2), to="board.scene.toml", reward=["llave_oro"]),
        chest(at(4), "snack", contents=["atole"]),
        node("shed", "Exit", at(6), to="shed.scene.toml"),
        node("cave", "Exit", at(8), to="cave.scene.toml"),
        node("gate", "Gate", at(9, 1), requires="llave_oro", when="keys > 0"),
        END,
    )
    back = node("back", "Exit", at(0, 1), to=SCENE)
    board = board_text(ONE_SWAP, node("goal", "ScoreGoal", score=10))
    found = examined(town, board=board, shed=hall(back), cave=hall(back, chest(at(4), "prize", **KEY)))
    needed = dict.fromkeys([SCENE, "altar", "cave.scene.toml", "prize"], "needed")
    assert standings(found) == needed | {"snack": "optional", "shed.scene.toml": "optional"}
    names = [card.node or card.scene for card in found.unlocks.cards]
    arrows = {(names[a], names[b]): what for (a, b), what in found.unlocks.arrows.items()}
    assert {a: what for (a, b), what in arrows.items() if b == "gate"} == {"altar": "Gold Key", "prize": "keys"}
    assert {("gate", "end"), ("cave.scene.toml", "prize"), (SCENE, "cave.scene.toml")} <= arrows.keys()


def test_a_plug_ins_node_sends_what_it_declares_and_its_code_is_not_run(monkeypatch):
    class Crank(RequiredObject):
        verb = "Turn"
        emits = {"turned": "Turned"}  # noqa: RUF012

        def interact(self, level):
            raise NotImplementedError

    monkeypatch.setitem(NODE_TYPES, "Crank", Crank)
    gate = node("gate", "Gate", at(9, 1), signal_only=True, starts_open=True)
    found = examined(hall(node("crank", "Crank", at(2), on=["turned gate close"]), gate, END))
    assert routes(found)["crank"] == ["Use crank"]
    assert found.assumptions == ["A node of the type “Crank” sends whichever of its signals is wanted."]


def test_past_its_bound_it_says_that_it_gave_up(monkeypatch):
    monkeypatch.setattr(states, "MOST_OPERATIONS", 20)
    found = examined(WRONG_DOOR + chest(at(0), "spare", **KEY))
    assert (codes(found), found.is_good, standings(found)) == ({None: "gave-up"}, False, {})


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (hall(), "has no ending"),
        (hall(node("gate", "Gate", at(9, 1), signal_only=True), END), "cannot be reached"),
        (hall(node("gate", "Gate", at(9, 1), when="nonsense > "), END), "has an error"),
        (hall(chest(at(4), links=[sets("opened", "unknown", "1")]), END), "has an error"),
    ],
)
def test_a_game_that_is_not_searched_is_never_called_sound(text, reason):
    found = examined(text)
    assert reason in found.summary
    assert not found.is_good


@pytest.mark.parametrize(
    ("thing", "code"),
    [
        (chest(at(2), "x", **GOLD), "useless-key"),
        (chest(at(2), "x", links=[sets("opened", "keys", "keys + 1")]), "unheard-variable"),
        (node("x", "Lever", at(2)), "unheard-signal"),
        (chest(at(2), "x", when="keys == 0", contents=["atole"]), "unset-variable"),
        (chest(at(2), "x", contents=["variables/coins"]), None),
        (chest(at(2), "x", when="keys > 0", contents=["atole"]), None),  # it has an error already
        (chest(at(2), "x", **GOLD) + node("t", "Trigger", at(0), when="has(llave_oro)"), None),
    ],
)
def test_loose_ends_are_warned_of(thing, code):
    assert codes(examined(hall(thing, END))) == ({"x": code} if code else {})


def test_a_key_whose_lock_is_in_a_world_still_being_made_is_not_useless():
    assert not problems(examined(hall(chest(at(2), **GOLD), END), draft=hall(chest(at(2), key="llave_oro"))))


@pytest.mark.parametrize(("means", "is_broken"), [("spells/flame", True), ("", True), ("weapons/short", False)])
def test_a_pot_beyond_a_slit_is_broken_by_what_reaches_it(means, is_broken):
    jambs = [node(f"j{y}", "Decoration", [80, y], size=[64, 12], solid=True) for y in (6, 26)]
    pot = node("pot", "Breakable", at(4), broken_by=means, on=["broken x appear"])
    text = scene("..... .####", at(0), *jambs, pot, chest(at(0, 1), "x", present=False))
    proof = Prover(game(text, tables={"weapons": "[short]\nreach = 1"})).prove()
    assert (not proof.problems[SCENE]) == is_broken


def test_check_gives_the_steps_in_words_and_as_data_and_says_what_it_assumed(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/variables.toml").write_text("format = 1\n[keys]\n")
    (tmp_path / "project.toml").write_text(f'format = 1\nmain_scene = "{SCENE}"\n')
    (tmp_path / SCENE).write_text(WRONG_DOOR + spawn(at(6)))
    words = CliRunner().invoke(main, ["check", str(tmp_path)])
    assert words.exit_code == 0
    assert "  1. level: Open chest\n  2. level: Open side\n" in words.stdout
    assert "note: Assumed: Every fight can be won" in words.stderr
    data = CliRunner().invoke(main, ["check", str(tmp_path), "--json"])
    (problem,) = map(json.loads, data.stdout.splitlines())
    assert (problem["code"], problem["severity"], problem["node"]) == ("soft-lock", "warning", "side")
    assert problem["steps"][0] == {
        "scene": SCENE,
        "node": "chest",
        "action": "use",
        "words": "Open chest",
        "position": [144, 16],
        "arrival": [144, 48],
    }


def test_the_one_missing_key_is_found_in_a_game_of_thirty_worlds():
    found = findings_of(dungeons(short_of_a_key=4))
    assert [(problem.steps[-1].scene, problem.node) for problem in problems(found)] == [("d4b.scene.toml", "vault")]


@pytest.mark.parametrize(("is_backward", "expected"), [(False, "abac"), (True, "caba")])
def test_all_on_one_side_of_a_drop_is_searched_before_the_other_side(is_backward, expected):
    agenda = Agenda(WorldTree("a", {"a": ["b"], "b": ["a", "c"]}), is_backward=is_backward)
    for world in "abc":
        agenda.add(Place(world))
    visited = ""
    for place in agenda:
        visited += place.scene
        if place.scene == "b":
            agenda.add(Place("a"))
    assert visited == expected


def test_the_search_agrees_with_brute_force_under_the_real_rules():
    tally = Counter(map(brute_force.compare, brute_force.QUICK_SEEDS))
    assert min(tally[kind] for kind in ("sound", "soft lock", "unwinnable")) >= 3
