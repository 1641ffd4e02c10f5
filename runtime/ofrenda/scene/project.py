"""A project: its settings, scenes and data tables. A scene on its own is a project with no settings."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from ofrenda.diagnostics import Diagnostic, OfrendaError
from ofrenda.i18n import N_, localize
from ofrenda.scene.fonts import FontPath
from ofrenda.scene.nested import Entry, EntryList
from ofrenda.scene.plugin_names import PluginName
from ofrenda.scene.project_files import ProjectFiles
from ofrenda.scene.properties import Choice, Color, Flag, Integer, ListOf, Number, Text, Translated
from ofrenda.scene.record import Record, locate
from ofrenda.scene.references import FilePath
from ofrenda.scene.scene import SCENE_SUFFIX, Scene
from ofrenda.scene.scene_file import holds_prefab, read_scene
from ofrenda.scene.storage import resolve
from ofrenda.scene.tables import TABLES, R, Table
from ofrenda.scene.text import decode

PROJECT_FILE = "project.toml"


_CURVES = {"line": N_("Line"), "sawtooth": N_("Sawtooth"), "points": N_("Point by point")}
_DIFFICULTY, _TUNING, _BOT = N_("Difficulty"), N_("Tuning"), N_("Calibrated bot")
_MENUS, _LOSS = N_("Menus and HUD"), N_("After a loss")
_WORLDS = N_("Worlds")
MOST_CURVE_POINTS = 4096


class CurvePoint(Entry):
    """A point of a target curve that is drawn by hand."""

    level = Integer(N_("Level"), N_("The level's place in the order of play, from 1."), 1, 1, 1_000_000)
    win_rate = Integer(N_("Win rate"), N_("How often bots should win it."), 50, 1, 100, unit="%")

    def is_stated(self, key: str) -> bool:
        """A point with half of it left out would be hard to read."""
        return key in self.values


def _is_sawtooth(settings: ProjectSettings) -> bool:
    return settings.curve == "sawtooth"


def _tuning_share(label: str, help: str, default: int) -> Integer:
    return Integer(label, help, default, 0, 90, N_("Never"), unit="%", section=_TUNING)


def _chance_gift(label: str, help: str, default: int, unit: str = "") -> Integer:
    gift = Integer(label, help, default, 0, 1000, N_("No offer"), unit=unit, section=_LOSS)
    return gift.only_if(lambda settings: settings.second_chances)


class ProjectSettings(Record):
    """The contents of `project.toml`."""

    id = Text(N_("Id"), N_("Tells this game from every other, whatever it is called."), "")
    name = Translated(N_("Name"), N_("The title of the game."), "")
    version = Text(N_("Version"), N_("The game's own version, which replays and saved games record."), "")
    main_scene = FilePath(N_("Main scene"), N_("The scene with which the game begins."), SCENE_SUFFIX)
    upright = Flag(N_("Upright"), N_("On a desktop, the game opens in a window of an upright phone's shape."), False)
    own_art = Flag(
        N_("Only own art"),
        N_("Plain pictures stand in for the sample’s in menus, particles, gates and the like, until you choose yours."),
        False,
    )
    plugins = ListOf(
        PluginName(
            N_("Plug-ins"), N_("The packages of the plug-ins that the game uses. A standalone bundles them."), ""
        )
    )
    next_hero_takes_over = Flag(
        N_("Next hero takes over"),
        N_("When the hero in play falls, the next one goes on. The level is lost only when all have fallen."),
        False,
        section=_WORLDS,
    )
    altar_stars_count = Flag(
        N_("Altars count on campaigns"),
        N_("A level that is won at an altar is won, with its stars, on every campaign that has it as a stop."),
        False,
        section=_WORLDS,
    )
    font = FontPath(
        N_("Font"), N_("A TrueType or OpenType file for all the game's text. Empty: Fredoka."), section=_MENUS
    ).if_empty(N_("Built-in"))
    text_color = Color(N_("Text colour"), N_("Of the text on menus and panels."), "#fff3dc", section=_MENUS)
    accent_color = Color(
        N_("Accent colour"), N_("Of headings, borders and the chosen button."), "#ffab2e", section=_MENUS
    )
    panel_color = Color(
        N_("Panel colour"), N_("Of menus and panels. Buttons are a shade of it."), "#211136", section=_MENUS
    )
    second_chances = Integer(
        N_("Second chances"),
        N_("How often in one attempt a player who runs out of moves, time or shots may play on for free."),
        0,
        0,
        99,
        N_("Never"),
        section=_LOSS,
    )
    chance_moves = _chance_gift(N_("More moves"), N_("What a second chance gives on a board."), 5)
    chance_seconds = _chance_gift(N_("More time"), N_("What a second chance gives on a timed board."), 15, N_("s"))
    chance_shots = _chance_gift(N_("More shots"), N_("What a second chance gives in a bubble field."), 5)
    curve = Choice(
        N_("Target curve"),
        N_("How the levels' target win rates run, from the first level to the last."),
        "line",
        _CURVES,
        section=_DIFFICULTY,
    )
    first_win_rate = Integer(
        N_("First win rate"),
        N_("How often bots should win the first level. Playtest's target curve starts here."),
        90,
        0,
        100,
        unit="%",
        section=_DIFFICULTY,
    )
    last_win_rate = Integer(
        N_("Last win rate"), N_("How often bots should win the last level."), 40, 0, 100, unit="%", section=_DIFFICULTY
    )
    tooth_levels = Integer(
        N_("Levels in a tooth"),
        N_("Each tooth begins with its easiest level, and ends with its hardest."),
        5,
        2,
        1000,
        section=_DIFFICULTY,
    ).only_if(_is_sawtooth)
    tooth_depth = Integer(
        N_("Depth of a tooth"),
        N_("How far the target falls within a tooth, from above the line to below it."),
        30,
        0,
        100,
        unit="%",
        section=_DIFFICULTY,
    ).only_if(_is_sawtooth)
    curve_points = EntryList(
        N_("Curve points"),
        N_("The curve runs straight between these, and level beyond them."),
        CurvePoint,
        most=MOST_CURVE_POINTS,
        section=_DIFFICULTY,
    ).only_if(lambda settings: settings.curve == "points")
    tune_fewest_moves = Integer(
        N_("Fewest moves"), N_("Tune sets no lower limit of moves or shots."), 1, 1, 750, section=_TUNING
    )
    tune_most_moves = Integer(
        N_("Most moves"), N_("Tune sets no higher limit of moves or shots."), 240, 1, 750, section=_TUNING
    )
    tune_goals = _tuning_share(N_("Change goals by"), N_("How far Tune may raise or lower a goal's count."), 20)
    tune_supply = _tuning_share(
        N_("Change supply by"),
        N_("How far Tune may change a board's colour weights, or the time between a bubble field's new rows."),
        30,
    )
    tune_stars = Flag(N_("Set stars"), N_("Whether Tune also sets the scores that earn stars."), True, section=_TUNING)
    bot_attention = Number(
        N_("Attention"), N_("The share of a board's legal moves that it sees."), 35, 0, 100, unit="%", section=_BOT
    )
    bot_focus = Number(
        N_("Focus"),
        N_("How far it plays for a board's goals, and not just for large matches."),
        100,
        0,
        100,
        unit="%",
        section=_BOT,
    )
    bot_aim_error = Number(
        N_("Aim error"), N_("The standard deviation of its aim in a bubble field."), 3, 0, 45, unit="°", section=_BOT
    )
    bot_aim_seconds = Number(
        N_("Time to aim"), N_("How long it takes over each shot."), 2.5, 0.1, 60, unit=N_("s"), section=_BOT
    )


class Project(ProjectFiles):
    """A game's settings, scenes and tables. Each is read once; make a new one to see what has changed on disk."""

    @property
    def settings(self) -> ProjectSettings:
        return self.remember(ProjectSettings, self._read_settings)

    def _read_settings(self) -> ProjectSettings:
        if self.lone_scene:
            return ProjectSettings(main_scene=self.lone_scene)
        return ProjectSettings.from_file(self.toml(PROJECT_FILE))

    @property
    def name(self) -> str:
        return localize(self.settings.name)

    def has_setting(self, flag: Flag) -> bool:
        """False if the settings cannot be read, which is reported where they are needed."""

        def read() -> bool:
            with suppress(OfrendaError):
                return bool(getattr(self.settings, flag.name))
            return False

        return self.remember(flag, read, stable=True)

    @property
    def shows_only_own_art(self) -> bool:
        return self.has_setting(ProjectSettings.own_art)

    @property
    def opens_upright(self) -> bool:
        return self.has_setting(ProjectSettings.upright)

    @property
    def main_scene(self) -> str | None:
        reference = self.settings.main_scene
        return self.lone_scene or (resolve(PROJECT_FILE, reference) if reference else None)

    def scene_paths(self) -> list[str]:
        if self.lone_scene:
            return [self.lone_scene]
        return [path for path in self.files.paths() if path.lower().endswith(SCENE_SUFFIX)]

    def level_paths(self) -> list[str]:
        """The scenes that are not prefabs. Level 2 comes before level 10."""

        def find() -> list[str]:
            return [path for path in self.scene_paths() if not self.is_prefab(path)]

        return list(self.remember(Project.level_paths, find))

    def is_prefab(self, path: str) -> bool:
        """False also for a file that cannot be read, so that it is reported where levels are."""

        def check() -> bool:
            if scene := self.open_scene(path):
                return scene.is_prefab
            with suppress(OfrendaError):
                return holds_prefab(decode(self.files.read(path), path))
            return False

        return self.remember((holds_prefab, path), check, stable=True)

    def load_scene(self, path: str) -> Scene:
        """A fresh copy of the scene at `path`."""
        return read_scene(self.toml(path), path, self.files)

    def open_scene(self, path: str) -> Scene | None:
        """The scene at `path` as it is being edited, if it is open. Only the editor has open scenes."""
        return None

    def missing_plugins(self) -> list[Diagnostic]:
        """Settings that cannot be read list none, and are reported where they are needed."""
        with suppress(OfrendaError):
            messages = ProjectSettings.plugins.broken_references(self.settings.plugins, self, PROJECT_FILE)
            return [self.toml(PROJECT_FILE).problem(("plugins",), message, code="plug-in") for message in messages]
        return []

    def table(self, table: Table[R]) -> dict[str, R]:
        """A table whose file is broken has what could be read; `table_problems` says what is wrong."""
        return table.load(self).rows

    def table_errors(self, table: Table[Any]) -> tuple[Diagnostic, ...]:
        return table.load(self).errors

    def table_paths(self) -> list[str]:
        return [table.path for table in TABLES.values() if table.is_in(self)]

    def table_problems(self) -> Iterator[Diagnostic]:
        for table in TABLES.values():
            loaded = table.load(self)
            yield from loaded.errors
            if loaded.source:
                for id in filter(loaded.rows.__contains__, loaded.source.data):
                    for diagnostic in loaded.rows[id].diagnostics(self, table.path):
                        yield locate(diagnostic, loaded.source, (id,))


def scene_at(path: str, project: Project) -> Scene | None:
    """The cached scene at `path`, which must not be changed. None if it is broken, which its own check reports."""

    def load() -> Scene | None:
        with suppress(OfrendaError):
            return project.open_scene(path) or project.load_scene(path)
        return None

    return project.remember((scene_at, path), load) if path else None


def scene_key_at(path: str, project: Project) -> str:
    """The `key` of the scene at `path`, which is not loaded for it."""

    def read() -> str:
        with suppress(OfrendaError):
            return str(project.toml(path).data.get("id") or path)
        return path

    return project.remember((scene_key_at, path), read)


def scenes_naming(word: str, project: Project) -> list[str]:
    """The paths of the scenes in whose files `word` stands. None is loaded for it."""
    texts = ((path, project.files.skim(path) or b"") for path in project.scene_paths())
    return [path for path, text in texts if word.encode() in text.replace(b"\0", b"")]  # or UTF-16


def scene_with_key(key: str, project: Project) -> Scene | None:
    """As `scene_at`, for the scene whose `key` that is."""

    def find() -> Scene | None:
        paths = [key] if key in project.scene_paths() else scenes_naming(key, project)
        return scene_at(next((path for path in paths if scene_key_at(path, project) == key), ""), project)

    return project.remember((scene_with_key, key), find)
