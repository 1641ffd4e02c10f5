"""Ofrenda's editor and the `ofrenda` command. Every Python module here is internal."""
