"""The two halves of a rule: its pattern, and the tiles that it lays."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QWidget

from ofrenda.i18n import tr
from ofrenda.kinds.world.autotile.patterns import LARGEST_STAMP, Pattern, Stamp
from ofrenda.kinds.world.autotile.rules import TileRule
from ofrenda.scene.grids import Grid
from ofrenda_editor.kinds.world.autotile.file import RuleSetFile
from ofrenda_editor.kinds.world.autotile.pattern_editor import PatternEditor
from ofrenda_editor.kinds.world.autotile.tile_picker import StampStrip, TilePicker
from ofrenda_editor.widgets.plain import panel


class RuleEditor(QWidget):
    """Shows one rule's pattern beside its tiles, and reports edits to either."""

    edited = Signal(str, object)
    """A key of the rule, and its new value."""

    def __init__(self) -> None:
        super().__init__()
        self._rule = TileRule()
        self.pattern, self.strip, self.picker = PatternEditor(), StampStrip(), TilePicker()
        self.strip.setToolTip(tr("The rule's tiles. A click takes one out."))
        self.pattern.edited.connect(self._set_pattern)
        self.strip.removed.connect(self._remove)
        self.picker.sheet.picked.connect(self._pick)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.pattern)
        row.addWidget(panel(self.strip, self.picker), stretch=1)

    def show_file(self, file: RuleSetFile) -> None:
        self.pattern.show_rule_set(file.rule_set)
        self.picker.show_file(file)
        for part in (self.pattern, self.strip, self.picker.sheet):
            part.setEnabled(not file.is_builtin)

    def show_rule(self, rule: TileRule, file: RuleSetFile, *, is_new: bool) -> None:
        """`is_new` is false for the one that was shown before, after an edit."""
        self._rule = rule
        self.pattern.show_pattern(rule.pattern)
        self.strip.show_stamps(rule.tiles, file.art)
        self.picker.mark(codes := list(rule.codes()))
        if is_new:
            self.pattern.hold(rule.pattern.at((0, 0)))
            if codes:
                self.picker.reveal(codes[0])

    def _set_pattern(self, pattern: Pattern) -> None:
        self.edited.emit("pattern", pattern)

    def _remove(self, index: int) -> None:
        self.edited.emit("tiles", self._rule.tiles[:index] + self._rule.tiles[index + 1 :])

    def _pick(self, block: Grid, modifiers: Qt.KeyboardModifier) -> None:
        """A tile that is added twice is twice as likely."""
        stamps: tuple[Stamp, ...] = (tuple(map(tuple, block[:LARGEST_STAMP, :LARGEST_STAMP].tolist())),)
        if modifiers & Qt.KeyboardModifier.ControlModifier:
            stamps = tuple(((code,),) for code in block[block != 0].tolist())
        kept = self._rule.tiles if modifiers & Qt.KeyboardModifier.ShiftModifier else ()
        self.edited.emit("tiles", kept + stamps)
