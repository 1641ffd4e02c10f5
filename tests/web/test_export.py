"""Exporting for the web, with no network and no browser."""

import hashlib
import re
import sys
from contextlib import closing
from importlib.metadata import distribution
from types import SimpleNamespace

import pytest
from PIL import Image

from ofrenda.diagnostics import OfrendaError
from ofrenda.game.opening import open_path
from ofrenda.scene.plugin_names import installed_plugins
from ofrenda_editor.exchange.web import downloads, packages
from ofrenda_editor.exchange.web.bytecode import unzipped
from ofrenda_editor.exchange.web.packages import web_components
from ofrenda_editor.exchange.web.server import SiteServer
from ofrenda_editor.exchange.web.site import PAGE_FOLDER
from ofrenda_editor.progress import ignore_progress
from tests.exchange.export_support import install, names, ofrenda, tree, two_boards, write
from tests.support import export_game
from tests.web.support import fetch, manifest_in, stand_in_for_the_player

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><rect width="5" height="5"/>{}</svg>'


@pytest.fixture
def game(qapp, tmp_path, monkeypatch):
    stand_in_for_the_player(monkeypatch, tmp_path / "template")
    return two_boards(tmp_path)


def test_a_folder_and_a_zip_hold_the_same_game_under_relative_names(game, tmp_path):
    ofrenda("export", game, "--web", "-o", tmp_path / "site")
    write(game, {"export.toml": "format = 1\n[presets.itch]\nkind = 'web'\nzip = true\n"})
    ofrenda("export", game, "--preset", "itch")
    files = unzipped((tmp_path / "game-web.zip").read_bytes())
    assert files.items() <= tree(tmp_path / "site").items()
    wanted = manifest_in(files["index.html"])["files"]
    assert all(len(files[each["url"]]) == each["size"] for each in wanted.values())
    assert files[wanted["game"]["url"]] == export_game(open_path(game))
    assert b"//" not in files["index.html"]


def test_a_changed_game_gets_a_new_name_and_replaces_only_the_last_export(game, tmp_path):
    ofrenda("export", game, "--web", "-o", site := tmp_path / "site")
    before = names(write(site, {"CNAME": "mine"}))
    (game / "b.scene.toml").unlink()
    ofrenda("export", game, "--web", "-o", site)
    assert [name[:5] for name in before ^ names(site)] == ["game-", "game-"]


def test_a_name_stays_text_and_the_page_speaks_both_languages(game, tmp_path):
    name = '</script></title><b> & "$engine"'
    write(game, {"project.toml": f"format = 1\nname = {{en = '{name}', es = 'Día'}}\nmain_scene = 'a.scene.toml'\n"})
    ofrenda("export", game, "--web", "-o", tmp_path / "site")
    page = (tmp_path / "site/index.html").read_bytes()
    manifest = manifest_in(page)
    assert (manifest["title"], page.count(b"<b>"), page.count(b"</title>")) == ({"en": name, "es": "Día"}, 0, 1)
    assert all(text["en"] != text["es"] for text in manifest["texts"].values())


def test_pictures_that_only_a_browser_can_draw_are_listed_to_be_decoded_first(game, tmp_path):
    pictures = {"plain.svg": SVG.format(""), "text.svg": SVG.format("<text>a</text>")}
    theme = "".join(f"[{file[:-4]}]\nfile = '../{file}'\n" for file in (*pictures, "dot.png"))
    write(game, pictures | {"data/theme.toml": f"format = 1\n{theme}"})
    Image.new("RGB", (2, 2)).save(game / "dot.png")
    ofrenda("export", game, "--web", "-o", tmp_path / "site")
    assert manifest_in((tmp_path / "site/index.html").read_bytes())["pictures"] == ["dot.png", "text.svg"]


def test_web_and_standalone_exclude_each_other(game):
    assert "Choose one" in ofrenda("export", game, "--web", "--standalone", "-o", game / "x", status=2)


def test_a_pure_plugin_is_bundled_without_the_desktop_and_a_compiled_one_is_refused(tmp_path, monkeypatch, request):
    install(tmp_path, "pure", {"pure.py": ""}, needs=["helper", "numpy", "ofrenda", "quick; os_name == 'nt'"])
    install(tmp_path, "helper", {"helper/a.py": "", "helper/a.cpython-311.so": ""}, is_plugin=False)
    install(tmp_path, "native", {"native.py": ""}, needs=["quick"])
    install(tmp_path, "quick", {"quick/core.so": ""}, is_plugin=False)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(packages, "packages_distributions", dict)  # these two take seconds
    monkeypatch.setattr(packages, "imports_of", lambda source: ())
    installed_plugins.cache_clear()
    request.addfinalizer(installed_plugins.cache_clear)

    paths = {path for component in web_components(["Pure"]) for path in component.files}
    assert {"pure.py", "pure-1.0.dist-info/entry_points.txt", "helper/a.py", "ofrenda/platforms/web/game.py"} <= paths
    unwanted = ("PySide6", "numpy", "native", "quick", "click", "miniaudio", "ofrenda_editor", "ofrenda/platforms/qt")
    assert [path for path in paths if path.startswith(unwanted) or path.endswith((".so", ".pyd"))] == []
    with pytest.raises(OfrendaError, match=r"native.*pure Python.*`quick/core\.so`"):
        web_components(["native"])


def use_npm(monkeypatch, script):
    """A stand-in, to which `folder` is where it is told to put the package."""
    prelude = "import sys, pathlib; folder = pathlib.Path(sys.argv[3].partition('=')[2]); "
    npm = downloads.NodeCommands([], [sys.executable, "-S", "-c", prelude + script])
    monkeypatch.setattr(downloads, "find_node", lambda progress: npm)


def test_libraries_are_bundled_whichever_module_finds_their_metadata(monkeypatch):
    def from_a_backport(name):
        found = distribution(name)
        return SimpleNamespace(**{key: getattr(found, key) for key in dir(found) if not key.startswith("_")})

    monkeypatch.setattr("ofrenda_editor.exchange.standalone.packages.distribution", from_a_backport)
    monkeypatch.setattr(packages, "packages_distributions", lambda: {"fontpkg_fredoka": ["fontpkg-fredoka"]})
    monkeypatch.setattr(packages, "imports_of", lambda source: ["fontpkg_fredoka"])
    assert any(path.endswith(".ttf") for component in web_components([]) for path in component.files)


def test_a_download_is_checked_and_kept_and_a_missing_network_is_named(monkeypatch):
    monkeypatch.setattr(downloads, "PYODIDE", downloads.Pin("pyodide", "1", hashlib.sha256(b"right").hexdigest()))
    use_npm(monkeypatch, "sys.exit('no route')")
    with pytest.raises(OfrendaError, match=r"pyodide 1 could not be downloaded.*needs the network.*no route"):
        downloads.pyodide_package(ignore_progress)
    use_npm(monkeypatch, "(folder / 'p.tgz').write_text('wrong')")
    with pytest.raises(OfrendaError, match="not the file that Ofrenda was tested with"):
        downloads.pyodide_package(ignore_progress)
    use_npm(monkeypatch, "(folder / 'p.tgz').write_text('right')")
    downloads.pyodide_package(ignore_progress)
    use_npm(monkeypatch, "sys.exit('no route')")
    assert downloads.pyodide_package(ignore_progress).read_text() == "right"


def test_the_server_gives_its_own_files_to_this_machine_alone():
    with closing(SiteServer({"index.html": b"page", "a b/c.js": b"script"})) as server:
        assert server.server_address[0] == "127.0.0.1"
        assert [fetch(server, path) for path in ("/?x", "/a%20b/c.js")] == [(200, b"page"), (200, b"script")]
        assert [fetch(server, "/../index.html")[0], fetch(server, "/", Host="other.example")[0]] == [404, 404]


def test_the_loading_page_has_the_games_colours(game, tmp_path):
    write(game, {"project.toml": "format = 1\npanel_color = '#102030'\nmain_scene = 'a.scene.toml'\n"})
    ofrenda("export", game, "--web", "-o", tmp_path / "site")
    page = (tmp_path / "site/index.html").read_text("utf-8")
    assert "--panel: #102030" in page
    used = re.findall(r"var\((.+?)\)", (PAGE_FOLDER / "style.css").read_text())
    assert set(used) == set(re.findall(r"(--[\w-]+):", page))
