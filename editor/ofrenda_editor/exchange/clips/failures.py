"""The first thing that goes wrong in a cut, and whether another cut goes wrong in the same way."""

from dataclasses import dataclass, field
from traceback import extract_tb

from ofrenda.diagnostics import OfrendaError
from ofrenda.faults import describe_crash
from ofrenda.game.input_log import Assertion
from ofrenda.game.run import Run
from ofrenda.replay.assertions import AssertionChecker
from ofrenda.replay.expectations import failed_expectations
from ofrenda.replay.sentences import describe_unmet
from ofrenda.replay.steps import Steps
from ofrenda_editor.exchange.clips.cutting import Cut


@dataclass(frozen=True)
class Failure:
    """A failed assertion, a crash or a missed `[expect]`. Two are equal if they are the same fault, at any tick."""

    identity: tuple[object, ...]
    ticks: int = field(compare=False)
    """How long a replay must be to show it."""
    message: str = field(compare=False)
    assertion: Assertion | None = field(default=None, compare=False)
    expect_key: str = field(default="", compare=False)


def first_failure_steps(run: Run, cut: Cut) -> Steps[Failure | None]:
    """`run` is at the start of the cut, and is played on."""
    input_log = cut.data.input_log
    checker = AssertionChecker(input_log.assertions)
    checker.follow(run, 0)
    ticks = passed = 0
    while True:
        for result in checker.results[passed:]:
            if not result.holds:
                identity = (result.assertion.row, run.scene, result.error_message)
                return Failure(identity, ticks, result.describe(), result.assertion)
            passed += 1
        if ticks == cut.data.length:
            break
        try:
            events = run.tick(input_log.inputs.get(ticks, ()))
        except Exception as error:
            return _crash(error, ticks)
        ticks += 1
        checker.follow(run, ticks, events)
        yield
    if missed := next(failed_expectations(cut.expect, run, ticks), None):
        return Failure(missed, ticks, describe_unmet(missed, run), expect_key=missed.key)
    return None


def _crash(error: Exception, tick: int) -> Failure:
    """An exception is known by its class and the line that raised it, as its text may hold values that change."""
    origin = extract_tb(error.__traceback__)[-1]
    identity = (str(error),) if isinstance(error, OfrendaError) else (type(error), origin.filename, origin.lineno)
    return Failure(identity, tick + 1, describe_crash(error, tick))
