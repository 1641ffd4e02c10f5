"""The files of a game on the web: its page, its archive, and the engine from a template."""

import hashlib
import html
import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from string import Template

import ofrenda.platforms.web
from ofrenda.diagnostics import OfrendaError
from ofrenda.game.archive import ARCHIVE_SUFFIX
from ofrenda.i18n import LANGUAGES, N_, in_every_language, localize
from ofrenda.platforms.web.graphics import needs_browser
from ofrenda.scene.images import IMAGE_SUFFIXES, drawable_svg, is_drawing
from ofrenda.theme.skin import Skin
from ofrenda_editor.exchange.export import GameExport
from ofrenda_editor.exchange.images import resized_icon
from ofrenda_editor.exchange.web.bytecode import Contents, zipped

PAGE_FOLDER = Path(ofrenda.platforms.web.__file__).with_name("page")
INDEX = "index.html"
ENGINE, LICENSES, LOCK = "engine", "licenses", "lock.json"
"""What a template holds."""
DOWNLOADS = {"wasm": "python.bin", "library": "library.bin", "packages": "packages.bin"}
"""The engine's large files, by the names that `main.js` gives them."""

_ICON_SIDE = 256
_PAGE_COLORS = ("text", "accent", "panel", "button", "muted", "on_accent")
"""Those of the skin that `style.css` uses."""
_NO_SCRIPT = N_("This game needs JavaScript. Allow it for this page, and load the page again.")
_TEXTS = {
    "loading": N_("Loading the game…"),
    "starting": N_("Starting the game…"),
    "unsupported": N_("This browser cannot run the game. Try an up-to-date Chrome, Edge, Firefox or Safari."),
    "not_served": N_(
        "A browser cannot run this game from a file. Put its folder on a web site, or use Run in Browser in the editor."
    ),
    "no_download": N_("The game could not be downloaded. Check your connection, and try again."),
    "no_start": N_("The game could not start in this browser. Close other tabs and try again, or try another browser."),
    "damaged": N_("The game cannot start"),
    "stopped": N_("The game has stopped because of an internal error. Your last save is kept."),
    "reload": N_("Load it again"),
    "download_replay": N_("Save a replay for a bug report"),
}
"""What the page says without Python, by the names that `status.js` and `main.js` use."""


def site_files(game: GameExport, template: Path, icon: bytes) -> Contents:
    """The names of the engine and of the archive follow their contents, so a browser never mixes two versions."""
    engine, archive = _files_in(template / ENGINE), game.pack()
    engine_folder = f"{ENGINE}-{_digest(zipped(engine))}"
    urls = {name: f"{engine_folder}/{file}" for name, file in DOWNLOADS.items()}
    urls["game"] = f"game-{_digest(archive)}{ARCHIVE_SUFFIX}"
    files = {f"{engine_folder}/{path}": data for path, data in engine.items()}
    files |= {f"{LICENSES}/{path}": data for path, data in _files_in(template / LICENSES).items()}
    files |= {urls["game"]: archive, "icon.png": resized_icon(icon, _ICON_SIDE, "PNG")}
    manifest = {
        "engine": engine_folder,
        "files": {name: {"url": url, "size": len(files[url])} for name, url in urls.items()},
        "lock": json.loads((template / LOCK).read_text()),
        "pictures": [path for path, data in game.files.items() if _is_decoded_first(path, data)],
        "languages": list(LANGUAGES),
        "title": {code: localize(game.settings.name, code) or game.title for code in LANGUAGES},
        "texts": {name: in_every_language(text) for name, text in _TEXTS.items()},
    }
    return files | {INDEX: _page(game.title, Skin.colored_by(game.settings), engine_folder, manifest)}


def _page(title: str, skin: Skin, engine_folder: str, manifest: Mapping[str, object]) -> bytes:
    page = Template((PAGE_FOLDER / INDEX).read_text("utf-8")).substitute(
        title=html.escape(title),
        colors="; ".join(f"--{name.replace('_', '-')}: {getattr(skin, name)}" for name in _PAGE_COLORS),
        panel=skin.panel,
        engine=engine_folder,
        no_script="<br />".join(map(html.escape, in_every_language(_NO_SCRIPT).values())),
        manifest=json.dumps(manifest).replace("<", "\\u003c"),  # so that no text can end its element
    )
    return page.encode(errors="replace")


def _is_decoded_first(path: str, data: bytes) -> bool:
    if is_drawing(path):
        with suppress(OfrendaError):  # the checks report it
            return needs_browser(drawable_svg(data, path))
        return False
    return path.lower().endswith(IMAGE_SUFFIXES)


def _files_in(folder: Path) -> Contents:
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:10]
