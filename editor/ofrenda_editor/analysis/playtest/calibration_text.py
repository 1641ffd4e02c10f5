"""A calibration in words, for the panel and the command alike."""

from ofrenda.i18n import tr, trn
from ofrenda.scene.project_settings import ProjectSettings
from ofrenda_editor.analysis.playtest.calibration import FEWEST_ATTEMPTS, FEWEST_LEVELS, Calibration, FittedSetting

_POOR_ERROR = 0.15


def summary_text(calibration: Calibration) -> str:
    text = f"{tr(calibration.kind_name)}: {', '.join(map(_setting_text, calibration.settings))}."
    if not (errors := calibration.errors):
        return text
    own, casual = errors
    error_text = tr(
        "On levels left out of the fit it is off by {own:.1f} points on average, and the casual bot by {casual:.1f}.",
        own=100 * own,
        casual=100 * casual,
    )
    return f"{text} {error_text}"


def warning_text(calibration: Calibration) -> str:
    """Why the fit should not be trusted; empty if there is no reason."""
    if not (errors := calibration.errors):
        return trn(
            "Too few results to keep a bot, or to tell its error: {n} level has {attempts} attempts or more, "
            "and {levels} are needed.",
            "Too few results to keep a bot, or to tell its error: {n} levels have {attempts} attempts or more, "
            "and {levels} are needed.",
            calibration.usable_levels,
            attempts=FEWEST_ATTEMPTS,
            levels=FEWEST_LEVELS,
        )
    if errors[0] > _POOR_ERROR:
        return tr("No settings of the bot play like these people. Trust its rates no more than another bot's.")
    if errors[0] >= errors[1]:
        return tr("It predicts no better than the casual bot does.")
    return ""


def _setting_text(setting: FittedSetting) -> str:
    declared = ProjectSettings.properties[setting.key]
    unit = tr(declared.unit)
    return f"{tr(declared.label).lower()} {setting.value:g} {unit} ({setting.low:g}–{setting.high:g})"
