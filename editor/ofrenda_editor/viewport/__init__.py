"""The view of a scene, and the tools that work on any kind of level."""
