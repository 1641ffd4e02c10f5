"""Bubble fields, as a kind of level in the editor."""

from ofrenda.i18n import N_
from ofrenda.kinds.bubbles.nodes import BubbleField
from ofrenda.kinds.bubbles.tokens import BubbleQueue
from ofrenda_editor.commands import Command
from ofrenda_editor.editor_kind import EditorKind
from ofrenda_editor.kinds.bubbles.exchange.formats import BUBBLE_FORMATS
from ofrenda_editor.lazy import Lazy

_COMMANDS = {
    "tool.aim": Command(N_("Aim Shot"), "crosshairs", ("A",)),
    "bubbles.timeline": Command(N_("Show Gem Timeline"), "chart-line", ("G",)),
}

BUBBLES = EditorKind(
    root=BubbleField,
    editor=Lazy(f"{__package__}.editor:BubbleEditor"),
    lattice=Lazy(f"{__package__}.lattice:HexLattice"),
    commands=_COMMANDS,
    exchange=BUBBLE_FORMATS,
    simulator=Lazy(f"{__package__}.simulator:BubbleSimulator"),
    fields={BubbleQueue: Lazy(f"{__package__}.queue_field:QueueField")},
    row_previews={"bubbles": Lazy(f"{__package__}.preview:SpecialBubblePreview")},
)
