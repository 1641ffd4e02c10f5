"""Saying why no window can open, before Qt aborts the process over it. Importing this loads no Qt."""

import builtins
import ctypes
import importlib.util
import os
import re
import sys
from pathlib import Path

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr

DEBIAN_PACKAGES = (
    "libegl1 libgl1 libglib2.0-0 libfontconfig1 libdbus-1-3 libx11-xcb1 libxkbcommon-x11-0 libxcb-cursor0 "
    "libxcb-icccm4 libxcb-keysyms1 libxcb-image0 libxcb-randr0 libxcb-render-util0 libxcb-shape0 libxcb-xkb1"
)


def require_qt() -> None:
    """Raise `OfrendaError` unless Qt's libraries load."""
    try:
        importlib.import_module("PySide6.QtSvg")
        importlib.import_module("PySide6.QtWidgets")
    except ImportError as error:
        raise missing_library(str(error)) from None
    # For the sake of `from __feature__`, which nothing here uses, PySide would read the source of every later import.
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)


def require_display() -> None:
    """Raise `OfrendaError` unless a window is likely to open."""
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    if sys.platform == "linux" and platform in ("", "xcb"):
        wayland = os.environ.get("WAYLAND_DISPLAY") and not platform
        if not wayland and not os.environ.get("DISPLAY"):
            message = tr(
                "There is no display: neither DISPLAY nor WAYLAND_DISPLAY is set. Run this on a desktop, over "
                "`ssh -X`, or under `xvfb-run`. Only `edit` and `play` need a display."
            )
            raise OfrendaError.at("ofrenda", message)
        if not wayland:
            _load_x11_plugin()
    require_qt()


def _load_x11_plugin() -> None:
    # Qt blames xcb-cursor whichever library is absent; the loader names the right one.
    spec = importlib.util.find_spec("PySide6")
    if spec and spec.origin and (plugin := Path(spec.origin).parent / "Qt/plugins/platforms/libqxcb.so").exists():
        try:
            ctypes.CDLL(str(plugin))
        except OSError as error:
            raise missing_library(str(error)) from None


def missing_library(complaint: str) -> OfrendaError:
    library = re.search(r"[\w.+-]+\.so[.\d]*", complaint)
    message = tr(
        "Qt cannot load the system library {library}. On Debian or Ubuntu, run: sudo apt-get install {packages}",
        library=library[0] if library else f"({complaint})",
        packages=DEBIAN_PACKAGES,
    )
    return OfrendaError.at("ofrenda", message)


def dead_display() -> OfrendaError:
    name = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY") or os.environ.get("QT_QPA_PLATFORM")
    message = tr(
        "The display `{name}` does not answer. Check that its server is running, and that DISPLAY, "
        "WAYLAND_DISPLAY and QT_QPA_PLATFORM are right.",
        name=name,
    )
    return OfrendaError.at("ofrenda", message)
