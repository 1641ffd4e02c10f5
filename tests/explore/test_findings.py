"""Where the bot is stuck, and what the monkey finds: each has a reason, and a replay that ends there."""

import pytest

from ofrenda.game.opening import open_path
from ofrenda.kinds.world.model.obstacles import Obstacles
from ofrenda.kinds.world.nodes.objects import Chest
from ofrenda.kinds.world.rules.player import Player
from ofrenda_editor.analysis.explore import pilot
from ofrenda_editor.analysis.explore.job import Exploration
from tests.campaign.support import write_game
from tests.explore.support import EASY_BOARD, HALL, ending, explore, replayed, room
from tests.support import SCENE, board_text, field_text, node_text
from tests.world.support import at, chest, game, node, spawn

HOPELESS_BOARD = board_text(". . . . . .\n" * 6, node_text("goal", "ScoreGoal", score=1_000_000), moves=1)
CELL = ".........#.. .........### ............ ............ ............"


def altar(position, **properties):
    return node("altar", "Altar", position, name="Shrine", to="board.scene.toml", **properties)


def test_a_removed_key_is_named_and_the_replay_ends_at_the_chest_that_refuses():
    silver = chest(at(9, 0), name="Silver chest", key="llave_plata", contents=["llave_oro"])
    project = game(room(silver, ending(requires="llave_oro")))
    [stuck] = explore(project)
    assert (stuck.kind, stuck.scene, stuck.node) == ("stuck", SCENE, "chest")
    assert stuck.message == (
        "The bot stops at level/Silver chest. Silver chest can never be opened: it needs Silver Key. "
        "Nothing in the game gives Silver Key."
    )
    assert replayed(project, stuck)[1][-1].type == "chest_locked"


def test_a_walled_off_altar_is_found_though_the_game_can_be_won():
    project = game(room(altar(at(11, 0)), ending(), walls=CELL), board=EASY_BOARD)
    won, stuck = explore(project)
    assert (won.kind, stuck.message) == (
        "win",
        "The bot stops at level/Shrine. Shrine can never be reached: it is walled off.",
    )
    assert replayed(project, stuck)[0].level.player.position[0] > 8 * 32


def test_what_is_unreachable_on_purpose_is_no_finding():
    project = game(room(altar(at(11, 0), unreachable=True), ending(), walls=CELL), board=EASY_BOARD)
    assert [finding.kind for finding in explore(project)] == ["win"]


@pytest.mark.parametrize(("needs", "kinds"), [("llave_oro", ["stuck"]), ("", ["win", "stuck"])])
def test_a_board_that_the_bot_never_wins_ends_the_game_only_if_it_is_needed(needs, kinds, monkeypatch):
    monkeypatch.setattr(pilot, "_ATTEMPTS", 2)
    project = game(room(altar(at(3, 0), reward=["llave_oro"]), ending(requires=needs)), board=HOPELESS_BOARD)
    findings = explore(project)
    assert [finding.kind for finding in findings] == kinds
    assert findings[-1].message.startswith("The bot does not win board in 2 attempts.")
    assert replayed(project, findings[-1])[0].level.outcome == "lost"


@pytest.mark.parametrize(
    ("nodes", "reason"),
    [
        (
            [
                node("block", "Block", at(0, 0)),
                node("plate", "Plate", at(3, 3), blocks_only=True, on=["pressed bars open"]),
            ],
            "The bot finds no way to push the blocks as level/plate needs.",
        ),
        (
            [
                node("plate", "Plate", at(0, 0), on=["pressed bars open", "pressed timer start"]),
                node("timer", "Timer", at(0), seconds=0.3, on=["ended bars close"]),
            ],
            "The bot finds no way to level/Way out: bars is in the way.",
        ),
        ([spawn(at(2, 2), monster="death", on=["cleared bars open"])], "Death kills the hero at level/spawn."),
    ],
    ids=["a block in a corner", "a timer that is too short", "a fight that cannot be won"],
)
def test_it_finds_what_the_proof_takes_for_granted(nodes, reason):
    tables = {"monsters": '[death]\nname = "Death"\ndamage = 500\nattack_radius = 20'}
    project = game(room(*nodes, node("bars", "Gate", at(6, 2), signal_only=True), ending()), tables=tables)
    assert [(finding.kind, finding.message) for finding in explore(project)] == [("stuck", reason)]


def test_a_game_with_no_ending_says_so():
    [stuck] = explore(game(room(chest(at(3, 0), contents=["atole"]))))
    assert stuck.message == "No exit leads from level to an ending. Add an exit that leads nowhere."


def test_it_wins_a_lone_field():
    project = game(field_text("r1 r r", gems_to_win=1, colors=2))
    assert replayed(project, explore(project)[0])[0].outcome == "won"


@pytest.mark.parametrize(
    ("stars", "message"),
    [(4, "The bot plays map to the end"), (5, "map/stop3 asks for more stars than the bot earns: 5, against 4.")],
)
def test_it_plays_a_campaign_as_far_as_its_stars_allow(stars, message, tmp_path):
    project = open_path(write_game(tmp_path, ("three", {}), ("one", {}), ("three", {"stars_needed": stars}))).project
    [finding] = explore(project)
    assert finding.message.startswith(message)
    assert replayed(project, finding)[0].state()["complete"] == (finding.kind == "win")


def test_a_crash_beside_the_way_is_reported_and_the_game_is_still_won(monkeypatch):
    monkeypatch.setattr(Chest, "interact", lambda chest, level: 1 / 0)
    monkeypatch.setattr(Chest, "is_rehearsed", False)
    project = game(room(chest(at(3, 0), contents=["atole"]), ending()))
    assert [finding.kind for finding in explore(project)] == ["win", "crash"]


@pytest.fixture
def playground():
    nodes = node("block", "Block", at(3, 1)), spawn(at(4, 4)), altar(at(1, 0)), ending()
    return game(room(*nodes, node("spikes", "Hazard", at(2, 3), knockback=4, damage=1)), board=EASY_BOARD)


def test_the_monkey_finds_nothing_in_a_sound_game(playground):
    assert [finding.kind for finding in explore(playground, monkey_seconds=40)] == ["win"]


def test_the_monkey_finds_a_planted_exception_and_its_seed_decides_when(playground, monkeypatch):
    monkeypatch.setattr(Player, "next_hero", lambda player: {}["nobody"])
    first, again, other = (explore(playground, monkey_seconds=40, seed=seed)[1] for seed in (1, 1, 2))
    assert (first.kind, first.message) == ("crash", "The game crashes in level: KeyError('nobody')")
    assert first == again != other
    with pytest.raises(KeyError):
        replayed(playground, first)


def test_the_monkey_finds_a_planted_way_through_a_wall(monkeypatch):
    step = Obstacles.step

    def leaky(obstacles, x, y, half, dx, dy):
        return (x + dx, y + dy) if dx < 0 and dy < 0 else step(obstacles, x, y, half, dx, dy)

    project = game(room(ending(), walls=HALL))
    monkeypatch.setattr(Obstacles, "step", leaky)
    [leak] = [finding for finding in explore(project, monkey_seconds=60) if finding.kind == "through-wall"]
    level = replayed(project, leak)[0].level
    assert level.obstacles.is_wall_at(level.player.position)
    assert leak.message.startswith("The hero gets into what is solid in level, at tile ")


def test_a_lock_is_tried_before_its_key_is_taken_even_behind_a_gate():
    nodes = (
        node("gold", "Pickup", at(2, 2), item="llave_oro"),
        node("silver", "Pickup", at(4, 4), item="llave_plata"),
        node("gate", "Gate", at(6, 2), requires="llave_plata"),
        node("box", "Chest", at(9, 0), key="llave_oro"),
        node("hidden", "Chest", at(9, 4), key="llave_diamante", present=False, name="Hidden"),
    )
    project = game(room(*nodes, hero=at(4, 0)))
    [finding] = Exploration(project, project.main_scene).lock_findings()
    assert [each.condition for each in finding.assertions] == ["saw(gate_locked:gate)", "saw(chest_locked:box)"]
    assert finding.message.endswith("2 of 3. Not tried: Hidden.")
