"""The bot that plays worlds.

The `guide` asks the proof for a route, as a list of tasks. `errands` turns each task into `goals`, and the `driver`
pursues one goal at a time: it walks the `floor_map`, fights what it meets (`combat`), and plays each stretch ahead to
dodge what would hurt. A `tour` does whatever is at hand: between the steps of a route, and where there is no route.
"""
