"""How monsters behave: the tables of state machines and of projectiles, and their checks."""
