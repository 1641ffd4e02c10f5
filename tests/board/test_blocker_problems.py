"""What `check` says of blockers."""

import random

import pytest

from ofrenda.diagnostics import OfrendaError
from ofrenda.kinds.board.blocker_table import BLOCKERS
from ofrenda.kinds.board.nodes.reachability import reachability
from ofrenda.kinds.board.tables import PATTERNS
from ofrenda.kinds.board.turn import BoardTurn
from tests.board.random_blockers import random_blocker_board, random_blocker_table, table_text
from tests.board.test_blockers import PIECES, goal, marks
from tests.support import SCENE, board_text, node_text, problems, project_of

SCORE = node_text("score", "ScoreGoal")
WITH_HOLE = PIECES.replace("g b o y g", "g b o y #")


def row_problems(rows):
    project = project_of("", blockers=rows)
    return [problem for row in project.table(BLOCKERS).values() for problem in row.diagnostics(project, BLOCKERS.path)]


def test_the_built_in_rows_have_no_problems():
    assert row_problems("") == []


@pytest.mark.parametrize(
    ("type", "tokens", "words"),
    [
        ("BlockerLayer", {(3, 0): "tomb"}, "`tomb` at 3,0 is 2×2, and lies over a hole"),
        ("BlockerLayer", {(0, 4): "tomb"}, "`tomb` at 0,4 is 2×2, and reaches past the edge"),
        ("UnderlayLayer", {(3, 2): "bone"}, "`bone` at 3,2 is 3×1, and reaches past the edge"),
        ("BlockerLayer", {(0, 0): "tomb", (1, 1): "1"}, "`clay` at 1,1 overlaps another"),
        ("BlockerLayer", {(1, 1): "cocnut"}, "Unknown blocker `cocnut` at 1,1"),
        ("BlockerLayer", {(1, 1): "cocnut"}, "Did you mean `coconut`?"),
        ("LockLayer", {(1, 1): "petals"}, "`petals` at 1,1 sits `under`, so it belongs in a layer of the type Underl"),
    ],
)
def test_a_blocker_that_cannot_stand_is_an_error_on_its_line(type, tokens, words):
    scene = board_text(WITH_HOLE, marks(type, tokens) + SCORE)
    (error,) = [problem for problem in problems(scene) if problem.is_error]
    assert words in error.message
    assert list(tokens.values())[-1] in scene.splitlines()[error.line - 1].split()


@pytest.mark.parametrize("token", ["tomb:0", "tomb:10", "tomb:", "7", "a.b"])
def test_a_malformed_token_is_refused(token):
    with pytest.raises(OfrendaError, match=f"Unknown token `{token}` at 1,1"):
        problems(board_text(PIECES, marks("BlockerLayer", {(1, 1): token})))


@pytest.mark.parametrize(
    ("nodes", "rows", "words"),
    [
        (marks("BlockerLayer", {(0, 0): "a"}), "[a]\nharmed_by = []", "Nothing can harm `a` at 0,0"),
        (marks("BlockerLayer", {(0, 0): "a"}), "[a]\nharmed_by = ['beside']\ncolor = 'p'", "this board never has"),
        (marks("BlockerLayer", {(0, 0): "a"}) + goal("a"), "[a]\nharmed_by = ['on']", "The goal cannot be met"),
        (marks("UnderlayLayer", {(0, 0): "mask"}), "", "No underlay covers `mask` at 0,0"),
        (goal("petals"), "", "the board can give none"),
        (marks("UnderlayLayer", {(0, 0): "petals"}) + goal("petals", count=25), "", "can give 24 at most"),
        (goal("cookie"), "", "`kind` cannot be `cookie`"),
        (
            marks("BlockerLayer", {(0, 0): "a"}) + goal("a"),
            "[a]\nendless = true\ngives_when = 'hit'\ngives_count = 1",
            "never runs out",
        ),
    ],
)
def test_a_board_is_warned_of(nodes, rows, words):
    found = problems(board_text(PIECES.replace("p", "b"), nodes + SCORE), blockers=rows)
    assert any(words in problem.message for problem in found), found


@pytest.mark.parametrize(
    ("rows", "key", "words"),
    [
        ("[a]\nharmed_by = []", "harmed_by", "Nothing can harm `a`"),
        ("[a]\nsits = 'piece'\nharmed_by = ['on']", "harmed_by", "no match is ever on its cell"),
        ("[a]\nsits = 'piece'\nsize = [2, 1]", "size", "takes one cell"),
        ("[a]\ngrows = 'cleared'", "grows", "Only 1×1 underlay spreads"),
        ("[a]\ngives_blocker = 'b'\n[b]\ngives_blocker = 'a'", "gives_blocker", "a → b → a"),
        ("[a]\ngives_blocker = 'b'", "gives_blocker", "cannot be `b`"),
        ("[a]\ngives_pieces = 'r:rocket'", "gives_pieces", "Unknown special `rocket`"),
        ("[a]\ngives_count = 1\ncounts_for = 'z'", "counts_for", "cannot be `z`"),
        ("[a]\nendless = true\ngives_count = 1", "endless", "never breaks"),
        ("[any]", None, "another id"),
    ],
)
def test_a_row_is_warned_of(rows, key, words):
    problem = row_problems(rows)[0]
    assert (problem.key, words in problem.message) == (key, True)


@pytest.mark.parametrize("rows", ["[a]\nendless = true\nharmed_by = []", "[a]\nsits = 'under'\ngrows = 'cleared'"])
def test_a_row_that_is_meant_to_stay_is_not_warned_of(rows):
    assert row_problems(rows) == []


def test_on_random_tables_check_ends_and_play_removes_nothing_that_it_ruled_out():
    ruled_out = 0
    for seed in range(40):
        rng = random.Random(seed)
        table = random_blocker_table(rng)
        goals = "".join(goal(id, count=50) for id in table)
        scene = random_blocker_board(rng, table, goals, is_valid=False, colors=5, moves=15)
        project = project_of(scene, blockers=table_text(table))
        loaded = project.load_scene(SCENE)
        assert all(problem.line for problem in loaded.problems(project) if problem.is_error)
        engine = loaded.root.start(project, seed).engine
        permanent = reachability(engine.rules, project.table(PATTERNS).values()).permanent
        while engine.outcome == "playing" and not engine.cascades_cut_short:
            engine.play(*BoardTurn(engine, rng.random).random_move())
        for id, blockers in permanent.sets.items():
            if blockers.kind.sits != "piece" and not (blockers.kind.sits == "over" and engine.tally.counts[id]):
                assert not blockers.corners & ~engine.board.cell_layers.sets[id].corners, (seed, id)
                ruled_out += bool(blockers.corners)
    assert ruled_out > 10
