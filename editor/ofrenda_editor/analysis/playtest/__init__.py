"""Bots play a level many times over, to say how hard it is.

A `Job` is cut into batches of runs; a `Crew` plays each on its kind's `Rig`; a `Runner` adds up their `Results`.
"""
