"""The blockers table: anything on a board that is neither a plain piece nor a special."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, Self, cast, overload

from ofrenda.diagnostics import Diagnostic, excerpt
from ofrenda.i18n import N_, tr
from ofrenda.kinds.board.effect_table import EFFECTS
from ofrenda.kinds.board.model.blocker_kind import (
    IN_PLACE_OF_PIECES,
    MOST_LAYERS,
    BlockerGift,
    BlockerKind,
    Grows,
    Sits,
    gift_chain,
)
from ofrenda.kinds.board.model.tokens import COLORS, PIECE_NAMES, Piece, PieceTokens, parse_piece
from ofrenda.kinds.board.tables import SPECIALS
from ofrenda.scene.images import drawing_warnings, is_drawing
from ofrenda.scene.project import Project
from ofrenda.scene.project_files import ProjectFiles
from ofrenda.scene.properties import Choice, Color, Flag, Integer, ListOf, PropertyOwner, Size, Text
from ofrenda.scene.tables import Family, Row, RowId, Table
from ofrenda.theme.library import PICTURES
from ofrenda.theme.table import PicturePath

_TABLE = "blockers"
ANY = "any"
OFFERINGS = "offering"
LARGEST_BLOCKER = 9

SITS = {
    "cell": N_("In its cell, and stays"),
    "piece": N_("As a piece: falls and swaps"),
    "over": N_("Over a piece, and holds it"),
    "under": N_("Under the pieces"),
    "buried": N_("Buried under underlay"),
}
HARMS = {"beside": N_("A match beside it"), "on": N_("A match on its cell"), "blast": N_("A blast")}
GROWTHS = {
    "never": N_("Never"),
    "unharmed": N_("After a move that harms none"),
    "cleared": N_("With the pieces cleared on it"),
}
_MOMENTS = {"broken": N_("When it breaks"), "hit": N_("At each hit")}
_GIVES = N_("Gives")


class HarmList(ListOf[str]):
    """A property that lists what harms a blocker. A row that does not state it has its `usual_harms`."""

    def __init__(self, label: str, help: str) -> None:
        super().__init__(Choice(label, help, "beside", HARMS), most=len(HARMS))
        self.default = ("beside", "blast")

    @overload
    def __get__(self, record: None, owner: type) -> Self: ...
    @overload
    def __get__(self, record: PropertyOwner, owner: type) -> tuple[str, ...]: ...
    def __get__(self, record: PropertyOwner | None, owner: type) -> Self | tuple[str, ...]:
        if record is None:
            return self
        harms: tuple[str, ...] = record.values.get(self.name, cast(BlockerRow, record).usual_harms)
        return harms


class GiftPieces(PieceTokens):
    """A property that holds the pieces that a blocker gives."""

    most = 20


class LayerPictures(ListOf[str]):
    """A property that holds a picture for one layer left, one for two, and so on."""

    def __init__(self, label: str, help: str) -> None:
        self.picture = PicturePath(label, help, _builtin_pictures)
        super().__init__(self.picture, most=MOST_LAYERS)


def _builtin_pictures() -> list[str]:
    return [name for name in PICTURES if name.startswith("cover/") and name[-1].isdigit()]


class BlockerId(RowId):
    """A property that holds the id of a blocker. A row of the blockers table may have one itself."""

    def __init__(self, label: str, help: str, default: str = "", **more: str) -> None:
        Text.__init__(self, label, help, default, **more)

    @property
    def table(self) -> Table[Any]:  # type: ignore[override]
        return BLOCKERS

    def choices(self, project: ProjectFiles) -> list[Row]:
        return list(BLOCKERS.load(project).rows.values())


class CountedId(BlockerId):
    """A property that names what a goal counts: a blocker, a colour, or offerings."""

    def choices(self, project: ProjectFiles) -> list[Row]:
        others = {**PIECE_NAMES, OFFERINGS: N_("Offerings")}
        return [*super().choices(project), *(Row(id, name=tr(name)) for id, name in others.items())]


def _takes_hits(row: "BlockerRow") -> bool:
    return row.sits != "buried"


class BlockerRow(Row):
    """A row of the blockers table: where a blocker sits, what harms it, and what it does."""

    sits = Choice(N_("Sits"), N_("Where it is, which also decides the layer that it is painted in."), "cell", SITS)
    layers = Integer(
        N_("Layers"), N_("How many hits it takes, unless its token says otherwise."), 1, 1, MOST_LAYERS
    ).only_if(_takes_hits)
    size = Size(
        N_("Size"), N_("The cells that it covers. It is painted at its top left cell."), (1, 1), 1, LARGEST_BLOCKER
    ).only_if(lambda row: row.sits != "piece" or row.size != (1, 1))
    harmed_by = HarmList(
        N_("Harmed by"), N_("What takes a layer off it. If not stated, what is usual for where it sits.")
    ).only_if(_takes_hits)
    color = Choice(
        N_("Colour"), N_("Of matches, only this colour's harm it."), ANY, {ANY: N_("Any"), **PIECE_NAMES}, "pieces"
    ).only_if(lambda row: _takes_hits(row) and {"beside", "on"} & {*row.harmed_by})
    endless = Flag(N_("Endless"), N_("Whether it stays for good: a hit takes no layer off it."), False).only_if(
        _takes_hits
    )
    grows = Choice(N_("Grows"), N_("When it spreads to more cells."), "never", GROWTHS).only_if(_takes_hits)
    countdown = Integer(
        N_("Countdown"), N_("The level is lost if it still stands after this many moves."), 0, 0, 999, N_("None")
    )
    family = Family(N_("Family"), N_("A name by which one goal counts several kinds of blocker."), _TABLE)
    effect = RowId(N_("Effect"), N_("How a hit looks and sounds."), "", EFFECTS).if_empty(N_("The usual one"))
    pictures = LayerPictures(
        N_("Pictures"),
        N_("For one layer left, for two, and so on; the last serves for any more. Empty: a shape with its name."),
    ).if_empty(N_("A shape with its name"))
    tint = Color(N_("Tint"), N_("The colour of its shape and its shards. Empty: one is chosen for it."), "").if_empty(
        N_("Automatic")
    )
    gives_pieces = GiftPieces(
        N_("Pieces"), N_("Pieces and specials, which go to the nearest cells: `r r . o*`."), "", section=_GIVES
    )
    gives_blocker = BlockerId(N_("Blocker"), N_("Another blocker, which goes to the nearest place."), section=_GIVES)
    gives_count = Integer(N_("Count"), N_("How much it adds to a goal."), 0, 0, 1000, N_("None"), section=_GIVES)
    counts_for = (
        CountedId(N_("Counts for"), N_("What the count is added to. Empty: this blocker."), section=_GIVES)
        .only_if(lambda row: row.gives_count)
        .if_empty(N_("This blocker"))
    )
    gives_when = Choice(N_("When"), N_("When it gives."), "broken", _MOMENTS, section=_GIVES).only_if(
        lambda row: row.gives and _takes_hits(row)
    )

    @property
    def gives(self) -> bool:
        return bool(self.gives_pieces or self.gives_blocker or self.gives_count)

    @property
    def usual_harms(self) -> tuple[str, ...]:
        if self.sits in IN_PLACE_OF_PIECES:
            return ("beside", "blast")
        return () if self.sits == "under" and self.grows == "cleared" else ("on", "blast")

    def fallback(self, key: str) -> Any:
        return (self.builtin or {}).get(key, self.usual_harms) if key == "harmed_by" else super().fallback(key)

    def is_stated(self, key: str) -> bool:
        return self.harmed_by != self.usual_harms if key == "harmed_by" else super().is_stated(key)

    def kind(self, project: Project) -> BlockerKind:
        """The row as play uses it. What `warnings` reports as unusable is left out."""
        takes_hits = _takes_hits(self)
        harms = self.harmed_by if takes_hits else ()
        return BlockerKind(
            id=self.id,
            sits=cast(Sits, self.sits),
            layers=self.layers if takes_hits else 1,
            size=(1, 1) if self.sits == "piece" else self.size,
            harmed_on="on" in harms and self.sits not in IN_PLACE_OF_PIECES,
            harmed_beside="beside" in harms,
            harmed_by_blast="blast" in harms,
            color=None if self.color == ANY else COLORS.index(self.color),
            grows=cast(Grows, self.grows) if takes_hits and not self._misplaces_spreading else "never",
            countdown=self.countdown,
            is_endless=self.endless and takes_hits,
            family=self.family,
            gift=self._gift(project) if self.gives else None,
        )

    @property
    def _misplaces_spreading(self) -> bool:
        return self.grows == "cleared" and _takes_hits(self) and (self.sits != "under" or self.size != (1, 1))

    @property
    def _given_pieces(self) -> list[Piece | None]:
        return [parse_piece(token) for token in self.gives_pieces.split()]

    def _unknown_specials(self, project: Project) -> list[Piece]:
        known = project.table(SPECIALS)
        return [piece for piece in self._given_pieces if piece and piece.special and piece.special not in known]

    def _gift(self, project: Project) -> BlockerGift:
        unknown = self._unknown_specials(project)
        return BlockerGift(
            at_each_hit=self.gives_when == "hit",
            pieces=tuple(piece for piece in self._given_pieces if piece not in unknown),
            blocker=self.gives_blocker if self.gives_blocker in project.table(BLOCKERS) else "",
            amount=self.gives_count,
            counts_for=self.counts_for or self.id,
        )

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        kind = self.kind(project)
        if self.id in (ANY, OFFERINGS):
            message = tr("Goals have their own meaning for `{id}`. Give the blocker another id.", id=self.id)
            yield Diagnostic(message, severity="error", code="reserved-id")
        if self.size != kind.size:
            message = tr("A blocker that falls takes one cell. Make it 1×1, or let it sit in its cell.")
            yield Diagnostic(message, "size", "error", code="blocker-size")
        if self._misplaces_spreading:
            message = tr("Only 1×1 underlay spreads with the pieces cleared on it. Change `grows`, `sits` or `size`.")
            yield Diagnostic(message, "grows", code="blocker-growth")
        yield from self._harm_warnings(kind)
        yield from self._gift_warnings(kind, project)
        for path in filter(is_drawing, BlockerRow.pictures.files(self.pictures, project, BLOCKERS.path)):
            yield from (
                Diagnostic(message, "pictures", code="undrawable-svg") for message in drawing_warnings(path, project)
            )

    def _harm_warnings(self, kind: BlockerKind) -> Iterator[Diagnostic]:
        if not is_unharmable(kind):
            return
        if self.harmed_by:
            message = tr(
                "Nothing can harm `{id}`: no match is ever on its cell. Add `beside` or `blast` to `harmed_by`.",
                id=excerpt(self.id),
            )
        else:
            message = tr(
                "Nothing can harm `{id}`. Add to `harmed_by`, or make it `endless` if it is meant to stay.",
                id=excerpt(self.id),
            )
        yield Diagnostic(message, "harmed_by", code="unharmable")

    def _gift_warnings(self, kind: BlockerKind, project: Project) -> Iterator[Diagnostic]:
        for piece in dict.fromkeys(self._unknown_specials(project)):
            message = tr(
                "Unknown special `{id}`. Choose another, or add it to {file}.", id=piece.special, file=SPECIALS.path
            )
            yield Diagnostic(message, "gives_pieces", "error", code="unknown-special")
        if kind.gift and kind.is_endless and not kind.gift.at_each_hit:
            yield Diagnostic(
                tr("An endless blocker never breaks. Let it give at each hit."), "endless", code="never-gives"
            )
        elif kind.gift and kind.is_endless and not kind.harms:
            yield Diagnostic(
                tr("It is never hit, so it gives nothing. Add to `harmed_by`."), "harmed_by", code="never-gives"
            )
        chain = gift_chain(self.id, blocker_kinds(project))
        if (last := chain[-1].gift) and last.blocker == self.id:
            message = tr(
                "These blockers give each other for ever, so they can never be cleared: {loop}. "
                "Change one `gives_blocker`.",
                loop=excerpt(" → ".join(giver.id for giver in (*chain, kind)), 120),
            )
            yield Diagnostic(message, "gives_blocker", code="blocker-loop")


BLOCKERS: Table[BlockerRow] = Table(_TABLE, BlockerRow, Path(__file__).parent, N_("Blockers"), is_traceable=True)


def blocker_kinds(project: Project) -> dict[str, BlockerKind]:
    """The rules of each row, by its id, in the order of the table."""
    return project.remember(BlockerKind, lambda: {id: row.kind(project) for id, row in project.table(BLOCKERS).items()})


def is_unharmable(kind: BlockerKind) -> bool:
    """Whether it stays for good although its row does not ask for that."""
    return not (kind.can_be_removed or kind.is_endless or kind.is_for_spreading)
