"""The progression proof: what the player can ever reach, open and hold.

It takes the kindest view of whatever can be undone: a gate that closes, or an object that appears in the way, is taken
to let the player by. So its errors are real, but it does not find a trap that depends on the order of the player's
actions.
"""
