"""What the Data panel shows beside a monster: its frames, and how a fight with it goes."""

from itertools import product

from PySide6.QtWidgets import QLabel, QVBoxLayout

from ofrenda.graphics.backend import new_image
from ofrenda.i18n import tr, trn
from ofrenda.kinds.world.arms import WEAPONS
from ofrenda.kinds.world.items.party import Party
from ofrenda.kinds.world.tables import Monster
from ofrenda.kinds.world.view.poses import poses_of
from ofrenda.platforms.qt.graphics import to_qpixmap
from ofrenda.scene.project import Project
from ofrenda.theme.art import Art
from ofrenda.theme.sprite import Sprite
from ofrenda_editor.fields.previews import RowPreview
from ofrenda_editor.widgets.plain import label

_MOMENTS = (("idle", 0), ("move", 0), ("move", 0.15), ("attack", 0))
_SIDE = 48
_FACINGS = ("down", "up", "right")


class MonsterPreview(RowPreview):
    """A monster's frames, and how many blows a fight with it takes."""

    def __init__(self) -> None:
        super().__init__()
        self.frames, self.words = QLabel(), label(style="muted", wrap=True)
        column = QVBoxLayout(self)
        column.addWidget(self.frames)
        column.addWidget(self.words)
        column.addStretch()

    def show_row(self, row: Monster, project: Project) -> None:
        art, side = Art.of(project), round(_SIDE * self.devicePixelRatioF())
        picture = row.picture(project)
        poses = poses_of(art, picture, int(side / max(1, *picture.size)) if isinstance(picture, Sprite) else side)
        frames = new_image(side * len(_MOMENTS), side * len(_FACINGS))
        with frames.canvas() as canvas:
            for (line, facing), (column, (status, seconds)) in product(enumerate(_FACINGS), enumerate(_MOMENTS)):
                image = poses.at(status, facing, seconds).image
                canvas.blit(image, column * side + (side - image.width) // 2, (line + 1) * side - image.height)
        strip = to_qpixmap(frames)
        strip.setDevicePixelRatio(self.devicePixelRatioF())
        self.frames.setPixmap(strip)
        hero, lines = Party(project).leader, []
        if not art.has(picture):
            lines.append(tr("It has no picture. Choose a look, or add `{name}` to the theme.", name=row.look_name))
        if row.damage:
            blows = -(-hero.health // row.damage)
            lines.append(
                trn("It fells {hero} in {n} attack.", "It fells {hero} in {n} attacks.", blows, hero=hero.row.title)
            )
        for weapon in project.table(WEAPONS).values():
            if damage := hero.stats.attack + weapon.damage:
                blows = -(-row.health // damage)
                lines.append(trn("{weapon}: {n} blow", "{weapon}: {n} blows", blows, weapon=weapon.title))
        self.words.setText("\n".join(lines))
