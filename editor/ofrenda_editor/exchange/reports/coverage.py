"""The coverage of a suite in words, as maps, and as a page."""

from collections import defaultdict
from collections.abc import Sequence

from ofrenda.i18n import tr, trn
from ofrenda.replay.steps import Steps
from ofrenda.scene.coverage import Bounds
from ofrenda_editor.analysis.playtest.results import percent
from ofrenda_editor.analysis.replays.coverage import Coverage, CoverageItem
from ofrenda_editor.exchange.reports.maps import SceneMap, Tint
from ofrenda_editor.exchange.reports.page import BarCell, Page

COVERED_COLOR = "#7be495"
PARTLY_COLOR = "#ffd45c"
MISSED_COLOR = "#ff5252"
COLUMNS = ("group", "name", "file", "node", "row", "covered")


def summary(coverage: Coverage) -> str:
    covered, total = coverage.covered, len(coverage.items)
    return trn(
        "{n} replay covers {covered} of {total} things ({share}).",
        "{n} replays cover {covered} of {total} things ({share}).",
        coverage.replays,
        covered=covered,
        total=total,
        share=percent(covered / total if total else 0),
    )


def tally(items: Sequence[CoverageItem]) -> BarCell:
    covered = sum(item.is_covered for item in items)
    return BarCell(f"{covered} / {len(items)}", covered / len(items))


def item_row(coverage: Coverage, item: CoverageItem) -> dict[str, object]:
    """For programs. Its keys are `COLUMNS`."""
    file, row = coverage.project.files.label(item.file), item.row[1] if item.row else None
    return dict(zip(COLUMNS, (item.group, item.name, file, item.node or None, row, item.is_covered), strict=True))


def places(coverage: Coverage, path: str) -> dict[Bounds, list[CoverageItem]]:
    """The items at each place in a level, the largest place first."""
    found = defaultdict(list)
    for item in coverage.items:
        if item.scene == path and item.bounds:
            found[item.bounds].append(item)
    return {box: found[box] for box in sorted(found, key=lambda box: (box[0] - box[2]) * (box[3] - box[1]))}


def tints_of(coverage: Coverage, path: str) -> list[Tint]:
    tints = []
    for bounds, items in places(coverage, path).items():
        share = tally(items).share
        color = COVERED_COLOR if share == 1 else PARTLY_COLOR if share else MISSED_COLOR
        tints.append(Tint(bounds, color, is_crossed=share < 1))
    return tints


def coverage_map(coverage: Coverage, path: str) -> SceneMap:
    tints = tints_of(coverage, path)
    legend = [(MISSED_COLOR, tr("Not covered")), (PARTLY_COLOR, tr("Partly covered")), (COVERED_COLOR, tr("Covered"))]
    return SceneMap(coverage.levels[path], coverage.project, legend if tints else (), tints)


def coverage_page(coverage: Coverage) -> Steps[bytes]:
    """A map at each step."""
    page, groups = Page(tr("Coverage of {game}", game=coverage.project.name or tr("the game"))), coverage.by_group()
    page.paragraph(summary(coverage))
    page.table([tr("What"), tr("Covered")], ((tr(group), tally(items)) for group, items in groups.items()))
    if missed := [item for items in groups.values() for item in items if not item.is_covered]:
        page.heading(tr("Not covered"))
        page.table([tr("What"), tr("Name"), tr("File")], ((tr(item.group), item.name, item.file) for item in missed))
    if mapped := dict.fromkeys(item.scene for item in coverage.items if item.bounds):
        page.heading(tr("Maps"))
    for path in mapped:
        page.map(coverage_map(coverage, path))
        yield
    if coverage.problems:
        page.heading(tr("Left out"))
        page.table([tr("File"), tr("Why")], ((problem.place, problem.message) for problem in coverage.problems))
    return page.to_bytes()
