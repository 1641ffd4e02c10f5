"""What every kind of level shares: ticks, inputs, events and the random generator."""
