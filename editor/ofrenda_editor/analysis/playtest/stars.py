"""The scores that earn stars."""

from ofrenda_editor.analysis.playtest.results import Results, rounded_down

STAR_SHARES = (1.0, 0.6, 0.25)
"""The share of wins that should earn at least one, two and three stars."""


def star_scores(results: Results) -> tuple[int, ...]:
    """Empty if no win has a score."""
    scores = list(results.of("score"))
    if not scores:
        return ()
    first, *others = (min(scores, key=lambda s: abs(_share_reaching(results, s) - share)) for share in STAR_SHARES)
    return rounded_down(first, 2), *others


def _share_reaching(results: Results, least: int) -> float:
    """Of the wins."""
    reaching = sum(bar.total for score, bar in results.of("score").items() if score >= least)
    return reaching / max(1, results.estimate.wins)
