"""Unpacks packages from conda-forge, with all that they need, each in a folder of its own.

Run as `python -m ofrenda_editor.exchange.standalone.conda FOLDER PLATFORM SPEC...`, so that it can be cancelled.
Nothing is installed, since that would write this machine's paths into programs and break their signatures.
"""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from rattler import BuildString, Client, Gateway, GenericVirtualPackage, PackageName, Subdir, Version, solve
from rattler.package_streaming import download_and_extract

from ofrenda_editor.exchange.standalone.target import MACOS_VERSION

_OLDEST_SYSTEMS = {
    "win": {"__win": "10"},
    "osx": {"__unix": "0", "__osx": MACOS_VERSION},
    "linux": {"__unix": "0", "__linux": "4.18", "__glibc": "2.28"},
}


async def unpack(folder: Path, platform: str, specs: list[str]) -> None:
    system = [
        GenericVirtualPackage(PackageName(name), Version(version), BuildString("0"))
        for name, version in _OLDEST_SYSTEMS[platform.partition("-")[0]].items()
    ]
    client = Client.default_client()
    with TemporaryDirectory(ignore_cleanup_errors=True) as index:
        records = await solve(
            ["conda-forge"],
            specs,
            Gateway(Path(index), client=client),
            platforms=[Subdir(platform), Subdir("noarch")],
            virtual_packages=system,
        )
    for record in records:
        await download_and_extract(client, record.url, folder / record.name.normalized, record.sha256)


if __name__ == "__main__":
    try:
        asyncio.run(unpack(Path(sys.argv[1]), sys.argv[2], sys.argv[3:]))
    except Exception as error:  # rattler's errors have no common base
        sys.exit(" ".join(str(error).split()))
