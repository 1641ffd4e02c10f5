"""The rules of bubble fields."""
