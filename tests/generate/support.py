from functools import partial

from ofrenda_editor.analysis.playtest import generation


def tune_roughly(monkeypatch, near_enough=0.5):
    """A few dozen games a board, in place of a thousand."""
    monkeypatch.setattr(generation, "tune", partial(generation.tune, precision=0.25))
    monkeypatch.setattr(generation, "NEAR_ENOUGH", near_enough)
    monkeypatch.setattr(generation, "_TRIAL_RUNS", 8)
