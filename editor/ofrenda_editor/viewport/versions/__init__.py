"""Drawing versions of a scene, and marking where they differ."""
