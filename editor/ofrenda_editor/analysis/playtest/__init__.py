"""Bots play a level many times over, to say how hard it is.

A `PlaytestJob` is cut into batches of runs. A `BatchExecutor` plays each on the `Simulator` of its kind of level,
and a `Runner` adds up their `Results`.
"""
