"""The Progression panel: a graph of what unlocks what."""
