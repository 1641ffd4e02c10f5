"""The scene tabs, the docks round them, and the wide panels below the viewport."""
