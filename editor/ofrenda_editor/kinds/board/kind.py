"""Match-3 boards, as a kind of level in the editor."""

from ofrenda.i18n import N_
from ofrenda.kinds.board.blocker_table import HarmList, LayerPictures
from ofrenda.kinds.board.effect_table import ColorList
from ofrenda.kinds.board.model.tokens import PieceToken, PieceTokens, Weights
from ofrenda.kinds.board.nodes.board import MatchBoard
from ofrenda.kinds.board.tables import DetectorName, FamilyName, MaskProperty, PowerName
from ofrenda_editor.commands import Command
from ofrenda_editor.editor_kind import EditorKind
from ofrenda_editor.kinds.board.exchange.formats import BOARD_FORMATS
from ofrenda_editor.lazy import Lazy

_COMMANDS = {
    "board.swaps": Command(N_("Show Legal Swaps"), "swap-horizontal-bold", ("W",)),
    "board.flow": Command(N_("Show Piece Flow"), "waterfall", ("O",)),
    "board.generate": Command(N_("Generate Boards…"), "creation"),
    "try.boosters": Command(N_("Lend Every Booster"), "hammer"),
    "try.mute": Command(N_("Mute"), "volume-off"),
    "try.calm": Command(N_("Reduced Motion"), "motion-pause-outline"),
}
_FIELDS = {
    MaskProperty: "mask_field",
    Weights: "WeightsField",
    PieceToken: "piece_field",
    PieceTokens: "PiecesField",
    ColorList: "ColorsField",
    PowerName: "power_field",
    DetectorName: "detector_field",
    FamilyName: "family_field",
}
_BLOCKER_FIELDS = {HarmList: "HarmsField", LayerPictures: "LayerPicturesField"}

BOARD = EditorKind(
    root=MatchBoard,
    editor=Lazy(f"{__package__}.editor:BoardEditor"),
    commands=_COMMANDS,
    exchange=BOARD_FORMATS,
    simulator=Lazy(f"{__package__}.simulator:BoardSimulator"),
    designer=Lazy(f"{__package__}.generate.designer:BoardDesigner"),
    project_commands={"board.generate": Lazy(f"{__package__}.generate.dialog:open_generator")},
    fields={declared: Lazy(f"{__package__}.fields:{name}") for declared, name in _FIELDS.items()}
    | {declared: Lazy(f"{__package__}.blocker_fields:{name}") for declared, name in _BLOCKER_FIELDS.items()},
    row_pictures={
        "boosters": Lazy(f"{__package__}.booster_preview:row_picture"),
        "blockers": Lazy("ofrenda.kinds.board.view.goal_art:counted_image"),
    },
    row_previews={
        "blockers": Lazy(f"{__package__}.blocker_preview:BlockerPreview"),
        "boosters": Lazy(f"{__package__}.booster_preview:BoosterPreview"),
        "patterns": Lazy(f"{__package__}.previews:PatternPreview"),
        **dict.fromkeys(("specials", "combinations", "effects"), Lazy(f"{__package__}.previews:PowerPreview")),
    },
)
