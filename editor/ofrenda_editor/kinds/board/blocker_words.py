"""A blocker in a few words, made from its row: for the palette, the status line and the Data panel."""

from collections.abc import Iterator

from ofrenda.i18n import N_, tr, trn
from ofrenda.kinds.board.blocker_table import BLOCKERS, blocker_kinds
from ofrenda.kinds.board.model.blocker_kind import BlockerKind
from ofrenda.kinds.board.model.board import Board
from ofrenda.kinds.board.model.tokens import COLORS, PIECE_NAMES
from ofrenda.kinds.board.view.blocker_look import blocker_looks
from ofrenda.kinds.board.view.blocker_tokens import blockers_on
from ofrenda.scene.grids import Cell
from ofrenda.scene.project import Project

_SITS = {
    "piece": N_("falls and swaps"),
    "over": N_("holds its piece"),
    "under": N_("lies under the pieces"),
    "buried": N_("collected once no underlay covers it"),
}
_GROWS = {
    "unharmed": N_("spreads after a move that harms none"),
    "cleared": N_("spreads with the pieces cleared on it"),
}


def blocker_title(id: str, layers: int, project: Project) -> str:
    """Its name, with its size and its layers unless it has one of each."""
    parts = [project.table(BLOCKERS)[id].title]
    width, height = blocker_kinds(project)[id].size
    if (width, height) != (1, 1):
        parts.append(f"{width}×{height}")
    if layers > 1:
        parts.append(trn("{n} layer", "{n} layers", layers))
    return ", ".join(parts)


def describe_blocker(id: str, layers: int, project: Project) -> str:
    """Its title, and then what it does."""
    return f"{blocker_title(id, layers, project)}: {'; '.join(_habits(blocker_kinds(project)[id], project))}"


def describe_blockers_at(cell: Cell, board: Board, project: Project) -> list[str]:
    """Each blocker that covers `cell` on a board in play, as it now is."""
    looks, described = blocker_looks(project), []
    for blocker, corner in (*blockers_on(board, falling=True), *blockers_on(board, falling=False)):
        if cell in looks[blocker.id].cells(corner):
            words = blocker_title(blocker.id, blocker.layers, project)
            if blocker.countdown is not None:
                words += ", " + trn("{n} move left", "{n} moves left", blocker.countdown)
            described.append(words)
    return described


def _habits(kind: BlockerKind, project: Project) -> Iterator[str]:
    if kind.sits in _SITS:
        yield tr(_SITS[kind.sits])
    if kind.sits != "buried" and not kind.is_for_spreading:
        yield _harms(kind)
    if kind.is_endless:
        yield tr("never breaks")
    if kind.grows in _GROWS:
        yield tr(_GROWS[kind.grows])
    if kind.countdown:
        yield trn("must go within {n} move", "must go within {n} moves", kind.countdown)
    if gift := kind.gift:
        things = [trn("{n} piece", "{n} pieces", len(gift.pieces))] if gift.pieces else []
        if gift.blocker:
            things.append(project.table(BLOCKERS)[gift.blocker].title)
        if gift.amount:
            things.append(tr("{n} towards a goal", n=gift.amount))
        words = N_("gives {things} at each hit") if gift.at_each_hit else N_("gives {things}")
        yield tr(words, things=", ".join(things))


def _harms(kind: BlockerKind) -> str:
    only = "" if kind.color is None else f" ({tr(PIECE_NAMES[COLORS[kind.color]])})"
    harms = []
    if kind.harmed_on:
        harms.append(tr("a match on it") + only)
    if kind.harmed_beside:
        harms.append(tr("a match beside it") + only)
    if kind.harmed_by_blast:
        harms.append(tr("a blast"))
    if not harms:
        return tr("nothing harms it")
    *first, last = harms
    return tr("harmed by {harms}", harms=tr("{one} or {other}", one=", ".join(first), other=last) if first else last)
