import random

import pytest
from click.testing import CliRunner

from ofrenda.game.opening import OpenedPath, open_path
from ofrenda.i18n import choose_language
from ofrenda.kinds.world.nodes.base import RequiredObject
from ofrenda.kinds.world.nodes.places import Exit
from ofrenda_editor.analysis.checks import check
from ofrenda_editor.cli import main
from ofrenda_editor.kinds.world.proof.prover import NEVER, NO_FLOOR, Prover
from tests.support import ONE_SWAP, SCENE, board_text, start
from tests.world.support import at, chest, game, node, scene, spawn, tap

LOOT = {"contents": ["atole"]}
BOARD = board_text(ONE_SWAP, node("goal", "ScoreGoal", score=10))


def load_errors(first, **others):
    return {p.node: p for found in Prover(game(first, **others)).prove().problems.values() for p in found}


def test_a_key_that_is_locked_in_its_own_chest_is_traced_across_scenes():
    town = scene(
        "....",
        at(1),
        node("Gate", "Gate", at(0), requires="llave_oro"),
        node("e", "Exit", at(3), to="Crypt.scene.toml"),
    )
    project = game(town, Crypt=scene("..", at(0), chest(at(1), "Chest", key="llave_oro", contents=["llave_oro"])))
    choose_language("es")
    found = {problem.node: problem for problem in check(OpenedPath(project, None))}
    assert "Llave de Oro está en Crypt/Chest, que necesita Llave de Oro." in found["Gate"].message
    assert [(p.is_error, bool(p.line)) for p in found.values()] == [(True, True)] * 2
    assert [problem.node for problem in check(OpenedPath(project, SCENE))] == ["Gate"]


@pytest.mark.parametrize(
    ("nodes", "reason"),
    [
        ([chest(at(5), "x")], "x can never be reached: it is walled off."),
        ([node("x", "Exit", at(4))], "it is walled off"),
        (
            [chest(at(2), "x", key="llave_oro")],
            "x can never be opened: it needs Gold Key. Nothing in the game gives Gold Key.",
        ),
        (
            [node("e", "Exit", at(1)), chest(at(3), "x")],
            "lies behind level/e. level/e takes away whoever steps on it.",
        ),
        ([chest(at(2), "x", present=False)], "waits for “Appear”, a signal that nothing sends"),
        (
            [node("x", "Gate", at(2), signal_only=True), chest(at(5), on=["opened x open"])],
            "from level/chest. level/chest is walled off",
        ),
        (
            [node("g", "Gate", at(1), requires="pase_mictlan"), node("x", "Exit", at(3))],
            "lies behind level/g. level/g needs Mictlán Pass",
        ),
        ([node("r", "Decoration", at(1), solid=True), node("x", "Altar", at(3))], "it is walled off"),
        ([chest(at(2), "x", present=False), spawn(at(5), on=["cleared x appear"])], "level/spawn is walled off"),
        (
            [
                chest(at(2), "x", key="llave_oro"),
                node("a", "Altar", at(0, 1), to="aimless.scene.toml", reward=["llave_oro"]),
            ],
            "Gold Key is in level/a, which opens no level that can be won",
        ),
        (
            [
                chest(at(2), "x", key="llave_oro"),
                node("c", "Character", at(0, 1)),
                node("l", "Line", parent="c"),
                node("r", "Reply", parent="l", requires="pase_mictlan", gives=["llave_oro"]),
            ],
            "Gold Key is in level/r, which needs Mictlán Pass. Nothing in the game gives",
        ),
    ],
)
def test_each_kind_of_dead_end_is_an_error_with_its_reason(nodes, reason):
    problem = load_errors(scene("....#. .#####", at(0), *nodes), aimless=board_text(ONE_SWAP))["x"]
    assert problem.is_error
    assert reason in problem.message


def test_a_chain_through_every_kind_of_node_is_proved():
    town = scene(
        "....... .#.###.",
        at(1),
        node("altar", "Altar", at(0), to="board.scene.toml", reward=["pase_mictlan"]),
        node("ana", "Character", at(2, 1)),
        node("hi", "Line", parent="ana"),
        node("show", "Reply", parent="hi", requires="pase_mictlan", on=["chosen rock vanish"]),
        node("rock", "Decoration", at(3), solid=True),
        node("step", "Trigger", at(4), on=["entered spawn start"]),
        spawn(at(4), trigger="signal", on=["cleared gate open"]),
        node("gate", "Gate", at(5), signal_only=True),
        node("exit", "Exit", at(6), to="crypt.scene.toml", arrival="ledge"),
        chest(at(6, 1), key="llave_oro"),
    )
    crypt = scene(".#..", at(0), node("ledge", "Marker", at(2)), node("key", "Pickup", at(3), item="llave_oro"))
    assert load_errors(town, crypt=crypt, board=BOARD) == {}
    assert set(load_errors(town.replace('arrival = "ledge"', ""), crypt=crypt, board=BOARD)) == {"chest", "key"}
    assert set(load_errors(town, crypt=crypt, board=board_text(ONE_SWAP))) == {"gate", "exit", "chest", "key"}


@pytest.mark.parametrize(("arrival", "missed"), [("", {"x"}), ("door", set())])
def test_an_exit_in_a_passage_is_passed_only_by_coming_back_through_it(arrival, missed):
    town = scene(".....", at(0), node("door", "Exit", at(1), to="b.scene.toml"), chest(at(4), "x"))
    assert (
        set(load_errors(town, b=scene("..", at(0), node("back", "Exit", at(1), to=SCENE, arrival=arrival)))) == missed
    )


def test_a_node_may_be_unreachable_on_purpose_and_what_lies_beyond_it_only_warns():
    town = scene(
        ".#..", at(0), chest(at(3), unreachable=True), node("e", "Exit", at(2), to="b.scene.toml", unreachable=True)
    )
    found = load_errors(town, b=scene("..", at(0), chest(at(1), "far")))
    assert [(node, problem.severity) for node, problem in found.items()] == [(None, "warning")]


def test_work_in_progress_gets_one_warning_at_most():
    draft = scene(".#..", at(0), chest(at(2), "a", **LOOT), chest(at(3), "b", **LOOT))
    prefab = 'format = 1\ntype = "Chest"\nkey = "llave_oro"\ncontents = ["atole"]\n'
    found = check(OpenedPath(game(scene(".", at(0)), draft=draft, prefab=prefab), None))
    assert [(p.file.endswith("draft.scene.toml"), p.severity) for p in found] == [(True, "warning")]
    assert "2 things are out of reach" in found[0].message


def test_the_starts_items_count_only_where_the_game_begins():
    crypt = scene("..", at(0), chest(at(1), key="llave_oro"), items=["llave_oro"])
    assert load_errors(crypt) == {}
    assert set(load_errors(scene("..", at(0), node("e", "Exit", at(1), to="crypt.scene.toml")), crypt=crypt)) == {
        "chest"
    }


@pytest.mark.parametrize(("hero", "key"), [(at(1), "llave_oro"), (at(0), "no_such_key")])
def test_another_error_does_not_set_off_the_proof_too(hero, key):
    text = scene(".#. ...", hero, chest(at(2), key=key, **LOOT), items=["llave_oro"])
    assert len(check(OpenedPath(game(text), None))) == 1


@pytest.mark.parametrize(("gap", "passes"), [(19, False), (20, True)])
def test_a_gap_off_the_grid_is_passed_only_if_a_body_fits(gap, passes):
    rock = node("rock", "Decoration", [80, 16 + gap], solid=True)
    assert ("x" not in load_errors(scene(".....", at(0), rock, node("x", "Exit", at(4))))) == passes


def test_areas_are_numbered_in_the_order_in_which_they_open():
    nodes = (
        node("a", "Gate", at(3)),
        node("key", "Pickup", at(4), item="llave_oro"),
        node("b", "Gate", at(1), requires="llave_oro"),
    )
    order = Prover(game(scene(".....#.", at(2), *nodes))).prove().orders[SCENE]
    assert order.tolist() == [[3, 3, 1, 2, 2, NO_FLOOR, NEVER]]


def generated(rng):
    """Tiles of 8 px, with things on the grid and off it. Nothing in it closes or appears in the way."""
    walls = [[rng.random() < 0.22 for _ in range(7)] for _ in range(4)]
    cells = rng.sample([(x, y) for y in range(4) for x in range(7)], 9)
    keys, nodes = ["", "llave_plata", "llave_oro", "pase_mictlan"], []
    kinds = [rng.choice(["Chest", "Gate", "Gate", "Pickup", "Decoration", "Trigger", "Exit"]) for _ in cells[1:]]
    for x, y in cells:
        walls[y][x] = False
    for index, (kind, cell) in enumerate(zip(kinds, cells[1:], strict=True)):
        position = [n * 8 + 4 + rng.choice([0, 0, 0, rng.randint(-3, 3)]) for n in cell]
        size, key, gift = [rng.choice([2, 8, 8, 12]) for _ in "wh"], rng.choice(keys), rng.choice(keys[1:])
        target = rng.randrange(len(kinds))
        action = {"Gate": "open", "Decoration": "vanish", "Pickup": "appear"}.get(kinds[target])
        signal = {"Chest": "opened", "Gate": "opened", "Pickup": "collected", "Trigger": "entered"}.get(kind)
        properties = {
            "Chest": {"key": key, "contents": [gift]},
            "Gate": {"requires": key, "size": size, "signal_only": rng.random() < 0.2},
            "Pickup": {"item": gift, "present": rng.random() < 0.8},
            "Decoration": {"solid": True, "size": size},
            "Trigger": {"requires": key, "size": size},
            "Exit": {"to": SCENE},
        }[kind]
        nodes.append(
            node(
                f"n{index}", kind, position, on=[f"{signal} n{target} {action}"] * bool(signal and action), **properties
            )
        )
    picture = " ".join("".join(".#"[wall] for wall in row) for row in walls)
    return scene(picture, [n * 8 + 3.5 for n in cells[0]], *nodes).replace("size =", "tile_size = 8\nsize =", 1)


def by_brute_force(text):
    """The ids of all that the real rules let a hero use, who tries every step and every thing from every place."""
    level = start(text, heroes="[xochitl]\nspeed = 7.5")  # a pixel a tick
    places, touched, left_by, before = {level.player.position}, set(), set(), None
    objectives = {n: box for n, box in level.layout.boxes.items() if isinstance(n, RequiredObject)}
    while before != (before := level.progress.full_state()):
        pending = list(places)
        while pending:
            place = pending.pop()
            for button in ("left", "right", "up", "down"):
                level.player.x, level.player.y = place
                tap(level, button)
                exits = {
                    n.id for n, box in objectives.items() if isinstance(n, Exit) and box.holds(level.player.position)
                }
                left_by |= exits
                if not exits and level.player.position not in places:
                    places.add(level.player.position)
                    pending.append(level.player.position)
            for thing, box in objectives.items():
                if thing.verb and level.obstacles.is_in_reach(place, box):
                    touched.add(thing.id)
                    thing.interact(level)
    done = left_by | {id for id, state in before.items() if {"given", "open"} & set(state["marks"])}
    return {n.id for n in objectives if n.id in done and (n.id in touched or not n.verb)}, {n.id for n in objectives}


def test_the_proof_agrees_with_a_search_of_every_pixel_under_the_real_rules():
    used = missed = 0
    for seed in range(30):
        text = generated(random.Random(seed))
        reached, objectives = by_brute_force(text)
        assert set(load_errors(text)) == objectives - reached, seed
        used, missed = used + len(reached), missed + len(objectives - reached)
    assert min(used, missed) > 40


def test_an_imported_chest_that_cannot_be_reached_is_marked_and_noted(tmp_path):
    tmx = """<map orientation="orthogonal" width="3" height="1" tilewidth="32" tileheight="32"><objectgroup name="o">
    <object id="1" type="player" x="0" y="0" width="32" height="32"/>
    <object id="2" type="wall" x="32" y="0" width="32" height="32"/>
    <object id="3" type="chest" name="Hoard" x="64" y="0" width="32" height="32"/></objectgroup></map>"""
    (tmp_path / "map.tmx").write_text(tmx)
    imported = CliRunner().invoke(main, ["import", str(tmp_path / "map.tmx"), "--into", str(tmp_path / "game")])
    assert "It is marked as unreachable: Hoard." in imported.output
    assert not any(problem.is_error for problem in check(open_path(tmp_path / "game")))
