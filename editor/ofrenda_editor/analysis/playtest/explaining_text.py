"""An explanation, in words."""

from ofrenda.i18n import tr
from ofrenda_editor.analysis.playtest.explaining import Effect, Explanation


def skill_text(found: Explanation) -> str:
    if found.skill is None:
        return tr("The casual bot never loses, so neither skill nor luck counts.")
    if not found.expert.wins:
        return tr("Even the expert never wins, so neither skill nor luck helps.")
    points = round(100 * found.skill)
    return tr(
        "Of a casual player's losses, {skill} % are down to skill and {luck} % to luck.",
        skill=points,
        luck=100 - points,
    )


def change_text(effect: Effect) -> str:
    """In points, with the margin of its 95 % interval."""
    points, margin = (round(100 * share) for share in effect.change)
    return f"{points:+} ± {margin}".replace("-", "\N{MINUS SIGN}")


def worth_text(booster: Effect) -> str:
    """Its name, and its worth in moves if that is known."""
    if booster.moves is None:
        return booster.title
    return tr("{booster} ≈ {moves:.1f} moves", booster=booster.title, moves=booster.moves)
