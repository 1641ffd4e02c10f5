"""The keys of `project.toml`."""

from __future__ import annotations

from ofrenda.i18n import N_
from ofrenda.scene.fonts import FontPath
from ofrenda.scene.nested import Entry, EntryList
from ofrenda.scene.plugin_names import PluginName
from ofrenda.scene.properties import Choice, Color, Flag, Integer, ListOf, Number, Text, Translated
from ofrenda.scene.record import Record
from ofrenda.scene.references import FilePath
from ofrenda.scene.scene import SCENE_SUFFIX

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
