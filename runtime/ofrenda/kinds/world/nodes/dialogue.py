"""Characters, and what they say: a character holds lines, a line may hold replies, and a reply holds more lines."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from ofrenda.diagnostics import Diagnostic, excerpt
from ofrenda.i18n import N_, localize, tr
from ofrenda.kinds.world.items.tables import HEROES
from ofrenda.kinds.world.model import events
from ofrenda.kinds.world.model.progress import Progress
from ofrenda.kinds.world.nodes.appearance import (
    PaletteEntry,
)
from ofrenda.kinds.world.nodes.base import Interactable, RequiredObject, WorldNode, look_in, special_item
from ofrenda.kinds.world.nodes.objects import LOOKS_GROUP, item_list
from ofrenda.kinds.world.nodes.play import WorldInPlay
from ofrenda.kinds.world.nodes.proof import Fact, Facts, ProofResult, ProofRules, Reason
from ofrenda.scene.links import NodeRef
from ofrenda.scene.node import Change, Node
from ofrenda.scene.project import Project
from ofrenda.scene.properties import Translated
from ofrenda.scene.tables import RowId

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
        proof.rule(proof.used(line), condition, proof.has(line.requires))
        if not line.requires:
            break


class Character(RequiredObject):
    """Someone whom the hero can talk to."""

    summary = N_("Someone to talk to. Its Line nodes are what it says.")
    icon = "account-voice"
    picture_key = "look"
    palette_rank = 40
    emits: ClassVar[Mapping[str, str]] = {"talked": N_("Finished talking")}
    accepts: ClassVar[Mapping[str, str]] = {"talk": N_("Talk"), **Interactable.accepts}
    verb = N_("Talk")

    look = look_in("characters", "catrina")
    title = Translated(N_("Title"), N_("What the player sees as its name; else the node's."), "")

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
            yield Diagnostic(tr("{name} has nothing to say. Add a line in the Dialogue panel.", name=self.name))
        elif endless := self._endless():
            message = tr(
                "Once {name} says `{line}`, the talk can never end. Add a way out.", name=self.name, line=endless.name
            )
            yield Diagnostic(message)

    def _endless(self) -> Speech | None:
        """A line or a reply from which no choices lead out, even for a party that holds every item."""
        by_id = self.scene.shared(Speech, lambda: {speech.id: speech for speech in self.root.find_all(Speech)})
        onward = {s: s.replies or s.following(by_id.get)[:1] for s in self.find_all(Speech)}
        trapped = {speech for speech, others in onward.items() if others}
        while free := {speech for speech in trapped if not trapped.issuperset(onward[speech])}:
            trapped -= free
        return next((speech for speech in onward if speech in trapped), None)

    @classmethod
    def palette_entries(cls, project: Project) -> Iterator[PaletteEntry]:
        for look, title in _CHARACTERS.items():
            yield PaletteEntry(tr(LOOKS_GROUP), tr(title), look, values={"look": look})

    @classmethod
    def from_palette(cls, entry: PaletteEntry) -> Self:
        character = super().from_palette(entry)
        character.add(Line.create(tr("Hello!"), text=tr("Hello!")))
        return character

    def picture(self, progress: Progress) -> str:
        return self.look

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

    text = Translated(N_("Text"), N_("What is said."), "")
    requires = special_item(N_("Requires"), N_("Without this item, a line is skipped and a reply is locked."))
    gives = item_list(N_("Gives"), N_("The items that the party gets, the first time."))
    joins = RowId(N_("Joins"), N_("The hero who joins the party."), "", HEROES)
    next = NodeRef(
        N_("Go to"), N_("The line that comes next, in place of the usual one."), lambda n: isinstance(n, Line)
    )

    @property
    def speaker(self) -> Character | None:
        return next((node for node in self.ancestors() if isinstance(node, Character)), None)

    @property
    def replies(self) -> list[Reply]:
        return [child for child in self.children if isinstance(child, Reply)]

    def following(self, find: Finder) -> list[Line]:
        """Unless a reply is chosen, the first of these that the party may hear comes next."""
        if isinstance(line := find(self.next) if self.next else None, Line):
            return [line, *line.later_lines]
        return self.later_lines if isinstance(self, Line) else lines_under(self)

    def changes_for(self, key: str, value: Any) -> list[Change]:
        """Its name follows its text, so that trees and lists show what is said."""
        changes = super().changes_for(key, value)
        if key == "text" and not self.inheritance and (words := " ".join(localize(value).split())):
            changes.append(Change(self, "name", excerpt(words, 32)))
        return changes

    def take_effect(self, level: WorldInPlay) -> None:
        if self.gives:
            level.give(self, self.gives)
        if self.joins and level.party.join(self.joins):
            level.report(events.HeroJoined(self.joins))
        for signal in self.emits:
            level.emit(self, signal)

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        if not localize(self.text).strip():
            yield Diagnostic(tr("{name} has no text. Write it in the Dialogue panel.", name=self.name), "text")

    def add_proof_rules(self, proof: ProofRules) -> None:
        said = proof.used(self)
        proof.give(self, self.gives, said)
        for signal in self.emits:
            proof.rule(proof.sends(self, signal), said)
        for reply in self.replies:
            proof.rule(proof.used(reply), said, proof.has(reply.requires))
        if all(reply.requires for reply in self.replies):
            _add_line_rules(proof, self.following(proof.find_node), said)

    def why_stuck(self, proof: ProofResult) -> Reason:
        if (speaker := self.speaker) and not proof.holds(speaker.proof_goal(proof)):
            return Reason(tr("is said by {place}", place=proof.title(speaker)), speaker)
        for step in (self, *self.ancestors()):
            if isinstance(step, Speech) and (reason := proof.lacks(step.requires)):
                return reason
        return Reason(tr("never comes up in the talk"))


class Line(Speech):
    """One thing that a character says."""

    summary = N_("Something that a character says. Its Reply nodes are what the player may answer.")
    icon = "message-text"
    emits: ClassVar[Mapping[str, str]] = {"said": N_("Said")}

    @property
    def later_lines(self) -> list[Line]:
        siblings = lines_under(self.parent) if self.parent else [self]
        return siblings[siblings.index(self) + 1 :]

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        yield from super().warnings(project)
        if not isinstance(self.parent, Character | Reply):
            yield Diagnostic(tr("A Line belongs under a Character or a Reply. Move it there."))


class Reply(Speech):
    """An answer that the player may choose."""

    summary = N_("An answer that the player may choose. Its Line nodes follow from it.")
    icon = "message-reply"
    emits: ClassVar[Mapping[str, str]] = {"chosen": N_("Chosen")}

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        yield from super().warnings(project)
        if not isinstance(self.parent, Line):
            yield Diagnostic(tr("A Reply belongs under a Line. Move it there."))


@dataclass
class Conversation:
    """The conversation that is going on, if any. The world stands still meanwhile."""

    line: Line | None = None
    cursor: int = 0
    waiting: tuple[Character, ...] = ()
    """Those whom a signal asked to talk while another was."""

    def begin(self, character: Character, level: WorldInPlay) -> None:
        if not self.line:
            self._go_on(character, lines_under(character), level)
        elif character not in self.waiting:
            self.waiting += (character,)

    def press(self, button: str, level: WorldInPlay) -> None:
        assert self.line
        line, replies, party = self.line, self.line.replies, level.party
        if replies and button in ("up", "down"):
            self.cursor = (self.cursor + (1 if button == "down" else -1)) % len(replies)
        elif button == "interact":
            said: Speech = line
            if any(party.meets_requirement(reply.requires) for reply in replies):
                said = replies[self.cursor]
                if not party.meets_requirement(said.requires):
                    level.report(events.ReplyLocked(said.id, said.requires))
                    return
                level.report(events.ReplyChosen(said.id))
                said.take_effect(level)
            self._go_on(line.speaker, said.following(level.nodes.get), level)

    def _go_on(self, speaker: Character | None, lines: list[Line], level: WorldInPlay) -> None:
        self.line, self.cursor = next((line for line in lines if level.party.meets_requirement(line.requires)), None), 0
        if self.line:
            level.report(events.LineSaid(self.line.id))
            self.line.take_effect(level)
            return
        if speaker:
            level.emit(speaker, "talked")
        if self.waiting:
            character, self.waiting = self.waiting[0], self.waiting[1:]
            self.begin(character, level)
