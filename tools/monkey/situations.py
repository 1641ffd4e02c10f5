"""The states that the editor can be in: each kind of scene, in Try and out, and each panel with something open."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

BOARD, FIELD = "boards/01_cempasuchil.scene.toml", "bubbles/01_cenote.scene.toml"
WORLD, PREFAB, CAMPAIGN = "worlds/pueblo.scene.toml", "prefabs/altar.scene.toml", "camino.scene.toml"
_KINDS = {BOARD: "MatchBoard", FIELD: "BubbleField", WORLD: "World", PREFAB: "Group", CAMPAIGN: "Campaign"}
_REPLAY, _VISIT = "replays/01_cempasuchil.replay.toml", "replays/visit.replay.toml"


class Situation(NamedTuple):
    """A state of the editor, in which some commands are available."""

    scene: str | None
    """None closes every tab."""
    commands: tuple[str, ...] = ("",)
    """How the names of the commands that are worth firing here begin."""
    is_trying: bool = False
    node: str = ""
    """The type of node to select, or "instance"; else any nodes."""
    dock: str = "palette"
    file: str = ""
    """To open in its panel, or to select in FileSystem."""
    prepare: Callable = lambda panel: None
    """Is given the dock's panel, if it has one."""
    first: tuple[str, ...] = ()
    """Commands to fire beforehand."""
    is_merging: bool = False
    """Whether the project is a git repository, in which a merge has stopped at a conflict."""


def _show_terrains(panel):
    panel.modes.setCurrentIndex(1)


def _place_world(panel):
    state = panel.map.state
    state.chart.catch_up()
    state.show_floor(panel.tabs.page.document.root.map_floor)
    state.select([WORLD])
    QTest.keyClick(panel.map.view, Qt.Key.Key_Left)


def _choose_rule(panel):
    panel.tree.setCurrentItem(list(panel.tree.items_by_place.values())[-1])


def _show_builtin_rules(panel):
    panel.chooser.setCurrentIndex(panel.chooser.count() - 1)
    panel.chooser.activated.emit(panel.chooser.currentIndex())


def _show_level(panel):
    panel.playtests.pages.setCurrentIndex(0)


def _show_table(panel):
    """It shows once a level has been read."""
    panel.playtests.pages.setCurrentIndex(2)
    for _ in range(2000):
        if panel.playtests.table.view.isVisible():
            return
        QTest.qWait(5)


def _load_replay(panel):
    while panel.task.is_busy:
        QTest.qWait(5)
    panel.playback_view.seek(0)


def _add_an_assertion(panel):
    _load_replay(panel)
    panel.side.setCurrentWidget(panel.assertions)
    panel.assertions.box.setText("true")
    panel.assertions.box.returnPressed.emit()


def _show_explore(panel):
    panel.reports.show_replay()
    panel.side.setCurrentWidget(panel.explore)


def _go_to_end(panel):
    _load_replay(panel)
    panel.playback_view.seek(panel.session.now.length)


SCENES = (
    Situation(None),
    Situation(BOARD),
    Situation(BOARD, is_trying=True),
    Situation(FIELD),
    Situation(FIELD, is_trying=True),
    Situation(WORLD, is_merging=True),
    Situation(PREFAB),
    Situation(CAMPAIGN),
)
PANELS = (
    Situation(PREFAB, ("node.", "prefab.", "edit."), node="Altar", first=("node.lock", "node.lock", "edit.undo")),
    Situation(WORLD, ("prefab.",), node="instance"),
    Situation(PREFAB, ("signal.",), node="Altar", dock="signals"),
    Situation(WORLD, ("dialogue.",), node="Line", dock="dialogue"),
    Situation(WORLD, ("tileset.",), node="TileLayer", dock="tileset", file="art/miscounted.tileset.toml"),
    Situation(PREFAB, ("terrain.",), dock="tileset", file="art/suelos.tileset.toml", prepare=_show_terrains),
    Situation(WORLD, ("atlas.",), dock="atlas", prepare=_place_world),
    Situation(WORLD, ("sheet.", "animation."), dock="sprites", file="art/itzel.sprite.toml"),
    Situation(WORLD, ("autotile.",), dock="autotile", file="art/hedges.autotile.toml", prepare=_choose_rule),
    Situation(WORLD, ("autotile.copy",), dock="autotile", prepare=_show_builtin_rules),
    Situation(PREFAB, ("world.values",), dock="autotile", first=("autotile.use",)),
    Situation(BOARD, ("row.",), dock="data", file="data/items.toml"),
    Situation(BOARD, ("replay.",), dock="replay", file=_VISIT, prepare=_load_replay),
    Situation(BOARD, ("replay.",), dock="replay", file=_REPLAY, prepare=_load_replay),
    Situation(BOARD, ("replay.remove_assertion",), dock="replay", file=_REPLAY, prepare=_add_an_assertion),
    Situation(BOARD, ("replay.explore",), dock="replay", prepare=_show_explore),
    Situation(BOARD, ("replay.explore_stop",), dock="replay", prepare=_show_explore, first=("replay.explore",)),
    Situation(BOARD, ("takeover.",), dock="replay", file=_VISIT, prepare=_go_to_end, first=("replay.take_over",)),
    Situation(BOARD, ("playtest.",), dock="playtest", prepare=_show_level),
    Situation(BOARD, ("playtest.",), dock="playtest", prepare=_show_table),
    Situation(BOARD, ("file.",), dock="filesystem", file="boards/02_veladoras.scene.toml"),
    Situation(BOARD, ("file.",), dock="filesystem", file="art/sal.svg"),
    Situation(BOARD, ("git.",), is_merging=True),
    Situation(BOARD, ("run.pause", "run.step", "run.stop"), first=("run.scene",)),
)


def arrange(monkey, situation):
    """Bring the editor into `situation`, with a new copy of the project if the monkey has ruined this one."""
    if not _arrange(monkey, situation):
        monkey.start_over()
        assert _arrange(monkey, situation), f"cannot arrange {situation}"


def is_arranged(monkey, situation):
    """As far as the scene in front goes."""
    if not (page := monkey.page):
        return situation.scene is None
    is_trying, kind = page.level_editor.takeover is not None, page.document.scene.top.type_name
    return (page.document.path, kind, is_trying) == (situation.scene, _KINDS.get(situation.scene), situation.is_trying)


def _arrange(monkey, situation):
    window, project = monkey.window, monkey.sandbox.project
    workspace, wanted = window.tabs.workspace, filter(None, (situation.scene, situation.file))
    if not (workspace and workspace.folder.root == project and all((project / path).is_file() for path in wanted)):
        return False
    monkey.end_game()
    if situation.is_merging:
        monkey.sandbox.start_merge()
    if situation.scene is None:
        for page in window.tabs.pages():
            workspace.close(page.document)
    elif not (window.tabs.open_scene(situation.scene) and _arrange_scene(monkey, situation)):
        return False
    dock = next(dock for dock in window.docks.all if dock.objectName() == situation.dock)
    dock.reveal()
    monkey.fire("takeover.discard")
    if dock is window.docks.filesystem:
        window.docks.files.choose(situation.file)
    elif situation.file:
        window.files.open(situation.file)
    if situation.dock in window.docks.panels:
        situation.prepare(dock.content)
    for name in situation.first:
        monkey.settle()
        monkey.fire(name)
    return True


def _arrange_scene(monkey, situation):
    document = monkey.page.document
    if (monkey.page.level_editor.takeover is not None) != situation.is_trying:
        monkey.fire("level.try")
    if situation.node:
        nodes = [n for n in document.root.walk() if situation.node == ("instance" if n.is_instance else n.type_name)]
        if not nodes:
            return False
        document.select([monkey.rng.choice(nodes)])
    return is_arranged(monkey, situation)
