"""A temporary home and project, which are all that the monkey can reach."""

import os
import random
import shutil
import tempfile
from contextlib import ExitStack, chdir, contextmanager
from pathlib import Path
from unittest import mock

from PySide6.QtCore import QObject, QUrl, Slot
from PySide6.QtGui import QDesktopServices

from ofrenda.diagnostics import OfrendaError
from ofrenda.platforms.qt.application import application
from ofrenda.replay.data import ReplayData
from ofrenda.replay.project_copy import with_file_tracking
from ofrenda.replay.recording import Recorder
from ofrenda.rules.actions import Press, Release
from ofrenda.scene.project import Project
from ofrenda.scene.storage import Folder
from ofrenda_editor.shipped import shipped_folder
from ofrenda_editor.widgets.theme import apply_theme
from tests.support import node_text, world_text
from tests.versions.support import ROOM, Clone, delete, edited, paint, rename

_HEDGES = """format = 1
tilesets = ["builtin:pueblo"]
palette = [{ number = 1, solid = true }]
groups = [{ id = "hedges" }]
rules = [{ group = "hedges", pattern = "1", tiles = [12] }]
"""
_DISPUTED = "disputed.scene.toml"
_SLOW_REPLAYS = ("whole_game*", "*-locks.replay.toml", "0[3-9]_*.replay.toml", "[12]?_*.replay.toml")
_URL_SCHEMES = ("file", "http", "https", "mailto")


class Sandbox:
    """The folders of one run. The project lies deep, so that a typed `../name` stays inside."""

    def __init__(self, root):
        self.root = root
        self.home = root / "home"
        self.work_folder = self.home / "Documents/desk"
        self.project = self.work_folder / "games/sample"

    def restore(self):
        """Throw away what was written, and copy the sample game anew."""
        for entry in self.work_folder.iterdir():
            if entry.is_dir():
                shutil.rmtree(entry)
            else:
                entry.unlink()
        shutil.copytree(shipped_folder("levels"), self.project, ignore=shutil.ignore_patterns(*_SLOW_REPLAYS))
        self._shorten_campaign()
        (self.work_folder / "cells.csv").write_text("r,g,b\ng,b,r\nb,r,g\n")
        (self.project / "art/miscounted.tileset.toml").write_text('format = 1\nimage = "suelos.svg"\nsize = [2, 2]\n')
        sheet = 'format = 1\nimage = "itzel.svg"\n[animations.idle]\nframes = [[0, 0], [1, 0]]\n'
        (self.project / "art/itzel.sprite.toml").write_text(sheet)
        (self.project / "art/hedges.autotile.toml").write_text(_HEDGES)
        self._record_visit()

    def _shorten_campaign(self):
        """Only the first levels and those of the worlds stay: checking the rest would take much of the run's time."""
        worlds = "".join(file.read_text() for file in self.project.glob("worlds/*.toml"))
        levels = [*sorted(self.project.glob("boards/*"))[3:], *sorted(self.project.glob("bubbles/*"))[2:]]
        dropped = [file for file in levels if file.name not in worlds]
        campaign = self.project / "camino.scene.toml"
        tables = campaign.read_text().split("\n[nodes.")
        campaign.write_text("\n[nodes.".join(t for t in tables if not any(file.name in t for file in dropped)))
        for file in dropped:
            file.unlink()

    def _record_visit(self):
        """A short run, with its own copy of the project, that begins in a world and ends at an altar's board."""
        start = node_text("start", "PlayerStart", position=[16, 48])
        altar = node_text("altar", "Altar", position=[80, 48], to="boards/01_cempasuchil.scene.toml")
        (self.project / "shrine.scene.toml").write_text(world_text("..... ..... .....", start + altar))
        recorder = Recorder(with_file_tracking(Project(Folder(self.project))), ReplayData("shrine.scene.toml", 1))
        for inputs in ([Press("right")], *[[]] * 40, [Release("right"), Press("interact")], [], []):
            recorder.tick(inputs)
        (self.project / "replays/visit.replay.toml").write_bytes(recorder.to_bytes())

    def start_merge(self):
        """Git's own files lie out of the monkey's reach. The disputed scene is left as ours, so that it opens."""
        if (self.project / ".git").exists():
            return
        clone = Clone(self.project)
        clone.git("init", "-q", f"--separate-git-dir={tempfile.mkdtemp()}/git")
        sides = ([paint(1, 3, 2), delete("gate")], [paint(1, 3, 3), rename("gate", "Door")])
        clone.branch(*({_DISPUTED: edited(ROOM, *edits)} for edits in ([], *sides)))
        clone.git("merge", "theirs", status=1)
        clone.git("checkout", "--ours", _DISPUTED)

    def files(self):
        return sorted(path for path in self.work_folder.rglob("*") if path.is_file())


class _NoBrowser(QObject):
    """Takes the links that would open a browser or a file manager."""

    @Slot(QUrl)
    def ignore(self, url):
        pass


def _refuse_standalone(game, destination, progress, **options):
    raise OfrendaError.at(destination, "The monkey builds no standalone game: that takes a minute.")


def _refuse_web(plugins, progress):
    raise OfrendaError.at("ofrenda", "The monkey builds no web player: that needs the network.")


@contextmanager
def sandbox(seed):
    with ExitStack() as stack:
        box = Sandbox(Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="monkey-"))).resolve())
        for folder in (box.work_folder, box.home / ".local/share", box.root / "tmp"):
            folder.mkdir(parents=True)
        environment = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")} | {
            "HOME": str(box.home),
            "TMPDIR": str(box.root / "tmp"),
            "QT_QPA_PLATFORM": "offscreen",
            "OFRENDA_SOUND": "off",
        }
        ids = random.Random(seed)  # new nodes' ids and new deals follow the seed too
        for replacement in (
            mock.patch.dict(os.environ, environment, clear=True),
            mock.patch("tempfile.tempdir", environment["TMPDIR"]),
            mock.patch.multiple("secrets", choice=ids.choice, randbits=ids.getrandbits, randbelow=ids.randrange),
            chdir(box.work_folder),
        ):
            stack.enter_context(replacement)
        apply_theme(application())
        stack.enter_context(mock.patch("ofrenda_editor.shell.export.dialog.write_standalone", _refuse_standalone))
        stack.enter_context(mock.patch("ofrenda_editor.exchange.web.template.web_template", _refuse_web))
        no_browser = _NoBrowser()
        for scheme in _URL_SCHEMES:
            QDesktopServices.setUrlHandler(scheme, no_browser, "ignore")
            stack.callback(QDesktopServices.unsetUrlHandler, scheme)
        yield box
