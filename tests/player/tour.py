"""A walk through every screen of the sample game. Each step gives a name, and the `Hands` that show it."""

from ofrenda.diagnostics import OfrendaError
from ofrenda.game.opening import open_path
from ofrenda.kinds.board.rules.inputs import Swap
from ofrenda.kinds.bubbles.level import Shoot
from ofrenda.kinds.world.arms import SPELLS, WEAPONS
from ofrenda.kinds.world.items.tables import HEROES, ITEMS
from ofrenda.kinds.world.nodes.dialogue import Line
from ofrenda.rules.actions import Press
from ofrenda.view.devices import HAND
from tests.player.hands import Hands, pass_card
from tests.support import ONE_SWAP, SAMPLE, SCENE, board_text, field_text, full_rows, node_text, project_of
from tests.world.support import at, chest, scene, spawn

VILLAGE = "worlds/pueblo.scene.toml"
BOOSTERS = "{ hammer = 1, glove = 2, shuffle = 1, extra_moves = 12 }"
NINE_BY_NINE = ". . . . . . . . .\n" * 9


def menus(project, size):
    hands = Hands(project, VILLAGE, size, whole=True)
    yield "title", hands
    hands.player.menu.items[0].on_choose()
    flow = hands.player.flow
    flow.pause()
    yield "pause", hands
    flow.start_menus.settings_item().on_choose()
    yield "settings", hands
    device, HAND.device = HAND.device, "keys"
    flow.start_menus.settings_item().on_choose()
    HAND.device = device
    hands.player.menu.items[-2].on_choose()
    yield "keys", hands
    hands.player.menu.items[0].on_choose()
    yield "new key", hands
    flow.reports.ask_note()
    yield "note", hands
    flow.reports.item(flow.pause).on_choose()
    yield "report", hands
    flow.start_menus.confirm_new_game(flow.pause)
    yield "new game", hands
    hands.player.show_notice("The game cannot start", OfrendaError.at("levels/a.scene.toml", "It is damaged. " * 8))
    yield "notice", hands


def puzzles(project, size):
    for path in project.level_paths():
        if path.startswith(("boards/", "bubbles/", "camino")):
            hands = Hands(project, path, size, at_card=True)
            if hands.player.menu:
                yield f"card of {path}", hands
            pass_card(hands.player)
            yield path.removesuffix(".scene.toml"), hands
    goals = "".join(node_text(piece, "CollectGoal", piece=piece, count=120) for piece in "rgbyp")
    lesson = node_text("lesson", "TutorialStep", text="Swap two pieces to make a line of three of one colour.")
    yield "full board", Hands(project_of(board_text(NINE_BY_NINE, goals + lesson, boosters=BOOSTERS)), SCENE, size)
    stars = {"one_star": 1, "two_stars": 2, "three_stars": 9000}
    field = field_text(full_rows(12), rows=16, visible_rows=9, shots=20, **stars)
    yield "bubble puzzle", Hands(project_of(field), SCENE, size)
    for name, nodes in (("lost", goals), ("won", node_text("goal", "ScoreGoal", score=1))):
        text = board_text(ONE_SWAP, nodes, moves=1, boosters=BOOSTERS, **stars)
        hands = Hands(project_of(text), SCENE, size)
        hands.game.tick([Swap((2, 3), (2, 4))])
        hands.wait_for_menu()
        yield name, hands


def cards_and_lessons(project, size):
    goals = "".join(node_text(f"goal{n}", "CollectGoal", piece=piece, count=120) for n, piece in enumerate("rgbyp" * 2))
    yield "crowded card", Hands(project_of(board_text(NINE_BY_NINE, goals)), SCENE, size, at_card=True)
    step = node_text("step", "TutorialShot", text="Aim at two of the same colour, and shoot.", angle=-20)
    goal = node_text("goal", "PopGoal", count=99, title="Lanterns for the far shore")
    field = field_text(full_rows(4), shots=1, gems_to_win=0) + step + goal
    hands = Hands(project_of(field, settings="second_chances = 1"), SCENE, size)
    hands.wait(0.7)
    yield "field lesson", hands
    hands.game.tick([Shoot(0)])
    hands.wait_for_menu()
    yield "more shots", hands
    hands.player.menu.items[0].on_choose()
    hands.wait(0.3)
    yield "played on", hands
    grid = NINE_BY_NINE.replace(". .", "r:bomb g:bomb", 1)
    hands = Hands(
        project_of(board_text(grid, node_text("goal", "ScoreGoal", score=90_000), boosters=BOOSTERS)), SCENE, size
    )
    hands.game.tick([Swap((0, 0), (1, 0))])
    hands.wait(0.8)
    yield "banner", hands


def worlds(project, size):
    hands = Hands(project, VILLAGE, size)
    level = hands.game.level
    yield "village", hands
    yield from book(hands)
    for hero in project.table(HEROES):
        level.party.join(hero)
    level.party.add_items(project.table(ITEMS))
    level.party.add_items(f"{table.name}/{id}" for table in (WEAPONS, SPELLS) for id in project.table(table))
    yield "full party", hands
    for line in hands.game.run.node.find_all(Line):
        level.talk.line = line
        yield f"talk {line.id}", hands
    level.talk.line = None
    for name, buttons in (
        ("inventory", ["inventory"]),
        ("details", ["details"]),
        ("choices", ["back", "interact"]),
        ("upgrades", ["back", "upgrades"]),
        ("specials", ["up"]),
    ):
        hands.game.tick([Press(button) for button in buttons])
        hands.wait()
        yield name, hands
    text = scene(("." * 30 + " ") * 30, at(14, 2), spawn(at(18, 4), monster="rey_del_mictlan"), chest(at(14, 3)))
    hands = Hands(project_of(text), SCENE, size)
    hands.wait(1)
    yield "boss", hands


def book(hands):
    level, presenter = hands.game.level, hands.game.presenter
    hands.wait()
    while level.talk.line:
        hands.game.tick([Press("interact")])
    hands.wait(4)
    for _ in range(4):
        level.objectives.open(level.party)[0].perform("complete", level)
        hands.wait()
    yield "objective done", hands
    for name, button in (("map", "map"), ("close map", "interact"), ("objectives", "journal"), ("talks", "next_hero")):
        presenter.button(button, True)
        presenter.button(button, False)
        yield name, hands
    presenter.button("back", True)
    hands.wait(3)


def tour(size, device):
    project, HAND.device = open_path(SAMPLE).project, device
    for part in (menus, puzzles, cards_and_lessons, worlds):
        yield from part(project, size)
