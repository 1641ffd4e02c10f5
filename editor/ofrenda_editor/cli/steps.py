"""The steps of a problem, as `check` prints them."""

from collections.abc import Iterator, Sequence

from ofrenda.diagnostics import Step
from ofrenda.i18n import tr
from ofrenda.scene.scene import scene_stem

_LONGEST_ROUND = 6
_FEWEST_FOLDED = 3


def step_lines(steps: Sequence[Step]) -> Iterator[str]:
    """Each has its number. A few steps that are done over and over, as at a shop, are listed once."""
    done = 0
    while done < len(steps):
        rounds = ((length, _repeats(steps[done:], length)) for length in range(1, _LONGEST_ROUND + 1))
        length, repeats = next((each for each in rounds if each[1] >= _FEWEST_FOLDED), (1, 0))
        for number, step in enumerate(steps[done : done + length], done + 1):
            yield f"{number}. {scene_stem(step.scene)}: {step.words}"
        done += length
        if repeats:
            last = done + length * repeats
            words = tr("Go back to step {step}, {times} more times", step=done - length + 1, times=repeats)
            yield f"{done + 1}-{last}. {words}"
            done = last


def _repeats(steps: Sequence[Step], length: int) -> int:
    """How often the first `length` of them come again at once."""
    count = 0
    while steps[(count + 1) * length : (count + 2) * length] == steps[:length]:
        count += 1
    return count
