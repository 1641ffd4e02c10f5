"""What tuning came to, in words."""

from ofrenda.i18n import tr
from ofrenda_editor.analysis.playtest.adjustments import edit_text
from ofrenda_editor.analysis.playtest.results import percent
from ofrenda_editor.analysis.playtest.tuning import TuningResult


def outcome_text(tuned: TuningResult) -> str:
    """The changes and their rate; or if the target is not met, how near it came and what might help."""
    rate, interval, target = percent(tuned.check.rate), tuned.check.interval_text, percent(tuned.target)
    if tuned.is_met:
        return f"{changes_text(tuned)}. " + tr("{rate} on fresh seeds ({interval}).", rate=rate, interval=interval)
    nearest = tr(
        "{target} cannot be met: the nearest is {rate} ({interval}).", target=target, rate=rate, interval=interval
    )
    if tuned.check.rate < tuned.target:
        advice = tr("Make the level easier, or widen the limits.")
    else:
        advice = tr("Make the level harder, or widen the limits.")
    changes = [tr("It would take: {changes}.", changes=changes_text(tuned))] if tuned.edit else []
    return " ".join([nearest, *changes, *(tuned.findings or [advice])])


def changes_text(tuned: TuningResult) -> str:
    others = [each for each in tuned.edit if each not in tuned.star_edit]
    parts = [edit_text(tuple(others))] if others else []
    if tuned.star_edit:
        parts.append(tr("Stars at {scores}", scores=" / ".join(map(str, tuned.stars))))
    return "; ".join(parts) or tr("No change")
