"""Recording runs, playing them back, and finding where they diverge."""
