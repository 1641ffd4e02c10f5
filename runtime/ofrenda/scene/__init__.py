"""Nodes and their declared properties, data tables, and the files that hold them."""
