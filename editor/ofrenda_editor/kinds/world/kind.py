"""Adventure worlds, as a kind of level in the editor."""

from pathlib import Path

from ofrenda.i18n import N_
from ofrenda.kinds.world.autotile.patterns import Outside
from ofrenda.kinds.world.autotile.rule_sets import RULES_SUFFIX, RuleSet
from ofrenda.kinds.world.behaviours.states import StateName
from ofrenda.kinds.world.behaviours.table import StateList
from ofrenda.kinds.world.items.gifts import GiftId
from ofrenda.kinds.world.looks.look import Look
from ofrenda.kinds.world.looks.sheets import SHEET_SUFFIX, Clip, SpriteSheet
from ofrenda.kinds.world.nodes.auto_layer import GroupId
from ofrenda.kinds.world.nodes.places import ArrivalId
from ofrenda.kinds.world.root import World
from ofrenda.kinds.world.tiles.tilesets import TILESET_SUFFIX, Tile, Tileset
from ofrenda.scene.images import IMAGE_SUFFIXES
from ofrenda.scene.nested import EntryList
from ofrenda_editor.commands import Command
from ofrenda_editor.editor_kind import EditorKind, FileCommand, FileType, PanelKind
from ofrenda_editor.kinds.world.autotile.commands import AUTOTILE_COMMANDS
from ofrenda_editor.kinds.world.exchange.formats import WORLD_FORMATS
from ofrenda_editor.lazy import Lazy

_COMMANDS = {
    "world.walls": Command(N_("Show Walls"), "wall", ("W",)),
    "world.radii": Command(N_("Show Enemy Radii"), "radar"),
    "world.grid": Command(N_("Show Grid"), "grid", ("G",)),
    "tiles.replace": Command(N_("Replace Tile…"), "find-replace", ("Ctrl+R",)),
    "world.neighbours": Command(N_("Show Neighbouring Worlds"), "view-grid-plus-outline"),
    "atlas.move": Command(N_("Move Worlds"), "cursor-move", ("S",)),
    "atlas.door": Command(N_("Add Door"), "door-open", ("D",)),
    "atlas.add": Command(N_("Add World…"), "plus", ("N",)),
    "atlas.open": Command(N_("Open World"), "open-in-app", ("Return",)),
    "atlas.take_off": Command(N_("Remove from Map"), "map-marker-remove-outline", ("Del",)),
    "atlas.snap": Command(N_("Snap to Edges and Tiles"), "magnet", ("Shift+G",)),
    "atlas.up": Command(N_("Show Floor Above"), "chevron-double-up", ("PgUp",)),
    "atlas.down": Command(N_("Show Floor Below"), "chevron-double-down", ("PgDown",)),
    "atlas.zoom_out": Command(N_("Zoom Out"), "magnify-minus-outline", ("Ctrl+-",)),
    "atlas.zoom_in": Command(N_("Zoom In"), "magnify-plus-outline", ("Ctrl++", "Ctrl+=")),
    "atlas.fit": Command(N_("Fit All Worlds"), "fit-to-screen-outline", ("F",)),
    "atlas.enlarge": Command(N_("Expand Bottom Panel"), "arrow-expand-vertical"),
    "prefab.scale": Command(N_("Scale to World’s Tiles"), "resize"),
    "dialogue.line": Command(N_("Add Line"), "message-plus"),
    "dialogue.reply": Command(N_("Add Reply"), "message-reply"),
    "dialogue.up": Command(N_("Move Up"), "arrow-up"),
    "dialogue.down": Command(N_("Move Down"), "arrow-down"),
    "dialogue.delete": Command(N_("Delete"), "trash-can-outline"),
    "world.progression": Command(N_("Show Unlock Order"), "map-marker-path", ("O",)),
    "file.make_tileset": Command(N_("Create Tileset"), "view-grid-outline"),
    "tileset.new": Command(N_("New Tileset from Picture…"), "image-plus"),
    "tileset.use": Command(N_("Add Tileset to Layer"), "layers-plus"),
    "file.make_sheet": Command(N_("Create Sprite Sheet"), "animation-outline"),
    "sheet.new": Command(N_("New Sprite Sheet from Picture…"), "image-plus"),
    "animation.add": Command(N_("Add Animation…"), "plus"),
    "animation.rename": Command(N_("Rename Animation…"), "rename-box", ("F2",)),
    "animation.delete": Command(N_("Delete Animation"), "trash-can-outline", ("Del",)),
    "tileset.adopt": Command(N_("Set as World’s Tileset"), "swap-horizontal"),
    "tileset.own_art": Command(N_("Use Only Own Art"), "palette"),
    "tileset.recount": Command(N_("Recount Tiles"), "grid"),
    "terrain.add": Command(N_("Add Terrain…"), "plus"),
    "terrain.delete": Command(N_("Delete Terrain"), "trash-can-outline"),
    **AUTOTILE_COMMANDS,
}


def _is_tileset(file: Path) -> bool:
    return file.name.lower().endswith(TILESET_SUFFIX)


WORLD = EditorKind(
    root=World,
    editor=Lazy(f"{__package__}.editor:WorldEditor"),
    pilot=Lazy(f"{__package__}.pilot.pilot:WorldPilot"),
    commands=_COMMANDS,
    instance_commands={"prefab.scale": Lazy("ofrenda_editor.document.instances:scale_to_tiles")},
    scene_commands={"tiles.replace": Lazy(f"{__package__}.replacing.dialog:replace_tile")},
    project_check=Lazy(f"{__package__}.checks:proof_problems"),
    project_notes=Lazy(f"{__package__}.checks:proof_notes"),
    live_check=Lazy(f"{__package__}.live_proof:LiveProof"),
    file_types={
        SHEET_SUFFIX: FileType(
            SpriteSheet, {"animations": Clip}, Lazy("ofrenda.kinds.world.looks.sheets:sheet_problems")
        ),
        TILESET_SUFFIX: FileType(
            Tileset,
            {"tiles": Tile},
            Lazy(f"{__package__}.checks:tileset_problems"),
            Lazy(f"{__package__}.merging:align_tilesets"),
        ),
        RULES_SUFFIX: FileType(RuleSet, {}, Lazy(f"{__package__}.checks:rule_set_problems")),
    },
    align=Lazy(f"{__package__}.merging:align_worlds"),
    outdated=Lazy(f"{__package__}.outdated_tiles:outdated_tiles"),
    exchange=WORLD_FORMATS,
    new_level=Lazy(f"{__package__}.new_world:new_world"),
    new_prefab=Lazy(f"{__package__}.new_world:new_prefab"),
    panels={
        "atlas": PanelKind(N_("World Map"), Lazy(f"{__package__}.atlas.panel:WorldMapPanel"), 480),
        "dialogue": PanelKind(N_("Dialogue"), Lazy(f"{__package__}.dialogue_panel:DialoguePanel")),
        "progression": PanelKind(N_("Progression"), Lazy(f"{__package__}.unlock_graph.panel:ProgressionPanel")),
        "tileset": PanelKind(
            N_("Tileset"),
            Lazy(f"{__package__}.tileset.panel:TilesetPanel"),
            opens=_is_tileset,
            file_commands={
                "file.make_tileset": FileCommand(
                    IMAGE_SUFFIXES, Lazy(f"{__package__}.tileset.panel:TilesetPanel.cut_up")
                )
            },
        ),
        "sprites": PanelKind(
            N_("Sprites"),
            Lazy(f"{__package__}.looks.panel:SpritePanel"),
            opens=lambda file: file.name.lower().endswith(SHEET_SUFFIX),
            file_commands={
                "file.make_sheet": FileCommand(IMAGE_SUFFIXES, Lazy(f"{__package__}.looks.panel:SpritePanel.slice"))
            },
        ),
        "autotile": PanelKind(
            N_("Auto-tiling"),
            Lazy(f"{__package__}.autotile.panel:RulesPanel"),
            opens=lambda file: file.name.lower().endswith(RULES_SUFFIX),
        ),
    },
    fields={
        Outside: Lazy(f"{__package__}.autotile.fields:OutsideField"),
        GroupId: Lazy(f"{__package__}.autotile.fields:GroupField"),
        Look: Lazy(f"{__package__}.looks.field:LookField"),
        ArrivalId: Lazy(f"{__package__}.fields:ArrivalField"),
        GiftId: Lazy(f"{__package__}.fields:GiftField"),
        EntryList: Lazy("ofrenda_editor.fields.entries:EntryListField"),
        StateList: Lazy(f"{__package__}.enemies.fields:StatesField"),
        StateName: Lazy(f"{__package__}.enemies.fields:StateNameField"),
    },
    row_previews={
        "monsters": Lazy(f"{__package__}.previews:MonsterPreview"),
        "behaviours": Lazy(f"{__package__}.enemies.preview:BehaviourPreview"),
    },
)
