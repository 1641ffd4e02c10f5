"""What guides the player of a world: the current objective, the map and the journal, by every device."""

import pytest

from ofrenda.game.snapshot import deserialize_run, serialize_run
from ofrenda.kinds.world.view.item_card import details_of, effect_of
from ofrenda.player.screen import KeyEvent
from ofrenda.replay.checking import Replay
from ofrenda.scene.project import Project
from ofrenda.scene.storage import Overlay
from tests.player.hands import DESKTOP, Hands
from tests.player.support import run
from tests.support import SCENE, project_of
from tests.world.support import at, chest, game, node, scene

pytestmark = pytest.mark.usefixtures("qapp")

FIELD = " ".join(["." * 60] * 40)
KEY_CHEST = chest(at(0, 1), contents=["llave_plata"])
QUEST = node("find", "Objective", text="Find the key", target="chest", done_when="has(llave_plata)") + node(
    "leave", "Objective", text="Leave", after="find", target="door", done_at_target=True
)
DOOR = node("door", "Exit", at(4))
TALKER = (
    node("elder", "Character", at(1), title="Elder")
    + node("hello", "Line", parent="elder", text="Who goes there?")
    + node("answer", "Reply", parent="hello", text="A friend.")
)


def quest(size=DESKTOP):
    return Hands(project_of(scene(FIELD, at(0), KEY_CHEST, DOOR, QUEST)), SCENE, size)


def page(hands):
    return hands.game.presenter.book.page


def texts(hands):
    return [entry.text for entry in page(hands).entries()]


def press_on_screen(hands, buttons, finger=0):
    hands.frame()
    target = next(each for each in hands.game.presenter.hud.targets if list(each.buttons()) == buttons)
    hands.tap(target.area.center, finger)


def test_an_objective_that_is_done_stays_a_moment_before_the_next():
    hands = quest()
    plate = hands.game.presenter.hud.objective
    assert plate.shown.id == "find"
    hands.key("Return")
    assert plate.shown.id == "find"
    hands.wait(3)
    assert plate.shown.id == "leave"
    hands.key("J")
    assert texts(hands) == ["To do", "Leave", "Already done", "Find the key"]


def test_the_map_holds_play_and_leaves_nothing_in_the_replay():
    hands = quest()
    hands.player.key(KeyEvent("Right"))
    hands.wait()
    hands.key("M")
    hands.player.key(KeyEvent("Right", is_down=False))
    hands.wait()
    ticks = hands.game.run.frames[-1].ticks
    hands.key("Return", "Down", "Space", "E")
    hands.wait(1)
    assert (hands.game.run.frames[-1].ticks, page(hands).title) == (ticks, "Objectives")
    hands.key("Esc")
    assert (page(hands), hands.player.menu, hands.recorded) == (None, None, ["press right", "release right"])


def test_the_map_marks_the_hero_the_exits_the_altars_and_the_objective():
    hands = Hands(project_of(scene(FIELD, at(0), KEY_CHEST, DOOR, QUEST, node("altar", "Altar", at(9, 9)))), SCENE)
    hands.key("M")
    marks = {mark.legend: list(mark.at) for mark in page(hands).marks}
    assert marks == {"Way out": at(4), "Altar": at(9, 9), "You": at(0), "Objective": at(0, 1)}


def test_an_objective_in_another_world_is_marked_at_the_way_there():
    home = scene(".. ..", at(0), KEY_CHEST, QUEST, node("door", "Exit", at(1), to="cave.scene.toml"))
    hands = Hands(game(home, cave=scene("....", at(0), node("back", "Exit", at(3), to=SCENE))), SCENE)
    hands.player.key(KeyEvent("Right"))
    while hands.game.run.scene == SCENE:
        hands.wait()
    hands.key("M")
    assert (page(hands).marks[-1].legend, list(page(hands).marks[-1].at)) == ("Objective", at(3))


@pytest.mark.parametrize("finger", [0, None])
def test_a_finger_or_the_mouse_opens_zooms_drags_turns_and_shuts_it(finger):
    hands = Hands(project_of(scene(FIELD, at(0), KEY_CHEST, DOOR, QUEST)), SCENE)
    press_on_screen(hands, ["map"], finger)
    press_on_screen(hands, ["interact"], finger)
    hands.frame()
    hands.drag((300, 400), (200, 400), finger)
    assert page(hands).scroll.x == pytest.approx(100)
    press_on_screen(hands, ["next_spell"], finger)
    assert page(hands).title == "Objectives"
    press_on_screen(hands, ["back"], finger)
    press_on_screen(hands, ["journal"], finger)
    assert (page(hands).title, hands.recorded) == ("Objectives", [])


def test_a_gamepad_opens_turns_and_shuts_it():
    hands = quest()
    hands.pad("left_trigger")
    assert page(hands).title == "Map"
    hands.pad("right_shoulder")
    assert (page(hands).title, hands.game.presenter.controls()) == ("Objectives", "LB, RB: page · B: close")
    hands.pad("east")
    assert (page(hands), hands.recorded) == (None, [])


def test_a_long_journal_scrolls_by_keys_and_by_the_wheel_as_far_as_its_ends():
    tasks = (node(f"task{n}", "Objective", text=f"Task {n}") for n in range(40))
    hands = Hands(project_of(scene(".", at(0), *tasks)), SCENE, DESKTOP)
    hands.key("J")
    hands.frame()
    hands.key("Down", "Down", "Up")
    assert page(hands).scroll.y == 40
    hands.player.wheel(10_000)
    assert page(hands).scroll.y == page(hands).overflow.y > 40


def test_what_was_said_is_in_the_journal_once_and_is_saved_but_not_hashed():
    project = project_of(scene("..", at(0), TALKER))
    hands = Hands(project, SCENE, DESKTOP)
    hands.key(*["Return"] * 4, "J")
    assert texts(hands) == ["Elder", "Who goes there?", "— A friend."]
    run = hands.game.run
    loaded = deserialize_run(project, serialize_run(run), "save")
    assert loaded.transcript == run.transcript
    loaded.transcript = ()
    assert loaded.hash() == run.hash()


def test_a_game_with_nothing_to_tell_has_no_journal_and_a_maze_no_map():
    text = scene("..", at(0))
    hands = Hands(project_of(text), SCENE, DESKTOP)
    hands.key("J")
    assert (page(hands), hands.game.presenter.hud.objective.shown) == (None, None)
    assert "journal" not in hands.game.presenter.controls()
    maze = Hands(project_of(text.replace('type = "World"', 'type = "World"\nhas_map = false')), SCENE, DESKTOP)
    maze.key("M")
    maze.frame()
    assert (page(maze), [each.buttons() for each in maze.game.presenter.hud.targets]) == (None, [("inventory",)])


def test_an_access_object_says_what_it_opens_in_any_world():
    def titled(text, title):
        return text.replace('type = "World"', f'type = "World"\ntitle = "{title}"')

    door = node("door", "Exit", at(1), to="cave.scene.toml", requires="pase_mictlan")
    cave = scene("..", at(0), node("gate", "Gate", at(1), when="has(pase_mictlan)"))
    project = game(scene("..", at(0), door, items=["pase_mictlan"]), cave=titled(cave, "The Cave"))
    party = Hands(project, SCENE).game.level.party
    item = party.items["pase_mictlan"]
    assert effect_of(item, party) == "Opens a gate in The Cave and 1 more"
    assert details_of(item, party)[0] == "Opens a gate in The Cave, the way to The Cave"


def test_an_open_gate_is_drawn_behind_the_hero_who_stands_in_it():
    hands = Hands(project_of(scene(". . .", at(0, 1), node("gate", "Gate", at(0, 1), starts_open=True))), SCENE)
    level = hands.game.level
    assert hands.game.presenter.in_view(level.world.box) == [level.nodes["gate"], level.player]


def test_the_smoke_of_something_that_appears_has_a_colour_of_its_own():
    trigger = node("trigger", "Trigger", at(0), on=["entered chest appear"])
    hands = Hands(project_of(scene("....", at(0), trigger, chest(at(3), present=False, contents=["atole"]))), SCENE)
    hands.wait(0.2)
    red, green, blue = (hands.frame().pixels() >> shift & 255 for shift in (16, 8, 0))
    assert not ((red > 180) & (green < 40) & (blue > 180)).any()


def test_a_replay_carries_the_setting_that_lets_the_next_hero_take_over(play):
    settings = {"project.toml": b"format = 1\nnext_hero_takes_over = true\n"}
    text = scene("..", at(0), node("spikes", "Hazard", at(0), damage=1000, knockback=0))
    window = play(SCENE, Project(Overlay(game(text).files, settings)))
    run(window, 1.5)
    assert (window.game.level.party.lead, Replay(window.session.report()).run().problems) == (1, [])
