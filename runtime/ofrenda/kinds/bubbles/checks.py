"""What can be wrong with a bubble field as a whole. Each goal checks itself."""

from collections.abc import Iterator

from ofrenda.diagnostics import Diagnostic, excerpt
from ofrenda.i18n import tr, trn
from ofrenda.kinds.bubbles.goals import colored_cells
from ofrenda.kinds.bubbles.level import BubbleLevel
from ofrenda.kinds.bubbles.reachability import FieldReach
from ofrenda.kinds.bubbles.setup import BubbleRules
from ofrenda.kinds.bubbles.specials import Specials
from ofrenda.kinds.bubbles.table import BUBBLES_TABLE
from ofrenda.kinds.bubbles.tokens import PART, parse_bubble
from ofrenda.scene.cell_list import list_cells
from ofrenda.scene.grids import Cell
from ofrenda.scene.references import suggestion


def token_errors(rows: list[list[str]], misfits: list[Cell], specials: Specials) -> Iterator[Diagnostic]:
    unknown: dict[str, list[Cell]] = {}
    for y, row in enumerate(rows):
        for x, token in enumerate(row):
            if (id := parse_bubble(token).special) and id not in specials.known:
                unknown.setdefault(id, []).append((x, y))
    for id, cells in unknown.items():
        message = tr(
            "Unknown special bubble `{id}` at {cells}. Paint over it, or add it to {file}.",
            id=excerpt(id),
            cells=list_cells(cells),
            file=BUBBLES_TABLE.path,
        )
        yield Diagnostic(message + suggestion(id, specials.known), "grid", "error", cells[0][1], code="unknown-special")
    if misfits:
        message = trn(
            "{n} large bubble, at {cells}, sticks out of the field or overlaps another. Move it, or erase it.",
            "{n} large bubbles, at {cells}, stick out of the field or overlap others. Move them, or erase them.",
            len(misfits),
            cells=list_cells(misfits),
        )
        yield Diagnostic(message, "grid", "error", misfits[0][1], code="overlap")


def queue_errors(queue: list[str], specials: Specials) -> Iterator[Diagnostic]:
    for token in dict.fromkeys(queue):
        if not (id := parse_bubble(token).special):
            continue
        if id not in specials.known:
            message = tr(
                "The queue holds the unknown special bubble `{id}`. Remove it, or add it to {file}.",
                id=excerpt(id),
                file=BUBBLES_TABLE.path,
            )
            yield Diagnostic(message + suggestion(id, specials.known), "queue", "error", code="unknown-special")
        elif not specials.can_be_shot(token):
            message = tr(
                "{name} cannot be shot: only a special bubble that fills one cell of its own can. "
                "Remove it from the queue.",
                name=specials.known[id].row.title,
            )
            yield Diagnostic(message, "queue", "error", code="unshootable-bubble")


def field_warnings(rules: BubbleRules, reach: FieldReach) -> Iterator[Diagnostic]:
    if floating := [cell for cell in rules.painted.floating() if rules.painted.bubbles[cell] != PART]:
        message = trn(
            "{n} bubble hangs from nothing, at {cells}, and is gone before play. Join it to the ceiling.",
            "{n} bubbles hang from nothing, at {cells}, and are gone before play. Join them to the ceiling.",
            len(floating),
            cells=list_cells(floating),
        )
        yield Diagnostic(message, "grid", row=floating[0][1], code="floating-bubble")
    colored, outcome = colored_cells(reach.field), BubbleLevel(rules, 0).outcome
    if outcome == "won":
        yield Diagnostic(
            tr("There is nothing to clear, so the field is won at once. Paint some bubbles."),
            "grid",
            code="won-at-start",
        )
    elif outcome == "lost":
        yield Diagnostic(
            tr("The field is lost at once: its stones leave no room for bubbles. Erase some."),
            "grid",
            code="lost-at-start",
        )
    elif colored and not reach.removable:
        yield Diagnostic(
            tr("Stones seal off every bubble, so no shot can reach one. Open a gap."), "grid", code="sealed-field"
        )
    if rules.has_gems and not rules.gems.zone:
        message = tr("The gems' zone holds no row. Make it begin above its end, within the field.")
        yield Diagnostic(message, "zone_first", code="empty-gem-zone")
    if list(rules.scoring.stars) != sorted(rules.scoring.stars):
        yield Diagnostic(
            tr("A star needs a lower score than the one before it. Put the three in order."),
            "two_stars",
            code="star-order",
        )
