"""Blockers, locks, underlay, offerings, portals, spawners, and the goals and openings that use them."""

import random
from collections import Counter

import pytest

from ofrenda.diagnostics import OfrendaError
from ofrenda.kinds.board.rules.inputs import Swap
from ofrenda.scene.scene_file import write_scene
from tests.board import naive
from tests.board.support import layer, random_layered_board
from tests.support import ONE_SWAP, SCENE, board_text, node_text, of_type, problems, project_of, rows, start

THE_SWAP = Swap((2, 3), (2, 4))
RANDOM = "\n".join([". . . . . . ."] * 7)


def marks(kind, cells, size=5, **properties):
    grid = "\n".join(" ".join(cells.get((x, y), ".") for x in range(size)) for y in range(size))
    return layer(kind, grid, **properties)


def cell_layers(level):
    return {(kind, (x, y)): layers for kind, x, y, layers in level.state()["cover"]}


def games(level, moves, seed=0):
    """The events of each of that many random moves."""
    rng, engine = random.Random(seed), level.engine
    while level.outcome == "playing" and (moves := moves - 1) >= 0:
        yield level.tick([Swap(*rng.choice(engine.swaps.cells(engine.board.geometry)))])


def entered(events):
    return [token for fell in of_type(events, "fell") for _, token in fell.entered]


def test_a_match_beside_a_blocker_takes_one_layer_but_only_a_power_breaks_stone():
    blockers = marks("BlockerLayer", {(0, 3): "3", (1, 3): "s1", (3, 4): "1", (4, 0): "2"})
    level = start(board_text(ONE_SWAP, blockers, refill=False))
    level.tick([THE_SWAP])
    assert cell_layers(level) == {("clay", (0, 3)): 2, ("stone", (1, 3)): 1, ("clay", (4, 0)): 2}

    level = start(
        board_text("o y g\nr- b o\no y g", marks("BlockerLayer", {(1, 1): "s2", (2, 1): "s1"}, 3), refill=False)
    )
    level.fire((0, 1))
    assert cell_layers(level) == {("stone", (1, 1)): 1}


def test_a_blocker_takes_one_hit_a_step_however_many_blasts_cross_it():
    level = start(board_text("r- g| o\no y b\ny b o", marks("BlockerLayer", {(1, 1): "3"}, 3), refill=False))
    level.tick([Swap((0, 0), (1, 0))])
    assert cell_layers(level) == {("clay", (1, 1)): 2}


@pytest.mark.parametrize(("web", "webs_after"), [((4, 0), 2), ((3, 4), 0)])
def test_a_web_spreads_after_a_move_that_breaks_none(web, webs_after):
    level = start(board_text(ONE_SWAP, marks("BlockerLayer", {web: "w"}), refill=False))
    level.tick([THE_SWAP])
    assert len(cell_layers(level)) == webs_after


def test_a_locked_piece_cannot_be_swapped_and_outlives_the_match_that_frees_it():
    assert start(board_text(ONE_SWAP, marks("LockLayer", {(2, 3): "x"}))).engine.can_swap(1 << 20, 1 << 26) is False
    level = start(board_text(ONE_SWAP, marks("LockLayer", {(0, 4): "x"}), refill=False))
    (cleared,) = of_type(level.tick([THE_SWAP]), "cleared")
    assert (cleared.cells, level.state()["grid"][4][0], cell_layers(level)) == (((1, 4), (2, 4)), "r", {})


def test_clearing_all_the_underlay_wins_and_a_second_layer_needs_a_second_hit():
    def after(layers):
        nodes = marks("UnderlayLayer", {(0, 4): "1", (1, 4): layers}) + node_text("goal", "UnderlayGoal", count="all")
        level = start(board_text(ONE_SWAP, nodes, refill=False))
        return of_type(level.tick([THE_SWAP]), "cleared")[0].goals, level.outcome == "won"

    assert (after("1"), after("2")) == (((2,), True), ((1,), False))


def test_an_offering_survives_a_blast_falls_to_its_exit_and_is_delivered():
    nodes = marks("ExitLayer", {(0, 2): "x"}, 3) + node_text("goal", "OfferingGoal")
    level = start(board_text("$ y g\nr| b o\no y g", nodes, refill=False))
    assert [event.at for event in of_type(level.fire((0, 1)), "delivered")] == [(0, 2)]
    assert (level.outcome, level.score) == ("won", 220)


def test_pieces_slide_diagonally_under_a_blocker_and_nowhere_else():
    level = start(board_text("r _ o\n_ _ _\ng _ b", marks("BlockerLayer", {(1, 0): "1"}, 3), refill=False))
    assert level.state()["grid"] == rows("_ _ _\n_ _ o\ng r b")


def test_a_piece_falls_through_a_portal_and_its_way_out_is_no_source():
    portal = marks("PortalLayer", {(0, 2): "A", (2, 0): "a"}, 3)
    assert start(board_text("r # _\no # _\ny # b", portal, refill=False)).state()["grid"] == rows("_ # o\n_ # y\nr # b")
    engine = start(board_text("r # _\no # _\ny # b", portal)).engine
    assert engine.board.geometry.cells_of(engine.rules.gravity.sources) == ((0, 0),)


@pytest.mark.parametrize(("limits", "most_at_once", "made"), [({"cap": 2}, 2, 2), ({"cap": 0, "total": 3}, 3, 3)])
def test_a_spawner_keeps_to_its_cap_and_its_total(limits, most_at_once, made):
    spawner = marks("Spawner", {(x, 0): "x" for x in range(7)}, 7, rate=100, **limits)
    level = start(board_text(RANDOM, spawner))
    assert sum(entered(events).count("$") for events in games(level, 10)) == made
    assert level.engine.board.offerings.bit_count() == most_at_once


def test_a_spawners_rate_and_the_colours_weights_are_the_shares_that_enter():
    spawner = marks("Spawner", {(x, 0): "x" for x in range(7)}, 7, piece="p", rate=20, cap=0)
    level = start(board_text(RANDOM, spawner, moves=900).replace("grid", "weights = { r = 3, b = 0 }\ngrid", 1))
    counts = Counter(token for events in games(level, 600) for token in entered(events))
    shares = [counts[letter] / counts.total() for letter in "roygbp"]
    assert shares == pytest.approx([0.4, 0.8 / 6, 0.8 / 6, 0.8 / 6, 0, 0.2], abs=0.03)


def test_scripted_refills_enter_first_and_in_order():
    level = start(board_text("r| y g\no b o\ng y b", node_text("script", "Refills", column=0, pieces="$ p- . p")))
    assert entered(level.fire((0, 0)))[1:3] == ["p-", "$"]  # from the top down
    assert level.engine.given == [3]


def test_a_fixed_seed_deals_alike_whatever_the_run_asks_for():
    assert len({start(board_text(RANDOM, seed=5), seed).hash() for seed in range(3)}) == 1


def test_a_tutorial_step_allows_one_swap_for_one_move():
    free = start(board_text(RANDOM, seed=1)).engine
    *others, forced = free.swaps.cells(free.board.geometry)
    level = start(board_text(RANDOM, marks("TutorialStep", dict.fromkeys(forced, "s"), 7), seed=1))
    assert level.tick([Swap(*others[0])])[0].type == "swap_refused"
    assert level.tick([Swap(*reversed(forced))])[0].type == "swap"
    assert len(level.engine.swaps.cells(free.board.geometry)) > 1


def test_specials_of_a_family_count_towards_their_goal_and_no_others_do():
    goal = node_text("goal", "SpecialGoal", special="striped_vertical", count=5)
    level = start(board_text("r- o* b\ng b g\nb g p", goal, refill=False))
    assert of_type(level.tick([Swap((0, 0), (1, 0))]), "cleared")[0].goals == (1,)


def test_all_the_webs_means_that_none_is_left():
    nodes = marks("BlockerLayer", {(3, 3): "w"}, 7) + node_text("goal", "BlockerGoal", kind="web")
    level = start(board_text(RANDOM, nodes, moves=500), 3)
    for _ in games(level, 500):
        assert (level.outcome == "won") == (not level.engine.board.cell_layers.cells_of(["web"]))
    assert (level.outcome, level.engine.tally.added["web"] > 0) == ("won", True)


def test_the_finale_turns_spare_moves_into_candles_and_points_and_so_into_stars():
    def won(**more):
        stars = {"one_star": 10, "two_stars": 200, "three_stars": 10**6}
        level = start(board_text(ONE_SWAP, node_text("goal", "CollectGoal", count=3), moves=5, **stars, **more), 1)
        return level, level.tick([THE_SWAP])

    (plain, _), (grand, events) = won(), won(finale=True)
    (finale,) = of_type(events, "finale")
    assert (len(finale.candles), finale.score, events[-1].type) == (4, plain.score + 4 * 60, "won")
    assert {cell for cell, _ in finale.candles} <= {power.at for power in of_type(events, "power")}
    assert (plain.stars, grand.stars, grand.state()["stars"]) == (1, 2, 2)


def test_a_drawn_area_is_what_a_special_and_a_pair_hit():
    specials = "[saltire]\narea = '''\nx . x\n. X .\nx . x\n'''\nrays = true"
    pairs = "[own]\nfirst = 'saltire'\nsecond = 'bomb'\nabsorbs = true\narea = 'X . x'"
    scene = board_text("o y g b o\ng b o y g\no r* r:saltire b o\ng b o y g\no y g b o", refill=False)
    (power,) = of_type(start(scene, specials=specials).fire((2, 2)), "power")
    assert set(power.cells) == {cell for n in (0, 1, 3, 4) for cell in ((n, n), (n, 4 - n))}
    events = start(scene, specials=specials, combinations=pairs).tick([Swap((1, 2), (2, 2))])
    assert of_type(events, "cleared")[0].cells == ((1, 2), (2, 2), (4, 2))


def test_layers_are_written_as_they_were_read():
    nodes = (
        marks("BlockerLayer", {(0, 0): "s2"})
        + node_text("goal", "BlockerGoal")
        + node_text("c", "CollectGoal", count="ALL")
    )
    written = write_scene(project_of(board_text(ONE_SWAP, nodes)).load_scene(SCENE))
    assert write_scene(project_of(written).load_scene(SCENE)) == written
    assert b"0: s2 .  ." in written
    assert written.count(b"count") == written.count(b'count = "all"') == 1


@pytest.mark.parametrize(
    ("nodes", "words"),
    [
        (marks("BlockerLayer", {(1, 1): "4"}), "Unknown token `4` at 1,1"),
        (node_text("g", "UnderlayGoal", count=0), 'or "all"'),
        (node_text("r", "Refills", pieces="r #"), "`#` is no piece"),
        (node_text("s", "Spawner", piece="r o"), "more pieces than the limit of 1"),
    ],
)
def test_a_bad_value_is_refused_with_its_cause(nodes, words):
    with pytest.raises(OfrendaError, match=words):
        project_of(board_text(ONE_SWAP, nodes)).load_scene(SCENE)


ISLANDS = "$ . # . .\n. . # . .\n. . # . .\n. . # . .\n. . # . ."


@pytest.mark.parametrize(
    ("scene", "words"),
    [
        (board_text(ONE_SWAP, node_text("g", "UnderlayGoal")), "Underlay, but the board can give none"),
        (board_text(ONE_SWAP, marks("BlockerLayer", {(0, 0): "3"}) + node_text("g", "BlockerGoal", count=2)), "give 1"),
        (board_text(ISLANDS, node_text("g", "OfferingGoal")), "no exit"),
        (board_text(ISLANDS, marks("ExitLayer", {(4, 4): "x"}) + node_text("g", "OfferingGoal")), "can give none"),
        (board_text(ONE_SWAP, node_text("g", "CollectGoal", count="all")), "never runs out"),
        (board_text(ONE_SWAP, node_text("g", "ScoreGoal", score=10**6), refill=False), "cannot give more than"),
        (board_text(ONE_SWAP, marks("PortalLayer", {(0, 0): "a", (0, 4): "A"})), "closes a loop"),
        (board_text(ONE_SWAP, marks("PortalLayer", {(0, 4): "A"})), "no other end"),
        (board_text(ONE_SWAP, marks("Spawner", {(0, 0): "x"}), refill=False), "can reach 20 cells, at 1,0; 2,0"),
        (board_text(ONE_SWAP, marks("TutorialStep", {(0, 0): "s", (1, 0): "s"})), "step 1 is not always legal"),
        (board_text(ONE_SWAP, marks("TutorialStep", {(4, 0): "s", (0, 1): "s"})), "two neighbouring cells"),
        (board_text(ONE_SWAP, marks("LockLayer", {}, 4)), "The layer is 4×4, but the board is 5×5"),
        (board_text(ONE_SWAP, node_text("r", "Refills", column=7, pieces="r")), "No piece enters in column 7"),
        (board_text(ONE_SWAP, node_text("r", "Refills", pieces="r:nope")), "Unknown special `nope`"),
        (board_text(ONE_SWAP, node_text("r", "Refills")), "No piece is listed"),
        (
            board_text(ONE_SWAP, marks("LockLayer", {(1, 2): "x"}) + marks("BlockerLayer", {(1, 2): "1"})),
            "1,2 holds no",
        ),
        (board_text(ONE_SWAP, node_text("a", "TutorialStep") + node_text("b", "TutorialStep"), moves=1), "run out"),
        (board_text(ONE_SWAP, one_star=9, two_stars=5), "at least the score of the one before"),
    ],
)
def test_what_cannot_work_is_reported(scene, words):
    assert [problem for problem in problems(scene) if words in problem.message]


def test_a_goal_for_specials_that_nothing_makes_is_reported():
    scene = board_text(ONE_SWAP, node_text("g", "SpecialGoal", special="bomb"))
    assert problems(scene) == []
    assert "can give none" in problems(scene, patterns="[L_pattern]\nmakes = ''")[0].message


@pytest.mark.parametrize(
    ("special", "cramped", "roomy"),
    [
        ("color_bomb", ". . # . .\n. . . . #\n# . . . .", ". . # . .\n. . . . .\n# . . . ."),
        ("bomb", ". . . # .\n# # # # .\n. . . # .", ". . . . .\n# # # # .\n. . . # ."),
        ("kite", ". . .\n. # .\n. . .", ". . .\n. . #\n. . ."),
    ],
)
def test_a_goal_for_a_special_whose_pattern_has_no_room_is_reported(special, cramped, roomy):
    tables = {"specials": "[kite]", "patterns": '[square]\nmask = "X x\\nx x"\nmakes = "kite"'}
    for grid, is_reported in ((cramped, True), (roomy, False)):
        found = problems(board_text(grid, node_text("g", "SpecialGoal", special=special)), **tables)
        assert any("can give none" in problem.message for problem in found) == is_reported


@pytest.mark.parametrize("seed", range(40))
def test_every_move_ends_and_at_rest_there_is_no_match_and_no_gap_that_a_piece_could_reach(seed):
    level = start(random_layered_board(random.Random(1000 + seed), colors=3 + seed % 4, moves=6), seed)
    engine = level.engine
    for _ in games(level, 6):
        board, gravity = engine.board, engine.rules.gravity
        gaps = board.geometry.cells & ~board.filled & ~(board.cell_layers.blocked if board.cell_layers else 0)
        assert not naive.matches(naive.parse(board.tokens()))
        assert not gaps & gravity.sources
        assert not any(above & board.movable and below & gaps for above, below in gravity.next_cell.items())
    assert level.outcome == "lost"
