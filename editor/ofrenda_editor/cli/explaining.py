"""`ofrenda explain`: its report."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ofrenda.cli.common import print_json, print_line
from ofrenda.i18n import tr
from ofrenda_editor.analysis.playtest.explaining import Effect, Explanation, explain
from ofrenda_editor.analysis.playtest.explaining_text import change_text, skill_text, worth_text
from ofrenda_editor.analysis.playtest.results import Estimate
from ofrenda_editor.cli.levels import print_bot_caveat
from ofrenda_editor.cli.studying import LevelStudies


def explain_paths(paths: Iterable[Path], studies: LevelStudies, *, as_json: bool) -> int:
    """Returns the exit status."""
    planned = [(level, explain(level.job, studies.precision)) for level in studies.find(paths)]
    for level, found in studies.play(planned):
        if as_json:
            print_json(_row(level.file, found))
        else:
            print_line(f"{level.file}: {found.rate.rate_text}")
            for line in _lines(found):
                print_line(f"  {line}")
    if planned and not as_json:
        print_bot_caveat(studies.options.bot)
    return studies.status


def _lines(found: Explanation) -> list[str]:
    lines = [
        f"{tr('Casual')}: {found.casual.rate_text}. {tr('Expert')}: {found.expert.rate_text}.",
        skill_text(found),
    ]
    if found.boosters:
        lines.append(tr("One booster, in points") + ":")
        lines += [f"{change_text(each):>10}  {worth_text(each)}" for each in found.boosters]
    lines.append(
        tr("The strongest edits, in points") + ":" if found.edits else tr("No small edit clearly moves the rate.")
    )
    return lines + [f"{change_text(each):>10}  {each.title}" for each in found.edits]


def _row(file: str, found: Explanation) -> dict[str, Any]:
    return {
        "file": file,
        **_rate(found.rate),
        "casual": _rate(found.casual),
        "expert": _rate(found.expert),
        "skill": found.skill,
        "boosters": [{"id": each.id, "moves": each.moves, **_effect(each)} for each in found.boosters],
        "edits": [{"text": each.title, **_effect(each)} for each in found.edits],
        "games": found.games,
    }


def _rate(estimate: Estimate) -> dict[str, Any]:
    return {"win_rate": estimate.rate, "interval": estimate.interval, "runs": estimate.runs}


def _effect(effect: Effect) -> dict[str, Any]:
    return {"change": effect.change.value, "margin": effect.change.margin}
