"""How bubble fields look and sound."""
