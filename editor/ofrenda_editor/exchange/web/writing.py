"""Making a game for the web, as a folder or as a zip."""

import importlib.util
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from ofrenda.diagnostics import OfrendaError, excerpt
from ofrenda.game.archive import ARCHIVE_SUFFIX
from ofrenda.i18n import tr
from ofrenda.scene.file_names import portable_name, require_portable_name
from ofrenda.scene.plugin_names import installed_plugins
from ofrenda.scene.storage import write_atomically
from ofrenda_editor.exchange.export import GameExport
from ofrenda_editor.exchange.processes import RUN_MODULE, error_output_of
from ofrenda_editor.exchange.standalone.placing import destination, replacing, unwritable
from ofrenda_editor.exchange.web.bytecode import Contents, zipped
from ofrenda_editor.exchange.web.site import INDEX, site_files
from ofrenda_editor.presets import ZIP_SUFFIX
from ofrenda_editor.progress import Progress

_EXTRA = ("packaging", "pip", "rattler")


def build_site(game: GameExport, progress: Progress, *, icon: bytes) -> Contents:
    if not all(map(importlib.util.find_spec, _EXTRA)):
        message = tr('A game for the web needs an extra. In Ofrenda’s folder, run: pip install ".[web]"')
        raise OfrendaError.at("ofrenda", message)
    from ofrenda_editor.exchange.web.template import web_template  # which imports the extra

    try:
        template = web_template(game.settings.plugins, progress)
        if installed_plugins():
            _try_levels(game, progress)
        progress(tr("Packing"), 0)
        return site_files(game, template, icon)
    except OSError as error:
        raise unwritable(error, "ofrenda") from None


def _try_levels(game: GameExport, progress: Progress) -> None:
    """A plug-in that works in the editor may not be listed, and so not be bundled."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        (archive := Path(scratch, f"game{ARCHIVE_SUFFIX}")).write_bytes(game.pack(compress=False))
        (listing := Path(scratch, "levels")).write_text("\n".join(game.playable_levels()), "utf-8")
        command = [*RUN_MODULE, "ofrenda_editor.exchange.standalone.trial", str(archive), str(listing)]
        said = error_output_of(command, lambda: progress(tr("Trying the game in the player"), 0))
    if said is not None:
        message = tr(
            "The web player cannot open the game. If it uses a plug-in, list that in Project Settings. "
            "The player said: {said}",
            said=excerpt(" ".join(said.replace(f"{archive}/", "").split()), 500),
        )
        raise OfrendaError.at("ofrenda", message)


def write_web(game: GameExport, output: Path, progress: Progress, *, icon: bytes) -> Path:
    """Returns the page, or the zip if `output` is one. If this raises, an earlier export there is as it was."""
    is_zip = output.suffix.lower() == ZIP_SUFFIX
    require_portable_name(output)
    folder = output if is_zip else destination(output, portable_name(f"{game.stem}-web"))
    files = build_site(game, progress, icon=icon)
    progress(tr("Packing"), 1)
    if is_zip:
        write_atomically(output, zipped(files, zipfile.ZIP_DEFLATED))
        return output
    try:
        with replacing(folder) as new:
            for path, data in files.items():
                (new / path).parent.mkdir(parents=True, exist_ok=True)
                (new / path).write_bytes(data)
    except OSError as error:
        raise unwritable(error, output) from None
    return folder / INDEX
