"""What can be told of compiled programs and libraries, for any system, from their bytes."""

import re
import struct
from collections.abc import Iterable
from importlib.resources.abc import Traversable

from ofrenda_editor.exchange.standalone.component import FileMap

_LIBRARY_NAME = re.compile(rb"[\0/]([\w+.-]+\.(?:so[.\d]*|dylib|dll|DLL)|Qt\w+)(?=\0)")
"""As a binary names what it links to. Qt's libraries for macOS are frameworks, whose binaries have no suffix."""
_ELF_64 = b"\x7fELF\x02\x01"


def is_binary(path: str) -> bool:
    return bool(re.search(r"\.(so[.\d]*|dylib|dll|pyd)$|\.framework/Versions/\w+/\w+$", path, re.IGNORECASE))


def linked_libraries(binaries: Iterable[Traversable], libraries: FileMap) -> FileMap:
    """Those of `libraries` that `binaries` need, directly or not, each under the name by which it is asked for.

    That name is usually a link to a file with a longer version in its name, and not every system can make links.
    """
    needed: FileMap = {}
    pending = list(binaries)
    while pending:
        binary = pending.pop()
        for name in sorted({found.decode() for found in _LIBRARY_NAME.findall(binary.read_bytes())}):
            for path, file in libraries.items():
                if file is not binary and (wanted := _path_for(name, path)) and wanted not in needed:
                    needed[wanted] = file
                    pending.append(file)
    return needed


def _path_for(name: str, path: str) -> str | None:
    """Where the library at `path` must be to answer to `name`; None if it is another library.

    Windows ignores case. `libz.so.1.3` answers to `libz.so.1`, and `libz.1.3.dylib` to `libz.1.dylib`.
    """
    folder, slash, own = path.rpartition("/")
    if own.lower() == name.lower():
        return path
    is_version = re.fullmatch(re.escape(name.removesuffix(".dylib")) + r"(\.\d+)+(\.dylib)?", own)
    return folder + slash + name if is_version and not name.endswith(".so") else None


def stripped(binary: bytes) -> bytes:
    """A Linux binary without what follows the parts that are loaded: its debugging symbols. Any other, as it is."""
    if not binary.startswith(_ELF_64):
        return binary
    (table,) = struct.unpack_from("<Q", binary, 0x20)
    entry_size, count = struct.unpack_from("<HH", binary, 0x36)
    segments = (struct.unpack_from("<8xQ16xQ", binary, table + index * entry_size) for index in range(count))
    loaded = bytearray(binary[: max(table + count * entry_size, *(start + size for start, size in segments))])
    loaded[0x28:0x30], loaded[0x3C:0x40] = bytes(8), bytes(4)  # it has no table of sections now
    return bytes(loaded)
