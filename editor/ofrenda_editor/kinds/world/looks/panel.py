"""The panel in which a picture is sliced into frames, and those are gathered into animations."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QHBoxLayout, QListWidget

from ofrenda.diagnostics import OfrendaError
from ofrenda.graphics.geometry import Vec2
from ofrenda.i18n import N_, tr
from ofrenda.kinds.world.looks.sheets import ACTIONS, SHEET_SUFFIX, Clip, SpriteSheet, open_sheet
from ofrenda.kinds.world.rules.entities import DIRECTIONS
from ofrenda.scene.grids import Cell
from ofrenda.theme.art import Art
from ofrenda.theme.sprite import IDLE
from ofrenda_editor.document.workspace import Workspace
from ofrenda_editor.fields.field import FieldContext
from ofrenda_editor.fields.form import FormEdit, RecordForm
from ofrenda_editor.kinds.world.exchange.formats import ASEPRITE_SUFFIXES
from ofrenda_editor.kinds.world.looks.picture_grid import PictureGrid
from ofrenda_editor.kinds.world.looks.preview import AnimationPreview
from ofrenda_editor.kinds.world.looks.sheet_file import SheetFile, sheet_from_file
from ofrenda_editor.panels.file_panel import FilePanel
from ofrenda_editor.panels.tabs import SceneTabs
from ofrenda_editor.widgets.actions import claim_keys, make_action
from ofrenda_editor.widgets.availability import Need, enable_if
from ofrenda_editor.widgets.dialogs import choose_picture, tell_error
from ofrenda_editor.widgets.form import FormDialog
from ofrenda_editor.widgets.plain import ScrollPane, centred, label, labelled_button, panel, toolbar

_KNOWN_NAMES = (*ACTIONS, *(f"{action}_{way}" for action in ACTIONS for way in DIRECTIONS))
_HINT = N_("Click frames, or drag over them, to add them to the animation. The right button takes them out.")


class SpritePanel(FilePanel):
    """Edits the project's sprite sheets."""

    suffix = SHEET_SUFFIX

    def __init__(self, tabs: SceneTabs) -> None:
        super().__init__(tabs, chooser_letters=10)
        self.file: SheetFile | None = None
        self.frames, self.names, self.preview = PictureGrid(), QListWidget(), AnimationPreview()
        self.hint = label(style="muted", wrap=True)
        self.cut: RecordForm | None = None
        self.timing: RecordForm | None = None
        self._is_editing = False
        self._new = make_action("sheet.new", self, self._browse)
        self._add = make_action("animation.add", self, self._ask_for_new)
        self._rename = make_action("animation.rename", self, self._ask_for_name)
        self._delete = make_action("animation.delete", self, self._delete_animation)
        claim_keys(self.names, [self._rename, self._delete])
        self._lay_out()
        self.names.currentRowChanged.connect(self._show_animation)
        self.frames.picked.connect(self._pick)
        self._follow_workspace()

    def _lay_out(self) -> None:
        self.hint.setMargin(5)
        self._forms = ScrollPane(270)
        animations = panel(toolbar(self._add, self._rename, self._delete), self.names, self.preview)
        animations.setFixedWidth(self.preview.width())
        self._sheet = panel(toolbar(self.chooser, self._new), self.frames.scrolled(), self.hint)
        self._sides = (animations, self._forms)
        words = label(tr("Slice a picture into frames, and name its animations. Any look can then show it."), "muted")
        self._invitation = centred(words, labelled_button(self._new))
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self._invitation, stretch=1)
        row.addWidget(self._sheet, stretch=1)
        for side in self._sides:
            row.addWidget(side)

    @property
    def _animation(self) -> str:
        """The name of the one that clicks add to."""
        return item.text() if (item := self.names.currentItem()) else IDLE

    def slice(self, picture: Path) -> None:
        """Begin a sheet, with the picture copied into the project if it lies outside."""
        workspace = self.tabs.workspace
        assert workspace
        try:
            self._list(sheet_from_file(self, workspace, picture))
        except OfrendaError as error:
            tell_error(self, tr("The sprite sheet was not made"), error)

    def _browse(self) -> None:
        if self.tabs.workspace and (
            picture := choose_picture(self, self.tabs.workspace.folder.root, ASEPRITE_SUFFIXES)
        ):
            self.slice(picture)

    def _load(self) -> None:
        self._load_at(self._animation)

    def _load_at(self, animation: str) -> None:
        workspace, path = self.tabs.workspace, self.chooser.currentData() or ""
        self.file = None
        self.hint.setText(tr(_HINT))
        self.frames.show_pictures((0, 0), Vec2(1, 1), None)
        try:
            if workspace and path:
                self.file = SheetFile(workspace, path)
                self._show_frames(self.file, workspace)
        except OfrendaError as error:
            self.hint.setText(error.summary)
        self._invitation.setVisible(not path)
        self._sheet.setVisible(bool(path))
        for side in self._sides:
            side.setVisible(self.file is not None)
        names = list(self.file.clips) if self.file else []
        self.names.blockSignals(True)
        self.names.clear()
        self.names.addItems(names)
        self.names.setCurrentRow(names.index(animation) if animation in names else 0)
        self.names.blockSignals(False)
        self._show_animation()

    def _show_frames(self, file: SheetFile, workspace: Workspace) -> None:
        """They are shown even if an animation is at fault, so that it can be mended."""
        sheet, art, count = file.sheet, Art.of(workspace.project), file.frame_count()
        if all(count):
            frame = sheet.frames_of(file.image, workspace.project)
            self.frames.show_pictures(count, Vec2(*sheet.frame_size), lambda at, *size: art.stretched(frame(at), *size))
        open_sheet(file.path, workspace.project)

    def _show_animation(self) -> None:
        file, workspace = self.file, self.tabs.workspace
        clip = file.clips.get(self._animation) if file else None
        for action in (self._rename, self._delete):
            enable_if(action, Need(clip is not None, N_("Select an animation first.")))
        places = defaultdict(list)
        for place, frame in enumerate(clip.frames if clip else (), 1):
            places[frame].append(str(place))
        self.frames.mark({frame: ",".join(numbers) for frame, numbers in places.items()})
        self.preview.play(None)
        if file and workspace:
            with suppress(OfrendaError):  # the hint says why
                self.preview.play(open_sheet(file.path, workspace.project).animations.get(self._animation))
            self._show_forms(file.sheet, clip or Clip(), FieldContext(workspace.project, file.path))

    def _show_forms(self, sheet: SpriteSheet, clip: Clip, context: FieldContext) -> None:
        if self._is_editing and self.cut and self.timing:  # the field that is in use keeps the focus
            self.cut.show_records([sheet])
            self.timing.show_records([clip])
            return
        self.cut, self.timing = RecordForm([sheet], context), RecordForm([clip], context)
        self.timing.add_properties([Clip.rate, Clip.durations])
        self.cut.add_properties(sheet.properties.values(), dict.fromkeys(sheet.properties, N_("The sheet")))
        for form in (self.cut, self.timing):
            form.edited.connect(self._apply_edit)
            form.revert_by_editing()
        self._forms.show_widget(panel(self.timing, self.cut, spacing=8), keep_place=True)

    def _apply_edit(self, edit: FormEdit) -> None:
        ((record, value),) = edit.values.items()

        def change(file: SheetFile) -> None:
            if isinstance(record, SpriteSheet):
                file.cut(edit.key, value)
            else:
                file.clips.setdefault(self._animation, Clip()).put(edit.key, value)

        if not edit.is_changing:
            self._is_editing = True
            self._edit(change, tr("Set {property}", property=tr(record.properties[edit.key].label)), edit.gesture)
            self._is_editing = False

    def _pick(self, frames: list[Cell], is_removing: bool) -> None:
        change = SheetFile.remove_frames if is_removing else SheetFile.add_frames
        self._edit(partial(change, name=self._animation, frames=frames), tr("Choose Frames"))

    def _delete_animation(self) -> None:
        self._edit(lambda file: file.clips.pop(self._animation), tr("Delete Animation"))

    def _edit(self, change: Callable[[SheetFile], object], text: str, gesture: object = None) -> None:
        try:
            self._save(change, text, gesture)
        except OfrendaError as error:
            tell_error(self, tr("The sprite sheet was not changed"), error)
            self._refresh()

    def _save(self, change: Callable[[SheetFile], object], text: str, gesture: object = None) -> None:
        if self.file:
            change(self.file)
            self.file.save(text, gesture)

    def _ask_for_new(self) -> None:
        self._ask_name(tr("New Animation"), tr("Add"), "", SheetFile.add)

    def _ask_for_name(self) -> None:
        old = self._animation
        self._ask_name(tr("Rename Animation"), tr("Rename"), old, lambda file, new: file.rename(old, new))

    def _ask_name(self, title: str, verb: str, old: str, change: Callable[[SheetFile, str], None]) -> None:
        """It suggests the names that heroes and monsters play."""
        box = QComboBox(editable=True, maxVisibleItems=16)
        box.addItems([name for name in _KNOWN_NAMES if not (self.file and name in self.file.clips)])
        box.setEditText(old or box.currentText())

        def confirm() -> None:
            name = box.currentText().strip().lower()
            self._save(lambda file: change(file, name), title)
            self._load_at(name)

        about = tr(
            "Heroes and monsters play {names}, each with a direction or without. Other things play `idle`, or the "
            "animation that their look names.",
            names=", ".join(f"`{name}`" for name in ACTIONS),
        )
        FormDialog(self, title, [(tr("Name"), box), ("", label(about, "muted", wrap=True))], verb, confirm).open()
