"""A talk in play: which line is being said, and which reply the cursor is on."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from ofrenda.kinds.world.model import events
from ofrenda.kinds.world.nodes.dialogue import Character, Line, Reply, Speech, lines_under
from ofrenda.kinds.world.nodes.play import WorldInPlay
from ofrenda.rules.state_reader import StateReader
from ofrenda.rules.travel import PlainData
from ofrenda.scene.node import Node


@dataclass
class Conversation:
    """The conversation that is going on, if any. The world stands still meanwhile."""

    line: Line | None = None
    cursor: int = 0
    waiting: tuple[Character, ...] = ()
    """Those whom a signal asked to talk while another was."""

    def full_state(self) -> PlainData:
        waiting = [character.id for character in self.waiting]
        return {"line": self.line.id if self.line else "", "cursor": self.cursor, "waiting": waiting}

    @classmethod
    def load(cls, saved: StateReader, nodes: Mapping[str, Node]) -> Self:
        """It is over if its line is no longer in the scene."""
        line = nodes.get(saved.text("line"))
        if not isinstance(line, Line):
            return cls()
        waiting = tuple(node for node in map(nodes.get, saved.texts("waiting")) if isinstance(node, Character))
        return cls(line, saved.count("cursor") % max(len(line.replies), 1), waiting)

    def replies(self, level: WorldInPlay) -> list[Reply]:
        """Those that the player sees, the locked ones included."""
        return [reply for reply in self.line.replies if reply.is_on_offer(level)] if self.line else []

    def begin(self, character: Character, level: WorldInPlay) -> None:
        if not self.line:
            self._go_on(character, lines_under(character), level)
        elif character not in self.waiting:
            self.waiting += (character,)

    def press(self, button: str, level: WorldInPlay) -> None:
        assert self.line
        line, replies = self.line, self.replies(level)
        if replies and button in ("up", "down"):
            self.cursor = (self.cursor + (1 if button == "down" else -1)) % len(replies)
        elif button == "interact":
            said: Speech = line
            if any(reply.can_be_said(level) for reply in replies):
                said = replies[self.cursor % len(replies)]
                if not _choose(said, level):
                    return
            following = said.following(level.nodes.get)
            if any(each.may_lapse for each in following):  # they may read what the reply's links set
                level.carry_out_links()
            self._go_on(line.speaker, following, level)

    def _go_on(self, speaker: Character | None, lines: list[Line], level: WorldInPlay) -> None:
        self.line, self.cursor = next((line for line in lines if line.can_be_said(level)), None), 0
        if self.line:
            level.report(events.LineSaid(self.line.id))
            self.line.take_effect(level)
            return
        if speaker:
            level.emit(speaker, "talked")
        if self.waiting:
            character, self.waiting = self.waiting[0], self.waiting[1:]
            self.begin(character, level)


def _choose(reply: Speech, level: WorldInPlay) -> bool:
    """False if it is locked. The player is then told why."""
    if missing := reply.missing(level.party):
        level.report(events.ReplyLocked(reply.id, missing))
        return False
    if unwanted := reply.unwanted(level.party):
        level.report(events.NoRoom(reply.id, unwanted))
        return False
    level.report(events.ReplyChosen(reply.id))
    reply.take_effect(level)
    return True
