from functools import partial

from ofrenda_editor.analysis.playtest import generation


def tune_roughly(monkeypatch):
    """A few dozen games a board, in place of a thousand."""
    monkeypatch.setattr(generation, "tune", partial(generation.tune, precision=0.25))
    monkeypatch.setattr(generation, "NEAR_ENOUGH", 0.5)
    monkeypatch.setattr(generation, "_TRIAL_RUNS", 8)
