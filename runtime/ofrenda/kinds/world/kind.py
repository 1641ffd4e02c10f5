"""Adventure worlds, as a kind of level."""

from pathlib import Path

from ofrenda.i18n import N_
from ofrenda.kinds.world.arms import SPELLS, WEAPONS
from ofrenda.kinds.world.behaviours.projectiles import PROJECTILES
from ofrenda.kinds.world.behaviours.table import BEHAVIOURS
from ofrenda.kinds.world.coverage import event_subjects
from ofrenda.kinds.world.expectations import party_from, with_english_names
from ofrenda.kinds.world.items.effects import BUILTIN_EFFECTS, SPECIAL_EFFECTS
from ofrenda.kinds.world.items.tables import HEROES, ITEMS, UPGRADES
from ofrenda.kinds.world.items.variables import VARIABLES
from ofrenda.kinds.world.labels import LABELS
from ofrenda.kinds.world.nodes import paths
from ofrenda.kinds.world.nodes.auto_layer import AutoLayer
from ofrenda.kinds.world.nodes.dialogue import Character, Line, Reply
from ofrenda.kinds.world.nodes.marker import Marker
from ofrenda.kinds.world.nodes.objective import Objective
from ofrenda.kinds.world.nodes.objects import Chest, Decoration, Gate, Pickup, PlayerStart
from ofrenda.kinds.world.nodes.places import Altar, Exit, Trigger
from ofrenda.kinds.world.nodes.puzzles import Block, Breakable, Hazard, Lever, Plate
from ofrenda.kinds.world.nodes.rooms import Room
from ofrenda.kinds.world.nodes.rules import Rule, Timer
from ofrenda.kinds.world.nodes.scenery import ImageLayer
from ofrenda.kinds.world.nodes.spawns import EnemySpawn
from ofrenda.kinds.world.nodes.tile_layer import TileLayer
from ofrenda.kinds.world.root import World
from ofrenda.kinds.world.rules.level import WorldLevel
from ofrenda.kinds.world.sounds import SOUNDS
from ofrenda.kinds.world.tables import MONSTERS
from ofrenda.level_kind import LevelKind
from ofrenda.rules.buttons import Button
from ofrenda.view.presenter import LevelView


def _view() -> LevelView:
    from ofrenda.kinds.world.view.objects import world_drawing
    from ofrenda.kinds.world.view.presenter import WorldPresenter

    return LevelView(world_drawing, WorldPresenter)


WORLD = LevelKind(
    root=World,
    view=_view,
    level=WorldLevel,
    labels=LABELS,
    nodes=(
        TileLayer,
        AutoLayer,
        ImageLayer,
        Marker,
        PlayerStart,
        EnemySpawn,
        paths.Path,
        Chest,
        Gate,
        Pickup,
        Decoration,
        Trigger,
        Room,
        Exit,
        Altar,
        Lever,
        Plate,
        Block,
        Breakable,
        Hazard,
        Rule,
        Timer,
        Objective,
        Character,
        Line,
        Reply,
    ),
    art=Path(__file__).with_name("art"),
    tables=(MONSTERS, BEHAVIOURS, PROJECTILES, WEAPONS, SPELLS, ITEMS, HEROES, UPGRADES, VARIABLES),
    sounds=SOUNDS,
    buttons={
        "magic": Button(N_("Cast a spell"), "Control", pad="north"),
        "next_weapon": Button(N_("Next weapon"), "Q", pad="left_shoulder"),
        "next_spell": Button(N_("Next spell"), "E", pad="right_shoulder"),
        "next_hero": Button(N_("Next hero"), "Tab", pad="right_trigger"),
        "inventory": Button(N_("Inventory"), "I", pad="east"),
        "upgrades": Button(N_("Upgrades"), "U", pad="select"),
        "map": Button(N_("Map"), "M", pad="left_trigger"),
        "journal": Button(N_("Journal"), "J", pad="right_stick"),
    },
    event_subjects=event_subjects,
    expectation_readers={"heroes": with_english_names},
    party_scope=party_from,
    entries=((SPECIAL_EFFECTS, BUILTIN_EFFECTS),),
)
