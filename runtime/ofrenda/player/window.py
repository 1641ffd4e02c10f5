"""The game's window: one level at a time, and the menus between them."""

import secrets
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QWidget

from ofrenda.game.opening import level_node, playable
from ofrenda.i18n import tr
from ofrenda.player.menu import Choice, Menu
from ofrenda.player.screen import Screen
from ofrenda.problems import OfrendaError, excerpt
from ofrenda.scene.project import Project
from ofrenda.scene.scene import scene_stem
from ofrenda.sound.speaker import speaker
from ofrenda.view.kinds import VIEWS


class PlayerWindow(QWidget):
    """Raises `OfrendaError` if `scene` cannot be played. With no `seed`, every attempt gets a new one."""

    def __init__(self, project: Project, scene: str, seed: int | None = None) -> None:
        super().__init__()
        self._project = project
        self._seed = seed
        self._scene = scene
        self.menu: Menu | None = None
        self.game = self._start(scene)
        self.setMinimumSize(640, 540)
        self.resize(QSize(1180, 760).boundedTo(self.screen().availableSize() * 0.92))
        QShortcut(QKeySequence("Esc"), self, self._escape)
        QShortcut(QKeySequence("F11"), self, self._toggle_full_screen)
        for keys in ("Ctrl+W", "Ctrl+Q", "F8"):
            QShortcut(QKeySequence(keys), self, self.close)

    def _start(self, scene: str) -> Screen:
        node = playable(self._project, scene)
        level = node.start(self._project, secrets.randbits(32) if self._seed is None else self._seed)
        game = Screen(level, VIEWS[type(node)].presenter(node, level, self._project), self)
        game.ended.connect(self._show_end)
        game.setGeometry(self.rect())
        game.show()
        game.resume()
        self._scene = scene
        self.setWindowTitle(" – ".join(filter(None, (node.display_title, self._project.name))))
        return game

    def play(self, scene: str) -> None:
        try:
            game = self._start(scene)
        except OfrendaError as error:
            self._open(tr("This level is damaged"), excerpt(error.problems[0], 300), [(tr("Back"), self._show_levels)])
            return
        self.game.deleteLater()
        self.game = game
        self._resume()

    def resizeEvent(self, event: QResizeEvent) -> None:
        for widget in filter(None, (self.game, self.menu)):
            widget.setGeometry(self.rect())

    def _open(self, heading: str, text: str, choices: list[Choice]) -> None:
        self._close_menu()
        self.game.pause()
        self.menu = Menu(heading, text, choices, self)
        self.menu.setGeometry(self.rect())
        self.menu.show()
        self.menu.buttons[0].setFocus()
        self.game.setEnabled(False)

    def _close_menu(self) -> None:
        if self.menu:
            self.menu.hide()
            self.menu.deleteLater()
            self.menu = None

    def _resume(self) -> None:
        self._close_menu()
        self.game.setEnabled(True)
        self.game.resume()

    def _escape(self) -> None:
        if self.menu:
            self._resume()
        else:
            self._pause()

    def _pause(self) -> None:
        sound = (tr("Turn the sound on") if speaker().muted else tr("Turn the sound off"), self._toggle_sound)
        self._open(tr("Paused"), "", [(tr("Continue"), self._resume), sound, *self._ways_on(tr("Start again"))])

    def _toggle_sound(self) -> None:
        speaker().muted = not speaker().muted
        self._pause()

    def _show_end(self) -> None:
        level, summary = self.game.level, self.game.presenter.summary()
        if level.outcome == "lost":
            self._open(tr("Not this time"), f"{level.loss_message}\n{summary}", self._ways_on(tr("Try again")))
        else:
            later = [path for path in self._project.scene_paths() if path > self._scene]
            onward: list[Choice] = [(tr("Next level"), partial(self.play, path)) for path in later[:1]]
            self._open(tr("You won!"), summary, onward + self._ways_on(tr("Play again")))
        if self.menu and self.game.presenter.is_hectic:
            self.menu.hold_back()

    def _ways_on(self, again: str) -> list[Choice]:
        levels: list[Choice] = [(tr("Levels"), self._show_levels)] if len(self._project.scene_paths()) > 1 else []
        return [(again, partial(self.play, self._scene)), *levels, (tr("Quit"), self.close)]

    def _show_levels(self) -> None:
        levels: list[Choice] = [(self._title(path), partial(self.play, path)) for path in self._project.scene_paths()]
        self._open(tr("Levels"), "", [*levels, (tr("Back"), self._resume)])

    def _title(self, path: str) -> str:
        try:
            return level_node(self._project.load_scene(path)).display_title
        except OfrendaError:
            return scene_stem(path)  # choosing it shows the error

    def _toggle_full_screen(self) -> None:
        if self.isFullScreen():
            self.showNormal()
        else:
            self.showFullScreen()
