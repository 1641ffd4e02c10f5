"""Ofrenda's runtime: files, rules, drawing and the player.

Other programs may rely on `__version__`, `ofrenda.plugins` and `ofrenda.pygame`, as `docs/compatibility.md` sets out.
Every other module is internal.
"""

from ofrenda.version import __version__

__all__ = ["__version__"]
