"""The card before a level, the goals' titles, and the menus at a level's end."""

import pytest

from ofrenda.game.opening import open_path
from ofrenda.graphics.geometry import Rect
from ofrenda.i18n import choose_language
from ofrenda.kinds.board.rules.inputs import Swap
from ofrenda.kinds.bubbles.level import Shoot
from ofrenda.view.devices import HAND
from ofrenda.view.status_panel import Status, compact_layout
from tests.board.support import layer
from tests.campaign import support as campaign
from tests.player.hands import DESKTOP, SIDEWAYS, UPRIGHT, Hands
from tests.player.tour import BOOSTERS, NINE_BY_NINE
from tests.support import ONE_SWAP, SCENE, board_text, field_text, full_rows, node_text, project_of, world_text

pytestmark = pytest.mark.usefixtures("qapp")

REDS = node_text("reds", "CollectGoal", piece="r", count=500)
SWAP = Swap((2, 3), (2, 4))


def at_card(scene, **options):
    return Hands(project_of(scene, **options), SCENE, at_card=True)


def choices(hands):
    return [item.text for item in hands.player.menu.items]


def choose(hands, text):
    hands.wait(1.3)  # an offer holds its menu back
    hands.tap(hands.layout.item(choices(hands).index(text)).center)


def tiles(hands):
    return [(goal.title, goal.left) for goal in hands.player.menu.goals]


@pytest.mark.parametrize(
    ("scene", "terms", "goals"),
    [
        (board_text(ONE_SWAP, REDS, moves=7), "You have 7 moves.", [("Red heart", 500)]),
        (board_text(ONE_SWAP, REDS, time_limit=30), "You have 30 seconds.", [("Red heart", 500)]),
        (field_text(full_rows(2)), "Keep the bubbles above the line.", [("Gems", 15)]),
        (field_text("r g b", shots=9, gems_to_win=0, row_seconds=0), "You have 9 shots.", [("Bubbles to clear", 3)]),
    ],
)
def test_a_level_waits_behind_a_card_of_its_goals(scene, terms, goals):
    hands = at_card(scene)
    before = hands.game.run.hash()
    hands.wait(2)
    assert (hands.player.menu.text, tiles(hands)) == (f"{terms}\nYour goal:", goals)
    assert (hands.game.recorder.ticks, hands.game.run.hash()) == (0, before)


@pytest.mark.parametrize(
    "begin",
    [
        lambda hands: hands.key("Return"),
        lambda hands: hands.key("Space"),
        lambda hands: hands.pad("south"),
        lambda hands: hands.tap(hands.layout.item(0).center),
        lambda hands: hands.tap(hands.layout.item(0).center, finger=None),
    ],
)
def test_the_press_that_puts_the_card_away_fires_no_shot(begin):
    begin(hands := at_card(field_text(full_rows(2))))
    hands.wait(0.2)
    assert (hands.player.menu, hands.game.recorder.ticks > 0, hands.recorded) == (None, True, [])


def test_a_stop_has_a_card_from_its_first_tick_and_a_way_back_to_the_map(tmp_path):
    hands = Hands(open_path(campaign.write_game(tmp_path / "pack", ("one", {}))).project, campaign.MAP)
    hands.key("Return")
    assert (choices(hands), hands.game.run.frames[-1].ticks) == (["Start playing", "Back to the map"], 0)
    hands.key("Esc")
    assert (hands.player.menu, hands.game.run.scene) == (None, campaign.MAP)


def test_a_map_that_an_altar_opened_is_not_called_a_level(tmp_path):
    folder = campaign.write_game(tmp_path / "pack", ("one", {}))
    start = node_text("start", "PlayerStart", position=[16, 16])
    altar = node_text("altar", "Altar", position=[16, 48], to=campaign.MAP)
    (folder / SCENE).write_text(world_text("... ...", start + altar))
    hands = Hands(open_path(folder).project, SCENE)
    hands.key("Return", "Esc")
    choose(hands, "Leave the map")
    assert hands.game.run.scene == SCENE


def test_there_is_no_card_for_another_attempt_for_free_play_or_for_a_scene_that_the_editor_plays():
    assert at_card(board_text(ONE_SWAP)).player.menu is None
    project = project_of(board_text(ONE_SWAP, REDS))
    hands = Hands(project, SCENE)
    hands.key("Esc")
    choose(hands, "Start again")
    assert hands.player.menu is None
    hands.player.open_game(project, SCENE, is_testing=True)
    assert hands.player.menu is None


def test_a_saved_level_goes_on_from_a_card_of_what_is_left():
    hands = Hands(project_of(board_text(ONE_SWAP, REDS, moves=7)), SCENE)
    hands.game.tick([SWAP])
    left = 500 - hands.game.level.engine.tally.collected[0]
    hands.key("Esc")
    choose(hands, "Save")
    choose(hands, "Load the saved game")
    assert (choices(hands), tiles(hands)) == (["Continue"], [("Red heart", left)])
    assert hands.player.menu.text.startswith("You have 6 moves.")


def test_a_goal_has_the_designers_title_in_the_language_of_the_moment():
    title = 'title = { en = "Hearts for Rosa", es = "Corazones para Rosa" }\n'
    field = field_text(full_rows(2), gems_title='"pearls"') + node_text("pop", "PopGoal") + title
    board, field = at_card(board_text(ONE_SWAP, REDS + title)), at_card(field)
    assert (tiles(board), tiles(field)) == ([("Hearts for Rosa", 500)], [("Hearts for Rosa", 30), ("pearls", 15)])
    choose_language("es")
    assert [hands.game.presenter.goals()[0].title for hands in (board, field)] == ["Corazones para Rosa"] * 2


def test_a_goal_with_no_title_is_named_in_a_players_words():
    goals = node_text("floor", "UnderlayGoal") + node_text("any", "BlockerGoal")
    goals += node_text("named", "BlockerGoal", kind="underlay")
    hands = at_card(board_text(ONE_SWAP, layer("UnderlayLayer", ". . . . .\n" * 4 + "1 1 . . .") + goals))
    assert [title for title, _ in tiles(hands)] == ["Carpet", "Obstacles", "Carpet"]


def test_the_panel_counts_a_goal_down_to_a_tick(monkeypatch):
    drawn = []
    monkeypatch.setattr("ofrenda.view.hud.label", lambda canvas, area, text, *look: drawn.append(text))
    monkeypatch.setattr("ofrenda.view.hud.icon", lambda canvas, art, area, name, *look: drawn.append(name))
    hands = Hands(project_of(board_text(ONE_SWAP, REDS + node_text("score", "ScoreGoal", score=1))), SCENE)
    hands.frame()
    assert ("500" in drawn, "hud/tick" in drawn) == (True, False)
    hands.game.tick([SWAP])
    hands.wait(6)
    hands.frame()
    assert {str(500 - hands.game.level.engine.tally.collected[0]), "hud/tick"} <= set(drawn)


def test_a_loss_offers_the_second_chance_before_a_booster_and_the_report_is_a_link():
    scene = board_text(ONE_SWAP, REDS, moves=1, boosters=BOOSTERS)
    hands = Hands(project_of(scene, settings="second_chances = 1\nchance_moves = 3"), SCENE)
    hands.game.tick([SWAP])
    menu = hands.wait_for_menu()
    assert [(item.text, item.value, item.is_link) for item in menu.items] == [
        ("3 more moves", "Free", False),
        ("Try again", "", False),
        ("Quit", "", False),
        ("Save a replay for a bug report", "", True),
    ]
    choose(hands, "3 more moves")
    assert (hands.recorded[-1], hands.game.presenter.animation.hud_state(99).moves_left) == ("play_on", 3)
    hands.game.level.engine.lose("out_of_moves")
    assert hands.wait_for_menu().items[0].value == "12 left"


def test_a_field_offers_more_shots():
    hands = Hands(project_of(field_text(full_rows(3), shots=1), settings="second_chances = 1"), SCENE)
    hands.game.tick([Shoot(0)])
    hands.wait_for_menu()
    choose(hands, "5 more shots")
    assert (hands.player.menu, hands.game.level.shots_left) == (None, 5)


@pytest.mark.parametrize("size", [UPRIGHT, SIDEWAYS, DESKTOP, (360, 600), (640, 340)])
@pytest.mark.parametrize("grid", [ONE_SWAP, NINE_BY_NINE, ". . . . . .\n" * 14])
def test_a_banner_keeps_off_the_board_and_the_goals(size, grid):
    hands, window = Hands(project_of(board_text(grid, REDS, boosters=BOOSTERS)), SCENE), Rect(0, 0, *size)
    stage = hands.game.presenter.stage(window)
    assert window.encloses(stage.banner)
    assert not any(map(stage.banner.intersects, [stage.level, stage.tray, *stage.panel.goals]))


def test_settings_offers_no_keys_to_a_finger():
    hands = Hands(project_of(board_text(ONE_SWAP)), SCENE)
    for device, has_keys in (("touch", False), ("mouse", True)):
        HAND.device = device
        hands.player.flow.start_menus.settings_item().on_choose()
        assert ("Keys" in choices(hands)) == has_keys


def test_a_map_that_was_dragged_away_centres_again_when_the_phone_is_turned(tmp_path):
    game = campaign.write_game(tmp_path / "pack", ("one", {"position": [1500, 380]}), size=[90, 18])
    hands = Hands(open_path(game).project, campaign.MAP, UPRIGHT)
    hands.drag((380, 150), (10, 150))
    hands.player.resize(UPRIGHT - (0, 40))  # a browser's bar
    assert hands.game.camera().map((1500, 380)).x < 0
    hands.player.resize(SIDEWAYS)
    assert hands.game.camera().map((1500, 380)).x == pytest.approx(SIDEWAYS.x / 2, abs=1)


def test_a_lone_goal_keeps_its_title_where_the_level_takes_all_the_height():
    status = Status("Level", (), tuple(at_card(board_text(ONE_SWAP, REDS)).player.menu.goals), (), (), 0)
    roomy, cramped = (compact_layout(status, Rect(0, 0, UPRIGHT.x, height)) for height in (UPRIGHT.y, 0))
    assert cramped.goals == roomy.goals
