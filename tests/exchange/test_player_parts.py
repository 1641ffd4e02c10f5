"""What goes into a standalone game's player, and where it comes from."""

import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from ofrenda.diagnostics import OfrendaError
from ofrenda.scene.plugin_names import installed_plugins
from ofrenda_editor.exchange.cache import cache_root, cached_folder
from ofrenda_editor.exchange.standalone import downloads, packages, target
from ofrenda_editor.exchange.standalone.binaries import linked_libraries, stripped
from ofrenda_editor.exchange.standalone.target import Target
from ofrenda_editor.exchange.standalone.template import player_template
from ofrenda_editor.exchange.standalone.trimming import trimmed
from ofrenda_editor.progress import ignore_progress
from tests.exchange.export_support import install, tree, write

WINDOWS = Target("windows", is_arm=False)
SITE = "player/Lib/site-packages"


@pytest.fixture
def site(tmp_path, monkeypatch):
    """Where a test installs packages. The runtime is one small file, and pip finds only the wheels in `index`."""
    runtime = {"ofrenda/__init__.py": write(tmp_path, {"runtime.py": "import json"}) / "runtime.py"}
    real = packages.module_files
    monkeypatch.setattr(packages, "module_files", lambda module: runtime if module == "ofrenda" else real(module))
    monkeypatch.setattr(packages, "packages_distributions", dict)
    monkeypatch.setattr(target, "this_system", lambda: "another")
    monkeypatch.setattr(downloads, "python_packages", lambda target, progress: conda_packages(tmp_path / "conda"))
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", (tmp_path / "index").as_uri())
    for folder in ("site", "index"):
        (tmp_path / folder).mkdir()
    monkeypatch.syspath_prepend(tmp_path / "site")
    installed_plugins.cache_clear()
    yield tmp_path / "site"
    installed_plugins.cache_clear()


def conda_packages(folder):
    files = {
        "python/python.exe": "",
        "python/DLLs/_ctypes.pyd": "\0FFI-8.dll\0ucrtbase.dll\0",
        "python/DLLs/_ssl.pyd": "\0libssl.dll\0",
        "python/DLLs/_tkinter.pyd": "\0tk86.dll\0",
        "python/Lib/os.py": "",
        "python/Lib/test/test_os.py": "",
        "libffi/Library/bin/ffi-8.dll": "",
        "openssl/Library/bin/libssl.dll": "",
        "tk/Library/bin/tk86.dll": "",
        "ucrt/Library/bin/ucrtbase.dll": "",
    }
    for name in {path.partition("/")[0] for path in files}:
        files[f"{name}/info/index.json"] = json.dumps({"name": name, "version": "1"})
        files[f"{name}/info/licenses/LICENSE"] = f"The terms of {name}"
    return write(folder, files)


def publish(site, name, files):
    """A wheel for Windows."""
    built = install(site.with_name(name), name, files, is_plugin=False)
    with zipfile.ZipFile(site.with_name("index") / f"{name}-1.0-py3-none-win_amd64.whl", "w") as wheel:
        for path, data in tree(built).items():
            wheel.writestr(path, b"Metadata-Version: 2.1\n" + data if path.endswith("METADATA") else data)
        wheel.writestr(f"{name}-1.0.dist-info/WHEEL", "Wheel-Version: 1.0\n")


def player(*plugins):
    return tree(player_template(plugins, WINDOWS, ignore_progress))


def test_a_player_holds_the_python_that_it_needs_as_bytecode_with_the_notices(site):
    files = player()
    assert {path for path in files if path.startswith("player/")} == {
        *("player/python.exe", "player/DLLs/_ctypes.pyd", "player/ffi-8.dll", "player/Lib/os.pyc"),
        f"{SITE}/ofrenda/__init__.pyc",
    }
    assert {Path(path).stem for path in files if path.startswith("licenses/")} == {
        "README",
        "Python",
        "libffi",
        "distlib",
    }
    assert files["licenses/libffi.txt"] == b"The terms of libffi"


def test_a_plug_in_brings_what_it_needs_there_and_each_wheel_is_fetched_once(site):
    needs = ["plain", "quick", "dos; sys_platform == 'win32' and os_name == 'nt'", "mac; sys_platform == 'darwin'"]
    install(site, "my-plugin", {"my_plugin.py": "one = 1"}, needs=[*needs, "tests; extra == 'dev'"])
    install(site, "plain", {"plain/__init__.py": "", "plain/words.txt": "hola"}, is_plugin=False)
    install(site, "quick", {"quick.so": "for this system"}, is_plugin=False)
    install(site, "stranger", {"stranger.py": ""})
    publish(site, "quick", {"quick.pyd": "for Windows"})
    publish(site, "dos", {"dos.py": ""})
    if sys.platform == "win32":  # as pip would have done there
        install(site, "dos", {"dos.py": ""}, is_plugin=False)
    files = player("My_Plugin")
    bundled = {path.removeprefix(f"{SITE}/") for path in files if path.startswith(SITE) and "METADATA" not in path}
    assert bundled == {
        *("ofrenda/__init__.pyc", "my_plugin.pyc", "my_plugin-1.0.dist-info/entry_points.txt"),
        *("plain/__init__.pyc", "plain/words.txt", "quick.pyd", "dos.pyc"),
    }
    assert (files["licenses/quick.txt"], "player/libssl.dll" in files) == (b"Mine", True)

    shutil.rmtree(site.with_name("index"))
    write(site, {"my_plugin.py": "two = 2"})
    assert b"two" in player("my-plugin")[f"{SITE}/my_plugin.pyc"]


def test_a_download_that_fails_says_that_the_network_is_needed_and_keeps_nothing(site):
    with pytest.raises(OfrendaError, match=r"quick==1.0 for Windows could not be downloaded.*needs the network"):
        downloads.wheel("quick==1.0", WINDOWS, ignore_progress)
    assert tree(cache_root()) == {}


@pytest.mark.parametrize("compiled", ["my-plugin", "private"])
def test_compiled_code_of_the_designers_own_is_never_looked_for_among_published_packages(site, compiled):
    files = {"my-plugin": {"my_plugin.py": ""}, "private": {"private.py": ""}}
    files[compiled]["fast.so"] = ""
    install(site, "my-plugin", files["my-plugin"], needs=["private"])
    install(site, "private", files["private"], is_plugin=False, origin='{"url": "file:///private", "dir_info": {}}')
    with pytest.raises(OfrendaError, match=rf"{compiled}: error: .*`fast.so`.*must be exported on Windows"):
        player("my-plugin")


def test_of_qt_and_sdl_only_what_is_imported_or_linked_to_is_kept(tmp_path):
    def links(*names):
        return "".join(f"\0@rpath/Qt{name}.framework/Versions/A/Qt{name}\0" for name in names)

    def framework(name):
        return f"PySide6/Qt/lib/Qt{name}.framework/Versions/A/Qt{name}"

    kept = {
        "PySide6/__init__.py": "",
        "PySide6/QtSvg.abi3.so": links("Svg"),
        "PySide6/QtCore.abi3.so": links("Core"),
        "PySide6/Qt/plugins/platforms/libqcocoa.dylib": links("DBus"),
        "PySide6/Qt/lib/QtSvg.framework/Versions/A/Resources/Info.plist": "",
        framework("Svg"): links("Core"),
        framework("Core"): "",
        framework("DBus"): "",
        "sdl2dll/dll/SDL2.framework/Versions/A/SDL2": "",
    }
    sql = {"PySide6/QtSql.abi3.so": links("Sql"), framework("Sql"): ""}
    unused = ["PySide6/QtCore.pyi", "PySide6/Qt/plugins/imageformats/libqpdf.dylib", "sdl2dll/dll/SDL2_ttf.dll"]
    contents = kept | sql | dict.fromkeys(unused, "")
    files = {path: write(tmp_path, {path: text}) / path for path, text in contents.items()}
    assert trimmed(files, {"PySide6.QtSvg"}).keys() == kept.keys()
    assert trimmed(files, {"PySide6.QtSvg", "PySide6.QtSql"}).keys() == (kept | sql).keys()


@pytest.mark.parametrize(("asked", "file"), [("libz.so.1", "libz.so.1.3.2"), ("libz.1.dylib", "libz.1.3.2.dylib")])
def test_a_library_takes_the_name_of_the_link_by_which_it_is_asked_for(tmp_path, asked, file):
    write(tmp_path, {"program": f"\0@rpath/{asked}\0", "library": ""})
    offered = dict.fromkeys([f"lib/{file}", "lib/libz.so.10", "lib/libzstd.1.dylib"], tmp_path / "library")
    assert list(linked_libraries([tmp_path / "program"], offered)) == [f"lib/{asked}"]


@pytest.mark.skipif(sys.platform != "linux", reason="runs a program for Linux")
def test_a_stripped_program_is_smaller_and_still_runs(tmp_path):
    whole = Path(shutil.which("sh")).read_bytes() + b"symbols"
    (program := tmp_path / "sh").write_bytes(stripped(whole))
    program.chmod(0o755)
    assert program.stat().st_size < len(whole) - len(b"symbols")
    assert subprocess.run([program, "-c", "echo hola"], capture_output=True, text=True).stdout == "hola\n"


def test_a_cache_keeps_only_as_many_folders_as_it_is_told():
    folders = [cached_folder("things", key, lambda folder: (folder / "a").touch(), kept=2) for key in range(4)]
    assert (sum(folder.exists() for folder in folders), folders[-1].exists()) == (2, True)
