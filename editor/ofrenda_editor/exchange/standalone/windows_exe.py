"""A game's `.exe`: distlib's launcher, which pip also uses, with the game's name, version and icon in it."""

import io
import re
import struct
import zipfile
from collections.abc import Mapping
from importlib.resources import files
from itertools import chain, islice, repeat

from ofrenda_editor.exchange.standalone.identity import Identity

_ICON, _ICON_GROUP, _VERSION = 3, 14, 16
_ENGLISH = 0x409
_ICON_SIDES = (16, 24, 32, 48, 64, 128, 256)
_MAIN = "from ofrenda.standalone import main\n\nmain()\n"

_Tree = Mapping[int, "_Tree | bytes"]
"""Resources by type, then by number, and then by language."""


def launcher(identity: Identity, python: str, *, has_console: bool) -> bytes:
    """A program that plays the game with `python`, a command that begins with a path from the program's folder."""
    stub = (files("distlib") / ("t64.exe" if has_console else "w64.exe")).read_bytes()
    script = io.BytesIO()
    with zipfile.ZipFile(script, "w") as archive:
        archive.writestr(zipfile.ZipInfo("__main__.py"), _MAIN)
    return _with_resources(stub, _resources(identity)) + f"#!<launcher_dir>\\{python}\n".encode() + script.getvalue()


def _resources(identity: Identity) -> _Tree:
    icons = {number: identity.icon_as("PNG", side) for number, side in enumerate(_ICON_SIDES, 1)}
    group = struct.pack("<HHH", 0, 1, len(icons))
    for side, (number, icon) in zip(_ICON_SIDES, icons.items(), strict=True):
        group += struct.pack("<BBxxHHIH", side % 256, side % 256, 1, 32, len(icon), number)
    return {
        _ICON: {number: {_ENGLISH: icon} for number, icon in icons.items()},
        _ICON_GROUP: {1: {_ENGLISH: group}},
        _VERSION: {1: {_ENGLISH: _version_info(identity)}},
    }


def _version_info(identity: Identity) -> bytes:
    """What Explorer shows under Properties, and as the program's name."""
    numbers = chain((min(int(each), 0xFFFF) for each in re.findall(r"[0-9]{1,9}", identity.version)), repeat(0))
    major, minor, patch, build = islice(numbers, 4)
    version = struct.pack("<4H", minor, major, build, patch)
    fixed = struct.pack("<II", 0xFEEF04BD, 0x10000) + version * 2 + struct.pack("<7I", 0x3F, 0, 0x40004, 1, 0, 0, 0)
    texts = dict.fromkeys(("FileDescription", "ProductName"), identity.title)
    texts |= dict.fromkeys(("FileVersion", "ProductVersion"), identity.version)
    strings = _block("040904B0", b"", *(_block(key, text[:200]) for key, text in texts.items()))
    languages = _block("Translation", struct.pack("<HH", _ENGLISH, 1200))
    return _block(
        "VS_VERSION_INFO", fixed, _block("StringFileInfo", b"", strings), _block("VarFileInfo", b"", languages)
    )


def _block(key: str, value: str | bytes, *children: bytes) -> bytes:
    """A node of the version's tree. The length of a text is counted in pairs of bytes."""
    data = f"{value}\0".encode("utf-16-le") if isinstance(value, str) else value
    length, is_text = (len(data) // 2, True) if isinstance(value, str) else (len(data), not data)
    block = _padded(bytes(6) + f"{key}\0".encode("utf-16-le"), 4) + data
    for child in children:
        block = _padded(block, 4) + child
    return struct.pack("<HHH", len(block), length, is_text) + block[6:]


def _with_resources(stub: bytes, resources: _Tree) -> bytes:
    """A 64-bit program with one more section, whose resources are found in place of its own."""
    program = bytearray(stub)
    (header,) = struct.unpack_from("<I", program, 0x3C)
    section_count, optional_size = struct.unpack_from("<H12xH", program, header + 6)
    optional = header + 24
    memory_unit, file_unit, address = struct.unpack_from("<II16xI", program, optional + 32)  # at the image's end
    section = bytearray()
    _write_node(resources, section, address)
    program, stored = bytearray(_padded(bytes(program), file_unit)), _padded(bytes(section), file_unit)
    row = struct.pack("<8sIIII12xI", b".game", len(section), address, len(stored), len(program), 0x40000040)
    struct.pack_into("40s", program, optional + optional_size + 40 * section_count, row)
    struct.pack_into("<H", program, header + 6, section_count + 1)
    struct.pack_into("<I", program, optional + 56, address + len(_padded(stored, memory_unit)))
    struct.pack_into("<I", program, optional + 64, 0)  # no checksum
    struct.pack_into("<II", program, optional + 128, address, len(section))
    return bytes(program) + stored


def _write_node(node: _Tree | bytes, section: bytearray, address: int) -> int:
    """Append a directory or a resource to the section at `address`, and return how its parent points to it."""
    start = len(section)
    if isinstance(node, bytes):
        section += struct.pack("<II8x", address + start + 16, len(node)) + _padded(node, 8)
        return start
    section += struct.pack("<14xH", len(node)) + bytes(8 * len(node))
    for index, key in enumerate(sorted(node)):
        pointer = _write_node(node[key], section, address)
        struct.pack_into("<II", section, start + 16 + 8 * index, key, pointer)
    return start | 0x80000000


def _padded(data: bytes, unit: int) -> bytes:
    return data + bytes(-len(data) % unit)
