"""The system for which a player is assembled: what packages call it, and where its Python keeps things."""

import platform
import sys
from typing import NamedTuple

from ofrenda_editor.systems import this_system

PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"
"""A player has the editor's version of Python, and so can take its bytecode and its versions of the libraries."""
MACOS_VERSION = "14.0"
"""The oldest that Qt's wheels allow."""


class Target(NamedTuple):
    """An operating system, by its key in `SYSTEMS`, and a kind of processor."""

    system: str
    is_arm: bool

    @staticmethod
    def of(system: str) -> "Target":
        """With this machine's processor if that is its system, and otherwise with the system's usual one."""
        if system == this_system() and system != "windows":  # Windows on Arm runs programs for x86-64
            return Target(system, platform.machine() in ("arm64", "aarch64"))
        return Target(system, system == "macos")

    @property
    def is_here(self) -> bool:
        return self.system == this_system()

    @property
    def machine(self) -> str:
        """What `platform.machine` says there."""
        intel, arm = {"windows": ("AMD64", "ARM64"), "macos": ("x86_64", "arm64")}.get(
            self.system, ("x86_64", "aarch64")
        )
        return arm if self.is_arm else intel

    @property
    def conda_platform(self) -> str:
        name = {"windows": "win", "macos": "osx"}.get(self.system, "linux")
        return f"{name}-{self.machine if self.is_arm else 64}"

    @property
    def wheel_platforms(self) -> list[str]:
        if self.system == "windows":
            return ["win_amd64"]
        if self.system == "macos":
            return [f"macosx_{MACOS_VERSION.replace('.', '_')}_{self.machine}"]
        glibc = 39 if self.is_arm else 34  # what Qt's wheels need
        tags = [*(f"manylinux_2_{minor}" for minor in range(glibc, 16, -1)), "manylinux2014"]
        return [f"{tag}_{self.machine}" for tag in tags]

    @property
    def markers(self) -> dict[str, str]:
        """What a package's requirements may depend on."""
        os_name, sys_platform, name = {
            "windows": ("nt", "win32", "Windows"),
            "macos": ("posix", "darwin", "Darwin"),
            "linux": ("posix", "linux", "Linux"),
        }[self.system]
        return {
            "os_name": os_name,
            "sys_platform": sys_platform,
            "platform_system": name,
            "platform_machine": self.machine,
        }

    @property
    def interpreter(self) -> str:
        """macOS takes a process's name and icon from the bundle in whose `MacOS` folder its program lies."""
        return {"windows": "python.exe", "macos": "MacOS/_python"}.get(self.system, "bin/python")

    @property
    def standard_library(self) -> str:
        return "Lib" if self.system == "windows" else f"lib/python{PYTHON}"

    @property
    def site_packages(self) -> str:
        return f"{self.standard_library}/site-packages"
