"""Boosters on a board, in its tutorial, and its clock."""

import pytest

from ofrenda.kinds.board.rules.inputs import Boost, Swap
from tests.board.support import layer
from tests.board.test_specials import GOAL, grid_with, marks
from tests.support import ONE_SWAP, board_text, node_text, of_type, problems, start

ALL = "{ hammer = 1, glove = 1, shuffle = 1, extra_moves = 1 }"
THE_SWAP = Swap((2, 3), (2, 4))


def boosted(grid=ONE_SWAP, nodes=GOAL, boosters=ALL, tables=None, **properties):
    return start(board_text(grid, nodes, boosters=boosters, **properties), **tables or {})


def types(level, *inputs):
    return [level.tick([each])[0].type for each in inputs]


def test_the_hammer_removes_one_piece_for_no_move_and_is_then_gone():
    level = boosted(moves=4)
    events = level.tick([Boost("hammer", ((4, 0),))])
    assert of_type(events, "cleared")[0].cells == ((4, 0),)
    assert (level.state()["moves_left"], level.state()["boosters"]["hammer"]) == (4, 0)
    before = level.hash()
    (refusal,) = level.tick([Boost("hammer", ((4, 0),))])
    assert (refusal.type, refusal.reason, level.hash()) == ("boost_refused", "none_left", before)


def test_the_hammer_is_a_blast_that_breaks_stone_sets_off_specials_and_can_win():
    level = boosted(nodes=layer("BlockerLayer", marks({(4, 0): "s1"})) + node_text("goal", "BlockerGoal"))
    events = level.tick([Boost("hammer", ((4, 0),))])
    assert (of_type(events, "broken")[0].kind, of_type(events, "cleared")[0].goals) == ("stone", (1,))
    assert level.outcome == "won"
    events = boosted(grid_with({(4, 0): "o-"}, ONE_SWAP)).tick([Boost("hammer", ((4, 0),))])
    assert len(of_type(events, "cleared")[0].cells) == 5


def test_nothing_that_follows_a_move_follows_a_booster():
    nodes = GOAL + layer("BlockerLayer", marks({(0, 0): "w", (2, 0): "firecracker"}))
    level = boosted(nodes=nodes + layer("ConveyorLayer", marks({(3, 1): ">", (4, 1): "<"})))
    before = level.state()
    events = level.tick([Boost("hammer", ((4, 0),))])
    assert {event.type for event in events} == {"boost", "cleared", "fell"}
    assert (level.state()["cover"], level.state()["countdowns"]) == (before["cover"], before["countdowns"])


@pytest.mark.parametrize(
    "text",
    [
        *("hammer", "hammer 9,9", "hammer -1,0", "hammer 0,0", "hammer 1,0", "hammer 3,3 3,4", "shuffle 1,1", "wand"),
        *("glove 3,3", "glove 3,3 3,3", "glove 3,3 4,4", "glove 0,4 1,4", "glove 4,0 4,1", "glove 3,1 3,2"),
        *("glove 0,0 0,1", "glove 4,2 5,2", "glove 9,9 3,3 "),
    ],
)
def test_a_booster_that_would_do_nothing_is_not_spent(text):
    nodes = GOAL + layer("LockLayer", marks({(4, 0): "x"})) + layer("WallLayer", marks({(3, 1): "b"}))
    level = boosted(grid_with({(0, 0): "#", (1, 0): "$"}, ONE_SWAP), nodes)
    before = level.hash()
    assert (types(level, Boost.parse(text.strip())), level.hash()) == (["boost_refused"], before)


def test_the_glove_swaps_without_a_match_and_a_match_that_it_makes_resolves():
    level = boosted(boosters="{ glove = 2 }", moves=4)
    assert [event.type for event in level.tick([Boost("glove", ((3, 0), (4, 0)))])] == ["boost"]
    assert level.state()["grid"][0] == ["o", "y", "g", "o", "b"]
    assert of_type(level.tick([Boost("glove", ((2, 3), (2, 4)))]), "match")
    assert level.state()["moves_left"] == 4


def test_a_shuffle_keeps_the_pieces():
    level = boosted()
    before = level.state()["grid"]
    assert [event.type for event in level.tick([Boost("shuffle")])] == ["boost", "shuffled"]
    after = level.state()["grid"]
    assert after != before
    assert sorted(token for row in after for token in row) == sorted(token for row in before for token in row)


def test_five_more_moves_bring_a_lost_level_back_once():
    level = boosted(moves=1)
    assert level.tick([THE_SWAP])[-1].type == "lost"
    assert types(level, Boost("hammer", ((0, 0),)), Boost("extra_moves")) == ["boost_refused", "boost"]
    assert (level.outcome, level.state()["moves_left"]) == ("playing", 5)
    for _ in range(5):
        events = level.tick([Swap(*level.engine.swaps.cells(level.engine.board.geometry)[0])])
    assert (events[-1].type, types(level, Boost("extra_moves"))) == ("lost", ["boost_refused"])


def test_more_moves_do_not_undo_a_win_or_another_loss():
    won = boosted(nodes=node_text("goal", "CollectGoal", count=3))
    stuck = boosted(refill=False)
    for level, outcome in ((won, "won"), (stuck, "lost")):
        level.tick([THE_SWAP])
        while level.outcome == "playing":
            level.tick([Swap(*level.engine.swaps.cells(level.engine.board.geometry)[0])])
        assert (types(level, Boost("extra_moves")), level.outcome) == (["boost_refused"], outcome)


def test_a_projects_own_boosters_hit_an_area_and_make_a_special():
    table = '[mortar]\npower = "square"\n[brush]\naction = "special"\nmakes = "cross_bomb"\n'
    level = boosted(boosters="{ mortar = 1, brush = 2 }", tables={"boosters": table})
    assert of_type(level.tick([Boost("brush", ((0, 0),))]), "special_made")[0].token == "o+"
    assert types(level, Boost("brush", ((0, 0),))) == ["boost_refused"]
    assert len(of_type(level.tick([Boost("mortar", ((3, 1),))]), "cleared")[0].cells) == 9


def test_a_copy_spends_its_own_boosters():
    level = boosted()
    level.copy().tick([Boost("shuffle")])
    assert level.state()["boosters"]["shuffle"] == 1


@pytest.mark.parametrize("boost", [Boost("shuffle"), Boost("glove", ((2, 3), (3, 3))), Boost("my #1", ((0, 0),))])
def test_the_input_is_read_back(boost):
    assert Boost.parse(str(boost).removeprefix("boost ")) == boost


@pytest.mark.parametrize("text", ["", "2,3", "hammer 2", "glove 1,1 1,2 1,3"])
def test_a_malformed_input_is_refused(text):
    with pytest.raises(ValueError, match="boost hammer 2,3"):
        Boost.parse(text)


def test_bad_grants_are_errors():
    (problem,) = problems(board_text(ONE_SWAP, GOAL, boosters="{ hamer = 1 }"))
    assert (problem.severity, "Did you mean `hammer`?" in problem.message) == ("error", True)
    for value in ("{ hammer = -1 }", "{ hammer = true }", "3"):
        with pytest.raises(Exception, match="`boosters` must be ids with whole numbers"):
            problems(board_text(ONE_SWAP, GOAL, boosters=value))


def test_a_tutorial_step_lends_its_booster_and_allows_nothing_else():
    steps = layer("TutorialStep", marks({(4, 0): "s"}), "one", booster="hammer")
    steps += layer("TutorialStep", marks({(2, 3): "s", (2, 4): "s"}), "two")
    assert problems(board_text(ONE_SWAP, GOAL + steps, moves=1)) == []
    level = boosted(nodes=GOAL + steps, boosters="{ shuffle = 1 }")
    assert set(types(level, THE_SWAP, Boost("shuffle"), Boost("hammer", ((3, 0),)))) == {
        "swap_refused",
        "boost_refused",
    }
    assert types(level, Boost("hammer", ((4, 0),)), Boost("shuffle"), THE_SWAP) == ["boost", "boost_refused", "swap"]
    assert level.state()["boosters"] == {"shuffle": 1}


def test_a_step_whose_booster_cannot_be_used_is_reported_and_leaves_the_player_free():
    step = layer("TutorialStep", marks({(0, 4): "s", (1, 4): "s"}), booster="glove")
    scene = board_text(ONE_SWAP, GOAL + step)
    assert "booster of tutorial step 1" in problems(scene)[0].message
    assert types(start(scene), THE_SWAP) == ["swap"]
    assert any("Hammer is used on 1 cell" in each.message for each in problems(scene.replace("glove", "hammer")))


def wait(level, ticks):
    return [event for _ in range(ticks) for event in level.tick([])]


def test_a_timed_board_has_no_move_limit_and_is_lost_at_its_last_tick():
    level = boosted(time_limit=2, moves=1)
    level.tick([THE_SWAP])
    assert (wait(level, 118), level.state()["seconds_left"], "moves_left" in level.state()) == ([], 1, False)
    assert [event.reason for event in wait(level, 10)] == ["out_of_time"]
    assert types(level, Boost("extra_moves")) == ["boost"]
    assert (level.outcome, level.state()["seconds_left"]) == ("playing", 15)


def test_a_move_in_the_last_tick_wins_and_spare_time_feeds_the_finale():
    goal = node_text("goal", "CollectGoal", count=3)
    level = boosted(nodes=goal, time_limit=1)
    wait(level, 59)
    assert level.tick([THE_SWAP])[-1].type == "won"
    events = boosted(nodes=goal, time_limit=12, finale=True).tick([THE_SWAP])
    assert len(of_type(events, "finale")[0].candles) == 4


def test_the_clock_waits_for_the_tutorial():
    level = boosted(nodes=GOAL + layer("TutorialStep", marks({}), text="Read me"), time_limit=1)
    assert wait(level, 200) == []
    level.tick([THE_SWAP])
    assert [event.type for event in wait(level, 60)] == ["lost"]


@pytest.mark.parametrize(
    ("piece", "boosters", "is_reachable"),
    [(".", "{ glove = 1 }", False), (".", "{ hammer = 1 }", True), ("r:seeker_bird", "{}", True)],
)
def test_checks_know_that_a_hammer_and_a_seeker_reach_any_cell(piece, boosters, is_reachable):
    grid = f"{piece} . . # #\n. . . # #\n. . . # #\n# # # # #\n# # # # ."
    nodes = layer("BlockerLayer", marks({(4, 4): "s1"})) + node_text("goal", "BlockerGoal")
    found = [each.message for each in problems(board_text(grid, nodes, boosters=boosters)) if "4,4" in each.message]
    assert bool(found) != is_reachable


@pytest.mark.parametrize(("key", "idle_on", "useful_on"), [("moves", 0, 60), ("seconds", 60, 0)])
def test_a_board_warns_of_a_booster_that_adds_nothing_on_it(key, idle_on, useful_on):
    def found(time_limit):
        scene = board_text(ONE_SWAP, GOAL, boosters=ALL, time_limit=time_limit)
        return [each.message for each in problems(scene, boosters=f"[extra_moves]\n{key} = 0")]

    (message,) = found(idle_on)
    assert f"`extra_moves` adds nothing on this board. Raise its `{key}`" in message
    assert found(useful_on) == []
