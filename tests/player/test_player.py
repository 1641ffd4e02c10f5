import subprocess
import sys
from itertools import pairwise

from PySide6.QtTest import QTest

from ofrenda.game.opening import open_path
from tests.player.support import Key, choose, drag, run
from tests.support import ONE_SWAP, SAMPLE, board_text, node_text, world_text

THREE_REDS = node_text("goal", "CollectGoal", count=3)
START = node_text("start", "PlayerStart", position=[16, 16])


def test_a_swap_is_animated_before_the_win_screen_shows(play):
    window = play(board_text(ONE_SWAP, THREE_REDS, refill=False))
    drag(window, (2, 3), (2, 4))
    frames = []
    for _ in range(5):
        run(window, 0.1)
        frames.append(window.grab().toImage())
    assert (window.game.level.outcome, window.menu) == ("won", None)
    assert all(frames.count(frame) == 1 for frame in frames)
    run(window, 3)
    assert (window.menu.heading, window.menu.text) == ("You won!", "Score: 30")


def test_running_out_of_moves_loses_and_the_board_can_be_tried_again(play):
    window = play(board_text(ONE_SWAP, node_text("goal", "ScoreGoal", score=99_999), moves=1))
    drag(window, (0, 0), (1, 0))
    run(window, 1)
    assert window.game.level.state()["moves_left"] == 1
    for cell in ((2, 3), (2, 4)):
        drag(window, cell, cell)
    run(window, 20)
    assert window.menu.text.startswith("You ran out of moves.")
    choose(window, "Try again")
    assert (window.menu, window.game.level.state()["moves_left"]) == (None, 1)


def test_a_board_is_played_by_keys(play):
    window = play(board_text(ONE_SWAP, THREE_REDS))
    for key in (Key.Key_Down, Key.Key_Down, Key.Key_Space, Key.Key_Down):
        QTest.keyClick(window, key)
    run(window, 0.1)
    assert window.game.level.outcome == "won"


def test_a_locked_chest_says_what_it_needs_and_play_goes_on(spanish, play):
    window = play(world_text("....", START + node_text("c", "Chest", position=[112, 16], key="llave_plata")))
    QTest.keyPress(window, Key.Key_D)
    run(window, 1)
    QTest.keyClick(window, Key.Key_Return)
    run(window, 0.1)
    assert (window.game.presenter.message, window.menu) == ("Necesitas: Llave de Plata", None)


def test_the_hero_fights_and_can_fall(play):
    window = play(world_text(". . . .", START + node_text("e", "EnemySpawn", position=[16, 112], count=2)))
    QTest.keyPress(window, Key.Key_Space)
    for _ in range(8):
        run(window, 0.25)
        window.grab()
    assert window.game.level.state()["experience"] == 20

    window = play(world_text("....", START + node_text("e", "EnemySpawn", position=[48, 16], monster="alebrije")))
    run(window, 15)
    assert window.menu.text.startswith("Xóchitl has fallen.")


def test_escape_pauses_lets_go_of_the_keys(play):
    window = play(world_text("........", START))
    QTest.keyPress(window, Key.Key_Right)
    run(window, 0.1)
    QTest.keyClick(window, Key.Key_Escape)
    choose(window, "Continue")
    position = window.game.level.state()["position"]
    run(window, 0.5)
    assert window.game.level.state()["position"] == position


def test_a_level_that_leads_nowhere_lists_the_others(play):
    window = play("boards/01_cempasuchil.scene.toml", open_path(SAMPLE).project)
    QTest.keyClick(window, Key.Key_Escape)
    choose(window, "Levels")
    choose(window, "Candles")
    assert window.windowTitle() == "Candles – The Marigold Path"


def test_the_next_level_is_the_next_by_number(play, tmp_path):
    (tmp_path / "project.toml").write_text("format = 1\n")
    for number in (1, 2, 10):
        (tmp_path / f"level{number}.scene.toml").write_text(board_text(ONE_SWAP, THREE_REDS, refill=False))
    window = play("level1.scene.toml", open_path(tmp_path).project)
    for number in (2, 10):
        drag(window, (2, 3), (2, 4))
        run(window, 4)
        choose(window, "Next level")
        choose(window, "Start playing")
        window.game.pause()
        assert window.game.run.scene == f"level{number}.scene.toml"


def test_the_player_loads_nothing_of_the_editor():
    script = "import sys, ofrenda.cli, ofrenda.platforms.qt.launch\n"
    script += "print([m for m in sys.modules if 'ofrenda_editor' in m])"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"


def test_starting_a_world_again_asks_first(play):
    window = play(world_text("....", START))
    level = window.game.level
    QTest.keyClick(window, Key.Key_Escape)
    choose(window, "Start again")
    assert (window.menu.heading, window.menu.selected.text) == (
        "Start this world again?",
        "Back",
    )
    assert window.game.level is level
    choose(window, "Start again")
    assert (window.menu, window.game.level is level) == (None, False)


def test_every_special_item_of_the_sample_shows_in_the_corner(play):
    window = play("worlds/pueblo.scene.toml", open_path(SAMPLE).project)
    party, frames = window.game.level.party, []
    for item in [id for id, item in party.items.items() if item.is_special][:14]:
        party.specials[item] = 1
        frames.append(window.grab().toImage())
    assert len(frames) == 14
    assert all(before != after for before, after in pairwise(frames))
