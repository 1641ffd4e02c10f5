"""The font and the colours of a game's menus and heads-up display."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property

from ofrenda.diagnostics import OfrendaError
from ofrenda.graphics.image_cache import cached_image
from ofrenda.graphics.style import Color, brightened, lightness, mixed
from ofrenda.graphics.text import forget_measurements
from ofrenda.graphics.typeface import set_own_typeface
from ofrenda.scene.fonts import read_font
from ofrenda.scene.project import PROJECT_FILE, Project
from ofrenda.scene.project_settings import ProjectSettings


@dataclass(frozen=True)
class Skin:
    """Three colours that a project chooses, and the shades that follow from them."""

    text: Color = ProjectSettings.text_color.default
    accent: Color = ProjectSettings.accent_color.default
    panel: Color = ProjectSettings.panel_color.default
    font: bytes | None = field(default=None, repr=False)

    @staticmethod
    def colored_by(settings: ProjectSettings) -> "Skin":
        return Skin(settings.text_color, settings.accent_color, settings.panel_color)

    @staticmethod
    def of(project: Project) -> "Skin":
        """What cannot be read stays as it is built in, and the checks report it."""

        def read() -> Skin:
            found = Skin()
            with suppress(OfrendaError):
                settings = project.settings
                found = Skin.colored_by(settings)
                for path in ProjectSettings.font.files(settings.font, project, PROJECT_FILE):
                    found = replace(found, font=read_font(path, project))
            return found

        return project.remember(Skin, read, stable=True)

    @cached_property
    def trim(self) -> Color:
        """For borders and scroll bars: the panel's hue, further from its lightness."""
        return mixed(brightened(self.panel, 0.85 if lightness(self.panel) > 0.5 else 2.4), self.text, 0.15)

    @cached_property
    def button(self) -> Color:
        return mixed(self.panel, self.trim, 0.45)

    @cached_property
    def dark(self) -> Color:
        """For what lies beyond a world or a room: the panel's hue, nearly black."""
        return brightened(self.panel, 0.066 / max(lightness(self.panel), 0.1))

    @cached_property
    def frame(self) -> Color:
        """For the rim of a board or a field."""
        return brightened(self.accent, 0.72)

    @cached_property
    def muted(self) -> Color:
        """For text that matters less."""
        return mixed(self.text, self.trim, 0.3)

    @cached_property
    def dim(self) -> Color:
        """For the text of what cannot be chosen."""
        return mixed(self.text, self.trim, 0.55)

    @cached_property
    def on_accent(self) -> Color:
        """For text on the accent: whichever of the other two stands out more."""
        return max(self.panel, self.text, key=lambda color: abs(lightness(color) - lightness(self.accent)))


_skin = Skin()


def skin() -> Skin:
    """That of the game which this process shows."""
    return _skin


def use_skin(chosen: Skin) -> None:
    global _skin
    if chosen != _skin:
        _skin = chosen
        set_own_typeface(chosen.font)
        forget_measurements()
        cached_image.clear()
