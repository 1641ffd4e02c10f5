"""Ofrenda's runtime: files, rules, drawing and the player.

The interface that other programs may rely on is the command line and the file formats. Every Python
module here is internal.
"""

from ofrenda.version import __version__

__all__ = ["__version__"]
