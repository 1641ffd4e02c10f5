"""The scores that earn stars."""

from ofrenda_editor.analysis.playtest.results import Results

_STAR_SHARES = (0.6, 0.25)
"""The share of wins that should earn at least two stars, and three."""


def star_scores(results: Results) -> tuple[int, ...]:
    """The scores for one, two and three stars; empty if no win has a score.

    The first is 0, so that every win earns a star: a person may win with less than the bots ever scored.
    """
    scores = list(results.of("score"))
    if not scores:
        return ()
    two, three = (min(scores, key=lambda s: abs(_share_reaching(results, s) - share)) for share in _STAR_SHARES)
    return 0, two, three


def _share_reaching(results: Results, least: int) -> float:
    """Of the wins."""
    reaching = sum(bar.total for score, bar in results.of("score").items() if score >= least)
    return reaching / max(1, results.estimate.wins)
