"""The progression proof: what the player can ever reach, open and hold, and whether the ending can be lost.

`prover` takes the kindest view of whatever can be undone, so it is quick and its errors are real. `findings` then goes
further, with the `search` of every state, and gives only warnings.
"""
