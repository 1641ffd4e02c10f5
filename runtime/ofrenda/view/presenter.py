"""The interface between a kind of level and whoever shows it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple

from ofrenda.graphics.backend import new_image
from ofrenda.graphics.canvas import Canvas, Image
from ofrenda.graphics.geometry import Rect, Transform, Vec2
from ofrenda.rules.actions import Action
from ofrenda.rules.events import Event
from ofrenda.rules.travel import Transcript
from ofrenda.scene.project import Project
from ofrenda.theme.art import Art
from ofrenda.theme.palette import INK
from ofrenda.theme.sounds import SoundBank
from ofrenda.theme.sprite import Picture
from ofrenda.view import hud
from ofrenda.view.devices import HAND
from ofrenda.view.status_panel import GoalStatus

THUMB_ROOM = Vec2(230, 150)
"""What the stick and the buttons take of each lower corner of a touch screen."""

_MARGIN = 70


class Offer(NamedTuple):
    """A way to go on with a level that has been lost, for the menu at its end."""

    text: str
    value: str
    """Shown beside it."""
    action: Action


class TouchButton(NamedTuple):
    """How a button looks on a touch screen. Without a picture, it shows its label."""

    picture: Picture = ""
    badge: str = ""
    """A small picture at its corner."""
    is_lesser: bool = False
    is_ready: bool = True


class Presenter(ABC):
    """The view of a level in play. It draws the level, and turns the pointer and the buttons into inputs."""

    is_hectic = False
    """Whether the player is likely to be clicking or pressing Space still when the level ends."""
    unused_buttons: Collection[str] = ()
    """Those that do nothing in this kind of level, and so are not shown on a touch screen."""

    def __init__(self, project: Project, bounds: Rect, music: str = "") -> None:
        self.art = Art.of(project)
        self.sounds = SoundBank.of(project)
        self.bounds = bounds
        """What the level covers in the scene."""
        self.music = music
        """The name of the sound that is heard over and over while the level runs."""
        self.inputs: list[Action] = []
        """What the player has done since the last tick."""
        self.transcript: Transcript = ()
        """That of the run which the level is part of."""

    def take_inputs(self) -> list[Action]:
        inputs, self.inputs = self.inputs, []
        return inputs

    @property
    def shows_menu(self) -> bool:
        """Whether a menu of the level's own is open. Only the arrows then move, and Esc is the button `back`."""
        return False

    @property
    def holds_play(self) -> bool:
        """Whether no tick is to pass, as while the player looks at a map."""
        return False

    @property
    def needs_stick(self) -> bool:
        """Whether a finger plays it through a stick and buttons on the screen, and not by pointing."""
        return not self.shows_menu

    @property
    def has_cursor(self) -> bool:
        """Whether the directions move a cursor by steps, which a gamepad's then repeat while they are held."""
        return self.shows_menu

    @property
    def walks_freely(self) -> bool:
        """Whether two directions at once make a diagonal."""
        return False

    def touch_button(self, name: str) -> TouchButton | None:
        """None for a button that is of no use now."""
        return None if name in self.unused_buttons else TouchButton()

    @property
    def is_settled(self) -> bool:
        """Whether all that has happened has been shown."""
        return not self.inputs

    @abstractmethod
    def controls(self) -> str:
        """How to play with the device in hand, in one line."""

    def prompt_area(self, area: Rect) -> Rect:
        """Where in the heads-up display that line goes. It keeps clear of the stick and the buttons."""
        strip = hud.prompt_strip(area)
        if HAND.device != "touch" or not self.needs_stick:
            return strip
        if hud.is_portrait(area):
            return strip.translated((0, -THUMB_ROOM.y))
        return strip.adjusted(THUMB_ROOM.x, 0, -THUMB_ROOM.x, 0)

    @abstractmethod
    def summary(self) -> str:
        """What the player achieved, in one line."""

    def goals(self) -> list[GoalStatus]:
        """How far the player has come with each thing that the level asks for. With none, it has no card."""
        return []

    def terms(self) -> str:
        """What the player has to meet the goals with, for the card before the level."""
        return ""

    def stars(self) -> int | None:
        """Of three, for a win that is graded."""
        return None

    def offers(self) -> list[Offer]:
        return []

    def show(self, events: Sequence[Event]) -> None:
        """Begin the animations and sounds of a tick's events."""
        return

    def advance(self, seconds: float) -> None:
        """Move animations on."""
        return

    def camera(self, window: Vec2) -> Transform:
        """From the scene to a window of that size. Unless overridden, the whole level is shown in the middle."""
        area = hud.hud_area(window)
        sides = hud.MARGIN if hud.is_portrait(area) else _MARGIN
        place = area.adjusted(sides, _MARGIN, -sides, -_MARGIN).scaled(hud.hud_scale(window)).fit(self.bounds.size)
        zoom = place.width / self.bounds.width
        return Transform(zoom, round(place.x - self.bounds.x * zoom), round(place.y - self.bounds.y * zoom))

    def paint_backdrop(self, canvas: Canvas, window: Rect) -> None:
        """Cover the window, wherever `paint` will not."""
        canvas.draw_rect(window, INK)

    @abstractmethod
    def paint(self, canvas: Canvas, visible: Rect) -> None:
        """Draw the `visible` part of the scene."""

    def paint_hud(self, canvas: Canvas, area: Rect) -> None:
        """`area` is the window, scaled by `hud_scale`. Unless overridden, the summary is shown at the top."""
        hud.label(canvas, Rect(area.x + _MARGIN, area.y, area.width - 2 * _MARGIN, _MARGIN), self.summary(), 26)

    def paint_frame(self, canvas: Canvas, window: Vec2, camera: Transform) -> None:
        """Draw the backdrop and the scene."""
        whole = Rect(0, 0, *window)
        with canvas.saved():
            self.paint_backdrop(canvas, whole)
        with canvas.saved():
            canvas.transform(camera)
            self.paint(canvas, camera.inverse().map_rect(whole))

    @abstractmethod
    def button(self, name: str, down: bool) -> None: ...

    def pointer_down(self, point: Vec2, *, secondary: bool) -> None:
        return

    def pointer_moved(self, point: Vec2, *, dragging: bool) -> None:
        return

    def pointer_up(self, point: Vec2) -> None:
        return

    def wheel(self, distance: float) -> None:
        """A positive distance scrolls down."""
        return

    def pointer_cancelled(self) -> None:
        """The press is over, and must do nothing more."""
        return


class Drawing(NamedTuple):
    """A scene as it is painted, without the editor's marks."""

    paint: Callable[[Canvas, Rect], None]
    """Draws the given part of it."""
    bounds: Rect

    def to_image(self, width: int, height: int) -> Image:
        image = new_image(width, height)
        with image.canvas() as canvas:
            canvas.scale(min(width / self.bounds.width, height / self.bounds.height))
            canvas.translate(-self.bounds.x, -self.bounds.y)
            self.paint(canvas, self.bounds)
        return image


class LevelView(NamedTuple):
    """How a kind of level is drawn: still, and in play."""

    drawing: Callable[[Any, Project], Drawing]
    """From the level's root node."""
    presenter: Callable[[Any, Any, Project], Presenter]
    """From the level's root node and the level in play, which may be at any tick of its life."""
