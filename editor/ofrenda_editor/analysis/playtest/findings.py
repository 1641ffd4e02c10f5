"""What the runs show to be wrong with a level, beyond its being easy or hard."""

from ofrenda.i18n import N_, tr
from ofrenda_editor.analysis.playtest.results import Results, percent

_MIN_SHARE_REPORTED = 0.01
_FAULTS = {
    "no_goal": N_("The level has no goal, so it cannot be won. Add a goal."),
    "no_swaps": N_("{share} of the runs were left with no legal move. Turn on refills, or open up more cells."),
    "cannot_shuffle": N_(
        "{share} of the runs had no legal move, even after shuffling. Use fewer colours, or open up more cells."
    ),
    "never_rests": N_("{share} of the runs met endless cascades. Use more colours, or larger patterns."),
    "given_up": N_("{share} of the runs went on for so long that the bots gave up. They count as lost."),
}


def findings(results: Results) -> list[str]:
    shares = {fault: bar.total / results.runs for fault, bar in results.of("fault").items()}
    return [
        tr(message, share=percent(shares[fault]))
        for fault, message in _FAULTS.items()
        if shares.get(fault, 0) >= _MIN_SHARE_REPORTED
    ]


def is_hopeless(results: Results) -> bool:
    """Whether every run broke down, in one of the ways that take long to find out."""
    slow = (bar.total for fault, bar in results.of("fault").items() if fault in ("never_rests", "cannot_shuffle"))
    return sum(slow) >= results.runs
