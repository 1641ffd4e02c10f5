"""The search of every state of a game, which finds what depends on the order of the player's actions.

`cast` leaves out all that cannot bear on the ending, and `zones` joins the floor that is then alike. `level` plays one
move with the nodes' own rules, on a `memory` that notes what the move reads and writes, so one play stands for all the
states that agree on that. `explorer` applies the `edges` so learnt to whole sets of `states` at once, so that things
which do not bear on each other are never put in order. `routes` then finds the steps to a state.
"""
