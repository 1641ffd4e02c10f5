"""The drawing interface that every platform implements, and the tools that are built on it."""
