from pathlib import Path

import pytest

from ofrenda.game.opening import open_path
from tests.campaign import support as campaign
from tests.game import support as trip
from tests.game.support import edit
from tests.reports.support import hand_over, lines, run, sitting
from tests.support import board_text, export_game, field_text, node_text
from tests.world.support import at, node, scene


@pytest.fixture
def game(tmp_path):
    game = trip.write_game(tmp_path / "trip")
    hand_over(game, "trip", sitting(game, trip.TRIP, 150))
    return game


def coverage(game, *options):
    """Whether each is covered, by its group and by its node, its row or its level."""
    rows = lines(run("coverage", game, "--json", *options))
    names = (f"{Path(r['file']).name.partition('.')[0]}:{r['node'] or ''}".rstrip(":") for r in rows)
    return {(row["group"], row["row"] or name): row["covered"] for row, name in zip(rows, names, strict=True)}


def alone(folder, text, inputs):
    """The coverage of a project of one scene."""
    (folder / "project.toml").write_text("format = 1\n")
    (folder / "a.scene.toml").write_text(text)
    (folder / "a.replay.toml").write_text(f'format = 1\nscene = "a.scene.toml"\ninputs = """\n{inputs}\n"""\n')
    return coverage(folder)


def test_it_tells_what_a_suite_touches_in_each_scene(game):
    found = coverage(game)
    expected = {
        ("Levels played", "crypt"): True,
        ("Levels played", "field"): False,
        ("Levels won", "altar"): True,
        ("Altars won", "village:altar"): True,
        ("Chests opened", "village:chest"): True,
        ("Exits taken", "village:door"): True,
        ("Exits taken", "crypt:door"): False,
        ("Spawns cleared", "crypt:guards"): False,
    }
    assert {key: found[key] for key in expected} == expected


def test_a_lock_is_covered_only_by_a_replay_that_it_refuses(game):
    lock = ("Locks tried while locked", "village:chest")
    assert coverage(game)[lock] is False
    refused = hand_over(game, "refused", sitting(game, "0 press right\n38 release right\n40 press interact", 42))
    assert coverage(game)[lock] is True
    assert coverage(game, refused)["Chests opened", "village:chest"] is False
    edit(game / trip.VILLAGE, 'type = "Chest"', 'type = "Chest"\nunreachable = true')
    assert lock not in coverage(game)


def test_what_happens_as_a_world_is_entered_counts_and_so_do_lines_and_replies(tmp_path):
    nodes = (
        node("rule", "Rule", at(3), on=["met ana talk"]),
        node("ana", "Character", at(4)),
        node("hello", "Line", parent="ana", text="Hola"),
        node("yes", "Reply", parent="hello", text="Sí"),
        node("no", "Reply", parent="hello", text="No"),
    )
    found = alone(tmp_path, scene("......", at(0), *nodes), "1 press interact")
    assert [name for (_, name), is_covered in found.items() if not is_covered] == ["a:no"]
    assert found["Rules met", "a:rule"]
    assert found["Lines said", "a:hello"]


def test_boards_ask_only_for_the_specials_and_combinations_that_they_can_have(tmp_path):
    text = board_text("r- g| b\ny o p\nb y o", node_text("goal", "CollectGoal", count=99), moves=5, refill=False)
    found = alone(tmp_path, text, "0 swap 0,0 1,0")
    assert found["Specials fired", "striped_horizontal"]
    assert found["Combinations made", "giant_cross"]
    assert ("Specials fired", "color_bomb") not in found
    assert ("Combinations made", "copal_copal") not in found


def test_a_special_bubble_is_covered_when_it_goes(tmp_path):
    text = field_text("b b r r r b r:ice\n_ _ _ _ _ _", shots=5, queue='"r"')
    assert alone(tmp_path, text, "0 shoot 0")["Special bubbles hit", "ice"] is False
    assert alone(tmp_path, text.replace("r r r b r:ice", "r r r:ice b b"), "0 shoot -5")["Special bubbles hit", "ice"]


def test_a_campaign_has_its_stops(tmp_path):
    game = campaign.write_game(tmp_path / "pack", ("three", {}), ("hard", {}))
    hand_over(game, "first", sitting(game, "0 visit 1", 2))
    found = coverage(game)
    assert (found["Stops visited", "map:stop1"], found["Stops visited", "map:stop2"]) == (True, False)


def test_an_export_is_measured_by_the_replays_that_are_named(tmp_path, game):
    export = tmp_path / "trip.ofrenda"
    export.write_bytes(export_game(open_path(game)))
    assert "holds no replay" in run("coverage", export, status=2).stderr
    assert coverage(export, game, "--jobs", "2")["Chests opened", "village:chest"]


def test_the_command_names_what_it_cannot_use_writes_files_and_holds_a_floor(tmp_path, game, qapp):
    (game / "junk.replay.toml").write_text("format = ")
    other = campaign.write_game(tmp_path / "pack", ("three", {}))
    hand_over(game, "foreign", sitting(other, "", 2))
    (game / "typed.replay.toml").write_text('format = 1\nscene = "../pack/three.scene.toml"\n')
    edit(game / trip.BOARD, "moves = 99", 'moves = "many"')
    result = run("coverage", game, "--html", tmp_path / "c.html", "--csv", tmp_path / "c.csv", "--at-least", "10")
    assert result.stderr.count("another game") == 2
    assert all(name in result.stderr for name in ("junk.replay", trip.BOARD))
    assert "Exits taken: 1 / 2\n  Not covered: door (crypt.scene.toml [door])" in result.stdout
    assert (tmp_path / "c.html").read_text("utf-8").count("<img") == 2
    assert "Exits taken,door," in (tmp_path / "c.csv").read_text("utf-8")
    assert "Less than 90 %" in run("coverage", game, "--at-least", "90", status=1).stderr
