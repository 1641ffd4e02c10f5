"""`ofrenda import`."""

from dataclasses import asdict
from pathlib import Path
from typing import Literal

import click

from ofrenda.cli.common import PATH, json_option, print_error, print_json, print_line
from ofrenda.diagnostics import Diagnostic, OfrendaError, excerpt
from ofrenda.i18n import tr, trn
from ofrenda.scene.name_order import by_name
from ofrenda.scene.tables import TABLES
from ofrenda_editor.exchange.catalogue import sheet_types
from ofrenda_editor.extensions import load_editor_plugins

_MOST_FILES_NAMED = 10

load_editor_plugins()  # the options below list what is registered, and click reads them before it runs the group


def _pairs(entries: tuple[str, ...], prefix: str = "") -> dict[str, str]:
    pairs = [entry.rpartition("=") for entry in entries]
    if bad := [target for _, equals, target in pairs if not equals]:
        raise OfrendaError.at("ofrenda", tr("`{entry}` should read SUBJECT=TARGET.", entry=excerpt(bad[0])))
    return {prefix + subject: target for subject, _, target in pairs}


def _in_the_way(file: Path, *, is_updatable: bool) -> Diagnostic:
    if is_updatable:
        message = tr(
            "The file was imported from another folder, so nothing was imported. "
            "Add `--update mine` if this is the same source, or --overwrite to replace it."
        )
    else:
        message = tr("The file is there already, so nothing was imported. Add --overwrite to replace it.")
    return Diagnostic.in_file(str(file), message)


@click.command("import", help=tr("Convert files from Tiled, LDtk, Aseprite, spreadsheets, JSON or Frozen Bubble."))
@click.argument("files", type=PATH, nargs=-1, required=True)
@click.option("--into", type=PATH, required=True, metavar="DIR", help=tr("The project; it is made if need be."))
@click.option("--as", "kind", type=click.Choice(list(sheet_types())), help=tr("What a table of cells is."))
@click.option("--table", type=click.Choice(sorted(TABLES)), help=tr("The data table that the rows belong to."))
@click.option(
    "--tile-size", type=click.IntRange(1, 1024), metavar="N", help=tr("The tile size of CSV layers and Aseprite files.")
)
@click.option(
    "--map",
    "choices",
    multiple=True,
    metavar="SUBJECT=TARGET",
    help=tr("What to import something as: type:Zombie=spawn:calaca."),
)
@click.option("--legend", metavar="A=X,B=Y", help=tr("The board token for each of another game's letters."))
@click.option("--mapping", "mapping_file", type=PATH, metavar="FILE", help=tr("Another project's import.toml."))
@click.option(
    "--update",
    type=click.Choice(["mine", "source"]),
    help=tr("When importing again: whose change stays where both you and the source made one."),
)
@click.option("--overwrite", is_flag=True, help=tr("Replace files that are there already."))
@click.option("--dry-run", is_flag=True, help=tr("Report, and write nothing."))
@json_option
def import_files(
    files: tuple[Path, ...],
    into: Path,
    kind: str | None,
    table: str | None,
    tile_size: int | None,
    choices: tuple[str, ...],
    legend: str | None,
    mapping_file: Path | None,
    update: Literal["mine", "source"] | None,
    overwrite: bool,
    dry_run: bool,
    as_json: bool,
) -> None:
    # Pillow and the rest are loaded only when they are needed.
    from ofrenda_editor.exchange.importing.draft import ImportOptions
    from ofrenda_editor.exchange.importing.importer import draft_import, read_mapping

    letters = _pairs(tuple(legend.replace(",", " ").split()), "letter:") if legend else {}
    mapping = (read_mapping(mapping_file) if mapping_file else {}) | letters | _pairs(choices)
    options = ImportOptions(kind or ("board" if legend else ""), table or "", tile_size or 0, mapping)
    options.again = update or ("overwrite" if overwrite else "")
    draft = draft_import(files, into, options)
    if (conflicts := draft.conflicts()) and not (overwrite or dry_run):
        named = conflicts[:_MOST_FILES_NAMED]
        raise OfrendaError(*(_in_the_way(into / path, is_updatable=path in draft.imported_before) for path in named))
    if not update and draft.leave_clashes_open():
        draft.note(into, tr("To settle the clashes, import again with `--update mine` or `--update source`."))
    if not dry_run:
        draft.commit(into)
    if as_json:
        report = [{"file": note.file, "message": note.message} for note in draft.notes + draft.problems]
        used = {subject: entry.target for subject, entry in draft.subjects.items()}
        print_json(
            {
                "scenes": draft.scenes,
                "files": by_name(draft.files),
                "replaces": conflicts,
                "updates": {path: asdict(each) for path, each in draft.updates.items()},
                "mapping": used,
                "report": report,
            }
        )
        return
    for note in draft.notes + draft.problems:
        print_error(note)
    for path, each in draft.updates.items():
        for line in each.lines():
            print_line(f"  {path}: {line}")
    for subject, entry in draft.subjects.items():
        print_line(f"  {subject}={entry.target} ({entry.count})")
    for path in draft.scenes[:_MOST_FILES_NAMED] or by_name(draft.files):
        print_line(f"  {into / path}")
    done = tr("Nothing was written") if dry_run else tr("Imported")
    print_line(
        f"{done}: {trn('{n} scene', '{n} scenes', len(draft.scenes))}, {trn('{n} file', '{n} files', len(draft.files))}"
    )
