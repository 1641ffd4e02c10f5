"""Characters, and what they say: a character holds lines, a line may hold replies, and a reply holds more lines."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import Any, ClassVar, Self

from ofrenda.diagnostics import Diagnostic
from ofrenda.i18n import N_, localize, tr
from ofrenda.kinds.world.items.gifts import Gift, can_be_taken, gift_list
from ofrenda.kinds.world.items.party import Party
from ofrenda.kinds.world.items.tables import HEROES, ITEMS
from ofrenda.kinds.world.items.variables import VARIABLES
from ofrenda.kinds.world.model import events
from ofrenda.kinds.world.model.logic_events import ItemTaken
from ofrenda.kinds.world.model.progress import Progress
from ofrenda.kinds.world.nodes.appearance import (
    MapMark,
    PaletteEntry,
)
from ofrenda.kinds.world.nodes.base import Interactable, RequiredObject, WorldNode, special_item
from ofrenda.kinds.world.nodes.base.interactable import LOCK_TRIED
from ofrenda.kinds.world.nodes.palette import LOOKS_GROUP
from ofrenda.kinds.world.nodes.pictured import Pictured, look_in
from ofrenda.kinds.world.nodes.play import WorldInPlay
from ofrenda.kinds.world.nodes.proof import Fact, Facts, ProofResult, ProofRules, Reason
from ofrenda.kinds.world.nodes.rehearsal import gifts_named
from ofrenda.scene.coverage import Bounds, CoveragePoint
from ofrenda.scene.expressions.parser import holds, parse
from ofrenda.scene.expressions.properties import Assignments, Condition
from ofrenda.scene.links import NodeRef
from ofrenda.scene.node import Change, Node
from ofrenda.scene.project import Project
from ofrenda.scene.properties import Flag, Translated
from ofrenda.scene.tables import RowId
from ofrenda.theme.art import UNKNOWN

Finder = Callable[[str], Node | None]
"""A node of the scene, by its id."""

_CHARACTERS = {
    "characters/catrina": N_("Catrina"),
    "characters/abuela": N_("Grandmother"),
    "characters/mariachi": N_("Mariachi"),
    "characters/xolo": N_("Xolo"),
}


def lines_under(node: Node) -> list[Line]:
    return [child for child in node.children if isinstance(child, Line)]


def _add_line_rules(proof: ProofRules, lines: list[Line], condition: Fact) -> None:
    """Any of `lines` may be the one said, up to the first that is never skipped."""
    for line in lines:
        proof.rule(proof.used(line), condition, *line.proof_conditions(proof))
        if not line.is_conditional:
            break


class Character(RequiredObject, Pictured):
    """Someone whom the hero can talk to."""

    summary = N_("Someone to talk to. The lines under it are what it says.")
    icon = "account-voice"
    is_rehearsed = True
    assumption = N_("A talk that has no bearing on the ending can be ended.")
    step_words = N_("Talk to {name}")
    picture_key = "look"
    palette_rank = 40
    emits: ClassVar[Mapping[str, str]] = {"talked": N_("Finished talking")}
    accepts: ClassVar[Mapping[str, str]] = {"talk": N_("Talk"), **Interactable.accepts}
    verb = N_("Talk")

    look = look_in("characters", "catrina")
    title = Translated(N_("Title"), N_("What the player sees as its name; else the node's."), "").if_empty(
        N_("The node’s name")
    )

    @property
    def display_title(self) -> str:
        return localize(self.title) or self.name

    def responds(self, level: WorldInPlay) -> bool:
        return bool(lines_under(self))

    def interact(self, level: WorldInPlay) -> None:
        level.begin_talk(self)

    def perform(self, action: str, level: WorldInPlay) -> None:
        super().perform(action, level)
        if action == "talk":
            self.interact(level)

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        yield from super().warnings(project)
        if not lines_under(self):
            yield Diagnostic(
                tr("{name} has nothing to say. Add a line in the Dialogue panel.", name=self.name),
                code="empty-dialogue",
            )
        elif endless := self._endless():
            message = tr(
                "Once {name} says `{line}`, the talk can never end. Add a way out.", name=self.name, line=endless.name
            )
            yield Diagnostic(message, code="endless-dialogue")

    def _endless(self) -> Speech | None:
        """A line or a reply from which no choices lead out, even for a party that holds every item.

        A condition is taken for a way out, since the talk itself may change what it reads.
        """
        by_id = self.scene.shared(Speech, lambda: {speech.id: speech for speech in self.root.find_all(Speech)})
        onward = {s: s.replies or s.following(by_id.get)[:1] for s in self.find_all(Speech)}
        trapped = {speech for speech, others in onward.items() if others and not all(o.may_lapse for o in others)}
        while free := {speech for speech in trapped if not trapped.issuperset(onward[speech])}:
            trapped -= free
        return next((speech for speech in onward if speech in trapped), None)

    @classmethod
    def palette_entries(cls, project: Project) -> Iterator[PaletteEntry]:
        if project.shows_only_own_art:
            yield PaletteEntry(tr(LOOKS_GROUP), tr("Character"), UNKNOWN, values={"look": UNKNOWN})
            return
        for look, title in _CHARACTERS.items():
            yield PaletteEntry(tr(LOOKS_GROUP), tr(title), look, values={"look": look})

    @classmethod
    def from_palette(cls, entry: PaletteEntry) -> Self:
        character = super().from_palette(entry)
        character.add(Line.create(tr("Hello!"), text=tr("Hello!")))
        return character

    def picture(self, progress: Progress) -> str:
        return self.look

    def map_mark(self, progress: Progress, project: Project) -> MapMark | None:
        return MapMark(tr("Character"), self.picture_in(progress, project)) if self.look else None

    def proof_goal(self, proof: Facts) -> Fact:
        """A character whom a signal sets talking need not be met."""
        return "talks", self

    def add_proof_rules(self, proof: ProofRules) -> None:
        talks = self.proof_goal(proof)
        proof.rule(talks, proof.used(self))
        proof.rule(talks, proof.told(self, "talk"))
        proof.rule(proof.sends(self, "talked"), talks)
        _add_line_rules(proof, lines_under(self), talks)


class Speech(WorldNode):
    """A line or a reply."""

    is_rehearsed = True

    text = Translated(N_("Text"), N_("What is said."), "")
    requires = special_item(N_("Requires"), N_("Without this item, a line is skipped and a reply is locked."))
    when = Condition(N_("When"), N_("Unless this holds, a line is skipped and a reply is left out. Empty: always."))
    once = Flag(N_("Once"), N_("Whether it is said only one time in the game."), False)
    takes = gift_list(
        N_("Takes"),
        N_("Its price, in counters and ordinary items. Without it, a line is skipped and a reply is locked."),
        can_be_taken,
    )
    gives = gift_list(N_("Gives"), N_("What the party gets: the first time, or each time that it pays a price."))
    sets = Assignments(N_("Sets"), N_("New values for variables, such as `quest + 1`."))
    joins = RowId(N_("Joins"), N_("The hero who joins the party."), "", HEROES)
    next = (
        NodeRef(N_("Go to"), N_("The line that comes next, in place of the usual one."), lambda n: isinstance(n, Line))
        .only_if(lambda speech: not speech.ends)
        .if_empty(N_("The usual one"))
    )
    ends = Flag(N_("Ends"), N_("Whether the talk stops here, with no line after it."), False)

    @property
    def speaker(self) -> Character | None:
        return next((node for node in self.ancestors() if isinstance(node, Character)), None)

    @property
    def full_name(self) -> str:
        return f"{speaker.full_name}: {self.name}" if (speaker := self.speaker) else self.name

    @property
    def map_bounds(self) -> Bounds | None:
        return speaker.map_bounds if (speaker := self.speaker) else None

    @property
    def replies(self) -> list[Reply]:
        return [child for child in self.children if isinstance(child, Reply)]

    @property
    def may_lapse(self) -> bool:
        """Whether it may be said at one time, and not at a later one."""
        return bool(self.when or self.once or self.takes)

    @property
    def is_conditional(self) -> bool:
        return bool(self.requires) or self.may_lapse

    def is_on_offer(self, level: WorldInPlay) -> bool:
        return holds(self.when, level.party) and not (self.once and level.progress.get(self, "said"))

    def missing(self, party: Party) -> str:
        """The gift that the party lacks, of what it requires and takes; empty for none."""
        return party.lacking(self.takes) if party.meets_requirement(self.requires) else self.requires

    def unwanted(self, party: Party) -> str:
        """The gift that a party which can pay would pay for in vain; empty for none."""
        if self.takes:
            after = party.copy()
            after.pay(self.takes)
            for gift in self.gives:
                if not after.can_gain(gift):
                    return gift
                after.add_item(gift)
        return ""

    def can_be_said(self, level: WorldInPlay) -> bool:
        return self.is_on_offer(level) and not (self.missing(level.party) or self.unwanted(level.party))

    def following(self, find: Finder) -> list[Line]:
        """Unless a reply is chosen, the first of these that the party may hear comes next."""
        if self.ends:
            return []
        if isinstance(line := find(self.next) if self.next else None, Line):
            return [line, *line.later_lines]
        return self.later_lines if isinstance(self, Line) else lines_under(self)

    def changes_for(self, key: str, value: Any) -> list[Change]:
        """Its name follows its text, so that trees and lists show what is said."""
        changes = super().changes_for(key, value)
        return [*changes, *self.named_after(value)] if key == "text" else changes

    def lock_words(self, project: Project) -> str:
        return tr("a talk with {name}", name=speaker.display_title) if (speaker := self.speaker) else ""

    def take_effect(self, level: WorldInPlay) -> None:
        if self.once:
            level.progress.set(self, "said", True)
        if self.takes:
            level.party.pay(self.takes)
            level.report(*(ItemTaken(self.id, gift) for gift in self.takes))
            level.progress.leave(self, self.gives)  # each payment buys them anew
        if self.gives:
            level.give(self, self.gives)
        for variable, value in self.sets.items():
            level.set_variable(variable, parse(value).evaluate(level.party))
        if self.joins and level.party.join(self.joins):
            level.report(events.HeroJoined(self.joins))
        for signal in self.emits:
            level.emit(self, signal)

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        if not localize(self.text).strip():
            yield Diagnostic(
                tr("{name} has no text. Write it in the Dialogue panel.", name=self.name), "text", code="empty-dialogue"
            )

    def _conditions(self) -> list[str]:
        """Its `when`, and one for each item that it takes. The proof takes counters to be enough."""
        price = map(Gift.parse, self.takes)
        return [self.when, *(f"has({gift.id})" for gift in price if not gift.is_counter)]

    def proof_conditions(self, proof: Facts) -> list[Fact | None]:
        return [proof.has(self.requires), *map(proof.allows, self._conditions())]

    def add_proof_rules(self, proof: ProofRules) -> None:
        said = proof.used(self)
        spent = [text for text in self.takes if Gift.parse(text).is_counter]
        proof.give(self, [*self.gives, *spent, *(str(Gift(VARIABLES, id)) for id in self.sets)], said)
        for signal in self.emits:
            proof.rule(proof.sends(self, signal), said)
        for reply in self.replies:
            proof.rule(proof.used(reply), said, *reply.proof_conditions(proof))
        if all(reply.is_conditional for reply in self.replies):
            _add_line_rules(proof, self.following(proof.find_node), said)

    def why_stuck(self, proof: ProofResult) -> Reason:
        if (speaker := self.speaker) and not proof.holds(speaker.proof_goal(proof)):
            return Reason(tr("is said by {place}", place=proof.title(speaker)), speaker)
        for step in (self, *self.ancestors()):
            if isinstance(step, Speech):
                reasons = [proof.lacks(step.requires), *map(proof.unmet, step._conditions())]
                if reason := next(filter(None, reasons), None):
                    return reason
        return Reason(tr("never comes up in the talk"))

    def gifts_read(self, project: Project) -> Iterator[str]:
        """A counter, a weapon or a spell that it sells is among them, as nobody pays for what they cannot gain."""
        yield from gifts_named(self.when)
        for id, value in self.sets.items():
            yield from (gift for gift in gifts_named(value) if gift != str(Gift(VARIABLES, id)))
        yield from filter(None, [self.requires])
        yield from self.gifts_taken()
        wares = map(Gift.parse, self.gives if self.takes else ())
        yield from (str(ware.single) for ware in wares if ware.table is not ITEMS)

    def gifts_taken(self) -> Iterator[str]:
        return (str(Gift.parse(text).single) for text in self.takes)


class Line(Speech):
    """One thing that a character says."""

    summary = N_("Something that a character says. The replies under it are what the player may answer.")
    icon = "message-text"
    coverage = (CoveragePoint(N_("Lines said"), (events.LineSaid.type,)),)
    emits: ClassVar[Mapping[str, str]] = {"said": N_("Said")}

    @classmethod
    def type_label(cls) -> str:
        return N_("Dialogue line")  # "Line" is the drawing tool, which other languages call something else

    @property
    def later_lines(self) -> list[Line]:
        siblings = lines_under(self.parent) if self.parent else [self]
        return siblings[siblings.index(self) + 1 :]

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        yield from super().warnings(project)
        if not isinstance(self.parent, Character | Reply):
            yield Diagnostic(tr("A line belongs under a character or a reply. Move it there."), code="wrong-parent")


class Reply(Speech):
    """An answer that the player may choose."""

    summary = N_("An answer that the player may choose. The lines under it follow from it.")
    icon = "message-reply"
    step_words = N_("Answer: {name}")
    coverage = (CoveragePoint(N_("Replies chosen"), (events.ReplyChosen.type,)),)
    emits: ClassVar[Mapping[str, str]] = {"chosen": N_("Chosen")}

    def coverage_points(self, project: Project) -> list[CoveragePoint]:
        return [*self.coverage, LOCK_TRIED] if self.requires or self.takes else [*self.coverage]

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        yield from super().warnings(project)
        if not isinstance(self.parent, Line):
            yield Diagnostic(tr("A reply belongs under a line. Move it there."), code="wrong-parent")
